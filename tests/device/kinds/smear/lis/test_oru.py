"""The messages are validated by hl7apy, which shares no code with the encoder."""

import re
from datetime import date

import pytest
from hl7apy.consts import VALIDATION_LEVEL
from hl7apy.parser import parse_message
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from benchside.kinds.smear.counts.commands import AmendCommand, VoidCommand
from benchside.kinds.smear.lis.codes import LOINC
from benchside.kinds.smear.lis.export import encode_current_message
from benchside.kinds.smear.lis.settings import LisSettings
from tests.lis import ParsedMessage
from tests.records import make_cell_answer

ESCAPES = {"F": "|", "S": "^", "R": "~", "T": "&", "E": "\\"}


def export_message(builder, count=None, **lis_keys):
    lis_settings = LisSettings(host="lis", port=1, **lis_keys)
    return ParsedMessage(encode_current_message(builder.db, count or builder.get_count(), lis_settings))


def validate_message(message):
    return parse_message(message.text, validation_level=VALIDATION_LEVEL.STRICT).validate()


@pytest.fixture
def signed_count(journal_builder):
    journal_builder.add_results({"blast": 1, "lymphocyte": 6, "monocyte": 1, "erythroblast": 2}, "27-0412")
    journal_builder.update_counts(
        reference_ranges={"lymphocyte": (20, 45), "monocyte": (2, 12.5)}, classes=("hairy_cell",)
    )
    journal_builder.review_cells([3], "reclassify", "hairy_cell")
    journal_builder.set_patient(id="P7", birth_date=date(1970, 3, 4), sex="female", white_count=5)
    journal_builder.set_film(red_cells={"schistocytes": "2+"}, platelets="decreased", parasites="not_seen")
    return journal_builder.sign_specimen(comment="Auer rods.\nCall the ward.", by="Émilie")


def test_a_signed_count_reports_its_differential(journal_builder, signed_count):
    message = export_message(journal_builder, sending_application="FILM", receiving_application="LAB")
    header = [message.get_field("MSH", number) for number in (3, 5, 9, 11, 12)]
    assert header == ["FILM", "LAB", "ORU^R01^ORU_R01", "P", "2.5.1"]
    assert (message.summary, message.get_field("OBR", 22)) == ("27-0412 F", "20270102090100+0000")
    rows = message.observations
    assert [rows[code][5] for code in ("11282-1", "709-6", "18309-5", "707-0")] == [
        "8",
        "12.5",
        "25.0",
        "0.0",
    ]
    assert rows["737-7"][5:9] == ["62.5", "%^percent^UCUM", "20-45", "H"]
    assert (rows["744-3"][8], rows["709-6"][8]) == ("N", "A")
    assert rows["hairy_cell"][3].endswith("^L")
    assert {(row[11], row[16], row[18]) for row in rows.values()} == {("F", "^Émilie", "leukemia v1")}
    assert message.notes[:2] == ["Auer rods.", "Call the ward."]


def test_the_patient_absolute_counts_and_findings_are_reported(journal_builder, signed_count):
    message = export_message(journal_builder)
    assert [message.get_field("PID", number) for number in (3, 7, 8)] == ["P7", "19700304", "F"]
    rows = message.observations
    assert [rows[code][5] for code in ("26464-8", "26474-7")] == ["4.00", "2.50"]
    assert rows["26499-4"][5:9] == ["0.00", "10*9/L^billion per liter^UCUM", "", "LL"]
    findings = [(rows[code][5], rows[code][8]) for code in ("800-3", "9317-9", "parasites")]
    assert findings == [("2+", "AA"), ("Decreased", "A"), ("Not seen", "")]


@pytest.mark.slow
@pytest.mark.parametrize("version", ["2.5.1", "2.3.1"])
def test_results_and_withdrawals_are_valid_in_each_version(journal_builder, signed_count, version):
    result = export_message(journal_builder, version=version, codes={"blast": "BL"})
    journal_builder.run_command(VoidCommand("Clotted"))
    withdrawal = export_message(journal_builder, version=version)
    assert validate_message(result) and validate_message(withdrawal)
    assert (result.get_field("MSH", 12), withdrawal.summary) == (version, "27-0412 X")
    assert result.get_field("MSH", 10) != withdrawal.get_field("MSH", 10)


@pytest.mark.parametrize(("ranges", "flag"), [({"neutrophil": (40, 75)}, "N"), ({}, "")])
def test_a_class_includes_its_finer_classes(journal_builder, ranges, flag):
    labels = "blast", "neutrophil", "lymphocyte", "platelet"
    for label in ["neutrophil"] * 6 + ["lymphocyte"] * 5 + ["platelet"] * 3:
        journal_builder.add_result(make_cell_answer(label, labels))
    journal_builder.update_counts(reference_ranges=ranges)
    journal_builder.review_cells([1, 2, 3, 4, 5], "reclassify", "neutrophil_segmented")
    journal_builder.review_cells([6], "reclassify", "neutrophil_band")
    journal_builder.review_cells([7], "exclude")
    message = export_message(journal_builder, journal_builder.sign_specimen())
    rows = message.observations
    assert [rows[code][5] for code in ("23761-0", "769-0", "764-1")] == ["60.0", "50.0", "10.0"]
    assert rows["23761-0"][8] == flag and "platelet" not in rows
    assert "on their own: band neutrophil, segmented neutrophil." in message.text
    assert "cells: platelet (3), excluded by a reviewer (1). This is no platelet count." in message.text


def test_local_codes_come_first(journal_builder, signed_count):
    codes = {"Blast": "BL", "hairy cell": "HC^Hairy^99LAB", "lymphocyte_absolute": "LY#", "panel": "DIFF"}
    message = export_message(journal_builder, codes=codes)
    rows, loinc_name = message.observations, LOINC["blast"][1]
    assert (rows["BL"][3], rows["HC"][3]) == (f"BL^{loinc_name}^L^709-6^{loinc_name}^LN", "HC^Hairy^99LAB")
    assert rows["LY#"][5] == "2.50" and message.get_field("OBR", 4).startswith("DIFF^")


def test_a_correction_zeroes_or_deletes_what_it_no_longer_has(journal_builder, signed_count):
    first_id = export_message(journal_builder).get_field("MSH", 10)
    journal_builder.run_command(AmendCommand("It was a monocyte"))
    journal_builder.review_cells([3], "reclassify", "monocyte")
    journal_builder.set_patient(id="P7")
    journal_builder.set_film(red_cells={})
    message = export_message(journal_builder, journal_builder.sign_specimen())
    values = {code: (row[5], row[11]) for code, row in message.observations.items()}
    assert (values["hairy_cell"], values["6742-1"]) == (("0.0", "C"), ("Nothing to report", "C"))
    assert values["800-3"] == values["26474-7"] == ("", "D")
    assert message.summary == "27-0412 C" and "Corrected: It was a monocyte" in message.notes
    assert message.get_field("MSH", 10) != first_id


def test_a_model_with_no_differential_reports_its_labels_under_local_codes(journal_builder):
    journal_builder.add_result(make_cell_answer("lymphocyte", ["lymphocyte", "other"]), model="mine")
    journal_builder.update_counts()
    message = export_message(journal_builder, journal_builder.sign_specimen())
    assert validate_message(message)
    assert message.observations["lymphocyte"][5] == "1" and "^LN" not in message.text


def test_each_loinc_code_is_unique_and_has_its_check_digit():
    assert len({code for code, _ in LOINC.values()}) == len(LOINC)
    for code, _ in LOINC.values():
        digits = [int(digit) for digit in reversed(code.replace("-", ""))]
        assert (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0, code


@pytest.mark.slow
def test_user_text_is_escaped(journal_builder, signed_count):
    def export_with_text(text):
        signature = replace(signed_count.signed, by=text, comment=" ".join(text.splitlines()))
        version = replace(
            signed_count, specimen=text, signed=signature, patient=replace(signed_count.patient, id=text)
        )
        return export_message(journal_builder, replace(signed_count, versions=[version]))

    field_counts = list(map(len, export_with_text("x").rows))

    @settings(derandomize=True, deadline=None, database=None, max_examples=60)
    @given(st.text("|^~\\&é漢 F\x0b\x1c\r\n", max_size=12).map("a{}z".format))
    def check_escaping(user_text):
        message = export_with_text(user_text)
        assert list(map(len, message.rows)) == field_counts
        assert not re.search("[\x0b\x1c\n]", message.text)
        for field in message.get_field("OBR", 3), message.get_field("PID", 3):
            assert not set("^~&") & set(field)
            assert re.sub(r"\\(.)\\", lambda match: ESCAPES[match[1]], field) == re.sub(
                "[\x0b\x1c\r\n]", " ", user_text
            )

    check_escaping()
