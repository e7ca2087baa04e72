"""The page's logins, stored in the data directory, and the rule for binding to a non-loopback address."""

import hashlib
import hmac
import ipaddress
import os
import re
import secrets
import unicodedata

import msgspec

from benchside.errors import BenchsideError, UsageError
from benchside.storage.data_directory import DataDirectory
from benchside.storage.json_file import (
    read_versioned_json,
    write_json_atomically,
)

LOGINS_FILE = "logins.json"
MIN_PASSWORD_LENGTH = 8
_FORMAT = 1
_NAME_PATTERN = re.compile(r"\w(?:[\w .@'-]{0,62}[\w.])?")


class Login(msgspec.Struct, frozen=True):
    name: str
    salt: bytes
    key: bytes
    """scrypt of the password."""


class _LoginsFile(msgspec.Struct):
    format: int
    logins: list[Login]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def check_bind_address(data_directory: DataDirectory, host: str) -> None:
    """Raise `UsageError` if `host` is not a loopback address and no login exists."""
    if not is_loopback(host) and not read_logins(data_directory):
        raise UsageError(
            f"the page may listen on {host} only behind a password, and there is no login yet; "
            f"add one with: benchside users add NAME --data {data_directory.root}"
        )


def read_logins(data_directory: DataDirectory) -> list[Login]:
    path = data_directory.root / LOGINS_FILE
    try:
        return read_versioned_json(path, _LoginsFile, max_format=_FORMAT, error_type=BenchsideError).logins
    except FileNotFoundError:
        return []


def find_login(data_directory: DataDirectory, name: str) -> Login | None:
    """Return the login for `name`, or None. Case is ignored, since users forget how they first typed it."""
    return next(
        (
            login
            for login in read_logins(data_directory)
            if _normalise_name(login.name) == _normalise_name(name)
        ),
        None,
    )


def authenticate(data_directory: DataDirectory, name: str, password: str) -> Login | None:
    login = find_login(data_directory, name)
    # An unknown name takes as long as a wrong password.
    key = _derive_key(password, login.salt if login else bytes(16))
    return login if login and hmac.compare_digest(key, login.key) else None


def check_login_name(name: str) -> None:
    if not _NAME_PATTERN.fullmatch(name):
        raise UsageError(f"{name!r} cannot name a login: use up to 64 letters, digits, spaces and . @ ' - _")


def set_password(data_directory: DataDirectory, name: str, password: str) -> None:
    """Set the password of the login `name`, creating the login if it is new."""
    check_login_name(name)
    if len(password) < MIN_PASSWORD_LENGTH:
        raise UsageError(f"a password needs at least {MIN_PASSWORD_LENGTH} characters")
    old_login = find_login(data_directory, name)
    salt = secrets.token_bytes(16)
    new_login = Login(old_login.name if old_login else name, salt, _derive_key(password, salt))
    _write_logins(
        data_directory, [*(login for login in read_logins(data_directory) if login != old_login), new_login]
    )


def remove_login(data_directory: DataDirectory, removed_login: Login) -> None:
    _write_logins(data_directory, [login for login in read_logins(data_directory) if login != removed_login])


def _write_logins(data_directory: DataDirectory, logins: list[Login]) -> None:
    data_directory.root.mkdir(mode=0o750, parents=True, exist_ok=True)
    owner = data_directory.root.stat()
    if os.geteuid() not in (0, owner.st_uid):
        raise BenchsideError(f"only root and the owner of {data_directory.root} may change its logins")
    # The file is readable only by its owner: the group that reads results must not get the keys that allow
    # signing.
    write_json_atomically(data_directory.root / LOGINS_FILE, _LoginsFile(_FORMAT, logins), mode=0o600)


def _derive_key(password: str, salt: bytes) -> bytes:
    encoded = unicodedata.normalize("NFKC", password).encode(errors="surrogateescape")
    return hashlib.scrypt(encoded, salt=salt, n=2**14, r=8, p=5, dklen=32)


def _normalise_name(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()
