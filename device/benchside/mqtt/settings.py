"""The `mqtt` section of the config: the broker's address and credentials."""

import os
from pathlib import Path
from typing import Annotated, Literal, NamedTuple
from urllib.parse import unquote, urlsplit

import msgspec

from benchside.errors import UsageError

# Text that is exactly one level of a topic.
TopicLevel = Annotated[str, msgspec.Meta(pattern=r"^[^/+#$\s\x00-\x1f][^/+#\x00-\x1f]*\Z", max_length=100)]

_DEFAULT_PORTS = {"mqtt": 1883, "tcp": 1883, "mqtts": 8883, "ssl": 8883}
CREDENTIAL_NAME = "mqtt-password"


class BrokerAddress(NamedTuple):
    host: str
    port: int
    tls: bool
    username: str | None
    password: str | None

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_broker_url(url: str) -> BrokerAddress:
    """Parse `url`: `mqtt://[user[:password]@]host[:port]`, `mqtts://` for TLS, or a bare host."""
    try:
        parts = urlsplit(url if "://" in url else f"mqtt://{url}")
        if parts.scheme not in _DEFAULT_PORTS or not parts.hostname or parts.path.strip("/") or parts.query:
            raise ValueError
        parts.hostname.encode("idna")
        port = parts.port or _DEFAULT_PORTS[parts.scheme]
    except ValueError:
        # The message omits the URL, which may contain a password.
        raise ValueError("the broker's URL must be like mqtt://host:1883 or mqtts://host:8883") from None
    user, password = (part and unquote(part) for part in (parts.username, parts.password))
    return BrokerAddress(parts.hostname, port, _DEFAULT_PORTS[parts.scheme] == 8883, user, password)


class MqttSettings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    url: str | None = None
    site: TopicLevel = "lab"
    username: str | None = None
    password_file: Path | None = None
    ca_file: Path | None = None
    cert_file: Path | None = None
    key_file: Path | None = None
    protocol: Literal["auto", "5", "3.1.1"] = "auto"
    share: TopicLevel | None = None
    """The shared subscription group of the boards that split this site's requests."""

    def __post_init__(self) -> None:
        if self.url is not None and not parse_broker_url(self.url).tls and (self.ca_file or self.cert_file):
            raise ValueError("ca_file and cert_file need a url that starts with mqtts://")
        if self.key_file and not self.cert_file:
            raise ValueError("key_file needs cert_file")

    @property
    def address(self) -> BrokerAddress:
        if self.url is None:
            raise UsageError("no broker is set: give --mqtt URL, or mqtt.url in the config")
        return parse_broker_url(self.url)

    def load_credentials(self) -> tuple[str | None, str | None]:
        """Return the user name, and the password from `password_file`, the URL or systemd's credentials."""
        address, path = self.address, self.password_file
        if path is None and address.password is None and "CREDENTIALS_DIRECTORY" in os.environ:
            credential = Path(os.environ["CREDENTIALS_DIRECTORY"], CREDENTIAL_NAME)
            path = credential if credential.exists() else None
        try:
            password = path.read_text(encoding="utf-8-sig").rstrip("\r\n") if path else address.password
        except (OSError, UnicodeDecodeError) as error:
            raise UsageError(f"mqtt.password_file cannot be read: {error}") from None
        return address.username or self.username, password or None
