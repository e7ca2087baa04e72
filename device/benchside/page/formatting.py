"""Format labels, fractions, reasons and model names for the page."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from benchside.kinds.registry import (
    find_result_kind,
    load_presenters,
    load_result_presenter,
)
from benchside.reasons import IMAGE_REASONS, Reason
from benchside.results import Answer, Cell, Result, format_timestamp
from benchside.summary import pluralise, round_percent

_REASON_DESCRIPTIONS: dict[str, str] = {
    Reason.LOW_CONFIDENCE: "too close to call",
    Reason.NOT_RULED_OUT: "a blast or lesion is not ruled out",
    Reason.BADLY_EXPOSED: "too dark or too bright",
    Reason.BLURRED: "out of focus",
    Reason.NOISY: "grainy",
    Reason.UNFAMILIAR: "unlike what the model knows",
    Reason.NO_CELLS: "no white cell",
    Reason.ARTEFACT: "not a white cell",
    Reason.CUT_OFF: "cut off at the edge",
    Reason.UNKNOWN_SCALE: "of unknown magnification",
    Reason.LOW_MAGNIFICATION: "magnified too little",
    Reason.WRONG_KIND: "not this model's kind of image",
    Reason.EMPTY: "empty file",
    Reason.TRUNCATED: "incomplete file",
    Reason.CORRUPT: "damaged file",
    Reason.UNSUPPORTED: "unsupported format",
    Reason.BAD_TOPIC: "incomplete topic",
    Reason.OVERFLOW: "no answer",
    Reason.CRASHED: "crashed the worker",
    Reason.TIMED_OUT: "took too long",
    # A retired reason, which stored results may hold.
    "dicom": "DICOM file",
}
_SETTING_DESCRIPTIONS = {
    "fields.um_per_pixel": "the size of a pixel in the appliance's settings",
    "fields.layout": "the kind of picture in the appliance's settings",
    "limits.file_mib": "the appliance's limit for files",
    "limits.megapixels": "the appliance's limit for pictures",
    "limits.volume_mib": "the appliance's limit for scans",
    "volumes.orientation": "the orientation in the appliance's settings",
    "volumes.volume": "the volume to use in the appliance's settings",
    "volumes.register": "registration in the appliance's settings",
    "worker.timeout_s": "the appliance's time limit",
}
_SETTING_PATTERN = re.compile(f"`?({'|'.join(map(re.escape, _SETTING_DESCRIPTIONS))})`?")
_MODEL_PURPOSES = {
    "leukemia": "white cells in blood smears",
    "all": "acute lymphoblastic leukemia in cut-out cells",
    "stroke": "lesions on FLAIR brain scans",
    "stroke-dwi": "lesions on diffusion brain scans",
}


def capitalise_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def format_label(label: str) -> str:
    """Return the display name that a kind gives `label`, or else `label` with spaces for underscores."""
    names = (presenter.label_names.get(label) for presenter in load_presenters())
    return next(filter(None, names), None) or capitalise_first(label.replace("_", " "))


def describe_finding(result: Result, context: Mapping[str, Any]) -> str:
    """Return the headline of `result`. `context` is the page's `kind_context`."""
    if headline := load_result_presenter(result).format_headline(result, context):
        return headline
    return format_label(result.label) if result.label else capitalise_first(describe_reason(result.reason))


def is_flagged(result: Result, context: Mapping[str, Any]) -> bool:
    """Return whether any kind highlights `result`. `context` is the page's `kind_context`."""
    return any(presenter.is_flagged(result, context) for presenter in load_presenters())


def describe_status_cause(result: Result) -> str:
    """Return why `result` is uncertain or rejected, as a sentence."""
    return capitalise_first(replace_config_keys(load_result_presenter(result).format_message(result) or ""))


def has_meaningful_probabilities(answer: Answer | Cell) -> bool:
    return answer.reason not in {*IMAGE_REASONS, Reason.NO_CELLS, Reason.ARTEFACT}


def format_percent(fraction: float | None) -> str:
    return "\N{EN DASH}" if fraction is None else f"{round_percent(fraction)}%"


def describe_reason(reason: str | None) -> str:
    return _REASON_DESCRIPTIONS.get(reason or "") or (reason or "").replace("_", " ")


def replace_config_keys(message: str) -> str:
    """Replace config keys in `message` with descriptions, since the page's users do not edit the config."""
    return _SETTING_PATTERN.sub(lambda match: _SETTING_DESCRIPTIONS[match[1]], message)


def format_model_title(name: str) -> str:
    return "ALL" if name == "all" else name


TEMPLATE_FILTERS: dict[str, Callable[..., Any]] = {
    "format_label": format_label,
    "capitalise_first": capitalise_first,
    "format_percent": format_percent,
    "describe_finding": describe_finding,
    "is_flagged": is_flagged,
    "describe_status_cause": describe_status_cause,
    "describe_reason": describe_reason,
    "replace_config_keys": replace_config_keys,
    "format_model_title": format_model_title,
    "get_model_purpose": lambda name: _MODEL_PURPOSES.get(name, ""),
    "get_kind_name": lambda result: find_result_kind(result).name,
    "shows_probabilities": lambda result: (
        has_meaningful_probabilities(result) and load_result_presenter(result).shows_probabilities(result)
    ),
    "has_meaningful_probabilities": has_meaningful_probabilities,
    "pluralise": pluralise,
    "format_timestamp": format_timestamp,
    "format_number": "{:,}".format,
}
