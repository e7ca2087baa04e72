"""The training section of a lesion model's card: its training data and its scores."""

from benchside.kinds.scan.spec import LesionConfig
from benchside_training.reports.cards import format_markdown_table
from benchside_training.trainers.diffusion.batches import SyntheticBatchSampler
from benchside_training.trainers.diffusion.heads import list_patients
from benchside_training.trainers.diffusion.scoring import (
    StudyScores,
    build_details_table,
    build_summary_table,
)

_MAX_LISTED_STUDIES = 40


def format_model_card(
    user_text: str, rules: LesionConfig, sampler: SyntheticBatchSampler, scores: StudyScores
) -> str:
    patients = list_patients(sampler.real_heads)
    controls = {head.name for head in sampler.real_heads} - patients
    parts = [
        f"It learnt from the real scans of {len(patients):,} patients and {len(controls):,} other people. "
        f"More lesions, in the shapes of {len(sampler.lesion_shapes):,} real ones, were painted into those "
        f"and into {len(sampler.simulated_heads):,} simulated diffusion scans.",
        user_text.strip(),
        "## What it answers",
        "It marks what looks like an acute infarct in a whole diffusion scan. The answer is `ok` if its foci "
        f"together have {rules.clear_ml:g} ml with a probability of {rules.clear_score:g}, or a higher one "
        "where there is no ADC map. A small focus counts only if it lies within the brain, is dark on any "
        "ADC map, and is in an axial scan.",
        "It missed under 5% of its validation patients' lesions, so a scan in which it marks nothing is `ok`."
        if rules.rules_out
        else "It has not been shown to rule a stroke out: a scan in which it finds nothing is `uncertain`, "
        "with `not_ruled_out`.",
        ""
        if sampler.simulated_heads
        else "It had no T1 volumes to simulate other contrasts from, so it may take one for diffusion.",
        "## On people that it did not learn from",
        f"In Caffe. {scores.method}",
        format_markdown_table(build_summary_table(scores.studies)),
        format_markdown_table(build_details_table(scores.studies))
        if len(scores.studies) <= _MAX_LISTED_STUDIES
        else "",
    ]
    return "\n\n".join(filter(None, parts)) + "\n"
