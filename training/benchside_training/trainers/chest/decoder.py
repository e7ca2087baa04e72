"""Trains the decoder on embeddings and their words, and runs it in Caffe."""

from __future__ import annotations

import math
from pathlib import Path

import numpy as np
from scipy.special import log_softmax

from benchside.kinds.chest.analysis import Floats, TokenIds, decode_annotations, encode_one_hot
from benchside.kinds.chest.spec import END_TOKEN, AnnotationConfig
from benchside_training.engine.plan import Blobs, Forward, Stage, TrainingPlan
from benchside_training.engine.training_loop import train_net
from benchside_training.runs import INPUT_SAMPLES_FILE
from benchside_training.trainers.chest.decoder_net import (
    EMBEDDING_BLOB,
    LOGITS_BLOB,
    NEXT_WORDS_BLOB,
    WORDS_BLOB,
    build_decoder_net,
    list_state_blobs,
)
from benchside_training.trainers.chest.encoder import EncodedSamples
from benchside_training.trainers.chest.recipe import DecoderSettings
from benchside_training.trainers.chest.words import encode_words

_INPUT_SAMPLE_COUNT = 8
_MIN_STEPS_PER_EPOCH = 20


def train_decoder(
    settings: DecoderSettings,
    annotation: AnnotationConfig,
    train: EncodedSamples,
    validation: EncodedSamples,
    output_directory: Path,
    *,
    seed: int,
    title: str,
    gpu: int | None,
) -> None:
    """Train the decoder to minimise each next word's negative log likelihood, with teacher forcing."""
    word_ids, validation_word_ids = (
        encode_words(train.samples, annotation),
        encode_words(validation.samples, annotation),
    )
    embedding_size = train.embeddings.shape[1]

    def load_batch(_step: int, rng: np.random.Generator) -> Blobs:
        rows = rng.integers(len(word_ids), size=settings.batch)
        return {
            **_build_inputs(train.embeddings[rows], word_ids[rows], annotation),
            NEXT_WORDS_BLOB: word_ids[rows, 1:].astype(np.float32),
        }

    def compute_validation_metrics(forward: Forward) -> dict[str, float]:
        logits = forward(
            _build_inputs(validation.embeddings, validation_word_ids, annotation), [LOGITS_BLOB]
        )[LOGITS_BLOB]
        log_probabilities = log_softmax(
            logits.reshape(len(validation_word_ids), annotation.length, -1), axis=2
        )
        true_word_log_probabilities = np.take_along_axis(
            log_probabilities, validation_word_ids[:, 1:, None], axis=2
        )[..., 0]
        return {"score": float(true_word_log_probabilities[validation_word_ids[:, :-1] != END_TOKEN].mean())}

    plan = TrainingPlan(
        net=build_decoder_net(
            settings.cell, embedding_size, annotation, batch_size=settings.batch, dropout=settings.dropout
        ),
        deploy=build_decoder_net(settings.cell, embedding_size, annotation),
        stages=[Stage(epochs=settings.epochs, rate=settings.rate, patience=settings.patience)],
        steps_per_epoch=max(math.ceil(len(word_ids) / settings.batch), _MIN_STEPS_PER_EPOCH),
        load_batch=load_batch,
        validate=compute_validation_metrics,
        seed=seed,
        gpu=gpu,
        title=title,
    )
    train_net(plan, output_directory)
    _write_input_samples(output_directory, train.embeddings, annotation)


def compute_joint_vectors(forward: Forward, encoded: EncodedSamples, annotation: AnnotationConfig) -> Floats:
    """Return, for each image, the mean of the decoder's hidden states over its true words."""
    inputs = _build_inputs(encoded.embeddings, encode_words(encoded.samples, annotation), annotation)
    return np.asarray(np.mean(list(forward(inputs, list_state_blobs(annotation)).values()), axis=0))


def annotate_images(
    forward: Forward, encoded: EncodedSamples, labels: tuple[str, ...], annotation: AnnotationConfig
) -> list[list[str]]:
    """Return each image's predicted words. The first word is predicted too, by the encoder."""
    first_words = [labels[index] for index in encoded.probabilities.argmax(axis=1)]

    def run_decoder(words: Floats) -> Floats:
        return forward({EMBEDDING_BLOB: encoded.embeddings, WORDS_BLOB: words}, [LOGITS_BLOB])[LOGITS_BLOB]

    return [description.words for description in decode_annotations(run_decoder, first_words, annotation)]


def _build_inputs(embeddings: Floats, word_ids: TokenIds, annotation: AnnotationConfig) -> dict[str, Floats]:
    return {EMBEDDING_BLOB: embeddings, WORDS_BLOB: encode_one_hot(word_ids[:, :-1], annotation)}


def _write_input_samples(output_directory: Path, embeddings: Floats, annotation: AnnotationConfig) -> None:
    """Write the inputs on which `convert` compares the IR with Caffe.

    They are randomly generated, because they are included in the bundle.
    """
    rng = np.random.default_rng(0)
    synthetic_embeddings = rng.normal(
        embeddings.mean(axis=0), embeddings.std(axis=0), (_INPUT_SAMPLE_COUNT, embeddings.shape[1])
    )
    words = rng.integers(len(annotation.vocabulary), size=(_INPUT_SAMPLE_COUNT, annotation.length))
    np.savez(
        output_directory / INPUT_SAMPLES_FILE,
        embedding=synthetic_embeddings.astype(np.float32),
        words=encode_one_hot(words, annotation),
    )
