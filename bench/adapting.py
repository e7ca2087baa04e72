"""Adapts a model with 150 of a lab's cells, and scores it on the rest.

    python -m bench.adapting DATA_SET [BUNDLE]

The 150 include no cell of the critical label, as in most labs' first slides. The table's scale is not used.
"""

import tempfile
from collections import Counter
from pathlib import Path

import click

from benchside.bundle.bundle import open_bundle
from benchside.bundle.store import BUNDLED_MODELS_DIRECTORY
from tests.adaptation_metrics import measure_adaptation


@click.command(help=__doc__)
@click.argument("data_set", type=click.Path(exists=True, path_type=Path))
@click.argument(
    "bundle", default=BUNDLED_MODELS_DIRECTORY / "leukemia", type=click.Path(exists=True, path_type=Path)
)
@click.option("--draws", default=5, help="Number of random samples of 150 cells. The counts are summed.")
def main(data_set: Path, bundle: Path, draws: int) -> None:
    totals = {"before": Counter(), "after": Counter()}
    for seed in range(draws):
        with tempfile.TemporaryDirectory() as output_directory:
            measured_counts = measure_adaptation(
                open_bundle(bundle), data_set, Path(output_directory), seed=seed
            )
        for total, counts in zip(totals.values(), measured_counts, strict=True):
            total.update(counts)
    print("| | `ok` | right when `ok` | critical cells `ok` under another label |\n| --- | --- | --- | --- |")
    for name, row_counts in totals.items():
        percentages = (
            f"{row_counts['ok'] / row_counts['cells']:.1%} | "
            f"{row_counts['right'] / max(row_counts['ok'], 1):.1%}"
        )
        print(f"| {name} | {percentages} | {row_counts['missed']} of {row_counts['critical']} |")


if __name__ == "__main__":
    main()
