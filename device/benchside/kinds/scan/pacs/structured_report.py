"""Encodes a lesion's volume and side as a DICOM Structured Report (SR), on the template TID 1500."""

import re
from collections.abc import Sequence
from datetime import datetime

from highdicom import sr
from pydicom import Dataset
from pydicom.sr.coding import Code
from pydicom.uid import ComprehensiveSRStorage
from pydicom.valuerep import DT

from benchside.kinds.scan.pacs import derived_objects
from benchside.kinds.scan.pacs.history import compute_uid_seed
from benchside.kinds.scan.review.state import ScanReview

_LATERALITIES = {
    "left": Code("7771000", "SCT", "Left"),
    "right": Code("24028007", "SCT", "Right"),
    "both": Code("51440002", "SCT", "Bilateral"),
}
_VOLUME, _MILLILITRE = Code("118565006", "SCT", "Volume"), Code("ml", "UCUM", "ml")
_MAGNETIC_RESONANCE_IMAGING = Code("113091000", "SCT", "Magnetic resonance imaging")
_COMMENT = Code("121106", "DCM", "Comment")
_DEVICE, _PERSON = sr.CodedConcept("121007", "DCM", "Device"), sr.CodedConcept("121006", "DCM", "Person")


def build_structured_report(
    review: ScanReview, segmentation: Dataset, earlier_seeds: Sequence[str]
) -> Dataset:
    """Return the SR of `review`. It replaces the reports whose UIDs came from `earlier_seeds`."""
    signature, uid_seed = review.signature, compute_uid_seed(review)
    # A person name has 64 characters at most, and these would split it.
    observer_name = signature and re.sub(r"[\\^=]", " ", signature.reviewer)[:63] + "^"
    device = sr.DeviceObserverIdentifyingAttributes(
        derived_objects.derive_uid(derived_objects.PRODUCT_NAME, "device"), derived_objects.PRODUCT_NAME
    )
    person_context = (
        sr.ObserverContext(_PERSON, sr.PersonObserverIdentifyingAttributes(observer_name))
        if observer_name
        else None
    )
    report = sr.ComprehensiveSR(
        [segmentation],
        sr.MeasurementReport(
            sr.ObservationContext(person_context, sr.ObserverContext(_DEVICE, device)),
            _MAGNETIC_RESONANCE_IMAGING,
            [_build_measurement_group(review, segmentation)],
        ),
        is_complete=True,
        is_final=bool(signature),
        is_verified=bool(signature),
        verifying_observer_name=observer_name,
        verifying_organization=derived_objects.PRODUCT_NAME,
        previous_versions=[
            _build_report_reference(segmentation.StudyInstanceUID, seed)
            for seed in dict.fromkeys(earlier_seeds)
            if seed != uid_seed
        ]
        or None,
        **derived_objects.build_object_arguments(review, "SR"),
    )
    if signature:
        report.VerifyingObserverSequence[0].VerificationDateTime = DT(
            datetime.fromtimestamp(signature.at).astimezone()
        )
    return report


def _build_measurement_group(
    review: ScanReview, segmentation: Dataset
) -> sr.VolumetricROIMeasurementsAndQualitativeEvaluations:
    source_series = sr.SourceSeriesForSegmentation(segmentation.ReferencedSeriesSequence[0].SeriesInstanceUID)
    return sr.VolumetricROIMeasurementsAndQualitativeEvaluations(
        sr.TrackingIdentifier(segmentation.SegmentSequence[0].TrackingUID, derived_objects.TRACKING_ID),
        referenced_segment=sr.ReferencedSegment(
            segmentation.SOPClassUID, segmentation.SOPInstanceUID, 1, source_series=source_series
        ),
        finding_type=derived_objects.LESION,
        finding_sites=[sr.FindingSite(derived_objects.BRAIN, _LATERALITIES.get(review.side or ""))],
        measurements=[sr.Measurement(_VOLUME, review.ml, _MILLILITRE)],
        text_evaluations=[sr.TextEvaluation(_COMMENT, text) for text in _list_comments(review)],
    )


def _list_comments(review: ScanReview) -> list[str]:
    result, signature, amendment = review.result, review.signature, review.amendment
    comments = [
        f"{derived_objects.RESEARCH_USE}. {derived_objects.PRODUCT_NAME} is no medical device.",
        not signature and "No person has signed this result.",
        not review.kept_foci and "No lesion is marked. This does not rule out a stroke.",
        result.message and f"The model was uncertain: {result.message}.",
        review.rejected_numbers and f"Foci rejected: {len(review.rejected_numbers)} of {len(review.foci)}.",
        amendment and f"Amended because: {amendment.note}",
        signature and signature.note,
    ]
    return [comment for comment in comments if comment and isinstance(comment, str)]


def _build_report_reference(study_uid: str, uid_seed: str) -> Dataset:
    reference = Dataset()
    reference.StudyInstanceUID, reference.SOPClassUID = study_uid, ComprehensiveSRStorage
    reference.SeriesInstanceUID, reference.SOPInstanceUID = derived_objects.derive_object_uids(uid_seed, "SR")
    return reference
