"""Finds the trainer for a recipe's `kind`, and imports only that one."""

from collections.abc import Callable
from pkgutil import resolve_name

from benchside_training.trainers.job import TrainingJob

_TRAINERS = {
    "classifier": "benchside_training.trainers.classifier:train",
    "stroke": "benchside_training.trainers.stroke.training:train",
    "diffusion": "benchside_training.trainers.diffusion.training:train",
    "detector": "benchside_training.trainers.detector.training:train_detector",
    "chest": "benchside_training.trainers.chest.training:train",
}


def load_trainer(kind: str) -> Callable[[TrainingJob], object]:
    """Import and return the function that trains a recipe of `kind`."""
    trainer: Callable[[TrainingJob], object] = resolve_name(_TRAINERS[kind])
    return trainer
