"""Login sessions. They are held in memory, so a restart ends them all."""

import math
import secrets
import threading
from collections.abc import Callable

from starlette.exceptions import HTTPException

from benchside.page.logins import Login, authenticate, read_logins
from benchside.storage.data_directory import DataDirectory

# The length of one work shift.
SESSION_LIFETIME_S = 12 * 3600
_MAX_ATTEMPTS, _ATTEMPT_WINDOW_S = 5, 60


class SessionStore:
    def __init__(self, data_directory: DataDirectory, clock: Callable[[], float]) -> None:
        self._data_directory = data_directory
        self._clock = clock
        self._sessions: dict[str, tuple[Login, float]] = {}
        self._failures: list[tuple[str, float]] = []
        # One password check at a time bounds both their memory and the rate of guessing.
        self._login_lock = threading.Lock()

    def create_session(self, name: str, password: str, *, peer: str) -> str:
        """Check the password and return a new session token. Failures are rate-limited for each `peer`."""
        with self._login_lock:
            now = self._clock()
            self._failures = [
                (failed_peer, failed_at)
                for failed_peer, failed_at in self._failures
                if now - failed_at < _ATTEMPT_WINDOW_S
            ]
            recent_failures = [failed_at for failed_peer, failed_at in self._failures if failed_peer == peer]
            if len(recent_failures) >= _MAX_ATTEMPTS:
                retry_after_s = math.ceil(recent_failures[0] + _ATTEMPT_WINDOW_S - now)
                raise HTTPException(429, f"too many wrong passwords; try again in {retry_after_s} s")
            login = authenticate(self._data_directory, name, password)
            if login is None:
                self._failures.append((peer, now))
                raise HTTPException(401, "the name or the password is wrong")
            for token, (_, expires_at) in list(self._sessions.items()):
                if expires_at <= now:
                    self.delete_session(token)
            token = secrets.token_urlsafe(32)
            self._sessions[token] = login, now + SESSION_LIFETIME_S
            return token

    def get_user(self, token: str) -> str | None:
        """Return the user of `token`. None if it is unknown or expired, or its login was removed or
        changed.
        """
        login, expires_at = self._sessions.get(token, (None, 0))
        return (
            login.name
            if login and self._clock() < expires_at and login in read_logins(self._data_directory)
            else None
        )

    def delete_session(self, token: str) -> None:
        self._sessions.pop(token, None)
