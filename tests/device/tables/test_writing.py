import csv
import io

from hypothesis import example, given, settings
from hypothesis import strategies as st

from benchside.tables.writing import unescape_formulas, write_table


def format_row(row):
    stream = io.StringIO(newline="")
    write_table(stream, ["first", "second"], [row])
    return stream.getvalue()


def split_cells(text, separator):
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
    return [cell for row in rows for cell in row]


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.text('a=+-@;,\t\r\n" \xa0', max_size=6), min_size=2, max_size=2))
@example(["S1", "a;=1+1"])
@example(["S1", 'a;"=1+1'])
@example(["S1", "a\n=1+1"])
def test_text_starts_no_formula_under_any_separator(row):
    text = format_row(row)
    for separator in ",;\t":
        assert not [cell for cell in split_cells(text, separator) if cell.strip().startswith(tuple("=+-@"))]
    assert list(map(unescape_formulas, split_cells(text, ",")[2:])) == row


def test_numbers_and_ordinary_text_are_unchanged():
    assert format_row([-1.5, "27-0412; a+b"]) == "first,second\r\n-1.5,27-0412; a+b\r\n"
