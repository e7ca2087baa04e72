"""`benchside users`: the named logins with which people correct and sign specimens."""

import sys

import click

from benchside.commands.options import echo_json, json_option, with_config
from benchside.config import Config
from benchside.errors import UsageError
from benchside.page import logins


@click.group()
def users() -> None:
    """Manage the logins of the review page. Changes take effect at once."""


@users.command()
@click.argument("name")
@with_config
def add(name: str, config: Config) -> None:
    """Add a login. Asks for its password, or reads it from standard input."""
    logins.check_login_name(name)
    if existing_login := logins.find_login(config.data_directory, name):
        raise UsageError(
            f"{existing_login.name} has a login already; `benchside users password` changes its password"
        )
    logins.set_password(config.data_directory, name, _read_password())
    click.echo(f"{name} can now log in to the page of {config.data_directory.root}")


@users.command()
@click.argument("name")
@with_config
def password(name: str, config: Config) -> None:
    """Give a login a new password, which ends its sessions."""
    login = _require_login(config, name)
    logins.set_password(config.data_directory, login.name, _read_password())
    click.echo(f"{login.name} has a new password")


@users.command()
@click.argument("name")
@with_config
def remove(name: str, config: Config) -> None:
    """Remove a login. Its corrections and signatures keep its name."""
    login = _require_login(config, name)
    logins.remove_login(config.data_directory, login)
    click.echo(f"{login.name} can no longer log in")


@users.command("list")
@json_option
@with_config
def list_(as_json: bool, config: Config) -> None:
    """List the logins."""
    names = sorted(login.name for login in logins.read_logins(config.data_directory))
    if as_json:
        echo_json(names)
    elif names:
        click.echo("\n".join(names))
    else:
        click.echo("There are no logins; add one with: benchside users add NAME", err=True)


def _require_login(config: Config, name: str) -> logins.Login:
    if login := logins.find_login(config.data_directory, name):
        return login
    raise UsageError(f"{config.data_directory.root} has no login named {name!r}")


def _read_password() -> str:
    """Prompt for a password or read it from stdin. An argument would be visible in `ps` and shell history."""
    if sys.stdin.isatty():
        return str(click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    return sys.stdin.readline().rstrip("\r\n")
