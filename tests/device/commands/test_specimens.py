import csv
import io
import json

import pytest
from click.testing import CliRunner

from benchside.commands.main import main
from benchside.kinds.smear.counts.commands import AmendCommand
from tests.records import JournalBuilder


@pytest.fixture
def run_specimens(tmp_path):
    builder = JournalBuilder(tmp_path)
    for name in ("=P1", "amended", "open"):
        builder.add_results({"blast": 1, "lymphocyte": 3}, name)
    builder.update_counts()
    builder.sign_specimen(1, "@first\nsecond")
    builder.sign_specimen(2)
    builder.run_command(AmendCommand("A second look"), 2)
    builder.review_cells([6], "reclassify", "blast", specimen_id=2, by="Grace")
    builder.db.close()
    return lambda *options: CliRunner().invoke(main, ["specimens", "--data", str(tmp_path), *options])


def test_each_specimen_has_a_line_of_text_or_json(run_specimens):
    assert "leukemia/=P1: version 1 signed by Ada; 3 lymphocyte, 1 blast. Flagged" in run_specimens().stdout
    counts = [json.loads(line) for line in run_specimens("--json").stdout.splitlines()]
    assert [(count["specimen"], len(count["versions"])) for count in counts] == [
        ("=P1", 1),
        ("amended", 1),
        ("open", 0),
    ]
    assert run_specimens("--since", "2027-02-01").stdout == ""


def test_the_table_has_signed_figures_only_and_no_formula(run_specimens):
    signed, amended, unsigned = csv.DictReader(io.StringIO(run_specimens("--csv").stdout))
    assert (signed["specimen"], signed["comment"], signed["blast_percent"]) == (
        "'=P1",
        "'@first\nsecond",
        "25.0",
    )
    assert (amended["state"], amended["version"], amended["blast_cells"]) == ("amending", "1", "1")
    assert (unsigned["state"], unsigned["blast_cells"]) == ("open", "")


def test_only_signed_specimens_have_an_hl7_message(run_specimens):
    messages = run_specimens("--hl7").stdout_bytes.splitlines()
    assert [line.split(b"|")[3] for line in messages if line.startswith(b"OBR")] == [b"=P1", b"amended"]


def test_the_audit_lists_the_user_action_and_time(run_specimens):
    rows = list(csv.DictReader(io.StringIO(run_specimens("--audit", "--specimen", "amended").stdout)))
    assert [(row["by"], row["action"], row["note"]) for row in rows] == [
        ("Ada", "confirm", ""),
        ("Ada", "sign", ""),
        ("Ada", "amend", "A second look"),
        ("Grace", "reclassify", ""),
    ]
    assert [rows[3][key] for key in ("at", "image", "before", "after")] == [
        "2027-01-02T09:01:00.000Z",
        "6.jpg",
        "lymphocyte",
        "blast",
    ]


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [(["--specimen", "P9"], 1, "no specimen named"), (["--csv", "--hl7"], 2, "choose one")],
)
def test_an_invalid_invocation_reports_its_cause(run_specimens, options, status, cause):
    invocation = run_specimens(*options)
    assert (invocation.exit_code, cause in invocation.stderr) == (status, True)
