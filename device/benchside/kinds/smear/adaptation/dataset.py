"""Run a lab's cells through the model as the daemon would, and collect the data for adaptation."""

import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from benchside.errors import InputRejectedError
from benchside.guard.image_checks import ImageMeasurements
from benchside.imaging.decode import ImageArray
from benchside.imaging.quality import Vector, is_blank
from benchside.inference.model import Model
from benchside.kinds.smear.adaptation.cropping import crop_cells
from benchside.kinds.smear.adaptation.scale import CameraScale, estimate_camera_scale
from benchside.kinds.smear.adaptation.sources import LabelledImage
from benchside.kinds.smear.camera import find_camera_scale
from benchside.kinds.smear.classes import PARENT_CLASSES, parse_label
from benchside.kinds.smear.detection.slide_image import SlideImage
from benchside.kinds.smear.spec import FieldOptions
from benchside.results import Answer
from benchside.runtime.progress import track_progress
from benchside.tables import normalize_name

# Only the newest cells are used. More would only take longer.
_MAX_CELLS = 1500


class CellEvaluation(NamedTuple):
    """The guard's measurements and the network's outputs for one cell."""

    measurements: ImageMeasurements
    outputs: Mapping[str, Vector]


class LabCell(NamedTuple):
    """One labelled cell, evaluated before and after cropping at the lab's scale."""

    label_index: int
    is_human_labelled: bool
    specimen: str
    before: CellEvaluation
    """Cropped as the unadapted model does, without the lab's scale."""
    after: CellEvaluation
    augmented_outputs: Mapping[str, Vector]
    """The outputs for the cell mirrored and rotated: a second training example."""
    key: int
    """Identifies the cell and its label across adaptations."""
    served_answer: Answer | None
    """The answer of the model in service, if that is an earlier adaptation."""


@dataclass
class LabDataset:
    cells: list[LabCell] = field(default_factory=list)
    scale: CameraScale | None = None
    has_specimens: bool = True
    skipped_counts: Counter[str] = field(default_factory=Counter)
    """The number of unusable cells, by cause."""


def build_dataset(
    model: Model,
    labelled_images: Sequence[LabelledImage],
    field_options: FieldOptions,
    served_model: Model | None = None,
) -> LabDataset:
    """Estimate the lab's scale, and evaluate both models on the newest cells of `labelled_images`."""
    dataset = LabDataset(has_specimens=all(image.specimen for image in labelled_images))
    labelled_images = _select_newest(
        list(_map_to_model_labels(model, labelled_images, dataset.skipped_counts))
    )
    dataset.scale = scale = estimate_camera_scale(model, labelled_images, field_options)
    for labelled_image in track_progress(labelled_images, "Looking at the cells", len(labelled_images)):
        try:
            image = labelled_image.load()
            camera_scale = scale.um_per_pixel if scale and scale.applies_to(image) else None
            before = crop_cells(model, image, labelled_image, field_options, None)
            needs_recrop = camera_scale and labelled_image.cell_labels[0].box is None and before.um_per_pixel
            after = (
                crop_cells(model, image, labelled_image, field_options, camera_scale)
                if needs_recrop
                else before
            )
            served_answers = _predict_as_served(served_model, image, labelled_image, field_options)
        except InputRejectedError as rejection:
            dataset.skipped_counts[rejection.message.removeprefix(labelled_image.name).strip(": ")] += len(
                labelled_image.cell_labels
            )
            continue
        old_crops = before.crops
        new_crops = old_crops if after is before else after.crops
        specimen, image_key = labelled_image.specimen or labelled_image.name, zlib.crc32(image[::8].tobytes())
        for cell_label, old_crop, new_crop, served_answer in zip(
            labelled_image.cell_labels, old_crops, new_crops, served_answers, strict=True
        ):
            if is_blank(old_crop) or is_blank(new_crop):
                dataset.skipped_counts["the picture is blank"] += 1
                continue
            evaluation = _evaluate_crop(model, new_crop)
            is_square = new_crop.shape[0] == new_crop.shape[1]
            mirrored_crop = np.ascontiguousarray(new_crop.swapaxes(0, 1) if is_square else new_crop[:, ::-1])
            dataset.cells.append(
                LabCell(
                    label_index=model.manifest.labels.index(cell_label.label),
                    is_human_labelled=cell_label.is_human_labelled,
                    specimen=specimen,
                    before=evaluation if old_crop is new_crop else _evaluate_crop(model, old_crop),
                    after=evaluation,
                    augmented_outputs=model.infer([mirrored_crop])[0].arrays,
                    key=zlib.crc32(f"{cell_label.box} {cell_label.label}".encode(), image_key),
                    served_answer=served_answer,
                )
            )
    return dataset


def _evaluate_crop(model: Model, crop: ImageArray) -> CellEvaluation:
    outputs = model.infer([crop])[0].arrays
    return CellEvaluation(model.guard.image_checker.measure_image(crop, outputs), outputs)


def _predict_as_served(
    model: Model | None, image: ImageArray, labelled_image: LabelledImage, field_options: FieldOptions
) -> Sequence[Answer | None]:
    if model is None:
        return [None] * len(labelled_image.cell_labels)
    camera_scale = find_camera_scale(model, SlideImage(image))
    return model.predict_batch(crop_cells(model, image, labelled_image, field_options, camera_scale).crops)


def _map_to_model_labels(
    model: Model, labelled_images: Sequence[LabelledImage], skipped_counts: Counter[str]
) -> Iterator[LabelledImage]:
    """Map each label to one of the model's. A subclass, such as a band neutrophil, maps to its parent."""
    labels = model.manifest.labels
    parent_labels = {
        **PARENT_CLASSES,
        **model.manifest.provenance.get("merge", {}),
        **{label: label for label in labels},
    }
    label_by_name = {normalize_name(name): label for name, label in parent_labels.items() if label in labels}
    for labelled_image in labelled_images:
        cell_labels = []
        for cell_label in labelled_image.cell_labels:
            if label := label_by_name.get(normalize_name(cell_label.label)) or label_by_name.get(
                normalize_name(parse_label(cell_label.label))
            ):
                cell_labels.append(cell_label._replace(label=label))
            else:
                skipped_counts[f"the model has no label {parse_label(cell_label.label)}"] += 1
        if cell_labels:
            yield labelled_image._replace(cell_labels=cell_labels)


def _select_newest(labelled_images: list[LabelledImage]) -> list[LabelledImage]:
    """Return the newest images up to about `_MAX_CELLS` cells, preferring human-labelled to only signed
    ones.
    """
    order = sorted(
        range(len(labelled_images)),
        key=lambda index: (
            any(cell_label.is_human_labelled for cell_label in labelled_images[index].cell_labels),
            index,
        ),
    )
    remaining_cells, selected_indices = _MAX_CELLS, []
    while order and remaining_cells > 0:
        selected_indices.append(order.pop())
        remaining_cells -= len(labelled_images[selected_indices[-1]].cell_labels)
    return [labelled_images[index] for index in sorted(selected_indices)]
