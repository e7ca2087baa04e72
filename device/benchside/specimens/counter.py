"""The interface through which the grouping of images updates a specimen's count."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import Protocol

from benchside.results import Result


class SpecimenCounter(Protocol):
    """Counts what the results of a specimen's images show. All writes are in the caller's transaction."""

    def add_result(self, db: Connection, specimen_id: int, image_id: int, result: Result) -> None:
        """Count `result`, the first for its image content."""

    def replace_result(
        self,
        db: Connection,
        specimen_id: int,
        earlier_image_ids: Sequence[int],
        image_id: int,
        result: Result,
    ) -> None:
        """Count `result` in place of those of `earlier_image_ids`, which have the same content."""

    def set_withdrawn(
        self, db: Connection, specimen_id: int, image_ids: Sequence[int], *, withdrawn: bool
    ) -> None:
        """Take the results of `image_ids` out of the count, or put them back."""

    def move_results(self, db: Connection, source_id: int, target_id: int, image_ids: Sequence[int]) -> None:
        """Count the results of `image_ids`, as they were reviewed, in `target_id` instead of `source_id`."""

    def is_same_subject(self, earlier: Result, later: Result) -> bool:
        """Return whether `later`, a file with the name of `earlier`, shows the same and so replaces it."""

    def count_flagged(self, image_id: int, result: Result) -> int:
        """Return how many findings of `result` would count towards the specimen's flag."""

    def recount(self, db: Connection, specimen_id: int) -> None:
        """Store the next revision of the specimen's count."""
