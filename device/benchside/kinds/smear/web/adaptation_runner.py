"""Run `benchside adapt` for a reviewer: first as a dry run, and then, once they have seen that, to deploy."""

import os
import subprocess
import sys
import tempfile
import threading
from dataclasses import dataclass

import msgspec

from benchside.errors import CommandRefusedError
from benchside.inference.options import AnalysisOptions
from benchside.storage.data_directory import DataDirectory


class ReportView(msgspec.Struct):
    """The displayed part of the command's report. Importing `AdaptationReport` would load NumPy here."""

    summary: str
    table: list[tuple[str, str, str]]
    caveats: list[str]
    refusal: str | None


class _CommandOutput(msgspec.Struct):
    version: str | None
    report: ReportView


@dataclass
class AdaptationJob:
    """One run of `benchside adapt`. With `switch` it deploys the result; otherwise it is a dry run."""

    model: str
    by: str
    switch: bool
    running: bool = True
    last_line: str = ""
    """The last line of stderr: the progress, and finally the cause of any failure."""
    report: ReportView | None = None
    version: str | None = None
    """The version that the job deployed."""

    @property
    def may_switch(self) -> bool:
        return not (self.running or self.switch or self.report is None or self.report.refusal)


class AdaptationRunner:
    """Runs one job at a time in a subprocess, so that its memory is freed when it exits."""

    def __init__(self, data_directory: DataDirectory, options: AnalysisOptions) -> None:
        self.latest_job: AdaptationJob | None = None
        self._config = {"data": str(data_directory.root), "limits": options.limits, "fields": options.fields}
        self._lock = threading.Lock()

    def start(self, model: str, reviewer: str, *, switch: bool) -> None:
        with self._lock:
            self._check_idle()
            latest_job = self.latest_job
            if switch and not (latest_job and latest_job.model == model and latest_job.may_switch):
                raise CommandRefusedError("a model is switched only after a trial that shows a gain")
            self.latest_job = AdaptationJob(model, reviewer, switch)
            threading.Thread(target=self._run_job, args=[self.latest_job], daemon=True).start()

    def roll_back(self, model: str) -> None:
        """Go back to the version of `model` that served before, and forget the job that it outdates."""
        with self._lock:
            self._check_idle()
            command = [
                sys.executable,
                "-m",
                "benchside",
                "models",
                "rollback",
                f"--data={self._config['data']}",
            ]
            process = subprocess.run([*command, "--", model], capture_output=True, errors="replace")
            if process.returncode:
                raise CommandRefusedError(process.stderr.strip().removeprefix("benchside: "))
            self.latest_job = None

    def _check_idle(self) -> None:
        if (job := self.latest_job) and job.running:
            raise CommandRefusedError(f"{job.by} is already adapting {job.model}")

    def _run_job(self, job: AdaptationJob) -> None:
        try:
            output = msgspec.json.decode(self._run_command(job), type=_CommandOutput)
            job.report, job.version = output.report, output.version
        except OSError as error:
            job.last_line = str(error)
        except msgspec.DecodeError:
            job.last_line = job.last_line.removeprefix("benchside: ") or "it ended with no report"
        finally:
            job.running = False

    def _run_command(self, job: AdaptationJob) -> bytes:
        """Run the command with the daemon's active settings, which the config file may no longer have."""
        with tempfile.NamedTemporaryFile() as config_file, tempfile.TemporaryFile() as stdout_file:
            config_file.write(msgspec.json.encode(self._config))
            config_file.flush()
            arguments = [f"--model={job.model}", f"--config={config_file.name}", "--json"]
            with subprocess.Popen(
                [
                    sys.executable,
                    "-m",
                    "benchside",
                    "adapt",
                    *arguments,
                    *([] if job.switch else ["--dry-run"]),
                ],
                stdin=subprocess.DEVNULL,
                stdout=stdout_file,
                stderr=subprocess.PIPE,
                env={**os.environ, "BENCHSIDE_OPERATOR": job.by},
                errors="replace",
            ) as process:
                for line in process.stderr or ():
                    job.last_line = line.strip()
            stdout_file.seek(0)
            return stdout_file.read()
