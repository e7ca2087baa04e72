"""Compares the three routes and random initialisation on the same patients, each with an `evaluate`
report.
"""

import dataclasses
from collections.abc import Mapping

import numpy as np
from msgspec.structs import replace

from benchside_training.evaluation.model_report import build_model_report, cases_to_predictions
from benchside_training.evaluation.run_evaluation import evaluate_run
from benchside_training.reports import charts
from benchside_training.reports.report import Block, ReportSection, ReportTable, ScoreReport, write_report
from benchside_training.scoring.intervals import Estimate, bootstrap_statistic
from benchside_training.scoring.metrics import compute_mean_auroc, estimate_auroc
from benchside_training.scoring.patients import aggregate_by_patient
from benchside_training.scoring.predictions import Predictions
from benchside_training.trainers.job import TrainingJob
from benchside_training.trainers.stroke.recipe import StrokeRecipe
from benchside_training.trainers.stroke.training import (
    PreparedCohort,
    prepare_cohort,
    read_stroke_recipe,
    require_initial_weights,
    train_route,
)

REPORT_FILE = "report.html"
ROUTE_TITLES = {
    "svm": "frozen features, linear SVM",
    "new_head": "new head on a frozen body",
    "fine_tune": "selective fine-tuning",
    "random": "random initialisation",
}


def compare_routes(job: TrainingJob, *, epochs: int | None = None) -> ScoreReport:
    """Write a run and a report for each route in `job.output_directory`. Repeating the call resumes it."""
    job, recipe = read_stroke_recipe(job)
    recipe = recipe.limit_epochs(epochs) if epochs else recipe
    weights = require_initial_weights(job, recipe)
    jobs = {
        name: dataclasses.replace(job, output_directory=job.output_directory / name) for name in ROUTE_TITLES
    }
    jobs["random"] = dataclasses.replace(jobs["random"], weights=None, random_init=True)
    prepared_cohort = prepare_cohort(job, recipe, list(jobs.values()))
    test_predictions, shuffled_controls = {}, {}
    warnings: list[str] = []
    for name, route_job in jobs.items():
        run = train_route(
            route_job,
            _build_route_recipe(name, recipe),
            prepared_cohort,
            None if route_job.random_init else weights,
        )
        results = evaluate_run(run, None)
        report = build_model_report(results)
        write_report(report, route_job.output_directory / REPORT_FILE)
        test_predictions[name] = cases_to_predictions(
            results.fold_results[0].test_cases, results.labels, None
        )
        controls = report.data["controls"]
        shuffled_controls[name] = controls.get("shuffled_labels") if isinstance(controls, Mapping) else None
        warnings += report.warnings
    facts = {
        "cohort": prepared_cohort.cohort.format_summary(),
        "backbone": recipe.backbone,
        "epochs": sum(stage.epochs for stage in recipe.stages),
    }
    metrics, section = _build_comparison_section(test_predictions, shuffled_controls, prepared_cohort)
    title = f"Routes for {job.name}"
    report = ScoreReport(title, list(dict.fromkeys(warnings)), facts, [section], {"routes": metrics})
    write_report(report, job.output_directory / REPORT_FILE)
    return report


def _build_route_recipe(name: str, recipe: StrokeRecipe) -> StrokeRecipe:
    if name == "svm":
        return replace(recipe, route="svm", head="fc_stroke" if recipe.head == "map" else recipe.head)
    return replace(recipe, route="new_head" if name == "new_head" else "fine_tune")


def _build_comparison_section(
    test_predictions: Mapping[str, Predictions],
    shuffled_controls: Mapping[str, object],
    prepared_cohort: PreparedCohort,
) -> tuple[dict[str, dict[str, object]], ReportSection]:
    metrics: dict[str, dict[str, object]] = {
        name: {
            "auroc": _estimate_predictions_auroc(slices),
            "auroc_by_patient": _estimate_predictions_auroc(
                aggregate_by_patient(slices, prepared_cohort.rules.finding)
            ),
            "less_fine_tuning": None
            if name == "fine_tune"
            else _estimate_auroc_difference(slices, test_predictions["fine_tune"]),
            "shuffled_labels": shuffled_controls[name],
        }
        for name, slices in test_predictions.items()
    }
    header = ["route", "AUROC by slice", "AUROC by patient", "less fine-tuning's", "shuffled labels"]
    rows = [[ROUTE_TITLES[name], *(cell or "n/a" for cell in row.values())] for name, row in metrics.items()]
    blocks: list[Block] = [ReportTable(header, rows)]
    reference = test_predictions["svm"]
    if reference.positive_index is not None and len(np.unique(reference.truth)) > 1:
        actual = reference.truth == reference.positive_index
        blocks.append(
            charts.draw_roc_chart(
                {
                    ROUTE_TITLES[route]: (actual, predictions.probabilities[:, 1])
                    for route, predictions in test_predictions.items()
                }
            )
        )
    text = (
        "Every route learnt from the same patients and is scored on the same others. Differences are paired, "
        "so one whose interval spans 0 is no difference. With shuffled labels, a new head on the route's "
        f"features has nothing to learn and should score 0.5. Each route's folder has its own {REPORT_FILE}."
    )
    return metrics, ReportSection("Routes", text, blocks)


def _estimate_predictions_auroc(cases: Predictions) -> Estimate:
    return estimate_auroc(cases.truth, cases.probabilities, cases.groups, cases.positive_index)


def _estimate_auroc_difference(first: Predictions, second: Predictions) -> Estimate:
    return bootstrap_statistic(
        lambda rows: (
            compute_mean_auroc(first.truth[rows], first.probabilities[rows], first.positive_index)
            - compute_mean_auroc(first.truth[rows], second.probabilities[rows], first.positive_index)
        ),
        first.groups,
    )
