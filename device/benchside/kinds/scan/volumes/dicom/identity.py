"""The header fields that tell one patient's study from another's."""

import re
from dataclasses import dataclass, replace

from benchside.kinds.scan.volumes.dicom.elements import Elements

_TRAIT_KEYWORDS = (
    *("PatientName", "IssuerOfPatientID", "PatientBirthDate", "PatientSex", "PatientAge"),
    *("StudyDate", "AccessionNumber", "StudyID"),
)
_NUMERIC_TRAIT_KEYWORDS = ("PatientWeight", "PatientSize")
# These may vary within a study, so they are compared only if the identifiers cannot be trusted.
_ANONYMOUS_TRAIT_KEYWORDS = ("StudyTime", "FrameOfReferenceUID")
IDENTITY_KEYWORDS = (
    *("PatientID", "StudyInstanceUID", "DirectoryRecordSequence"),
    *(*_TRAIT_KEYWORDS, *_NUMERIC_TRAIT_KEYWORDS, *_ANONYMOUS_TRAIT_KEYWORDS),
)

# What anonymisers write for every patient.
_PLACEHOLDER_PATTERN = re.compile(
    r"anon|de-?id|removed|unknown|(none|null|n/?a|id|test|subject|patient[\W_]?(id)?|[x0\W_]*)\Z", re.I
)


@dataclass(frozen=True, repr=False)
class StudyIdentity:
    """Identifying values. They stay in memory, and only a keyed hash of them is stored."""

    patient_id: str
    study_uid: str
    traits: tuple[str, ...]
    """Further fields in a fixed order, with "" for one that is absent. FrameOfReferenceUID is the last."""
    is_anonymous: bool
    """Whether other patients' studies may have the same `patient_id` and `study_uid`."""

    def is_compatible(self, other: "StudyIdentity") -> bool:
        """Return whether both may be one study. Derived objects often omit traits, which is no conflict."""
        return (self.patient_id, self.study_uid) == (other.patient_id, other.study_uid) and all(
            first == second or not (first and second)
            for first, second in zip(self.traits, other.traits, strict=False)
        )

    def has_same_frame_of_reference(self, other: "StudyIdentity") -> bool:
        """Return whether both are anonymous, and have one FrameOfReferenceUID."""
        return bool(self.traits[-1]) and self.traits[-1] == other.traits[-1]

    def remove_uids(self) -> "StudyIdentity":
        """Return this identity without the UIDs, for an export that has new ones in each file."""
        return replace(self, study_uid="", traits=(*self.traits[:-1], ""), is_anonymous=True)


def read_identity(header: Elements) -> StudyIdentity:
    patient_id, study_uid = header.get_text("PatientID"), header.get_text("StudyInstanceUID")
    is_anonymous = not study_uid or bool(
        _PLACEHOLDER_PATTERN.match(patient_id or header.get_text("PatientName"))
    )
    traits = (
        *(header.get_text(keyword).rstrip("^= ").casefold() for keyword in _TRAIT_KEYWORDS),
        *(
            "".join(f"{number:g}" for number in header.get_numbers(keyword) if number)
            for keyword in _NUMERIC_TRAIT_KEYWORDS
        ),
        *(header.get_text(keyword) if is_anonymous else "" for keyword in _ANONYMOUS_TRAIT_KEYWORDS),
    )
    return StudyIdentity(patient_id, study_uid, traits, is_anonymous)


def read_dicomdir_identity(header: Elements) -> StudyIdentity:
    """Return the identity of the only study that a DICOMDIR lists, or else one that no study has."""
    records = header.get_items("DirectoryRecordSequence")
    patients, studies = (
        [record for record in records if Elements(record).get_text("DirectoryRecordType") == record_type]
        for record_type in ("PATIENT", "STUDY")
    )
    if len(patients) == len(studies) == 1:
        return read_identity(Elements(*patients, *studies))
    return StudyIdentity("", "DICOMDIR", ("",), is_anonymous=True)
