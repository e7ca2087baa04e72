"""A real daemon and the commands, against the MLLP server of hl7apy and a scripted one."""

import contextlib
import json
import shutil
import threading

import httpx
import pytest
from click.testing import CliRunner
from hl7apy.mllp import AbstractHandler, MLLPServer

from benchside.commands.main import main
from benchside.config import load_config
from benchside.journal.database import open_journal_readonly
from benchside.kinds.smear.counts.commands import AmendCommand, ReviewRequest, SignCommand, send_review
from benchside.kinds.smear.counts.queries import load_specimen
from benchside.kinds.smear.lis.checks import check_lis
from benchside.page.logins import set_password
from tests.harness import find_free_port
from tests.lis import ACCEPTANCE, ParsedMessage, frame_ack
from tests.records import JournalBuilder


@contextlib.contextmanager
def serve_hl7apy(port):
    """Accept every ORU^R01 on `port`, and yield the list of their summaries."""
    summaries = []

    class Handler(AbstractHandler):
        def reply(self):
            message = ParsedMessage(self.incoming_message.encode())
            summaries.append(message.summary)
            return ACCEPTANCE.format(id=message.get_field("MSH", 10))

    with MLLPServer("127.0.0.1", port, {"ORU^R01^ORU_R01": (Handler,)}) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield summaries
        finally:
            server.shutdown()


def start_daemon(make_daemon, **config):
    daemon = make_daemon(**config)
    builder = JournalBuilder(daemon.data_directory.root)
    for name in ("P1", "P2"):
        builder.add_result("lymphocyte", name)
    builder.update_counts()
    builder.db.close()
    return daemon.start()


def sign_specimen(daemon, specimen_id):
    with contextlib.closing(open_journal_readonly(daemon.data_directory)) as journal:
        command = SignCommand(
            load_specimen(journal, specimen_id).count.revision, "Très typique", "Leukopenia"
        )
    assert send_review(daemon.data_directory, ReviewRequest(specimen_id, "Ada", command)).refusal is None


def get_findings(config_file):
    return {finding.code: finding.message for finding in check_lis(load_config(config_file))}


def invoke_cli(config_file, *arguments, status=0):
    result = CliRunner().invoke(
        main, [*map(str, arguments), "--config", str(config_file)], catch_exceptions=False
    )
    assert result.exit_code == status, result.output
    return result.stdout + result.stderr


def test_the_lis_keeps_the_correction_through_an_outage_a_crash_and_a_restore(make_daemon, run_cli, tmp_path):
    port = find_free_port()
    daemon = start_daemon(make_daemon, lis={"host": "127.0.0.1", "port": port})
    sign_specimen(daemon, 1)
    run_cli("backup", tmp_path / "backup", "--config", daemon.config_file)
    send_review(daemon.data_directory, ReviewRequest(1, "Ada", AmendCommand("A typing mistake")))
    sign_specimen(daemon, 1)
    daemon.wait_for_status(lambda status: "(connection refused), with 1 signed count" in status.line)
    assert "lis.unreachable" in get_findings(daemon.config_file)
    daemon.kill()
    with serve_hl7apy(port) as summaries:
        daemon.start().wait_for_status(lambda status: status.outbox == 0 and "LIS" not in status.line)
        daemon.stop()
        shutil.rmtree(daemon.data_directory.root)
        (tmp_path / "backup").rename(daemon.data_directory.root)
        sign_specimen(daemon.start(), 2)
        assert "2 signed counts held after a restore" in daemon.get_status().line
        assert list(get_findings(daemon.config_file)) == ["lis.reachable", "lis.held"]
        assert "has stopped" in invoke_cli(daemon.config_file, "lis", "discard", "--specimen", "P1")
        invoke_cli(daemon.config_file, "lis", "release", "--restored")
        daemon.wait_for_status(lambda status: status.outbox == 0)
    assert summaries == ["P1 C", "P2 C"]


def test_the_words_of_the_lis_are_shown_only_behind_the_login(make_daemon, lis):
    lis.reply = frame_ack("MSA|AE|{id}|No order for <DOE>, see C:\\.spool\\in")
    daemon = start_daemon(make_daemon, http=f"127.0.0.1:{find_free_port()}")
    sign_specimen(daemon, 1)
    daemon.reload(lis={"host": "127.0.0.1", "port": lis.port})
    sign_specimen(daemon, 2)
    status = daemon.wait_for_status(lambda status: "has refused 1 signed count" in status.line)
    findings = get_findings(daemon.config_file)
    with httpx.Client(base_url=status.page, headers={"X-Benchside": "1"}, timeout=60) as client:
        pages = {
            path: client.get(path).text
            for path in ("/healthz", "/specimens", "/specimens/2", "/specimens/2/report", "/lis")
        }
        assert "lis.refused" in findings and "DOE" not in f"{status} {findings} {daemon.log} {pages}"
        assert "LIS: Refused" in pages["/specimens/2/report"]
        assert "LIS: Refused" in pages["/specimens"] and "LIS: Not sent" in pages["/specimens"]
        assert client.post("/lis/discard/2").status_code == 401

        set_password(daemon.data_directory, "Ada", "correct horse")
        client.post("/login", json={"name": "Ada", "password": "correct horse"})
        assert all("No order for &lt;DOE&gt;" in client.get(path).text for path in ("/specimens/2", "/lis"))
        assert "<DOE>" in invoke_cli(daemon.config_file, "lis", "pending")
        assert [client.post(f"/lis/{path}").status_code for path in ("release/2", "erase/2")] == [409, 400]
    lis.reply = ACCEPTANCE
    assert "P2" not in invoke_cli(daemon.config_file, "lis", "resend", "--since", "2020-01-01", "--unsent")
    daemon.wait_for_status(lambda status: status.outbox == 0 and "LIS" not in status.line)
    assert set(lis.summaries) == {"P1 F", "P2 F"}
    audit = invoke_cli(daemon.config_file, "specimens", "--specimen", "P2", "--audit", "--json")
    assert [json.loads(line)["action"] for line in audit.splitlines()] == [
        "sign",
        "lis_queued",
        "lis_refused",
        "lis_accepted",
    ]


def test_the_test_message_needs_no_daemon(lis, tmp_path):
    config_file = tmp_path / "config.yaml"
    config_file.write_text(
        f"lis: {{host: 127.0.0.1, port: {lis.port}, version: 2.3.1, codes: {{blast: BL, blsat: X}}}}"
    )
    assert "accepted" in invoke_cli(config_file, "lis", "test", "--accession", "T1")
    [message] = lis.received
    assert (message.summary, message.get_field("MSH", 11), message.get_field("MSH", 12)) == (
        "T1 F",
        "T",
        "2.3.1",
    )
    assert message.observations["23761-0"][5] == "60.0" and "BL" in message.observations
    lis.reply = frame_ack("MSA|AR|{id}|Unknown sender")
    assert "refused: AR Unknown sender" in invoke_cli(config_file, "lis", "test", status=1)
    assert "\nOBX|1|" in invoke_cli(config_file, "lis", "test", "--print") and len(lis.received) == 2
    assert "blsat" in get_findings(config_file)["lis.unknown_code"]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("version: 2.4", "choose from"),
        ("accession_pattern: '('", "no regular expression"),
        ("codes: {blast: X, monocyte: X^Monocytes}", "X is used 2 times"),
        ("codes: {blast: ^Blasts}", "write CODE or CODE^text^system"),
        ("ca_file: ca.pem", "need tls: true"),
        ("orders: {listen: 2575}", "write HOST:PORT"),
        ("orders: {listen: 'localhost:2575', allow: [lis]}", "allow cannot hold 'lis'"),
    ],
)
def test_an_invalid_setting_is_named(tmp_path, keys, cause):
    (tmp_path / "config.yaml").write_text(f"lis: {{host: localhost, port: 1, {keys}}}")
    assert cause in invoke_cli(tmp_path / "config.yaml", "lis", "test", "--print", status=2)
