"""Specimens that an earlier release marked as partial, as it did all those of a sharing board."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from benchside.config import Config
from benchside.daemon.boards import BoardCoordinator
from benchside.mqtt.settings import MqttSettings
from benchside.specimens.boards import find_board_blocker, store_peer_images
from tests.records import JournalBuilder

FORMAT_1_SCRIPT = Path(__file__).parents[1] / "kinds/smear/counts/format-1.sql"


@pytest.fixture
def builder(tmp_path):
    """Specimen 2 came through a directory, and specimen 4 over MQTT."""
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as db:
        db.executescript(FORMAT_1_SCRIPT.read_text())
        db.executescript("UPDATE specimens SET partial = 1; UPDATE images SET intake = 'mqtt' WHERE id = 9")
    builder = JournalBuilder(tmp_path)
    builder.update_counts()
    return builder


def start_coordinator(db, share):
    journal = SimpleNamespace(reader=db, get_setting={}.get, enqueue_write=lambda write, _: write(db))
    config = Config(mqtt=MqttSettings(url="mqtt://127.0.0.1", share=share))
    asyncio.run(BoardCoordinator(config, journal, SimpleNamespace(session=None), None).start())


def test_only_a_specimen_with_mqtt_images_stays_partial_until_the_boards_have_compared_it(builder):
    start_coordinator(builder.db, "boards")
    assert [builder.get_count(specimen_id).partial for specimen_id in (2, 4)] == [False, True]
    assert find_board_blocker(builder.db, 2) is None
    assert "only a part" in find_board_blocker(builder.db, 4)
    store_peer_images(builder.db, 4, {})
    assert not builder.update_counts()["open"]["partial"]


def test_without_share_only_a_specimen_that_is_known_to_lack_images_stays_partial(builder):
    store_peer_images(builder.db, 2, {"two": frozenset(["0123456789ab"])})
    start_coordinator(builder.db, None)
    builder.update_counts()
    assert [builder.get_count(specimen_id).partial for specimen_id in (2, 4)] == [True, False]
    assert find_board_blocker(builder.db, 4) is None
