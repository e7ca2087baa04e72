"""What a broker's CONNACK and SUBACK allow, and what each restriction means for the user."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from paho.mqtt.properties import Properties

# The maximum number of unacknowledged messages in each direction.
MAX_IN_FLIGHT = 200
SESSION_NEVER_EXPIRES = 0xFFFFFFFF
KEEPALIVE_S = 60
# MQTT 3.1.1 has no Receive Maximum. This is Mosquitto's default.
_V3_MAX_IN_FLIGHT = 20


@dataclass(frozen=True, kw_only=True)
class BrokerLimits:
    """The defaults apply to a CONNACK without the property."""

    max_in_flight: int = MAX_IN_FLIGHT
    max_packet_size: int = 268_435_455
    max_qos: int = 1
    keepalive_s: int = KEEPALIVE_S
    session_expiry_s: int = SESSION_NEVER_EXPIRES
    has_retain: bool = True
    has_wildcards: bool = True
    has_shared_subscriptions: bool = True


class Restriction(NamedTuple):
    code: str
    message: str
    fix: str


def read_limits(protocol: str, properties: Properties | None) -> BrokerLimits:
    """Return the limits in the `properties` of a CONNACK. `protocol` is "5" or "3.1.1"."""
    if protocol != "5":
        return BrokerLimits(max_in_flight=_V3_MAX_IN_FLIGHT)
    defaults = BrokerLimits()
    return BrokerLimits(
        max_in_flight=min(getattr(properties, "ReceiveMaximum", MAX_IN_FLIGHT), MAX_IN_FLIGHT),
        max_packet_size=getattr(properties, "MaximumPacketSize", defaults.max_packet_size),
        max_qos=min(getattr(properties, "MaximumQoS", 1), 1),
        keepalive_s=getattr(properties, "ServerKeepAlive", 0) or KEEPALIVE_S,
        session_expiry_s=getattr(properties, "SessionExpiryInterval", SESSION_NEVER_EXPIRES),
        has_retain=bool(getattr(properties, "RetainAvailable", True)),
        has_wildcards=bool(getattr(properties, "WildcardSubscriptionAvailable", True)),
        has_shared_subscriptions=bool(getattr(properties, "SharedSubscriptionAvailable", True)),
    )


def find_subscription_blocker(limits: BrokerLimits, *, sharing: bool) -> Restriction | None:
    """Return why no request can arrive under `limits`, or None."""
    if not limits.has_wildcards:
        return Restriction("no_wildcards", "it has no wildcard subscriptions", "enable them on the broker")
    if sharing and not (limits.has_shared_subscriptions and limits.has_retain):
        feature = "retained messages" if limits.has_shared_subscriptions else "shared subscriptions"
        fix = "remove mqtt.share, or use a broker that has them"
        return Restriction("no_sharing", f"it has no {feature}, which mqtt.share needs", fix)
    return None


def list_restrictions(limits: BrokerLimits, granted_qos: int) -> Iterator[Restriction]:
    """Yield each guarantee that is weakened by `limits`, or by the `granted_qos` of the requests' SUBACK."""
    if limits.max_qos == 0 or granted_qos == 0:
        yield Restriction(
            "qos_0",
            "the broker grants only QoS 0, so requests and results can be lost",
            "allow QoS 1 on the broker (Mosquitto: max_qos)",
        )
    if (expiry_s := limits.session_expiry_s) != SESSION_NEVER_EXPIRES:
        duration = f"{expiry_s / 3600:g} h" if expiry_s % 3600 == 0 else f"{expiry_s:,} s"
        yield Restriction(
            "session_expiry",
            f"the broker drops waiting requests once the daemon has been down for {duration}"
            if expiry_s
            else "the broker keeps no session, so requests are lost while the daemon is down",
            "lift its limit on session expiry (RabbitMQ: mqtt.max_session_expiry_interval_seconds)",
        )
    if not limits.has_retain:
        yield Restriction(
            "no_retain",
            "the broker retains no messages, so new subscribers get no status until it changes",
            "enable retained messages (Mosquitto: retain_available)",
        )
