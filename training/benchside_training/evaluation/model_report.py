"""Builds the report that `benchside evaluate` writes for a run or a bundle."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from benchside.errors import DataError
from benchside.imaging.decode import ImageArray
from benchside_training.datasets.samples import encode_labels
from benchside_training.evaluation import controls
from benchside_training.evaluation.cases import EvaluatedCase, EvaluationResults, FoldResult
from benchside_training.evaluation.labs import build_labs_section, score_labs
from benchside_training.evaluation.statuses import build_statuses_section, score_statuses
from benchside_training.reports import charts, sections
from benchside_training.reports.report import Block, ReportSection, ReportTable, ScoreReport
from benchside_training.reports.sections import build_patients_section
from benchside_training.runs.history import TrainingHistory
from benchside_training.scoring.calibration import compute_calibrated_probabilities
from benchside_training.scoring.metrics import estimate_auroc, score_classification
from benchside_training.scoring.predictions import Predictions

_MIN_PATIENTS_PER_LABEL = 5
_MAX_WARNINGS = 10


def build_model_report(
    results: EvaluationResults,
    *,
    positive: str | None = None,
    retrained_control: controls.ShuffledLabelControl | None = None,
) -> ScoreReport:
    """Build the report for `results`.

    `positive` defaults to the model's critical label. `retrained_control` is the result of a full control
    run.
    """
    test_cases = [case for fold_result in results.fold_results for case in fold_result.test_cases]
    cases = [case for case in test_cases if case.sample.label in results.labels]
    if not cases:
        cause = next(iter(results.reader.rejected.values()), "no new patient has one of the model's labels")
        raise DataError(f"there is nothing to score: {cause}")
    finding = results.mri.finding if results.mri else None
    predictions = cases_to_predictions(cases, results.labels, positive or results.critical_label or finding)
    scores = score_classification(predictions)
    data: dict[str, object] = {"unseen_patients": results.is_unseen, "scores": scores}
    report_sections = sections.build_classification_sections(predictions, scores)

    if results.mri:
        data["by_patient"], patient_section = build_patients_section(predictions, finding)
        report_sections.insert(1, patient_section)
    answers, labs = [case.answer for case in cases if case.answer], [case.sample.lab for case in cases]
    if len(set(labs)) > 1:
        data["by_lab"] = by_lab = score_labs(predictions, labs, answers)
        report_sections.insert(1, build_labs_section(by_lab, scores.positive))
    if answers:
        data["statuses"] = statuses = score_statuses(predictions, answers)
        report_sections.insert(0, build_statuses_section(statuses, scores.positive))
    data["controls"], control_section = _evaluate_controls(
        results.fold_results, predictions, retrained_control
    )
    report_sections.append(control_section)
    report_sections.append(
        sections.build_mistakes_section(
            predictions,
            lambda row: _load_display_image(results, cases[row]),
            get_remark=lambda row: _format_status(cases[row]),
        )
    )
    if unknown_label_cases := [case for case in test_cases if case.sample.label not in results.labels]:
        report_sections.append(_build_unknown_labels_section(unknown_label_cases, results.labels))
    report_sections.append(_build_learning_curves_section(results.histories))
    data |= {"history": results.histories, "rejected": results.reader.rejected}
    data["cases"] = [_case_to_dict(case, results) for case in test_cases]

    warnings = [*_iter_coverage_warnings(results, predictions, unknown_label_cases), *results.warnings]
    if results.reader.rejected:
        first_error = next(iter(results.reader.rejected.values()))
        warnings.append(
            f"Pictures left out because they cannot be read: {len(results.reader.rejected):,}. {first_error}."
        )
    if scores.patients and (
        sparse_labels := [
            name for name, label in scores.labels.items() if 0 < label.patients < _MIN_PATIENTS_PER_LABEL
        ]
    ):
        warnings.append(
            f"Fewer than {_MIN_PATIENTS_PER_LABEL} patients stand behind the figures for "
            f"{', '.join(sparse_labels)}."
        )
    patients = {case.sample.patient for case in cases}
    scored_text = f"{scores.cases:,} pictures" + (f" of {len(patients):,} patients" if all(patients) else "")
    title = f"Evaluation of {results.name}" + (
        " on its own training data" if results.is_unseen is False else ""
    )
    return ScoreReport(
        title, list(dict.fromkeys(warnings)), {**results.facts, "scored": scored_text}, report_sections, data
    )


def _iter_coverage_warnings(
    results: EvaluationResults, predictions: Predictions, unknown_label_cases: Sequence[EvaluatedCase]
) -> Iterator[str]:
    """Yield warnings that good metrics would hide: labels the model lacks, or no critical label in the
    data.
    """
    for label, count in Counter(case.sample.label for case in unknown_label_cases).most_common(_MAX_WARNINGS):
        ok_count = sum(
            other_case.sample.label == label and bool(other_case.answer and other_case.answer.status == "ok")
            for other_case in unknown_label_cases
        )
        ok_text = f", {ok_count:,} of them ok under a wrong label" if unknown_label_cases[0].answer else ""
        yield f"The model has no label {label}. No figure counts the data's {count:,} such pictures{ok_text}."
    critical = results.critical_label
    if critical and not (predictions.truth == results.labels.index(critical)).any():
        yield f"The data has no {critical}, so it cannot show how many the model misses."


def cases_to_predictions(
    cases: Sequence[EvaluatedCase], labels: Sequence[str], positive: str | None
) -> Predictions:
    samples = [case.sample for case in cases]
    columns = sorted({column for sample in samples for column in sample.columns})
    return Predictions(
        labels,
        encode_labels(samples, labels),
        compute_calibrated_probabilities(np.array([case.logits for case in cases]), 1),
        patients=[sample.patient for sample in samples]
        if any(candidate.patient for candidate in samples)
        else None,
        names=[sample.path.name for sample in samples],
        columns={column: [sample.columns.get(column, "") for sample in samples] for column in columns},
        positive=positive,
    )


def _evaluate_controls(
    fold_results: Sequence[FoldResult],
    predictions: Predictions,
    retrained_control: controls.ShuffledLabelControl | None,
) -> tuple[dict[str, object], ReportSection]:
    labels, positive_index = predictions.labels, predictions.positive_index
    # The test cases come first, in the order of `predictions`, followed by the training cases.
    test_cases = [
        [case for case in fold_result.test_cases if case.sample.label in labels]
        for fold_result in fold_results
    ]
    parts = [*test_cases, *(fold_result.training_cases for fold_result in fold_results)]
    cases = [case for part in parts for case in part]
    rows = np.split(np.arange(len(cases)), np.cumsum([len(part) for part in parts])[:-1])
    folds = [pair for pair in zip(rows[len(fold_results) :], rows, strict=False) if all(map(len, pair))]
    training_description = (
        "the run's training patients" if folds else "the other scored patients, by cross-validation"
    )
    patients = [case.sample.group for case in cases]
    control_folds = folds or controls.build_patient_folds(patients)
    truth = np.array([labels.index(case.sample.label) for case in cases])

    sizes, features = np.array([case.size for case in cases]), np.array([case.features for case in cases])
    probabilities_by_model = {"this model": predictions.probabilities}
    if (
        size_probabilities := controls.predict_from_size(sizes, truth, control_folds, label_count=len(labels))
    ) is not None:
        probabilities_by_model["size alone"] = size_probabilities[: len(predictions.truth)]
    aurocs = {
        name: estimate_auroc(predictions.truth, scores, predictions.groups, positive_index)
        for name, scores in probabilities_by_model.items()
    }
    shuffled = retrained_control or controls.run_shuffled_head_control(
        features, truth, patients, control_folds, positive_index=positive_index
    )

    table: list[list[object]] = [[name, aurocs.get(name, "n/a")] for name in ("this model", "size alone")]
    table.append(
        [f"shuffled labels, {shuffled.method}", shuffled] if shuffled else ["shuffled labels", "n/a"]
    )
    blocks: list[Block] = [ReportTable(["model", "mean AUROC" if positive_index is None else "AUROC"], table)]
    if positive_index is not None and np.isfinite(aurocs["this model"].value):
        curves = {
            name: (predictions.truth == positive_index, scores[:, positive_index])
            for name, scores in probabilities_by_model.items()
        }
        blocks.append(charts.draw_roc_chart(curves))
    text = (
        "Size alone is a logistic regression on the area of the subject in the centre: a model that is no "
        "better may have learnt nothing else. With shuffled labels there is nothing to learn, so a figure "
        f"well above 0.5 points at a leak between the sides. Both learnt from {training_description}."
    )
    metrics = {
        "model": aurocs["this model"],
        "size_only": aurocs.get("size alone"),
        "shuffled_labels": shuffled,
    }
    return dict(metrics), ReportSection("Controls", text, blocks)


def _build_unknown_labels_section(cases: Sequence[EvaluatedCase], labels: Sequence[str]) -> ReportSection:
    rows = []
    for label in sorted({case.sample.label for case in cases}):
        label_cases = [case for case in cases if case.sample.label == label]
        top_predictions = Counter(labels[int(case.logits.argmax())] for case in label_cases).most_common(3)
        statuses = [case.answer.status == "ok" for case in label_cases if case.answer]
        ok_text = f"{np.mean(statuses):.0%}" if statuses else "n/a"
        rows.append(
            [
                label,
                len(label_cases),
                ok_text,
                ", ".join(f"{name} {count}" for name, count in top_predictions),
            ]
        )
    text = "The model has no such label, so these pictures are in none of the figures above."
    return ReportSection(
        "Other labels", text, [ReportTable(["label", "cases", "ok", "most often called"], rows)]
    )


def _build_learning_curves_section(histories: Mapping[str, TrainingHistory]) -> ReportSection:
    histories = {name: history for name, history in histories.items() if history.epochs}
    if not histories:
        return ReportSection("Learning curves", "This model has no record of its training.")
    losses, scores = {}, {}
    for name, history in histories.items():
        prefix, epochs = f"{name}: " if len(histories) > 1 else "", [epoch.epoch for epoch in history.epochs]
        losses[f"{prefix}training"] = epochs, [epoch.loss for epoch in history.epochs]
        for metric in history.epochs[0].validation:
            curve = epochs, [epoch.validation.get(metric, np.nan) for epoch in history.epochs]
            if metric == "loss":
                losses[f"{prefix}validation"] = curve
            elif metric == "score" or len(histories) == 1:
                scores[f"{prefix}{metric}"] = curve
    best_epochs = ", ".join(str(history.best) for history in histories.values())
    blocks = [
        charts.draw_line_chart(
            losses, x_label="epoch", y_label="loss", caption="Training pictures are augmented."
        ),
        charts.draw_line_chart(
            scores, x_label="epoch", y_label="validation", caption="On the validation patients."
        ),
    ]
    return ReportSection("Learning curves", f"The weights kept are those of epoch {best_epochs}.", blocks)


def _load_display_image(results: EvaluationResults, case: EvaluatedCase) -> ImageArray:
    image = results.reader.load_prepared_image(case.sample)
    if results.mri:
        return image[..., 0]
    return image[..., ::-1] if results.reader.preparation.channels == "rgb" else image


def _format_status(case: EvaluatedCase) -> str:
    return ": ".join(filter(None, (case.answer.status, case.answer.reason))) if case.answer else ""


def _case_to_dict(case: EvaluatedCase, results: EvaluationResults) -> dict[str, object]:
    labels, probabilities = results.labels, compute_calibrated_probabilities(case.logits[None], 1)[0]
    return {
        # Slices were extracted to a temporary directory that no longer exists.
        "path": case.sample.path.name if results.mri else case.sample.name,
        "patient": case.sample.patient or None,
        "lab": case.sample.lab or None,
        "truth": case.sample.label,
        "label": labels[int(probabilities.argmax())],
        "probabilities": dict(zip(labels, probabilities.round(6).tolist(), strict=True)),
        "status": case.answer and case.answer.status,
        "reason": case.answer and case.answer.reason,
    }
