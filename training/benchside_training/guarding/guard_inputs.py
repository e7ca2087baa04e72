"""Converts a data set's samples, a run's folds and an IR to the arguments of `fit_guard`."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchside.errors import DataError, InputRejectedError
from benchside.imaging.decode import ImageArray, read_image
from benchside.imaging.preprocessing import preprocess_image
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.inference.network import Network
from benchside.kinds.scan.spec import MriConfig
from benchside.runtime.progress import track_progress
from benchside_convert.networks import run_stacked
from benchside_training.augmentation.corners import extract_corner, has_empty_corners
from benchside_training.augmentation.transforms import Augmentation, build_augmented_input
from benchside_training.datasets.labs import list_labs
from benchside_training.datasets.samples import Sample, encode_labels, iter_prepared_images
from benchside_training.engine.forward import forward_images, open_forward_pass
from benchside_training.guarding.feature_extraction import Examples, NetworkRunner
from benchside_training.guarding.fingerprints import compute_fingerprint
from benchside_training.guarding.thresholds import LabelledLogits
from benchside_training.runs import Run

# Of each lab.
_MAX_BACKGROUNDS_PER_LAB = 300


def read_prepared_images(
    samples: Sequence[Sample], preparation: PreprocessingConfig
) -> tuple[NDArray[np.uint8], set[int]]:
    """Return the prepared images, and the fingerprints of them and of any files they were cropped from."""
    # File-backed pages can be evicted, so a data set larger than RAM still fits.
    with tempfile.TemporaryFile() as file:
        images = np.asarray(np.memmap(file, np.uint8, "w+", shape=(len(samples), *preparation.shape)))
    fingerprints: set[int] = set()
    for row, sample in enumerate(track_progress(samples, "Reading images", len(samples))):
        try:
            full_image = read_image(sample.path)
        except InputRejectedError as rejection:
            raise DataError(rejection.message) from None
        image = sample.crop_image(full_image)
        images[row] = preprocess_image(image, preparation)
        fingerprints.update(
            compute_fingerprint(hashed_image, preparation)
            for hashed_image in ((image, full_image) if sample.box else (full_image,))
        )
    return images, fingerprints


def build_examples(samples: Sequence[Sample], images: NDArray[np.uint8]) -> Examples:
    columns = zip(
        *((sample.label, sample.patient, sample.lab, sample.group) for sample in samples), strict=True
    )
    return Examples(images, *columns)


def generate_backgrounds(samples: Sequence[Sample], preparation: PreprocessingConfig) -> list[ImageArray]:
    """Return images of the background beside a smear's cells, at the original and lower magnifications."""
    usable_samples = [sample for sample in samples if has_empty_corners(sample)]
    samples_by_lab = [
        [sample for sample in usable_samples if sample.lab == lab] for lab in list_labs(usable_samples)
    ]
    rng, augmentation = np.random.default_rng(0), Augmentation(rotation=180, translation=0.2, scale=(0.12, 2))
    return [
        build_augmented_input(extract_corner(sample.load_image(), rng), augmentation, preparation, rng)
        for lab_samples in samples_by_lab
        for sample in lab_samples[:: len(lab_samples) // _MAX_BACKGROUNDS_PER_LAB + 1]
    ]


def score_fold(fold: Run, data_path: Path | None) -> LabelledLogits:
    """Return the logits of the test patients of `fold`, computed in Caffe."""
    samples, record, blob = fold.read_split(data_path).test, fold.record, fold.record.outputs["logits"]
    images = iter_prepared_images(samples, record.preparation, f"Scoring {fold.directory.name}")
    with open_forward_pass(fold.deploy_path, fold.weights_path) as forward:
        logits = forward_images(forward, images, record.preparation, [blob])[blob].astype(float)
    groups = [sample.group for sample in samples]
    return LabelledLogits(logits, encode_labels(samples, record.labels), groups, np.zeros(len(samples), bool))


def build_network_runner(network: Network, mri: MriConfig | None) -> NetworkRunner:
    """Wrap `network` so that its logits are averaged with the mirror image's where inference does so."""

    def run_network(images: NDArray[np.uint8]) -> tuple[NDArray[Any], NDArray[Any] | None]:
        outputs = run_stacked(network, images)
        logits = outputs["logits"]
        if mri and mri.either_side:
            logits = (logits + run_stacked(network, images[:, :, ::-1].copy())["logits"]) / 2
        return logits, outputs.get("features")

    return run_network
