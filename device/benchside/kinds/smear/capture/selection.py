"""Decides which frames of a moving slide are fields: those at rest, in focus, and not taken before."""

import math
import statistics
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from benchside.kinds.smear.capture.messages import StageState
from benchside.kinds.smear.detection.image_ops import Pixels

Plane = NDArray[np.float32]

# Frames are measured at this width, and only in this central fraction, which an eyepiece's rim leaves free.
_WORKING_WIDTH, _CENTRE_FRACTION = 320, 0.7
_THUMBNAIL_SIDE = 80
# The stage rests once frames have matched for this long.
_MIN_REST_S, _MIN_REST_CORRELATION, _MAX_REST_FOCUS_RATIO = 0.15, 0.9, 1.07
# Sharp fields of four microscopes measure 0.26 to 0.6, and those blurred by a hundredth of their width under
# 0.25. Motion blurs one direction more than the others.
_MIN_FOCUS, _MIN_ISOTROPY = 0.25, 0.8
# A field must also reach this fraction of the median focus of the latest fields, once there are enough.
_MIN_FOCUS_RATIO, _MIN_FOCUS_SAMPLES, _MAX_FOCUS_SAMPLES = 0.7, 3, 9
_RETAKE_FOCUS_RATIO = 1.4
# In grey levels. Less is bare glass, or the lamp is off.
_MIN_CONTRAST = 2.5
# A field is the same if it is shifted by less than this fraction of the thumbnail.
_MAX_REVISIT_SHIFT, _MIN_REVISIT_CORRELATION = 0.2, 0.7
_MAX_REMEMBERED_FIELDS = 1000
_WINDOW = np.asarray(cv2.createHanningWindow((_THUMBNAIL_SIDE,) * 2, cv2.CV_32F), np.float32)


class FrameFeatures(NamedTuple):
    thumbnail: Plane
    """The centre's detail, without the background's shading."""
    focus: float
    """The reciprocal width of edges, in the most blurred direction."""
    isotropy: float
    """The ratio of that to the sharpest direction's."""


class Selection(NamedTuple):
    state: StageState
    focus_ratio: float
    """The frame's focus over the least that is taken."""
    field_index: int | None = None
    """The taken field that the frame shows."""
    shift: tuple[float, float] = (0, 0)
    """How far the frame's content is from where it is in that field, as fractions of the frame's size."""
    is_taken: bool = False
    """The frame is to be analysed as `field_index`."""
    is_retake: bool = False


@dataclass
class _TakenField:
    index: int
    features: FrameFeatures


class FieldSelector:
    def __init__(self) -> None:
        self._fields: deque[_TakenField] = deque(maxlen=_MAX_REMEMBERED_FIELDS)
        self._recent_focus: deque[float] = deque(maxlen=_MAX_FOCUS_SAMPLES)
        self._field_count = 0
        self._rest_start: tuple[float, FrameFeatures] | None = None
        self._rest_selection: Selection | None = None

    def select_frame(self, frame: Pixels, time_s: float, *, is_forced: bool = False) -> Selection:
        """Judge `frame`, which was exposed at `time_s`. With `is_forced` it is taken whatever it shows."""
        features = measure_frame(frame)
        has_detail = features.thumbnail.std() >= _MIN_CONTRAST
        focus_ratio = features.focus / self._get_min_focus() if has_detail else 0
        if self._rest_start is None or not _is_same_view(self._rest_start[1], features):
            self._rest_start, self._rest_selection = (time_s, features), None
        if not is_forced:
            if self._rest_selection:
                return self._rest_selection._replace(focus_ratio=focus_ratio, is_taken=False)
            if not has_detail:
                return Selection("blank", 0)
            if time_s - self._rest_start[0] < _MIN_REST_S:
                return Selection("moving", focus_ratio)
            if focus_ratio < 1 or features.isotropy < _MIN_ISOTROPY:
                return Selection("blurred", min(focus_ratio, features.isotropy / _MIN_ISOTROPY))
        self._rest_selection = self._select_field(features, focus_ratio, is_forced=is_forced)
        return self._rest_selection

    def _get_min_focus(self) -> float:
        if len(self._recent_focus) < _MIN_FOCUS_SAMPLES:
            return _MIN_FOCUS
        return max(_MIN_FOCUS, _MIN_FOCUS_RATIO * statistics.median(self._recent_focus))

    def _select_field(self, features: FrameFeatures, focus_ratio: float, *, is_forced: bool) -> Selection:
        earlier = self._find_earlier_field(features)
        if earlier and not is_forced and features.focus < _RETAKE_FOCUS_RATIO * earlier[0].features.focus:
            return Selection("revisited", focus_ratio, earlier[0].index, earlier[1])
        self._field_count += 1
        self._fields.appendleft(_TakenField(self._field_count, features))
        self._recent_focus.append(features.focus)
        return Selection("taken", focus_ratio, self._field_count, is_taken=True, is_retake=bool(earlier))

    def _find_earlier_field(self, features: FrameFeatures) -> tuple[_TakenField, tuple[float, float]] | None:
        """Return the latest field that `features` shows again, with its shift as fractions of the frame."""
        windowed = features.thumbnail * _WINDOW
        for field in self._fields:
            (shift_x, shift_y), _ = cv2.phaseCorrelate(field.features.thumbnail * _WINDOW, windowed)
            if max(abs(shift_x), abs(shift_y)) > _MAX_REVISIT_SHIFT * _THUMBNAIL_SIDE:
                continue
            overlap_size = (int(_THUMBNAIL_SIDE - abs(shift_x)), int(_THUMBNAIL_SIDE - abs(shift_y)))
            centre = (_THUMBNAIL_SIDE - 1) / 2
            overlaps = (
                cv2.getRectSubPix(thumbnail, overlap_size, (centre + sign * shift_x, centre + sign * shift_y))
                for thumbnail, sign in ((field.features.thumbnail, -0.5), (features.thumbnail, 0.5))
            )
            if _correlate_planes(*overlaps) >= _MIN_REVISIT_CORRELATION:
                scale = _CENTRE_FRACTION / _THUMBNAIL_SIDE
                return field, (shift_x * scale, shift_y * scale)
        return None


def measure_frame(frame: Pixels) -> FrameFeatures:
    height, width = frame.shape[:2]
    top, left = (round(side * (1 - _CENTRE_FRACTION) / 2) for side in (height, width))
    working_size = [
        max(8, round(side * _CENTRE_FRACTION * _WORKING_WIDTH / width)) for side in (width, height)
    ]
    # Stained cells have the most contrast in green.
    green = cv2.extractChannel(frame[top : height - top, left : width - left], 1)
    centre = cv2.resize(green, working_size, interpolation=cv2.INTER_AREA).astype(np.float32)
    smooth = np.asarray(cv2.GaussianBlur(centre, (0, 0), 1.2), np.float32)
    sharpness = [_measure_sharpness(smooth, *step) for step in ((1, 0), (0, 1), (1, 1), (1, -1))]
    thumbnail = cv2.resize(smooth, (_THUMBNAIL_SIDE,) * 2, interpolation=cv2.INTER_AREA)
    detail = np.asarray(thumbnail - cv2.blur(thumbnail, (15, 15)), np.float32)
    return FrameFeatures(detail, min(sharpness), min(sharpness) / max(*sharpness, 1e-6))


def _measure_sharpness(plane: Plane, step_x: int, step_y: int) -> float:
    """Return the ratio of the second derivative of `plane` to the first, along the step's direction."""
    height, width = plane.shape
    before, middle, after = (
        plane[1 + sign * step_y : height - 1 + sign * step_y, 1 + sign * step_x : width - 1 + sign * step_x]
        for sign in (-1, 0, 1)
    )
    first = cv2.norm(after - before) * math.hypot(step_x, step_y) / 2
    return cv2.norm(before - 2 * middle + after) / max(first, 1e-6)


def _is_same_view(first: FrameFeatures, second: FrameFeatures) -> bool:
    is_focus_steady = max(first.focus, second.focus) <= _MAX_REST_FOCUS_RATIO * min(first.focus, second.focus)
    return is_focus_steady and _correlate_planes(first.thumbnail, second.thumbnail) >= _MIN_REST_CORRELATION


def _correlate_planes(first: cv2.typing.MatLike, second: cv2.typing.MatLike) -> float:
    return float(np.sum(cv2.multiply(first, second))) / max(cv2.norm(first) * cv2.norm(second), 1e-6)
