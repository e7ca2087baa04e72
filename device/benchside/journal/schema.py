"""The journal's schema: the list of migrations, whose statements are in the `sql` directory."""

from pathlib import Path
from sqlite3 import Connection

# Step n atomically migrates a journal from format n to n + 1. A released step never changes.
_MIGRATIONS = [
    ["1.sql"],
    ["2.sql", "2-specimens.sql"],
    ["3-specimens.sql", "3-lis.sql", "3-scans.sql", "3-boards.sql"],
]
FORMAT_VERSION = len(_MIGRATIONS)


def get_format_version(db: Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate_schema(db: Connection) -> None:
    for step in range(get_format_version(db), FORMAT_VERSION):
        script = "\n".join((Path(__file__).parent / "sql" / name).read_text() for name in _MIGRATIONS[step])
        db.executescript(f"BEGIN IMMEDIATE;\n{script}\nPRAGMA user_version = {step + 1}; COMMIT")
