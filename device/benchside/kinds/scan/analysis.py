"""MRI analysis of a single slice image, or of a volume whose slices are scored and pooled."""

from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np
from msgspec.structs import replace

from benchside.errors import InputRejectedError
from benchside.imaging.containers import detect_container
from benchside.imaging.decode import ImageArray
from benchside.imaging.preprocessing import preprocess_image
from benchside.inference.model import Model
from benchside.inference.network import Outputs
from benchside.inference.options import AnalysisOptions
from benchside.kinds.base import Analyser
from benchside.kinds.scan.spec import MriConfig
from benchside.kinds.scan.volumes.acquisition import UNKNOWN_SLICE_ORDER_MESSAGE, Acquisition
from benchside.kinds.scan.volumes.atlas import (
    compute_atlas_similarity,
    describe_atlas_mismatch,
    describe_contrast_mismatch,
    is_non_brain,
    is_rotated,
)
from benchside.kinds.scan.volumes.channels import find_brain_region, preprocess_slice, to_grey
from benchside.kinds.scan.volumes.coverage import describe_partial_coverage
from benchside.kinds.scan.volumes.dicom.files import detect_inner_container
from benchside.kinds.scan.volumes.naming import describe_modality, format_wrong_kind_message
from benchside.kinds.scan.volumes.requirements import StudyRequirements
from benchside.kinds.scan.volumes.volume import Floats
from benchside.reasons import IMAGE_REASONS, Reason
from benchside.results import Answer, Slice

# A few slices at the skull base usually fail the image checks. Above this fraction, the whole volume fails.
_MAX_FAILED_SLICE_FRACTION = 0.25
# The longer side of a result's `lesion_map`, in pixels. The network's own map is coarser still.
_MAP_SIDE = 64
_DIFFUSION_HINT = "a diffusion scan goes to the model stroke-dwi"


class ScanAnalyser(Analyser):
    def analyse_file(self, model: Model, data: bytes, options: AnalysisOptions) -> Answer | None:
        return analyse_volume(model, data, options) if detect_container(data) else None

    def analyse_image(self, model: Model, image: ImageArray, options: AnalysisOptions) -> Answer:
        return analyse_slice(model, image, options)


def analyse_slice(model: Model, image: ImageArray, options: AnalysisOptions) -> Answer:
    mri_config = model.manifest.mri
    assert mri_config is not None
    if mri_config.lesions:
        description = "this is a single image"
        raise InputRejectedError(
            Reason.WRONG_KIND,
            format_wrong_kind_message("a whole diffusion scan, as DICOM or NIfTI", "flair", description),
        )
    if len(mri_config.modalities) > 1:
        required = ", ".join(mri_config.modalities)
        raise InputRejectedError(
            Reason.INCOMPLETE_STUDY, f"the model needs volumes of {required} in one zip, not an image"
        )
    ((answer, outputs),) = score_slices(model, [preprocess_slice(image, mri_config)])
    if answer.reason == Reason.WRONG_KIND:
        raise InputRejectedError(Reason.WRONG_KIND, answer.message or "")
    if mri_config.level_mm is None and answer.reason not in IMAGE_REASONS:
        message = "the model learnt from volumes; a picture has no scale or orientation, so send the volume"
        return replace(answer, status="uncertain", reason=Reason.UNFAMILIAR, message=message)
    if (lesion_map := _compute_lesion_map(answer, outputs, mri_config)) is not None:
        grey = to_grey(image)
        answer.lesion_map = _encode_png(
            find_brain_region(grey).uncrop_plane(lesion_map, grey.shape, _MAP_SIDE / max(grey.shape))
        )
    return answer


def analyse_volume(model: Model, data: bytes, options: AnalysisOptions) -> Answer:
    # Imports are local because each branch loads nibabel, which slice images never need.
    mri_config = model.manifest.mri
    if mri_config is None:
        raise _build_non_mri_rejection(data)
    if mri_config.lesions:
        from benchside.kinds.scan.lesions import analyse_diffusion
        from benchside.kinds.scan.volumes.diffusion import read_diffusion_study

        study = read_diffusion_study(data, options.volumes, options.limits, file_name=options.file_name)
        return analyse_diffusion(model, study)
    from benchside.kinds.scan.volumes.study import read_study
    from benchside.kinds.scan.volumes.views import build_scan_views

    acquisitions = list(
        read_study(data, StudyRequirements(mri_config.modalities), options.volumes, options.limits).values()
    )
    views = build_scan_views([entry.scans[0] for entry in acquisitions], mri_config, options.volumes)
    scored = score_slices(model, [view.image for view in views])
    answers = [answer for answer, _ in scored]
    if acquisitions[0].modality is None:
        _check_volume_kind(answers, views[0].image, mri_config)
    answers = [
        replace(entry, reason=Reason.UNFAMILIAR) if entry.reason == Reason.WRONG_KIND else entry
        for entry in answers
    ]
    if mri_config.level_mm is not None:
        pooled = answers[0] = _mark_single_level(answers[0], mri_config, views[0].position_mm)
        if (lesion_map := _compute_lesion_map(pooled, scored[0][1], mri_config)) is not None:
            scale = _MAP_SIDE / max(lesion_map.shape)
            pooled.lesion_map = _encode_png(
                np.asarray(cv2.resize(lesion_map, None, fx=scale, fy=scale), np.float32)
            )
    else:
        pooled = pool_slices(answers, mri_config.finding, [view.position_mm for view in views])
        pooled = _check_geometry(
            pooled, acquisitions, rules_out=mri_config.finding not in (None, pooled.label)
        )
    scored_label = mri_config.finding or pooled.label or ""
    slices = [
        Slice(
            position_mm=view.position_mm,
            score=_get_probability(answer, scored_label),
            status=answer.status,
            reason=answer.reason,
        )
        for view, answer in zip(views, answers, strict=True)
    ]
    return replace(pooled, slices=slices)


def _check_geometry(answer: Answer, acquisitions: Sequence[Acquisition], *, rules_out: bool) -> Answer:
    """Make `answer` uncertain if any of `acquisitions` lacks a part of the brain, or may be reversed."""
    for acquisition in acquisitions:
        if coverage_gap := describe_partial_coverage(acquisition.scans[0], rules_out=rules_out):
            return replace(answer, status="uncertain", reason=Reason.PARTIAL_COVERAGE, message=coverage_gap)
        if acquisition.is_slice_order_guessed:
            reason, message = Reason.UNKNOWN_SLICE_ORDER, UNKNOWN_SLICE_ORDER_MESSAGE
            return replace(answer, status="uncertain", reason=reason, message=message)
    return answer


def _build_non_mri_rejection(data: bytes) -> InputRejectedError:
    """Return the rejection that a non-MRI model gives for the scan or archive in `data`."""
    container = detect_inner_container(data)
    if container == "zip":
        from benchside.kinds.scan.volumes.study import contains_scans

        container = "dicom" if contains_scans(data) else None
    if container in ("nifti1", "nifti2", "dicom"):
        return InputRejectedError(
            Reason.WRONG_KIND, f"this model takes only 2-D images, and this is a scan; {_DIFFUSION_HINT}"
        )
    return InputRejectedError(
        Reason.NOT_AN_IMAGE, "the file is an archive, and this model takes only 2-D images"
    )


def _check_volume_kind(answers: Sequence[Answer], first_image: ImageArray, mri_config: MriConfig) -> None:
    """Reject a volume of undeclared modality if its contrast or most of `answers` show the wrong kind.

    A few slices of the wrong kind only count as failed image checks.
    """
    required = describe_modality(mri_config.modalities[0])
    if mri_config.atlas and (
        mismatch := describe_contrast_mismatch(
            compute_atlas_similarity(first_image[..., 0].astype(np.float32), mri_config.atlas),
            mri_config.atlas,
        )
    ):
        raise InputRejectedError(
            Reason.WRONG_KIND, f"this model needs {required}, and in this one {mismatch}; {_DIFFUSION_HINT}"
        )
    if 2 * sum(answer.reason == Reason.WRONG_KIND for answer in answers) > len(answers):
        advice = "" if mri_config.modalities[0] == "dwi" else f"; {_DIFFUSION_HINT}"
        raise InputRejectedError(
            Reason.WRONG_KIND, f"this model needs {required} of a brain, and this looks like none{advice}"
        )


def _get_probability(answer: Answer, label: str) -> float:
    return (answer.probabilities or {})[label]


def score_slices(model: Model, images: Sequence[ImageArray]) -> list[tuple[Answer, Outputs]]:
    """Score `images`. With `either_side`, the logits and maps of each and its mirror image are averaged.

    A slice of the wrong kind is only `uncertain` here, since its volume may be of the right kind.
    """
    mri_config = model.manifest.mri
    assert mri_config is not None
    preprocessed = [preprocess_image(image, model.manifest.preparation) for image in images]
    mirrored = (
        [np.ascontiguousarray(image[:, ::-1]) for image in preprocessed] if mri_config.either_side else []
    )
    outputs = model.infer(preprocessed + mirrored)
    scored = []
    for index, image in enumerate(preprocessed):
        variants = [variant.arrays for variant in outputs[index :: len(preprocessed)]]
        arrays = {**variants[0], "logits": np.mean([variant["logits"] for variant in variants], axis=0)}
        if "map" in arrays:
            arrays["map"] = np.stack([variant["map"][0] for variant in variants])
        combined_outputs = outputs[index]._replace(arrays=arrays)
        scored.append(
            (
                _check_against_atlas(model.build_answer(image, combined_outputs), images[index], mri_config),
                combined_outputs,
            )
        )
    return scored


def _compute_lesion_map(answer: Answer, outputs: Outputs, mri_config: MriConfig) -> Floats | None:
    """Return the lesion probability at each pixel of the network's input, or None if image checks failed."""
    if "map" not in outputs.arrays or answer.reason in IMAGE_REASONS:
        return None
    planes = []
    for variant_index, coarse_map in enumerate(outputs.arrays["map"]):
        # Padded convolutions centre cell n on the pixel n times their stride.
        stride = -(-mri_config.field[0] // coarse_map.shape[1])
        upsampled = cv2.warpAffine(
            coarse_map, np.eye(2, 3) * stride, mri_config.field, borderMode=cv2.BORDER_REPLICATE
        )
        planes.append(upsampled[:, ::-1] if variant_index else upsampled)
    return np.asarray((1 + np.tanh(np.mean(planes, axis=0) / 2)) / 2, np.float32)


def _encode_png(probabilities: Floats) -> bytes:
    return cv2.imencode(".png", np.rint(probabilities * 255).astype(np.uint8))[1].tobytes()


def _check_against_atlas(answer: Answer, image: ImageArray, mri_config: MriConfig) -> Answer:
    if mri_config.atlas is None or answer.reason in (Reason.BLANK, Reason.WRONG_KIND):
        return answer
    plane = image[..., 0].astype(np.float32)
    similarity = compute_atlas_similarity(plane, mri_config.atlas)
    mismatch = describe_atlas_mismatch(similarity, mri_config.atlas)
    if mismatch is None and is_rotated(plane, similarity, mri_config.atlas):
        mismatch = "it seems to be turned, and the forehead must be at the top"
    if mismatch is None:
        return answer
    if is_non_brain(similarity):
        message = f"this does not look like one of the {_describe_training_slices(mri_config)}"
        return replace(answer, status="uncertain", reason=Reason.WRONG_KIND, message=message)
    message = (
        f"the slice is unlike the {_describe_training_slices(mri_config)} that the model learnt from: "
        f"{mismatch}"
    )
    return replace(answer, status="uncertain", reason=Reason.UNFAMILIAR, message=message)


def _describe_training_slices(mri_config: MriConfig) -> str:
    return f"{mri_config.modalities[0].upper()} slices at z = {mri_config.level_mm:+g} mm in standard space"


def _mark_single_level(answer: Answer, mri_config: MriConfig, position_mm: float) -> Answer:
    """Mark a single-level model's `answer` for a volume as uncertain.

    The model was not trained on volumes, and one slice is no evidence about the others.
    """
    if answer.reason in IMAGE_REASONS:
        location = f"at z = {position_mm:+g} mm, the best match in the volume"
        return replace(answer, message=f"{location}, {answer.message}; {_DIFFUSION_HINT}")
    message = (
        f"only the slice at z = {position_mm:+g} mm was scored: the model learnt from "
        f"{_describe_training_slices(mri_config)} "
        f"and has no evidence for the rest of a volume; {_DIFFUSION_HINT}"
    )
    return replace(answer, status="uncertain", reason=Reason.ONE_LEVEL_ONLY, message=message)


def pool_slices(answers: Sequence[Answer], finding: str | None, positions: Sequence[float]) -> Answer:
    """Combine slice `answers`. One confident slice establishes `finding`, but ruling it out needs them
    all.
    """
    pooled = _pool_by_finding(answers, finding, positions) if finding else _pool_by_mean(answers)
    failed_answers = [answer for answer in answers if answer.reason in IMAGE_REASONS]
    if len(failed_answers) <= _MAX_FAILED_SLICE_FRACTION * len(answers):
        return pooled
    reason = Counter(answer.reason for answer in failed_answers).most_common(1)[0][0]
    example = next(answer.message for answer in failed_answers if answer.reason == reason)
    message = f"{len(failed_answers)} of {len(answers)} slices are unfit; in one, {example}"
    return replace(pooled, status="uncertain", reason=reason, message=message)


def _pool_by_finding(answers: Sequence[Answer], finding: str, positions: Sequence[float]) -> Answer:
    ranked = sorted(range(len(answers)), key=lambda index: -_get_probability(answers[index], finding))
    top_answer = answers[ranked[0]]
    if any(answer.status == "ok" and answer.label == finding for answer in answers):
        return replace(top_answer, status="ok", reason=None, message=None)
    uncertain_index = next((index for index in ranked if answers[index].status != "ok"), None)
    if uncertain_index is None:
        return top_answer
    message = f"at z = {positions[uncertain_index]:+g} mm, {answers[uncertain_index].message}"
    return replace(top_answer, status="uncertain", reason=answers[uncertain_index].reason, message=message)


def _pool_by_mean(answers: Sequence[Answer]) -> Answer:
    labels = list(answers[0].probabilities or {})
    means = {
        label: round(float(np.mean([_get_probability(answer, label) for answer in answers])), 6)
        for label in labels
    }
    label = max(labels, key=means.__getitem__)
    confident_count = sum(answer.status == "ok" and answer.label == label for answer in answers)
    pooled = replace(answers[0], status="ok", label=label, probabilities=means, reason=None, message=None)
    if 2 * confident_count > len(answers):
        return pooled
    message = f"only {confident_count} of {len(answers)} slices are surely {label}"
    return replace(pooled, status="uncertain", reason=Reason.LOW_CONFIDENCE, message=message)
