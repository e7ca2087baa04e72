import csv
import io
import json
from contextlib import suppress
from datetime import date, datetime, timedelta, timezone

import cv2
import pytest
from click.testing import CliRunner
from hypothesis import example, given, settings
from hypothesis import strategies as st

from benchside.commands.main import main
from benchside.commands.results import parse_time
from benchside.errors import UsageError
from benchside.imaging.decode import read_image
from benchside.journal.database import transaction
from benchside.kinds.smear.synthetic import draw_field
from benchside.results import make_rejected_answer
from benchside_training.datasets.reading import read_dataset
from tests.records import BASE_TIMESTAMP, make_field_answer


@pytest.fixture
def run_results(journal_builder):
    def run_command(*arguments, status=0):
        invocation = CliRunner().invoke(
            main, ["results", "--data", str(journal_builder.data_directory.root), *map(str, arguments)]
        )
        assert invocation.exit_code == status, invocation.output
        return invocation.stderr if status else invocation.stdout_bytes.decode()

    return run_command


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", "abcd"),
        ("--since 2027-01-02T10:00Z", "bcd"),
        ("--until 2027-01-02T12:00+01:00", "ab"),
        ("--since 2027-01-02T10:00Z --until 2027-01-02T11:30Z", "bc"),
        ("--since 2028-01-01", ""),
        ("--specimen S2", "bc"),
        ("--model all", "d"),
        ("--status rejected", "c"),
        ("--status OK --status uncertain --specimen S2", "b"),
        ("--last 2", "cd"),
    ],
)
def test_filters(journal_builder, run_results, options, expected):
    journal_builder.add_result("blast", "S1", name="a")
    journal_builder.add_result("blast?", "S2", name="b", at=BASE_TIMESTAMP + 3600)
    journal_builder.add_result(
        make_rejected_answer("empty", "the file is empty"), "S2", name="c", at=BASE_TIMESTAMP + 7200
    )
    journal_builder.add_result("blast", None, name="d", at=BASE_TIMESTAMP + 10_800, model="all")
    assert (
        "".join(json.loads(line)["id"] for line in run_results("--json", *options.split()).splitlines())
        == expected
    )


@pytest.mark.parametrize("name", ["Émilie.jpg", "e\N{COMBINING ACUTE ACCENT}milie.JPG", "2"])
def test_an_image_is_found_by_its_name_or_id(journal_builder, run_results, name):
    for stored_name in ("not Émilie.jpg", "Émilie.jpg", "12.jpg"):
        journal_builder.add_result("blast", name=stored_name)
    assert json.loads(run_results("--json", "--id", name))["id"] == "Émilie.jpg"


def test_a_pending_image_is_distinguished_from_an_unknown_one(journal_builder, run_results):
    journal_builder.enqueue_input("S1", name="soon.jpg")
    invocation = CliRunner().invoke(
        main, ["results", "--data", str(journal_builder.data_directory.root), "--id", "soon.jpg"]
    )
    assert "Image 1 is stored, and waits for its answer" in invocation.stderr
    assert "the journal has no image 'never.jpg'" in run_results("--id", "never.jpg", status=1)


@pytest.mark.slow
def test_a_long_listing_is_complete_and_in_order(journal_builder, run_results):
    with transaction(journal_builder.db):
        journal_builder.add_results({"blast": 2100})
    assert [json.loads(line)["id"] for line in run_results("--json").splitlines()] == [
        f"{image_id}.jpg" for image_id in range(1, 2101)
    ]


def test_names_are_escaped_for_spreadsheets_and_terminals(journal_builder, run_results):
    names = ["=1+1", "+1", "-1", "@A1", "\t=1", " =1", 'a,"b"\r=1', "a\x1b[2J\nb"]
    for name in names:
        journal_builder.add_result("blast", name, name=name)
    rows = list(csv.DictReader(io.StringIO(run_results("--csv"), newline="")))
    expected = ["'=1+1", "'+1", "'-1", "'@A1", "'\t'=1", "' =1", 'a,"b"\r\'=1', names[7]]
    assert [row["id"] for row in rows] == [row["specimen"] for row in rows] == expected
    assert (rows[0]["label"], rows[0]["probability"]) == ("blast", "0.948")
    assert all(line.isprintable() for line in run_results().split("\n")) and run_results().count("\n") == len(
        names
    )


def test_a_field_is_one_row_or_one_for_each_cell(journal_builder, run_results):
    journal_builder.add_result(make_field_answer(["blast", "monocyte?"], [(1, 2, 3, 4), (5, 6, 7, 8)]))
    [field_row] = csv.DictReader(io.StringIO(run_results("--csv")))
    assert (field_row["status"], field_row["label"], field_row["cells"]) == ("uncertain", "", "2")
    cells = [
        (row["label"], row["status"], row["box"])
        for row in csv.DictReader(io.StringIO(run_results("--cells")))
    ]
    assert cells == [("blast", "ok", "1 2 3 4"), ("monocyte", "uncertain", "5 6 7 8")]


@pytest.mark.parametrize("date_text", ["2027-01-02", "2027/1/2", " 2027.01.02 "])
def test_a_date_is_a_whole_local_day(date_text):
    assert parse_time(date_text, now=0) == datetime(2027, 1, 2).timestamp()
    assert parse_time(date_text, now=0, end_of_day=True) == datetime(2027, 1, 3).timestamp()


def test_an_age_is_relative_to_now_and_an_ambiguous_date_is_rejected(run_results):
    assert parse_time("2H", now=10_000) == 2800
    assert "write 2027-01-31" in run_results("--since", "01/02/2027", status=2)
    assert "is later than" in run_results("--since", "1h", "--until", "2h", status=2)


@settings(derandomize=True, deadline=None, database=None)
@given(st.text() | st.from_regex(r"\d{4}-\d\d?-\d\d?([ T][\d:+Z.-]{0,14})?", fullmatch=True))
@example("2027-01-31")
@example("2028-02-29")
def test_any_text_is_a_time_or_a_usage_error(text):
    try:
        timestamp = parse_time(text, now=BASE_TIMESTAMP, end_of_day=True)
    except UsageError as error:
        assert repr(text) in str(error)
        assert not is_iso_date(text), "a valid date was rejected"
    else:
        assert isinstance(timestamp, float)


def is_iso_date(text):
    """Return whether `text` is a YYYY-MM-DD date in a year that no time zone pushes out of range."""
    with suppress(ValueError):
        parsed_date = date.fromisoformat(text)
        return parsed_date.isoformat() == text and 1 < parsed_date.year < 9999
    return False


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.datetimes(datetime(1971, 1, 1), datetime(2200, 1, 1)),
    st.none() | st.integers(-12 * 60, 14 * 60).map(lambda minutes: timezone(timedelta(minutes=minutes))),
    st.sampled_from("T "),
    st.sampled_from("-/."),
)
def test_any_valid_time_parses_to_its_timestamp(moment, time_zone, time_separator, date_separator):
    expected = moment.replace(microsecond=0, tzinfo=time_zone, fold=0)
    text = expected.isoformat(time_separator).replace("-", date_separator, 2)
    assert parse_time(text, now=BASE_TIMESTAMP, end_of_day=True) == expected.timestamp()


def test_reviewed_cells_become_a_data_set_that_train_reads(
    journal_builder, run_results, cell_bytes, tmp_path
):
    synthetic_field = draw_field(["blast", "lymphocyte"], width=400, height=300, um_per_pixel=0.2)
    data = cv2.imencode(".png", synthetic_field.pixels)[1].tobytes()
    journal_builder.add_result(
        make_field_answer(["lymphocyte", "monocyte"], synthetic_field.boxes, (400, 300), 0.2),
        "open",
        data=data,
    )
    journal_builder.add_result("monocyte", "../signed", data=cell_bytes("monocyte"))
    journal_builder.add_result("smudge", "../signed", data=cell_bytes("blast"))
    journal_builder.add_result("monocyte", "again", data=cell_bytes("monocyte"))
    journal_builder.add_result("blast", "again", data=cell_bytes("blast", 1))
    journal_builder.update_counts()
    export_directory = tmp_path / "reviewed"
    assert "no reviewed cell" in run_results("--export", export_directory, status=1)
    journal_builder.review_cells([1], "reclassify", "blast", at=BASE_TIMESTAMP)
    journal_builder.review_cells([6], "confirm", specimen_id=3, at=BASE_TIMESTAMP)
    journal_builder.review_cells([5], "confirm", specimen_id=3, at=BASE_TIMESTAMP)
    journal_builder.review_cells([3], "confirm", specimen_id=2, by="Grace", at=BASE_TIMESTAMP)
    journal_builder.review_cells([4], "exclude", specimen_id=2, at=BASE_TIMESTAMP)
    journal_builder.sign_specimen(2, by="Grace", at=BASE_TIMESTAMP + 1)
    journal_builder.db.execute("DELETE FROM originals WHERE image_id = 5")

    assert "1 blast, 1 monocyte; specimens: 2" in run_results("--export", export_directory)
    corrected, signed = read_dataset(export_directory).samples
    assert (corrected.label, corrected.patient, corrected.columns["review"]) == ("blast", "open", "corrected")
    assert (signed.label, signed.patient, signed.columns["reviewer"]) == ("monocyte", "../signed", "Grace")
    image = corrected.load_image()
    assert image.shape == (360, 360, 3)
    assert (image[90:270, 90:270, 1] < 85).sum() * 0.1**2 == pytest.approx(135, rel=0.25), "a blast's nucleus"
    (tmp_path / "sent.jpg").write_bytes(cell_bytes("monocyte"))
    assert (signed.load_image() == read_image(tmp_path / "sent.jpg")).all()
    assert "nothing is overwritten" in run_results("--export", export_directory, status=2)
