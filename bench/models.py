"""The size of models, and the time that one core takes for an image, as a Markdown table.

    python -m bench.models [RUN|BUNDLE...]

Without arguments it measures the bundled models. A run is converted first, with no guard and no INT8.
"""

import os
import tempfile
import time
from pathlib import Path

import click
import numpy as np

from benchside.bundle.bundle import Bundle, open_bundle
from benchside.bundle.store import BUNDLED_MODELS_DIRECTORY
from benchside.inference.local import LocalBackend
from benchside_convert.conversion import convert_model
from benchside_training.bundling.source import build_run_source
from benchside_training.runs import is_run_directory, open_run

_IMAGE_COUNT = 200


def measure_inference_ms(bundle: Bundle, precision: str) -> float:
    """Return the network's CPU time per image, which other load on the machine barely affects."""
    network = LocalBackend(precision=precision, thread_count=1).load(bundle)["main"]
    batch = [
        (np.random.default_rng(0).integers(256, size=bundle.manifest.preparation.shape, dtype=np.uint8),)
    ]
    network.infer(batch)
    start_time = time.process_time()
    network.infer(batch * _IMAGE_COUNT)
    return (time.process_time() - start_time) * 1000 / _IMAGE_COUNT


def format_row(name: str, bundle: Bundle) -> str:
    megabytes = sum(file.stat().st_size for file in bundle.directory.iterdir()) / 1e6
    int8 = f"{measure_inference_ms(bundle, 'int8'):.1f}" if bundle.manifest.networks["main"].int8 else ""
    return f"| {name} | {megabytes:.1f} | {measure_inference_ms(bundle, 'float'):.1f} | {int8} |"


@click.command(help=__doc__)
@click.argument("bundle_directories", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(bundle_directories: tuple[Path, ...]) -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print("| model | bundle, MB | float, ms | INT8, ms |\n| --- | --- | --- | --- |")
    for directory in bundle_directories or sorted(
        path for path in BUNDLED_MODELS_DIRECTORY.iterdir() if path.is_dir()
    ):
        with tempfile.TemporaryDirectory() as temp_directory:
            if is_run_directory(directory):
                print(
                    format_row(
                        directory.name,
                        convert_model(build_run_source(open_run(directory)), Path(temp_directory, "bundle")),
                    )
                )
            else:
                print(format_row(directory.name, open_bundle(directory)))


if __name__ == "__main__":
    main()
