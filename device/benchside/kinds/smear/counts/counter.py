"""Counts cells for the grouping of images. A result without cells counts as one cell of its label."""

from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Connection

from benchside.kinds.smear.counts import cells
from benchside.kinds.smear.counts.duplicates import shows_same_cells
from benchside.kinds.smear.counts.recount import recount_specimen
from benchside.kinds.smear.settings import SpecimenRules
from benchside.results import Result
from benchside.specimens.counter import SpecimenCounter


@dataclass(frozen=True)
class CellCounter(SpecimenCounter):
    rules: SpecimenRules

    def add_result(self, db: Connection, specimen_id: int, image_id: int, result: Result) -> None:
        cells.add_cells(db, specimen_id, cells.extract_cells(image_id, result, self.rules), self.rules)

    def replace_result(
        self,
        db: Connection,
        specimen_id: int,
        earlier_image_ids: Sequence[int],
        image_id: int,
        result: Result,
    ) -> None:
        cells.apply_new_answer(db, specimen_id, earlier_image_ids, image_id, result, self.rules)

    def set_withdrawn(
        self, db: Connection, specimen_id: int, image_ids: Sequence[int], *, withdrawn: bool
    ) -> None:
        cells.withdraw_cells(db, cells.list_cell_ids(db, specimen_id, image_ids), undo=not withdrawn)

    def move_results(self, db: Connection, source_id: int, target_id: int, image_ids: Sequence[int]) -> None:
        cells.move_cells(db, cells.list_cell_ids(db, source_id, image_ids), target_id, self.rules)

    def is_same_subject(self, earlier: Result, later: Result) -> bool:
        return bool(earlier.slices) or shows_same_cells(earlier, later)

    def count_flagged(self, image_id: int, result: Result) -> int:
        return sum(
            cell.label in self.rules.flag_labels for cell in cells.extract_cells(image_id, result, self.rules)
        )

    def recount(self, db: Connection, specimen_id: int) -> None:
        recount_specimen(db, specimen_id)
