"""Test images for a guard: out-of-distribution, degraded and benignly transformed. All are seeded."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np

from benchside.imaging.decode import ImageArray, decode_image, read_image
from benchside.imaging.preprocessing import resize_image
from benchside.kinds.smear.synthetic import draw_field
from benchside.tables import read_table

SIDE = 360
Item = TypeVar("Item")
Transform = Callable[[ImageArray], ImageArray]


def _to_uint8(values: np.ndarray) -> ImageArray:
    return np.clip(np.rint(values), 0, 255).astype(np.uint8)


def apply_blur(image: ImageArray, sigma: float) -> ImageArray:
    return cv2.GaussianBlur(image, (0, 0), sigma)


def apply_motion_blur(image: ImageArray, length: int) -> ImageArray:
    return cv2.blur(image, (length, 1))


def adjust_exposure(image: ImageArray, gain: float = 1, offset: float = 0) -> ImageArray:
    return cv2.LUT(image, _to_uint8(np.arange(256) * gain + offset))


def add_noise(image: ImageArray, sigma: float) -> ImageArray:
    return _to_uint8(image + sigma * np.random.default_rng(0).standard_normal(image.shape, np.float32))


def warp_image(image: ImageArray, *, degrees: float = 0, scale: float = 1) -> ImageArray:
    """Rotate `image` by `degrees` and scale it about the centre, with reflected borders."""
    height, width = image.shape[:2]
    matrix = cv2.getRotationMatrix2D(((width - 1) / 2, (height - 1) / 2), degrees, scale)
    return cv2.warpAffine(image, matrix, (width, height), borderMode=cv2.BORDER_REFLECT)


def recompress_jpeg(image: ImageArray, quality: int) -> ImageArray:
    return decode_image(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes())


BENIGN_TRANSFORMS: dict[str, Transform] = {
    "turned by 90°": lambda image: np.ascontiguousarray(np.rot90(image)),
    "turned by 37°": partial(warp_image, degrees=37),
    "JPEG quality 70": partial(recompress_jpeg, quality=70),
    "15% smaller": partial(warp_image, scale=0.85),
    "15% larger": partial(warp_image, scale=1.15),
}
LAB_SHIFT_TRANSFORMS: dict[str, Transform] = {
    "through a softer lens": partial(apply_blur, sigma=2),
    "under a blue lamp": lambda image: _to_uint8(image * np.array([1.1, 0.9, 0.72])),
    "under a dim, green lamp": lambda image: _to_uint8(image * np.array([0.7, 0.8, 0.65])),
    "in a pale stain": lambda image: _to_uint8(255 * (image / 255) ** 0.6),
    "cropped to 26 µm and enlarged": lambda image: resize_image(image[50:-50, 50:-50], 575, 575),
    "with red and blue swapped": lambda image: np.ascontiguousarray(image[..., ::-1]),
    "in grey": lambda image: _to_uint8(image.mean(axis=2, keepdims=True).repeat(3, axis=2)),
}
DEGRADATIONS: dict[str, Transform] = {
    "blurred, sigma 4 px": partial(apply_blur, sigma=4),
    "blurred, sigma 8 px": partial(apply_blur, sigma=8),
    "blurred, sigma 6 px, with sensor noise": lambda image: add_noise(apply_blur(image, 6), 3),
    "shaken over 31 px": partial(apply_motion_blur, length=31),
    "exposed at 0.4 times": partial(adjust_exposure, gain=0.4),
    "exposed at 2 times": partial(adjust_exposure, gain=2),
    "washed out by 100 levels": partial(adjust_exposure, offset=100),
    "noise of 60 levels added": partial(add_noise, sigma=60),
}


def sample_evenly(items: Sequence[Item], count: int) -> list[Item]:
    """Return up to `count` of `items`, at evenly spaced indices."""
    return [items[index] for index in np.linspace(0, len(items) - 1, min(count, len(items)), dtype=int)]


def read_sample_images(paths: Sequence[Path], count: int) -> Iterator[ImageArray]:
    return map(read_image, sample_evenly(sorted(paths), count))


def generate_blank_images(count: int) -> Iterator[ImageArray]:
    """Yield `count` flat-colour images: plain, with sensor noise, and with a lamp's vignette."""
    rng = np.random.default_rng(0)
    radius = np.hypot(*np.meshgrid(*[np.linspace(-1, 1, SIDE)] * 2))[..., None]
    for index in range(count):
        colour = [(0, 0, 0), (255, 255, 255), (203, 228, 254), rng.integers(256, size=3)][index % 4]
        vignette = 1 - (index % 3 == 2) * rng.uniform(0.05, 0.3) * radius**2
        yield add_noise(_to_uint8(vignette * colour), index % 5)


def generate_noise_images(count: int) -> Iterator[ImageArray]:
    """Yield `count` noise images, from the finest grain to large patches."""
    rng = np.random.default_rng(0)
    for index in range(count):
        side = SIDE >> index % 6
        yield resize_image(rng.integers(256, size=(side, side, 3), dtype=np.uint8), SIDE, SIDE)


def crop_photographs(count: int, extra_paths: Sequence[Path] = ()) -> Iterator[ImageArray]:
    """Yield `count` crops of the two photographs that scikit-learn ships, and of `extra_paths`."""
    shipped = [Path(str(files("sklearn.datasets.images") / name)) for name in ("china.jpg", "flower.jpg")]
    source_images = [read_image(path) for path in (*shipped, *extra_paths)]
    rng = np.random.default_rng(0)
    for index in range(count):
        source_image = source_images[index % len(source_images)]
        side = int(min(source_image.shape[:2]) * (1 if index < len(source_images) else rng.uniform(0.3, 1)))
        top, left = (rng.integers(length - side + 1) for length in source_image.shape[:2])
        yield resize_image(source_image[top : top + side, left : left + side], SIDE, SIDE)


def crop_screenshots(count: int) -> Iterator[ImageArray]:
    """Yield `count` crops of the manual's page screenshot and Matplotlib's logo, without any drawn cell."""
    page = read_image(Path(__file__).parents[1] / "docs/page.png")
    logo = read_image(Path(str(files("matplotlib") / "mpl-data/sample_data/logo2.png")))
    rng = np.random.default_rng(0)
    for index in range(count):
        source_image = logo if index % 2 else page[: len(page) // 5]
        width = round(len(source_image) * rng.uniform(1, 1.6))
        left = rng.integers(source_image.shape[1] - width)
        yield np.ascontiguousarray(source_image[:, left : left + width])


def draw_red_cells(count: int) -> Iterator[ImageArray]:
    return (draw_field([], seed=seed, width=SIDE, height=SIDE).pixels for seed in range(count))


def crop_red_cells_from_fields(bccd: Path, count: int) -> Iterator[ImageArray]:
    """Squares of BCCD's fields that touch no white cell's box."""
    for path, boxes in list(_read_white_cell_boxes(bccd).items())[: count * 3]:
        field = read_image(path)[:SIDE]
        if min(box[0] for box in boxes) >= SIDE:
            yield np.ascontiguousarray(field[:, :SIDE])
        elif max(box[2] for box in boxes) <= field.shape[1] - SIDE:
            yield np.ascontiguousarray(field[:, -SIDE:])


def crop_red_cells_near_white_cells(cells: Iterator[ImageArray]) -> Iterator[ImageArray]:
    """Yield the strip above each white cell, mirrored to fill the frame: same slide, stain and focus."""
    for cell in cells:
        strip = cell[: cell.shape[0] // 4]
        if not _may_contain_white_cell(strip):
            yield cv2.copyMakeBorder(strip, 0, cell.shape[0] - len(strip), 0, 0, cv2.BORDER_REFLECT)


def crop_red_cells_from_overviews(
    overviews: Sequence[Path], count: int, *, side: int
) -> Iterator[ImageArray]:
    """Squares of the Johns Hopkins wide fields. A side of 180 px gives the magnification of its cells."""
    source_images = [read_image(path) for path in sorted(overviews)]
    rng = np.random.default_rng(0)
    while count:
        source_image = source_images[rng.integers(len(source_images))]
        top, left = (rng.integers(length - side) for length in source_image.shape[:2])
        square = source_image[top : top + side, left : left + side]
        if not _may_contain_white_cell(square):
            count -= 1
            yield resize_image(square, SIDE, SIDE)


def _may_contain_white_cell(image: ImageArray) -> bool:
    """Return whether more than a platelet's area of `image` is stained purple."""
    blue, green, red = np.moveaxis(image.astype(int), 2, 0)
    return bool(((blue - green > 35) & (blue > red + 8)).mean() > 0.003)


def _read_white_cell_boxes(bccd: Path) -> dict[Path, list[list[float]]]:
    edges = ["xmin", "ymin", "xmax", "ymax"]
    table = read_table(bccd / "boxes.csv", required=["path", "class", *edges])
    boxes: dict[Path, list[list[float]]] = {}
    columns = (
        table.get_required_values("path"),
        table.get_required_values("class"),
        *map(table.parse_numbers, edges),
    )
    for path, kind, *box in zip(*columns, strict=True):
        if kind == "WBC":
            boxes.setdefault(bccd / path, []).append(box)
    return boxes
