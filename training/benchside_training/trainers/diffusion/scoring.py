"""Scores a lesion model on real studies, using the inference code."""

import gzip
import io
from collections.abc import Sequence

import msgspec
import numpy as np
from scipy import stats

from benchside.errors import InputRejectedError
from benchside.imaging.preprocessing import to_blob
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.kinds.scan.lesions import LESION, Segmenter, build_scan_answer
from benchside.kinds.scan.spec import DEFAULT_VOLUME_OPTIONS, MriConfig, VolumeOptions
from benchside.kinds.scan.volumes.diffusion import DiffusionStudy
from benchside.kinds.scan.volumes.nifti import read_scan
from benchside.kinds.scan.volumes.stack import Uint8Array
from benchside.kinds.scan.volumes.volume import Floats, Scan
from benchside.results import make_rejected_answer
from benchside.runtime.progress import track_progress
from benchside_training.engine.plan import Forward
from benchside_training.nets.backbones import INPUT_BLOB
from benchside_training.trainers.diffusion.training_data import VOLUME_LIMITS, RealStudy, binarise_mask

SCORES_FILE = "scores.json"

# A negative result may be `ok` once the model's miss rate is below `_MAX_MISS_RATE` with `_CONFIDENCE`.
_MAX_MISS_RATE, _CONFIDENCE = 0.05, 0.95
_MIN_CONTROL_COUNT, _EVIDENCE_MARGIN = 3, 2
# Controls are often young. In clinical scans, distortion at the skull base can give nearly this much.
_MIN_CLEAR_ML = 0.5


class SegmentationOutcome(msgspec.Struct, frozen=True, kw_only=True):
    status: str
    label: str | None
    reason: str | None
    ml: float
    dice: float | None
    """None for a person without a lesion."""
    clear_ml: float = 0

    @property
    def is_clear_lesion(self) -> bool:
        return (self.status, self.label) == ("ok", LESION)

    @property
    def is_cleared(self) -> bool:
        return self.status == "ok" and self.label != LESION


class StudyScore(msgspec.Struct, frozen=True, kw_only=True):
    person: str
    true_ml: float
    whole: SegmentationOutcome
    """With the study's ADC map or b0, if it has one."""
    trace_alone: SegmentationOutcome
    """As for a single file whose contrast no name or header identifies."""


class StudyScores(msgspec.Struct, frozen=True, kw_only=True):
    format: int = 1
    method: str
    studies: list[StudyScore]


def build_caffe_segmenter(forward: Forward, preparation: PreprocessingConfig) -> Segmenter:
    def run_network(inputs: Sequence[Uint8Array]) -> tuple[Floats, Floats]:
        outputs = forward({INPUT_BLOB: to_blob(np.stack(inputs), preparation)}, ["map", "contrast"])
        return outputs["map"], outputs["contrast"]

    return run_network


def score_studies(
    cases: Sequence[RealStudy], segmenter: Segmenter, rules: MriConfig, options: VolumeOptions
) -> list[StudyScore]:
    scores = []
    for case in track_progress(cases, "Scoring studies", len(cases)):
        study, mask = case.load(options)
        truth = binarise_mask(mask) if mask else None
        whole_outcome, trace_outcome = (
            _score_segmentation(variant, truth, segmenter, rules)
            for variant in (study, DiffusionStudy(study.trace))
        )
        true_ml = truth.voxels.sum() * truth.voxel_ml if truth else 0
        scores.append(
            StudyScore(
                person=case.person,
                true_ml=round(float(true_ml), 2),
                whole=whole_outcome,
                trace_alone=trace_outcome,
            )
        )
    return scores


def _score_segmentation(
    study: DiffusionStudy, truth: Scan | None, segmenter: Segmenter, rules: MriConfig
) -> SegmentationOutcome:
    try:
        answer = build_scan_answer(study, rules, segmenter)
    except InputRejectedError as rejection:
        answer = make_rejected_answer(rejection.reason, rejection.message)
    dice = 0.0 if truth and truth.voxels.any() else None
    if truth and dice is not None and answer.lesion:
        mask_stream = io.BytesIO(gzip.decompress(answer.lesion.mask))
        predicted_mask = read_scan(mask_stream, DEFAULT_VOLUME_OPTIONS, VOLUME_LIMITS).voxels > 0
        dice = round(
            float(2 * (predicted_mask & truth.voxels).sum() / (predicted_mask.sum() + truth.voxels.sum())), 3
        )
    ml, clear_ml = (answer.lesion.ml, answer.lesion.clear_ml or 0) if answer.lesion else (0, 0)
    return SegmentationOutcome(
        status=answer.status, label=answer.label, reason=answer.reason, ml=ml, dice=dice, clear_ml=clear_ml
    )


def choose_clear_ml(control_scores: Sequence[StudyScore], default_ml: float) -> float:
    """Return the evidence that an `ok` lesion needs: well above that of any person in `control_scores`.

    Those are held-out people without a lesion. With too few of them, return `default_ml`.
    """
    if len({score.person for score in control_scores}) < _MIN_CONTROL_COUNT:
        return default_ml
    false_ml = max(max(score.whole.clear_ml, score.trace_alone.clear_ml) for score in control_scores)
    return round(max(_EVIDENCE_MARGIN * false_ml, _MIN_CLEAR_ML), 2)


def can_rule_out(scores: Sequence[StudyScore]) -> bool:
    """Return whether the miss rate in `scores` is low enough. This takes at least 59 patients."""
    patients = {score.person for score in scores if score.true_ml}
    missed_patients = {
        score.person for score in scores if score.true_ml and not (score.whole.ml and score.trace_alone.ml)
    }
    if len(missed_patients) == len(patients):
        return False
    return bool(
        stats.beta.ppf(_CONFIDENCE, len(missed_patients) + 1, len(patients) - len(missed_patients))
        <= _MAX_MISS_RATE
    )


def build_summary_table(scores: Sequence[StudyScore]) -> list[list[str]]:
    """Return the rows of the summary table, header first."""
    lesion_scores, control_scores = (
        [item for item in scores if bool(item.true_ml) == has_lesion] for has_lesion in (True, False)
    )

    def build_column(name: str) -> list[str]:
        patients, controls = (
            [getattr(item, name) for item in group] for group in (lesion_scores, control_scores)
        )
        return [
            f"{np.mean([item.dice for item in patients]):.2f}" if patients else "none",
            f"{sum(item.is_clear_lesion for item in patients)} of {len(patients)}",
            f"{sum(item.is_cleared for item in patients)} of {len(patients)}",
            f"{sum(item.is_clear_lesion for item in controls)} of {len(controls)}",
        ]

    names = ["mean Dice", "patients ok with a lesion", "patients cleared", "others ok with a lesion"]
    rows = zip(names, build_column("whole"), build_column("trace_alone"), strict=True)
    return [["", "whole study", "trace alone"], *map(list, rows)]


def build_details_table(scores: Sequence[StudyScore]) -> list[list[str]]:
    """Return a table with one row per study, header first."""

    def format_outcome(outcome: SegmentationOutcome) -> str:
        dice = "" if outcome.dice is None else f", Dice {outcome.dice:.2f}"
        return f"{outcome.reason or f'ok, {outcome.label}'}, {outcome.ml:g} ml{dice}"

    rows = [
        [score.person, f"{score.true_ml:g}", format_outcome(score.whole), format_outcome(score.trace_alone)]
        for score in scores
    ]
    return [["person", "ml in the mask", "whole study", "trace alone"], *rows]
