"""The cohort audit, which assigns each patient a target and a partition before any slice is extracted."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from benchside.errors import DataError
from benchside.kinds.scan.lesions import LESION, NO_LESION
from benchside.kinds.scan.volumes.study import read_volume
from benchside.runtime.progress import track_progress
from benchside.tables import normalize_name
from benchside.tables.writing import write_table
from benchside_training.datasets.samples import Sample
from benchside_training.datasets.split import (
    PARTITIONS,
    Partition,
    get_predefined_split,
    split_by_percent,
)
from benchside_training.datasets.studies import CONTROL_LABELS, StudyFiles, find_studies
from benchside_training.trainers.stroke.recipe import DataRecipe, StrokeRecipe

STROKE, CONTROL = "stroke", "control"

# The studies relevant to a question, its labels, and the label for which one positive slice suffices.
LabelledStudies = tuple[list[StudyFiles], tuple[str, ...], str | None]

_LESION_LABELS = {normalize_name(word) for word in (LESION, "lesion")}
_NO_LESION_LABELS = {normalize_name(word) for word in (NO_LESION, "no_lesion", "no_lesion_in_slice")}
# Whether or not a slice shows the lesion, its patient is not a control.
_STROKE_LABELS = {STROKE, "patient", "case"} | _LESION_LABELS | _NO_LESION_LABELS


@dataclass(frozen=True)
class Patient:
    name: str
    target: str
    partition: Partition
    studies: tuple[StudyFiles, ...]
    """Each is labelled with one of the question's labels."""


@dataclass(frozen=True)
class Cohort:
    patients: tuple[Patient, ...]
    labels: tuple[str, ...]
    finding: str | None
    """The label for which one positive slice suffices."""
    warnings: tuple[str, ...]

    @property
    def studies(self) -> list[StudyFiles]:
        return [study for patient in self.patients for study in patient.studies]

    def format_summary(self) -> str:
        parts = []
        for partition in PARTITIONS:
            counts = Counter(patient.target for patient in self.patients if patient.partition == partition)
            parts.append(
                f"{partition}: "
                + (", ".join(f"{count} {target}" for target, count in sorted(counts.items())) or "none")
            )
        return f"{len(self.patients):,} patients ({'; '.join(parts)})"

    def subsample(self, max_patients: int) -> "Cohort":
        """Return a copy with at most `max_patients` patients of each target in each partition."""
        groups: dict[tuple[str, str], list[Patient]] = {}
        for patient in self.patients:
            groups.setdefault((patient.partition, patient.target), []).append(patient)
        return replace(
            self, patients=tuple(member for group in groups.values() for member in group[:max_patients])
        )

    def compute_digest(self) -> str:
        """Return a hash of the patients, labels, partitions and file contents, independent of location."""
        digest = hashlib.sha256()
        for patient in self.patients:
            for study in patient.studies:
                digest.update(repr((patient.name, patient.partition, study.label)).encode())
                for file in filter(None, (*study.files, study.mask)):
                    digest.update(file.read_bytes())
        return digest.hexdigest()[:16]

    def write_csv(self, path: Path) -> None:
        rows = [(patient.name, patient.target, patient.partition) for patient in self.patients]
        with path.open("w", newline="", encoding="utf-8") as stream:
            write_table(stream, ("patient", "target", "partition"), rows)


def read_labelled_studies(
    data_path: Path, recipe: DataRecipe, encoding: str | None
) -> tuple[LabelledStudies, int]:
    """Return the studies relabelled for the recipe's question, and the study count before filtering."""
    label_mapping = {normalize_name(old): new for old, new in recipe.merge.items()}
    studies = [
        replace(study, label=study.label and label_mapping.get(normalize_name(study.label), study.label))
        for study in find_studies(data_path, recipe.mri.modalities, recipe.target, encoding=encoding)
    ]
    labellers = {
        "lesion_visible": _label_by_lesion_visibility,
        "stroke_vs_control": _label_stroke_or_control,
        "subtype": _label_by_subtype,
    }
    return labellers[recipe.mri.question](studies), len(studies)


def audit_cohort(data_path: Path, recipe: StrokeRecipe, encoding: str | None = None) -> Cohort:
    """Build the cohort at `data_path`. Raise `DataError` if it cannot answer the recipe's question."""
    (studies, labels, finding), total_count = read_labelled_studies(data_path, recipe, encoding)
    studies_by_patient: dict[str, list[StudyFiles]] = {}
    for study in studies:
        studies_by_patient.setdefault(study.patient, []).append(study)
    targets = {
        name: _get_patient_target(name, patient_studies, finding)
        for name, patient_studies in studies_by_patient.items()
    }
    partitions = _assign_partitions(studies, targets, recipe)
    patients = tuple(
        Patient(name, targets[name], partitions[name], tuple(studies_by_patient[name]))
        for name in sorted(targets)
    )
    warnings = []
    if len(studies) < total_count:
        warnings.append(
            f"{total_count - len(studies):,} studies do not bear on the question and are left out."
        )
    if len(patients) < 50:
        warnings.append(f"With only {len(patients)} patients, no figure here can be relied on.")
    return Cohort(patients, labels, finding, tuple(warnings))


def _has_label_in(study: StudyFiles, labels: set[str]) -> bool:
    return normalize_name(study.label or "") in labels


def _has_lesion(study: StudyFiles) -> bool:
    return bool(study.is_volume and study.mask and (read_volume(study.mask).data > 0.5).any())


def _label_by_lesion_visibility(studies: Sequence[StudyFiles]) -> LabelledStudies:
    def is_lesion_visible(study: StudyFiles) -> bool:
        if study.is_volume and study.mask:
            return _has_lesion(study)
        if _has_label_in(study, _NO_LESION_LABELS | CONTROL_LABELS):
            return False
        if study.is_volume:
            raise DataError(f"{study.patient} has no lesion mask, so which slices show a lesion is unknown")
        if _has_label_in(study, _LESION_LABELS):
            return True
        raise DataError(
            f"{study.files[0]} is labelled {study.label!r}; merge it into {LESION} or {NO_LESION}"
        )

    tracked_studies = track_progress(studies, "Auditing", len(studies))
    return (
        [
            replace(source_study, label=LESION if is_lesion_visible(source_study) else NO_LESION)
            for source_study in tracked_studies
        ],
        (NO_LESION, LESION),
        LESION,
    )


def _label_stroke_or_control(studies: Sequence[StudyFiles]) -> LabelledStudies:
    stroke_patients = {study.patient for study in studies if not study.is_control}
    controls = [study for study in studies if study.patient not in stroke_patients]
    if not controls or not stroke_patients:
        missing = "strokes" if controls else "controls"
        label_list = ", ".join(sorted({study.label or "(none)" for study in studies})[:8])
        raise DataError(
            f"stroke against control needs both, and this cohort has no {missing} "
            f"(its labels: {label_list}). A slice without a lesion is not a healthy patient: ask "
            "lesion_visible, "
            "or merge the controls' label into control"
        )
    for study in controls:
        if _has_lesion(study):
            raise DataError(f"{study.patient} is labelled as a control, but {study.mask} marks a lesion")
    for study in studies:
        if not _has_label_in(study, CONTROL_LABELS | _STROKE_LABELS):
            raise DataError(
                f"{study.patient} is labelled {study.label!r}; merge it into {STROKE} or {CONTROL}"
            )
    # A stroke patient's lesion-free slices are excluded: they show no stroke, and are not from a control.
    strokes = [study for study in studies if _has_label_in(study, _STROKE_LABELS - _NO_LESION_LABELS)]
    # Only masks or labelled slices identify the slices that show the stroke.
    is_localised = all(study.mask or not study.is_volume for study in strokes)
    labelled = [
        *(replace(source_study, label=STROKE) for source_study in strokes),
        *(replace(source_study, label=CONTROL) for source_study in controls),
    ]
    return labelled, (CONTROL, STROKE), STROKE if is_localised else None


def _label_by_subtype(studies: Sequence[StudyFiles]) -> LabelledStudies:
    subtyped_studies = [
        study
        for study in studies
        if study.label and not _has_label_in(study, CONTROL_LABELS | _STROKE_LABELS)
    ]
    spelling = {normalize_name(study.label or ""): study.label or "" for study in reversed(subtyped_studies)}
    if len(spelling) < 2:
        raise DataError("subtype needs two or more subtypes; name their column in the recipe's `target`")
    labelled = [
        replace(study, label=spelling[normalize_name(study.label or "")]) for study in subtyped_studies
    ]
    return labelled, tuple(sorted(spelling.values())), None


def _get_patient_target(patient: str, studies: Sequence[StudyFiles], finding: str | None) -> str:
    labels = sorted({study.label or "" for study in studies})
    if finding is not None and finding in labels:
        return finding
    if len(labels) > 1:
        raise DataError(f"{patient} is labelled both {labels[0]} and {labels[1]}")
    return labels[0]


def _assign_partitions(
    studies: Sequence[StudyFiles], targets: dict[str, str], recipe: StrokeRecipe
) -> dict[str, Partition]:
    """Return each patient's partition, from the `partition` column or else a split stratified by target."""
    samples = [
        Sample(study.files[0], targets[study.patient], study.patient, study.columns) for study in studies
    ]
    split = get_predefined_split(samples, seed=recipe.seed) or split_by_percent(
        samples, recipe.validation_percent, recipe.test_percent, seed=recipe.seed
    )
    partitions: dict[str, Partition] = {}
    for name in PARTITIONS:
        if not split[name]:
            raise DataError(f"no patient is left for the {name} partition; the cohort has {len(targets)}")
        for sample in split[name]:
            if partitions.setdefault(sample.patient, name) != name:
                raise DataError(
                    f"patient {sample.patient} is in both {partitions[sample.patient]} and {name}"
                )
    return partitions
