"""Connects the journal's specimens with the group of boards that share the site's requests."""

from collections.abc import Callable, Mapping
from functools import partial

from benchside.component import Component
from benchside.config import Config
from benchside.daemon.broker import BrokerLink
from benchside.intake.mqtt import MqttIntake
from benchside.journal.writer import Journal
from benchside.mqtt.group import BoardGroup
from benchside.mqtt.homes import SESSION_FORMAT, GroupView, compute_routing_key
from benchside.specimens import boards
from benchside.specimens.boards import LiveSpecimen, PeerImages

# This bounds the size of a note. An older specimen's home follows from the hash alone.
_MAX_CLAIMED_SPECIMENS = 10_000
# A claim outlasts its last pending request by one to two intervals, for the late files of a study.
_CLAIM_EXPIRY_INTERVAL_S = 600


class BoardCoordinator(Component):
    """Claims this board's specimens, and records what other boards hold of them. Idle unless `mqtt.share`."""

    def __init__(self, config: Config, journal: Journal, broker: BrokerLink, intake: MqttIntake) -> None:
        self.config = config
        self._journal = journal
        self._broker = broker
        self._intake = intake
        self._listeners: list[Callable[[], None]] = []
        self._absence = journal.get_setting(boards.ABSENCE_SETTING) or ""
        self._claims_expire_at = 0.0
        self._group: BoardGroup | None = None
        self._image_digests: dict[LiveSpecimen, frozenset[str]] = {}
        self._stored_peer_images: dict[int, PeerImages | None] = {}

    def add_listener(self, listener: Callable[[], None]) -> None:
        """Call `listener` after each commit that may have added to `boards.pop_outdated_specimens`."""
        self._listeners.append(listener)

    def is_home(self, model: str, specimen: str) -> bool:
        """Return whether this board, which holds `specimen`, is the one to publish its count. Thread-safe."""
        group = self._group
        return group is None or not group.view.is_outranked(compute_routing_key(model, specimen))

    async def synchronize(self) -> str | None:
        """Wait until the other boards have handed over every request that was sent before this call.

        Return None once those are in the journal, and otherwise why some may be missing.
        """
        session = self._broker.session
        if not (session and session.router):
            return None
        return "intake is paused" if self._intake.is_skipping else await session.router.synchronize()

    async def start(self) -> None:
        for specimen_id in boards.list_unverified_specimens(self._journal.reader):
            self._stored_peer_images[specimen_id] = None
            if not self.config.mqtt.share:
                # With no group, no board could ever say what it holds. This equals `recover --forget`.
                self._set_peer_images(specimen_id, {})
        self.tick()

    async def configure(self, config: Config) -> None:
        await super().configure(config)
        await self.start()

    def tick(self) -> None:
        session = self._broker.session
        if (group := session.group if session else None) is not self._group:
            self._group, self._claims_expire_at = group, 0
        if group:
            self._update_group(group)
        if (absence := (group and group.find_absence()) or "") != self._absence:
            self._absence = absence
            self._journal.set_setting(boards.ABSENCE_SETTING, absence)

    def _update_group(self, group: BoardGroup) -> None:
        db, view, now = self._journal.reader, group.view, self._journal.clock.now()
        specimens = {
            compute_routing_key(specimen.model, specimen.name): specimen
            for specimen in boards.list_live_specimens(db, self.config.specimens, now, _MAX_CLAIMED_SPECIMENS)
        }
        if now > self._claims_expire_at:
            self._claims_expire_at = now + _CLAIM_EXPIRY_INTERVAL_S
            requests = boards.list_pending_requests(db) + [
                (specimen.model, specimen.name)
                for key, specimen in specimens.items()
                # The key of a whole model stays claimed while one of its specimens is.
                if self._intake.get_specimen_key(specimen.model, specimen.name) != key
                and boards.has_mqtt_images(db, specimen.id)
            ]
            keys = (self._intake.get_specimen_key(*request) for request in requests)
            view.claims, view.recent_claims = view.recent_claims | set(filter(None, keys)), set()
        view.claims.update(specimens)
        contested = {key for note in view.notes.values() for key in specimens.keys() & note.claims}
        self._image_digests = {
            specimen: self._image_digests.get(specimen) or boards.list_image_digests(db, specimen.id)
            for specimen in (specimens[key] for key in contested)
        }
        view.images = {key: self._image_digests[specimens[key]] for key in contested}
        group.update()
        if group.is_ready and all(
            note.format >= SESSION_FORMAT or note.recovered for note in view.notes.values()
        ):
            self._store_peer_images(view, specimens)

    def _store_peer_images(self, view: GroupView, specimens: Mapping[str, LiveSpecimen]) -> None:
        for key, specimen in specimens.items():
            peer_images = {
                name: note.images.get(key) for name, note in view.notes.items() if key in note.claims
            }
            self._set_peer_images(specimen.id, peer_images)

    def _set_peer_images(self, specimen_id: int, peer_images: PeerImages) -> None:
        if peer_images != self._stored_peer_images.get(specimen_id, {}):
            self._stored_peer_images[specimen_id] = peer_images
            self._journal.enqueue_write(
                partial(boards.store_peer_images, specimen_id=specimen_id, peer_images=peer_images),
                self._notify_listeners,
            )

    def _notify_listeners(self) -> None:
        for listener in self._listeners:
            listener()
