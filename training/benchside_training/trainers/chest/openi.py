"""The Open-i layout: an XML report for each patient, with MeSH terms and the names of its PNG images."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from benchside.errors import DataError
from benchside.imaging.files import IMAGE_SUFFIXES
from benchside.runtime.progress import track_progress
from benchside_training.datasets.reading import list_files_recursively
from benchside_training.datasets.samples import DataSet, Sample

_NOT_INDEXED_TERM = "no indexing"
_MAX_REPORT_BYTES = 2**20


@dataclass(frozen=True)
class OpenIReport:
    patient: str
    terms: tuple[str, ...]
    """The major MeSH terms, which were assigned manually. The automatic ones are not used."""
    images: tuple[str, ...]


def read_report(path: Path) -> OpenIReport | None:
    """Parse the Open-i report at `path`. Return None for any other kind of XML file."""
    if path.stat().st_size > _MAX_REPORT_BYTES:
        raise DataError(f"{path} is larger than the {_MAX_REPORT_BYTES >> 20} MiB that a report may be")
    try:
        root = ElementTree.parse(path).getroot()
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise DataError(f"{path} is not XML: {error}") from None
    if root.tag != "eCitation":
        return None
    patient = root.find("uId")
    if patient is None or not patient.get("id"):
        raise DataError(f"{path} has no uId, so its patient is unknown")
    terms = ((term.text or "").strip() for term in root.iterfind("MeSH/major"))
    return OpenIReport(
        patient.attrib["id"],
        tuple(term for term in terms if term and term.casefold() != _NOT_INDEXED_TERM),
        tuple(image.get("id", "") for image in root.iterfind("parentImage")),
    )


def read_openi(data_directory: Path) -> DataSet | None:
    """Read the reports and images anywhere below `data_directory`. Return None if there are no reports."""
    files = list_files_recursively(data_directory)
    xml_files = [file for file in files if file.suffix.lower() == ".xml"]
    reports = list(
        filter(None, map(read_report, track_progress(xml_files, "Reading reports", len(xml_files))))
    )
    if not reports:
        return None
    images = {file.stem: file for file in files if file.suffix.lower() in IMAGE_SUFFIXES}
    indexed_reports = [report for report in reports if report.terms]
    reports_by_image = {name: report for report in indexed_reports for name in report.images}
    samples = [
        Sample(images[name], "|".join(report.terms), report.patient)
        for name, report in reports_by_image.items()
        if name in images
    ]
    if not samples:
        raise DataError(
            f"{data_directory} has {len(reports):,} Open-i reports but none of their images; "
            "unpack NLMCXR_png.tgz there too"
        )
    excluded_counts = {
        "reports with no MeSH terms": len(reports) - len(indexed_reports),
        "reports that name no image": sum(not report.images for report in indexed_reports),
        "images that a report names but that are not there": len(reports_by_image) - len(samples),
    }
    return DataSet(
        data_directory,
        tuple(samples),
        tuple(
            f"Left out: {count:,} {description}." for description, count in excluded_counts.items() if count
        ),
    )
