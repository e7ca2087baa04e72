"""Markdown for the training section of a model card."""

import re
from collections.abc import Sequence

from benchside_training.datasets.samples import Sample
from benchside_training.datasets.split import PARTITIONS, Split


def format_data_section(split: Split, labels: Sequence[str]) -> str:
    partitions = [name for name in PARTITIONS if split[name]]
    rows = [["label", *partitions]]
    for label in labels:
        counts = (
            _format_counts([sample for sample in split[name] if sample.label == label]) for name in partitions
        )
        rows.append([re.sub(r"[^\w -]", lambda match: f"&#{ord(match[0])};", label), *counts])
    rows.append(["**in all**", *(_format_counts(split[name]) for name in partitions)])
    table = format_markdown_table(rows)
    return f"## What it saw\n\nPictures, and in brackets the patients that they came from.\n\n{table}\n"


def _format_counts(samples: Sequence[Sample]) -> str:
    patients = {sample.patient for sample in samples if sample.patient}
    return f"{len(samples):,}" + (f" ({len(patients)})" if patients else "")


def format_markdown_table(rows: Sequence[Sequence[str]]) -> str:
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)
