"""Real Mosquitto with the shipped config and ACL. Only their paths and ports are changed."""

import getpass
import subprocess
from pathlib import Path

from tests.harness import Broker, create_certificate, find_free_port, is_listening, wait_until
from tests.mosquitto import get_mosquitto_executable

SHIPPED_CONFIG_DIRECTORY = Path(__file__).parents[2] / "systemd/mosquitto"


class LabBroker(Broker):
    """The password of each login is its name and `-secret`."""

    def __init__(self, directory):
        super().__init__(directory)
        self.tls_port = find_free_port()
        (directory / "acl").write_text((SHIPPED_CONFIG_DIRECTORY / "acl").read_text())
        users = ("benchside", "records", "scope1", "scope2")
        (directory / "passwords").write_text("".join(f"{user}:{user}-secret\n" for user in users))
        hash_command = [get_mosquitto_executable("mosquitto_passwd"), "-U", "passwords"]
        subprocess.run(hash_command, cwd=directory, check=True, capture_output=True)
        create_certificate(directory)
        text = (
            (SHIPPED_CONFIG_DIRECTORY / "benchside.conf")
            .read_text()
            .replace("/etc/mosquitto/benchside", str(directory))
        )
        text = text.replace("listener 1883", f"listener {self.port}")
        text = text.replace("listener 8883", f"listener {self.tls_port} 127.0.0.1")
        system_settings = f"user {getpass.getuser()}\npersistence_location {directory}/\nlog_dest none\n"
        (directory / "mosquitto.conf").write_text(system_settings + text)

    def start(self):
        super().start()
        wait_until(lambda: is_listening(self.tls_port))
        return self

    def get_url(self, user):
        return f"mqtt://{user}:{user}-secret@127.0.0.1:{self.port}"
