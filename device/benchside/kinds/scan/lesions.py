"""Analyse a diffusion scan: verify its contrast, segment its lesions, and decide the answer's status."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from benchside.errors import InputRejectedError
from benchside.guard.image_checks import UncertaintyReason
from benchside.inference.model import Model
from benchside.inference.network import Outputs
from benchside.kinds.scan.spec import LesionConfig, MriConfig
from benchside.kinds.scan.volumes.acquisition import UNKNOWN_SLICE_ORDER_MESSAGE
from benchside.kinds.scan.volumes.adc import measure_low_adc_ml
from benchside.kinds.scan.volumes.coverage import describe_partial_coverage
from benchside.kinds.scan.volumes.diffusion import REQUIRED_SCAN_DESCRIPTION, DiffusionStudy
from benchside.kinds.scan.volumes.foci import DetectedLesion, find_lesion, remove_face_marks
from benchside.kinds.scan.volumes.naming import format_wrong_kind_message
from benchside.kinds.scan.volumes.stack import SliceStack, Uint8Array, build_stack
from benchside.kinds.scan.volumes.volume import Floats
from benchside.reasons import Reason
from benchside.results import Answer, Lesion, Slice

LABELS = NO_LESION, LESION = "no_lesion_visible", "lesion_visible"
# The classes of the network's `contrast` output. `t2` stands for every contrast with bright fluid.
CONTRASTS = ("dwi", "t1", "flair", "t2", "other")

# Maps slice inputs to the logits of their lesion maps and of their contrasts.
Segmenter = Callable[[Sequence[Uint8Array]], tuple[Floats, Floats]]

_CONTRAST_DESCRIPTIONS = {
    "t1": "a T1 scan",
    "flair": "a FLAIR scan",
    "t2": "an ADC map, a b0 or a T2 scan",
    "other": "no MRI of a brain",
}
# Thresholds on the slices' mean probability of being diffusion. Below the first a scan is rejected, and below
# the second it is uncertain, unless a name, a header or a fitting ADC map shows that it is diffusion.
_REJECT_THRESHOLD, _UNCERTAIN_THRESHOLD = 1 / 3, 2 / 3
# An adult's brain holds 1,100 to 1,700 ml with its fluid.
_MIN_HEAD_ML, _MAX_LESION_FRACTION = 300, 0.6


class Segmentation(NamedTuple):
    probabilities: Floats
    """For each voxel of the stack."""
    contrasts: dict[str, float]


def analyse_diffusion(model: Model, study: DiffusionStudy) -> Answer:
    assert model.manifest.mri is not None
    last_outputs: list[Outputs] = []
    answer = build_scan_answer(study, model.manifest.mri, build_segmenter(model, last_outputs))
    answer.device, answer.precision = last_outputs[0].device, last_outputs[0].precision
    return answer


def build_segmenter(model: Model, last_outputs: list[Outputs]) -> Segmenter:
    """Wrap `model` as a `Segmenter`. Each call stores one output in `last_outputs`, to identify the
    device.
    """

    def segment_slices(slice_inputs: Sequence[Uint8Array]) -> tuple[Floats, Floats]:
        outputs = model.infer(slice_inputs)
        last_outputs[:] = outputs[:1]
        maps, contrasts = (
            np.stack([slice_outputs.arrays[role] for slice_outputs in outputs])
            for role in ("map", "contrast")
        )
        return maps, contrasts

    return segment_slices


def build_scan_answer(study: DiffusionStudy, mri_config: MriConfig, segmenter: Segmenter) -> Answer:
    """Segment `study` and return its answer. Shared by serving and by evaluation in training."""
    assert mri_config.lesions is not None
    stack = build_stack(study.trace, mri_config, adc=study.adc, b0=study.b0)
    probabilities, contrasts = segment_stack(stack, segmenter)
    other_contrast = max(CONTRASTS[1:], key=contrasts.__getitem__)
    if contrasts["dwi"] < _REJECT_THRESHOLD and not study.is_declared_dwi:
        description = f"this looks like {_CONTRAST_DESCRIPTIONS[other_contrast]}"
        raise InputRejectedError(
            Reason.WRONG_KIND,
            format_wrong_kind_message(REQUIRED_SCAN_DESCRIPTION, other_contrast, description),
        )
    probabilities = remove_face_marks(probabilities, stack, mri_config.lesions.threshold)
    detection = find_lesion(probabilities, stack, study.trace, mri_config.lesions)
    lesion, score = detection.lesion, detection.score
    if stack.adc is not None:
        lesion.low_adc_ml = measure_low_adc_ml(
            detection.mask, study.trace, adc=study.adc, b0=study.b0, b_value=study.b_value
        )
    is_corroborated = study.is_declared_dwi or stack.adc is not None
    uncertainty: UncertaintyReason | None
    rules_out = mri_config.lesions.rules_out and not lesion.foci
    if coverage_gap := describe_partial_coverage(study.trace, detection.mask, rules_out=rules_out):
        uncertainty = Reason.PARTIAL_COVERAGE, coverage_gap
    elif study.is_slice_order_guessed:
        uncertainty = Reason.UNKNOWN_SLICE_ORDER, UNKNOWN_SLICE_ORDER_MESSAGE
    elif contrasts["dwi"] < (_REJECT_THRESHOLD if is_corroborated else _UNCERTAIN_THRESHOLD):
        uncertainty = (
            Reason.UNFAMILIAR,
            f"the scan may be {_CONTRAST_DESCRIPTIONS[other_contrast]}, and the model needs "
            f"{REQUIRED_SCAN_DESCRIPTION}",
        )
    else:
        uncertainty = _check_head_volume(stack, lesion) or _check_lesion_evidence(
            detection, mri_config.lesions
        )
    reason, message = uncertainty or (None, None)
    has_lesion = probabilities.max(axis=(1, 2)) >= mri_config.lesions.threshold
    return Answer(
        status="uncertain" if uncertainty else "ok",
        label=LESION if score >= 0.5 else NO_LESION,
        probabilities={NO_LESION: round(1 - score, 6), LESION: round(score, 6)},
        reason=reason,
        message=message,
        guarded=True,
        slices=[
            Slice(
                position_mm=stack.get_position_mm(index),
                score=round(float(plane.max()), 6),
                status="uncertain"
                if uncertainty or not (has_lesion[index] or mri_config.lesions.rules_out)
                else "ok",
            )
            for index, plane in enumerate(probabilities)
        ],
        lesion=lesion,
        read_from=list(study.sources) or None,
        used_adc=stack.adc is not None,
    )


def segment_stack(stack: SliceStack, segmenter: Segmenter) -> Segmentation:
    """Segment `stack`, averaging each slice with its mirror image. Only wide slices determine the
    contrast.
    """
    slice_inputs = [stack.build_input(index) for index in range(len(stack.trace))]
    maps, contrasts = segmenter(
        slice_inputs + [np.ascontiguousarray(slice_input[:, ::-1]) for slice_input in slice_inputs]
    )
    if not (np.isfinite(maps).all() and np.isfinite(contrasts).all()):
        raise InputRejectedError(
            Reason.OVERFLOW, "the network's numbers overflowed on this scan, so it has no answer"
        )
    original, mirrored = (1 + np.tanh(maps.reshape(2, *stack.trace.shape) / 2)) / 2
    exp_logits = np.exp(contrasts - contrasts.max(axis=1, keepdims=True)).reshape(2, len(slice_inputs), -1)
    contrast_probabilities = (exp_logits / exp_logits.sum(axis=2, keepdims=True))[
        :, stack.wide_slice_mask
    ].mean(axis=(0, 1))
    return Segmentation(
        (original + mirrored[..., ::-1]) / 2,
        dict(zip(CONTRASTS, contrast_probabilities.tolist(), strict=True)),
    )


def _check_head_volume(stack: SliceStack, lesion: Lesion) -> UncertaintyReason | None:
    head_ml = float(stack.tissue_areas.sum()) * stack.voxel_ml
    if head_ml < _MIN_HEAD_ML:
        return (
            Reason.UNFAMILIAR,
            f"the scan shows only {head_ml:.0f} ml of tissue, and the model knows whole brains",
        )
    if lesion.ml > _MAX_LESION_FRACTION * head_ml:
        return (
            Reason.UNFAMILIAR,
            f"{lesion.ml / head_ml:.0%} of the head is marked, which is more than any stroke",
        )
    return None


def _check_lesion_evidence(
    detection: DetectedLesion, lesion_config: LesionConfig
) -> UncertaintyReason | None:
    lesion, score, failed_check, _ = detection
    if score >= 0.5:
        message = f"{lesion.ml:g} ml is marked, but {failed_check}"
        return (Reason.LOW_CONFIDENCE, message) if failed_check else None
    if lesion.foci:
        return (
            Reason.NOT_RULED_OUT,
            f"only specks are marked, {lesion.ml:g} ml in all, which may be small infarcts",
        )
    if not lesion_config.rules_out:
        return (
            Reason.NOT_RULED_OUT,
            "no lesion was found, but this model has not been shown to rule a stroke out",
        )
    return None
