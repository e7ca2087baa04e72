"""Scores each round of the method against an always-"normal" baseline, and writes the report."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchside.kinds.chest.analysis import Floats
from benchside.tables.writing import write_table
from benchside_training.datasets.samples import Sample, encode_labels
from benchside_training.datasets.split import Split
from benchside_training.reports.report import ReportSection, ReportTable, ScoreReport, write_report
from benchside_training.scoring.intervals import Estimate, RowIndices, bootstrap_statistics, divide_or_nan
from benchside_training.scoring.metrics import compute_mean_auroc
from benchside_training.trainers.chest.bleu import BLEU_ORDERS, compute_bleu
from benchside_training.trainers.chest.feedback import Cluster
from benchside_training.trainers.chest.recipe import ChestRecipe
from benchside_training.trainers.chest.words import NORMAL_WORDS, get_annotation_words

REPORT_FILE = "annotation-report.html"
ANNOTATIONS_FILE = "annotations.csv"
_WORD_METRICS = ("accuracy", "exactly right", *(f"BLEU-{order}" for order in BLEU_ORDERS))
_METRICS = ("AUROC", *_WORD_METRICS)
_EXPLANATION = (
    "Accuracy and AUROC are the encoder's, on the first finding; AUROC is the mean over findings, each "
    "against the rest. BLEU-N is the mean over the images whose true annotation has at least N words."
)


@dataclass
class AnnotationPredictions:
    """The predictions of one encoder and its decoder for each held-out partition."""

    title: str
    labels: tuple[str, ...]
    probabilities: dict[str, Floats]
    predicted_words: dict[str, list[list[str]]]
    clusters: list[Cluster] = field(default_factory=list)


def write_annotation_report(
    outcomes: list[AnnotationPredictions],
    split: Split,
    run_directory: Path,
    *,
    name: str,
    recipe: ChestRecipe,
    warnings: Sequence[str],
) -> None:
    """Write the report and the annotations to `run_directory`, and print the last partition's metrics."""
    rows = [_build_always_normal_baseline(outcomes[0], split), *outcomes]
    sections: list[ReportSection] = []
    data = {}
    for partition in outcomes[0].predicted_words:
        samples = split[partition]
        scores = {item.title: _estimate_metrics(item, partition, samples) for item in rows}
        gains = {
            after.title.partition(",")[0]: _estimate_gain(before, after, partition, samples)
            for before, after in pairwise(outcomes)
            if after.clusters
        }
        counts = {
            f"BLEU-{order}": sum(len(get_annotation_words(item)) >= order for item in samples)
            for order in BLEU_ORDERS
        }
        data[partition] = {"scores": scores, "feedback_gain": gains, "images": counts}
        text = f"{_EXPLANATION} Those are {', '.join(map(str, counts.values()))} images."
        tables = [
            _build_table("model", scores),
            *([_build_table("gain from feedback", gains)] if gains else []),
        ]
        sections.insert(0, ReportSection(f"{partition.capitalize()} patients", text, tables))
    sections += [_build_cluster_section(item) for item in outcomes if item.clusters]
    facts = {"encoder": recipe.backbone, "decoder": recipe.decoder.cell.upper()} | {
        partition_name: f"{len(split[partition_name]):,} images of "
        f"{len({item.group for item in split[partition_name]}):,} patients"
        for partition_name in ("train", *data)
    }
    clusters = {item.title: item.clusters for item in outcomes if item.clusters}
    write_report(
        ScoreReport(f"Annotations by {name}", warnings, facts, sections, {**data, "clusters": clusters}),
        run_directory / REPORT_FILE,
    )
    _write_annotations(run_directory / ANNOTATIONS_FILE, outcomes, split)
    print(f"{partition + ' patients':<30}" + "".join(f"{metric:>15}" for metric in _METRICS))
    for title, metrics in scores.items():
        print(
            f"{title:<30}"
            + "".join(f"{metric.value:>15.3f}" for metric in metrics.values()).replace("nan", "n/a")
        )
    print(f"The report is {run_directory / REPORT_FILE}")


def _build_always_normal_baseline(template: AnnotationPredictions, split: Split) -> AnnotationPredictions:
    """Return a constant "normal" prediction, or the most common first finding if no label means normal."""
    counts = Counter(sample.label for sample in split.train)
    word = next((word for word in NORMAL_WORDS if word in counts), max(counts, key=counts.__getitem__))
    return AnnotationPredictions(
        f"always {word}",
        template.labels,
        {name: np.zeros_like(values) for name, values in template.probabilities.items()},
        {name: [[word]] * len(values) for name, values in template.predicted_words.items()},
    )


def _compute_image_metrics(
    outcome: AnnotationPredictions, partition: str, samples: Sequence[Sample]
) -> NDArray[np.float64]:
    pairs = zip(outcome.predicted_words[partition], map(get_annotation_words, samples), strict=True)
    return np.array(
        [
            [
                predicted_words[0] == truth[0],
                predicted_words == truth,
                *(compute_bleu(predicted_words, truth, order) for order in BLEU_ORDERS),
            ]
            for predicted_words, truth in pairs
        ],
        float,
    )


def _compute_column_means(values: NDArray[np.float64]) -> NDArray[np.float64]:
    return divide_or_nan(np.nansum(values, axis=0), np.isfinite(values).sum(axis=0))


def _estimate_metrics(
    outcome: AnnotationPredictions, partition: str, samples: Sequence[Sample]
) -> dict[str, Estimate]:
    values, probabilities = (
        _compute_image_metrics(outcome, partition, samples),
        outcome.probabilities[partition],
    )
    truth = encode_labels(samples, outcome.labels)

    def compute_metrics(rows: RowIndices) -> list[float]:
        return [
            compute_mean_auroc(truth[rows], probabilities[rows], None),
            *_compute_column_means(values[rows]),
        ]

    return dict(
        zip(
            _METRICS, bootstrap_statistics(compute_metrics, [sample.group for sample in samples]), strict=True
        )
    )


def _estimate_gain(
    before: AnnotationPredictions, after: AnnotationPredictions, partition: str, samples: Sequence[Sample]
) -> dict[str, Estimate]:
    """Estimate the paired per-image difference, whose interval is far narrower than that of two means."""
    change = _compute_image_metrics(after, partition, samples) - _compute_image_metrics(
        before, partition, samples
    )
    estimates = bootstrap_statistics(
        lambda rows: _compute_column_means(change[rows]), [sample.group for sample in samples]
    )
    return dict(zip(_WORD_METRICS, estimates, strict=True))


def _build_table(heading: str, rows: dict[str, dict[str, Estimate]]) -> ReportTable:
    header = [heading, *next(iter(rows.values()))]
    return ReportTable(
        header,
        [[title, *(f"{estimate:.2f}" for estimate in metrics.values())] for title, metrics in rows.items()],
    )


def _build_cluster_section(outcome: AnnotationPredictions) -> ReportSection:
    rows = [
        [cluster.label, cluster.images, cluster.commonest, f"{cluster.share:.0%}"]
        for cluster in outcome.clusters
    ]
    table = ReportTable(["finer label", "training images", "commonest annotation", "its share"], rows)
    return ReportSection(
        f"Finer labels ({outcome.title})", "Clusters of the joint image and text vectors.", [table]
    )


def _write_annotations(path: Path, outcomes: Sequence[AnnotationPredictions], split: Split) -> None:
    rows = [
        [os.fspath(sample.path), partition, " ".join(get_annotation_words(sample))]
        + [" ".join(outcome.predicted_words[partition][row]) for outcome in outcomes]
        for partition in outcomes[0].predicted_words
        for row, sample in enumerate(split[partition])
    ]
    with path.open("w", encoding="utf-8", newline="") as stream:
        write_table(stream, ["path", "partition", "truth", *(outcome.title for outcome in outcomes)], rows)
