"""Scores a bundle before and after adaptation to a lab's cells."""

import random
import time
from collections import Counter
from pathlib import Path

from benchside.bundle.bundle import Bundle, open_bundle
from benchside.imaging.limits import DEFAULT_LIMITS
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.kinds.smear.adaptation.adaptation import adapt_bundle
from benchside.kinds.smear.adaptation.sources import LabelledImage, load_from_table
from benchside.kinds.smear.spec import FieldOptions
from tests.trust import analyse_image

_REVIEWED_CELL_COUNT = 150


def score_cells(bundle: Bundle, cells: list[LabelledImage]) -> Counter[str]:
    model, merge = load_model(bundle, LocalBackend(thread_count=1)), bundle.manifest.provenance["merge"]
    critical, counts = bundle.manifest.guard.critical.label, Counter()
    for cell in cells:
        true_label, answer = (
            merge.get(cell.cell_labels[0].label, cell.cell_labels[0].label),
            analyse_image(model, cell.load()),
        )
        ok = answer.status == "ok"
        counts.update(
            cells=1,
            ok=ok,
            right=ok and answer.label == true_label,
            critical=true_label == critical,
            missed=ok and true_label == critical != answer.label,
        )
    return counts


def measure_adaptation(
    bundle: Bundle, dataset_directory: Path, output_directory: Path, *, seed: int
) -> tuple[Counter[str], Counter[str]]:
    """Return the counts before and after adapting `bundle`. They are equal if the adaptation is refused."""
    cells = [
        cell._replace(um_per_pixel=None)
        for cell in load_from_table(dataset_directory / "labels.csv", DEFAULT_LIMITS)
    ]
    random.Random(seed).shuffle(cells)
    reviewed = [cell for cell in cells if cell.cell_labels[0].label != bundle.manifest.guard.critical.label][
        :_REVIEWED_CELL_COUNT
    ]
    held_out_cells = [cell for cell in cells if cell not in reviewed]
    start_time = time.perf_counter()
    report = adapt_bundle(bundle, reviewed, FieldOptions(), output_directory, is_bundled=False)
    print(f"seed {seed}: {report.refusal or 'adapted'} ({time.perf_counter() - start_time:.1f} s)")
    return score_cells(bundle, held_out_cells), score_cells(
        bundle if report.refusal else open_bundle(output_directory), held_out_cells
    )
