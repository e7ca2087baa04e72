"""The reason codes of `uncertain` and `rejected` results. docs/results.md explains each one."""

from enum import Enum


class Reason(str, Enum):
    """A stable reason code. It compares, prints and serialises as its plain string."""

    # Reasons for `uncertain`.
    LOW_CONFIDENCE = "low_confidence"
    NOT_RULED_OUT = "not_ruled_out"
    BLANK = "blank"
    BADLY_EXPOSED = "badly_exposed"
    BLURRED = "blurred"
    NOISY = "noisy"
    UNFAMILIAR = "unfamiliar"
    NO_CELLS = "no_cells"
    ARTEFACT = "artefact"
    UNCERTAIN_CELLS = "uncertain_cells"
    CUT_OFF = "cut_off"
    UNKNOWN_SCALE = "unknown_scale"
    LOW_MAGNIFICATION = "low_magnification"
    PARTIAL_COVERAGE = "partial_coverage"
    UNKNOWN_SLICE_ORDER = "unknown_slice_order"
    ONE_LEVEL_ONLY = "one_level_only"
    RESULT_TOO_LARGE = "result_too_large"

    # Reasons for `rejected`.
    EMPTY = "empty"
    TRUNCATED = "truncated"
    CORRUPT = "corrupt"
    NOT_AN_IMAGE = "not_an_image"
    UNSUPPORTED = "unsupported"
    TOO_LARGE = "too_large"
    UNREADABLE = "unreadable"
    NOT_A_FILE = "not_a_file"
    BAD_TOPIC = "bad_topic"
    UNKNOWN_MODEL = "unknown_model"
    MODEL_UNAVAILABLE = "model_unavailable"
    TOO_MANY_CELLS = "too_many_cells"
    WRONG_KIND = "wrong_kind"
    ORIENTATION_NEEDED = "orientation_needed"
    VOLUME_NEEDED = "volume_needed"
    INCOMPLETE_STUDY = "incomplete_study"
    AMBIGUOUS_STUDY = "ambiguous_study"
    GRID_MISMATCH = "grid_mismatch"
    NO_BRAIN = "no_brain"
    CORRECTION_FAILED = "correction_failed"
    OVERFLOW = "overflow"
    CRASHED = "crashed"
    TIMED_OUT = "timed_out"
    INTERNAL_ERROR = "internal_error"

    __str__ = str.__str__
    __repr__ = str.__repr__

    @classmethod
    def _missing_(cls, value: object) -> "Reason":
        """Wrap an unlisted `value`: a stored result or another board may be from another release."""
        reason = str.__new__(cls, value)
        reason._name_, reason._value_ = str(value).upper(), str(value)
        return reason


# Reason codes for failed image checks, after which the probabilities are meaningless.
IMAGE_REASONS = frozenset(
    {Reason.BLANK, Reason.BADLY_EXPOSED, Reason.BLURRED, Reason.NOISY, Reason.UNFAMILIAR, Reason.WRONG_KIND}
)
