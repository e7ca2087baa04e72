"""What the daemon asks of the assembly process, and the decisions that it gets back."""

import itertools
from collections.abc import Sequence

import msgspec

from benchside.imaging.limits import Limits
from benchside.kinds.scan.spec import MriConfig
from benchside.reasons import Reason

# A study that appears complete is analysed once none of its files has arrived for this long.
MIN_DEBOUNCE_S = 0.5
# For a slow sender, the delay is this multiple of the longest gap between files so far, up to a maximum.
_GAP_FACTOR, _MAX_DEBOUNCE_S = 3, 10
# Files that the model cannot use wait for this fraction of the timeout, in case a usable scan follows.
_UNUSABLE_TIMEOUT_RATIO = 1 / 3


class StudyPart(msgspec.Struct, frozen=True):
    id: int
    model: str
    directory: str
    name: str
    age_s: float
    specimen: str | None = None
    more_expected: bool = False
    """Its association is still open, or DICOM files in the intake directories may still be being written."""
    is_named: bool = True
    """False for a file that came by C-STORE, which gets its study's name even if it is the only one."""


class AssemblyRequest(msgspec.Struct, frozen=True, kw_only=True):
    data_directory: str
    """The path of the data directory."""
    parts: list[StudyPart]
    """In order of receipt."""
    rules: dict[str, MriConfig | None]
    limits: Limits
    timeout_s: float
    now: float
    """The journal's monotonic time."""
    secret: str
    """The key for `store.hash_fields`."""


class RetryLater(msgspec.Struct, frozen=True, tag=True):
    """No decision yet: run the assembly again after `delay_s`."""

    delay_s: float


class StandaloneFile(msgspec.Struct, frozen=True, tag=True):
    """A file that is analysed by itself. Its result also applies to `attached_ids`."""

    part_id: int
    study_key: str | None = None
    attached_ids: list[int] = []


class LateParts(msgspec.Struct, frozen=True, tag=True):
    """Files that add nothing to the already analysed study `parent_id`."""

    part_ids: list[int]
    parent_id: int


class AssembledStudy(msgspec.Struct, frozen=True, tag=True):
    """A study packed into `data` from the files `part_ids`."""

    part_ids: list[int]
    study_key: str
    name: str | None
    """None to use the name of the first part."""
    data: bytes
    rejection: tuple[Reason, str] | None = None
    revises_id: int | None = None
    """The image that was assembled from this study before these parts arrived."""


AssemblyDecision = RetryLater | StandaloneFile | LateParts | AssembledStudy


def compute_retry(
    parts: Sequence[StudyPart], timeout_s: float, *, is_complete: bool, is_usable: bool = True
) -> RetryLater | None:
    """Return how much longer to wait for further files of the study with `parts`, or None."""
    ages = sorted(part.age_s for part in parts)
    wait_s = timeout_s if is_usable else timeout_s * _UNUSABLE_TIMEOUT_RATIO
    if is_complete:
        max_gap_s = max((older - newer for newer, older in itertools.pairwise(ages)), default=0)
        wait_s = min(max(MIN_DEBOUNCE_S, _GAP_FACTOR * max_gap_s), _MAX_DEBOUNCE_S, wait_s)
    return RetryLater(wait_s - ages[0]) if wait_s > ages[0] else None
