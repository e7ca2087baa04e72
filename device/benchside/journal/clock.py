"""The persistent monotonic clock used to compute the age of images. It never jumps or goes backwards.

A board often boots with a wrong wall clock that is corrected later. This clock therefore counts the seconds
of uptime, and does not advance while the machine is off: downtime cannot be distinguished from a wrong wall
clock.
"""

import time
from pathlib import Path
from sqlite3 import Connection

import msgspec

from benchside.journal.settings import get_setting, set_setting

_SETTING_KEY = "clock"


class _ClockState(msgspec.Struct):
    """The stored clock state. `steady` is the monotonic time at which it was saved."""

    boot_id: str
    boot: int
    offset: float
    steady: float


def get_uptime() -> float:
    """Return the seconds since boot, which are the same in every process."""
    return time.clock_gettime(time.CLOCK_BOOTTIME)


class MonotonicClock:
    """Monotonic time in seconds that continues across reboots. Readable from any thread."""

    def __init__(self, db: Connection, *, boot_id: str | None = None) -> None:
        self._boot_id = boot_id or Path("/proc/sys/kernel/random/boot_id").read_text().strip()
        newest_rows = db.execute("SELECT steady FROM images ORDER BY id DESC LIMIT 1").fetchall()
        saved_json = get_setting(db, _SETTING_KEY)
        if saved_json is None:
            last_state = _ClockState("", 0, 0, newest_rows[0][0] if newest_rows else time.time())
        else:
            last_state = msgspec.json.decode(saved_json, type=_ClockState)
        min_offset = max(last_state.steady, newest_rows[0][0] if newest_rows else 0) - get_uptime()
        same_boot = last_state.boot_id == self._boot_id
        self.boot_count = last_state.boot if same_boot else last_state.boot + 1
        """Incremented after each reboot, which may follow downtime of unknown length."""
        self._offset = max(last_state.offset, min_offset) if same_boot else min_offset

    def now(self) -> float:
        return get_uptime() + self._offset

    def convert_uptime(self, uptime_s: float) -> float:
        """Convert `uptime_s`, a value of `get_uptime`, to this clock's time."""
        return uptime_s + self._offset

    def save(self, db: Connection) -> None:
        """Store the clock state in `db`. After a power failure it resumes from there or the newest image."""
        state = _ClockState(self._boot_id, self.boot_count, self._offset, self.now())
        set_setting(db, _SETTING_KEY, msgspec.json.encode(state).decode())
