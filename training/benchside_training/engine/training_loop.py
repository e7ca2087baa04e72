"""Runs a training plan's stages in Caffe. The run can be resumed from its directory after every epoch."""

import fcntl
import math
import os
import shutil
import sys
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import msgspec
import numpy as np

from benchside.errors import ToolchainError, UsageError
from benchside.runtime.progress import Progress, show_progress
from benchside_convert.caffe.net import Layer, run_forward
from benchside_convert.caffe.process import CaffeProcess
from benchside_convert.caffe.toolchain import Toolchain
from benchside_training.engine.initial_weights import copy_matching_layers
from benchside_training.engine.plan import Blobs, Stage, TrainingPlan
from benchside_training.engine.stages import CHECKPOINT_DIRECTORY, write_stage_files
from benchside_training.runs import DEPLOY_FILE, HISTORY_FILE, WEIGHTS_FILE, read_json, write_json
from benchside_training.runs.history import EpochRecord, TrainingHistory

_SOLVER_SCRIPT = Path(__file__).with_name("pinned") / "solver.py"
_LOADER_THREAD_COUNT = min(8, os.cpu_count() or 1)


def train_net(plan: TrainingPlan, run_directory: Path) -> TrainingHistory:
    """Train `plan`, or resume it, in `run_directory`.

    Writes the prototxt files, `weights.caffemodel` and `history.json`.
    """
    run_directory.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(run_directory, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UsageError(f"another process is training in {run_directory}") from None
        return _train_under_lock(plan, run_directory.absolute())
    finally:
        os.close(descriptor)


def _train_under_lock(plan: TrainingPlan, run_directory: Path) -> TrainingHistory:
    history = (
        read_json(run_directory / HISTORY_FILE, TrainingHistory)
        if (run_directory / HISTORY_FILE).is_file()
        else TrainingHistory()
    )
    if history.finished:
        return history
    if history.epochs:
        print(f"{plan.title}: resuming after epoch {len(history.epochs)}", file=sys.stderr)
    (run_directory / CHECKPOINT_DIRECTORY).mkdir(parents=True, exist_ok=True)
    with CaffeProcess(_SOLVER_SCRIPT, Toolchain.find(gpu=plan.gpu)) as caffe:
        _TrainingLoop(plan, run_directory, history, caffe).run()
    history.finished = True
    write_json(run_directory / HISTORY_FILE, history)
    shutil.rmtree(run_directory / CHECKPOINT_DIRECTORY)
    return history


class _TrainingLoop:
    def __init__(
        self, plan: TrainingPlan, run_directory: Path, history: TrainingHistory, caffe: CaffeProcess
    ) -> None:
        self._plan = plan
        self._run_directory = run_directory
        self._checkpoint_directory = run_directory / CHECKPOINT_DIRECTORY
        self._history = history
        self._caffe = caffe

    def run(self) -> None:
        loaded_blob_counts = self._match_weights()
        stage_numbers = range(1, len(self._plan.stages) + 1)
        solvers = [
            write_stage_files(self._plan, stage_number, self._run_directory, loaded_blob_counts)
            for stage_number in stage_numbers
        ]
        for stage_number, stage, solver in zip(stage_numbers, self._plan.stages, solvers, strict=True):
            if not self._is_stage_finished(stage_number, stage):
                self._open_solver(stage_number, solver)
            while not self._is_stage_finished(stage_number, stage):
                self._run_epoch(stage_number, stage)
        self._publish_best_weights()

    def _match_weights(self) -> dict[str, int]:
        plan, history = self._plan, self._history
        plan.deploy.write(self._run_directory / DEPLOY_FILE)
        plan.net.write(self._checkpoint_directory / "net.prototxt")
        reply, _ = self._caffe.call(
            "load", prototxt=self._checkpoint_directory / "net.prototxt", seed=plan.seed
        )
        layers = msgspec.convert(reply["layers"], list[Layer])
        shapes = {layer.name: layer.weights for layer in layers if layer.weights}
        if plan.weights and not history.epochs:
            history.loaded_layers = copy_matching_layers(plan.weights, shapes, self._get_checkpoint_path(0))
        history.new_layers = [name for name in shapes if name not in history.loaded_layers]
        return {name: len(shapes[name]) for name in history.loaded_layers}

    def _get_stage_epochs(self, stage_number: int) -> list[EpochRecord]:
        return [epoch for epoch in self._history.epochs if epoch.stage == stage_number]

    def _get_checkpoint_path(self, epoch: int) -> Path:
        return self._checkpoint_directory / f"epoch{epoch}.caffemodel"

    def _is_stage_finished(self, stage_number: int, stage: Stage) -> bool:
        scores = [epoch.validation["score"] for epoch in self._get_stage_epochs(stage_number)]
        epochs_since_best = len(scores) - 1 - int(np.argmax(scores)) if scores else 0
        return len(scores) >= stage.epochs or epochs_since_best >= (stage.patience or math.inf)

    def _open_solver(self, stage_number: int, solver: str) -> None:
        """Start a stage from the best weights so far, or resume it from its own last epoch."""
        completed_epochs = self._get_stage_epochs(stage_number)
        epoch = completed_epochs[-1].epoch if completed_epochs else self._history.best or 0
        weights = self._get_checkpoint_path(epoch) if epoch or self._plan.weights else None
        self._caffe.call(
            "open", directory=self._run_directory, solver=solver, deploy=DEPLOY_FILE, weights=weights
        )
        if completed_epochs:
            self._caffe.call(
                "restore", state=self._get_snapshot_path(stage_number).with_suffix(".solverstate")
            )

    def _get_snapshot_path(self, stage_number: int) -> Path:
        steps = len(self._get_stage_epochs(stage_number)) * self._plan.steps_per_epoch
        return self._checkpoint_directory / f"stage{stage_number}_iter_{steps}"

    def _run_epoch(self, stage_number: int, stage: Stage) -> None:
        plan, caffe = self._plan, self._caffe
        epoch_number, start_time = len(self._history.epochs) + 1, time.monotonic()
        title = (
            f"{plan.title}, stage {stage_number}, epoch {len(self._get_stage_epochs(stage_number)) + 1} of "
            f"{stage.epochs}"
        )
        with show_progress(title, plan.steps_per_epoch) as progress_bar:
            loss, waited_seconds = self._run_steps(
                stage, (epoch_number - 1) * plan.steps_per_epoch, progress_bar
            )
        caffe.call("snapshot")
        caffe.call("swap")
        metrics = {name: float(value) for name, value in plan.validate(partial(run_forward, caffe)).items()}
        caffe.call("save", weights=self._get_checkpoint_path(epoch_number))
        caffe.call("swap")
        # A metric is undefined if the validation set lacks a label, and JSON has no NaN.
        metrics = {"score": -1e30} | {name: value for name, value in metrics.items() if math.isfinite(value)}
        seconds = time.monotonic() - start_time
        self._record_epoch(
            EpochRecord(
                epoch=epoch_number,
                stage=stage_number,
                loss=loss,
                validation=metrics,
                seconds=seconds,
                waited_seconds=waited_seconds,
            ),
            stage,
        )
        metrics_text = ", ".join(f"{name} {value:.4f}" for name, value in metrics.items())
        print(
            f"{title}: loss {loss:.4f}; validation {metrics_text} ({seconds:.0f} s)",
            file=sys.stderr,
            flush=True,
        )

    def _run_steps(self, stage: Stage, first_step: int, progress_bar: Progress) -> tuple[float, float]:
        """Run one epoch's steps. Return the mean loss and the seconds that Caffe waited for data.

        The next batch is always sent before the previous reply is read.
        """
        losses: list[float] = []
        wait_times: list[float] = []

        def receive_reply() -> None:
            reply, _ = self._caffe.receive()
            if not math.isfinite(reply["loss"]):
                raise ToolchainError(f"training diverged at the rate {stage.rate:g}; try a tenth of it")
            losses.append(reply["loss"])
            wait_times.append(reply["waited"])
            progress_bar.advance(note=f"loss {np.mean(losses[-20:]):.3f}")

        for sent_count, batch in enumerate(self._prefetch_batches(first_step)):
            self._caffe.send("step", batch, warm_up=stage.warm_up, average=self._plan.optimiser.average)
            if sent_count:
                receive_reply()
        receive_reply()
        return float(np.mean(losses)), sum(wait_times)

    def _prefetch_batches(self, first_step: int) -> Iterator[Blobs]:
        """Yield one epoch's batches.

        Each step's random generator is seeded with the step number, so a resumed run gets the same batches.
        """
        plan = self._plan
        # The loaders already run in parallel, so OpenCV's own threads would only compete with them.
        cv2.setNumThreads(0)
        pending_batches: deque[Future[Blobs]] = deque()
        with ThreadPoolExecutor(_LOADER_THREAD_COUNT) as loaders:
            for step in range(first_step, first_step + plan.steps_per_epoch):
                pending_batches.append(
                    loaders.submit(plan.load_batch, step, np.random.default_rng([plan.seed, step]))
                )
                if len(pending_batches) > _LOADER_THREAD_COUNT:
                    yield pending_batches.popleft().result()
            while pending_batches:
                yield pending_batches.popleft().result()

    def _record_epoch(self, epoch: EpochRecord, stage: Stage) -> None:
        """Append `epoch` to the history, then delete obsolete checkpoints.

        Writing the history commits the epoch, so it must come first.
        """
        history = self._history
        best_score = history.epochs[history.best - 1].validation["score"] if history.best else -math.inf
        if stage.keep == "last" or epoch.validation["score"] >= best_score:
            history.best = epoch.epoch
        history.epochs.append(epoch)
        write_json(self._run_directory / HISTORY_FILE, history)
        self._publish_best_weights()
        retained_stems = {
            f"epoch{epoch.epoch}",
            f"epoch{history.best}",
            self._get_snapshot_path(epoch.stage).name,
        }
        for file in self._checkpoint_directory.iterdir():
            if file.stem not in retained_stems:
                file.unlink()

    def _publish_best_weights(self) -> None:
        """Copy the best weights to the run directory, so that even an unfinished run can be converted."""
        copy = shutil.copyfile(
            self._get_checkpoint_path(self._history.best or 0), self._checkpoint_directory / WEIGHTS_FILE
        )
        copy.replace(self._run_directory / WEIGHTS_FILE)
