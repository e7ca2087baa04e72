"""The interface through which another part of the daemon follows a specimen's identity and signatures."""

from sqlite3 import Connection

from benchside.kinds.smear.counts.count import SpecimenCount
from benchside.specimens.steps import Actor


class SpecimenObserver:
    """Each method runs in the journal's writer thread, in the transaction that makes the change."""

    def handle_opened(self, db: Connection, specimen_id: int, actor: Actor) -> None:
        """Observe a new specimen, from its first image, a renaming or moved images."""

    def handle_signed(self, db: Connection, count: SpecimenCount, actor: Actor) -> None:
        """Observe a signature, the last of `count.versions`. `CommandRefusedError` rolls it back."""

    def handle_voided(self, db: Connection, count: SpecimenCount, actor: Actor) -> None:
        """Observe that `count` is voided, which withdraws all of `count.versions`."""
