"""Draw an answer on the image of its input file."""

from benchside.bundle.manifest import Manifest
from benchside.imaging.decode import ImageArray, decode_image
from benchside.imaging.overlay import draw_overlay
from benchside.inference.options import AnalysisOptions
from benchside.kinds.registry import find_model_kind, load_presenter
from benchside.results import Result


def draw_result(data: bytes, result: Result, manifest: Manifest, options: AnalysisOptions) -> ImageArray:
    """Return `result` drawn on the file `data`, as the kind of `manifest` presents it."""
    overlay = load_presenter(find_model_kind(manifest)).draw_overlay(data, result, manifest, options)
    return draw_overlay(decode_image(data, options.limits), result) if overlay is None else overlay
