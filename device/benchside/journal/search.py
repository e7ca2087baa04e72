"""Queries stored results by name, time, specimen, model and status, efficiently at any journal size."""

import json
import re
import sqlite3
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import NamedTuple

from benchside.errors import NotFoundError
from benchside.results import Result, decode_result

_CHUNK_ROWS = 2000
_LATIN_NAME_PATTERN = re.compile(r"LATIN SMALL (?:LETTER|LIGATURE) (?:DOTLESS )?(\w\w?)(?: WITH .*)?")


class StoredResult(NamedTuple):
    id: int
    image_id: int
    body: bytes


@dataclass(frozen=True, kw_only=True)
class ResultFilter:
    """Criteria for selecting results. `since` and `until` are epoch seconds; `until` is exclusive."""

    since: float | None = None
    until: float | None = None
    specimen: str | None = None
    specimen_spellings: tuple[str, ...] = ()
    """Names of which a result's specimen must have one."""
    model: str | None = None
    statuses: tuple[str, ...] = ()
    name_substring: str | None = None
    """A substring of the image name or the specimen name."""
    image_ids: tuple[int, ...] | None = None

    def to_sql(self, connection: sqlite3.Connection) -> tuple[str, list[object]]:
        """Return an SQL condition on the `results` table, and its parameters."""
        # The unary plus keeps SQLite on an index that is ordered by id, so that it never has to sort.
        comparisons = {
            "+results.received >= ?": self.since,
            "+results.received < ?": self.until,
            "results.specimen = ?": self.specimen,
            "results.model = ?": self.model,
        }
        conditions = [comparison for comparison, value in comparisons.items() if value is not None]
        values: list[object] = [value for value in comparisons.values() if value is not None]
        if self.name_substring:
            name_condition = (
                f"{build_contains_condition(connection, 'name')} OR "
                f"{build_contains_condition(connection, 'specimen')}"
            )
            conditions.append(f"+results.image_id IN (SELECT id FROM images WHERE {name_condition})")
            values += [normalize_text(self.name_substring)] * 2
        if self.specimen_spellings:
            conditions.append(f"results.specimen IN ({', '.join('?' * len(self.specimen_spellings))})")
            values += self.specimen_spellings
        if self.image_ids is not None:
            conditions.append("results.image_id IN (SELECT value FROM json_each(?))")
            values.append(json.dumps(self.image_ids))
        if self.statuses:
            conditions.append(f"status IN ({', '.join('?' * len(self.statuses))})")
            values += self.statuses
            if (
                len(self.statuses) == 1
                and "ok" not in self.statuses
                and not (self.specimen or self.specimen_spellings)
            ):
                # SQLite uses the partial index of non-ok results only if the query states its condition.
                conditions.append("status != 'ok'")
        return " AND ".join(conditions) or "1", values


def list_newest_results(
    connection: sqlite3.Connection, result_filter: ResultFilter, *, before_id: int | None = None, limit: int
) -> list[StoredResult]:
    """Return up to `limit` matching results, newest first.

    `before_id` is the id of the last result of the previous page.
    """
    first_id, last_id = _get_id_range(connection, result_filter)
    return _query_id_range(
        connection,
        result_filter,
        first_id,
        min(last_id, before_id - 1) if before_id else last_id,
        "DESC",
        limit,
    )


def list_results_after(
    connection: sqlite3.Connection, result_filter: ResultFilter, *, after_id: int, limit: int
) -> list[StoredResult]:
    """Return up to `limit` matching results with ids above `after_id`, oldest first."""
    first_id, last_id = _get_id_range(connection, result_filter)
    return _query_id_range(connection, result_filter, max(first_id, after_id + 1), last_id, "ASC", limit)


def count_matching_results(
    connection: sqlite3.Connection, result_filter: ResultFilter, *, max_count: int
) -> int | None:
    """Return the number of matching results, or None if a non-empty filter matches over `max_count`."""
    first_id, last_id = _get_id_range(connection, result_filter)
    if result_filter == ResultFilter():
        # Results are never deleted, so the last id is the row count.
        return last_id
    condition, values = result_filter.to_sql(connection)
    query = f"SELECT count(*) FROM (SELECT 1 FROM results WHERE id BETWEEN ? AND ? AND {condition} LIMIT ?)"
    match_count: int = connection.execute(query, [first_id, last_id, *values, max_count + 1]).fetchone()[0]
    return None if match_count > max_count else match_count


def find_images(connection: sqlite3.Connection, name: str) -> dict[int, bool]:
    """Find the images whose row id, name, or path or topic suffix equals `name`.

    Return a mapping from image id to whether the image has a result.
    """
    normalized_name = normalize_text(name)
    rows = connection.execute(
        f"""SELECT id, name, source, id IN (SELECT image_id FROM results) FROM images
        WHERE CAST(id AS TEXT) = ?
        OR {build_contains_condition(connection, "name")}
        OR {build_contains_condition(connection, "source")}""",
        (name, normalized_name, normalized_name),
    )
    return {
        image_id: bool(has_result)
        for image_id, image_name, source, has_result in rows
        if str(image_id) == name
        or normalize_text(image_name) == normalized_name
        or f"/{normalize_text(source)}".endswith(f"/{normalized_name.lstrip('/')}")
    }


def iter_results(connection: sqlite3.Connection, result_filter: ResultFilter) -> Iterator[StoredResult]:
    """Yield all matching results that are stored now, oldest first.

    Reads in chunks, so that a slow consumer does not prevent WAL truncation.
    """
    first_id, last_id = _get_id_range(connection, result_filter)
    while chunk := _query_id_range(connection, result_filter, first_id, last_id, "ASC", _CHUNK_ROWS):
        yield from chunk
        first_id = chunk[-1].id + 1


def _get_id_range(connection: sqlite3.Connection, result_filter: ResultFilter) -> tuple[int, int]:
    if result_filter.since is None:
        return 0, connection.execute("SELECT coalesce(max(id), 0) FROM results").fetchone()[0]
    first_id, last_id = connection.execute(
        "SELECT min(+id), max(+id) FROM results WHERE received >= ? AND received < ?",
        (result_filter.since, float("inf") if result_filter.until is None else result_filter.until),
    ).fetchone()
    return first_id or 0, last_id or 0


def _query_id_range(
    connection: sqlite3.Connection,
    result_filter: ResultFilter,
    first_id: int,
    last_id: int,
    order: str,
    limit: int,
) -> list[StoredResult]:
    condition, values = result_filter.to_sql(connection)
    rows = connection.execute(
        f"""SELECT id, image_id, body FROM results WHERE id BETWEEN ? AND ? AND {condition}
        ORDER BY id {order} LIMIT ?""",
        [first_id, last_id, *values, limit],
    )
    return [StoredResult(*row) for row in rows]


def normalize_text(text: str) -> str:
    """Return `text` case-folded, and without accents, strokes and ligatures."""
    return "".join(map(_get_base_letters, unicodedata.normalize("NFKD", text.casefold())))


@cache
def _get_base_letters(character: str) -> str:
    """Return `character` without its mark. Letters such as ø and ł have no decomposition, only a name."""
    if match := _LATIN_NAME_PATTERN.fullmatch(unicodedata.name(character, "")):
        return match[1].lower()
    return "" if unicodedata.combining(character) else character


def build_contains_condition(connection: sqlite3.Connection, column: str) -> str:
    """Return an SQL substring condition on `column`. Its one parameter is the normalized search text."""
    connection.create_function("fold", 1, normalize_text, deterministic=True)
    # Calling a Python function takes ten times as long as reading the row, and most names are ASCII.
    ascii_only = f"length({column}) = length(CAST({column} AS BLOB))"
    return (
        f"instr(CASE WHEN {column} IS NULL OR {ascii_only} THEN lower({column}) ELSE fold({column}) END, ?)"
    )


def load_result(db: sqlite3.Connection, image_id: int) -> Result:
    if row := db.execute("SELECT body FROM results WHERE image_id = ?", (image_id,)).fetchone():
        return decode_result(row[0])
    raise NotFoundError(f"there is no result number {image_id}")


def find_image_id(db: sqlite3.Connection, result: Result) -> int:
    """Return the image id of the stored `result`, or raise `NotFoundError`."""
    received = datetime.fromisoformat(result.received_at.replace("Z", "+00:00")).timestamp()
    rows = db.execute(
        "SELECT image_id, body FROM results WHERE received BETWEEN ? AND ?",
        (received - 0.002, received + 0.002),
    )
    for image_id, body in rows:
        if decode_result(body) == result:
            return int(image_id)
    raise NotFoundError(f"the result of {result.id} is not in the journal")
