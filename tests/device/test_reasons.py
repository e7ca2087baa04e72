"""The `Reason` enum, its documentation and its serialisation."""

import json
import re
from pathlib import Path

import msgspec

from benchside.reasons import Reason
from benchside.results import Answer

RESULTS_PAGE = Path(__file__).parents[2] / "docs/results.md"


def test_the_manual_lists_exactly_the_reason_codes():
    tables = (
        RESULTS_PAGE.read_text().partition("## Reasons for `uncertain`")[2].partition("## Exit status")[0]
    )
    first_column = "".join(re.findall(r"^\| (`.*?) \|", tables, re.M))
    assert sorted(re.findall(r"`(\w+)`", first_column)) == sorted(Reason)


def test_a_reason_behaves_as_its_string():
    reason = Reason.TOO_LARGE
    assert reason == str(reason) == f"{reason}" == json.loads(json.dumps(reason)) == "too_large"


def test_a_stored_result_keeps_a_retired_reason():
    stored = b'{"status":"rejected","reason":"dicom"}'
    answer = msgspec.json.decode(stored, type=Answer)
    assert answer.reason == "dicom"
    assert msgspec.json.encode(answer) == stored
