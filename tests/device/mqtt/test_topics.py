"""User-supplied text is escaped in topics, and URLs are parsed in the forms that people type."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchside.mqtt.settings import parse_broker_url
from benchside.mqtt.topics import (
    SiteTopics,
    escape_topic_level,
    is_publishable,
    is_valid_response_topic,
    parse_request_topic,
    to_result_topic,
)

names = st.text(min_size=1, max_size=12)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(names, st.none() | names, names)
def test_any_name_is_one_level_with_no_wildcard(model, specimen, name):
    topic = SiteTopics("lab").format_request_topic(model, specimen, name)
    assert parse_request_topic(topic) == (
        escape_topic_level(model),
        "/".join(escape_topic_level(part) for part in (specimen, name) if part),
    )
    assert is_valid_response_topic(to_result_topic(topic))
    assert not is_valid_response_topic(topic)
    assert not {"+", "#", "\0"} & set(topic)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("mqtt://broker", ("broker", 1883, False, None, None)),
        ("MQTTS://Broker/", ("broker", 8883, True, None, None)),
        ("localhost:1884", ("localhost", 1884, False, None, None)),
        ("mqtt://a%40b:p%2Fw@[::1]:9", ("::1", 9, False, "a@b", "p/w")),
    ],
)
def test_a_url_is_read_as_typed(url, expected):
    assert parse_broker_url(url) == expected


@pytest.mark.parametrize("url", ["", "http://a:secret@host", "mqtt://a:secret@host:x", "mqtt://host/topic"])
def test_an_invalid_url_is_rejected_without_echoing_it(url):
    with pytest.raises(ValueError, match="must be like") as exc_info:
        parse_broker_url(url)
    assert "secret" not in str(exc_info.value)


def test_no_two_names_share_a_topic_and_every_topic_is_publishable():
    names = ["S#1", "S%231", "S%25231", "100%", "\U0001fffe", "\ufeff" * 8000, "\ufeff" * 8001, "caf\udce9"]
    topics = {SiteTopics("lab").format_specimen_topic("leukemia", name) for name in names}
    assert len(topics) == len(names)
    assert all(map(is_publishable, topics))
    assert escape_topic_level("100%") == "100%"
