"""Samples the detector's training batches: augmented crops with their target maps."""

import math
from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np

from benchside.imaging.decode import ImageArray
from benchside.imaging.preprocessing import to_blob
from benchside.kinds.smear.detection import maps
from benchside_training.augmentation.artefacts import draw_scale_bar
from benchside_training.augmentation.stains import Floats, render_density
from benchside_training.engine.plan import Blobs
from benchside_training.nets.backbones import INPUT_BLOB
from benchside_training.trainers.detector.annotations import AnnotatedImage, Discs
from benchside_training.trainers.detector.net import CROP_SIDE, LOSS_MASK, TARGETS
from benchside_training.trainers.detector.scenes import Scene, crop_scene, paste_neighbour, restain_scene

# A crop's scale differs from `maps.UM_PER_PIXEL` by up to this factor, either way.
_MAX_SCALE_RATIO = 1.85
_SIGMAS_UM = {maps.WHITE: 2.2, maps.RED: 1.4}
# With `centre_only`, the loss covers this radius.
_CENTRE_RADIUS_UM = 6
# The scale is learnt where the optical density varies by this much, since bare glass does not show it.
_MIN_CONTRAST = 0.025
# Within a table, a label is sampled in proportion to its image count to this power.
_BALANCE_EXPONENT = 0.5
# The probability that a white cell gets a touching neighbour, and that a neighbour gets another.
_NEIGHBOUR_PROBABILITY = 0.35
_MAP_SIDE = CROP_SIDE // maps.STRIDE
# The x and y in the crop of each cell of a map.
_GRID = (
    np.moveaxis(np.indices((_MAP_SIDE, _MAP_SIDE), np.float32)[::-1], 0, -1) * maps.STRIDE
    + (maps.STRIDE - 1) / 2
)


class DetectorBatches:
    """Calling it gives a step's inputs. `weights` says how often each of `datasets` is sampled."""

    def __init__(
        self, datasets: Sequence[Sequence[AnnotatedImage]], weights: Sequence[float], batch_size: int
    ) -> None:
        self._batch_size = batch_size
        self._images = [image for dataset in datasets for image in dataset]
        image_weights = np.concatenate(
            [weight * _balance_labels(dataset) for dataset, weight in zip(datasets, weights, strict=True)]
        )
        self._probabilities = image_weights / image_weights.sum()
        self._donors = [
            image for image in self._images if len(image.white_cells) == 1 and not image.centre_only
        ]

    def __call__(self, step: int, rng: np.random.Generator) -> Blobs:
        indices = rng.choice(len(self._images), self._batch_size, p=self._probabilities)
        samples = (self._sample_crop(self._images[index], rng) for index in indices.tolist())
        crops, targets, masks = map(np.stack, zip(*samples, strict=True))
        return {INPUT_BLOB: to_blob(crops, maps.PREPARATION), TARGETS: targets, LOSS_MASK: masks}

    def _sample_crop(
        self, image: AnnotatedImage, rng: np.random.Generator
    ) -> tuple[ImageArray, Floats, Floats]:
        """Return an augmented crop of `image`, its targets and its loss mask."""
        scene = crop_scene(image, maps.UM_PER_PIXEL * _MAX_SCALE_RATIO ** rng.uniform(-1, 1), rng)
        if not image.centre_only:
            while len(scene.white_cells) and self._donors and rng.random() < _NEIGHBOUR_PROBABILITY:
                scene = paste_neighbour(scene, self._donors[rng.integers(len(self._donors))], rng)
            scene = restain_scene(scene, rng)
        crop = render_density(scene.density, image.glass_colour, rng)
        if not len(scene.white_cells) and rng.random() < 0.06:
            draw_scale_bar(crop, rng)
        return crop, *_build_targets(scene, image)


def _balance_labels(images: Sequence[AnnotatedImage]) -> Floats:
    """Return weights for `images` that sum to 1 and favour rare labels."""
    counts = Counter(image.label for image in images)
    weights = np.array([counts[image.label] ** (_BALANCE_EXPONENT - 1) for image in images])
    return np.asarray(weights / weights.sum(), np.float32)


def _build_targets(scene: Scene, image: AnnotatedImage) -> tuple[Floats, Floats]:
    def compute_squared_distances(discs: Discs) -> Floats:
        """Return µm² from each cell of the map to each of `discs`."""
        squares = (_GRID[..., :1] - discs[:, 0]) ** 2 + (_GRID[..., 1:] - discs[:, 1]) ** 2
        return np.asarray(squares * scene.um_per_pixel**2, np.float32)

    targets, mask = np.zeros((2, maps.CHANNEL_COUNT, _MAP_SIDE, _MAP_SIDE), np.float32)
    mask[maps.WHITE] = 1
    if scene.red_cells is not None:
        nearest = compute_squared_distances(scene.red_cells).min(axis=-1, initial=np.inf)
        targets[maps.RED], mask[maps.RED] = np.exp(-nearest / (2 * _SIGMAS_UM[maps.RED] ** 2)), 1
    if len(scene.white_cells):
        squares = compute_squared_distances(scene.white_cells)
        nearest, diameters = squares.min(axis=-1), scene.white_cells[squares.argmin(axis=-1), 2]
        targets[maps.WHITE] = np.exp(-nearest / (2 * _SIGMAS_UM[maps.WHITE] ** 2))
        targets[maps.LOG_DIAMETER] = np.log(diameters / maps.UNIT_DIAMETER)
        mask[maps.LOG_DIAMETER] = (2 if image.is_boxed else not image.centre_only) * targets[maps.WHITE]
        mask[maps.WHITE] = nearest < _CENTRE_RADIUS_UM**2 if image.centre_only else 1
        # No red cell has its centre within a white cell, even in an image whose red cells are not annotated.
        is_inside = nearest < (0.3 * diameters * scene.um_per_pixel) ** 2
        targets[maps.RED][is_inside], mask[maps.RED][is_inside] = 0, 1
    density = cv2.resize(scene.density[..., 1], (_MAP_SIDE,) * 2, interpolation=cv2.INTER_AREA)
    variance = cv2.blur(density**2, (3, 3)) - cv2.blur(density, (3, 3)) ** 2
    targets[maps.LOG_SCALE] = math.log(scene.um_per_pixel / maps.UM_PER_PIXEL)
    mask[maps.LOG_SCALE] = variance > _MIN_CONTRAST**2
    # A masked logit is 0, whose sigmoid then equals its target.
    targets[: maps.LOG_DIAMETER][mask[: maps.LOG_DIAMETER] == 0] = 0.5
    targets[maps.LOG_DIAMETER :] *= mask[maps.LOG_DIAMETER :]
    return targets, mask
