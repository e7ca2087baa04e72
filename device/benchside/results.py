"""The result of one image: the same JSON in files, on MQTT, on the page and from the commands."""

import time
from typing import Literal

import msgspec

from benchside.reasons import Reason

SCHEMA_VERSION = 1

Status = Literal["ok", "uncertain", "rejected"]


class Cell(msgspec.Struct, kw_only=True, omit_defaults=True):
    """One white cell of a microscope field. `box` is x, y, width and height in pixels."""

    box: tuple[int, int, int, int]
    status: Status
    label: str
    probabilities: dict[str, float]
    reason: Reason | None = None
    message: str | None = None
    new_lab: bool | None = None
    likeness: str | None = None
    """A perceptual hash, used to identify the same cell in overlapping fields of a specimen."""


class Slice(msgspec.Struct, kw_only=True, omit_defaults=True):
    """One scored slice of a volume. `position_mm` is its height in the scan's own coordinates."""

    position_mm: float
    score: float
    status: Status
    reason: Reason | None = None


class Focus(msgspec.Struct, kw_only=True):
    """One connected part of a lesion. `centre_mm` is right, anterior and superior, as in NIfTI."""

    ml: float
    side: Literal["left", "right", "both"]
    centre_mm: tuple[float, float, float]
    slice: int
    """Zero-based index of the entry in the result's `slices` that contains most of the focus."""
    score: float


class Lesion(msgspec.Struct, kw_only=True, omit_defaults=True):
    """The segmented region of a scan, with `foci` sorted largest first.

    `side` is the patient's side, or null if nothing is segmented.
    """

    ml: float
    side: Literal["left", "right", "both"] | None
    foci: list[Focus]
    mask: bytes
    """A .nii.gz file on the scan's voxel grid, base64-encoded in JSON."""
    focus_map: bytes | None = None
    """If there are several foci: `mask` with each voxel's index in `foci`, plus 1.

    Foci that are too many to be listed have the value of the last.
    """
    clear_ml: float | None = None
    """The volume that is clear evidence of an acute infarct. Null in a result of release 0.2.0."""
    low_adc_ml: float | None = None
    """The part of `ml` with an ADC below 620e-6 mm²/s, if the study has an ADC with known units."""


class Answer(msgspec.Struct, kw_only=True, omit_defaults=True):
    """A model's output for one file. It depends only on the model and the file."""

    status: Status
    label: str | None = None
    probabilities: dict[str, float] | None = None
    reason: Reason | None = None
    message: str | None = None
    guarded: bool | None = None
    new_lab: bool | None = None
    """True if the image is from a lab that the model has not seen, so that stricter thresholds applied."""
    likeness: str | None = None
    """A perceptual hash of a single subject, which tells a new version of a file from another subject."""
    cells: list[Cell] | None = None
    red_cells: int | None = None
    """The number of red cells that were detected in a field."""
    size: tuple[int, int] | None = None
    um_per_pixel: float | None = None
    slices: list[Slice] | None = None
    lesion: Lesion | None = None
    lesion_map: bytes | None = None
    read_from: list[str] | None = None
    used_adc: bool | None = None
    annotation: list[str] | None = None
    device: str | None = None
    precision: str | None = None


class ModelVersion(msgspec.Struct, frozen=True):
    """A model's name and version. `version` is null if no model is called `name`."""

    name: str
    version: str | None


class Timing(msgspec.Struct, frozen=True):
    """Milliseconds spent in the queue, in decoding and inference, and from receipt to the result."""

    queue: float
    inference: float
    total: float


class Result(Answer, kw_only=True, omit_defaults=True):
    """An `Answer` plus the identity of the input image, the model version and the timings."""

    schema: int
    id: str
    source: str
    specimen: str | None
    sha256: str | None
    model: ModelVersion
    received_at: str
    timing_ms: Timing


def make_rejected_answer(reason: Reason, message: str) -> Answer:
    return Answer(status="rejected", reason=reason, message=message)


def make_result(
    answer: Answer,
    *,
    image_id: str,
    source: str,
    specimen: str | None,
    sha256: str | None,
    model: ModelVersion,
    received: float,
    queue_s: float,
    inference_s: float,
    total_s: float,
) -> Result:
    """Build a `Result` from `answer` and the image's metadata.

    `received` is in seconds since the epoch. `sha256` is None for a file that was never read.
    """
    return Result(
        **msgspec.structs.asdict(answer),
        schema=SCHEMA_VERSION,
        id=escape_non_utf8(image_id),
        source=escape_non_utf8(source),
        specimen=specimen and escape_non_utf8(specimen),
        sha256=sha256,
        model=model,
        received_at=format_timestamp(received),
        timing_ms=Timing(*(round(max(seconds, 0) * 1000, 2) for seconds in (queue_s, inference_s, total_s))),
    )


def format_timestamp(seconds: float) -> str:
    """Format `seconds` since the epoch as UTC with milliseconds, as in 2027-01-02T09:00:00.123Z."""
    whole_seconds, milliseconds = divmod(int(seconds * 1000), 1000)
    return f"{time.strftime('%Y-%m-%dT%H:%M:%S', time.gmtime(whole_seconds))}.{milliseconds:03d}Z"


def escape_non_utf8(name: str) -> str:
    """Return the file name `name` as valid Unicode, with non-UTF-8 bytes as backslash escapes."""
    return name.encode(errors="surrogateescape").decode(errors="backslashreplace")


encode_result = msgspec.json.Encoder().encode
decode_result = msgspec.json.Decoder(Result).decode
