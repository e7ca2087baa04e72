"""A short fault run."""

import contextlib
import json
import os
import signal
import subprocess
import sys
from pathlib import Path


def test_no_image_is_lost_wrong_or_answered_twice_through_every_kind_of_fault(tiny_bundle, lesion_bundle):
    command = [
        sys.executable,
        "-m",
        "bench.faults",
        "--images",
        "1000",
        "--faults",
        "10",
        "--bundle",
        tiny_bundle,
        *("--studies", "3", "--scan-bundle", lesion_bundle),
    ]
    with subprocess.Popen(
        command, cwd=Path(__file__).parent.parent, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        try:
            output, _ = process.communicate()
        finally:
            # If the test times out, the run's daemon and broker must be killed too.
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    assert process.returncode == 0, output
    outcome = json.loads(output)
    assert [outcome[key] for key in ("images", "lost", "wrong", "with two results")] == [1000, 0, 0, 0]
    assert [outcome[f"studies{key}"] for key in ("", " lost", " wrong", " with two results")] == [3, 0, 0, 0]
