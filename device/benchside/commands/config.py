"""`benchside config check`: reports whether the daemon would accept a config."""

from pathlib import Path

import click

from benchside.bundle.store import ModelStore
from benchside.commands.options import config_option, data_option, echo_json, json_option
from benchside.config import load_config, resolve_config_path
from benchside.errors import UsageError


@click.group()
def config() -> None:
    """Check a config file."""


@config.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@config_option
@data_option
@json_option
def check(file: Path | None, config_file: Path | None, data: Path | None, as_json: bool) -> None:
    """Check a config without starting anything. Exits with 2 if it is wrong."""
    path = resolve_config_path(file or config_file)
    try:
        loaded_config = load_config(path, data=data)
        ModelStore(loaded_config.data_directory).require_models(loaded_config.referenced_models)
        if loaded_config.mqtt.url:
            from benchside.mqtt.client import make_client

            make_client(loaded_config.mqtt, "")
        if loaded_config.page_address:
            from benchside.page.logins import check_bind_address

            check_bind_address(loaded_config.data_directory, loaded_config.page_address[0])
    except UsageError as error:
        if as_json:
            echo_json({"ok": False, "config": path, "error": str(error)})
        raise
    if as_json:
        echo_json({"ok": True, "config": path, "data": loaded_config.data_directory.root})
    else:
        click.echo(f"{path} is valid" if path else "there is no config file; the defaults are valid")
