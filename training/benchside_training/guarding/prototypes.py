"""Per-label feature prototypes, so that adapting a bundle to a lab preserves the labels that the lab
lacks.
"""

from collections.abc import Sequence

import numpy as np
from sklearn.cluster import KMeans

from benchside.bundle.guard import EXEMPLAR_FEATURES_KEY, EXEMPLAR_LABELS_KEY
from benchside.imaging.quality import Vector
from benchside_training.guarding.feature_extraction import ImageMeasurement

_MAX_PROTOTYPES_PER_LABEL = 150
# Each prototype is the mean of at least this many images' features, so that none reveals a single image.
_MIN_IMAGES_PER_PROTOTYPE = 3


def compute_prototypes(
    measurements: Sequence[ImageMeasurement], labels: Sequence[str]
) -> dict[str, np.typing.NDArray[np.generic]]:
    """Return the prototype arrays, whose rows are features followed by logits.

    The result is empty for a net without pooled features.
    """
    prototypes: list[Vector] = []
    label_indices = []
    for label_index, label in enumerate(labels):
        vectors = np.array(
            [
                np.append(measurement.features, measurement.logits)
                for measurement in measurements
                if measurement.metadata.label == label and measurement.features is not None
            ]
        )
        cluster_count = min(
            _MAX_PROTOTYPES_PER_LABEL, len(np.unique(vectors, axis=0)) // (_MIN_IMAGES_PER_PROTOTYPE + 1)
        )
        if cluster_count:
            kmeans = KMeans(cluster_count, n_init=1, random_state=0).fit(vectors)
            centres = kmeans.cluster_centers_[
                np.bincount(kmeans.labels_, minlength=cluster_count) >= _MIN_IMAGES_PER_PROTOTYPE
            ]
            prototypes += list(centres)
            label_indices += [label_index] * len(centres)
    if not prototypes:
        return {}
    return {
        EXEMPLAR_FEATURES_KEY: np.array(prototypes, np.float16),
        EXEMPLAR_LABELS_KEY: np.array(label_indices, np.int32),
    }
