"""Reports the daemon's state to systemd (sd_notify). Does nothing without systemd."""

import contextlib
import os
import socket


class SystemdNotifier:
    def __init__(self) -> None:
        # Removed from the environment, since only the main process may notify.
        address = os.environ.pop("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK)
        self.has_watchdog = os.environ.pop("WATCHDOG_USEC", None) is not None

    def send_state(self, **states: object) -> None:
        if self._address:
            text = "\n".join(f"{key}={' '.join(str(value).splitlines())}" for key, value in states.items())
            with contextlib.suppress(OSError):
                self._socket.sendto(text.encode(errors="replace"), self._address)
