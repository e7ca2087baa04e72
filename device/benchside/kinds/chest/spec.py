"""The manifest's section for a bundle that generates text annotations."""

from __future__ import annotations

import msgspec

from benchside.kinds.base import Kind

DECODER_NETWORK = "decoder"
# The id of the token that ends an annotation and pads a short one.
END_TOKEN = 0


class AnnotationConfig(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The decoder network's vocabulary and length. An annotation's first word is the image's label."""

    vocabulary: tuple[str, ...]
    """The words by token id; the one at `END_TOKEN` is never shown."""
    length: int = 5
    """The steps that the decoder is unrolled for, and so the maximum number of words in an annotation."""

    def __post_init__(self) -> None:
        if len(set(self.vocabulary)) != len(self.vocabulary) or len(self.vocabulary) < 2:
            raise ValueError("an annotation's vocabulary needs at least two words, each given once")
        if self.length < 1:
            raise ValueError("an annotation's length must be at least 1")


CHEST = Kind(
    name="chest",
    owns_model=lambda manifest: manifest.annotation is not None,
    owns_result=lambda result: bool(result.annotation),
    analyser="benchside.kinds.chest.analysis:ChestAnalyser",
    presenter="benchside.kinds.chest.presenter:ChestPresenter",
)
