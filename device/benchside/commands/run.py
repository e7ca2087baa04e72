"""`benchside run`: the daemon."""

from pathlib import Path
from typing import get_args

import click

from benchside.commands.options import config_option, data_option
from benchside.config import Config, load_config
from benchside.inference.options import Device


@click.command()
@config_option
@data_option
@click.option("--mqtt", metavar="URL", help="The broker, such as mqtt://localhost:1883. Default: none.")
@click.option("--http", metavar="HOST:PORT", help="Where the page listens, or off. Default: 127.0.0.1:8750.")
@click.option("--device", type=click.Choice(get_args(Device), case_sensitive=False), help="Default: auto.")
def run(
    config_file: Path | None, data: Path | None, mqtt: str | None, http: str | None, device: str | None
) -> None:
    """Run the daemon: classify images from folders, MQTT and the page.

    Options take precedence over the config, also after SIGHUP has reloaded it.
    """
    from benchside.bundle.store import ModelStore
    from benchside.daemon.service import run_daemon

    def load_validated_config() -> Config:
        config = load_config(config_file, data=data, mqtt={"url": mqtt}, http=http, device=device)
        ModelStore(config.data_directory).require_models(config.referenced_models)
        return config

    run_daemon(load_validated_config)
