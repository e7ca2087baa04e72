"""Detect a cell that an earlier, overlapping field of the specimen already contains."""

from sqlite3 import Connection
from typing import NamedTuple

from benchside.results import Result

# Of 192 bits. `python -m bench.specimens repeats` measures the true and false matches at this distance.
_MAX_HAMMING_DISTANCE = 36
# Overlapping fields are captured close in time. This bound keeps a large specimen as fast as a small one.
_MAX_CANDIDATES = 1000


class HashedCell(NamedTuple):
    id: int
    label: str
    state: str
    hashes: dict[str, int]


class DuplicateFinder:
    """Matches perceptual hashes against the latest cells of the specimen's other fields."""

    def __init__(self, db: Connection, specimen_id: int, image_id: int) -> None:
        rows = db.execute(
            """SELECT id, label, state, likeness FROM cells
            WHERE specimen_id = ? AND image_id != ? AND likeness IS NOT NULL
            AND NOT withdrawn AND repeat_of IS NULL ORDER BY image_id DESC LIMIT ?""",
            (specimen_id, image_id, _MAX_CANDIDATES),
        )
        self._candidates = [
            HashedCell(cell_id, label, state, parse_perceptual_hash(perceptual_hash))
            for cell_id, label, state, perceptual_hash in rows
        ]

    def pop_match(self, perceptual_hash: str) -> HashedCell | None:
        """Remove and return the cell that matches `perceptual_hash`, or None. A field shows each cell only
        once.
        """
        hashes = parse_perceptual_hash(perceptual_hash)
        duplicate = next((cell for cell in self._candidates if are_hashes_similar(hashes, cell.hashes)), None)
        if duplicate:
            self._candidates.remove(duplicate)
        return duplicate


def shows_same_cells(earlier: Result, later: Result) -> bool:
    """Return whether `later` shows over half of the cells of `earlier`.

    A field with no detected cell matches nothing, since it may have a missed one. Nor does a cell without a
    hash, as in a result of an earlier release.
    """
    earlier_hashes, later_hashes = (
        [
            parse_perceptual_hash(cell.likeness or "")
            for cell in ([result] if result.cells is None else result.cells)
        ]
        for result in (earlier, later)
    )
    match_count = sum(
        any(are_hashes_similar(hashes, other) for other in later_hashes) for hashes in earlier_hashes
    )
    return 2 * match_count > len(earlier_hashes)


def parse_perceptual_hash(perceptual_hash: str) -> dict[str, int]:
    """Return the bits of `perceptual_hash` for each window size."""
    return {
        side: int(bits, 16) for side, _, bits in (part.partition(":") for part in perceptual_hash.split())
    }


def are_hashes_similar(hashes: dict[str, int], other_hashes: dict[str, int]) -> bool:
    return any(
        side in other_hashes and (bits ^ other_hashes[side]).bit_count() <= _MAX_HAMMING_DISTANCE
        for side, bits in hashes.items()
    )
