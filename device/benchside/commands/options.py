"""The options that several commands share."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import msgspec

from benchside.config import load_config

config_option = click.option(
    "--config",
    "config_file",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The config. Default: /etc/benchside/config.yaml, if there is one.",
)
data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The data directory. Default: the config's, or ./benchside-data.",
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="The text encoding of input tables, such as cp1250. Default: UTF-8."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def with_config(command: Callable[..., None]) -> Callable[..., None]:
    """Decorator that adds `--config` and `--data`, and passes the loaded config as `config`."""

    @config_option
    @data_option
    @functools.wraps(command)
    def wrapper(*, config_file: Path | None, data: Path | None, **kwargs: Any) -> None:
        command(config=load_config(config_file, data=data), **kwargs)

    return wrapper


def echo_json(value: object) -> None:
    click.echo(msgspec.json.encode(value, enc_hook=str))


def with_broker(command: Callable[..., None]) -> Callable[..., None]:
    """Decorator that adds `--config` and the broker options, and passes the loaded config as `config`."""
    existing_file_type = click.Path(path_type=Path, exists=True, dir_okay=False)

    @click.option("--mqtt", "url", metavar="URL", help="mqtt://[user@]host[:port], or mqtts:// for TLS.")
    @click.option("--site", metavar="NAME", help="The site in the topics. Default: lab.")
    @click.option("--password-file", type=existing_file_type, help="A file that holds the user's password.")
    @click.option(
        "--ca-file", type=existing_file_type, help="The authority that signed the broker's certificate."
    )
    @config_option
    @functools.wraps(command)
    def wrapper(*, config_file: Path | None, **kwargs: Any) -> None:
        mqtt = {key: kwargs.pop(key) for key in ("url", "site", "password_file", "ca_file")}
        command(config=load_config(config_file, mqtt=mqtt), **kwargs)

    return wrapper
