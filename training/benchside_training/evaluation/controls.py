"""Two control models that a real one must outperform: size only, and trained on shuffled labels."""

from collections.abc import Sequence

import cv2
import msgspec
import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import GroupKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchside.imaging.decode import ImageArray
from benchside_training.scoring.intervals import RowIndices, group_row_indices
from benchside_training.scoring.metrics import compute_finite_mean, compute_mean_auroc

Matrix = NDArray[np.floating]
# The training rows and test rows of each fold.
Folds = Sequence[tuple[RowIndices, RowIndices]]

SHUFFLE_COUNT = 20
_FOLD_COUNT = 5


class ShuffledLabelControl(msgspec.Struct, frozen=True):
    """The AUROC after training on shuffled labels, with one value per shuffle."""

    method: str
    aurocs: list[float]

    def __str__(self) -> str:
        spread = f" (from {min(self.aurocs):.3f} to {max(self.aurocs):.3f})" if len(self.aurocs) > 1 else ""
        return f"{np.mean(self.aurocs):.3f}{spread}"


def measure_subject_size(image: ImageArray) -> NDArray[np.float32]:
    """Return the log area that matches the centred subject's intensity, at a strict and a loose tolerance."""
    # For a colour image this is the green channel, which stains absorb most.
    plane = cv2.GaussianBlur(image[..., image.shape[2] // 2], (0, 0), 1).astype(np.float32)
    height, width = plane.shape
    centre = plane[height // 3 : height - height // 3, width // 3 : width - width // 3]
    border = np.concatenate([plane[0], plane[-1], plane[:, 0], plane[:, -1]])
    percentile = 10 if np.median(centre) < np.median(border) else 90
    subject, background = np.percentile(centre, percentile), np.percentile(border, 100 - percentile)
    areas = [
        (np.abs(plane - subject) <= tolerance * abs(background - subject)).sum() for tolerance in (0.3, 0.5)
    ]
    return np.log1p(areas, dtype=np.float32)


def build_patient_folds(patients: Sequence[str]) -> Folds:
    """Return cross-validation folds of the scored `patients`, for when the training images are
    unavailable.
    """
    count = min(_FOLD_COUNT, len(set(patients)))
    return list(GroupKFold(count).split(patients, groups=patients)) if count > 1 else []


def predict_from_size(
    sizes: Matrix, truth: NDArray[np.integer], folds: Folds, *, label_count: int
) -> Matrix | None:
    """Return probabilities from a logistic regression on `sizes`. None if a fold trains on one label only."""
    if not folds or any(len(set(truth[train_rows])) < 2 for train_rows, _ in folds):
        return None
    probabilities = np.zeros((len(truth), label_count))
    for train_rows, test_rows in folds:
        # Balanced, or each fold's label distribution would shift its scores relative to the other folds'.
        model = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced", max_iter=500))
        model.fit(sizes[train_rows], truth[train_rows])
        probabilities[np.ix_(test_rows, model.classes_)] = model.predict_proba(sizes[test_rows])
    return probabilities


def shuffle_labels(truth: NDArray[np.integer], patients: Sequence[str], seed: int) -> NDArray[np.integer]:
    """Return a permutation of `truth`.

    If every patient has one label, labels are permuted between whole patients, so that patient leakage still
    raises the score.
    """
    rng = np.random.default_rng(seed)
    groups = list(group_row_indices(patients).values())
    if any(len(set(truth[rows])) > 1 for rows in groups):
        return rng.permutation(truth)
    shuffled = truth.copy()
    for rows, label in zip(groups, rng.permutation([truth[rows[0]] for rows in groups]), strict=True):
        shuffled[rows] = label
    return shuffled


def run_shuffled_head_control(
    features: Matrix,
    truth: NDArray[np.integer],
    patients: Sequence[str],
    folds: Folds,
    *,
    positive_index: int | None,
) -> ShuffledLabelControl | None:
    """Fit a new linear head to shuffled labels and score it against them. Only leakage exceeds chance."""
    features = StandardScaler().fit_transform(features)
    aurocs = []
    for seed in range(SHUFFLE_COUNT):
        labels, fold_aurocs = shuffle_labels(truth, patients, seed), []
        for train_rows, test_rows in folds:
            if len(set(labels[train_rows])) > 1:
                head = RidgeClassifier(alpha=100).fit(features[train_rows], labels[train_rows])
                margins = head.decision_function(features[test_rows]).reshape(len(test_rows), -1)
                scores = np.zeros((len(test_rows), max(truth.max(), positive_index or 0) + 1))
                scores[:, head.classes_] = margins if margins.shape[1] > 1 else margins * [-1, 1]
                fold_aurocs.append(compute_mean_auroc(labels[test_rows], scores, positive_index))
        aurocs.append(compute_finite_mean(fold_aurocs))
    finite_aurocs = [value for value in aurocs if np.isfinite(value)]
    return ShuffledLabelControl("a new head", finite_aurocs) if finite_aurocs else None
