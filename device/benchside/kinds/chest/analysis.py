"""Generate a text annotation for an image: its label is the first word, and the decoder predicts the rest."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchside.errors import InputRejectedError
from benchside.imaging.decode import ImageArray
from benchside.imaging.preprocessing import preprocess_image
from benchside.kinds.base import Analyser
from benchside.kinds.chest.spec import DECODER_NETWORK, END_TOKEN, AnnotationConfig
from benchside.reasons import Reason
from benchside.results import Answer

if TYPE_CHECKING:
    from benchside.inference.model import Model
    from benchside.inference.options import AnalysisOptions

Floats = NDArray[np.float32]
TokenIds = NDArray[np.intp]

_MIN_ANNOTATION_PROBABILITY = 0.5


class DecodedAnnotation(NamedTuple):
    words: list[str]
    probability: float
    """The joint probability of all words after the first, including the end token."""


class ChestAnalyser(Analyser):
    def analyse_image(self, model: Model, image: ImageArray, options: AnalysisOptions) -> Answer:
        return annotate_image(model, image)


def annotate_image(model: Model, image: ImageArray) -> Answer:
    """Classify `image` and add its annotation. The answer is `uncertain` if the annotation is improbable."""
    annotation = model.manifest.annotation
    assert annotation is not None
    preprocessed = preprocess_image(image, model.manifest.preparation)
    (outputs,) = model.infer([preprocessed])
    answer = model.build_answer_or_reject(preprocessed, outputs)
    assert answer.label is not None

    def run_decoder(words: Floats) -> Floats:
        (decoder_outputs,) = model.networks[DECODER_NETWORK].infer([(outputs.arrays["features"], words[0])])
        return decoder_outputs.arrays["logits"]

    ((answer.annotation, probability),) = decode_annotations(run_decoder, [answer.label], annotation)
    if answer.status == "ok" and probability < _MIN_ANNOTATION_PROBABILITY:
        answer.status, answer.reason = "uncertain", Reason.LOW_CONFIDENCE
        answer.message = f"the annotation after its first word has a probability of only {probability:.2f}"
    return answer


def decode_annotations(
    decoder: Callable[[Floats], Floats], first_words: Sequence[str], annotation: AnnotationConfig
) -> list[DecodedAnnotation]:
    """Greedily decode one annotation for each of `first_words`.

    `decoder` takes words from `encode_one_hot` and returns each step's logits for the next word. A step sees
    no later word, so the unrolled network is simply run again after each new word.
    """
    vocabulary, batch_size = annotation.vocabulary, len(first_words)
    token_ids = np.full((batch_size, annotation.length), END_TOKEN, np.intp)
    token_ids[:, 0] = [vocabulary.index(word) for word in first_words]
    probability = np.ones(batch_size)
    for step in range(annotation.length - 1):
        is_active = token_ids[:, step] != END_TOKEN
        if not is_active.any():
            break
        logits = decoder(encode_one_hot(token_ids, annotation)).reshape(batch_size, annotation.length, -1)[
            is_active, step
        ]
        if not np.isfinite(logits).all():
            raise InputRejectedError(Reason.OVERFLOW, "the decoder's numbers overflowed on this image")
        token_ids[is_active, step + 1] = logits.argmax(axis=1)
        probability[is_active] /= np.exp(logits - logits.max(axis=1, keepdims=True)).sum(axis=1)
    return [
        DecodedAnnotation(
            [vocabulary[token_id] for token_id in row if token_id != END_TOKEN], float(row_probability)
        )
        for row, row_probability in zip(token_ids, probability, strict=True)
    ]


def encode_one_hot(token_ids: TokenIds, annotation: AnnotationConfig) -> Floats:
    """Return the decoder's input for each row of `token_ids`: one vocabulary-sized vector per step."""
    words = token_ids[..., None] == np.arange(len(annotation.vocabulary))
    return np.asarray(words.reshape(len(token_ids), -1), np.float32)
