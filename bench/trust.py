"""Measures the guarantees of the `leukemia` and `all` guards, and prints Markdown tables.

    python -m bench.trust leukemia [BUNDLE...]

Every image is passed as file bytes, through the appliance's own code path. Cells come from the patients that
a bundle has not seen. Several bundles, such as the folds of a cross-validation, are pooled.
"""

from pathlib import Path

import click

from benchside.bundle.bundle import open_bundle
from benchside.bundle.store import BUNDLED_MODELS_DIRECTORY
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.runtime.progress import track_progress
from benchside_convert.caffe.toolchain import ensure_pinned_environment
from tests import perturbations
from tests.trust import (
    DATA_SETS,
    GuardStatistics,
    analyse_image,
    build_ood_images,
    load_unseen_samples,
    measure_barcelona,
    measure_cells,
    measure_shrunk_blasts,
    measure_smears,
)

_DEGRADED_COUNT, _OOD_COUNT = 30, 50


def list_shipped_photographs() -> list[Path]:
    """Return the paths of scikit-image's sample images, which the Caffe environment includes."""
    directory = next(ensure_pinned_environment().prefix.glob("lib/python3*/site-packages/skimage/data"))
    return sorted(path for path in directory.iterdir() if path.suffix in (".png", ".jpg"))


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(list(DATA_SETS)))
@click.argument("bundles", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--data", type=click.Path(exists=True, path_type=Path), envvar="BENCHSIDE_TEST_DATA", required=True
)
@click.option("--precision", type=click.Choice(["auto", "float", "int8"]), default="auto")
def main(name: str, bundles: tuple[Path, ...], data: Path, precision: str) -> None:
    statistics, backend = GuardStatistics(), LocalBackend(precision=precision, thread_count=1)
    bundle_directories = bundles or (BUNDLED_MODELS_DIRECTORY / name,)
    for directory in bundle_directories:
        model = load_model(open_bundle(directory), backend)
        samples, unseen = load_unseen_samples(model, data / DATA_SETS[name])
        served_precision = analyse_image(model, samples[0].load_image()).precision
        cells = "patients that it has not seen" if unseen else "no new patient, so only refusals are measured"
        print(f"{directory.name} {model.bundle.version} in {served_precision}, on {cells}")
        if unseen:
            measure_cells(model, samples, model.manifest.guard.critical.label, statistics)
        if name == "leukemia":
            measure_shrunk_blasts(model, samples, statistics)
            measure_barcelona(model, data / "pbc-barcelona", statistics)
            measure_smears(model, data, _OOD_COUNT, statistics)
        kinds = build_ood_images(name, data, _OOD_COUNT, list_shipped_photographs())
        for degradation_name, degrade in perturbations.DEGRADATIONS.items():
            kinds[degradation_name] = map(
                degrade,
                (sample.load_image() for sample in perturbations.sample_evenly(samples, _DEGRADED_COUNT)),
            )
        for kind, images in track_progress(kinds.items(), "Foreign and spoilt pictures", len(kinds)):
            statistics.ood_answers[kind] += [analyse_image(model, image) for image in images]
    print("", *statistics.format_lines(), sep="\n")


if __name__ == "__main__":
    main()
