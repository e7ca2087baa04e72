"""Aggregates slice predictions by patient, in the same way as inference pools a volume."""

import numpy as np

from benchside_training.scoring.intervals import group_row_indices
from benchside_training.scoring.predictions import Predictions

# A column of slices taken from volumes. It keeps a patient positive if the lesion is too small to be in any
# slice.
STUDY_LABEL_COLUMN = "label of the study"


def aggregate_by_patient(slices: Predictions, finding: str | None) -> Predictions:
    """Aggregate `slices` into one prediction per patient.

    A patient has `finding` if any slice does, and gets the probabilities of the slice that scores highest for
    it. If `finding` is None, the probabilities are averaged.
    """
    groups = group_row_indices(slices.groups)
    label_pairs = zip(
        slices.columns.get(STUDY_LABEL_COLUMN, [""] * len(slices.truth)), slices.truth, strict=True
    )
    study_truth = np.array(
        [list(slices.labels).index(label) if label else true_index for label, true_index in label_pairs]
    )
    truth, probabilities = [], []
    for rows in groups.values():
        true_index, slice_probabilities = study_truth[rows], slices.probabilities[rows]
        index = None if finding is None else list(slices.labels).index(finding)
        truth.append(index if index is not None and index in true_index else int(true_index[0]))
        probabilities.append(
            slice_probabilities.mean(axis=0)
            if index is None
            else slice_probabilities[slice_probabilities[:, index].argmax()]
        )
    return Predictions(
        slices.labels, np.array(truth), np.array(probabilities), list(groups), positive=finding
    )
