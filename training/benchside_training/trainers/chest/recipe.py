"""The keys of a `chest` recipe: those of a classifier, which is its encoder, and a few more."""

from typing import Annotated

import msgspec
from msgspec.structs import replace

from benchside_training.classifier.recipe import Recipe
from benchside_training.engine.plan import PositiveInt, Stage
from benchside_training.trainers.chest.decoder_net import RecurrentCellType

_QUICK_DECODER_EPOCHS = 1
_QUICK_IMAGE_SIZE = 94


class DecoderSettings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    cell: RecurrentCellType = "lstm"
    length: Annotated[int, msgspec.Meta(ge=2, le=16)] = 5
    """The maximum number of words in an annotation."""
    epochs: PositiveInt = 20
    rate: Annotated[float, msgspec.Meta(gt=0, le=1)] = 0.003
    patience: PositiveInt = 4
    batch: Annotated[int, msgspec.Meta(ge=2, le=1024)] = 48
    dropout: Annotated[float, msgspec.Meta(ge=0, le=0.9)] = 0.3
    """The dropout ratio of the embedding during training."""


class FeedbackSettings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    stages: Annotated[tuple[Stage, ...], msgspec.Meta(min_length=1)]
    """The stages for fine-tuning the encoder on the cluster labels."""
    cluster_size: PositiveInt = 50
    """The approximate number of training images per cluster of a finding."""
    most_clusters: PositiveInt = 12


class ChestRecipe(Recipe, frozen=True, kw_only=True, forbid_unknown_fields=True):
    decoder: DecoderSettings = DecoderSettings()
    feedback: FeedbackSettings | None = None
    fewest_patients: Annotated[int, msgspec.Meta(ge=3)] = 10
    """Images are excluded if fewer patients than this have their first finding."""
    compare_random: bool = False
    """Whether a pretrained encoder is compared with the same one trained from random weights."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.folds not in (0, "auto") or self.two_way or self.empty or self.fields:
            raise ValueError("folds, two_way, empty and fields are not for a chest recipe")

    def to_quick_recipe(self) -> "ChestRecipe":
        """Return a copy that runs every step of the method, briefly and on small images."""
        feedback = self.feedback
        if feedback:
            stages = Recipe.to_quick_recipe(replace(self, stages=feedback.stages)).stages
            feedback = replace(feedback, stages=stages, cluster_size=min(feedback.cluster_size, 10))
        encoder, full_preparation = super().to_quick_recipe(), self.preparation
        return replace(
            self,
            preparation=replace(
                full_preparation,
                width=min(full_preparation.width, _QUICK_IMAGE_SIZE),
                height=min(full_preparation.height, _QUICK_IMAGE_SIZE),
            ),
            stages=encoder.stages,
            batch=encoder.batch,
            decoder=replace(self.decoder, epochs=min(self.decoder.epochs, _QUICK_DECODER_EPOCHS)),
            feedback=feedback,
            compare_random=False,
        )
