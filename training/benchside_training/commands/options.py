"""The path types and options that several offline commands share."""

import re
from pathlib import Path

import click

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
EXISTING_PATH = click.Path(exists=True, path_type=Path)
OUTPUT_DIRECTORY = click.Path(file_okay=False, path_type=Path)

gpu_option = click.option(
    "--gpu", metavar="N", type=click.IntRange(min=0), help="Train on this GPU, with your own build of Caffe."
)


def _parse_size(context: click.Context, option: click.Parameter, text: str | None) -> tuple[int, int] | None:
    """Parse `WIDTHxHEIGHT`, or a single side length, into (height, width)."""
    if text is None:
        return None
    match = re.fullmatch(r"\s*([1-9]\d{0,3})\s*(?:[xX,]\s*([1-9]\d{0,3})\s*)?", text)
    if match is None:
        raise click.BadParameter(f"{text} is not WIDTHxHEIGHT, such as 227x227")
    return int(match[2] or match[1]), int(match[1])


size_option = click.option(
    "--size",
    metavar="WxH",
    callback=_parse_size,
    help="The input's size, where the prototxt does not give it.",
)
