"""Runs a trained net in Caffe."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchside.imaging.decode import ImageArray
from benchside.imaging.preprocessing import to_blob
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside_convert.caffe.net import CaffeNet
from benchside_convert.caffe.toolchain import Toolchain
from benchside_training.engine.plan import Forward
from benchside_training.nets.backbones import INPUT_BLOB

_BATCH_SIZE = 64


@contextmanager
def open_forward_pass(deploy: Path, weights: Path | None, *, gpu: int | None = None) -> Iterator[Forward]:
    """Load the net in a Caffe process and yield its forward function."""
    with CaffeNet(deploy, weights, toolchain=Toolchain.find(gpu=gpu)) as net:
        yield net.forward


def forward_images(
    forward: Forward,
    images: Iterable[ImageArray],
    preparation: PreprocessingConfig,
    blobs: Sequence[str],
    *,
    average_flipped: bool = False,
) -> dict[str, NDArray[np.float32]]:
    """Return, for each of `blobs`, one flattened row per prepared image.

    `average_flipped` averages each row with that of the horizontally flipped image.
    """
    rows: dict[str, list[NDArray[np.float32]]] = {blob: [] for blob in blobs}
    image_iterator = iter(images)
    while batch := list(islice(image_iterator, _BATCH_SIZE)):
        data = to_blob(np.stack(batch), preparation)
        views = [data, np.ascontiguousarray(data[..., ::-1])] if average_flipped else [data]
        view_outputs = [forward({INPUT_BLOB: view}, blobs) for view in views]
        for blob in blobs:
            rows[blob].append(
                np.mean([outputs[blob] for outputs in view_outputs], axis=0).reshape(len(batch), -1)
            )
    return {blob: np.concatenate(rows[blob]) for blob in blobs}
