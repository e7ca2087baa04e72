"""An image's annotation as a list of words, of which the first is its label."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from benchside.kinds.chest.analysis import TokenIds
from benchside.kinds.chest.spec import END_TOKEN, AnnotationConfig
from benchside_training.datasets.samples import Sample

ANNOTATION_COLUMN = "annotation"
NORMAL_WORDS = ("normal", "no_finding")
_END_WORD = "<end>"


def split_words(text: str) -> list[str]:
    """Split `text` at `/`, `|` and `;`, so that `Calcified Granuloma/lung/upper lobe` has three words."""
    words = ("_".join(re.findall(r"[^\W_]+", term.casefold())) for term in re.split(r"[|;/]", text))
    return [word for word in words if word]


def get_annotation_words(sample: Sample) -> list[str]:
    return [sample.label, *sample.columns[ANNOTATION_COLUMN].split()[1:]]


def build_annotation(samples: Sequence[Sample], length: int) -> AnnotationConfig:
    return AnnotationConfig(
        (_END_WORD, *sorted({word for sample in samples for word in get_annotation_words(sample)})), length
    )


def encode_words(samples: Sequence[Sample], annotation: AnnotationConfig) -> TokenIds:
    """Return a row of word ids per sample, padded to `length + 1` so that the last step has a next word."""
    word_indices = {word: index for index, word in enumerate(annotation.vocabulary)}
    word_ids = np.full((len(samples), annotation.length + 1), END_TOKEN, np.intp)
    for row, sample in zip(word_ids, samples, strict=True):
        words = get_annotation_words(sample)
        row[: len(words)] = [word_indices[word] for word in words]
    return word_ids
