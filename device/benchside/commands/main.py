"""The `benchside` command. A sub-command is imported only when it is called, so `--help` is instant."""

import importlib
import os
import sys
from typing import Any

import click

from benchside import __version__
from benchside.errors import BenchsideError, UsageError

_APPLIANCE_COMMANDS = {
    "run": "Run the daemon: classify images from folders, MQTT and the page.",
    "classify": "Classify files or directories, with no daemon.",
    "send": "Publish images over MQTT and wait for their results.",
    "status": "Show what the daemon is doing.",
    "results": "List or export stored results.",
    "doctor": "Check the stick, broker, folders, disk and models.",
    "models": "List, add and roll back the models in service.",
    "config": "Check a config file.",
    "users": "Manage the logins of the review page.",
    "backup": "Copy a data directory consistently while the daemon runs.",
    "recover": "Redistribute an offline board's queued requests.",
}
_OFFLINE_COMMANDS = {
    "train": "Fine-tune a Caffe classifier from a recipe.",
    "convert": "Turn a run or any Caffe classifier into a verified bundle.",
    "evaluate": "Score a run or a bundle and write a report.",
    "inspect": "Print a net's layers, shapes and memory, and draw it.",
    "augment": "Write a contact sheet or a data set of augmented images.",
    "compare": "Compare the ways to train a stroke model on one cohort.",
    "slices": "Write a contact sheet of what a network sees of an MRI study.",
    "baseline": "Fit and use the table and histogram baselines.",
}


def _list_kind_commands() -> dict[str, tuple[str, str]]:
    """Return the package and help line of each command that a kind adds, by the command's name."""
    from benchside.kinds.registry import KINDS

    return {
        name: (f"benchside.kinds.{kind.name}.commands", help_line)
        for kind in KINDS
        for name, help_line in kind.commands.items()
    }


class _LazyCommandGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_APPLIANCE_COMMANDS, *_list_kind_commands(), *_OFFLINE_COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command: click.Command | None = None
        if cmd_name in _APPLIANCE_COMMANDS:
            command = getattr(importlib.import_module(f"benchside.commands.{cmd_name}"), cmd_name)
        elif cmd_name in _OFFLINE_COMMANDS:
            from importlib.metadata import entry_points

            # Loaded through an entry point, so that the appliance package never imports the offline packages
            # by name.
            command = entry_points(group="benchside.offline")[cmd_name].load()
        elif entry := _list_kind_commands().get(cmd_name):
            command = getattr(importlib.import_module(f"{entry[0]}.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        appliance = _APPLIANCE_COMMANDS | {
            name: help_line for name, (_, help_line) in _list_kind_commands().items()
        }
        for title, commands in (
            ("Appliance", appliance),
            ("Offline (needs benchside[train])", _OFFLINE_COMMANDS),
        ):
            with formatter.section(title):
                formatter.write_dl(list(commands.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return self._invoke_translating_errors(ctx)
        except BenchsideError as error:
            click.echo(f"benchside: {error}", err=True)
            ctx.exit(error.exit_status)

    def _invoke_translating_errors(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ModuleNotFoundError as error:
            if (
                ctx.invoked_subcommand in _APPLIANCE_COMMANDS
                or ctx.invoked_subcommand in _list_kind_commands()
            ):
                raise
            raise UsageError(
                f"this command needs the offline side, and {error.name} is missing. "
                "Install it with: pip install 'benchside[train]'"
            ) from None
        except BrokenPipeError:
            # A reader such as `head` closed the pipe. Without this, Python would report the error again at
            # exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(1)
        except OSError as error:
            path_prefix = f"{error.filename}: " if error.filename else ""
            raise BenchsideError(f"{path_prefix}{error.strerror or error}") from None


@click.group(cls=_LazyCommandGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="benchside")
def main() -> None:
    """Classifies medical images on the lab bench. A research tool, and no medical device."""
