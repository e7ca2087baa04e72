"""A real Mosquitto, a real daemon and a publisher on loopback, for the benchmarks, tests and demo."""

import asyncio
import contextlib
import getpass
import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import paho.mqtt.client as paho
import yaml
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties

from benchside.bundle.bundle import open_bundle
from benchside.bundle.store import ModelStore
from benchside.client.control import get_status
from benchside.errors import BenchsideError
from benchside.storage.data_directory import DataDirectory
from tests.mosquitto import get_mosquitto_executable

BENCHSIDE_COMMAND = (sys.executable, "-m", "benchside")


def wait_until(condition, timeout_s=60, *, interval_s=0.02):
    """Poll `condition` every `interval_s`, and return its first truthy value.

    Raise `TimeoutError` after `timeout_s`.
    """
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"condition not met after {timeout_s} s")
        time.sleep(interval_s)
    return value


async def wait_until_async(condition, timeout_s=20):
    """Like `wait_until`, but let the event loop run meanwhile."""
    return await asyncio.to_thread(wait_until, condition, timeout_s, interval_s=0.005)


def create_certificate(directory, name="broker"):
    """Write a self-signed certificate for 127.0.0.1, and return the paths of it and its key."""
    command = (
        f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} "
        f"-addext subjectAltName=IP:127.0.0.1 -keyout {name}.key -out {name}.crt"
    )
    subprocess.run(command.split(), cwd=directory, check=True, capture_output=True)
    return directory / f"{name}.crt", directory / f"{name}.key"


def find_child_process(parent_pid, argument):
    """Return the id of a child of `parent_pid` whose command line contains `argument`, or None."""
    for path in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            is_child = int((path / "stat").read_bytes().rpartition(b")")[2].split()[1]) == parent_pid
            if is_child and argument.encode() in (path / "cmdline").read_bytes():
                return int(path.name)
    return None


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class _ManagedProcess:
    process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def send_signal(self, signal_number):
        self.process.send_signal(signal_number)

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)

    def kill(self):
        if self.process is not None:
            self.process.kill()
            self.process.wait()


class Broker(_ManagedProcess):
    """A Mosquitto that persists its queues across a clean restart. `settings` are extra mosquitto.conf
    lines.
    """

    def __init__(self, directory, *settings):
        self.directory = Path(directory)
        self.directory.mkdir(parents=True, exist_ok=True)
        self.port = find_free_port()
        self.url = f"mqtt://127.0.0.1:{self.port}"
        lines = [
            f"user {getpass.getuser()}",
            f"listener {self.port} 127.0.0.1",
            "allow_anonymous true",
            "persistence true",
            f"persistence_location {self.directory}/",
            "max_queued_messages 0",
            "max_packet_size 80000000",
            "set_tcp_nodelay true",
            "log_dest none",
        ]
        overridden_keys = {setting.split()[0] for setting in settings}
        lines = [line for line in lines if line.split()[0] not in overridden_keys]
        (self.directory / "mosquitto.conf").write_text("\n".join([*lines, *settings, ""]))

    def start(self):
        self.process = subprocess.Popen([get_mosquitto_executable(), "-c", self.directory / "mosquitto.conf"])
        wait_until(lambda: is_listening(self.port))
        return self


class Daemon(_ManagedProcess):
    """A `benchside run` process. `config` is its YAML config, except for `data`.

    `bundles` maps model names to the bundles to activate.
    """

    command_prefix = ()

    def __init__(self, work_directory, *, bundles=None, data=None, environment=None, **config):
        self.work_directory = Path(work_directory)
        self.work_directory.mkdir(parents=True, exist_ok=True)
        self.data_directory = DataDirectory(data or self.work_directory / "data")
        self.config_file, self.log_file = (
            self.work_directory / "config.yaml",
            self.work_directory / "daemon.log",
        )
        self.environment = {**os.environ, **(environment or {})}
        self.config = {"data": str(self.data_directory.root), "http": "off", "device": "cpu"}
        self.configure(**config)
        self.data_directory.create()
        for name, path in (bundles or {}).items():
            store, bundle = ModelStore(self.data_directory), open_bundle(Path(path))
            store.store_bundle(name, bundle)
            store.set_history(name, [bundle.version])

    def configure(self, **changes):
        self.config |= changes
        self.config_file.write_text(yaml.safe_dump(self.config))

    def spawn(self):
        with self.log_file.open("ab") as log:
            command = [*self.command_prefix, *BENCHSIDE_COMMAND, "run", "--config", self.config_file]
            self.process = subprocess.Popen(command, stderr=log, env=self.environment)
        return self

    def start(self, *, connected=None):
        """Waits until the models are loaded and, if there is a broker, the daemon has subscribed."""
        connected = "mqtt" in self.config if connected is None else connected
        self.spawn().wait_for_status(
            lambda status: status.state == "online" and (status.broker == "connected" or not connected)
        )
        return self

    def reload(self, **changes):
        reload_count = self.log.count(" config ")
        self.configure(**changes)
        self.send_signal(signal.SIGHUP)
        wait_until(lambda: self.log.count(" config ") > reload_count)

    def get_status(self):
        return get_status(self.data_directory)

    def wait_for_status(self, condition, timeout_s=90):
        def check_condition():
            if self.process.poll() is not None:
                raise RuntimeError(f"the daemon exited with status {self.process.returncode}:\n{self.log}")
            with contextlib.suppress(BenchsideError):
                status = self.get_status()
                return condition(status) and status

        return wait_until(check_condition, timeout_s)

    @property
    def log(self):
        return self.log_file.read_text()

    def drop_file(self, path, data):
        """Write `data` to a temporary file and rename it to `path` in the inbox."""
        target, temp_path = (
            self.data_directory.inbox / path,
            self.data_directory.root / f".draft-{threading.get_ident()}",
        )
        target.parent.mkdir(parents=True, exist_ok=True)
        temp_path.write_bytes(data)
        temp_path.rename(target)
        return target

    def wait_for_result(self, path, timeout_s=60):
        file = self.data_directory.results / f"{path}.json"
        wait_until(file.exists, timeout_s)
        return json.loads(file.read_bytes())


class Publisher:
    """An MQTT client acting as a lab device. `messages` holds everything received on its `topics`."""

    def __init__(self, broker, *topics, session=None, on_message=None):
        self.messages = []
        self.client = paho.Client(paho.CallbackAPIVersion.VERSION2, session or "", protocol=paho.MQTTv5)
        subscribed = threading.Event()
        filters = [(topic, 1) for topic in topics or ["benchside/lab/result/#"]]

        def on_connect(client, *_):
            client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            client.subscribe(filters)

        self.client.on_connect = on_connect
        self.client.on_subscribe = lambda *_: subscribed.set()
        self.client.on_message = lambda _, __, message: (on_message or self.messages.append)(message)
        self.client.reconnect_delay_set(0.1, 0.5)
        properties = Properties(PacketTypes.CONNECT)
        properties.SessionExpiryInterval = 3600 if session else 0
        self.client.connect("127.0.0.1", broker.port, clean_start=not session, properties=properties)
        self.client.loop_start()
        wait_until(subscribed.is_set)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.disconnect()
        self.client.loop_stop()

    def publish_request(self, path, data, *, qos=1, retain=False, **properties):
        packet = Properties(PacketTypes.PUBLISH) if properties else None
        for name, value in properties.items():
            setattr(packet, name, value)
        return self.client.publish(f"benchside/lab/request/{path}", data, qos, retain, packet)

    def get_payloads(self, topic):
        return [json.loads(message.payload) for message in list(self.messages) if message.topic == topic]

    def wait_for_results(self, path, count=1, timeout_s=60):
        topic = f"benchside/lab/result/{path}"
        wait_until(lambda: len(self.get_payloads(topic)) >= count, timeout_s)
        return self.get_payloads(topic)

    def wait_for_result(self, path):
        return self.wait_for_results(path)[0]
