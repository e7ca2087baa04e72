"""The config's `dicom` section."""

import ipaddress
import re
from typing import Annotated, NamedTuple

import msgspec

from benchside.storage.data_directory import NAME_PATTERN

# PS3.5 table 6.2-1: at most 16 characters of ASCII, without a backslash or a control character.
_AE_TITLE_PATTERN = re.compile(r"[ -\[\]-~]{1,16}")
_HOST_PATTERN = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*", re.ASCII)


class DicomNode(NamedTuple):
    """An application entity (AE) that accepts associations."""

    ae_title: str
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.ae_title}@{f'[{self.host}]' if ':' in self.host else self.host}:{self.port}"


class Sender(NamedTuple):
    ae_title: str | None
    """None allows every calling AE title."""
    host: str


class DicomSettings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    listen: str
    """HOST:PORT. The host defaults to loopback."""
    ae_title: str = "BENCHSIDE"
    senders: tuple[str, ...] = ()
    """AE@HOST or HOST. If it is empty, only loopback may be listened on."""
    send_to: str | None = None
    """AE@HOST:PORT"""
    model: Annotated[str, msgspec.Meta(pattern=NAME_PATTERN)] = "stroke-dwi"
    timeout_s: Annotated[float, msgspec.Meta(gt=0, le=600)] = 30
    """How long a connection to `send_to`, or its response, may take."""

    def __post_init__(self) -> None:
        # Parsing each address is its check.
        host, senders, _ = self.local_node.host, self.allowed_senders, self.destination
        if not senders and not _is_loopback(host):
            raise ValueError(
                f"listen is {self.listen!r}, which other machines can reach: "
                "list those that may send under senders, as in [PACS@192.0.2.7]"
            )

    @property
    def local_node(self) -> DicomNode:
        host, port = _parse_address("listen", self.listen, default_host="127.0.0.1")
        return DicomNode(_parse_ae_title("ae_title", self.ae_title), host, port)

    @property
    def destination(self) -> DicomNode | None:
        if self.send_to is None:
            return None
        ae_title, separator, address = self.send_to.rpartition("@")
        if not separator:
            raise ValueError(f"send_to cannot be {self.send_to!r}: write AE@HOST:PORT")
        return DicomNode(_parse_ae_title("send_to", ae_title), *_parse_address("send_to", address))

    @property
    def allowed_senders(self) -> list[Sender]:
        return [
            Sender(_parse_ae_title("senders", ae_title) if separator else None, _parse_host("senders", host))
            for ae_title, separator, host in (sender.rpartition("@") for sender in self.senders)
        ]


def _parse_ae_title(key: str, text: str) -> str:
    if not _AE_TITLE_PATTERN.fullmatch(text.strip()):
        raise ValueError(f"{key} has the AE title {text!r}: write 1 to 16 ASCII characters and no backslash")
    return text.strip()


def _parse_address(key: str, text: str, *, default_host: str = "") -> tuple[str, int]:
    host, _, port = text.strip().rpartition(":")
    if not (re.fullmatch(r"[0-9]{1,5}", port) and 0 < int(port) < 65536):
        raise ValueError(f"{key} has the address {text!r}: write HOST:PORT, such as 127.0.0.1:11112")
    return _parse_host(key, host or default_host), int(port)


def _parse_host(key: str, text: str) -> str:
    host = text.strip().strip("[]")
    try:
        return str(ipaddress.ip_address(host))
    except ValueError:
        if _HOST_PATTERN.fullmatch(host):
            return host
    raise ValueError(f"{key} has the host {text!r}: write one IP address or host name, without a port")


def _is_loopback(host: str) -> bool:
    return host.lower() in ("localhost", "::1") or bool(re.fullmatch(r"127(\.[0-9]+){3}", host))
