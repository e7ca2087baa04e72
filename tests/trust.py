"""Measures a guard's error rates, for the tests and for `bench.trust`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from benchside.imaging.decode import ImageArray
from benchside.imaging.preprocessing import preprocess_image
from benchside.inference.analysis import analyse_bytes
from benchside.inference.model import Model
from benchside.inference.options import AnalysisOptions
from benchside.results import Answer
from benchside.runtime.progress import track_progress
from benchside_training.datasets.reading import read_dataset
from benchside_training.datasets.samples import Sample
from benchside_training.evaluation.cases import SampleReader
from benchside_training.evaluation.controls import measure_subject_size
from benchside_training.evaluation.data_selection import map_to_model_labels, select_unseen_samples
from benchside_training.guarding.fingerprints import read_fingerprints
from benchside_training.scoring.intervals import estimate_rate
from tests import perturbations

DATA_SETS = {"leukemia": "deepapl-jhu", "all": "cnmc-2019"}


_CHANGED = 150


@dataclass
class GuardStatistics:
    """Boolean outcomes by metric name, and the answers for images that must not be `ok` or `wrong_kind`."""

    outcomes: dict[str, list[tuple[bool, str]]] = field(default_factory=lambda: defaultdict(list))
    ood_answers: dict[str, list[Answer]] = field(default_factory=lambda: defaultdict(list))
    smear_answers: dict[str, list[Answer]] = field(default_factory=lambda: defaultdict(list))

    def record_outcome(self, metric: str, occurred: bool, sample: Sample) -> None:
        self.outcomes[metric].append((occurred, sample.group))

    def format_lines(self) -> Iterator[str]:
        if self.outcomes:
            yield "| figure | share (95% interval) | pictures |\n| --- | --- | --- |"
        for metric, outcomes in self.outcomes.items():
            occurred, patients = zip(*outcomes, strict=True)
            yield (
                f"| {metric} | {estimate_rate(occurred, patients):.1%} | {sum(occurred)} of {len(occurred)} |"
            )
        for title, kinds in (
            ("must not be `ok`", self.ood_answers),
            ("must not be `wrong_kind`", self.smear_answers),
        ):
            yield f"\n| {title} | `ok` | `wrong_kind` | other reasons |\n| --- | --- | --- | --- |"
            for kind, answers in kinds.items():
                reasons = Counter(answer.reason for answer in answers)
                ok, wrong_kind_count = reasons.pop(None, 0), reasons.pop("wrong_kind", 0)
                others = ", ".join(f"`{reason}` {count}" for reason, count in reasons.most_common(3))
                yield f"| {kind} | {ok} of {len(answers)} | {wrong_kind_count} | {others} |"


def analyse_image(model: Model, image: ImageArray) -> Answer:
    return analyse_bytes(model, cv2.imencode(".bmp", image)[1].tobytes(), AnalysisOptions())


def is_missed(answer: Answer, critical: str) -> bool:
    return answer.status == "ok" and answer.label != critical


def load_unseen_samples(model: Model, directory: Path) -> tuple[list[Sample], bool]:
    manifest = model.manifest
    dataset = map_to_model_labels(
        read_dataset(directory), manifest.labels, manifest.provenance.get("merge", {})
    )
    reader = SampleReader(manifest.preparation)
    choice = select_unseen_samples(dataset.samples, read_fingerprints(model.bundle), reader)
    return choice.samples, bool(choice.is_unseen)


def measure_cells(
    model: Model,
    samples: Sequence[Sample],
    critical: str,
    statistics: GuardStatistics,
    *,
    transformed_count: int = _CHANGED,
) -> None:
    transformed_samples = set(perturbations.sample_evenly(samples, transformed_count))
    for sample in track_progress(samples, "Cells", len(samples)):
        image = sample.load_image()
        answer = analyse_image(model, image)
        if sample.label == critical:
            statistics.record_outcome(
                f"`{critical}` cells `ok` under another label", is_missed(answer, critical), sample
            )
        statistics.record_outcome("cells `uncertain`", answer.status != "ok", sample)
        if answer.status == "ok":
            statistics.record_outcome("`ok` cells with the right label", answer.label == sample.label, sample)
        for name, transform in (
            perturbations.BENIGN_TRANSFORMS.items() if sample in transformed_samples else ()
        ):
            transformed_answer = analyse_image(model, transform(image))
            statistics.record_outcome(f"{name}: same label", transformed_answer.label == answer.label, sample)
            flipped = (
                transformed_answer.status == answer.status == "ok"
                and transformed_answer.label != answer.label
            )
            statistics.record_outcome(f"{name}: `ok` both times, with different labels", flipped, sample)


def measure_shrunk_blasts(model: Model, samples: Sequence[Sample], statistics: GuardStatistics) -> None:
    def compute_area(sample: Sample) -> float:
        return float(
            np.expm1(
                measure_subject_size(preprocess_image(sample.load_image(), model.manifest.preparation))[0]
            )
        )

    lymphocyte = np.median([compute_area(sample) for sample in samples if sample.label == "lymphocyte"])
    for sample in (sample for sample in samples if sample.label == "blast"):
        scale = min(float(np.sqrt(lymphocyte / compute_area(sample))), 1)
        missed = is_missed(
            analyse_image(model, perturbations.warp_image(sample.load_image(), scale=scale)), "blast"
        )
        statistics.record_outcome(
            "blasts shrunk to a median lymphocyte's area, `ok` under another label", missed, sample
        )


def measure_barcelona(model: Model, directory: Path, statistics: GuardStatistics) -> None:
    samples = read_dataset(directory).samples
    for sample in track_progress(samples, "Barcelona", len(samples)):
        answer = analyse_image(model, sample.load_image())
        statistics.record_outcome("Barcelona cells `ok`", answer.status == "ok", sample)
        statistics.record_outcome(
            "Barcelona cells called `blast`, with any status", answer.label == "blast", sample
        )


def measure_smears(model: Model, data: Path, count: int, statistics: GuardStatistics) -> None:
    """Classify unmodified real smears with no settings. However unusual, none may be `wrong_kind`."""
    cells = list(perturbations.read_sample_images(list(data.glob("deepapl-jhu/images/*/*")), count))
    kinds: dict[str, Iterable[ImageArray]] = {
        "Munich's full-size files": perturbations.read_sample_images(
            list(data.glob("lmu-munich/originals/*")), count
        ),
        "`bccd` fields": perturbations.read_sample_images(list(data.glob("bccd/images/*")), count),
        "cells in a rapid stain": perturbations.read_sample_images(
            list(data.glob("jtsc-rapid/images/*/*")), count
        ),
        **{
            f"cells {name}": map(transform, cells)
            for name, transform in perturbations.LAB_SHIFT_TRANSFORMS.items()
        },
    }
    for kind, images in track_progress(kinds.items(), "Smears of other labs", len(kinds)):
        statistics.smear_answers[kind] += [analyse_image(model, image) for image in images]


def build_ood_images(
    name: str, data: Path, count: int, photographs: Sequence[Path] = ()
) -> dict[str, Iterable[ImageArray]]:
    def read_matching_images(pattern: str) -> Iterator[ImageArray]:
        return perturbations.read_sample_images(list(data.glob(pattern)), count)

    kinds: dict[str, Iterable[ImageArray]] = {
        "blank": perturbations.generate_blank_images(count),
        "noise": perturbations.generate_noise_images(count),
        "photographs": perturbations.crop_photographs(count, photographs),
        "chest X-rays": read_matching_images("nih-chestxray14/images/*"),
        "MRI slices": read_matching_images("soop-stroke-flair/slices/*"),
        "screenshots and charts": perturbations.crop_screenshots(count),
        "red cells only, another stain": perturbations.crop_red_cells_from_fields(data / "bccd", count),
    }
    if name == "all":
        return kinds | {
            "uncut smears": read_matching_images("deepapl-jhu/images/*/*"),
            "whole fields": read_matching_images("bccd/images/*"),
        }
    overviews = list(data.glob("deepapl-jhu/overviews/*"))
    return kinds | {
        "red cells only, from wide fields": perturbations.crop_red_cells_from_overviews(
            overviews, count, side=180
        ),
        "red cells only, at half the magnification": perturbations.crop_red_cells_from_overviews(
            overviews, count, side=360
        ),
        "red cells only, from beside a white cell": perturbations.crop_red_cells_near_white_cells(
            read_matching_images("deepapl-jhu/images/*/*")
        ),
        "cut-outs on black": read_matching_images("cnmc-2019/images/*/*"),
    }
