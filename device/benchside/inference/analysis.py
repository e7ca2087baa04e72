"""Detect the input type of a file's bytes and dispatch them to the matching analysis."""

from collections.abc import Sequence

import msgspec

from benchside.errors import InputRejectedError
from benchside.imaging.decode import ImageArray, decode_image
from benchside.imaging.preprocessing import preprocess_image
from benchside.inference.input_locks import LARGE_INPUT_LOCK, InputLock, throttle_by_size
from benchside.inference.model import Model
from benchside.inference.options import AnalysisOptions
from benchside.kinds.registry import (
    find_container_kind,
    load_analyser,
)
from benchside.results import Answer, make_rejected_answer


def analyse_bytes(model: Model, data: bytes, options: AnalysisOptions) -> Answer:
    """Return an `Answer` for `data`, with `status="rejected"` if it is invalid.

    Raise `DeviceError` if the backend fails.
    """
    return analyse_batch(model, [data], options)[0]


def analyse_batch(
    model: Model,
    files: Sequence[bytes],
    options: AnalysisOptions,
    large_input_lock: InputLock = LARGE_INPUT_LOCK,
) -> list[Answer]:
    """Return the same answers as `analyse_bytes` for each of `files`, but faster.

    Each stage runs for all files while its code is in the CPU cache.
    """
    routed = [_decode_and_route(model, data, options, large_input_lock) for data in files]
    answers = iter(model.classify_preprocessed([image for image in routed if not isinstance(image, Answer)]))
    return [outcome if isinstance(outcome, Answer) else next(answers) for outcome in routed]


def analyse_image(model: Model, image: ImageArray, options: AnalysisOptions) -> Answer:
    """Like `analyse_bytes`, for an `image` that is already decoded."""
    try:
        routed = _route_image(model, image, options)
    except InputRejectedError as rejection:
        return make_rejected_answer(rejection.reason, rejection.message)
    return routed if isinstance(routed, Answer) else model.classify_preprocessed([routed])[0]


def _decode_and_route(
    model: Model, data: bytes, options: AnalysisOptions, large_input_lock: InputLock
) -> Answer | ImageArray:
    """Return the final `Answer` for `data`, or the preprocessed image if it shows a single subject."""
    try:
        options.limits.check_file_size(len(data))
        with throttle_by_size(options.limits, large_input_lock) as limits:
            try:
                return _route_bytes(model, data, msgspec.structs.replace(options, limits=limits))
            except InputRejectedError as rejection:
                # The exception's traceback references the pixels, which must be freed before the lock is
                # released.
                return make_rejected_answer(rejection.reason, rejection.message)
    except InputRejectedError as rejection:
        return make_rejected_answer(rejection.reason, rejection.message)


def _route_bytes(model: Model, data: bytes, options: AnalysisOptions) -> Answer | ImageArray:
    # Analysers are imported on first use: an appliance that sees no MRI never loads nibabel.
    outcome = load_analyser(find_container_kind(data) or model.kind).analyse_file(model, data, options)
    return _route_image(model, decode_image(data, options.limits), options) if outcome is None else outcome


def _route_image(model: Model, image: ImageArray, options: AnalysisOptions) -> Answer | ImageArray:
    answer = load_analyser(model.kind).analyse_image(model, image, options)
    return answer or preprocess_image(image, model.manifest.preparation)
