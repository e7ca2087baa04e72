"""What other boards hold of this board's specimens, and whether that keeps one from being signed."""

from collections.abc import Mapping
from sqlite3 import Connection
from typing import NamedTuple

from benchside.journal.settings import get_setting
from benchside.specimens.rules import GroupingRules

# The setting that says why the group's requests may not all have reached their homes. Empty if they have.
ABSENCE_SETTING = "boards.absence"
_DIGEST_LENGTH = 12

# For each other board with a specimen's name, the digests of its images, or None while they are unknown.
PeerImages = Mapping[str, frozenset[str] | None]


class LiveSpecimen(NamedTuple):
    id: int
    model: str
    name: str
    revision: int


def list_live_specimens(db: Connection, rules: GroupingRules, now: float, limit: int) -> list[LiveSpecimen]:
    """Return the `limit` latest specimens that an image with their name would join at monotonic `now`."""
    rows = db.execute(
        """SELECT id, model, name, revision FROM specimens
        WHERE steady > ? AND name_state = 'own' AND (signature_id IS NULL OR steady > ?)
        ORDER BY steady DESC LIMIT ?""",
        (now - rules.idle_days * 86_400, now - rules.late_hours * 3600, limit),
    )
    return [LiveSpecimen(*row) for row in rows]


def list_pending_requests(db: Connection) -> list[tuple[str, str | None]]:
    """Return each model and specimen name that has an MQTT request with no result yet."""
    query = """SELECT DISTINCT model, specimen FROM pending CROSS JOIN images ON id = image_id
        WHERE intake = 'mqtt'"""
    return db.execute(query).fetchall()


def list_image_digests(db: Connection, specimen_id: int) -> frozenset[str]:
    """Return the start of the SHA-256 of each image that is counted, or that a person may yet include."""
    query = """SELECT picture FROM specimen_images JOIN specimens ON id = specimen_id
        WHERE id = ? AND void_id IS NULL AND state IN ('counted', 'held') AND kind != 'rejected'"""
    return frozenset(sha256[:_DIGEST_LENGTH] for (sha256,) in db.execute(query, (specimen_id,)))


def list_unverified_specimens(db: Connection) -> list[int]:
    """Return the specimens of which another board may hold unknown images."""
    return [row[0] for row in db.execute("SELECT DISTINCT specimen_id FROM peer_images WHERE digest = ''")]


def store_peer_images(db: Connection, specimen_id: int, peer_images: PeerImages) -> None:
    """Store `peer_images`. Known images of a board that no longer claims the name remain part of it."""
    was_partial = is_partial(db, specimen_id)
    db.execute("DELETE FROM peer_images WHERE specimen_id = ? AND digest = ''", (specimen_id,))
    for board, digests in peer_images.items():
        if digests is not None:
            db.execute("DELETE FROM peer_images WHERE specimen_id = ? AND board = ?", (specimen_id, board))
        rows = [(specimen_id, board, digest) for digest in ([""] if digests is None else digests)]
        db.executemany("INSERT OR IGNORE INTO peer_images VALUES (?, ?, ?)", rows)
    if is_partial(db, specimen_id) != was_partial:
        db.execute("INSERT OR IGNORE INTO outdated_counts VALUES (?)", (specimen_id,))


def pop_outdated_specimens(db: Connection) -> list[int]:
    """Return the specimens for which `is_partial` has changed since the last call. They need a recount."""
    specimen_ids = [row[0] for row in db.execute("SELECT specimen_id FROM outdated_counts")]
    if specimen_ids:
        db.execute("DELETE FROM outdated_counts")
    return specimen_ids


def is_partial(db: Connection, specimen_id: int) -> bool:
    """Return whether another board holds, or may hold, an image of the specimen that this board lacks."""
    return _find_missing_images(db, specimen_id) is not None


def has_mqtt_images(db: Connection, specimen_id: int) -> bool:
    """Return whether the specimen comes through the broker, which may deal its images to any board."""
    query = """SELECT 1 FROM specimen_images JOIN images ON id = image_id
        WHERE specimen_id = ? AND intake = 'mqtt' LIMIT 1"""
    return bool(db.execute(query, (specimen_id,)).fetchall())


def find_board_blocker(db: Connection, specimen_id: int) -> str | None:
    """Return how other boards keep the specimen from being signed, or None."""
    match _find_missing_images(db, specimen_id):
        case ("", _):
            return (
                "an earlier release dealt this specimen to several boards, and this one may hold only a "
                "part; send it again"
            )
        case (board, 0):
            return (
                f"board {board} holds images of this specimen; start it, or run "
                f"`benchside recover --forget {board}` and send them again"
            )
        case (board, image_count):
            return (
                f"board {board} holds {image_count:,} more of this specimen's images; send them again over "
                "MQTT, or rename one of the two if they are different specimens"
            )
    absence = get_setting(db, ABSENCE_SETTING)
    return format_absence(absence) if absence and has_mqtt_images(db, specimen_id) else None


def format_absence(absence: str) -> str:
    return f"another board may hold images of this specimen: {absence}"


def _find_missing_images(db: Connection, specimen_id: int) -> tuple[str, int] | None:
    """Return a board that holds images which this one lacks, and their number, which is 0 if unknown."""
    rows = db.execute(
        """SELECT board, sum(digest != '') FROM peer_images
        WHERE specimen_id = ?1 AND (digest = '' OR NOT EXISTS (
            SELECT 1 FROM specimen_images
            WHERE +specimen_id = ?1 AND picture BETWEEN digest AND digest || '~'
        )) GROUP BY board LIMIT 1""",
        (specimen_id,),
    ).fetchall()
    return rows[0] if rows else None
