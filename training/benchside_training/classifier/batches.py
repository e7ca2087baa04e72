"""The images and targets of each training step."""

import math
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from benchside.imaging.decode import ImageArray
from benchside.imaging.preprocessing import resize_image, to_blob
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside_training.augmentation.artefacts import restain_surroundings, vary_artefact
from benchside_training.augmentation.corners import extract_corner, has_empty_corners
from benchside_training.augmentation.ood_samples import generate_ood_input
from benchside_training.augmentation.transforms import build_augmented_input, limit_resolution
from benchside_training.classifier.recipe import Recipe
from benchside_training.datasets.samples import Sample
from benchside_training.engine.plan import Blobs
from benchside_training.nets.backbones import ARTEFACT_TARGET_BLOB, INPUT_BLOB, OOD_TARGET_BLOB, TARGET_BLOB

_MAX_CACHE_BYTES = 1 << 30
# JPEG compression leaves faint noise around a cell that is masked onto black.
_BLACK_THRESHOLD = 20


# Maps prepared images to the probability mass that each target retains for labels absent from the data.
RetainedLabelPredictor = Callable[[Sequence[ImageArray]], NDArray[np.float32]]


@dataclass(frozen=True)
class Teacher:
    """The teacher model of a distillation run."""

    preparation: PreprocessingConfig
    predict_probabilities: Callable[[NDArray[np.float32]], NDArray[np.float32]]


class BatchSampler:
    """A callable that returns the batch for a step number. Thread-safe."""

    def __init__(
        self,
        samples: Sequence[Sample],
        labels: Sequence[str],
        recipe: Recipe,
        teacher: Teacher | None = None,
        targets: NDArray[np.float32] | None = None,
        retained_label_predictor: RetainedLabelPredictor | None = None,
        artefact_samples: Sequence[Sample] = (),
    ) -> None:
        """`targets` has one row per sample. It defaults to the one-hot encoded labels."""
        self.steps_per_epoch = math.ceil(len(samples) / recipe.batch)
        self._samples = [*samples, *artefact_samples]
        self._artefact_rows = np.arange(len(samples), len(self._samples))
        self._artefact_probabilities = compute_sampling_probabilities(artefact_samples, 1, 0.5)
        if targets is None:
            targets = np.eye(len(labels), dtype=np.float32)[
                [labels.index(sample.label) for sample in samples]
            ]
        self._targets = targets + recipe.smoothing * (1 / targets.shape[1] - targets)
        self._recipe = recipe
        self._teacher = teacher
        self._retained_label_predictor = retained_label_predictor
        self._sampling_probabilities = compute_sampling_probabilities(
            samples, recipe.balance, recipe.patient_balance
        )
        self._get_epoch_indices = lru_cache(2)(self._sample_epoch_indices)
        self._image_cache: dict[int, ImageArray] = {}
        self._cache_bytes = 0
        self._teacher_lock = threading.Lock()

    def __call__(self, step: int, rng: np.random.Generator) -> Blobs:
        epoch, step_in_epoch = divmod(step, self.steps_per_epoch)
        rows = self._get_epoch_indices(epoch)[step_in_epoch]
        images, targets = [self._load_image(row) for row in rows.tolist()], self._targets[rows]
        for index in (
            np.flatnonzero(rng.random(len(rows)) < self._recipe.grafts) if self._recipe.grafts else ()
        ):
            donor = self._load_image(
                int(rng.choice(len(self._sampling_probabilities), p=self._sampling_probabilities))
            )
            images[index] = _graft_cell_interior(images[index], donor)
        is_empty = rng.random(len(rows)) < self._recipe.empty
        is_empty &= [has_empty_corners(self._samples[row]) for row in rows]
        for index in np.flatnonzero(is_empty):
            images[index] = extract_corner(images[index], rng)
        is_artefact = self._insert_artefacts(images, rows, is_empty, rng)
        is_ood = rng.random(len(rows)) < self._recipe.strangers
        seeds = rng.integers(1 << 62, size=len(rows))

        def build_inputs(preparation: PreprocessingConfig) -> list[ImageArray]:
            augmented = [
                build_augmented_input(
                    image, self._recipe.augmentation, preparation, np.random.default_rng(seed)
                )
                for image, seed in zip(images, seeds, strict=True)
            ]
            for index in np.flatnonzero(is_ood):
                augmented[index] = generate_ood_input(preparation, np.random.default_rng(seeds[index]))
            return augmented

        if self._teacher:
            teacher_input = to_blob(
                np.stack(build_inputs(self._teacher.preparation)), self._teacher.preparation
            )
            with self._teacher_lock:
                targets += self._recipe.teacher_share * (
                    self._teacher.predict_probabilities(teacher_input) - targets
                )
        prepared = build_inputs(self._recipe.preparation)
        if self._retained_label_predictor:
            retained_probabilities = self._retained_label_predictor(prepared)
            targets = (
                targets * (1 - retained_probabilities.sum(axis=1, keepdims=True)) + retained_probabilities
            )
        targets[is_artefact | is_ood] = 1 / targets.shape[1]
        blobs = {INPUT_BLOB: to_blob(np.stack(prepared), self._recipe.preparation), TARGET_BLOB: targets}
        if self._recipe.strangers:
            blobs[OOD_TARGET_BLOB] = is_ood[:, None].astype(np.float32)
        if self._recipe.has_artefact_output:
            blobs[ARTEFACT_TARGET_BLOB] = (is_artefact | is_ood)[:, None].astype(np.float32)
        return blobs

    def _insert_artefacts(
        self,
        images: list[ImageArray],
        rows: NDArray[np.intp],
        is_empty: NDArray[np.bool_],
        rng: np.random.Generator,
    ) -> NDArray[np.bool_]:
        """Replace or restain some of `images` in place. Return the mask of those that show no cell."""
        recipe, is_artefact = self._recipe, is_empty.copy()
        if recipe.fields is None or not (recipe.artefacts or recipe.restain):
            return is_artefact
        for index in np.flatnonzero(~is_empty):
            if rng.random() >= recipe.artefacts:
                if rng.random() < recipe.restain:
                    images[index] = restain_surroundings(images[index], recipe.fields.cell_um, rng)
                continue
            # Half are from the labelled images, or the net would recognise artefacts by their labs.
            if len(self._artefact_rows) and rng.random() < 0.5:
                source = self._load_image(
                    int(rng.choice(self._artefact_rows, p=self._artefact_probabilities))
                )
            elif has_empty_corners(self._samples[rows[index]]):
                source = extract_corner(images[index], rng)
            else:
                continue
            images[index], is_artefact[index] = vary_artefact(source, recipe.fields.cell_um, rng), True
        return is_artefact

    def _sample_epoch_indices(self, epoch: int) -> NDArray[np.intp]:
        """Return the sample indices of each step of `epoch`.

        Systematic sampling draws each image its expected number of times; independent draws would skip a
        third.
        """
        rng = np.random.default_rng([self._recipe.seed, epoch, 1])
        count = self.steps_per_epoch * self._recipe.batch
        shuffled = rng.permutation(len(self._sampling_probabilities))
        sampled_indices = np.searchsorted(
            np.cumsum(self._sampling_probabilities[shuffled])[:-1], (np.arange(count) + rng.random()) / count
        )
        return rng.permutation(shuffled[sampled_indices]).reshape(self.steps_per_epoch, -1)

    def _load_image(self, row: int) -> ImageArray:
        """Return the image of sample `row`, cached while the cache is below `_MAX_CACHE_BYTES`.

        Decoding a large file takes longer than Caffe's step.
        """
        image = self._image_cache.get(row)
        if image is None:
            finest_preparation = (self._teacher or self._recipe).preparation
            image = limit_resolution(self._samples[row].load_image(), finest_preparation)
            if self._cache_bytes < _MAX_CACHE_BYTES:
                self._image_cache[row] = image
                self._cache_bytes += image.nbytes
        return image


def compute_sampling_probabilities(
    samples: Sequence[Sample], balance: float, patient_balance: float
) -> NDArray[np.float64]:
    """Return each sample's sampling probability, given the recipe's `balance` and `patient_balance`."""
    if not samples:
        return np.empty(0)
    patient_sample_counts = Counter((sample.label, sample.group) for sample in samples)
    probabilities = np.array(
        [patient_sample_counts[sample.label, sample.group] ** -patient_balance for sample in samples], float
    )
    _, label_lab_index, counts = np.unique(
        [f"{sample.label}\n{sample.lab}" for sample in samples], return_inverse=True, return_counts=True
    )
    probabilities *= (counts ** (1.0 - balance) / np.bincount(label_lab_index, probabilities))[
        label_lab_index
    ]
    return np.asarray(probabilities / probabilities.sum())


def _graft_cell_interior(image: ImageArray, donor: ImageArray) -> ImageArray:
    """Fill the outline of the cell in `image` with the interior of the cell in `donor`.

    A patient's slides share a tint and a texture, which a net would learn instead of the cells.
    """
    image_mask, donor_mask = (
        np.asarray(cv2.inRange(source, (0, 0, 0), (_BLACK_THRESHOLD,) * 3) == 0) for source in (image, donor)
    )
    if not (image_mask.any() and donor_mask.any()):
        return image
    (x, y, width, height), (left, top, donor_width, donor_height) = (
        cv2.boundingRect(mask.view(np.uint8)) for mask in (image_mask, donor_mask)
    )
    window = np.s_[top : top + donor_height, left : left + donor_width]
    interior = np.where(
        donor_mask[window][..., None], donor[window], donor[donor_mask].mean(axis=0).astype(np.uint8)
    )
    grafted = np.zeros_like(image)
    grafted[y : y + height, x : x + width] = resize_image(interior, width, height)
    return np.asarray(grafted * image_mask[..., None], np.uint8)
