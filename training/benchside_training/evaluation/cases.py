"""Runs a model on images in batches, and keeps only the few values that a report needs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from benchside.errors import InputRejectedError
from benchside.imaging.decode import ImageArray
from benchside.imaging.preprocessing import preprocess_image
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.imaging.quality import compute_image_statistics
from benchside.kinds.scan.spec import MriConfig
from benchside.results import Answer
from benchside.runtime.progress import track_progress
from benchside_training.datasets.samples import Sample
from benchside_training.evaluation.controls import measure_subject_size
from benchside_training.guarding.fingerprints import compute_fingerprint
from benchside_training.runs.history import TrainingHistory

# Samples, each with its prepared image.
Batch = list[tuple[Sample, ImageArray]]

_BATCH_SIZE = 32


@dataclass(frozen=True)
class ModelOutput:
    """A model's output for one image. A run has no guard, so its `answer` is None."""

    logits: NDArray[np.float32]
    features: NDArray[np.float32] | None
    answer: Answer | None = None


@dataclass(frozen=True)
class EvaluatedCase:
    sample: Sample
    logits: NDArray[np.floating]
    features: NDArray[np.float32]
    """The network's features, or a thumbnail if it has none."""
    size: NDArray[np.float32]
    answer: Answer | None


@dataclass(frozen=True)
class FoldResult:
    """One model's test cases, and a subset of its training cases if they are available."""

    test_cases: list[EvaluatedCase]
    training_cases: list[EvaluatedCase] = field(default_factory=list)


@dataclass
class SampleReader:
    """Prepares samples. An unreadable file is recorded in `rejected` instead of failing the report."""

    preparation: PreprocessingConfig
    rejected: dict[str, str] = field(default_factory=dict)

    def load_prepared_image(self, sample: Sample) -> ImageArray:
        return preprocess_image(sample.load_image(), self.preparation)

    def iter_prepared_images(
        self, samples: Sequence[Sample], title: str
    ) -> Iterator[tuple[Sample, ImageArray]]:
        return (
            (sample, preprocess_image(image, self.preparation))
            for sample, image in self._iter_readable_images(samples, title)
        )

    def compute_fingerprints(self, samples: Sequence[Sample], title: str) -> dict[Sample, int]:
        return {
            sample: compute_fingerprint(image, self.preparation)
            for sample, image in self._iter_readable_images(samples, title)
        }

    def _iter_readable_images(
        self, samples: Sequence[Sample], title: str
    ) -> Iterator[tuple[Sample, ImageArray]]:
        for sample in track_progress(samples, title, len(samples)):
            try:
                yield sample, sample.load_image()
            except InputRejectedError as rejection:
                self.rejected[sample.name] = rejection.message


@dataclass(frozen=True, kw_only=True)
class EvaluationResults:
    """The input of a report on a run or a bundle. Logits are calibrated."""

    name: str
    labels: tuple[str, ...]
    critical_label: str | None
    fold_results: list[FoldResult]
    reader: SampleReader
    mri: MriConfig | None
    is_unseen: bool | None
    """Whether the model was not trained on the test patients. None if that is unknown."""
    facts: dict[str, object]
    warnings: list[str]
    histories: dict[str, TrainingHistory]


def collect_cases(
    images: Iterator[tuple[Sample, ImageArray]], predict_batch: Callable[[Batch], list[ModelOutput]]
) -> list[EvaluatedCase]:
    cases = []
    while batch := list(islice(images, _BATCH_SIZE)):
        for (sample, image), output in zip(batch, predict_batch(batch), strict=True):
            features = compute_image_statistics(image).layout if output.features is None else output.features
            cases.append(
                EvaluatedCase(sample, output.logits, features, measure_subject_size(image), output.answer)
            )
    return cases
