"""The MQTT topics of one site."""

import contextlib
import hashlib
import re
from typing import NamedTuple, TypeVar

import msgspec

# The wildcards, and the code points that make a broker disconnect.
_NONCHARACTERS = "".join(chr(plane << 16 | last) for plane in range(17) for last in (0xFFFE, 0xFFFF))
_FORBIDDEN_CHARACTERS = f"+#\x00-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef{_NONCHARACTERS}"
_INVALID_TOPIC_PATTERN = re.compile(f"[{_FORBIDDEN_CHARACTERS}]")
# A percent sign that looks like an escape is also escaped, or `S#1` and `S%231` would map to the same level.
_INVALID_LEVEL_PATTERN = re.compile(f"[/\ufeff{_FORBIDDEN_CHARACTERS}]|%(?=[0-9A-F]{{2}})")
_MAX_LEVEL_LENGTH = 1000
_MAX_TOPIC_BYTES = 65_535
# Mosquitto disconnects beyond this.
_MAX_SLASHES = 200
_RESERVED_TOPIC_PATTERN = re.compile(r"benchside/[^/]*/(request|status|specimen|session|handoff)(/|\Z)")

_Payload = TypeVar("_Payload")


class RequestTopic(NamedTuple):
    model: str
    path: str
    """The levels below the model."""

    @property
    def id(self) -> str:
        """The image id: the last topic level, or empty if the topic has none."""
        return self.path.rpartition("/")[2]


class PeerStatus(msgspec.Struct):
    """The fields of a retained status that other boards and `recover` read."""

    state: str
    instance: str | None = None


class SessionInfo(msgspec.Struct, frozen=True, kw_only=True):
    """The retained note of a board that shares requests, for the other boards and `benchside recover`."""

    format: int = 1
    """Format 1 is from release 0.2.0, whose boards neither send nor take hand-offs."""
    client_id: str
    subscription: str
    draining: bool = False
    """`recover` has started: the board is no longer a home, but requests may still be queued for it."""
    recovered: bool = False
    """The board's queued requests have been republished, and it has left the shared subscription."""
    nonce: str = ""
    """Differs for each connection, so that a board recognises the echo of its own note."""
    peers: frozenset[str] = frozenset()
    """The other homes that the board knew of when it listed its `claims`."""
    claims: frozenset[str] = frozenset()
    """The routing keys of the specimens that it holds."""
    images: dict[str, frozenset[str]] = {}
    """The digests of its images, for each key that another board claims too."""


class HandoffTopic(NamedTuple):
    header: str
    path: str
    """The levels below the header."""


def decode_retained(payload: bytes, payload_type: type[_Payload]) -> _Payload | None:
    """Decode a status or note. Return None if `payload` is invalid, or empty to delete it."""
    with contextlib.suppress(msgspec.DecodeError, UnicodeDecodeError):
        return msgspec.json.decode(payload, type=payload_type)
    return None


def escape_topic_level(text: str) -> str:
    """Return `text` as one topic level, with invalid characters percent-encoded.

    A level over `_MAX_LEVEL_LENGTH` is truncated, and ends in a hash of the full text.
    """

    def escape(match: re.Match[str]) -> str:
        return "".join(f"%{byte:02X}" for byte in match[0].encode(errors="surrogatepass"))

    escaped = _INVALID_LEVEL_PATTERN.sub(escape, text)
    if len(escaped) > _MAX_LEVEL_LENGTH:
        return f"{escaped[: _MAX_LEVEL_LENGTH - 100]}~{hashlib.sha256(escaped.encode()).hexdigest()}"
    return escaped


def is_publishable(topic: str) -> bool:
    """Return whether `topic` can be published to. A broker disconnects on any other topic."""
    is_legal = bool(topic) and not _INVALID_TOPIC_PATTERN.search(topic)
    return is_legal and topic.count("/") <= _MAX_SLASHES and len(topic.encode()) <= _MAX_TOPIC_BYTES


def is_valid_response_topic(topic: str) -> bool:
    """Return whether `topic` is safe as a response topic.

    A reply must not impersonate a request, a status or a count, or make the broker disconnect.
    """
    is_unsafe = topic.startswith("$") or _RESERVED_TOPIC_PATTERN.match(topic) or topic.count("/") > 100
    return not is_unsafe and "\ufeff" not in topic and is_publishable(topic)


class SiteTopics:
    def __init__(self, site: str) -> None:
        self._root = f"benchside/{site}"
        self._request_prefix = f"{self._root}/request"

    def format_request_filter(self, share: str | None = None) -> str:
        return f"$share/{share}/{self._request_prefix}/#" if share else f"{self._request_prefix}/#"

    def format_request_topic(self, model: str, specimen: str | None, image_id: str) -> str:
        parts = (escape_topic_level(part) for part in (model, specimen, image_id) if part is not None)
        return "/".join([self._request_prefix, *parts])

    def join_request_path(self, path: str) -> str:
        """Return the request topic whose levels from the model on are `path`, which is already escaped."""
        return f"{self._request_prefix}/{path}"

    def format_status_topic(self, appliance: str) -> str:
        return f"{self._root}/status/{appliance}"

    def format_session_topic(self, appliance: str) -> str:
        """Return the topic of the `SessionInfo` of `appliance`. Only appliances may read it."""
        return f"{self._root}/session/{appliance}"

    def format_handoff_topic(self, appliance: str, *levels: str) -> str:
        """Return a topic on which other boards write to `appliance`. Only appliances may read it."""
        return "/".join([self._root, "handoff", appliance, *levels])

    def format_probe_topic(self, token: str) -> str:
        """Return a topic that shows how the broker delivers a dot. An appliance may write and read it."""
        return self.format_session_topic(f"{token}.probe")

    def format_specimen_topic(self, model: str, specimen: str) -> str:
        return f"{self._root}/specimen/{escape_topic_level(model)}/{escape_topic_level(specimen)}"

    def format_reply_topic(self, user: str, token: str) -> str:
        return f"{self._root}/reply/{escape_topic_level(user)}/{token}"


def parse_request_topic(topic: str) -> RequestTopic | None:
    levels = topic.split("/", 4)
    if levels[0] != "benchside" or levels[2:3] != ["request"]:
        return None
    model, path, *_ = *levels[3:], "", ""
    return RequestTopic(model, path)


def parse_handoff_topic(topic: str) -> HandoffTopic | None:
    levels = topic.split("/", 5)
    return HandoffTopic(*levels[4:]) if len(levels) == 6 and levels[2] == "handoff" else None


def to_result_topic(request_topic: str) -> str:
    root, site, _, *rest = request_topic.split("/")
    return "/".join([root, site, "result", *rest])
