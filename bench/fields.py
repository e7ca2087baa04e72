"""Measures the accuracy and speed of white cell detection in fields: python -m bench.fields [BUNDLE]

Accuracy needs the `bccd` fields under BENCHSIDE_TEST_DATA.
"""

import os
import statistics
import sys
import time
from pathlib import Path

import cv2
import numpy as np

from benchside.bundle.bundle import open_bundle
from benchside.bundle.store import BUNDLED_MODELS_DIRECTORY
from benchside.inference.analysis import analyse_bytes
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.inference.options import AnalysisOptions
from benchside.kinds.smear.synthetic import CELL_TYPES, draw_field
from tests.detection_metrics import score_bccd


def _print_timing(model, name, data):
    times = []
    for _ in range(7):
        start_time = time.perf_counter()
        answer = analyse_bytes(model, data, AnalysisOptions())
        times.append(time.perf_counter() - start_time)
    megapixels = np.prod(answer.size) / 1e6
    print(f"| {name} | {megapixels:.1f} | {len(answer.cells)} | {1000 * statistics.median(times):.0f} |")


def main():
    cv2.setNumThreads(0)
    bundle_directory = Path(sys.argv[1]) if sys.argv[1:] else BUNDLED_MODELS_DIRECTORY / "leukemia"
    model = load_model(open_bundle(bundle_directory), LocalBackend(thread_count=1))
    data_directory = (
        Path(os.environ["BENCHSIDE_TEST_DATA"]) if os.environ.get("BENCHSIDE_TEST_DATA") else None
    )
    print("| field, from JPEG to answer | megapixels | white cells | ms |\n| --- | ---: | ---: | ---: |")
    five_megapixel_field = draw_field(CELL_TYPES * 2, width=2592, height=1920).pixels
    synthetic_fields = {
        "drawn, 1280 x 960": draw_field(CELL_TYPES[:3], width=1280, height=960, um_per_pixel=0.13).pixels,
        "drawn": five_megapixel_field,
        "drawn, the same at a finer scale": cv2.resize(five_megapixel_field, (4032, 2987)),
        "drawn, ten times the area": np.tile(five_megapixel_field, (5, 2, 1)),
    }
    for name, pixels in synthetic_fields.items():
        _print_timing(model, name, cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes())
    if data_directory is None:
        print("\nReal fields were skipped: BENCHSIDE_TEST_DATA is not set.")
        return
    for path in sorted((data_directory / "deepapl-jhu/overviews").iterdir()):
        _print_timing(model, f"`deepapl-jhu` {path.stem}", path.read_bytes())
    score = score_bccd(model, data_directory)
    print(
        "\n| `bccd` fields | cells | found | recall at IoU 0.5 | precision | `blast` and `ok` | `uncertain` |"
    )
    print("| ---: | ---: | ---: | ---: | ---: | ---: | ---: |")
    print(
        f"| {score.fields} | {score.cells} | {score.found:.3f} | {score.recall:.3f} | "
        f"{score.precision:.3f} | {score.confident_blasts:.1%} | {score.uncertain:.0%} |"
    )


if __name__ == "__main__":
    main()
