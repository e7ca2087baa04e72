from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchside.errors import DataError
from benchside_training.datasets.samples import Sample
from benchside_training.datasets.split import (
    PARTITIONS,
    build_cross_validation_splits,
    choose_fold_count,
    get_predefined_split,
    split_by_patient,
)


def make_cohort(**labels):
    """Return samples for `labels`, which gives each label's list of image counts per patient."""
    return [
        Sample(Path(f"{label}{patient}-{index}"), label, f"{label}{patient}")
        for label, sizes in labels.items()
        for patient, size in enumerate(sizes)
        for index in range(size)
    ]


def get_patients(samples):
    return {sample.patient for sample in samples}


def test_each_label_is_split_64_16_20():
    split = split_by_patient(make_cohort(ill=[4] * 25, well=[4] * 75))
    for label, expected in (("ill", [16, 4, 5]), ("well", [48, 12, 15])):
        actual = [
            len(get_patients(sample for sample in split[name] if sample.label == label))
            for name in PARTITIONS
        ]
        assert actual == pytest.approx(expected, abs=1)


def test_a_label_with_three_patients_reaches_every_partition():
    split = split_by_patient(make_cohort(rare=[2] * 3, common=[5] * 40))
    assert all(any(sample.label == "rare" for sample in split[name]) for name in PARTITIONS)


def test_the_seed_decides_and_the_order_of_rows_does_not():
    samples = make_cohort(ill=range(1, 20), well=range(1, 20))
    assert split_by_patient(samples) == split_by_patient(samples[::-1])
    assert split_by_patient(samples) != split_by_patient(samples, seed=1)


@pytest.mark.slow
@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.lists(st.integers(1, 30), min_size=3, max_size=12), st.lists(st.integers(1, 30), max_size=12))
def test_every_image_and_patient_is_in_exactly_one_partition(ill, well):
    samples = make_cohort(ill=ill, well=well)
    split = split_by_patient(samples)
    assert Counter(split.samples) == Counter(samples)
    assert sum(len(get_patients(split[name])) for name in PARTITIONS) == len(ill) + len(well)
    assert all(split[name] for name in PARTITIONS)


def test_a_label_dominated_by_two_patients_is_tested_on_each_in_turn():
    samples = make_cohort(ill=[30] * 12, well=[100, 100, 3, 2, 2, 1, 1, 1])
    assert choose_fold_count(samples) == 2
    assert choose_fold_count(make_cohort(ill=[30] * 12, well=[20] * 10)) == 0
    folds = build_cross_validation_splits(samples, 2)
    assert Counter(folds[0].test + folds[1].test) == Counter(samples)
    for fold in folds:
        assert len(get_patients(fold.train) & {"well0", "well1"}) == 1
        assert not get_patients(fold.test) & get_patients(fold.train + fold.validation)


def test_two_patients_are_too_few():
    with pytest.raises(DataError, match="at least 3 patients, and has 2"):
        split_by_patient(make_cohort(ill=[9], well=[9]))


def test_a_declared_test_partition_is_kept_and_validation_is_sampled_from_training():
    samples = [
        Sample(Path(str(index)), "ill", str(index), {"Split": "Test" if index < 3 else "train"})
        for index in range(13)
    ]
    split = get_predefined_split(samples)
    assert (len(split.train), len(split.validation), split.test) == (8, 2, tuple(samples[:3]))
    with pytest.raises(DataError, match="'holdout'; write train, validation or test"):
        get_predefined_split([Sample(Path("a"), "ill", "1", {"partition": "holdout"})])
