"""Splits data from several labs. Each lab is split independently, and a whole lab can be held out."""

from collections.abc import Sequence

from benchside.errors import UsageError
from benchside.tables import normalize_name
from benchside_training.datasets.samples import Sample
from benchside_training.datasets.split import (
    PARTITIONS,
    Split,
    get_predefined_split,
    partition_by_patient,
    split_by_patient,
)

_VALIDATION_FRACTION_WITHOUT_IDS = 0.12


def list_labs(samples: Sequence[Sample]) -> list[str]:
    return sorted({sample.lab for sample in samples})


def resolve_lab_names(samples: Sequence[Sample], names: Sequence[str]) -> list[str]:
    """Return the lab `names` as spelt in `samples`. Raise `UsageError` for an unknown lab."""
    labs = {normalize_name(lab): lab for lab in list_labs(samples) if lab}
    if unknown := [name for name in names if normalize_name(name) not in labs]:
        hint = f"its labs are {', '.join(labs.values())}" if labs else "it names no labs"
        raise UsageError(f"the data has no lab {unknown[0]!r}; {hint}")
    return [labs[normalize_name(name)] for name in names]


def split_by_lab(samples: Sequence[Sample], held_out: Sequence[str], *, seed: int) -> Split:
    """Split patients within each lab, so that adding a lab does not change the other labs' splits.

    All samples of the `held_out` labs go to the test partition.
    """
    held_out_samples = tuple(sample for sample in samples if sample.lab in held_out)
    # A patient who also has images in a held-out lab must not be trained on through another lab.
    held_out_patients = {sample.patient for sample in held_out_samples if sample.patient}
    remaining_samples = [
        sample for sample in samples if sample.lab not in held_out and sample.patient not in held_out_patients
    ]
    if not remaining_samples:
        raise UsageError("no lab is left to train on; hold fewer out")
    splits = [
        *(_split_lab(lab_samples, seed) for lab_samples in _group_by_lab(remaining_samples)),
        Split((), (), held_out_samples),
    ]
    return Split(*(tuple(sample for split in splits for sample in split[name]) for name in PARTITIONS))


def _group_by_lab(samples: Sequence[Sample]) -> list[list[Sample]]:
    """Group `samples` by lab. Labs that share a patient id are merged, because it may be one person."""
    first_lab: dict[str, str] = {}
    linked_labs = {lab: {lab} for lab in list_labs(samples)}
    for sample in samples:
        other_lab = first_lab.setdefault(sample.group, sample.lab)
        if linked_labs[other_lab] is not linked_labs[sample.lab]:
            merged_labs = linked_labs[other_lab] | linked_labs[sample.lab]
            linked_labs |= dict.fromkeys(merged_labs, merged_labs)
    groups: dict[str, list[Sample]] = {}
    for sample in samples:
        groups.setdefault(min(linked_labs[sample.lab]), []).append(sample)
    return [groups[name] for name in sorted(groups)]


def _split_lab(samples: Sequence[Sample], seed: int) -> Split:
    if predefined_split := get_predefined_split(samples, seed=seed):
        return predefined_split
    if len({sample.group for sample in samples}) < len(PARTITIONS):
        return Split(tuple(samples), (), ())
    if any(sample.patient for sample in samples):
        return split_by_patient(samples, seed=seed)
    # Without ids, test images could be from training patients, so the lab can only be tested by holding it
    # out.
    train, validation = partition_by_patient(
        samples, (1 - _VALIDATION_FRACTION_WITHOUT_IDS, _VALIDATION_FRACTION_WITHOUT_IDS), seed=seed
    )
    return Split(train, validation, ())
