"""The shipped Mosquitto config and ACL, under the real broker."""

import json
import queue

import paho.mqtt.client as mqtt
import pytest
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties

from benchside.imaging.limits import DEFAULT_LIMITS, MIB
from benchside.mqtt.topics import SiteTopics
from tests.harness import wait_until
from tests.systemd.lab_broker import LabBroker

LAB_TOPICS = SiteTopics("lab")
END_TOPIC = LAB_TOPICS.format_status_topic("end")
HANDOFF_TOPIC = LAB_TOPICS.format_handoff_topic("board1", "1", "leukemia/S1/c1")


class MqttClient:
    def __init__(self, broker, user, *filters, password=None, session="", tls=False):
        self.events, self.messages = queue.SimpleQueue(), queue.SimpleQueue()
        self.paho = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2, session, protocol=mqtt.MQTTv5)
        if user:
            self.paho.username_pw_set(user, password or f"{user}-secret")
        if tls:
            self.paho.tls_set(broker.directory / "broker.crt")
        self.paho.on_connect = self.paho.on_subscribe = self.paho.on_publish = self._record_reason
        self.paho.on_message = lambda client, data, message: self.messages.put(message)
        properties = Properties(PacketTypes.CONNECT)
        properties.SessionExpiryInterval = 3600 if session else 0
        port = broker.tls_port if tls else broker.port
        self.paho.connect("127.0.0.1", port, clean_start=not session, properties=properties)
        self.paho.loop_start()
        broker.clients.append(self)
        self.connect_reason = self.events.get(timeout=30)
        if filters:
            self.paho.subscribe([(topic, 1) for topic in (*filters, END_TOPIC)])
            self.events.get(timeout=30)

    def _record_reason(self, client, data, packet_id, reason, properties):
        self.events.put(reason)

    def publish(self, topic, payload=b"x", *, qos=1, retain=False):
        """Publish `payload` to `topic`, and return whether the broker accepted it."""
        self.paho.publish(topic, payload, qos, retain)
        return not self.events.get(timeout=60).is_failure

    def receive_until_end(self):
        """Return the messages received before `END_TOPIC`.

        The broker preserves order, so a message that has not arrived by then was withheld.
        """
        received = []
        while (message := self.messages.get(timeout=60)).topic != END_TOPIC:
            received.append(message)
        return received

    def disconnect(self):
        self.paho.disconnect()
        self.paho.loop_stop()


@pytest.fixture
def broker(tmp_path, slow_fixture):
    with LabBroker(tmp_path) as broker:
        broker.clients = []
        yield broker
        for client in broker.clients:
            client.disconnect()


def receive_topics(client):
    return {message.topic for message in client.receive_until_end()}


def test_only_a_valid_login_connects_with_or_without_tls(broker):
    for tls in (False, True):
        assert MqttClient(broker, None, tls=tls).connect_reason.is_failure
        assert MqttClient(broker, "scope1", password="guess", tls=tls).connect_reason.is_failure
        assert not MqttClient(broker, "scope1", tls=tls).connect_reason.is_failure


def test_a_device_reads_its_own_results_and_no_image_however_it_subscribes(broker):
    request = "benchside/lab/request/leukemia/S1/scope1/c17"
    own_topics = {
        "benchside/lab/result/leukemia/S1/scope1/c17",
        LAB_TOPICS.format_reply_topic("scope1", "token"),
    }
    other_topics = {
        "benchside/lab/result/leukemia/S1/c18",
        LAB_TOPICS.format_specimen_topic("leukemia", "S1"),
    }
    appliance = MqttClient(broker, "benchside", LAB_TOPICS.format_request_filter("boards"))
    sender, records = MqttClient(broker, "scope1", "#"), MqttClient(broker, "records", "#")
    other = MqttClient(
        broker,
        "scope2",
        "#",
        "$SYS/#",
        "$share/own/#",
        LAB_TOPICS.format_request_filter("own"),
        *own_topics,
        *other_topics,
    )

    assert sender.publish(request)
    assert all(
        appliance.publish(topic)
        for topic in (
            *own_topics,
            *other_topics,
            LAB_TOPICS.format_session_topic("board1"),
            HANDOFF_TOPIC,
            END_TOPIC,
        )
    )
    assert receive_topics(appliance) == {request}
    assert receive_topics(sender) == own_topics
    assert receive_topics(records) == {"benchside/lab/result/leukemia/S1/scope1/c17", *other_topics}
    assert receive_topics(other) == set()


def test_a_device_cannot_impersonate_an_appliance(broker):
    device = MqttClient(broker, "scope2")
    for topic in (
        "benchside/lab/result/leukemia/S1/scope2/c17",
        LAB_TOPICS.format_reply_topic("scope1", "token"),
        LAB_TOPICS.format_specimen_topic("leukemia", "S1"),
        LAB_TOPICS.format_status_topic("board1"),
        LAB_TOPICS.format_session_topic("board1"),
        HANDOFF_TOPIC,
    ):
        assert not device.publish(topic)


def test_a_response_topic_cannot_make_the_appliance_publish_to_other_systems(broker):
    assert not MqttClient(broker, "benchside").publish("freezer/setpoint")


def test_a_device_in_the_boards_own_group_or_session_still_reads_no_image(broker):
    MqttClient(broker, "benchside", LAB_TOPICS.format_request_filter("boards"), session="board1").disconnect()
    member = MqttClient(broker, "scope2", LAB_TOPICS.format_request_filter("boards"))
    sender = MqttClient(broker, "scope1")
    assert all(sender.publish(f"benchside/lab/request/leukemia/{index}") for index in range(4))
    session_successor = MqttClient(broker, "scope2", END_TOPIC, session="board1")
    MqttClient(broker, "benchside").publish(END_TOPIC)
    assert receive_topics(member) == receive_topics(session_successor) == set()


def test_a_backlog_past_the_default_limit_survives_a_restart_even_if_sent_at_qos_0(broker):
    MqttClient(broker, "benchside", LAB_TOPICS.format_request_filter(), session="board1").disconnect()
    sender = MqttClient(broker, "scope1")
    for index in range(1500):
        sender.publish(f"benchside/lab/request/leukemia/{index}", qos=0)
    assert sender.publish("benchside/lab/request/leukemia/last")
    MqttClient(broker, "benchside").publish(END_TOPIC)
    for client in broker.clients:
        client.disconnect()
    broker.stop()
    broker.start()
    messages = MqttClient(broker, "benchside", session="board1").receive_until_end()
    assert (len(messages), {message.qos for message in messages}) == (1501, {1})


def test_a_growing_queue_is_saved_by_its_changes_and_not_by_a_timer(broker):
    MqttClient(broker, "benchside", LAB_TOPICS.format_request_filter(), session="board1").disconnect()
    sender = MqttClient(broker, "scope1")
    assert "autosave_on_changes true" in (broker.directory / "mosquitto.conf").read_text()
    for index in range(600):
        sender.publish(f"benchside/lab/request/leukemia/{index}", qos=0)
    wait_until((broker.directory / "mosquitto.db").exists, 20)


def test_a_file_just_over_the_appliances_limit_reaches_it_to_be_answered(broker):
    size = int(DEFAULT_LIMITS.file_mib * MIB) + 1
    appliance = MqttClient(broker, "benchside", LAB_TOPICS.format_request_filter())
    assert MqttClient(broker, "scope1").publish("benchside/lab/request/leukemia/large", bytes(size))
    assert len(appliance.messages.get(timeout=60).payload) == size


def test_the_daemon_send_and_recover_need_no_more_than_the_acl_grants(
    broker, make_daemon, run_cli, cell_bytes
):
    login = {"url": f"mqtts://benchside:benchside-secret@127.0.0.1:{broker.tls_port}", "share": "boards"}
    login["ca_file"] = str(broker.directory / "broker.crt")
    live, dead = (make_daemon(name, appliance=name, mqtt=login).start() for name in ("live", "dead"))
    observer = MqttClient(broker, "scope2", "#")
    (broker.directory / "cell.jpg").write_bytes(cell_bytes())
    process = run_cli("send", "--mqtt", broker.get_url("scope1"), "--json", broker.directory / "cell.jpg")
    assert json.loads(process.stdout)["label"] == "blast"
    copies = [broker.directory / "cell.jpg"] * 4
    run_cli("send", "--mqtt", broker.get_url("scope1"), "--specimen", "S0", *copies)
    assert min(daemon.get_status().done for daemon in (live, dead)) <= 1

    dead.kill()
    sender = MqttClient(broker, "scope1", "benchside/lab/result/#")
    for index in range(4):
        sender.publish(f"benchside/lab/request/leukemia/S1/scope1/{index}", cell_bytes(seed=index))
    run_cli("recover", "dead", "--mqtt", broker.get_url("benchside"))
    assert {json.loads(sender.messages.get(timeout=60).payload)["id"] for _ in range(4)} == set("0123")
    assert not live.get_status().troubles
    MqttClient(broker, "benchside").publish(END_TOPIC)
    assert receive_topics(observer) == {
        LAB_TOPICS.format_status_topic("live"),
        LAB_TOPICS.format_status_topic("dead"),
    }
