"""Finds a recipe and merges it over the built-in recipe that it is based on."""

from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec

from benchside.errors import UsageError
from benchside.storage.yaml_file import find_key_line, read_yaml

BUILT_IN_DIRECTORY = Path(__file__).parent

RecipeT = TypeVar("RecipeT", bound=msgspec.Struct)


class _RecipeHeader(msgspec.Struct):
    kind: Literal["classifier", "stroke", "diffusion", "detector", "chest"] | None = None
    based_on: str | None = None


def list_built_in_recipes() -> list[str]:
    return sorted(file.stem for file in BUILT_IN_DIRECTORY.glob("*.yaml"))


def find_recipe(name: str) -> Path:
    """Return the path of the built-in recipe or file called `name`."""
    if name.lower() in list_built_in_recipes():
        return BUILT_IN_DIRECTORY / f"{name.lower()}.yaml"
    if Path(name).is_file():
        return Path(name)
    raise UsageError(
        f"{name!r} is not a file or a built-in recipe; those are {', '.join(list_built_in_recipes())}"
    )


def read_recipe_kind(recipe_path: Path) -> str:
    base, declared_kind = _find_base_recipe(recipe_path), read_yaml(recipe_path, _RecipeHeader).kind
    inherited_kind = read_recipe_kind(base) if base else None
    # A chest recipe has all of a classifier's keys.
    if (
        declared_kind
        and inherited_kind not in (None, declared_kind)
        and (declared_kind, inherited_kind) != ("chest", "classifier")
    ):
        location = f"{recipe_path}, line {find_key_line(recipe_path, 'kind')}"
        raise UsageError(
            f"{location}: kind cannot be {declared_kind}, as based_on names a {inherited_kind} recipe"
        )
    return declared_kind or inherited_kind or "classifier"


def read_recipe(recipe_path: Path, recipe_type: type[RecipeT]) -> RecipeT:
    """Read `recipe_path` as a `recipe_type`. Omitted top-level keys are inherited from `based_on`."""
    fields: dict[str, tuple[Any, ...]] = {"kind": (str | None, None), "based_on": (str | None, None)}
    recipe_fields = msgspec.structs.fields(recipe_type)
    for field in recipe_fields:
        fields.pop(field.name, None)
    if base := _find_base_recipe(recipe_path):
        inherited = read_recipe(base, recipe_type)
        for field in recipe_fields:
            value = getattr(inherited, field.name)
            fields[field.name] = (field.type, msgspec.field(default_factory=lambda value=value: value))  # type: ignore[misc]
    field_definitions: list[Any] = [(name, *definition) for name, definition in fields.items()]
    parsed = read_yaml(
        recipe_path,
        msgspec.defstruct(recipe_type.__name__, field_definitions, bases=(recipe_type,), kw_only=True),
    )
    return recipe_type(**{field.name: getattr(parsed, field.name) for field in recipe_fields})


def find_user_key_line(recipe_path: Path, key: str) -> int | None:
    """Return the line on which a user's recipe sets the top-level `key`; None if built in or inherited."""
    return (
        find_key_line(recipe_path, key)
        if recipe_path.parent != BUILT_IN_DIRECTORY and key in read_yaml(recipe_path, dict)
        else None
    )


def _find_base_recipe(recipe_path: Path) -> Path | None:
    name = read_yaml(recipe_path, _RecipeHeader).based_on
    if name is not None and name.lower() not in list_built_in_recipes():
        line = find_key_line(recipe_path, "based_on")
        raise UsageError(
            f"{recipe_path}, line {line}: based_on cannot be {name!r}; choose from "
            f"{', '.join(list_built_in_recipes())}"
        )
    return find_recipe(name) if name else None
