"""Encodes a lesion as a DICOM Segmentation (SEG) on the pixels of its source images."""

import highdicom
from pydicom import Dataset
from pydicom.sr.coding import Code

from benchside.errors import BenchsideError
from benchside.imaging.limits import Limits
from benchside.kinds.scan.pacs import derived_objects
from benchside.kinds.scan.pacs.history import compute_uid_seed
from benchside.kinds.scan.pacs.source_images import SourceImages, load_source_images
from benchside.kinds.scan.review.mask import read_reviewed_mask
from benchside.kinds.scan.review.state import ScanReview
from benchside.kinds.scan.volumes.dicom.headers import PARSE_ERRORS

_ARTIFICIAL_INTELLIGENCE = Code("123110", "DCM", "Artificial Intelligence")
_SEGMENTATION = highdicom.sr.CodedConcept("113076", "DCM", "Segmentation")
_SOURCE_IMAGE = highdicom.sr.CodedConcept("121322", "DCM", "Source image for image processing operation")


def build_segmentation(review: ScanReview, data: bytes | None, limits: Limits) -> Dataset:
    """Return the SEG of `review`, whose study is `data`. Raise `BenchsideError` if it cannot be encoded."""
    if data is None:
        raise BenchsideError("the study's files are not stored any more")
    mask = read_reviewed_mask(review, limits)
    try:
        return _encode_segmentation(review, load_source_images(data, mask, limits))
    except PARSE_ERRORS as error:
        # Its message may quote the header.
        raise BenchsideError(f"the study's headers lack what a SEG needs ({type(error).__name__})") from None


def _encode_segmentation(review: ScanReview, sources: SourceImages) -> Dataset:
    model, geometry = review.result.model, sources.geometry
    description = highdicom.seg.SegmentDescription(
        segment_number=1,
        segment_label=f"Lesion ({derived_objects.RESEARCH_USE})",
        segmented_property_category=derived_objects.ABNORMAL_STRUCTURE,
        segmented_property_type=derived_objects.LESION,
        algorithm_type="SEMIAUTOMATIC" if review.rejected_numbers else "AUTOMATIC",
        algorithm_identification=highdicom.AlgorithmIdentificationSequence(
            name=model.name[:64], family=_ARTIFICIAL_INTELLIGENCE, version=model.version or ""
        ),
        tracking_id=derived_objects.TRACKING_ID,
        tracking_uid=derived_objects.derive_uid(compute_uid_seed(review), "tracking"),
        anatomic_regions=[derived_objects.BRAIN],
        display_color=highdicom.color.CIELabColor.from_rgb(255, 60, 60),
    )
    segmentation = highdicom.seg.Segmentation(
        sources.datasets,
        sources.frames,
        "BINARY",
        [description],
        content_label="RESEARCH_USE",
        content_description=f"{derived_objects.RESEARCH_USE} - no medical device",
        plane_positions=[
            highdicom.PlanePositionSequence("PATIENT", position) for position in geometry.positions.tolist()
        ],
        plane_orientation=highdicom.PlaneOrientationSequence("PATIENT", geometry.orientation.tolist()),
        pixel_measures=highdicom.PixelMeasuresSequence(
            geometry.pixel_spacing.tolist(), geometry.thickness_mm, geometry.thickness_mm
        ),
        # With a frame for each slice, a reader needs no source image to restore the grid.
        omit_empty_frames=False,
        **derived_objects.build_object_arguments(review, "SEG"),
    )
    if len(sources.datasets) == 1:
        _reference_mosaic(segmentation, sources.datasets[0])
    return segmentation


def _reference_mosaic(segmentation: Dataset, mosaic: Dataset) -> None:
    """Reference `mosaic` from each frame that has no source, as highdicom matches sources by position."""
    source = Dataset()
    source.ReferencedSOPClassUID, source.ReferencedSOPInstanceUID = mosaic.SOPClassUID, mosaic.SOPInstanceUID
    source.PurposeOfReferenceCodeSequence = [_SOURCE_IMAGE]
    source.SpatialLocationsPreserved = "NO"
    derivation = Dataset()
    derivation.DerivationCodeSequence, derivation.SourceImageSequence = [_SEGMENTATION], [source]
    for groups in segmentation.PerFrameFunctionalGroupsSequence:
        if not groups.get("DerivationImageSequence"):
            groups.DerivationImageSequence = [derivation]
