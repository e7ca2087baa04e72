"""Align a diffusion scan on a millimetre grid, and build the network input for each slice.

The scanner's own slices are kept, since interpolating between thick ones would dim a small lesion. The head
is rotated and centred only in-plane, so that a slice's mirror image shows the other hemisphere.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from benchside.errors import InputRejectedError
from benchside.kinds.scan.spec import MriConfig
from benchside.kinds.scan.volumes.intensity import (
    compute_bounding_box,
    compute_tissue_median,
    segment_head,
)
from benchside.kinds.scan.volumes.volume import (
    Affine,
    Floats,
    Scan,
    Volume,
    compute_voxel_ml,
    sample_plane,
    to_volume,
)
from benchside.reasons import Reason

Uint8Array = NDArray[np.uint8]

# The grey level of the head's median, in the trace and in the ADC map. A lesion may be 4 times as bright.
STACK_TISSUE_GREY = 64
INPUT_PLANES = ("slice", "below", "above", "mirror", "adc", "where the ADC is known")
NEIGHBOUR_MM = 4.5

_MAX_HEAD_MM = 600
_MIN_AREA_FRACTION = 0.04
_SEARCH_MM, _SEARCH_SIDE, _SEARCH_SLICES = 4.0, 64, 12
_MIN_BIAS_FIT_VOXELS, _MIN_MIRROR_PAIRS = 4000, 1000
# No coil makes one side of the head more than about twice as bright as the other.
_MAX_LATERAL_GRADIENT = 0.6
_SEARCH_ANGLES = np.arange(-36.0, 37.0, 2.0)
# Where the trace is darker than this, an ADC is mostly noise, and each scanner blanks it differently.
_MIN_TRACE_FOR_ADC = 0.35 * STACK_TISSUE_GREY


@dataclass(frozen=True)
class SliceStack:
    """Slices from inferior to superior, with the patient's left on the left and the face at the top."""

    trace: Uint8Array
    adc: Uint8Array | None
    affine: Affine
    """Maps a column, a row and a slice to the scan's millimetres."""
    tissue_median: float
    """The median of the head, in the scan's own units."""

    @property
    def step_mm(self) -> float:
        column_axis, row_axis, slice_axis = self.affine[:3, :3].T
        normal = np.cross(column_axis, row_axis)
        return float(abs(slice_axis @ normal) / np.linalg.norm(normal))

    @property
    def voxel_ml(self) -> float:
        return compute_voxel_ml(self.affine)

    @property
    def tissue_areas(self) -> NDArray[np.intp]:
        """The number of tissue pixels in each slice."""
        return np.asarray((self.trace > STACK_TISSUE_GREY // 2).sum(axis=(1, 2)))

    @property
    def wide_slice_mask(self) -> NDArray[np.bool_]:
        """Which slices pass through the bulk of the brain."""
        return np.asarray(self.tissue_areas >= 0.6 * self.tissue_areas.max())

    def get_position_mm(self, index: int) -> float:
        """Return the z coordinate of the centre of slice `index`."""
        _, rows, columns = self.trace.shape
        return round(float(self.affine[2] @ [(columns - 1) / 2, (rows - 1) / 2, index, 1]), 2) + 0.0

    def resample_volume(self, volume: Volume) -> Floats:
        """Resample `volume`, another volume of the same head, onto these slices."""
        return _sample_slices(volume, self.affine, range(len(self.trace)), self.trace.shape[:0:-1])

    def build_input(self, index: int) -> Uint8Array:
        """Return the network input for slice `index`. See `concatenate_planes`."""
        gap, last_index = max(1, round(NEIGHBOUR_MM / self.step_mm)), len(self.trace) - 1
        trace_slices = self.trace[[index, max(index - gap, 0), min(index + gap, last_index)]]
        return concatenate_planes(trace_slices, None if self.adc is None else self.adc[index])


def concatenate_planes(trace_slices: Uint8Array, adc: Uint8Array | None) -> Uint8Array:
    """Concatenate the `INPUT_PLANES` vertically as one greyscale image.

    `trace_slices` holds a slice, the one below it and the one above it.
    """
    adc_mask = (
        np.zeros(trace_slices[0].shape, bool)
        if adc is None
        else (trace_slices[0] > _MIN_TRACE_FOR_ADC) & (adc > 0)
    )
    diffusivity = np.where(adc_mask, 0 if adc is None else adc, STACK_TISSUE_GREY)
    planes = [*trace_slices, trace_slices[0][:, ::-1], diffusivity, adc_mask * STACK_TISSUE_GREY]
    return np.concatenate(planes, dtype=np.uint8, casting="unsafe")[..., None]


def to_uint8(relative: Floats) -> Uint8Array:
    """Convert `relative`, in which tissue is 1, to uint8 with tissue at `STACK_TISSUE_GREY`."""
    return np.asarray(np.clip(relative * STACK_TISSUE_GREY + 0.5, 0, 255), np.uint8)


def build_stack(
    trace: Scan, mri_config: MriConfig, *, adc: Scan | None = None, b0: Scan | None = None
) -> SliceStack:
    """Align, bias-correct and normalise `trace`. The ADC comes from `adc`, or else is computed from `b0`."""
    volume = to_volume(trace, finest_mm=mri_config.pixel_mm)
    affine, slice_count = _align_head(volume, mri_config)

    def resample_scan(scan: Scan | None) -> Floats | None:
        if scan is None:
            return None
        return _sample_slices(
            to_volume(scan, finest_mm=mri_config.pixel_mm), affine, range(slice_count), mri_config.field
        )

    planes = _sample_slices(volume, affine, range(slice_count), mri_config.field)
    head_mask = segment_head(planes)
    if not head_mask.any():
        raise InputRejectedError(Reason.NO_BRAIN, "no axial slice shows a head")
    tissue_median = compute_tissue_median(planes, head_mask)
    relative = _remove_symmetric_bias(_remove_lateral_gradient(planes / tissue_median, head_mask), head_mask)
    diffusivity = _normalise_adc(resample_scan(adc), relative, head_mask)
    if diffusivity is None and (unweighted := resample_scan(b0)) is not None:
        with np.errstate(all="ignore"):
            decay = np.nan_to_num(np.log(unweighted / planes), nan=0, posinf=0, neginf=0)
        # The b-value cancels out. A decay that no b-value gives means that the files are scaled differently.
        diffusivity = (
            _normalise_adc(decay, relative, head_mask) if 0.3 < np.median(decay[head_mask]) < 2.5 else None
        )
    return SliceStack(
        to_uint8(relative), None if diffusivity is None else to_uint8(diffusivity), affine, tissue_median
    )


def _remove_lateral_gradient(relative: Floats, head_mask: NDArray[np.bool_]) -> Floats:
    """Divide out a left-right intensity gradient, which would cause false lesions on the brighter side.

    Coil bias affects every region of the brain and an infarct does not, so the smallest regional gradient is
    used.
    """
    x = np.linspace(-1, 1, relative.shape[2], dtype=np.float32)
    pairs = np.nonzero(head_mask & head_mask[..., ::-1] & (x > 0.15))
    if len(pairs[0]) < _MIN_MIRROR_PAIRS:
        return relative
    gradients = np.log(relative[pairs] / relative[..., ::-1][pairs]) / (2 * x[pairs[2]])
    # The lower and the upper half, each in thirds from front to back.
    halves = np.array_split(np.argsort(pairs[0], kind="stable"), 2)
    regions = [third for half in halves for third in np.array_split(half[np.argsort(pairs[1][half])], 3)]
    medians = [float(np.median(gradients[region])) for region in regions]
    gradient = float(np.clip(0, min(medians), max(medians)))
    return (
        np.asarray(relative * np.exp(-gradient * x), np.float32)
        if abs(gradient) < _MAX_LATERAL_GRADIENT
        else relative
    )


def _remove_symmetric_bias(relative: Floats, head_mask: NDArray[np.bool_]) -> Floats:
    """Divide out the smooth, left-right symmetric component of the coil's bias field.

    It is fitted to the darker of each voxel and its mirror image, so a stroke does not affect the fit.
    """
    darker = np.minimum(relative, relative[..., ::-1])
    tissue = head_mask & head_mask[..., ::-1]
    coordinates = np.argwhere(tissue)
    if len(coordinates) < _MIN_BIAS_FIT_VOXELS:
        return relative
    coordinates = coordinates[:: len(coordinates) // _MIN_BIAS_FIT_VOXELS]
    centre, spread = coordinates.mean(axis=0), coordinates.std(axis=0) + 1
    centre[2] = (relative.shape[2] - 1) / 2

    def build_basis(z: Floats, y: Floats, x: Floats) -> list[Floats]:
        return [y * 0 + 1, y, z, y * z, x * x, y * y, z * z, y * y * y, x * x * y, x * x * z, y * y * z]

    design = np.stack(build_basis(*((coordinates - centre) / spread).T), axis=1)
    log_values, weights = np.log(darker[tuple(coordinates.T)]), np.ones(len(coordinates))
    for _ in range(4):
        # Each iteration down-weights fluid and bright distortion artefacts.
        coefficients = np.linalg.lstsq(design * weights[:, None], log_values * weights, rcond=1e-3)[0]
        weights = 1 / np.hypot(1, (design @ coefficients - log_values) / 0.12)
    axes = (
        ((axis - axis_centre) / width).astype(np.float32)
        for axis, axis_centre, width in zip(
            np.indices(relative.shape, sparse=True), centre, spread, strict=True
        )
    )
    log_bias_field = sum(
        np.float32(coefficient) * term
        for coefficient, term in zip(coefficients, build_basis(*axes), strict=True)
    )
    corrected = relative / np.exp(
        np.clip(log_bias_field, *np.percentile(design @ coefficients, (1, 99.5))), dtype=np.float32
    )
    return np.asarray(corrected / compute_tissue_median(corrected, head_mask), np.float32)


def _normalise_adc(adc: Floats | None, trace: Floats, head_mask: NDArray[np.bool_]) -> Floats | None:
    """Divide `adc` by the head's median, whatever its units. Return None if it is not a plausible ADC map."""
    if adc is None or (adc[head_mask] > 0).mean() < 0.5:
        return None
    relative = adc / compute_tissue_median(adc, head_mask)
    # Fluid, which diffuses most, is dark on a trace.
    fluid = head_mask & (relative > np.percentile(relative[head_mask], 95))
    if not fluid.any() or np.median(trace[fluid]) > 1.05:
        return None
    return np.asarray(np.where(adc != 0, np.maximum(relative, 1 / STACK_TISSUE_GREY), 0), np.float32)


def _sample_slices(
    volume: Volume, affine: Affine, indices: "range | NDArray[np.intp]", size: tuple[int, ...]
) -> Floats:
    planes = []
    for index in indices:
        plane = affine.copy()
        plane[:, 3] += index * affine[:, 2]
        planes.append(sample_plane(volume, plane, (size[0], size[1])))
    return np.stack(planes)


def _align_head(volume: Volume, mri_config: MriConfig) -> tuple[Affine, int]:
    """Return the affine of the aligned stack, and its slice count."""
    head_mask = segment_head(volume.data)
    if not head_mask.any():
        raise InputRejectedError(
            Reason.NO_BRAIN, "the volume is blank: no voxel is brighter than the rest and above zero"
        )
    extent = np.array([side.stop - side.start for side in compute_bounding_box(head_mask)]) * volume.voxel_mm
    if extent.max() > _MAX_HEAD_MM:
        size = " x ".join(f"{side:.0f}" for side in extent)
        raise InputRejectedError(
            Reason.NO_BRAIN, f"the subject measures {size} mm; check the header's voxel size and unit"
        )
    areas = head_mask.sum(axis=(0, 1))
    low, high = np.flatnonzero(areas > _MIN_AREA_FRACTION * areas.max())[[0, -1]]
    wide_slices = np.flatnonzero(areas > 0.5 * areas.max())
    wide_slices = wide_slices[:: -(-len(wide_slices) // _SEARCH_SLICES)]
    centre = [
        np.average(np.arange(head_mask.shape[axis]), weights=head_mask[:, :, wide_slices].sum((1 - axis, 2)))
        for axis in (0, 1)
    ]
    right, anterior, superior = volume.affine[:3, :3].T
    right = right / np.linalg.norm(right)
    anterior = anterior - (anterior @ right) * right
    frame = np.eye(4)
    frame[:3] = np.c_[
        right, -anterior / np.linalg.norm(anterior), superior, (volume.affine @ [*centre, low, 1])[:3]
    ]

    # Each pixel is the mean of four, since the voxels are finer.
    search_affine = frame @ _build_centred_affine(_SEARCH_MM / 2, (2 * _SEARCH_SIDE,) * 2)
    planes = _sample_slices(volume, search_affine, wide_slices - low, (2 * _SEARCH_SIDE,) * 2)
    planes = planes.reshape(-1, _SEARCH_SIDE, 2, _SEARCH_SIDE, 2).mean(axis=(2, 4))
    angle, columns, row = _find_symmetry_axis(
        np.minimum(planes, compute_tissue_median(planes, segment_head(planes)))
    )
    # If the head is tilted sideways, its midline shifts from slice to slice.
    tilt, offset = (
        np.polyfit(wide_slices - low, columns, 1) if len(wide_slices) > 3 else (0, np.mean(columns))
    )
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    rotation, shift = np.eye(4), np.eye(4)
    rotation[:2, :2] = [[cos, -sin], [sin, cos]]
    shift[0, 2:], shift[1, 3] = (tilt * _SEARCH_MM, offset * _SEARCH_MM), row * _SEARCH_MM
    return frame @ rotation @ shift @ _build_centred_affine(mri_config.pixel_mm, mri_config.field), int(
        high - low + 1
    )


def _build_centred_affine(pixel_mm: float, size: tuple[int, ...]) -> Affine:
    affine = np.diag([pixel_mm, pixel_mm, 1, 1])
    affine[:2, 3] = -(np.array(size) - 1) / 2 * pixel_mm
    return affine


def _find_symmetry_axis(planes: Floats) -> tuple[float, NDArray[np.float64], float]:
    """Return the angle at which `planes` are most symmetric, each one's midline, and the head's centre row.

    The last two are in pixels from the image centre.
    """
    centre = (_SEARCH_SIDE - 1) / 2
    channels_last = np.ascontiguousarray(np.moveaxis(planes / max(float(planes.max()), 1e-30), 0, -1))

    def rotate_planes(angle: float) -> Floats:
        matrix = cv2.getRotationMatrix2D((centre, centre), angle, 1)
        return np.asarray(
            np.atleast_3d(cv2.warpAffine(channels_last, matrix, channels_last.shape[:2])), np.float32
        )

    def compute_symmetry_scores(angle: float) -> Floats:
        # Blur, or the angle 0, which interpolation does not blur, would be favoured.
        smooth = np.atleast_3d(cv2.GaussianBlur(rotate_planes(angle), (0, 0), 0.8))
        # Convolving a row with itself compares it with its mirror image about every column at once.
        spectrum = np.fft.rfft(smooth, 2 * _SEARCH_SIDE, axis=1)
        convolution = np.fft.irfft((spectrum**2).sum(axis=0), axis=0)
        return np.asarray(convolution / ((smooth**2).sum() + 1e-9), np.float32)

    scores = np.array(
        [compute_symmetry_scores(angle).max(axis=0).sum() for angle in _SEARCH_ANGLES], np.float32
    )
    angle = float(np.interp(_interpolate_peak(scores), np.arange(len(_SEARCH_ANGLES)), _SEARCH_ANGLES))
    columns = np.array(
        [_interpolate_peak(slice_scores) / 2 - centre for slice_scores in compute_symmetry_scores(angle).T]
    )
    row_counts = (rotate_planes(angle) > 0.6).sum(axis=(1, 2))
    rows = np.flatnonzero(row_counts >= 0.1 * row_counts.max())
    return angle, columns, float(rows[0] + rows[-1]) / 2 - centre


def _interpolate_peak(values: Floats) -> float:
    """Return the fractional index of the vertex of the parabola through the maximum and its neighbours."""
    index = int(np.clip(values.argmax(), 1, len(values) - 2))
    before, top, after = values[index - 1 : index + 2].tolist()
    curvature = before - 2 * top + after
    return index + (float(np.clip((before - after) / (2 * curvature), -1, 1)) if curvature < 0 else 0)
