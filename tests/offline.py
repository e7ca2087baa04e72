"""Runs a shell script where there is no network, and counts its attempts to use one.

The kernel does the counting, so native code and child processes are covered. Even loopback is down.
"""

import os
import subprocess

UNSHARE_COMMAND = ["unshare", "--map-root-user", "--net"]


def can_isolate_network():
    return subprocess.run([*UNSHARE_COMMAND, "true"], capture_output=True).returncode == 0


def run_offline(script, *arguments, cwd, **variables):
    """Run `script`, and return its output and its number of network attempts (None if not countable)."""
    # OpenVINO makes no network attempt when CI is set, which would hide what a user's machine does.
    environment = {key: value for key, value in os.environ.items() if key not in ("CI", "PYTHONPATH")}
    isolated = can_isolate_network()
    wrapped_script = f"set -e\n{script}\ncat /proc/net/snmp /proc/net/snmp6 > counters || true"
    command = [
        *(UNSHARE_COMMAND if isolated else []),
        "bash",
        "-c",
        wrapped_script,
        "script",
        *map(str, arguments),
    ]
    process = subprocess.run(command, cwd=cwd, env=environment | variables, capture_output=True, text=True)
    assert process.returncode == 0, process.stderr
    lines = [line.split() for line in (cwd / "counters").read_text().splitlines()]
    attempts = int(dict(zip(*lines[:2], strict=True))["OutNoRoutes"])
    attempts += sum(int(line[1]) for line in lines if line[0] == "Ip6OutNoRoutes")
    return process.stdout, attempts if isolated else None
