"""Decides which board of a group is the home of a routing key. It does no I/O.

A claim decides, and otherwise the highest hash of board and key (rendezvous hashing).
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field

import msgspec

from benchside.mqtt.topics import SessionInfo

SESSION_FORMAT = 2


def compute_routing_key(model: str, specimen: str | None) -> str:
    """Return the key of `specimen`, or of all requests for `model` if it is None."""
    return hashlib.blake2b(msgspec.json.encode([model, specimen]), digest_size=8).hexdigest()


def is_home_candidate(note: SessionInfo) -> bool:
    return note.format >= SESSION_FORMAT and not (note.draining or note.recovered)


@dataclass
class GroupView:
    """What the board `name` knows of its group."""

    name: str
    notes: Mapping[str, SessionInfo] = field(default_factory=dict)
    """The other boards' notes. It is replaced and never modified, since the journal's thread reads it."""
    offline_boards: set[str] = field(default_factory=set)
    claims: set[str] = field(default_factory=set)
    images: dict[str, frozenset[str]] = field(default_factory=dict)
    """This board's `SessionInfo.claims` and `SessionInfo.images`."""
    recent_claims: set[str] = field(default_factory=set)
    """The keys of the requests that were accepted since claims last expired."""

    def add_claim(self, key: str) -> None:
        self.claims.add(key)
        self.recent_claims.add(key)

    def list_peer_homes(self) -> list[str]:
        return [name for name, note in self.notes.items() if is_home_candidate(note)]

    def list_subscribed_peers(self) -> list[str]:
        """Return the other boards for which the broker may have queued requests."""
        return sorted(name for name, note in self.notes.items() if not note.recovered)

    def list_unaware_peers(self) -> list[str]:
        """Return the running boards that may still claim keys whose hash names this board.

        A board stops doing so when it learns of this one, so the note that lists it has all such claims.
        """
        return sorted(
            name
            for name in self.list_peer_homes()
            if name not in self.offline_boards and self.name not in self.notes[name].peers
        )

    def find_home(self, key: str) -> str:
        """Return the home of `key`. Of several boards that claim it, that is the one with the most images."""
        return self._find_claimant(key, is_claimed=key in self.claims) or max(
            [self.name, *self.list_peer_homes()], key=lambda name: _compute_weight(name, key)
        )

    def is_outranked(self, key: str) -> bool:
        """Return whether another board is the home of `key`, given that this board holds it too."""
        return self._find_claimant(key, is_claimed=True) != self.name

    def _find_claimant(self, key: str, *, is_claimed: bool) -> str | None:
        image_counts = {
            name: len(note.images.get(key, ()))
            for name, note in self.notes.items()
            if key in note.claims and is_home_candidate(note)
        }
        if is_claimed:
            image_counts[self.name] = len(self.images.get(key, ()))
        return max(
            image_counts, key=lambda name: (image_counts[name], _compute_weight(name, key)), default=None
        )


def _compute_weight(board: str, key: str) -> bytes:
    return hashlib.blake2b(f"{board}/{key}".encode(), digest_size=8).digest()
