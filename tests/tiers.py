"""A pytest plugin that marks every test as either `fast` or `slow`, and runs the slow files first.

A test is slow if it has `@pytest.mark.slow`, or if any fixture that it uses requests `slow_fixture`.
Mark a test that takes more than about half a second, or that needs Caffe or Mosquitto.
"""

import gc
from collections import Counter

import pytest

# No directory can be created here, so a fast test that needs a download fails with this path in its error.
UNWRITABLE_CACHE_DIRECTORY = "/dev/null/this-test-needs-pytest.mark.slow"


@pytest.fixture(scope="session")
def slow_fixture():
    """Request this from an expensive fixture to mark all of that fixture's tests as slow."""


def is_slow(item):
    return "slow_fixture" in item.fixturenames or item.get_closest_marker("slow") is not None


def pytest_ignore_collect(collection_path, config):
    """With `-m fast`, skip importing a module that is wholly slow. Some load large libraries such as NNCF."""
    if config.option.markexpr == "fast" and collection_path.match("test_*.py"):
        return "pytestmark = pytest.mark.slow" in collection_path.read_text().splitlines() or None
    return None


# The marks must exist before pytest applies `-m`.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker("slow" if is_slow(item) else "fast")
    # xdist distributes files in this order. Ending with the fast files keeps all cores busy until the end.
    test_counts = Counter(item.path for item in items)
    slow_counts = Counter(item.path for item in items if is_slow(item))
    items.sort(key=lambda item: (-slow_counts[item.path] / test_counts[item.path], item.path))


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Collection imports every library. Keep the garbage collector from scanning those objects repeatedly."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Keep fast tests and their fixtures from using or downloading a pinned environment."""
    with pytest.MonkeyPatch.context() as patch:
        if not is_slow(item):
            patch.setenv("BENCHSIDE_CACHE", UNWRITABLE_CACHE_DIRECTORY)
        return (yield)
