"""Runs the network once on a model's own images. Every part of the guard is fitted to the results."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from benchside.errors import DataError
from benchside.imaging.decode import ImageArray
from benchside.kinds.scan.spec import MriConfig
from benchside.runtime.progress import track_progress
from benchside_training.guarding.feature_extraction import (
    Examples,
    ImageMeasurement,
    ImageMetadata,
    NetworkRunner,
    measure_images,
)
from benchside_training.guarding.perturbations import InputPerturber, simulate_other_lab

MIN_IMAGES = 5
# A model trained on fewer labs is not shown to be invariant to stain and lens, so it accepts only those labs.
MIN_LABS_FOR_MULTI_LAB = 3
# Per lab in each set. More would only make fitting slower.
_MAX_IMAGES_PER_LAB = 3000
_MAX_MULTI_LAB_IMAGES_PER_LAB = 1000


@dataclass(frozen=True, kw_only=True)
class GuardData:
    run_network: NetworkRunner
    perturber: InputPerturber
    is_multi_lab: bool
    """Whether the model is intended for any lab."""
    images: list[ImageArray]
    """The sampled training images, from which perturbed copies are made."""
    image_metadata: list[ImageMetadata]
    training: list[ImageMeasurement]
    validation: list[ImageMeasurement]
    simulated_labs: list[ImageMeasurement]
    """With `is_multi_lab`, the training images perturbed to simulate other labs."""

    @property
    def measurements(self) -> list[ImageMeasurement]:
        return self.training + self.validation

    @property
    def held_out(self) -> list[ImageMeasurement]:
        """The measurements that set the limits. They are the last entries of `measurements`."""
        return self.validation or self.training


def collect_guard_data(
    training: Examples, validation: Examples | None, run_network: NetworkRunner, mri: MriConfig | None
) -> GuardData:
    is_multi_lab = len(set(training.labs or ())) >= MIN_LABS_FOR_MULTI_LAB
    rows = _sample_rows_per_lab(
        training, _MAX_MULTI_LAB_IMAGES_PER_LAB if is_multi_lab else _MAX_IMAGES_PER_LAB
    )
    training_measurements = _measure_rows(run_network, training, rows)
    validation_measurements = (
        []
        if validation is None
        else _measure_rows(run_network, validation, _sample_rows_per_lab(validation, _MAX_IMAGES_PER_LAB))
    )
    if len(measurements := training_measurements + validation_measurements) < MIN_IMAGES:
        raise DataError(f"a guard needs {MIN_IMAGES} images that are not blank, and has {len(measurements)}")
    is_multi_lab = is_multi_lab and measurements[0].features is not None
    images, metadata = [training.images[row] for row in rows], training.list_metadata()
    perturber, simulated_labs = InputPerturber(images[0].shape, mri), []
    if is_multi_lab:
        rng = np.random.default_rng(0)
        copies = (
            (metadata[row], perturber.apply_perturbation(training.images[row], simulate_other_lab, rng))
            for row in rows
        )
        simulated_labs = list(
            measure_images(run_network, track_progress(copies, "Simulating other labs", len(rows)))
        )
    return GuardData(
        run_network=run_network,
        perturber=perturber,
        is_multi_lab=is_multi_lab,
        images=images,
        image_metadata=[metadata[row] for row in rows],
        training=training_measurements,
        validation=validation_measurements,
        simulated_labs=simulated_labs,
    )


def _sample_rows_per_lab(examples: Examples, max_per_lab: int) -> list[int]:
    """Return the rows of at most `max_per_lab` random images from each lab."""
    labs = np.array([image_metadata.lab for image_metadata in examples.list_metadata()])
    rng = np.random.default_rng(0)
    return sorted(
        row for lab in np.unique(labs) for row in rng.permutation(np.flatnonzero(labs == lab))[:max_per_lab]
    )


def _measure_rows(
    run_network: NetworkRunner, examples: Examples, rows: Sequence[int]
) -> list[ImageMeasurement]:
    metadata = examples.list_metadata()
    images = (
        (metadata[row], examples.images[row]) for row in track_progress(rows, "Fitting the guard", len(rows))
    )
    return list(measure_images(run_network, images))
