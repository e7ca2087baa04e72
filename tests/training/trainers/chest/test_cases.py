"""Annotated images are read from either layout, and what is left out is counted."""

import tarfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchside.errors import DataError
from benchside_training.trainers.chest.cases import filter_usable_cases, read_annotated_dataset
from benchside_training.trainers.chest.openi import read_report
from benchside_training.trainers.chest.words import get_annotation_words, split_words

fast_settings = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def format_report(index, *terms):
    majors = "".join(f"<major>{term}</major>" for term in terms)
    images = "".join(f'<parentImage id="P{index}_{view}"/>' for view in (1, 2))
    return f'<eCitation><uId id="P{index}"/><MeSH>{majors}<automatic>x</automatic></MeSH>{images}</eCitation>'


def test_open_i_reports_are_joined_to_their_images(tmp_path):
    terms = [["normal"]] * 3 + [["Calcified Granuloma/lung/upper lobe", "Scoliosis"]] * 3
    terms += [["No Indexing"], ["Opacity/lung/base/left", "Lung/hypoinflation"], ["Hernia, Hiatal"]]
    (tmp_path / "reports").mkdir()
    for index, report_terms in enumerate(terms):
        (tmp_path / "reports" / f"{index}.xml").write_text(format_report(index, *report_terms))
        for view in (1, 2) if index else (1,):
            (tmp_path / f"P{index}_{view}.png").touch()
    data = filter_usable_cases(read_annotated_dataset(tmp_path), max_length=5, min_patients=3)
    cases_by_name = {
        sample.path.name: (sample.patient, get_annotation_words(sample)) for sample in data.samples
    }
    assert len(cases_by_name) == 11
    assert cases_by_name["P0_1.png"] == ("P0", ["normal"])
    assert cases_by_name["P4_2.png"] == ("P4", ["calcified_granuloma", "lung", "upper_lobe", "scoliosis"])
    assert data.warnings == (
        "Left out: 1 reports with no MeSH terms.",
        "Left out: 1 images that a report names but that are not there.",
        "Left out: 2 images whose annotations are longer than 5 words.",
        "Left out: 2 images whose first finding fewer than 3 patients have.",
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (format_report(1, "normal"), "none of their images"),
        ("<eCitation>", "1.xml is not XML"),
        ("<eCitation/>", "no uId"),
    ],
)
def test_an_incomplete_download_is_named(tmp_path, content, message):
    (tmp_path / "1.xml").write_text(content)
    with pytest.raises(DataError, match=message):
        read_annotated_dataset(tmp_path)


@fast_settings
@given(st.integers(0, 150), st.binary(max_size=4))
def test_a_damaged_report_is_read_or_named_in_the_error(tmp_path_factory, offset, junk):
    path, content = tmp_path_factory.getbasetemp() / "damaged.xml", format_report(1, "normal").encode()
    path.write_bytes(content[:offset] + junk + content[offset + 1 :])
    try:
        parsed = read_report(path)
    except DataError as error:
        assert "damaged.xml" in str(error)
    else:
        assert parsed is None or parsed.patient


@fast_settings
@given(st.text("aB _-,|;/", max_size=20))
def test_words_do_not_depend_on_case_or_separator(text):
    words = split_words(text)
    assert split_words(" / ".join(words).upper().replace("_", " ")) == words
    assert " ".join(words).split() == words


def test_every_real_open_i_report_is_read(shared_data, tmp_path):
    with tarfile.open(shared_data / "openi-reports" / "NLMCXR_reports.tgz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (tmp_path / member.name.rpartition("/")[2]).write_bytes(archive.extractfile(member).read())
    reports = {item.patient: item for item in map(read_report, tmp_path.glob("*.xml"))}
    assert len(reports) == 3955
    assert sum(item.terms == ("normal",) for item in reports.values()) == 1391
    for name in reports["CXR10"].images:
        (tmp_path / f"{name}.png").touch()
    samples = read_annotated_dataset(tmp_path).samples
    assert [split_words(item.label) for item in samples] == [
        ["calcified_granuloma", "lung", "upper_lobe", "right"]
    ] * 2


def test_the_findings_of_chestxray14_are_words(shared_data):
    data = filter_usable_cases(
        read_annotated_dataset(shared_data / "nih-chestxray14"), max_length=5, min_patients=10
    )
    annotations = [get_annotation_words(sample) for sample in data.samples]
    assert annotations.count(["no_finding"]) == 758
    assert annotations.count(["atelectasis", "effusion", "infiltration"]) == 25
