"""`history.json`: the record of each epoch, for learning curves and for resuming."""

import msgspec


class EpochRecord(msgspec.Struct, frozen=True, kw_only=True):
    epoch: int
    """Numbered from 1, across all stages."""
    stage: int
    loss: float
    validation: dict[str, float]
    """`score`, and any other metrics that the recipe computes."""
    seconds: float
    waited_seconds: float
    """The time for which Caffe was idle, waiting for data."""


class TrainingHistory(msgspec.Struct, kw_only=True):
    format: int = 1
    epochs: list[EpochRecord] = []
    best: int | None = None
    """The epoch whose weights were kept."""
    loaded_layers: list[str] = []
    new_layers: list[str] = []
    finished: bool = False
