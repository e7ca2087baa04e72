"""`benchside recover`: redistributes an offline board's queued requests to the other boards."""

import asyncio

import click

from benchside.client.recover import recover_share
from benchside.commands.options import echo_json, json_option, with_broker
from benchside.config import Config
from benchside.mqtt.topics import escape_topic_level
from benchside.runtime.progress import show_progress


@click.command()
@click.argument("appliance")
@click.option("--forget", is_flag=True, help="The board is gone for good: stop waiting for its images.")
@json_option
@with_broker
def recover(appliance: str, forget: bool, as_json: bool, config: Config) -> None:
    """Redistribute an offline board's queued requests.

    APPLIANCE is the last level of its status topic. Use an appliance's broker credentials.
    """
    with show_progress("recovering") as counter:
        count = asyncio.run(
            recover_share(
                config.mqtt, escape_topic_level(appliance), forget=forget, on_progress=counter.advance
            )
        )
    if as_json:
        echo_json({"appliance": appliance, "recovered": count})
    else:
        click.echo(f"{count:,} requests were redistributed; {appliance} gets no more until it starts again")
