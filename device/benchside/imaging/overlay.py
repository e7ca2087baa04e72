"""Draw an answer's boxes and labels on its image."""

import cv2
import numpy as np

from benchside.imaging.decode import ImageArray
from benchside.results import Answer, Cell

_OK_COLOUR, _UNCERTAIN_COLOUR, _TEXT_COLOUR = (70, 110, 10), (0, 95, 200), (255, 255, 255)


def draw_overlay(pixels: ImageArray, answer: Answer) -> ImageArray:
    """Return a copy of `pixels` with each cell boxed: green if ok, orange with a "?" if uncertain."""
    canvas = np.array(pixels)
    cells = answer.cells or []
    if answer.label is not None and answer.probabilities is not None:
        full_box = (0, 0, pixels.shape[1] - 1, pixels.shape[0] - 1)
        cells = [
            Cell(box=full_box, status=answer.status, label=answer.label, probabilities=answer.probabilities)
        ]
    font_scale = max(0.45, max(pixels.shape[:2]) / 4500)
    line_width = round(font_scale * 4)
    for cell in cells:
        x, y, width, height = cell.box
        colour = _OK_COLOUR if cell.status == "ok" else _UNCERTAIN_COLOUR
        cv2.rectangle(canvas, (x, y), (x + width, y + height), colour, line_width)
        text = (
            f"{cell.label} {cell.probabilities[cell.label]:.2f}" if cell.status == "ok" else f"{cell.label}?"
        )
        (text_width, text_height), descent = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, font_scale, 1)
        left, bottom = max(0, min(x, canvas.shape[1] - text_width - 4)), max(y, text_height + descent + 2)
        cv2.rectangle(
            canvas,
            (left, bottom - text_height - descent - 2),
            (left + text_width + 4, bottom),
            colour,
            cv2.FILLED,
        )
        cv2.putText(
            canvas,
            text,
            (left + 2, bottom - descent),
            cv2.FONT_HERSHEY_SIMPLEX,
            font_scale,
            _TEXT_COLOUR,
            1,
            cv2.LINE_AA,
        )
    return canvas
