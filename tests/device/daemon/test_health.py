"""The watchdog is tied to progress, and journald gets priorities."""

import os
import subprocess
import sys
from types import SimpleNamespace

from benchside.config import Config
from benchside.daemon.health import HealthMonitor


def is_stuck_after_ticks(health, count):
    for _ in range(count):
        health.tick()
    return health.is_stalled


def test_only_pending_work_without_any_result_stops_the_watchdog_pings():
    pipeline = SimpleNamespace(status_counts={"ok": 0}, pending_count=0, is_paused=False)
    health = HealthMonitor(SimpleNamespace(pipeline=pipeline, config=Config()))
    assert not is_stuck_after_ticks(health, 1000), "idle"
    pipeline.pending_count = 5
    assert not is_stuck_after_ticks(health, 250), "a file that hangs the worker takes this long to reject"
    assert is_stuck_after_ticks(health, 60)
    pipeline.status_counts["ok"] += 1
    assert not is_stuck_after_ticks(health, 1)
    pipeline.is_paused = True
    assert not is_stuck_after_ticks(health, 1000), "a restart frees no disk"


def test_each_line_has_its_priority_under_journald(tmp_path):
    code = (
        "import logging; from benchside.runtime.logs import configure_logging; configure_logging();"
        "log = logging.getLogger('benchside'); log.info('a'); log.error('b\\nc')"
    )
    with (tmp_path / "log").open("w") as log:
        stream = os.fstat(log.fileno())
        environment = {**os.environ, "JOURNAL_STREAM": f"{stream.st_dev}:{stream.st_ino}"}
        subprocess.run([sys.executable, "-c", code], stderr=log, env=environment, check=True)
    assert (tmp_path / "log").read_text() == "<6>a\n<3>b\n<3>c\n"
