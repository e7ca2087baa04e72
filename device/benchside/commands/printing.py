"""Prints results and other lines that contain user-supplied text."""

import sys

from benchside.results import Result, encode_result
from benchside.summary import format_result_line


def print_result(result: Result, *, name: str, as_json: bool) -> None:
    line = (
        encode_result(result)
        if as_json
        else _escape_unprintable(f"{name}: {format_result_line(result)}").encode()
    )
    sys.stdout.buffer.write(line + b"\n")
    sys.stdout.buffer.flush()


def print_line(text: str) -> None:
    sys.stdout.buffer.write(_escape_unprintable(text).encode() + b"\n")


def _escape_unprintable(text: str) -> str:
    """Escape the line breaks and control codes in `text`, so that it prints safely as one line."""
    return (
        text
        if text.isprintable()
        else "".join(character if character.isprintable() else repr(character)[1:-1] for character in text)
    )
