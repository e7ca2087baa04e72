"""Small generated data sets whose labels are trivially separable."""

import cv2
import numpy as np

COLOURS = {"red": (40, 40, 220), "blue": (220, 60, 40), "green": (40, 200, 40)}


def draw_disc(label="red", seed=0, side=32):
    """A disc of the label's colour, on a texture that no other seed has."""
    rng = np.random.default_rng(seed)
    image = cv2.resize(rng.integers(90, 170, (8, 8, 3), dtype=np.uint8), (side, side))
    return cv2.circle(image, (side // 2, side // 2), side // 4, COLOURS[label], -1)


def save_image(path, image):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(path.suffix.lower(), image)[1].tobytes())
    return path


def write_discs(directory, *, labels=("red", "blue"), patients=10, get_image_count=lambda label, patient: 2):
    rows = ["path,label,patient"]
    for patient in range(patients):
        for label in labels:
            for index in range(get_image_count(label, patient)):
                name = f"images/{label}-{patient}-{index}.png"
                save_image(directory / name, draw_disc(label, len(rows)))
                rows.append(f"{name},{label},P{patient}")
    (directory / "labels.csv").write_text("\n".join(rows) + "\n")
    return directory
