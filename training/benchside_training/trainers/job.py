"""The arguments of a `benchside train` call."""

from dataclasses import dataclass
from pathlib import Path

from benchside.bundle.bundle import Bundle
from benchside.errors import UsageError
from benchside_training.recipes.reading import RecipeT, read_recipe, read_recipe_kind


@dataclass(frozen=True, kw_only=True)
class TrainingJob:
    recipe_file: Path
    data_path: Path
    output_directory: Path
    extra_data_paths: tuple[Path, ...] = ()
    """Additional data sets. Each counts as a separate lab unless it names its labs."""
    artefact_tables: tuple[Path, ...] = ()
    """Tables of boxes or points on red cells and parasites."""
    encoding: str | None = None
    """The text encoding of the data's tables."""
    hold_out: tuple[str, ...] = ()
    """Labs that are held out entirely for testing."""
    quick: bool = False
    weights: Path | None = None
    """The initial caffemodel, instead of the backbone's pretrained one."""
    bundle: Bundle | None = None
    """A model to start from instead, whose labels are kept."""
    random_init: bool = False
    """Whether to start from random weights instead."""
    teacher: Path | None = None
    card: str = ""
    """The user's text for the model card."""
    gpu: int | None = None

    def __post_init__(self) -> None:
        classifier_only_options = {
            "several data sets": self.extra_data_paths,
            "--hold-out": self.hold_out and self.kind != "detector",
            "--artefacts": self.artefact_tables,
            "--teacher": self.teacher,
            "a model for --weights": self.bundle,
        }
        used_options = [name for name, value in classifier_only_options.items() if value]
        if used_options and self.kind != "classifier":
            raise UsageError(f"a {self.kind} recipe does not take {used_options[0]}")

    @property
    def kind(self) -> str:
        return read_recipe_kind(self.recipe_file)

    @property
    def name(self) -> str:
        return self.recipe_file.stem

    def read_recipe(self, recipe_type: type[RecipeT]) -> RecipeT:
        return read_recipe(self.recipe_file, recipe_type)
