"""Derives finer labels by clustering the decoder's joint image and text vectors."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import msgspec
import numpy as np
from sklearn.cluster import KMeans

from benchside.kinds.chest.analysis import Floats, TokenIds
from benchside_training.datasets.samples import Sample
from benchside_training.trainers.chest.recipe import FeedbackSettings
from benchside_training.trainers.chest.words import ANNOTATION_COLUMN


class Cluster(msgspec.Struct, frozen=True):
    label: str
    images: int
    commonest: str
    """The annotation that most of its images have."""
    share: float


def assign_clusters(
    samples: Sequence[Sample], joint_vectors: Floats, feedback: FeedbackSettings, seed: int
) -> TokenIds:
    """Return a cluster id for each sample. Samples with different first findings never share a cluster."""
    findings = np.array([sample.label for sample in samples])
    cluster_ids = np.zeros(len(samples), np.intp)
    next_cluster_id = 0
    for finding in np.unique(findings):
        rows = findings == finding
        requested_count = min(round(rows.sum() / feedback.cluster_size), feedback.most_clusters)
        cluster_count = max(1, min(requested_count, len(np.unique(joint_vectors[rows], axis=0))))
        cluster_ids[rows] = next_cluster_id + KMeans(cluster_count, n_init=5, random_state=seed).fit_predict(
            joint_vectors[rows]
        )
        next_cluster_id += cluster_count
    return cluster_ids


def summarise_clusters(samples: Sequence[Sample], cluster_ids: TokenIds) -> list[Cluster]:
    clusters = []
    clusters_per_finding: Counter[str] = Counter()
    for cluster_id in np.unique(cluster_ids):
        members = [samples[row] for row in np.flatnonzero(cluster_ids == cluster_id)]
        finding = members[0].label
        clusters_per_finding[finding] += 1
        ((most_common_annotation, annotation_count),) = Counter(
            member.columns[ANNOTATION_COLUMN] for member in members
        ).most_common(1)
        clusters.append(
            Cluster(
                f"{finding} {clusters_per_finding[finding]}",
                len(members),
                most_common_annotation,
                annotation_count / len(members),
            )
        )
    return clusters
