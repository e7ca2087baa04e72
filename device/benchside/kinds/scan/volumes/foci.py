"""Convert a network's probability map of a stack to a mask on the scan's grid, and split it into foci."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from benchside.kinds.scan.laterality import get_laterality
from benchside.kinds.scan.spec import LesionConfig
from benchside.kinds.scan.volumes.evidence import is_in_face, measure_evidence
from benchside.kinds.scan.volumes.focus_map import transfer_labels
from benchside.kinds.scan.volumes.nifti import encode_mask
from benchside.kinds.scan.volumes.stack import SliceStack
from benchside.kinds.scan.volumes.volume import Floats, Scan, Volume, sample_plane
from benchside.results import Focus, Lesion

# A result lists at most this many foci, which bounds its size. `ml` and the mask include all of them.
_MAX_FOCI = 100


class DetectedLesion(NamedTuple):
    lesion: Lesion
    score: float
    """The highest focus score. Below 0.5 if there is no focus."""
    failed_check: str | None
    """Why the foci are not clear evidence of an acute infarct, or None if they are."""
    mask: NDArray[np.bool_]
    """On the scan's grid."""


def remove_face_marks(probabilities: Floats, stack: SliceStack, threshold: float) -> Floats:
    """Return `probabilities` with 0 in every focus that is a gland or a muscle of the face."""
    labels = _label_components(probabilities >= threshold)
    voxels, voxel_labels = np.argwhere(labels), labels[labels > 0]
    face_labels = [
        label for label in np.unique(voxel_labels) if is_in_face(voxels[voxel_labels == label], stack)
    ]
    return np.asarray(np.where(np.isin(labels, face_labels), 0, probabilities), np.float32)


def find_lesion(
    probabilities: Floats, stack: SliceStack, scan: Scan, lesion_config: LesionConfig
) -> DetectedLesion:
    """Threshold `probabilities`, which has the shape of `stack`, into scored foci and a mask of `scan`."""
    labels = _label_components(probabilities >= lesion_config.threshold)
    coordinates = np.argwhere(labels)[:, ::-1]
    voxel_labels, voxel_probabilities = labels[labels > 0], probabilities[labels > 0]
    scored_voxel_count = max(1, round(lesion_config.scored_ml / stack.voxel_ml))
    mask = _resample_to_scan_grid(probabilities, stack, scan, lesion_config.threshold)
    voxel_ml = scan.voxel_ml
    ml = int(mask.sum()) * voxel_ml
    mask_labels = transfer_labels(labels.T, mask, np.linalg.inv(stack.affine) @ scan.affine)
    voxel_counts = np.bincount(mask_labels, minlength=labels.max() + 1)
    is_right, foci, focus_voxels = coordinates[:, 0] > (probabilities.shape[2] - 1) / 2, [], []
    # Largest first. A focus that has no voxel on the scan's grid is omitted.
    ranked_labels = 1 + np.argsort(-voxel_counts[1:], kind="stable")[: np.count_nonzero(voxel_counts[1:])]
    for label in ranked_labels:
        indices = np.flatnonzero(voxel_labels == label)
        x, y, z = (stack.affine @ [*coordinates[indices].mean(axis=0), 1])[:3].round(1).tolist()
        foci.append(
            Focus(
                ml=round(int(voxel_counts[label]) * voxel_ml, 2),
                side=get_laterality(is_right[indices].mean()),
                centre_mm=(x, y, z),
                slice=int(np.bincount(coordinates[indices, 2]).argmax()),
                score=round(
                    float(
                        np.sort(voxel_probabilities[indices])[-scored_voxel_count:].sum() / scored_voxel_count
                    ),
                    3,
                ),
            )
        )
        focus_voxels.append(coordinates[indices, ::-1])
    evidence = measure_evidence(focus_voxels, probabilities, stack, scan, lesion_config)
    top_probability = float(np.sort(probabilities, axis=None)[-scored_voxel_count:].mean())
    score = max((focus.score for focus in foci), default=min(top_probability, 0.499))
    side = get_laterality(is_right.mean()) if foci else None
    lesion = Lesion(
        ml=round(ml, 2),
        side=side,
        foci=foci[:_MAX_FOCI],
        mask=encode_mask(mask, scan),
        clear_ml=evidence.clear_ml,
    )
    if len(foci) > 1:
        numbers, focus_map = np.full(len(voxel_counts), len(lesion.foci)), np.zeros(mask.shape, np.uint8)
        numbers[ranked_labels[:_MAX_FOCI]] = range(1, len(lesion.foci) + 1)
        focus_map[mask] = numbers[mask_labels]
        lesion.focus_map = encode_mask(focus_map, scan)
    return DetectedLesion(lesion, score, evidence.failed_check, mask)


def _label_components(mask: NDArray[np.bool_]) -> NDArray[np.int32]:
    """Label the 3-D connected components of `mask`, with 0 for the background.

    Voxels are connected if they touch within a slice or have the same position in adjacent slices.
    """
    # OpenCV labels only in 2-D, so concatenate the slices vertically with a blank row between them.
    padded = np.pad(mask, ((0, 0), (0, 1), (0, 0))).view(np.uint8)
    count, flat_labels = cv2.connectedComponents(padded.reshape(-1, padded.shape[2]))
    labels = np.asarray(flat_labels, np.int32).reshape(padded.shape)[:, :-1]
    touching = mask[:-1] & mask[1:]
    lower, upper = labels[:-1][touching], labels[1:][touching]
    roots: NDArray[np.int32] = np.arange(count, dtype=np.int32)
    while (roots[lower] != roots[upper]).any():
        np.minimum.at(roots, upper, roots[lower])
        np.minimum.at(roots, lower, roots[upper])
        roots = roots[roots]
    return roots[labels]


def _resample_to_scan_grid(
    probabilities: Floats, stack: SliceStack, scan: Scan, threshold: float
) -> NDArray[np.bool_]:
    """Interpolate `probabilities` onto the grid of `scan`, then apply `threshold`.

    In this order the outline is as smooth as the scan's resolution allows.
    """
    mask = np.zeros(scan.voxels.shape, bool, order="F")
    coordinates = np.argwhere(probabilities >= threshold)[:, ::-1]
    if not len(coordinates):
        return mask
    to_voxel = np.linalg.inv(scan.affine) @ stack.affine
    voxels = coordinates @ to_voxel[:3, :3].T + to_voxel[:3, 3]
    margin = np.abs(to_voxel[:3, :3]).sum(axis=1)
    low = np.floor(voxels.min(axis=0) - margin).astype(int).clip(0, np.array(mask.shape) - 1)
    high = np.ceil(voxels.max(axis=0) + margin + 1).astype(int).clip(low + 1, mask.shape)
    volume = Volume(probabilities.T, stack.affine)
    for slice_index in range(low[2], high[2]):
        plane = scan.affine.copy()
        plane[:, 3] = scan.affine @ [low[0], low[1], slice_index, 1]
        sampled = sample_plane(volume, plane, (high[0] - low[0], high[1] - low[1]))
        mask[low[0] : high[0], low[1] : high[1], slice_index] = threshold <= sampled.T
    return mask
