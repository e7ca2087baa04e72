"""A Mosquitto that needs no root, for the demo, the tests and the benchmarks."""

from pathlib import Path

from benchside.environments.environment import ensure_environment

LOCK_FILE = Path(__file__).with_name("mosquitto.lock.json")


def get_mosquitto_executable(name: str = "mosquitto") -> Path:
    """Return the path of the broker, or of a tool `name` such as `mosquitto_pub`; installed on first use."""
    return ensure_environment(LOCK_FILE).prefix / ("sbin" if name == "mosquitto" else "bin") / name
