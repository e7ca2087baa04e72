"""The locations of a specimen's files under `results`. Paths are bytes, since names need not be UTF-8."""

import os
from collections.abc import Iterable
from sqlite3 import Connection

from benchside.results import escape_non_utf8
from benchside.specimens.rules import GroupingRules
from benchside.storage.safe_paths import build_file_name


def record_count_directory(
    db: Connection, specimen_id: int, relative_path: bytes, rules: GroupingRules
) -> bool:
    """Record the count directory for an image at `relative_path`. Return True if it is new for the
    specimen.
    """
    (specimen_name,) = db.execute("SELECT name FROM specimens WHERE id = ?", (specimen_id,)).fetchone()
    query = "INSERT OR IGNORE INTO specimen_folders VALUES (?, ?)"
    return bool(
        db.execute(
            query, (specimen_id, _find_specimen_directory(relative_path, specimen_name, rules))
        ).rowcount
    )


def list_count_directories(
    db: Connection, specimen_id: int, results_directory: bytes, top_directories: Iterable[str]
) -> list[bytes]:
    """Return the specimen's count directories, relative to `results_directory`.

    `top_directories` are the children of `results_directory` that the specimen's model writes to.
    """
    directories = set()
    for (directory,) in db.execute(
        "SELECT folder FROM specimen_folders WHERE specimen_id = ?", (specimen_id,)
    ):
        if directory.startswith(b"*/"):
            candidates = (os.fsencode(top_directory) + directory[1:] for top_directory in top_directories)
            directories |= {
                candidate for candidate in candidates if os.path.isdir(results_directory + b"/" + candidate)
            }
        else:
            directories.add(directory)
    return sorted(directories)


def get_archive_directory(directory: bytes, specimen_id: int) -> bytes:
    """Return where the files in `directory` are moved when a later specimen takes over the name."""
    parent, _, name_part = directory.rpartition(b"/")
    return parent + b"/" + build_file_name(name_part, b".earlier-%d" % specimen_id)


def archive_image_paths(
    db: Connection, specimen_id: int, directories: list[bytes]
) -> list[tuple[int, bytes, bytes]]:
    """Store each image's path in its archive directory, where retention will find it.

    Return the id, old path and new path of each image.
    """
    query = """SELECT id, place, specimen, source FROM specimen_images JOIN images ON id = image_id
        WHERE specimen_id = ? AND intake IN ('inbox', 'watch') AND state != 'queued'"""
    moves = []
    for image_id, stored_path, specimen_name, source in db.execute(query, (specimen_id,)).fetchall():
        # Format 1 did not record a watched file's relative path.
        relative_path = (
            stored_path or directories[0] + b"/" + source.rpartition(f"/{specimen_name}/")[2].encode()
        )
        directory = next(
            (directory for directory in directories if relative_path.startswith(directory + b"/")), None
        )
        suffix = relative_path[len(directory) if directory else relative_path.rindex(b"/") :]
        moves.append(
            (
                image_id,
                relative_path,
                get_archive_directory(directory or directories[0], specimen_id) + suffix,
            )
        )
    db.executemany("UPDATE images SET place = ?3 WHERE id = ?1", moves)
    return moves


def _find_specimen_directory(relative_path: bytes, specimen_name: str, rules: GroupingRules) -> bytes:
    """Return the outermost directory of `relative_path` that yields `specimen_name`.

    If the name comes from the file name or from a reviewer, return a new directory beside the file.
    """
    top_directory, *directories, _ = relative_path.split(b"/")
    for depth in range(1, len(directories) + 1):
        prefix = b"/".join(directories[:depth])
        if rules.extract_name(escape_non_utf8(os.fsdecode(prefix)) + "/") == specimen_name:
            return top_directory + b"/" + prefix
    return b"/".join(
        [
            top_directory,
            *directories,
            build_file_name(b"specimen-" + specimen_name.replace("/", "-").encode(), b""),
        ]
    )
