"""`benchside models`: manages the model versions in a data directory, and which of them are served."""

import contextlib
import fcntl
import os
import time
from collections.abc import Iterator
from getpass import getuser
from pathlib import Path

import click

from benchside.bundle.bundle import Bundle, open_bundle
from benchside.bundle.manifest import QUICK_WARNING, Manifest
from benchside.bundle.store import Deployment, ModelStore, check_model_name
from benchside.client.control import DaemonNotRunningError, LoadModelsRequest, get_status, send_request
from benchside.commands.options import echo_json, json_option, with_config
from benchside.config import Config
from benchside.errors import BenchsideError, BundleError
from benchside.results import escape_non_utf8, format_timestamp
from benchside.storage.data_directory import DataDirectory

_LOADING_TIMEOUT_S = 600


@click.group()
def models() -> None:
    """List, add and roll back the models in service."""


@models.command("list")
@with_config
@json_option
def list_models(config: Config, as_json: bool) -> None:
    """List each model's version in service, its labels and its earlier versions."""
    store = ModelStore(config.data_directory)
    rows, served_versions = [], {}
    with contextlib.suppress(BenchsideError):
        served_versions = get_status(config.data_directory).models
    for name in store.list_names():
        history = store.list_versions(name)
        row = {"name": name, "default": name == config.default_model, "bundled": not history}
        try:
            bundle = store.open_current(name)
        except BundleError as error:
            rows.append({**row, "error": str(error)})
            text = f"damaged: {error}"
        else:
            manifest = bundle.manifest
            details = {"version": bundle.version, "labels": manifest.labels, "guarded": bool(manifest.guard)}
            additions = store.get_deployments(name)
            rows.append(
                {**row, **details, "earlier": history[:-1], "added": additions, "path": bundle.directory}
            )
            origin = f"added, {len(history) - 1} earlier" if history else "bundled"
            text = f"{bundle.version}  {origin:<16}  {', '.join(manifest.labels)}"
            if (served := served_versions.get(name, bundle.version)) != bundle.version:
                rows[-1]["serving"] = served
                text += f"\n{'':<20} The daemon has not loaded it, and serves {served}."
            for version, addition in additions.items():
                text += f"\n{'':<20} {version}  {addition.at} by {addition.by}, {addition.origin}"
        if not as_json:
            click.echo(f"{name + (' (default)' if row['default'] else ''):<20} {text}")
    if as_json:
        echo_json(rows)


@models.command()
@click.argument("bundle", type=click.Path(path_type=Path))
@click.option("--name", help="The model name used in requests. Default: the bundle directory's name.")
@click.option("--force", is_flag=True, help="Even if it lacks the critical label, or is a --quick run.")
@with_config
@json_option
def add(bundle: Path, name: str | None, force: bool, config: Config, as_json: bool) -> None:
    """Verify a bundle and put it in service. A bad bundle changes nothing."""
    from benchside.inference.local import LocalBackend
    from benchside.inference.model import load_model

    name = check_model_name(name or bundle.resolve().name)
    opened_bundle = open_bundle(bundle)
    load_model(opened_bundle, LocalBackend(precision="float", thread_count=1))
    changes = _compare_labels(ModelStore(config.data_directory), name, opened_bundle.manifest, force=force)
    deploy_bundle(
        config.data_directory, name, opened_bundle, f"from {escape_non_utf8(str(bundle.resolve()))}"
    )
    _print_version_change(name, opened_bundle.version, as_json, **changes)
    if config.models and name not in config.models:
        click.echo(f"benchside: {name} is not served until the config's `models` names it", err=True)


@models.command()
@click.argument("name")
@with_config
@json_option
def rollback(name: str, config: Config, as_json: bool) -> None:
    """Go back to the version that served before, or to the bundled one."""
    with _lock_model_store(config.data_directory) as store:
        store.require_models([name])
        history = store.list_versions(name)
        if len(history) + store.is_bundled(name) < 2:
            raise BenchsideError(f"{name} has no earlier version")
        _switch_version(config.data_directory, name, history[:-1])
        _print_version_change(name, store.open_current(name).version, as_json)


def deploy_bundle(data_directory: DataDirectory, name: str, bundle: Bundle, origin: str) -> None:
    """Store `bundle` and make it the served version of model `name`. `origin` is recorded with it."""
    with _lock_model_store(data_directory) as store:
        history = store.list_versions(name)
        store.store_bundle(name, bundle)
        versions = history if history[-1:] == [bundle.version] else [*history, bundle.version]
        _switch_version(
            data_directory,
            name,
            versions,
            {bundle.version: Deployment(format_timestamp(time.time()), _get_operator_name(), origin)},
        )


def _get_operator_name() -> str:
    """Return the operator: the page's reviewer in BENCHSIDE_OPERATOR, SUDO_USER, or the current user."""
    with contextlib.suppress(KeyError, OSError):
        return escape_non_utf8(
            os.environ.get("BENCHSIDE_OPERATOR") or os.environ.get("SUDO_USER") or getuser()
        )
    return f"user {os.getuid()}"


def _compare_labels(
    store: ModelStore, name: str, new_manifest: Manifest, *, force: bool
) -> dict[str, list[str]]:
    """Return the labels that `new_manifest` gains and loses relative to the served version of `name`.

    Raise `BundleError` if the change is unsafe, unless `force` is set.
    """
    try:
        old_manifest = store.open_current(name).manifest
    except BenchsideError:
        # There is no current version, or it is corrupt and this bundle replaces it.
        return {}
    lost_labels = [label for label in old_manifest.labels if label not in new_manifest.labels]
    critical_label = old_manifest.guard and old_manifest.guard.critical and old_manifest.guard.critical.label
    lost_text, warnings = ", ".join(lost_labels), new_manifest.provenance.get("warnings", ())
    loses_critical = critical_label in lost_labels
    risks = {
        f"has no label {critical_label}, which {name} must not miss (it loses {lost_text})": loses_critical,
        "was trained with --quick, so its answers mean little": QUICK_WARNING in warnings,
    }
    if not force and (active_risks := [risk for risk, applies in risks.items() if applies]):
        raise BundleError(
            f"{name} was not replaced: the new model {', and '.join(active_risks)}. To fit {name} to your "
            "microscope, use `benchside adapt`. Otherwise give another --name, or --force"
        )
    return {
        "gained": [label for label in new_manifest.labels if label not in old_manifest.labels],
        "lost": lost_labels,
    }


@contextlib.contextmanager
def _lock_model_store(data_directory: DataDirectory) -> Iterator[ModelStore]:
    data_directory.create()
    lock_fd = os.open(data_directory.models, os.O_RDONLY)
    try:
        fcntl.flock(lock_fd, fcntl.LOCK_EX)
        yield ModelStore(data_directory)
    finally:
        os.close(lock_fd)


def _switch_version(
    data_directory: DataDirectory, name: str, versions: list[str], added: dict[str, Deployment] | None = None
) -> None:
    """Set the version history of `name` to `versions`, and roll back if the model cannot be loaded.

    A running daemon makes the final check, since only it can test the model on its device.
    """
    store = ModelStore(data_directory)
    previous_history = store.list_versions(name)
    store.set_history(name, versions, added)
    try:
        store.open_current(name).verify()
        with contextlib.suppress(DaemonNotRunningError):
            if failure := send_request(data_directory, LoadModelsRequest(), timeout_s=_LOADING_TIMEOUT_S).get(
                name
            ):
                raise BundleError(f"the daemon cannot serve it: {failure}")
    except BenchsideError:
        store.set_history(name, previous_history)
        with contextlib.suppress(BenchsideError):
            send_request(data_directory, LoadModelsRequest(), timeout_s=_LOADING_TIMEOUT_S)
        raise


def _print_version_change(name: str, version: str, as_json: bool, **labels: list[str]) -> None:
    if as_json:
        echo_json({"name": name, "version": version, **labels})
        return
    click.echo(f"{name} is now at version {version}")
    for change, names in labels.items():
        if names:
            click.echo(f"Labels {change}: {', '.join(names)}")
