"""The training section of a stroke model's card: its question, its limitations and its test metrics."""

from benchside.kinds.scan.spec import MriConfig
from benchside_training.datasets.split import Split
from benchside_training.reports.cards import format_data_section, format_markdown_table
from benchside_training.reports.sections import format_headline_metrics
from benchside_training.scoring.metrics import score_classification
from benchside_training.scoring.patients import aggregate_by_patient
from benchside_training.scoring.predictions import Predictions

_QUESTIONS = {
    "lesion_visible": "It says whether a stroke lesion is visible on a slice. `no_lesion_visible` does "
    "not mean healthy: a lesion may lie at another level, or not show on this contrast.",
    "stroke_vs_control": "It tells the stroke patients of its cohort from that cohort's controls. Whatever "
    "else differs between those groups, such as age or scanner, it may have learnt as well.",
    "subtype": "It tells subtypes apart, and takes it for granted that the patient had a stroke.",
}


def format_model_card(user_text: str, rules: MriConfig, split: Split, test_predictions: Predictions) -> str:
    parts = [user_text.strip(), "## What it answers", _QUESTIONS[rules.question], _describe_scope(rules)]
    parts += [format_data_section(split, test_predictions.labels).strip(), "## On its test patients"]
    parts.append("In Caffe, before the guard, with 95% intervals from resampling patients.")
    units = {
        "by slice": test_predictions,
        "by patient": aggregate_by_patient(test_predictions, rules.finding),
    }
    if len(units["by patient"].truth) == len(test_predictions.truth):
        del units["by slice"]
    columns = [format_headline_metrics(score_classification(unit)) for unit in units.values()]
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    parts.append(format_markdown_table([["", *units], *rows]))
    return "\n\n".join(filter(None, parts)) + "\n"


def _describe_scope(rules: MriConfig) -> str:
    contrast = ", ".join(modality.upper() for modality in rules.modalities)
    if rules.level_mm is None:
        return (
            f"It learnt from {contrast} volumes, cut into axial slices {rules.step_mm:g} mm apart. "
            "A picture of a single slice is never `ok`."
        )
    return (
        f"It learnt from one level (z = {rules.level_mm:+g} mm in standard space) of one contrast "
        f"({contrast}), and has no evidence for any other. A slice whose ventricles, contrast or background "
        "differ from those is `uncertain`. Of a volume it scores that one level, and the answer is "
        "never `ok`."
    )
