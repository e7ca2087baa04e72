import pytest

from tests.records import JournalBuilder


@pytest.fixture
def journal_builder(tmp_path):
    builder = JournalBuilder(tmp_path / "data")
    yield builder
    builder.db.close()
