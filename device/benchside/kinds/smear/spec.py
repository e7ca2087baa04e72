"""Settings for microscope fields, from a model's manifest and a lab's config."""

from typing import Annotated, Literal

import msgspec

from benchside.kinds.base import Kind
from benchside.results import Answer

# The names of the cell detector among a bundle's networks, for a tile and for a small tile.
DETECTOR, SMALL_DETECTOR = "detector", "detector_small"
MicrometresPerPixel = Annotated[float, msgspec.Meta(ge=0.005, le=10)]


class CellGeometry(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The scale and size of a model's single-cell training images, which crops of a field must match."""

    um_per_pixel: MicrometresPerPixel = 0.1
    cell_side: Annotated[int, msgspec.Meta(ge=32, le=2048)] = 360
    """The side of a training image in pixels, before preprocessing."""

    @property
    def cell_um(self) -> float:
        """The slide width that a training image covers, in µm."""
        return self.cell_side * self.um_per_pixel


class FieldOptions(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A lab's settings for its own images. By default both are estimated from each image."""

    layout: Literal["auto", "field", "cell"] = "auto"
    um_per_pixel: MicrometresPerPixel | None = None


def _is_smear_result(result: Answer) -> bool:
    """Return whether `result` is a field, or a single cell by its scale or its model's labels."""
    return result.cells is not None or bool(result.um_per_pixel) or "blast" in (result.probabilities or ())


SMEAR = Kind(
    name="smear",
    owns_model=lambda manifest: manifest.fields is not None,
    owns_result=_is_smear_result,
    default_networks={DETECTOR: "leukemia", SMALL_DETECTOR: "leukemia"},
    analyser="benchside.kinds.smear.analysis:SmearAnalyser",
    presenter="benchside.kinds.smear.presenter:SmearPresenter",
    service="benchside.kinds.smear.service:SmearService",
    commands={
        "specimens": "List specimens and their counts, as text, JSON, CSV or HL7.",
        "lis": "Test the interface to the LIS, and resend or release its messages.",
        "capture": "Take fields from a microscope camera or a video file.",
        "adapt": "Fit a model to this lab from its reviewed cells.",
    },
)
