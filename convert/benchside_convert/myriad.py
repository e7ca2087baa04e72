"""Checks an IR with the real Myriad X compiler, which needs no stick."""

import subprocess
from pathlib import Path

from benchside.errors import BundleError
from benchside_convert.caffe.toolchain import SCRIPTS_DIRECTORY, ensure_pinned_environment

# The plugin reaches either message only after it has compiled the whole net.
_SUCCESS_MESSAGES = ("no available devices with platform 2480", "loaded on a stick")


def check_myriad_compilation(ir_path: Path) -> None:
    """Raise `BundleError` unless the IR at `ir_path` compiles for the NCS2."""
    environment = ensure_pinned_environment()
    command = [environment.python, SCRIPTS_DIRECTORY / "compile_myriad.py", ir_path]
    process = subprocess.run(
        command, env=environment.build_variables(), capture_output=True, text=True, errors="replace"
    )
    if not any(message in process.stdout for message in _SUCCESS_MESSAGES):
        cause = (
            process.stdout.strip() or process.stderr.strip() or f"it exited with status {process.returncode}"
        )
        raise BundleError(f"the Myriad X compiler rejects the net: {' '.join(cause.split())[-500:]}")
