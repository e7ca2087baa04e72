"""Measures specimen flagging and duplicate detection on real cells, and prints Markdown tables.

    python -m bench.specimens flags [BUNDLE]
    python -m bench.specimens repeats [BUNDLE]

Without a bundle it measures the bundled `leukemia`.
"""

import random
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path

import click
import cv2
import numpy as np

from benchside.bundle.bundle import open_bundle
from benchside.bundle.store import BUNDLED_MODELS_DIRECTORY
from benchside.imaging.decode import read_image
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.kinds.smear.counts.differential import Tally, compute_differential, compute_risk
from benchside.kinds.smear.counts.duplicates import are_hashes_similar, parse_perceptual_hash
from benchside.kinds.smear.settings import SpecimenRules
from benchside.runtime.progress import track_progress
from benchside_training.datasets.reading import read_dataset
from tests.trust import analyse_image, load_unseen_samples

_RULES = SpecimenRules()
_SPECIMEN_COUNT = 1000
# An adult's normal differential, and a reactive left shift, per 100 cells.
_NORMAL = {"neutrophil": 60, "lymphocyte": 30, "monocyte": 6, "eosinophil": 3, "basophil": 1}
_LEFT_SHIFT = {**_NORMAL, "neutrophil": 50, "immature_granulocyte": 10}

_data_option = click.option(
    "--data", type=Path, envvar="BENCHSIDE_TEST_DATA", required=True, help="The data sets."
)
_bundle_argument = click.argument("bundle", type=Path, default=BUNDLED_MODELS_DIRECTORY / "leukemia")


@click.group(help=__doc__)
def main():
    cv2.setNumThreads(1)


def _load_bundle_model(bundle):
    return load_model(open_bundle(bundle), LocalBackend(thread_count=1))


def _collect_tallies(model, samples, title):
    """Return what each image of `samples` adds to a count, by true label and patient."""
    tallies_by_label = defaultdict(lambda: defaultdict(list))
    for sample in track_progress(samples, title, len(samples)):
        answer = analyse_image(model, sample.load_image())
        parts = [answer] if answer.cells is None else answer.cells
        tallies = [
            Tally(part.label, part.status, 1, compute_risk(part, _RULES)) for part in parts if part.label
        ]
        tallies_by_label[sample.label][sample.patient].append(tallies)
    return tallies_by_label


def _sample_cells(rng, cells, label_counts):
    """Sample `label_counts` images from `cells`, without replacement where a class has enough."""
    sampled = []
    for label, cell_count in label_counts.items():
        pool = [image for patient_images in cells[label].values() for image in patient_images]
        sampled += (
            rng.sample(pool, cell_count) if cell_count <= len(pool) else rng.choices(pool, k=cell_count)
        )
    return sampled


@main.command()
@_data_option
@click.option("--normal", default="pbc-barcelona", help="The data set of healthy people's cells.")
@_bundle_argument
def flags(data, normal, bundle):
    """How often a specimen of 100 cells is flagged, or could be. Its blasts are all one test patient's."""
    model, rng = _load_bundle_model(bundle), random.Random(0)
    test = _collect_tallies(model, load_unseen_samples(model, data / "deepapl-jhu")[0], "Test patients")
    merged = read_dataset(data / normal).rename_labels(model.manifest.provenance.get("merge", {}))
    healthy = _collect_tallies(model, merged.samples, normal)
    patients = [patient_images for patient_images in test["blast"].values() if len(patient_images) >= 5]
    print(
        "| specimen | other cells from | flagged | could be | neither |\n| --- | --- | ---: | ---: | ---: |"
    )
    for name, label_counts, blasts in (
        ("5% blasts", {**_NORMAL, "neutrophil": 55}, 5),
        ("normal", _NORMAL, 0),
        ("left shift", _LEFT_SHIFT, 0),
    ):
        for source, cells in (("test patients", test), (f"`{normal}`", healthy)):
            outcomes = Counter()
            for _ in range(_SPECIMEN_COUNT):
                images = _sample_cells(rng, cells, label_counts) + rng.sample(rng.choice(patients), blasts)
                specimen_differential = compute_differential(
                    [cell for image_cells in images for cell in image_cells], model.manifest.labels, _RULES
                )
                outcomes[
                    0 if specimen_differential.flagged else 1 if specimen_differential.could_be_flagged else 2
                ] += 1
            percentages = " | ".join(f"{outcomes[kind] / _SPECIMEN_COUNT:.1%}" for kind in range(3))
            print(f"| {name} | {source} | {percentages} |")
    print(f"\n{_SPECIMEN_COUNT} specimens a row, with the blasts of {len(patients)} patients.")


def _simulate_recapture(image, rng):
    """Return `image` shifted by up to a quarter, with different focus, exposure and noise, and the offset."""
    height, width = image.shape[:2]
    offset = rng.uniform(0, 0.25, 2) * (width, height)
    shift = np.float32([[1, 0, -offset[0]], [0, 1, -offset[1]]])
    moved = cv2.warpAffine(image, shift, (int(width - offset[0] - 1), int(height - offset[1] - 1)))
    recaptured = cv2.GaussianBlur(moved, (0, 0), rng.uniform(0.3, 1.2)) * rng.uniform(0.9, 1.08)
    recaptured = (recaptured + rng.normal(0, 3, recaptured.shape)).clip(0, 255).astype(np.uint8)
    return cv2.imdecode(
        cv2.imencode(".jpg", recaptured, [cv2.IMWRITE_JPEG_QUALITY, 85])[1], cv2.IMREAD_COLOR
    ), offset


def _find_whole_cells(model, image, offset=(0, 0)):
    return [
        (
            np.add(cell.box[:2], offset) + np.divide(cell.box[2:], 2),
            min(cell.box[2:]),
            parse_perceptual_hash(cell.likeness),
        )
        for cell in analyse_image(model, image).cells or ()
        if cell.reason != "cut_off"
    ]


@main.command()
@_data_option
@_bundle_argument
def repeats(data, bundle):
    """How often a cell is matched in a shifted copy of its field, and how often two cells match falsely."""
    model, rng, rematched, cells = _load_bundle_model(bundle), np.random.default_rng(1), [], []
    # The even-numbered fields were used to design the perceptual hash.
    files = sorted((data / "bccd/images").iterdir())[1::2]
    for file in track_progress(files, "Fields", len(files)):
        image = read_image(file)
        first, second = (
            _find_whole_cells(model, image),
            _find_whole_cells(model, *_simulate_recapture(image, rng)),
        )
        cells += [(file.name, hash_bits) for _, _, hash_bits in first]
        rematched += [
            are_hashes_similar(hash_bits, other_hash_bits)
            for centre, size, hash_bits in first
            for other, _, other_hash_bits in second
            if np.abs(centre - other).max() < size / 4
        ]
    pairs = list(combinations(cells, 2))
    false_matches = [
        f"{one} and {other}"
        for (one, hash_bits), (other, other_hash_bits) in pairs
        if are_hashes_similar(hash_bits, other_hash_bits)
    ]
    print("| figure | found | of |\n| --- | ---: | ---: |")
    print(f"| cells known again | {sum(rematched)} | {len(rematched)} |")
    print(f"| pairs of cells from different files taken for one | {len(false_matches)} | {len(pairs):,} |")
    # The data set itself has a few duplicate cells, so each pair is listed for inspection.
    print("".join(f"\n{pair}" for pair in false_matches))


if __name__ == "__main__":
    main()
