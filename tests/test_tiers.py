"""The `fast` and `slow` markers of tests/tiers.py."""

import os

import pytest

from benchside.errors import ToolchainError
from tests.mosquitto import get_mosquitto_executable


def get_tiers(request):
    return {marker.name for marker in request.node.iter_markers()} & {"fast", "slow"}


@pytest.fixture
def expensive_fixture(slow_fixture):
    """Stands in for a fixture such as `tiny_bundle`."""


def test_an_unmarked_test_is_fast_and_cannot_use_a_pinned_environment(request):
    assert get_tiers(request) == {"fast"}
    with pytest.raises(ToolchainError, match=r"pytest\.mark\.slow"):
        get_mosquitto_executable()


def test_an_expensive_fixture_makes_its_test_slow(request, expensive_fixture):
    assert get_tiers(request) == {"slow"}


@pytest.mark.slow
def test_a_slow_test_keeps_the_real_cache_directory(request):
    assert get_tiers(request) == {"slow"}
    assert "pytest.mark.slow" not in os.environ.get("BENCHSIDE_CACHE", "")
