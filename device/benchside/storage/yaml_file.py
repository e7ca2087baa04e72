"""Reads a YAML file into a struct. Each error gives the file, the line and the key."""

import difflib
import re
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import yaml

from benchside.errors import UsageError

SchemaT = TypeVar("SchemaT")

_ERROR_LOCATION_PATTERN = re.compile(r"(?P<problem>.*?)(?: - at `(?:key` in `)?\$(?P<path>.*)`)?", re.S)
_UNKNOWN_FIELD_PATTERN = re.compile(r"Object contains unknown field `(.*)`", re.S)
_MISSING_FIELD_PATTERN = re.compile(r"Object missing required field `(.*)`")
_TYPE_NAMES_PATTERN = re.compile(r"`(\w+(?: \| \w+)*)`")
_TYPE_DESCRIPTIONS = {
    "object": "keys with values",
    "array": "a list",
    "str": "text",
    "float": "a number",
    "int": "a whole number",
    "bool": "true or false",
    "null": "nothing",
}
_MAX_DEPTH = 20
_NO_BREAK_SPACE = "\N{NO-BREAK SPACE}".encode()


def read_yaml(path: Path, schema: type[SchemaT]) -> SchemaT:
    """Parse the file at `path` as `schema`. Raise `UsageError` for unknown or duplicate keys.

    `schema` determines each value's type, so `007` or `no` can be a string.
    """
    try:
        root = yaml.compose(path.read_bytes(), yaml.SafeLoader)
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        hint = ""
        for line_number, text in enumerate(path.read_bytes().splitlines()[:line], 1):
            if _NO_BREAK_SPACE in text.partition(b"#")[0]:
                hint = f"; line {line_number} has a no-break space, as text from a web page may"
            elif line_number == line and b"\t" in text.partition(b"#")[0]:
                hint = hint or "; indent with spaces"
        raise UsageError(f"{path}, line {line}: not YAML: {error.problem}{hint}") from None
    except (yaml.YAMLError, RecursionError) as error:
        raise UsageError(f"{path}: not YAML in UTF-8: {str(error).splitlines()[0]}") from None
    document = _YamlDocument(path, schema)
    content = document.convert_node(root, "") if root else None
    try:
        return msgspec.convert(content or {}, schema, strict=False, dec_hook=document.decode_custom_type)
    except msgspec.ValidationError as error:
        raise document.translate_validation_error(str(error)) from None


def find_key_line(path: Path, key: str) -> int:
    """Return the line number of `key`, such as `watch[0].name`, in a file that `read_yaml` accepted."""
    document = _YamlDocument(path, dict)
    if root := yaml.compose(path.read_bytes(), yaml.SafeLoader):
        document.convert_node(root, "")
    return document.key_lines.get(f".{key}", 1)


class _YamlDocument:
    """Converts YAML nodes to built-in values, and records the line number of each key."""

    def __init__(self, path: Path, schema: type) -> None:
        self._schema = schema
        self._path = path
        self.key_lines: dict[str, int] = {}
        self._values: dict[str, str] = {}

    def convert_node(self, node: yaml.Node, key: str) -> Any:
        line = self.key_lines.setdefault(key, node.start_mark.line + 1)
        if key.count(".") + key.count("[") > _MAX_DEPTH or len(self.key_lines) > 100_000:
            raise UsageError(f"{self._path}, line {line}: the values are nested too deeply")
        if isinstance(node, yaml.SequenceNode):
            return [self.convert_node(item, f"{key}[{index}]") for index, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._convert_mapping(node, key)
        self._values[key] = node.value
        if node.tag.endswith(":bool") and not _accepts_string(self._schema, key):
            return node.value.lower() in ("true", "yes", "on")
        if node.value != node.value.lower() and node.value.lower() in _get_choices_at(self._schema, key):
            return node.value.lower()
        return None if node.tag.endswith(":null") else node.value

    def _convert_mapping(self, node: yaml.MappingNode, key: str) -> dict[str, Any]:
        mapping = {}
        for name, value in node.value:
            child_key, line = f"{key}.{name.value}", name.start_mark.line + 1
            if child_key in self.key_lines:
                raise self._make_error(
                    line, child_key, f"is set twice, first on line {self.key_lines[child_key]}"
                )
            self.key_lines[child_key] = line
            # A key without a value, such as a section that has only comments, keeps its default.
            if value.value != "" or not value.tag.endswith(":null"):
                mapping[str(name.value)] = self.convert_node(value, child_key)
        return mapping

    def decode_custom_type(self, target_type: type, value: object) -> object:
        if target_type is Path and isinstance(value, str) and value:
            # A relative path is resolved against the file's directory, not the working directory.
            return self._path.absolute().parent / Path(value).expanduser()
        raise ValueError("expected a path")

    def translate_validation_error(self, message: str) -> UsageError:
        """Convert the msgspec error `message` to a `UsageError` with the file, line and key."""
        match = _ERROR_LOCATION_PATTERN.fullmatch(message)
        assert match is not None
        # msgspec does not report which key of a dict is invalid, so the dict's own key is reported.
        problem, key = match["problem"], (match["path"] or "").partition("[...]")[0]
        if unknown := _UNKNOWN_FIELD_PATTERN.fullmatch(problem):
            close_matches = difflib.get_close_matches(
                unknown[1].lower(), _get_keys_at(self._schema, key), n=1
            )
            key = f"{key}.{unknown[1]}"
            problem = "is not a known key" + (f"; did you mean {close_matches[0]}?" if close_matches else "")
        elif missing := _MISSING_FIELD_PATTERN.fullmatch(problem):
            problem = f"{missing[1]} is missing"
        else:
            problem = _TYPE_NAMES_PATTERN.sub(_describe_types, problem)
            problem = re.sub(
                r"text matching regex .*", "a name of letters, digits, '.', '-' and '_'", problem
            )
        if key in self._values and not unknown:
            choices = _get_choices_at(self._schema, key)
            problem = f"choose from {', '.join(choices)}" if choices else problem.split(", got")[0]
            problem = f"cannot be {self._values[key]!r}: {problem[0].lower()}{problem[1:]}"
        return self._make_error(self.key_lines.get(key, 1), key, problem)

    def _make_error(self, line: int, key: str, problem: str) -> UsageError:
        return UsageError(f"{self._path}, line {line}: {key.lstrip('.') or 'the file'}: {problem}")


def _describe_types(match: re.Match[str]) -> str:
    descriptions = [
        _TYPE_DESCRIPTIONS.get(name, "") for name in match[1].removesuffix(" | null").split(" | ")
    ]
    return " or ".join(descriptions) if all(descriptions) else match[0]


def _get_types_at(schema: type, key: str) -> list[Any]:
    def flatten(info: Any) -> list[Any]:
        child_types = getattr(info, "types", None) or [
            child_type for child_type in [getattr(info, "item_type", None)] if child_type
        ]
        return [leaf for child_type in child_types for leaf in flatten(child_type)] or [info]

    type_infos = flatten(msgspec.inspect.type_info(schema))
    for name in re.findall(r"\.([^.\[]+)", key):
        fields = [field for info in type_infos for field in getattr(info, "fields", ())]
        type_infos = [leaf for field in fields if field.encode_name == name for leaf in flatten(field.type)]
    return type_infos


def _accepts_string(schema: type, key: str) -> bool:
    value_types = [
        getattr(info, "value_type", None) for info in _get_types_at(schema, key.rpartition(".")[0])
    ]
    return any(
        isinstance(info, msgspec.inspect.StrType) for info in _get_types_at(schema, key) or value_types
    )


def _get_keys_at(schema: type, key: str) -> list[str]:
    return [field.encode_name for info in _get_types_at(schema, key) for field in getattr(info, "fields", ())]


def _get_choices_at(schema: type, key: str) -> list[str]:
    types = [info for info in _get_types_at(schema, key) if not isinstance(info, msgspec.inspect.NoneType)]
    if not all(isinstance(info, msgspec.inspect.LiteralType) for info in types):
        return []
    return [str(value) for info in types for value in info.values]
