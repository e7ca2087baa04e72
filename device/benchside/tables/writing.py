"""Writes CSV in which a spreadsheet never interprets user-supplied text as a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TextIO

# A spreadsheet that splits on semicolons or tabs does not see the quotation marks after a comma. It therefore
# starts a cell after each of its separators and line breaks, even within a quoted value.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
_FORMULA_START = r'(?=(?:[^\S\t\r\n]|")*[=+\-@])'
_ESCAPE_POSITION_PATTERN = re.compile(rf"^(?=[\t\r])|{_CELL_START}{_FORMULA_START}")
_ESCAPE_PATTERN = re.compile(rf"^'(?=[\t\r])|{_CELL_START}'{_FORMULA_START}")


def write_table(stream: TextIO, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write `columns` and `rows` to `stream`, with an apostrophe wherever text could start a formula."""
    writer = csv.writer(stream)
    for row in chain([columns], rows):
        writer.writerow(
            _ESCAPE_POSITION_PATTERN.sub("'", cell) if isinstance(cell, str) else cell for cell in row
        )


def unescape_formulas(cell: str) -> str:
    """Return `cell` without the apostrophes that `write_table` inserts."""
    return _ESCAPE_PATTERN.sub("", cell)
