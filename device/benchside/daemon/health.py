"""Computes the appliance's status, and whether the systemd watchdog may be pinged."""

import os
import time
from collections import deque

from benchside import __version__
from benchside.client.control import DaemonStatus
from benchside.daemon.app import App
from benchside.journal.images import PendingQueue, count_internal_queue
from benchside.journal.outbox import count_messages
from benchside.results import format_timestamp

_RATE_WINDOW_S = 10
_STALL_MARGIN_S = 60


class HealthMonitor:
    def __init__(self, app: App) -> None:
        self.config_error: str | None = None
        self._app = app
        self._started_at = format_timestamp(time.time())
        self._result_totals: deque[int] = deque(maxlen=_RATE_WINDOW_S + 1)
        self._stalled_s = 0

    @property
    def is_stalled(self) -> bool:
        """Whether images have been pending with no new result for longer than any one file's retries take."""
        worker_settings = self._app.config.worker
        return self._stalled_s > (worker_settings.tries + 1) * worker_settings.timeout_s + _STALL_MARGIN_S

    def tick(self) -> None:
        """Update the rate and stall counters. Call once per second.

        A full disk does not count as a stall, since a restart would not help.
        """
        pipeline = self._app.pipeline
        total = sum(pipeline.status_counts.values())
        has_progressed = not self._result_totals or total != self._result_totals[-1]
        has_pending = pipeline.pending_count > 0 and not pipeline.is_paused
        self._stalled_s = self._stalled_s + 1 if has_pending and not has_progressed else 0
        self._result_totals.append(total)

    def get_status(self, *, count_outbox: bool = True) -> DaemonStatus:
        """Return the daemon's current status. Its `outbox` is 0 unless `count_outbox` is set."""
        app = self._app
        supervisor, counts, db = app.supervisor, app.pipeline.status_counts, app.journal.reader
        session = app.broker.session
        critical_errors = self._list_critical_errors()
        window_s = len(self._result_totals) - 1
        status = DaemonStatus(
            state="online" if supervisor.loaded_models else "starting",
            appliance=app.broker.appliance_name,
            instance=app.broker.instance_id,
            version=__version__,
            line="",
            troubles=critical_errors + self._list_warnings(),
            healthy=supervisor.loaded_models is not None and not critical_errors,
            device=supervisor.heartbeat.device,
            models=supervisor.loaded_models.versions if supervisor.loaded_models else {},
            default_model=app.config.default_model,
            done=counts["ok"] + counts["uncertain"],
            uncertain=counts["uncertain"],
            rejected=counts["rejected"],
            queue=app.pipeline.pending_count
            + app.directory_intake.unread_count
            + count_internal_queue(db, PendingQueue.HELD),
            outbox=count_messages(db) if count_outbox else 0,
            images_per_s=round((self._result_totals[-1] - self._result_totals[0]) / window_s, 1)
            if window_s > 0
            else 0,
            broker="none" if session is None else "connected" if session.connected else "disconnected",
            shared=bool(session and session.settings.share),
            paused=app.pipeline.is_paused,
            disk_free_mib=app.disk_monitor.free_mib,
            disk_days_left=app.disk_monitor.days_left,
            kept=app.disk_monitor.stored_totals,
            page=app.page.url,
            started_at=self._started_at,
            pid=os.getpid(),
            worker_pid=supervisor.pid,
            **{
                key: value for service in app.services.values() for key, value in service.get_status().items()
            },
        )
        status.line = format_status_line(status)
        return status

    def _list_critical_errors(self) -> list[str]:
        app = self._app
        loaded = app.supervisor.loaded_models
        errors = [
            app.disk_monitor.is_full
            and f"disk nearly full ({app.disk_monitor.free_mib:,} MiB free), intake paused",
            app.journal.error and f"{app.journal.error}, intake paused",
            app.file_delivery.error,
            app.supervisor.failed_start_count > 1 and "the worker does not start",
            self.is_stalled and "images are waiting and none is answered",
            loaded is not None and not loaded.versions and "no model is loaded",
        ]
        return [error for error in errors if isinstance(error, str)]

    def _list_warnings(self) -> list[str]:
        app = self._app
        loaded = app.supervisor.loaded_models
        errors = [
            app.supervisor.gpu_error or app.supervisor.heartbeat.error,
            *(f"model {name} did not load" for name in (loaded.failures if loaded else ())),
            *(warning for component in reversed(app.components) for warning in component.warnings),
            self.config_error,
            app.page.error,
        ]
        return [error for error in errors if error]


def format_status_line(status: DaemonStatus) -> str:
    """Format `status` as one line, with any errors first."""
    model_count = len(status.models)
    parts = [
        *status.troubles,
        status.device,
        "loading models"
        if status.state == "starting"
        else f"{model_count} model{'' if model_count == 1 else 's'}",
        f"{status.done:,} done, {status.rejected:,} rejected",
        f"queue {status.queue:,}",
    ]
    if not any(error.startswith("broker") for error in status.troubles):
        broker_labels = {
            "none": "no broker",
            "connected": "broker connected",
            "disconnected": "broker connecting",
        }
        parts.append(broker_labels[status.broker])
    return " · ".join(parts)
