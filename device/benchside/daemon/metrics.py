"""The Prometheus metrics. No label value contains text chosen by a publisher."""

from collections.abc import Iterable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest

from benchside.client.control import DaemonStatus
from benchside.results import Result

_LATENCY_BUCKETS_S = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60, 600)
_LATENCY_HELP_TEXTS = {
    "queue": "Seconds from receipt until the worker started on the image.",
    "inference": "Seconds of decoding, preprocessing and inference.",
    "total": "Seconds from receipt to the result.",
}


class Metrics:
    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        self._results = Counter(
            "benchside_results", "Results since the start.", ["model", "status"], registry=self._registry
        )
        self._queue, self._inference, self._total = (
            Histogram(
                f"benchside_{name}_seconds", help_text, buckets=_LATENCY_BUCKETS_S, registry=self._registry
            )
            for name, help_text in _LATENCY_HELP_TEXTS.items()
        )

    def observe_result(self, result: Result) -> None:
        self._results.labels(result.model.name if result.model.version else "", result.status).inc()
        self._queue.observe(result.timing_ms.queue / 1000)
        self._inference.observe(result.timing_ms.inference / 1000)
        self._total.observe(result.timing_ms.total / 1000)

    def render(self, status: DaemonStatus, *, worker_restarts: int) -> bytes:
        snapshot_registry = CollectorRegistry()
        for name, help_text, value in _iter_status_gauges(status):
            Gauge(f"benchside_{name}", help_text, registry=snapshot_registry).set(value)
        Counter("benchside_worker_restarts", "Workers that died or hung.", registry=snapshot_registry).inc(
            worker_restarts
        )
        _add_drift_gauges(status, snapshot_registry)
        return generate_latest(self._registry) + generate_latest(snapshot_registry)


def _add_drift_gauges(status: DaemonStatus, registry: CollectorRegistry) -> None:
    label_names = ["model", "weeks_ago"]
    uncertain_gauge = Gauge(
        "benchside_uncertain_ratio",
        "Fraction of a week's cells that were uncertain.",
        label_names,
        registry=registry,
    )
    overruled_gauge = Gauge(
        "benchside_overruled_ratio",
        "Fraction of a week's checked ok cells that were overruled.",
        label_names,
        registry=registry,
    )
    drift_gauge = Gauge(
        "benchside_drift", "1 while either ratio has clearly risen.", ["model"], registry=registry
    )
    for model, drift in status.drift.items():
        drift_gauge.labels(model).set(bool(drift.rises))
        for weeks_ago, week in enumerate(reversed(drift.weeks)):
            if week.cells:
                uncertain_gauge.labels(model, weeks_ago).set(week.uncertain / week.cells)
            if week.checked:
                overruled_gauge.labels(model, weeks_ago).set(week.overruled / week.checked)


def _iter_status_gauges(status: DaemonStatus) -> Iterable[tuple[str, str, float]]:
    yield "healthy", "1 while images are being served.", status.healthy
    yield "troubles", "Number of errors and warnings in the status line.", len(status.troubles)
    yield "queue_images", "Images that wait for a result.", status.queue
    yield "outbox_messages", "Results that are not known to be delivered.", status.outbox
    yield "broker_connected", "1 while the broker is connected.", status.broker == "connected"
    yield "intake_paused", "1 while the disk is too full to accept images.", status.paused
    yield "disk_free_bytes", "Free space in the data directory.", status.disk_free_mib << 20
    if status.disk_days_left is not None:
        yield "disk_days_left", "Days until intake pauses, at the last week's rate.", status.disk_days_left
