"""The validation metrics of each epoch."""

from collections.abc import Sequence

import numpy as np

from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside_training.datasets.samples import Sample, encode_labels, iter_prepared_images
from benchside_training.engine.forward import forward_images
from benchside_training.engine.plan import Forward
from benchside_training.nets.backbones import PROBABILITIES_BLOB
from benchside_training.scoring.metrics import compute_auroc


class Validator:
    """Computes validation metrics.

    `score` is the mean AUROC of the labels, averaged with the critical label's AUROC if there is one.
    """

    def __init__(
        self,
        samples: Sequence[Sample],
        labels: Sequence[str],
        preparation: PreprocessingConfig,
        critical: str | None,
    ) -> None:
        self._prepared_images = list(
            iter_prepared_images(samples, preparation, "Preparing validation images")
        )
        self._truth = encode_labels(samples, labels)
        self._preparation = preparation
        self._critical_index = labels.index(critical) if critical else None

    def __call__(self, forward: Forward) -> dict[str, float]:
        truth = self._truth
        probabilities = forward_images(
            forward, self._prepared_images, self._preparation, [PROBABILITIES_BLOB]
        )[PROBABILITIES_BLOB]
        loss = float(-np.log(probabilities[np.arange(len(truth)), truth] + 1e-9).mean())
        metrics = {"loss": loss, "accuracy": float(np.mean(probabilities.argmax(axis=1) == truth))}
        present_labels = np.unique(truth).tolist()
        if len(present_labels) < 2 or not np.isfinite(loss):
            return {"score": -loss, **metrics}
        aurocs = {label: compute_auroc(truth == label, probabilities[:, label]) for label in present_labels}
        mean = float(np.mean(list(aurocs.values())))
        critical_auroc = aurocs.get(self._critical_index, mean)
        return {"score": (critical_auroc + mean) / 2, "auroc": critical_auroc, **metrics}
