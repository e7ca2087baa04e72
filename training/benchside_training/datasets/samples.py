"""A labelled image (`Sample`) and a collection of them (`DataSet`)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from benchside.imaging.decode import ImageArray, read_image
from benchside.imaging.preprocessing import preprocess_image
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.runtime.progress import track_progress
from benchside.tables import normalize_name


@dataclass(frozen=True)
class Sample:
    path: Path
    label: str
    patient: str = ""
    """Empty if the data has no patient id."""
    columns: dict[str, str] = field(default_factory=dict, hash=False)
    """The table's other columns, such as scanner, sex or site."""
    box: tuple[int, int, int, int] | None = None
    """The x, y, width and height of the cell's crop, or None for the whole image."""
    lab: str = ""
    """Identifies the microscope and stain of the image. Empty if there is only one lab."""
    um_per_pixel: float | None = None

    @property
    def name(self) -> str:
        return str(self.path) if self.box is None else f"{self.path} at {self.box[0]},{self.box[1]}"

    @property
    def group(self) -> str:
        """The key that must not span partitions: the patient id, or else the file path."""
        return self.patient or str(self.path)

    def load_image(self) -> ImageArray:
        """Read the sample's image and crop it to `box`, ready for preparation."""
        return self.crop_image(read_image(self.path))

    def crop_image(self, full_image: ImageArray) -> ImageArray:
        """Crop `full_image` to `box`. Regions beyond the edge are filled by reflection."""
        if self.box is None:
            return full_image
        x, y, width, height = self.box
        shift = np.array([[1, 0, -x], [0, 1, -y]], np.float32)
        return np.asarray(
            cv2.warpAffine(full_image, shift, (width, height), borderMode=cv2.BORDER_REFLECT), np.uint8
        )


@dataclass(frozen=True)
class DataSet:
    root: Path
    samples: tuple[Sample, ...]
    warnings: tuple[str, ...] = ()
    """Warnings to show before any result that is based on this data."""

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted({sample.label for sample in self.samples}))

    def rename_labels(self, label_mapping: Mapping[str, str]) -> "DataSet":
        return replace(self, samples=rename_labels(self.samples, label_mapping))


def rename_labels(samples: Iterable[Sample], label_mapping: Mapping[str, str]) -> tuple[Sample, ...]:
    """Return `samples` with labels replaced by `label_mapping`, matched by normalised spelling.

    Mapping two labels to the same name merges them.
    """
    normalised_mapping = {normalize_name(old): new for old, new in label_mapping.items()}
    return tuple(
        replace(sample, label=normalised_mapping.get(normalize_name(sample.label), sample.label))
        for sample in samples
    )


def encode_labels(samples: Sequence[Sample], labels: Sequence[str]) -> NDArray[np.intp]:
    """Return the index in `labels` of each sample's label."""
    return np.array([labels.index(sample.label) for sample in samples], np.intp)


def iter_prepared_images(
    samples: Sequence[Sample], preparation: PreprocessingConfig, title: str
) -> Iterator[ImageArray]:
    """Lazily yield each sample's prepared image, showing a progress bar with `title`."""
    return (
        preprocess_image(sample.load_image(), preparation)
        for sample in track_progress(samples, title, len(samples))
    )


def write_image(path: Path, image: ImageArray) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(path.suffix.lower(), image)[1].tobytes())
