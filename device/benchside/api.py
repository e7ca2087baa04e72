"""The Python API: `benchside.load("leukemia").classify("cell.jpg")`."""

import base64
import hashlib
import html
import os
import weakref
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, overload

import cv2
import msgspec
import numpy as np
from numpy.typing import NDArray

from benchside.bundle.store import ModelStore
from benchside.config import load_config
from benchside.errors import InputRejectedError, UsageError
from benchside.imaging.bit_depth import to_eight_bits
from benchside.imaging.decode import ImageArray
from benchside.imaging.files import find_files
from benchside.imaging.overlay import draw_overlay
from benchside.inference.devices import open_backend
from benchside.inference.direct import classify_input
from benchside.inference.drawing import draw_result
from benchside.inference.model import load_model
from benchside.inference.options import Device
from benchside.inputs import collect_inputs
from benchside.reasons import Reason
from benchside.results import Result
from benchside.runtime.progress import track_progress
from benchside.summary import format_result_line

ImageSource = str | os.PathLike[str] | bytes | bytearray | memoryview | NDArray[Any]

_MAX_PREVIEW_SIDE = 900


class Classification(Result, kw_only=True, omit_defaults=True, dict=True):
    """A result with the JSON keys as attributes. A notebook renders it as the annotated image."""

    def __str__(self) -> str:
        return format_result_line(self)

    def _repr_html_(self) -> str:
        caption = f"<figcaption>{html.escape(f'{self.id}: {self}')}</figcaption>"
        image = self.__dict__["draw"]() if self.status != "rejected" and "draw" in self.__dict__ else None
        if image is None:
            return f"<figure>{caption}</figure>"
        scale = min(1, _MAX_PREVIEW_SIDE / max(image.shape[:2]))
        preview = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        encoded = base64.b64encode(cv2.imencode(".jpg", preview)[1].tobytes()).decode()
        return f'<figure><img alt="" src="data:image/jpeg;base64,{encoded}">{caption}</figure>'


class Classifier:
    """A loaded model. Thread-safe. It is released by `close` or when it is garbage-collected."""

    def __init__(self, model: str | os.PathLike[str], *, device: Device, config: Path | None) -> None:
        settings = load_config(config)
        self.name, bundle = ModelStore(settings.data_directory).resolve_model(os.fspath(model))
        self.version, self.labels = bundle.version, bundle.manifest.labels
        self._options = settings.options
        self._backend = open_backend(device, precision=settings.precision, wait=True)
        self.close = weakref.finalize(self, self._backend.close)
        self._model = load_model(bundle, self._backend)

    @overload
    def classify(self, images: ImageSource) -> Classification: ...  # type: ignore[overload-overlap]
    @overload
    def classify(self, images: Iterable[ImageSource]) -> list[Classification]: ...

    def classify(self, images: ImageSource | Iterable[ImageSource]) -> Classification | list[Classification]:
        """Classify `images`: a path, file bytes, an RGB array, or an iterable of these.

        An iterable returns a list in input order. An invalid image does not raise: its result has
        `status="rejected"` and a `reason`.
        """
        is_stack = isinstance(images, np.ndarray) and images.ndim == 4
        if (
            isinstance(images, str | os.PathLike | bytes | bytearray | memoryview | np.ndarray)
            and not is_stack
        ):
            return self._classify_image(images)
        if not isinstance(images, Iterable):
            raise TypeError(f"classify takes a path, bytes or an RGB array, not {type(images).__name__}")
        image_list: list[Any] = list(images)
        with ThreadPoolExecutor(self._backend.thread_count) as pool:
            return list(
                track_progress(pool.map(self._classify_image, image_list), "classifying", len(image_list))
            )

    def _classify_image(self, image: ImageSource) -> Classification:
        source, read_content = self._resolve_source(image)
        result, _ = classify_input(self._model, self.name, source, read_content, self._options)
        classification = Classification(**msgspec.structs.asdict(result))
        classification.__dict__["draw"] = partial(self._draw_annotated_image, read_content, result)
        return classification

    def _resolve_source(self, image: ImageSource) -> tuple[Path, Callable[[], bytes | ImageArray]]:
        if isinstance(image, np.ndarray):
            return Path("array"), partial(self._convert_rgb_array, image)
        if isinstance(image, bytes | bytearray | memoryview):
            return Path("bytes"), partial(bytes, image)
        first_input, *other_inputs = collect_inputs(
            find_files([Path(image)]), self._model.manifest, self._options.limits
        )
        if other_inputs:
            raise UsageError(f"{image} contains {len(other_inputs) + 1} images; pass a list of their paths")
        return first_input.path, first_input.read

    def _convert_rgb_array(self, array: NDArray[Any]) -> ImageArray:
        samples = array[..., None] if array.ndim == 2 else array
        if (
            samples.ndim != 3
            or samples.shape[2] not in (1, 3, 4)
            or not samples.size
            or array.dtype.kind not in "uif"
        ):
            message = (
                f"the array is {array.dtype} of shape {array.shape}; expected a numeric array of height x "
                "width x 3"
            )
            raise InputRejectedError(Reason.UNSUPPORTED, message)
        limits = self._options.limits
        limits.check_image_size(samples.shape[1], samples.shape[0])
        channel_order = [0, 0, 0] if samples.shape[2] == 1 else [2, 1, 0]
        return np.ascontiguousarray(to_eight_bits(samples[..., :3], limits.bit_depth)[..., channel_order])

    def _draw_annotated_image(
        self, read_content: Callable[[], bytes | ImageArray], result: Result
    ) -> ImageArray | None:
        """Return the image annotated with `result`.

        Return None if the file was deleted or modified, since `result` would be drawn on a different image.
        """
        try:
            content = read_content()
        except InputRejectedError:
            return None
        if not isinstance(content, bytes):
            return draw_overlay(content, result)
        if hashlib.sha256(content).hexdigest() != result.sha256:
            return None
        return draw_result(content, result, self._model.manifest, self._options)
