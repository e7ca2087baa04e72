"""`benchside doctor`."""

from typing import get_args

import click
import msgspec

from benchside.commands.options import echo_json, json_option, with_config
from benchside.config import Config
from benchside.inference.options import Device

_SEVERITY_COLOURS = {"ok": "green", "note": None, "warning": "yellow", "problem": "red"}


@click.command()
@with_config
@click.option(
    "--device", type=click.Choice(get_args(Device)), help="Check for this device, not the config's."
)
@click.option("--self-test", is_flag=True, help="Run every model on the CPU and on the stick or GPU.")
@json_option
def doctor(config: Config, device: Device | None, self_test: bool, as_json: bool) -> None:
    """Check the stick, broker, folders, disk and models, and print the fix for what is wrong.

    The exit status is 1 if there is a problem. Notes and warnings leave it 0.
    """
    from benchside.doctor.checks import run_checks

    config = msgspec.structs.replace(config, device=device or config.device)
    findings = []
    for finding in run_checks(config, with_self_test=self_test):
        findings.append(finding)
        if not as_json:
            severity = click.style(f"{finding.severity:8}", fg=_SEVERITY_COLOURS[finding.severity])
            click.echo(f"{severity} {finding.code.partition('.')[0]:10} {finding.message}")
            if finding.fix:
                click.echo(f"{'':20}fix: {finding.fix}")
    healthy = all(finding.severity != "problem" for finding in findings)
    if as_json:
        echo_json({"ok": healthy, "findings": findings})
    if not healthy:
        raise SystemExit(1)
