"""A specimen's rows in the table `specimen_images`: which of the images under its name are counted.

The column `picture` identifies a file's content. The same content counts once however often it is sent, with
its newest answer.
"""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any, NamedTuple

import msgspec

from benchside.journal.search import load_result
from benchside.reasons import Reason
from benchside.results import Result, decode_result
from benchside.specimens.counter import SpecimenCounter
from benchside.specimens.directories import record_count_directory
from benchside.specimens.rules import GroupingRules
from benchside.specimens.sharing import link_image

# Files that instruments write beside their images. The content still decides: a file that decodes is an
# image.
_NON_IMAGE_SUFFIXES = (
    *(".log", ".xml", ".txt", ".json", ".csv", ".tsv", ".ini", ".cfg", ".yaml", ".yml", ".md", ".md5"),
    *(".html", ".htm", ".pdf", ".doc", ".docx", ".xls", ".xlsx", ".db", ".xmp", ".lock", ".done"),
)
IMAGE_RESULT_COLUMNS = "images.id, intake, images.received, steady, boot, place, body"
_ACTIVE_CONDITION = "specimen_id = ? AND state IN ('counted', 'copy')"


class ImageResult(NamedTuple):
    """An image with its result."""

    image_id: int
    intake: str
    received: float
    monotonic_time: float
    boot: int
    relative_path: bytes | None
    result: Result

    @property
    def content_key(self) -> str:
        """The value of the column `picture`: the file's SHA-256, or its source if it was never read."""
        return self.result.sha256 or f"unread {self.result.source}"

    @property
    def source_path(self) -> str | None:
        """The source if it is a path. A topic or an upload's name is often the same for every image."""
        if self.intake not in ("inbox", "watch"):
            return None
        # An input that was assembled from several files has their directory as its source.
        source, name = self.result.source, self.result.id
        return source if source.rpartition("/")[2] == name else f"{source}/{name}"

    @property
    def kind(self) -> str:
        if self.result.status == "rejected":
            return "rejected"
        return "field" if self.result.cells is not None else "scan" if self.result.slices else "single"

    @property
    def belongs_to_specimen(self) -> bool:
        result = self.result
        # A model name that is not served is a typo.
        if not result.specimen or result.model.version is None:
            return False
        # An empty MQTT request only clears a retained one.
        clears_retained = self.intake == "mqtt" and result.reason == Reason.EMPTY
        return self.kind != "rejected" or not (
            clears_retained or result.id.lower().endswith(_NON_IMAGE_SUFFIXES)
        )


def parse_image_result(row: Sequence[Any]) -> ImageResult:
    """Parse a journal `row` of `IMAGE_RESULT_COLUMNS`."""
    return ImageResult._make([*row[:-1], decode_result(row[-1])])


def list_images_in_state(db: Connection, specimen_id: int, *states: str) -> list[int]:
    query = f"""SELECT image_id FROM specimen_images
        WHERE specimen_id = ? AND state IN ({", ".join("?" * len(states))}) ORDER BY image_id"""
    return [row[0] for row in db.execute(query, (specimen_id, *states))]


def load_image_result(db: Connection, image_id: int) -> ImageResult:
    query = (
        f"SELECT {IMAGE_RESULT_COLUMNS} FROM images JOIN results ON image_id = images.id WHERE images.id = ?"
    )
    return parse_image_result(db.execute(query, (image_id,)).fetchone())


def find_earlier_result(db: Connection, specimen_id: int, image: ImageResult) -> tuple[str, Result] | None:
    """Return the state and result of another image with the same content, counted or not, or None."""
    row = db.execute(
        """SELECT state, image_id FROM specimen_images WHERE specimen_id = ? AND picture = ?
        AND state IN ('counted', 'held', 'left_out') AND image_id != ? ORDER BY image_id DESC""",
        (specimen_id, image.content_key, image.image_id),
    ).fetchone()
    return (row[0], load_result(db, row[1])) if row else None


def hold_image(db: Connection, specimen_id: int, image: ImageResult, counter: SpecimenCounter) -> bool:
    """Hold `image` out of the count until a person decides on it. Return False if that changes nothing."""
    earlier = find_earlier_result(db, specimen_id, image)
    if earlier and (image.kind == "rejected" or _get_labels(earlier[1]) == _get_labels(image.result)):
        # A duplicate follows the state of the earlier image with the same content.
        _upsert_image(db, specimen_id, image, "copy" if earlier[0] == "counted" else earlier[0])
        return earlier[0] == "held"
    _upsert_image(db, specimen_id, image, "held", counter.count_flagged(image.image_id, image.result))
    return True


def count_image(
    db: Connection, specimen_id: int, image: ImageResult, rules: GroupingRules, counter: SpecimenCounter
) -> bool:
    """Add `image` to the specimen's count. Return False if that changes nothing."""
    changed = _apply_result(db, specimen_id, image, counter)
    changed |= _drop_revised_images(db, specimen_id, image, counter)
    changed |= record_image_directory(db, specimen_id, image, rules)
    if image.source_path is not None and rules.replace_changed_files:
        changed |= _keep_newest_file(db, specimen_id, image.source_path, counter)
    return changed


def record_image_directory(
    db: Connection, specimen_id: int, image: ImageResult, rules: GroupingRules
) -> bool:
    """Have the specimen's count written beside the result file of `image`. Return True if that is new."""
    if image.relative_path is None:
        return False
    return record_count_directory(db, specimen_id, image.relative_path, rules)


def register_counted_image(
    db: Connection, specimen_id: int, image: ImageResult, counter: SpecimenCounter
) -> None:
    """Record the labels of the model of `image`, and any other specimen that counts the same content."""
    _record_model_labels(db, specimen_id, image.result)
    if image.kind != "rejected" and (other_id := link_image(db, specimen_id, image.content_key)):
        counter.recount(db, other_id)


def count_replaced_images(db: Connection, specimen_id: int, counter: SpecimenCounter) -> int:
    """Count the images that a later file of the same name replaced, and return how many."""
    image_count = 0
    for image_id in reversed(list_images_in_state(db, specimen_id, "replaced")):
        if find_earlier_result(db, specimen_id, load_image_result(db, image_id)):
            set_image_state(db, image_id, "dropped")
            continue
        db.execute(
            "UPDATE specimen_images SET state = 'counted', file = NULL WHERE image_id = ?", (image_id,)
        )
        counter.set_withdrawn(db, specimen_id, [image_id], withdrawn=False)
        image_count += 1
    return image_count


def set_image_state(db: Connection, image_id: int, state: str) -> None:
    db.execute("UPDATE specimen_images SET state = ? WHERE image_id = ?", (state, image_id))


def _apply_result(db: Connection, specimen_id: int, image: ImageResult, counter: SpecimenCounter) -> bool:
    result = image.result
    query = f"SELECT image_id, state FROM specimen_images WHERE {_ACTIVE_CONDITION} AND picture = ?"
    states = dict(db.execute(query, (specimen_id, image.content_key)).fetchall())
    earlier_id = next((image_id for image_id, state in states.items() if state == "counted"), None)
    if earlier_id is None:
        counter.add_result(db, specimen_id, image.image_id, result)
    else:
        # A crash or a timeout does not replace an existing answer.
        failed = image.kind == "rejected" and result.reason != Reason.WRONG_KIND
        if failed or _get_comparison_key(load_result(db, earlier_id)) == _get_comparison_key(result):
            _upsert_image(db, specimen_id, image, "copy")
            return False
        set_image_state(db, earlier_id, "copy")
        counter.replace_result(db, specimen_id, list(states), image.image_id, result)
    _upsert_image(db, specimen_id, image, "counted")
    register_counted_image(db, specimen_id, image, counter)
    return True


def _drop_revised_images(
    db: Connection, specimen_id: int, image: ImageResult, counter: SpecimenCounter
) -> bool:
    """Withdraw the earlier images of the same study as `image`, and return whether there were any."""
    rows = db.execute(
        f"""SELECT earlier.image_id, kind FROM studies CROSS JOIN studies AS earlier USING (key)
        CROSS JOIN specimen_images ON specimen_images.image_id = earlier.image_id
        WHERE {_ACTIVE_CONDITION} AND picture != ? AND studies.image_id = ?
        AND earlier.image_id < studies.image_id""",
        (specimen_id, image.content_key, image.image_id),
    ).fetchall()
    # A crash or a timeout does not replace an existing answer, but proof that the study is incomplete does.
    is_failure = image.kind == "rejected" and image.result.reason != Reason.INCOMPLETE_STUDY
    image_ids = [image_id for image_id, kind in rows if kind == "rejected" or not is_failure]
    for image_id in image_ids:
        set_image_state(db, image_id, "dropped")
    if image_ids:
        counter.set_withdrawn(db, specimen_id, image_ids, withdrawn=True)
    return bool(image_ids)


def _keep_newest_file(db: Connection, specimen_id: int, source_path: str, counter: SpecimenCounter) -> bool:
    """Withdraw older contents of `source_path` that show the same subject. Return whether there were any.

    Images are ordered by arrival, since inference threads may finish out of order. A rejected file does not
    replace a valid one.
    """
    query = (
        f"SELECT picture FROM specimen_images WHERE {_ACTIVE_CONDITION} AND file = ? ORDER BY image_id DESC"
    )
    newest_key, *older_keys = dict.fromkeys(row[0] for row in db.execute(query, (specimen_id, source_path)))
    if not older_keys:
        return False
    query = (
        f"SELECT image_id, state, kind, file FROM specimen_images WHERE {_ACTIVE_CONDITION} AND picture = ?"
    )
    newest_rows = db.execute(query, (specimen_id, newest_key)).fetchall()
    is_newest_rejected = all(kind == "rejected" for _, _, kind, _ in newest_rows)
    replaced = False
    for content_key in older_keys:
        rows = db.execute(query, (specimen_id, content_key)).fetchall()
        is_valid = any(kind != "rejected" for _, _, kind, _ in rows)
        if is_newest_rejected and is_valid:
            continue
        other_paths = [other_path for *_, other_path in rows if other_path != source_path]
        if other_paths or (
            is_valid
            and not counter.is_same_subject(
                *(_load_counted_result(db, group) for group in (rows, newest_rows))
            )
        ):
            # The content stays counted: under another path, or without one if a camera has reused its name.
            db.execute(
                f"UPDATE specimen_images SET file = ? WHERE {_ACTIVE_CONDITION} AND picture = ? AND file = ?",
                (next(iter(other_paths), None), specimen_id, content_key, source_path),
            )
            continue
        for image_id, state, kind, _ in rows:
            set_image_state(
                db, image_id, "replaced" if state == "counted" and kind != "rejected" else "dropped"
            )
        counter.set_withdrawn(db, specimen_id, [row[0] for row in rows], withdrawn=True)
        replaced = True
    return replaced


def _load_counted_result(db: Connection, rows: Sequence[Any]) -> Result:
    """Return the result of the counted one of `rows`, which start with an image id and its state."""
    return load_result(db, max(rows, key=lambda row: row[1] == "counted")[0])


def _upsert_image(
    db: Connection, specimen_id: int, image: ImageResult, state: str, flag_cells: int = 0
) -> None:
    db.execute(
        """INSERT INTO specimen_images
        (image_id, specimen_id, state, picture, file, kind, version, flag_cells, empty_state)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT (image_id) DO UPDATE
        SET (specimen_id, state, kind, version, flag_cells, empty_state) = (?2, ?3, ?6, ?7, ?8, ?9)""",
        (
            *(image.image_id, specimen_id, state, image.content_key, image.source_path, image.kind),
            *(
                image.result.model.version or "",
                flag_cells,
                "unchecked" if image.result.cells == [] else None,
            ),
        ),
    )


def _record_model_labels(db: Connection, specimen_id: int, result: Result) -> None:
    answer = result.cells[0] if result.cells else result
    if labels := [*(answer.probabilities or ()), *filter(None, [answer.label])]:
        db.execute(
            """UPDATE specimens SET labels = json_insert(labels, ?1, json(?2))
            WHERE id = ?3 AND json_type(labels, ?1) IS NULL""",
            (f'$."{result.model.version}"', msgspec.json.encode(labels).decode(), specimen_id),
        )


def _get_labels(result: Result) -> list[str | None]:
    return [cell.label for cell in result.cells] if result.cells else [result.label]


def _get_comparison_key(result: Result) -> object:
    cell_keys = [(cell.box, cell.label, cell.status) for cell in result.cells or ()]
    return result.model.version, result.status, result.label, cell_keys
