"""Opens the journal: one write connection for the daemon, and any number of read-only connections."""

import itertools
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from benchside.errors import BenchsideError
from benchside.journal import integrity
from benchside.journal.schema import FORMAT_VERSION, get_format_version, migrate_schema
from benchside.storage.data_directory import DataDirectory

_ROWS_PER_STATEMENT = 16


class WriterConnection(sqlite3.Connection):
    """The journal's only writable connection."""

    image_ids: Iterator[int]
    """An image needs its id before it is inserted, so ids are allocated here. Thread-safe."""


def open_journal(data_directory: DataDirectory, *, create: bool = False) -> WriterConnection:
    """Open the journal for writing, in autocommit mode, and migrate it.

    The caller must hold the data directory's lock. There is never a second writer: SQLite before 3.51.3 can
    lose a commit when two connections reset the WAL concurrently.
    """
    if create and not data_directory.journal.exists():
        integrity.raise_if_journal_lost(data_directory)
        _create_journal(data_directory)
    with _translate_open_errors(data_directory):
        db = sqlite3.connect(
            f"{data_directory.journal.as_uri()}?mode=rw",
            uri=True,
            timeout=10,
            isolation_level=None,
            check_same_thread=False,
            cached_statements=256,
            factory=WriterConnection,
        )
        _check_format(db, data_directory)
        integrity.check_at_startup(db, data_directory)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        # Overwrite deleted content, so that an expired image cannot be recovered from the file.
        db.execute("PRAGMA secure_delete = ON")
        db.execute("PRAGMA journal_size_limit = 16777216")
        migrate_schema(db)
        db.execute("PRAGMA temp_store = MEMORY")
        db.image_ids = itertools.count(
            db.execute("SELECT coalesce(max(id), 0) + 1 FROM images").fetchone()[0]
        )
    return db


def is_outdated(data_directory: DataDirectory) -> bool:
    """Return whether `open_journal` would migrate the journal, making it unusable by earlier releases."""
    if not data_directory.journal.exists():
        return False
    with closing(open_journal_readonly(data_directory, skip_migration=True)) as db:
        return get_format_version(db) < FORMAT_VERSION


def open_journal_readonly(
    data_directory: DataDirectory, *, skip_migration: bool = False
) -> sqlite3.Connection:
    """Open a read-only connection, for any user who can read `data_directory`.

    A journal in an older format is not modified. Unless `skip_migration` is set, a temporary copy is migrated
    and returned.
    """
    with _translate_open_errors(data_directory):
        # Without a daemon there is no WAL file, and a reader that cannot create one needs `immutable=1`.
        is_immutable = not os.access(data_directory.root, os.W_OK) and not os.path.exists(
            f"{data_directory.journal}-wal"
        )
        uri = f"{data_directory.journal.as_uri()}?{'immutable=1' if is_immutable else 'mode=ro'}"
        db = sqlite3.connect(uri, uri=True, timeout=10, isolation_level=None, check_same_thread=False)
        # A large sort would otherwise write patient data outside the data directory, and fail on a full disk.
        db.execute("PRAGMA temp_store = MEMORY")
        if _check_format(db, data_directory) == FORMAT_VERSION or skip_migration:
            return db
        migrated_copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        with closing(db):
            db.backup(migrated_copy)
        migrate_schema(migrated_copy)
        return migrated_copy


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    try:
        yield
        connection.execute("COMMIT")
    finally:
        if connection.in_transaction:
            connection.execute("ROLLBACK")


def insert_rows(db: sqlite3.Connection, statement_prefix: str, rows: Sequence[Sequence[object]]) -> None:
    """Execute `statement_prefix` for `rows`, with several rows per statement.

    Each statement releases the GIL to another thread, so fewer statements are faster.
    """
    for offset in range(0, len(rows), _ROWS_PER_STATEMENT):
        batch = rows[offset : offset + _ROWS_PER_STATEMENT]
        placeholders = ",".join([f"({','.join('?' * len(batch[0]))})"] * len(batch))
        db.execute(f"{statement_prefix} VALUES {placeholders}", [value for row in batch for value in row])


def _create_journal(data_directory: DataDirectory) -> None:
    """Create the journal under a temporary name and rename it, so an empty journal is always corrupt."""
    temporary_path = data_directory.journal.with_suffix(".new")
    for stale_path in (
        temporary_path,
        *(data_directory.root / f"{data_directory.journal.name}-{suffix}" for suffix in ("wal", "shm")),
    ):
        stale_path.unlink(missing_ok=True)
    os.close(os.open(temporary_path, os.O_CREAT | os.O_RDWR, 0o640))
    with closing(sqlite3.connect(temporary_path, isolation_level=None)) as db:
        # Lets retention return free pages to the file system. It can be set only while the file is empty.
        db.execute("PRAGMA auto_vacuum = INCREMENTAL")
        migrate_schema(db)
    temporary_path.rename(data_directory.journal)


def _check_format(db: sqlite3.Connection, data_directory: DataDirectory) -> int:
    format_version = get_format_version(db)
    if format_version > FORMAT_VERSION:
        raise BenchsideError(
            f"{data_directory.journal} has format {format_version}; upgrade Benchside, which reads "
            f"{FORMAT_VERSION}"
        )
    if format_version < 1:
        raise integrity.JournalCorruptError(data_directory, "it has no tables")
    return format_version


@contextmanager
def _translate_open_errors(data_directory: DataDirectory) -> Iterator[None]:
    if not data_directory.journal.exists():
        integrity.raise_if_journal_lost(data_directory)
        raise BenchsideError(
            f"{data_directory.root} has no journal: no daemon has run with this data directory"
        )
    if not data_directory.journal.stat().st_size:
        # SQLite would treat it as a new database, and delete its WAL file.
        raise integrity.JournalCorruptError(data_directory, "it is empty")
    try:
        yield
    except sqlite3.DatabaseError as error:
        if integrity.is_corruption_error(error):
            raise integrity.JournalCorruptError(data_directory, str(error)) from None
        raise BenchsideError(f"{data_directory.journal} cannot be opened: {error}") from None
