"""Tries the daemon's topics, and listens for requests on similar ones, which it would never receive."""

import secrets
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

import paho.mqtt.client as paho

from benchside.doctor.finding import Finding
from benchside.mqtt.client import connect_broker
from benchside.mqtt.connection import MIN_FAILURE_CODE
from benchside.mqtt.dots import split_dots
from benchside.mqtt.settings import MqttSettings
from benchside.mqtt.topics import SiteTopics

_LISTEN_DURATION_S = 2
_MAX_REPORTED_TOPICS = 5


@dataclass
class TopicProbe:
    granted_qos: int = 1
    """For the subscription to requests."""
    refused_topic: str | None = None
    splits_dots: bool = False


def probe_topics(settings: MqttSettings) -> TopicProbe:
    """Subscribe to the requests, outside any shared group, and publish empty messages that no board reads."""
    token, topics, probe = secrets.token_hex(8), SiteTopics(settings.site), TopicProbe()
    connect_result = connect_broker(settings, f"doctor{token}", timeout_s=_LISTEN_DURATION_S)
    if connect_result is None:
        return probe
    client, qos = connect_result.client, connect_result.limits.max_qos
    reason_codes: dict[int | None, int] = {}
    received_topics: set[str] = set()
    client.on_subscribe = lambda _, __, packet_id, codes, ___: reason_codes.update(
        {packet_id: codes[0].value}
    )
    client.on_publish = lambda _, __, packet_id, code, ___: reason_codes.update({packet_id: code.value})
    client.on_message = lambda _, __, message: received_topics.add(message.topic)

    def wait_for_ack(packet_id: int | None) -> int | None:
        _run_client(client, until=lambda: packet_id in reason_codes)
        return reason_codes.get(packet_id)

    request_filter, dotted_topic = topics.format_request_filter(), topics.format_probe_topic(token)
    if (granted_qos := wait_for_ack(client.subscribe(request_filter, 1)[1])) is not None:
        probe.granted_qos = granted_qos
        probe.refused_topic = request_filter if granted_qos >= MIN_FAILURE_CODE else None
    client.unsubscribe(request_filter)
    if settings.share:
        handoff_topic = topics.format_handoff_topic(token, "probe")
        if (wait_for_ack(client.publish(handoff_topic, qos=qos).mid) or 0) >= MIN_FAILURE_CODE:
            probe.refused_topic = topics.format_handoff_topic("#")
    client.subscribe(dotted_topic)
    if (wait_for_ack(client.publish(dotted_topic, qos=qos).mid) or 0) < MIN_FAILURE_CODE:
        _run_client(client, until=lambda: bool({dotted_topic, split_dots(dotted_topic)} & received_topics))
    client.disconnect()
    probe.splits_dots = split_dots(dotted_topic) in received_topics
    return probe


def _run_client(client: paho.Client, *, until: Callable[[], bool] = lambda: False) -> None:
    """Run the network loop of `client` for at most `_LISTEN_DURATION_S`."""
    deadline = time.monotonic() + _LISTEN_DURATION_S
    while not until() and time.monotonic() < deadline and not client.loop(0.1):
        pass


def check_topics(settings: MqttSettings) -> Iterator[Finding]:
    """Yield a warning for each near-miss topic. Only topics that the login may read are seen; no payload is
    kept.
    """
    connect_result = connect_broker(settings, f"doctor{secrets.token_hex(8)}", timeout_s=_LISTEN_DURATION_S)
    if connect_result is None:
        return
    client, expected_prefix = connect_result.client, f"benchside/{settings.site}/request/"
    near_misses: dict[str, None] = {}

    def record_topic(topic: str) -> None:
        if len(near_misses) < _MAX_REPORTED_TOPICS and is_near_miss(topic, settings.site):
            near_misses[topic[:200]] = None

    client.on_message = lambda _, __, message: record_topic(message.topic)
    # A broker may refuse the first filter and still grant the second.
    client.subscribe([("#", 0), ("benchside/+/request/#", 0)])
    _run_client(client)
    client.disconnect()
    for topic in near_misses:
        fix = f"if it is meant for this appliance, publish to {expected_prefix}MODEL/ID, or change mqtt.site"
        yield Finding("warning", "broker.near_miss", f"something is published to {topic!r}", fix)


def is_near_miss(topic: str, site: str) -> bool:
    if topic.startswith(f"benchside/{site}/request/"):
        return False
    root, *levels = topic.strip("/ ").casefold().split("/")
    return _is_similar(root, "benchside") and any(_is_similar(level, "request") for level in levels[:2])


def _is_similar(level: str, word: str) -> bool:
    return SequenceMatcher(None, level[:40], word).ratio() >= 0.8
