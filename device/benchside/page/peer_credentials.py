"""Find the Unix account behind a loopback connection, and check its access to the data directory."""

import os
import pwd
import stat
import struct
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import IPv6Address, ip_address
from pathlib import Path

from benchside.storage.data_directory import DataDirectory

Endpoint = tuple[str, int]

# A socket that is closing is listed as root's, whoever opened it.
_TCP_ESTABLISHED = "01"


def find_peer_uid(client: Endpoint, server: Endpoint) -> int | None:
    """Return the uid that owns the `client` socket, from /proc/net, or None."""
    for table, (local_address, remote_address) in _format_endpoints(client, server):
        with suppress(OSError):
            for line in Path("/proc/net", table).read_text().splitlines():
                if f" {local_address} {remote_address} {_TCP_ESTABLISHED} " in line:
                    return int(line.split()[7])
    return None


def can_read_data(data_directory: DataDirectory, uid: int | None) -> bool:
    """Return whether `uid` can read `data_directory`, and so could read from files all that the page
    shows.
    """
    directory_stat = data_directory.root.stat()
    if uid in (0, directory_stat.st_uid, os.geteuid()):
        return True
    if uid is None or not directory_stat.st_mode & stat.S_IXGRP:
        return False
    try:
        account = pwd.getpwuid(uid)
    except KeyError:
        return False
    return directory_stat.st_gid in os.getgrouplist(account.pw_name, account.pw_gid)


def _format_endpoints(*endpoints: Endpoint) -> Iterator[tuple[str, list[str]]]:
    """Yield `endpoints` in the format of each /proc/net table. An IPv6 socket may connect to an IPv4
    address.
    """
    addresses = [ip_address(host) for host, _ in endpoints]
    unmapped = [
        (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
        for address in addresses
    ]
    packed = [address.packed for address in unmapped]
    tables = {"tcp6": packed}
    if len(packed[0]) == 4:
        tables = {"tcp": packed, "tcp6": [bytes(10) + b"\xff\xff" + address for address in packed]}
    for table, pair in tables.items():
        yield (
            table,
            [
                f"{_format_address(address)}:{port:04X}"
                for address, (_, port) in zip(pair, endpoints, strict=True)
            ],
        )


def _format_address(address: bytes) -> str:
    return "".join(f"{word:08X}" for (word,) in struct.iter_unpack("=I", address))
