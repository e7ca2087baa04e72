"""Orders arrive over MLLP, and give a specimen its patient."""

import contextlib
import socket
from datetime import date

import pytest
from hl7apy.consts import VALIDATION_LEVEL
from hl7apy.parser import parse_message
from hypothesis import given, settings
from hypothesis import strategies as st

from benchside.kinds.smear.counts import commands
from benchside.kinds.smear.counts.count import PatientData
from benchside.kinds.smear.lis.er7 import decode_message
from benchside.kinds.smear.lis.orders import InvalidOrderError, parse_orders
from benchside.kinds.smear.lis.responses import encode_responses
from benchside.kinds.smear.lis.settings import LisSettings, OrderSettings
from benchside.kinds.smear.lis.worklist import list_open_entries
from tests.harness import find_free_port, wait_until
from tests.lis import ParsedMessage, exchange_blocks

WHITE_COUNT = "OBX|1|NM|6690-2^WBC^LN||{}|{}|||||F"
JANE = PatientData(id="P1", birth_date=date(1970, 3, 4), sex="female", white_count=8)


def format_order(
    *segments, control="NW", patient="P1", placer="PL9", accession="A1", header="ORM^O01|7|P|2.3.1"
):
    return "\r".join(
        [
            f"MSH|^~\\&|LIS|LAB|||20270102||{header}",
            f"PID|1||{patient}^^^HOSP&1.2&ISO^MR~X^^^OTHER||Dœ^Jane||19700304|F",
            f"ORC|{control}|{placer}^LIS",
            f"OBR|1|{placer}^LIS|{accession}|DIFF^Film^L",
            *(segments or [WHITE_COUNT.format(8, "10*9/L")]),
        ]
    )


def create_settings(**order_keys):
    return LisSettings(
        host="lis", port=1, codes={"white_count": "LEU"}, orders=OrderSettings(listen="lis:1", **order_keys)
    )


def parse_text(text, encoding="utf-8", **order_keys):
    return parse_orders(decode_message(text.encode(encoding)), create_settings(**order_keys))


@pytest.fixture
def order_port():
    return find_free_port()


@pytest.fixture
def send_order(appliance, order_port):
    """Starts `appliance`. `send_order(...)` sends `format_order(...)`, and returns MSA-1."""
    appliance.start(orders={"listen": f"127.0.0.1:{order_port}"})
    return lambda *segments, **fields: exchange_blocks(
        order_port, format_order(*segments, **fields)
    ).get_field("MSA", 1)


def test_an_order_gives_a_specimen_its_patient_and_is_quoted_in_the_result(appliance, lis, send_order):
    assert send_order() == send_order() == "AA"
    assert len(list_open_entries(appliance.builder.db)) == 1
    assert appliance.builder.get_count(appliance.add_specimen("A1")).patient == JANE
    appliance.sign_specimen(1)
    [result] = wait_until(lambda: lis.received)
    assert result.list_rows("PID")[0][3:6] == ["P1^^^HOSP&1.2&ISO^MR", "", "Dœ^Jane"]
    assert result.list_rows("OBR")[0][2:5] == ["PL9^LIS", "A1", "DIFF^Film^L"]
    assert result.observations["26474-7"][5] == "8.00"
    assert list_open_entries(appliance.builder.db) == []


def test_a_late_order_is_applied_and_can_be_changed_until_signing(appliance, send_order):
    appliance.add_specimen("A1")
    send_order("NTE|1")
    assert appliance.builder.get_count().patient.white_count is None
    send_order(control="XO")
    assert appliance.builder.get_count().patient == JANE
    appliance.sign_specimen(1)
    send_order(WHITE_COUNT.format(80, "10*9/L"), control="XO")
    assert appliance.builder.get_count().patient == JANE


def test_an_order_for_a_reused_name_waits_for_its_own_specimen(appliance, send_order):
    appliance.add_specimen("A1")
    appliance.builder.db.execute("UPDATE specimens SET steady = steady - 1e7")
    send_order()
    assert appliance.builder.get_count().patient is None
    assert appliance.builder.get_count(appliance.add_specimen("A1")).patient == JANE


def test_orders_for_two_patients_block_signing_until_one_is_cancelled(appliance, send_order):
    send_order()
    send_order(patient="P2", placer="PL10")
    assert appliance.builder.get_count(appliance.add_specimen("A1")).patient is None
    assert "several patients" in appliance.sign_specimen(1)
    send_order(control="CA", accession="")
    assert appliance.builder.get_count().patient.id == "P2"
    assert appliance.sign_specimen(1) is None


def test_an_edit_of_the_first_orders_data_does_not_choose_between_two_patients(appliance, send_order):
    send_order()
    revision = appliance.builder.get_count(appliance.add_specimen("A1")).revision
    appliance.run_command(1, commands.SetPatientCommand(revision, PatientData(id="P1", white_count=5)))
    send_order(patient="P2", placer="PL10")
    assert "several patients" in appliance.sign_specimen(1)


def test_a_wrong_order_is_on_the_worklist_again_during_an_amendment(appliance, send_order):
    send_order()
    appliance.sign_specimen(appliance.add_specimen("A1"))
    appliance.run_command(1, commands.AmendCommand("Wrong patient"))
    assert len(list_open_entries(appliance.builder.db)) == 1


def test_a_typed_patient_that_contradicts_the_order_blocks_signing(appliance, send_order):
    revision = appliance.builder.get_count(appliance.add_specimen("A1")).revision
    appliance.run_command(1, commands.SetPatientCommand(revision, PatientData(id="P2")))
    send_order()
    assert "another patient" in appliance.sign_specimen(1)
    assert appliance.send_request("remove_order", 1) is None
    assert appliance.sign_specimen(1) is None and appliance.builder.get_count().patient.id == "P2"


def test_the_order_of_a_voided_specimen_goes_to_its_successor(appliance, send_order):
    send_order()
    appliance.run_command(appliance.add_specimen("A1"), commands.VoidCommand("Bad stain"))
    assert appliance.builder.get_count(appliance.add_specimen("A1")).patient == JANE


def test_an_expired_order_is_deleted(appliance, send_order):
    send_order()
    appliance.builder.db.execute("UPDATE lis_orders SET steady = steady - 8 * 86400")
    assert appliance.builder.get_count(appliance.add_specimen("A1")).patient is None
    assert list_open_entries(appliance.builder.db) == []


def test_a_bad_message_is_refused_with_its_cause(appliance, send_order, order_port):
    for text, ack_code, cause in [
        ("hello", "AE", "does not begin with MSH"),
        (format_order(header="ADT^A01|7|P|2.5.1"), "AR", "MSH-9 must be"),
        (format_order(header="ORM^O01|7|T|2.5.1"), "AR", "needs lis.test_mode"),
        (format_order(accession="", placer=""), "AE", "no accession number"),
        (format_order(control="ZZ"), "AE", "ORC-1 must be"),
        (format_order("PID|2||P2"), "AE", "more than one patient"),
        (format_order(patient="P" * 101), "AE", "too long"),
    ]:
        response = exchange_blocks(order_port, text)
        assert response.get_field("MSA", 1) == ack_code and cause in response.get_field("MSA", 3)
        assert cause in appliance.get_warnings()
    assert list_open_entries(appliance.builder.db) == []
    assert send_order() == "AA" and appliance.get_warnings() == ""


@pytest.mark.parametrize(("host", "allow"), [("127.0.0.2", []), ("127.0.0.1", ["127.0.1.0/24"])])
def test_only_the_lis_may_send_orders(appliance, order_port, host, allow):
    appliance.start(host=host, orders={"listen": f"127.0.0.1:{order_port}", "allow": allow})
    assert exchange_blocks(order_port, format_order()) is None
    assert "orders from 127.0.0.1 are refused" in appliance.get_warnings()
    assert list_open_entries(appliance.builder.db) == []


def test_a_port_in_use_is_named_in_the_status(appliance):
    with socket.create_server(("127.0.0.1", 0)) as server:
        appliance.start(orders={"listen": f"127.0.0.1:{server.getsockname()[1]}"})
        assert "address already in use" in appliance.get_warnings()


def test_an_oml_is_read_by_its_specimen_and_filtered_by_test():
    text = "\r".join(
        [
            "MSH|^~\\&|LIS||||2027||OML^O21^OML_O21|7|P|2.5.1||||||8859/1",
            "PID|1||P1||Müller^Jo||197003041230+0100|f",
            *("ORC|NW|PL1", "OBR|1|PL1|F1|CBC", WHITE_COUNT.format(8, "10*9/L"), "SPM|1|^A1"),
            *("ORC|NW|PL2", "TQ1|||||||||S", "OBR|2|PL2|F2|DIFF", "SPM|1|A1&LAB"),
            *("ORC|PR|PL0", "OBR|3|PL0|F0|DIFF", WHITE_COUNT.format(99, "10*9/L"), "SPM|1|A1"),
        ]
    )
    [(action, order, warnings)] = parse_text(text, "latin-1", tests=("DIFF",))
    assert (action, order.accession, order.placer_id, order.is_urgent, warnings) == (
        "add",
        "A1",
        "PL2",
        True,
        [],
    )
    assert (order.patient, order.display_name) == (JANE, "Müller, Jo")
    assert [change.order.accession for change in parse_text(text, "latin-1", accession_field="OBR-3")] == [
        "F1",
        "F2",
    ]


@pytest.mark.parametrize(
    ("value", "unit", "expected"),
    [
        *(
            ("8.5", unit, 8.5)
            for unit in ("10*9/L", "x10^9/L", "10\\S\\9/L", "10E9/L", "10*3/uL", "K/µL", "/nL")
        ),
        ("8500", "/uL", 8.5),
        *((value, "10*9/L", None) for value in ("8500", "8,5", ">400", "0", "nan", "")),
        *(("8.5", unit, None) for unit in ("", "%", "10*12/L")),
    ],
)
def test_a_white_count_is_converted_or_left_out_with_a_warning(value, unit, expected):
    [change] = parse_text(format_order(f"OBX|1|NM|LEU||{value}|{unit}"))
    assert (change.order.patient.white_count, bool(change.warnings)) == (expected, expected is None)


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [("|", ["ORL AA"]), ("AL|NE", ["ACK CA"]), ("AL|AL", ["ACK CA", "ORL AA"]), ("ER|SU", ["ORL AA"])],
)
def test_the_acknowledgements_follow_msh_15_and_16(conditions, expected):
    request = decode_message(format_order(header=f"OML^O21|7|P|2.5.1|||{conditions}").encode())
    responses = map(ParsedMessage, encode_responses(request, create_settings(), None))
    assert [f"{item.get_field('MSH', 9)[:3]} {item.get_field('MSA', 1)}" for item in responses] == expected


@pytest.mark.slow
@pytest.mark.parametrize("header", ["ORM^O01|7|P|2.3.1", "OML^O21|7|P|2.5.1"])
def test_a_refusal_is_valid_in_the_senders_version(header):
    text = format_order(control="ZZ", header=header)
    with pytest.raises(InvalidOrderError) as error:
        parse_text(text)
    [response] = encode_responses(decode_message(text.encode()), create_settings(), error.value)
    assert parse_message(response.decode(), validation_level=VALIDATION_LEVEL.STRICT).validate()


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.integers(9, 200), st.integers(0, 9), st.text("|^~\\&\r0.é\x00", max_size=6))
def test_a_damaged_order_is_read_or_refused(offset, deleted_length, inserted_text):
    text = format_order()
    with contextlib.suppress(InvalidOrderError):
        for change in parse_text(text[:offset] + inserted_text + text[offset + deleted_length :]):
            assert change.order.accession and "\x00" not in change.order.accession + change.order.display_name
