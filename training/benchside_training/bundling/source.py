"""Converts a run directory to the nets and metadata that `convert` takes."""

from pathlib import Path

import msgspec
import numpy as np

from benchside_convert.deploy import read_deploy
from benchside_convert.source import FloatNetwork, ModelSource
from benchside_training.runs import DEPLOY_FILE, HISTORY_FILE, INPUT_SAMPLES_FILE, WEIGHTS_FILE, Run


def build_run_source(run: Run) -> ModelSource:
    record = run.record
    history = msgspec.to_builtins(run.read_history()) if (run.directory / HISTORY_FILE).exists() else None
    return ModelSource(
        name=record.name,
        deploy=read_deploy(run.deploy_path, record.outputs),
        weights=run.weights_path,
        labels=record.labels,
        preparation=record.preparation,
        critical_label=record.critical_label,
        fields=record.fields,
        mri=record.mri,
        annotation=record.annotation,
        networks={name: _read_additional_network(run.directory / name) for name in record.networks},
        files=[run.directory / name for name in record.files],
        card=record.card,
        provenance={"merge": record.merge, "warnings": record.warnings, "history": history},
        notes=record.warnings,
    )


def _read_additional_network(network_directory: Path) -> FloatNetwork:
    deploy = read_deploy(network_directory / DEPLOY_FILE, {"logits": "logits"})
    with np.load(network_directory / INPUT_SAMPLES_FILE) as archive:
        cases = {name: archive[name].astype(np.float32) for name in deploy.inputs}
    return FloatNetwork(deploy=deploy, weights=network_directory / WEIGHTS_FILE, cases=cases)
