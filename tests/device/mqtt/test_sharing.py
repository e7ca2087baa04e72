"""Several boards on one site."""

import json

from benchside.config import Config
from benchside.doctor.broker import check_broker
from benchside.mqtt.settings import MqttSettings
from tests.harness import Broker, Publisher, wait_until


def test_two_boards_split_the_work_and_a_dead_boards_requests_are_recovered(
    make_daemon, broker, enter_context, cell_bytes, run_cli
):
    client = enter_context(Publisher(broker, "benchside/lab/result/#", "answers"))
    # The first board's session starts with a non-shared subscription, which it must unsubscribe from.
    first_daemon = make_daemon("one", appliance="one", mqtt={"url": broker.url}).start()
    shared_settings = {"url": broker.url, "share": "boards"}
    first_daemon.reload(mqtt=shared_settings)
    second_daemon = make_daemon("two", appliance="two", mqtt=shared_settings).start()
    for index in range(40):
        client.publish_request(f"leukemia/{index}", cell_bytes())
    wait_until(lambda: len(client.messages) >= 40)
    assert (first_daemon.get_status().done, second_daemon.get_status().done) == (20, 20)
    assert "is online" in run_cli("recover", "two", "--mqtt", broker.url, status=1).stderr
    assert "has no shared session" in run_cli("recover", "three", "--mqtt", broker.url, status=1).stderr

    second_daemon.kill()
    for index in range(40, 80):
        client.publish_request(f"leukemia/{index}", cell_bytes(), ResponseTopic="answers")
    first_daemon.wait_for_status(lambda status: status.done == 40 and "board two is down" in status.line)
    assert json.loads(run_cli("recover", "two", "--mqtt", broker.url, "--json").stdout)["recovered"] == 20
    for index in range(80, 90):
        client.publish_request(f"leukemia/{index}", cell_bytes())
    assert {client.wait_for_result(f"leukemia/{index}")["status"] for index in range(90)} == {"ok"}
    wait_until(lambda: len({result["id"] for result in client.get_payloads("answers")}) == 40)
    assert first_daemon.wait_for_status(lambda status: not status.troubles).done == 70


def test_shared_requests_stay_on_the_broker_if_no_board_is_left(
    make_daemon, broker, publisher, cell_bytes, run_cli
):
    daemon = make_daemon(appliance="only", mqtt={"url": broker.url, "share": "boards"}).start()
    daemon.stop()
    publisher.publish_request("leukemia/a", cell_bytes()).wait_for_publish()
    assert "no other board" in run_cli("recover", "only", "--mqtt", broker.url, status=1).stderr
    daemon.start()
    assert publisher.wait_for_result("leukemia/a")["status"] == "ok"


def test_two_daemons_with_the_same_name_report_the_conflict(make_daemon, broker):
    first, second = (
        make_daemon(directory_name, appliance="twin", mqtt={"url": broker.url}).start()
        for directory_name in "ab"
    )
    for daemon in (first, second):
        daemon.wait_for_status(lambda status: status.troubles == ["another daemon is named twin"])
    second.stop()
    first.wait_for_status(lambda status: not status.troubles)


def test_a_sharing_board_reports_that_a_broker_restart_may_have_lost_requests(make_daemon, broker):
    daemon = make_daemon(mqtt={"url": broker.url, "share": "boards"}).start()
    broker.stop()
    broker.start()
    daemon.wait_for_status(lambda status: "keeps no shared subscription" in status.line)
    daemon.reload()
    assert not daemon.get_status().troubles


def test_an_acl_without_hand_offs_loses_no_request_and_is_named(
    make_daemon, tmp_path, enter_context, cell_bytes
):
    kinds = "request", "result", "specimen", "status", "session"
    (tmp_path / "acl").write_text("".join(f"topic benchside/+/{kind}/#\n" for kind in kinds))
    broker = enter_context(Broker(tmp_path / "broker", f"acl_file {tmp_path / 'acl'}"))
    client = enter_context(Publisher(broker, "benchside/lab/result/#", "benchside/lab/specimen/#"))
    settings = {"url": broker.url, "share": "boards"}
    boards = [make_daemon(name, appliance=name, mqtt=settings).start() for name in ("one", "two")]
    for index in range(4):
        client.publish_request(f"leukemia/S1/{index}", cell_bytes(seed=index))
    assert {client.wait_for_result(f"leukemia/S1/{index}")["specimen"] for index in range(4)} == {"S1"}
    assert any("refuses hand-offs" in board.get_status().line for board in boards)
    wait_until(
        lambda: any(count["partial"] for count in client.get_payloads("benchside/lab/specimen/leukemia/S1"))
    )
    findings = check_broker(Config(mqtt=MqttSettings(**settings)), daemon_connected=True)
    assert "broker.acl" in [finding.code for finding in findings]
