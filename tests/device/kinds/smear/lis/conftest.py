import contextlib

import pytest

from tests.lis import LisAppliance, ScriptedLis


@pytest.fixture
def lis(enter_context):
    return enter_context(ScriptedLis())


@pytest.fixture
def appliance(journal_builder, lis, slow_fixture):
    """A `LisAppliance` that sends to `lis`, once it is started."""
    with contextlib.closing(LisAppliance(journal_builder, lis.port)) as stopped_appliance:
        yield stopped_appliance
