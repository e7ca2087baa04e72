"""The `evaluate` report of a model that segments lesions in whole scans."""

from collections.abc import Sequence
from contextlib import closing

import msgspec

from benchside.bundle.bundle import Bundle
from benchside.errors import UsageError
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.kinds.scan.lesions import build_segmenter
from benchside.kinds.scan.spec import DEFAULT_VOLUME_OPTIONS
from benchside_training import runs
from benchside_training.engine.forward import open_forward_pass
from benchside_training.evaluation.data_selection import EvaluationData
from benchside_training.reports.report import Headline, ReportSection, ReportTable, ScoreReport
from benchside_training.trainers.diffusion.scoring import (
    SCORES_FILE,
    StudyScores,
    build_caffe_segmenter,
    build_details_table,
    build_summary_table,
    score_studies,
)
from benchside_training.trainers.diffusion.training_data import find_real_studies

_POSSIBLE_LEAKAGE_WARNING = (
    "Every study is scored. If the model learnt from any of these people, the figures are too good."
)


def build_run_report(run: runs.Run, evaluation_data: EvaluationData | None) -> ScoreReport:
    """Score `run` on `evaluation_data` or, if that is None, report the held-out scores from training."""
    record = run.record
    assert record.mri is not None
    if evaluation_data is None:
        if not (run.directory / SCORES_FILE).is_file():
            raise UsageError(f"{run.directory} has not been scored yet; repeat its `benchside train` command")
        return _build_report(
            record.name, runs.read_json(run.directory / SCORES_FILE, StudyScores), record.warnings
        )
    cases, data_warnings = find_real_studies(evaluation_data.paths[0], evaluation_data.encoding)
    with open_forward_pass(run.deploy_path, run.weights_path) as forward:
        studies = score_studies(
            cases, build_caffe_segmenter(forward, record.preparation), record.mri, DEFAULT_VOLUME_OPTIONS
        )
    scores = StudyScores(
        method=f"The studies of {evaluation_data.paths[0].resolve().name}, in Caffe.", studies=studies
    )
    return _build_report(record.name, scores, [_POSSIBLE_LEAKAGE_WARNING, *data_warnings, *record.warnings])


def build_bundle_report(name: str, bundle: Bundle, evaluation_data: EvaluationData) -> ScoreReport:
    assert bundle.manifest.mri is not None
    cases, data_warnings = find_real_studies(evaluation_data.paths[0], evaluation_data.encoding)
    with closing(LocalBackend()) as backend:
        segmenter = build_segmenter(load_model(bundle, backend), [])
        studies = score_studies(cases, segmenter, bundle.manifest.mri, DEFAULT_VOLUME_OPTIONS)
    scores = StudyScores(
        method=f"The studies of {evaluation_data.paths[0].resolve().name}, as they are served.",
        studies=studies,
    )
    return _build_report(name, scores, [_POSSIBLE_LEAKAGE_WARNING, *data_warnings])


def _build_report(name: str, scores: StudyScores, warnings: Sequence[str]) -> ScoreReport:
    (_, *rows), (header, *study_rows) = (
        build_summary_table(scores.studies),
        build_details_table(scores.studies),
    )
    metrics = {
        metric_name: f"{whole_value}; from the trace alone {trace_value}"
        for metric_name, whole_value, trace_value in rows
    }
    return ScoreReport(
        title=f"{name}: lesions in whole scans",
        warnings=warnings,
        facts={"model": name, "data": scores.method},
        sections=[ReportSection("By study", blocks=[Headline(metrics), ReportTable(header, study_rows)])],
        data={"studies": msgspec.to_builtins(scores.studies)},
    )
