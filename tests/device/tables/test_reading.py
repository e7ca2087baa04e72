"""A table gives the same values however a spreadsheet saved it, or a message that names the cause."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchside.errors import DataError
from benchside.tables import read_table

fast_settings = settings(derandomize=True, max_examples=120, deadline=None, database=None)


@pytest.fixture(scope="module")
def read_content(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "people.csv"

    def write_and_read(content, **options):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, **options)

    return write_and_read


@pytest.mark.parametrize(
    "content",
    [
        "patient id,glucose\n007,5.5\n010,\n",
        "\ufeffPatient_ID;GLUCOSE\r\n007;5,5\r\n010;n/a\r\n",
        "patient id\tglucose\r007\t5.5\r010\tNA",
        "sep=;\npatient id;glucose\n007;5,5\n010;#N/A\n",
        "Ward 3;\n;\npatient id;glucose\n\n007;5,5\n;\n010;-\n",
        "Ward 3; draft\n\npatient id , glucose\n007 , 5.5\n010,\n",
        'patient id,glucose,,\n="007","5,5",,\n010,,,\n',
        ",patient id,glucose\n0,007,5.5\n1,010\n",
        "patient id,glucose\n007,5.5\n# second page\npatient id,glucose\n010,nan\n",
    ],
)
@pytest.mark.parametrize("required", [(), ("glucose", ("patient", "patient_id"))])
def test_spreadsheet_conventions_do_not_change_the_values(read_content, content, required):
    table = read_content(content, required=required)
    assert table.get_text_values("patient_id") == ["007", "010"]
    np.testing.assert_array_equal(table.parse_numbers("Glucose"), [5.5, np.nan])


def test_commas_in_names_and_numbers_do_not_hide_semicolons(read_content):
    table = read_content("age, years;weight, kg\n1,5;2,5\n3,5;4,5\n")
    assert table.parse_numbers("weight, kg").tolist() == [2.5, 4.5]


def test_semicolons_in_values_do_not_hide_commas(read_content):
    assert read_content("path,words\na,x;y\nb,y;z\n").get_text_values("words") == ["x;y", "y;z"]


@pytest.mark.parametrize(
    ("content", "decimal", "value"),
    [
        ("a;b\n1.234;x\n2,5;y\n", None, 1234),
        ("a;b\n1.234;x\n2.5;y\n", None, 1.234),
        ("a;b\n1,234;0,5\n", None, 1.234),
        ("a,b\n1.234,x\n", None, 1.234),
        ("a;b\n1.234;x\n", ",", 1234),
        ("a;b\n1 234,5;x\n", None, 1234.5),
        ("a;b\n\u22121,5E-1;x\n", None, -0.15),
    ],
)
def test_the_rest_of_the_table_disambiguates_a_decimal_mark(read_content, content, decimal, value):
    assert read_content(content, decimal=decimal).parse_numbers("a")[0] == value


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a;b\n7;x\n\n1.234;y\n", r"line 4: '1.234' in column 'a' could be 1.234 or 1234"),
        ("a,b\n1,x\n<5,y\n", r"line 3: '<5' in column 'a' is not a number"),
        ("a,b\n1e999,x\n", "is not a number"),
        ("a,b\n1,2\n1,2\n1,5,2\n", "line 4: '2' is in column 3"),
        ('a,b\n1,"x\n2,y\n', "line 2: .* quotation mark"),
        ("a,b\n1,2\n3,4\nchecked in May\n", "line 4: .* note"),
        ("b,a\nx,2\ny,4\nTotal,6\n", "line 4: .* totals"),
        ("a,a\n1,2\n", "2 columns are named 'a'"),
        ("b,c\n1,2\n", "no column 'a'; its columns are: b, c"),
        ("a,b\n", "no rows"),
        ("\n \n", "contains no table"),
        (b"b,a\n1,M\xfcller\n", "line 2: M.xfcller in column 'a' is not UTF-8"),
        ("a,b\n1,2\n".encode("utf-16"), "not UTF-8"),
    ],
)
def test_an_unreadable_table_is_rejected_with_its_cause(read_content, content, message):
    with pytest.raises(DataError, match=message):
        read_content(content, required=["a"]).parse_numbers("a")


def test_an_empty_cell_in_a_needed_column_is_named(read_content):
    with pytest.raises(DataError, match="line 3: 'b' has no value"):
        read_content("a,b\n1,x\n2,n/a\n").get_required_values("b")


@pytest.mark.slow
@fast_settings
@given(
    rows=st.lists(
        st.tuples(
            st.text("0123456789", min_size=1, max_size=6),
            st.none() | st.integers(-(10**7), 10**7).map(lambda cents: cents / 100),
            st.text('abü ,;|"\n', max_size=8).map(lambda text: f"x{text}x"),
        ),
        min_size=1,
        max_size=8,
    ),
    separator=st.sampled_from(",;\t|"),
    decimal=st.sampled_from(".,"),
    title=st.sampled_from(["", "\ufeff", "Visits\n\n", "Visits, 2026; ward 3\n"]),
)
def test_any_saved_table_reads_back(read_content, rows, separator, decimal, title):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(["ID", "Value", "Note"])
    for name, value, note in rows:
        writer.writerow([name, "n/a" if value is None else f"{value:.2f}".replace(".", decimal), note])
    table = read_content(title + text.getvalue(), required=["id"])
    names, values, notes = zip(*rows, strict=True)
    assert table.get_text_values("id") == list(names)
    assert table.get_text_values("note") == list(notes)
    np.testing.assert_array_equal(table.parse_numbers("value"), np.array(values, dtype=float))


@fast_settings
@given(st.text('a1,.;\t"\n\r #=\x00', max_size=40) | st.binary(max_size=40))
def test_any_file_gives_a_table_or_a_message(read_content, content):
    try:
        table = read_content(content)
        for column in table.columns:
            assert len(table.parse_numbers(column)) == len(table) > 0
    except DataError as error:
        assert "people.csv" in str(error)


def test_a_character_in_another_encoding_matters_only_in_a_column_that_is_used(read_content):
    content = "age,town\n71,Łódź\n".encode("cp1250")
    assert read_content(content).parse_numbers("age").tolist() == [71]
    assert read_content(content, encoding="cp1250").get_text_values("town") == ["Łódź"]
