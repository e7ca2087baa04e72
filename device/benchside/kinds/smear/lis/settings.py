"""The config's `lis` section."""

import ipaddress
import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec.structs import force_setattr

from benchside.kinds.smear.classes import parse_label

DEFAULT_KEEP_DAYS = 7


class _TlsFiles(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    ca_file: Path | None = None
    """The authority that must have signed the peer's certificate."""
    cert_file: Path | None = None
    key_file: Path | None = None

    def __post_init__(self) -> None:
        if self.key_file and not self.cert_file:
            raise ValueError("key_file needs cert_file")


class OrderSettings(_TlsFiles, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The MLLP listener for orders. It uses TLS if `cert_file` is set."""

    listen: str
    allow: tuple[str, ...] = ()
    """The addresses or networks that may send orders. By default only the addresses of `lis.host` may."""
    tests: tuple[str, ...] = ()
    """The OBR-4 codes that belong on the worklist. By default all do."""
    accession_field: Literal["auto", "SPM-2", "OBR-3", "OBR-2"] = "auto"
    keep_days: Annotated[float, msgspec.Meta(gt=0, le=365)] = DEFAULT_KEEP_DAYS
    """How long an order waits for its specimen."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.ca_file and not self.cert_file:
            raise ValueError("ca_file needs cert_file")
        if not re.fullmatch(r"\S+:[0-9]{1,5}", self.listen) or not 0 < self.listen_address[1] < 65536:
            raise ValueError(f"listen cannot be {self.listen!r}: write HOST:PORT, such as 0.0.0.0:2575")
        for network in self.allow:
            try:
                ipaddress.ip_network(network, strict=False)
            except ValueError:
                raise ValueError(f"allow cannot hold {network!r}: write 10.0.0.5 or 10.0.0.0/24") from None

    @property
    def listen_address(self) -> tuple[str, int]:
        host, _, port = self.listen.rpartition(":")
        return host.strip("[]"), int(port)


class LisSettings(_TlsFiles, frozen=True, kw_only=True, forbid_unknown_fields=True):
    host: Annotated[str, msgspec.Meta(min_length=1, max_length=253)]
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)]
    timeout_s: Annotated[float, msgspec.Meta(gt=0, le=600)] = 30
    """How long a connection or an acknowledgement may take."""
    max_connections: Annotated[int, msgspec.Meta(ge=1, le=64)] = 8
    """A further connection is opened only while the others wait for their acknowledgements."""
    tls: bool = False
    version: Literal["2.5.1", "2.3.1"] = "2.5.1"
    test_mode: bool = False
    """Whether new messages have the processing ID `T` instead of `P`."""
    sending_application: str = "Benchside"
    sending_facility: str = ""
    receiving_application: str = ""
    receiving_facility: str = ""
    accession_pattern: str | None = None
    """A regular expression that a specimen's whole name must match before it is signed."""
    codes: dict[str, str] = msgspec.field(default_factory=dict)
    """The LIS's own code for each observation, as `CODE` or `CODE^text^system`."""
    orders: OrderSettings | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.host.count(":") == 1:
            raise ValueError(f"host cannot be {self.host!r}: write the name alone, and the number under port")
        if (self.ca_file or self.cert_file) and not self.tls:
            raise ValueError("ca_file and cert_file need tls: true")
        try:
            re.compile(self.accession_pattern or "")
        except re.error as error:
            raise ValueError(f"accession_pattern is no regular expression: {error}") from None
        for name, code in self.codes.items():
            if not re.fullmatch(r"[^^\s][^^]*(\^[^^]*){0,2}", code):
                raise ValueError(f"codes: {name} cannot be {code!r}: write CODE or CODE^text^system")
        for code, use_count in Counter(code.partition("^")[0] for code in self.codes.values()).items():
            if use_count > 1:
                raise ValueError(
                    f"codes: {code} is used {use_count} times, so one value would replace another"
                )
        force_setattr(self, "codes", {parse_label(name): code for name, code in self.codes.items()})

    @property
    def address(self) -> str:
        return f"{self.host}:{self.port}"
