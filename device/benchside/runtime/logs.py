"""Logging to standard error, with priorities under journald. No log line names an image or a specimen."""

import logging
import os
import sys
import traceback

_SYSLOG_PRIORITIES = {
    logging.DEBUG: 7,
    logging.INFO: 6,
    logging.WARNING: 4,
    logging.ERROR: 3,
    logging.CRITICAL: 2,
}


class _JournaldFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        prefix = f"<{_SYSLOG_PRIORITIES.get(record.levelno, 6)}>"
        return "\n".join(prefix + line for line in super().format(record).splitlines())


def configure_logging() -> None:
    handler = logging.StreamHandler()
    stderr_stat = os.fstat(sys.stderr.fileno())
    if os.environ.get("JOURNAL_STREAM") == f"{stderr_stat.st_dev}:{stderr_stat.st_ino}":
        handler.setFormatter(_JournaldFormatter())
    else:
        handler.setFormatter(
            logging.Formatter("%(asctime)s %(levelname)-7s %(message)s", "%Y-%m-%d %H:%M:%S")
        )
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("benchside").setLevel(logging.INFO)
    # A full disk must not turn every log line into a traceback.
    logging.raiseExceptions = False


def describe_exception(error: BaseException) -> str:
    """Return the type and stack locations of `error`, without its message, which may name a patient."""
    cause = f" ({error.strerror})" if isinstance(error, OSError) and error.strerror else ""
    frames = traceback.extract_tb(error.__traceback__)[-6:]
    locations = ", ".join(f"{os.path.basename(frame.filename)}:{frame.lineno}" for frame in reversed(frames))
    return f"{type(error).__name__}{cause} at {locations}"
