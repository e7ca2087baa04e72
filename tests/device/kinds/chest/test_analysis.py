"""Greedy decoding feeds each word back, stops at the end word, and reports low confidence."""

from types import SimpleNamespace

import numpy as np
import pytest

from benchside.errors import InputRejectedError
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.inference.network import Outputs
from benchside.kinds.chest.analysis import annotate_image, decode_annotations
from benchside.kinds.chest.spec import AnnotationConfig
from benchside.results import Answer

ANNOTATION = AnnotationConfig(("<end>", "mass", "left", "normal", "again"))
TRANSITIONS = np.eye(5, dtype=np.float32)[[1, 2, 0, 0, 4]]


def make_decoder(logit_scale):
    return lambda words: words.reshape(-1, 5, 5) @ TRANSITIONS * logit_scale


def make_fake_model(logit_scale):
    def make_outputs(**arrays):
        return [Outputs(arrays, "CPU", "fp32")]

    return SimpleNamespace(
        manifest=SimpleNamespace(annotation=ANNOTATION, preparation=PreprocessingConfig(width=2, height=2)),
        infer=lambda images: make_outputs(features=np.zeros(3)),
        build_answer_or_reject=lambda *_: Answer(status="ok", label="mass"),
        networks={
            "decoder": SimpleNamespace(
                infer=lambda batch: make_outputs(logits=make_decoder(logit_scale)(batch[0][1]))
            )
        },
    )


def test_each_annotation_ends_at_its_own_end_word_or_at_five_words():
    descriptions = decode_annotations(make_decoder(20), ["mass", "normal", "again"], ANNOTATION)
    assert [description.words for description in descriptions] == [
        ["mass", "left"],
        ["normal"],
        ["again"] * 5,
    ]


@pytest.mark.parametrize(
    ("logit_scale", "status", "reason"), [(9, "ok", None), (1, "uncertain", "low_confidence")]
)
def test_low_confidence_words_make_the_answer_uncertain(logit_scale, status, reason):
    answer = annotate_image(make_fake_model(logit_scale), np.zeros((4, 4, 3), np.uint8))
    assert (answer.annotation, answer.status, answer.reason) == (["mass", "left"], status, reason)


def test_an_overflow_gives_no_words():
    with pytest.raises(InputRejectedError, match="overflowed"):
        decode_annotations(make_decoder(np.nan), ["mass"], ANNOTATION)
