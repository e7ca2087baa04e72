"""Initialises a run from a bundle, and retains the bundle's labels that the new data lacks."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from benchside.bundle.bundle import Bundle
from benchside.errors import DataError
from benchside.imaging.decode import ImageArray
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside_convert.caffe import schema
from benchside_convert.weight_recovery import write_caffemodel
from benchside_training.classifier.batches import RetainedLabelPredictor


def write_initial_weights(
    bundle: Bundle, preparation: PreprocessingConfig, labels: Sequence[str], head: str, path: Path
) -> None:
    """Write the weights of `bundle` to `path`, with the last layer named `head` and one row per label."""
    if bundle.manifest.preparation != preparation:
        raise DataError(
            f"{bundle.directory} preprocesses images differently from this recipe; use its own recipe"
        )
    write_caffemodel(bundle, path)
    model, bundle_labels = schema.read_binary(path), bundle.manifest.labels
    last_layer = next(layer for layer in model.layer if layer.blobs[0].shape.dim[:1] == [len(bundle_labels)])
    last_layer.name = head
    for blob in last_layer.blobs:
        rows = schema.blob_to_array(blob)
        # A new label starts as the mean of the other rows, so it is never the most probable.
        new_rows = [
            rows[bundle_labels.index(label)] if label in bundle_labels else rows.mean(axis=0)
            for label in labels
        ]
        blob.CopyFrom(schema.array_to_blob(np.array(new_rows)))
    schema.write_binary(path, model)


@contextmanager
def open_retained_label_predictor(
    bundle: Bundle | None, labels: Sequence[str], present_labels: set[str]
) -> Iterator[RetainedLabelPredictor | None]:
    """Yield a predictor of the bundle's probability for each label not in `present_labels`.

    The other labels get 0. Yield None if there is no `bundle` or no label is absent.
    """
    if bundle is None or present_labels >= set(labels):
        yield None
        return
    bundle_labels = bundle.manifest.labels
    absent_label_matrix = np.array(
        [
            [old_label == new_label and new_label not in present_labels for new_label in labels]
            for old_label in bundle_labels
        ],
        np.float32,
    )
    with closing(LocalBackend(precision="float", thread_count=1)) as backend:
        model = load_model(bundle, backend)

        def predict_retained_labels(prepared: Sequence[ImageArray]) -> NDArray[np.float32]:
            logits = np.array([output.arrays["logits"] for output in model.infer(prepared)])
            return np.asarray(softmax(logits, axis=1) @ absent_label_matrix, np.float32)

        yield predict_retained_labels
