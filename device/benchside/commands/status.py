"""`benchside status`: queries the running daemon's status."""

import click
import msgspec

from benchside.client.control import DaemonNotRunningError, get_status
from benchside.commands.options import echo_json, json_option, with_config
from benchside.config import Config
from benchside.doctor.files import find_unprocessed_files, format_unprocessed_files


@click.command()
@with_config
@json_option
def status(config: Config, as_json: bool) -> None:
    """Show what the daemon is doing. Exits with 1 if it is down."""
    try:
        daemon_status = get_status(config.data_directory)
    except DaemonNotRunningError as error:
        if as_json:
            echo_json({"state": "stopped", "line": str(error)})
        raise
    # File names are not part of the daemon's own status, since that is published.
    unprocessed_files = find_unprocessed_files(config)
    if as_json:
        echo_json({**msgspec.structs.asdict(daemon_status), "files": unprocessed_files})
        return
    days_left_text = (
        ""
        if daemon_status.disk_days_left is None
        else f", enough for about {daemon_status.disk_days_left:,} days"
    )
    rows = {
        "appliance": f"{daemon_status.appliance}, Benchside {daemon_status.version}, {daemon_status.state} "
        "since "
        f"{daemon_status.started_at}",
        "models": ", ".join(f"{name} {version}" for name, version in daemon_status.models.items()),
        "results": f"{daemon_status.done - daemon_status.uncertain:,} ok, {daemon_status.uncertain:,} "
        "uncertain, "
        f"{daemon_status.rejected:,} rejected; {daemon_status.images_per_s:g} a second; "
        f"{daemon_status.outbox:,} being delivered",
        "data": f"{config.data_directory.root}, {daemon_status.disk_free_mib:,} MiB free{days_left_text}",
        "kept": ", ".join(
            f"{totals.images:,} {category} ({totals.mib:,.0f} MiB)"
            for category, totals in daemon_status.kept.items()
        ),
        "page": daemon_status.page or "off",
    }
    click.echo(daemon_status.line)
    for name, text in rows.items():
        click.echo(f"  {name:<10} {text}")
    for index, line in enumerate(format_unprocessed_files(unprocessed_files)):
        click.echo(f"  {'' if index else 'files':<10} {line}")
