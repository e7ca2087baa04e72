"""Writes the emulated board's images: drawn cells, a scan, and the largest legal file of each kind."""

import sys
from pathlib import Path

import cv2
import numpy as np

from benchside.kinds.smear.synthetic import draw_cell
from tests.phantoms import zip_files
from tests.scanners import make_dicom_study


def write_images(output_directory: Path) -> None:
    cell = draw_cell("blast")
    for suffix in ("jpg", "tif", "webp"):
        cv2.imwrite(str(output_directory / f"cell.{suffix}"), cell)
    (output_directory / "study.zip").write_bytes(zip_files(make_dicom_study()))
    write_lab_dataset(output_directory / "lab")
    # 63.99 MiB.
    cv2.imwrite(str(output_directory / "bytes.bmp"), cv2.resize(cell, (4728, 4728)))
    # 49.99 megapixels, which decode to 400 MB as 16 bits in four channels.
    large_image = cv2.resize(cell, (7070, 7070), interpolation=cv2.INTER_NEAREST)
    cv2.imwrite(str(output_directory / "pixels.jpg"), large_image, [cv2.IMWRITE_JPEG_PROGRESSIVE, 1])
    cv2.imwrite(
        str(output_directory / "pixels.png"),
        cv2.cvtColor(large_image, cv2.COLOR_BGR2BGRA).astype(np.uint16) * 257,
    )


def write_lab_dataset(output_directory: Path) -> None:
    """Write about the minimum number of labelled cells that adaptation needs, with a blue tint."""
    output_directory.mkdir()
    rows = ["path,label,patient"]
    for seed in range(52):
        kind = ("lymphocyte", "eosinophil")[seed % 2]
        cv2.imwrite(
            str(output_directory / f"{seed}.jpg"), cv2.multiply(draw_cell(kind, seed=seed), (1.15, 1, 1, 0))
        )
        rows.append(f"{seed}.jpg,{kind},{seed // 13}")
    (output_directory / "labels.csv").write_text("\n".join(rows))


if __name__ == "__main__":
    write_images(Path(sys.argv[1]))
