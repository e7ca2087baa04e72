"""Synthetic out-of-distribution (OOD) images, which train a model and its guard to reject other subjects.

They imitate the statistics of photographs, screens, documents and scans, and need no external data.
"""

import string
from collections.abc import Callable

import cv2
import msgspec
import numpy as np
from numpy.typing import NDArray

from benchside.imaging.decode import ImageArray
from benchside.imaging.preprocessing import preprocess_image, resize_image
from benchside.imaging.preprocessing_config import PreprocessingConfig

Canvas = NDArray[np.float32]

_IMAGE_SIZE = 128
_CHARACTERS = list(string.ascii_letters + string.digits + " " * 12)


def generate_ood_input(preparation: PreprocessingConfig, rng: np.random.Generator) -> ImageArray:
    """Generate an OOD image and prepare it as a net input."""
    return preprocess_image(generate_ood_image(rng), msgspec.structs.replace(preparation, crop=None))


def generate_ood_image(rng: np.random.Generator) -> ImageArray:
    """Generate a square BGR OOD image."""
    generators: list[Callable[[np.random.Generator], Canvas]] = [
        _generate_occluding_shapes,
        _generate_colour_noise,
        _generate_document,
        _generate_stripes,
        _generate_cross_section,
    ]
    canvas = generators[rng.choice(len(generators), p=[0.36, 0.2, 0.12, 0.1, 0.22])](rng)
    if rng.random() < 0.6:
        canvas = canvas * (1 + rng.uniform(0, 0.3) * _generate_noise(rng, rng.uniform(1.2, 2.5)))[..., None]
    if rng.random() < 0.5:
        canvas = np.asarray(cv2.GaussianBlur(canvas, (0, 0), rng.uniform(0.3, 2)), np.float32)
    if rng.random() < 0.3:
        canvas = canvas.mean(axis=2, keepdims=True).repeat(3, axis=2)
    return np.asarray(canvas.clip(0, 255), np.uint8)


def generate_translucent_shapes(rng: np.random.Generator) -> ImageArray:
    """Generate overlapping translucent shapes, as smooth and faint as a degraded in-domain image."""
    depth = np.zeros((_IMAGE_SIZE, _IMAGE_SIZE), np.float32)
    for _ in range(rng.integers(3, 14)):
        layer, (x, y) = np.zeros_like(depth), rng.integers(-10, _IMAGE_SIZE + 10, 2).tolist()
        axes, angle = rng.integers(6, _IMAGE_SIZE, 2).tolist(), rng.uniform(0, 180)
        thickness, step = int(rng.choice((cv2.FILLED, cv2.FILLED, 2, 5, 9))), int(rng.integers(8, 24))
        for copy_index in range(1 if thickness < 0 else rng.integers(1, 8)):
            cv2.ellipse(layer, (x, y + copy_index * step), axes, angle, 0, 360, (rng.normal(),), thickness)
        depth += np.asarray(
            cv2.GaussianBlur(layer, (0, 0), rng.uniform(0.6, 7 if thickness < 0 else 2)), "f4"
        )
    if rng.random() < 0.4:
        depth += depth[:, ::-1].copy()
    grey = rng.uniform(60, 200) + rng.uniform(12, 70) * (depth - depth.mean()) / (depth.std() + 1e-6)
    tint = 1 if rng.random() < 0.8 else rng.uniform(0.5, 1.2, 3)
    grey += rng.uniform(0, 3) * _generate_noise(rng, 0.3)
    return np.asarray((grey[..., None] * tint * np.ones(3)).clip(0, 255), np.uint8)


def _generate_noise(rng: np.random.Generator, slope: float) -> Canvas:
    """Generate noise with unit standard deviation.

    A spectral `slope` of 0 is white noise, 1 is that of natural scenes, and 2 is smooth.
    """
    frequency = np.hypot(np.fft.fftfreq(_IMAGE_SIZE)[:, None], np.fft.rfftfreq(_IMAGE_SIZE)).clip(
        1 / _IMAGE_SIZE
    )
    plane = np.fft.irfft2(np.fft.rfft2(rng.normal(size=(_IMAGE_SIZE, _IMAGE_SIZE))) / frequency**slope)
    return np.asarray((plane - plane.mean()) / plane.std(), np.float32)


def _generate_palette(rng: np.random.Generator, count: int) -> Canvas:
    """Generate `count` colours whose brightness varies more than their hue, as in a photograph."""
    tint, hues = rng.normal(0, 25, 3), rng.normal(0, rng.uniform(3, 55), (count, 3))
    levels = rng.normal(rng.uniform(60, 200), rng.uniform(20, 70), (count, 1))
    return np.asarray((levels + tint + hues).clip(0, 255), np.float32)


def _generate_occluding_shapes(rng: np.random.Generator) -> Canvas:
    """Generate shapes of all sizes that occlude each other."""
    colours = _generate_palette(rng, int(np.exp(rng.uniform(1.5, 5.3))))
    canvas = np.tile(colours[0], (_IMAGE_SIZE, _IMAGE_SIZE, 1))
    for number, colour in enumerate(colours[1:].tolist(), 1):
        centre, size = rng.uniform(0, _IMAGE_SIZE, 2), _IMAGE_SIZE * rng.uniform(0.2, 0.8) / number**0.45
        corners = (centre + rng.normal(0, size, (rng.integers(3, 7), 2))).astype(np.int32)
        (x, y), shape_choice = centre.astype(int).tolist(), rng.random()
        if shape_choice < 0.45:
            cv2.fillPoly(canvas, [corners], colour)
        elif shape_choice < 0.6:
            cv2.rectangle(canvas, (x, y), corners[0].tolist(), colour, cv2.FILLED)
        elif shape_choice < 0.8:
            cv2.polylines(canvas, [corners], False, colour, int(rng.integers(1, 4)))
        else:
            axes = int(size), int(size * rng.uniform(0.1, 1))
            cv2.ellipse(canvas, (x, y), axes, rng.uniform(0, 180), 0, 360, colour, cv2.FILLED)
    noise = rng.uniform(0, 22) * _generate_noise(rng, rng.uniform(0.3, 1.3))
    return np.asarray(canvas + noise[..., None], np.float32)


def _generate_colour_noise(rng: np.random.Generator) -> Canvas:
    slope = rng.uniform(0, 2.2)
    planes = np.stack([_generate_noise(rng, slope) for _ in range(3)], axis=2)
    mixing = rng.normal(0, rng.uniform(1, 35), (3, 3)) + np.array([[rng.uniform(20, 70)], [0], [0]])
    return np.asarray(_generate_palette(rng, 1) + planes @ mixing, np.float32)


def _generate_document(rng: np.random.Generator) -> Canvas:
    """Generate lines of text with filled and outlined rectangles."""
    background = int(rng.integers(200, 256) if rng.random() < 0.7 else rng.integers(0, 60))
    canvas = np.full((2 * _IMAGE_SIZE, 2 * _IMAGE_SIZE, 3), background, np.uint8)
    for colour in _generate_palette(rng, int(rng.integers(0, 6))).tolist():
        start, end = rng.integers(0, 2 * _IMAGE_SIZE, (2, 2)).tolist()
        cv2.rectangle(canvas, start, end, colour, int(rng.choice((cv2.FILLED, 1, 2))))
    font_scale, text_colour = float(np.exp(rng.uniform(-1.4, 0.8))), (255 - background,) * 3
    for baseline_y in range(12, 2 * _IMAGE_SIZE, round(font_scale * rng.uniform(28, 60))):
        text = "".join(rng.choice(_CHARACTERS, rng.integers(3, 60)))
        cv2.putText(
            canvas,
            text,
            (int(rng.integers(-9, 60)), baseline_y),
            cv2.FONT_HERSHEY_SIMPLEX,
            font_scale,
            text_colour,
        )
    return resize_image(canvas, _IMAGE_SIZE, _IMAGE_SIZE).astype(np.float32)


def _generate_stripes(rng: np.random.Generator) -> Canvas:
    """Generate straight or warped stripes and checks."""
    coordinates = (
        np.indices((_IMAGE_SIZE, _IMAGE_SIZE)).T + rng.uniform(0, 7) * _generate_noise(rng, 2.5)[..., None]
    )
    waves = np.sin(coordinates @ rng.normal(0, np.exp(rng.uniform(-3, -0.5)), (2, rng.integers(1, 3))))
    blend_weight = np.tanh(waves.prod(axis=2) * rng.uniform(1, 8))[..., None] / 2 + 0.5
    first_colour, second_colour = _generate_palette(rng, 2)
    return np.asarray(first_colour + blend_weight * (second_colour - first_colour), np.float32)


def _generate_cross_section(rng: np.random.Generator) -> Canvas:
    """Generate greyscale folds and bands, often as one region on a black background."""
    height_map = _generate_noise(rng, rng.uniform(1.3, 2.6))
    if rng.random() < 0.5:
        height_map = (height_map + height_map[:, ::-1]) * 0.7
    grey = np.interp(height_map, np.linspace(-2.5, 2.5, 7), rng.uniform(0, 255, 7))
    grey += rng.uniform(0, 25) * _generate_stripes(rng)[..., 0] / 128
    if rng.random() < 0.5:
        y, x = np.indices((_IMAGE_SIZE, _IMAGE_SIZE)) * 2 / _IMAGE_SIZE - 1
        grey *= np.hypot(y, x * rng.uniform(0.8, 1.5)) + 0.06 * height_map < rng.uniform(0.6, 1.3)
    return np.asarray(grey[..., None].repeat(3, axis=2), np.float32)
