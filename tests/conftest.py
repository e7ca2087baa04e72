"""Fixtures that many tests share: the data sets, a tiny real bundle, Mosquitto and daemons."""

import contextlib
import fcntl
import functools
import os
import subprocess
from pathlib import Path

import cv2
import pytest

import benchside  # noqa: F401 (blocks OpenVINO's telemetry before any test imports it)
from benchside.kinds.smear.synthetic import draw_cell
from tests.harness import BENCHSIDE_COMMAND, Broker, Daemon, Publisher

# The test processes already fill all cores, where the idle threads of a pool only spin.
for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
    os.environ.setdefault(variable, "1")
# Page faults are a tenth of the suite's CPU time. With this, glibc gives the child processes huge pages.
os.environ.setdefault("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1")


@pytest.fixture(scope="session")
def shared_data(slow_fixture):
    if not os.environ.get("BENCHSIDE_TEST_DATA"):
        pytest.skip("BENCHSIDE_TEST_DATA is not set")
    return Path(os.environ["BENCHSIDE_TEST_DATA"])


@pytest.fixture(scope="session")
def build_once(tmp_path_factory, slow_fixture):
    """`build_once(name, build)` calls `build(path)` in one test process, and returns `path` in all of
    them.
    """
    base_directory = tmp_path_factory.getbasetemp()
    base_directory = base_directory.parent if "PYTEST_XDIST_WORKER" in os.environ else base_directory

    def get_or_build(name, build):
        with open(base_directory / f"{name}.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (base_directory / name).exists():
                build(base_directory / name)
        return base_directory / name

    return get_or_build


@pytest.fixture(scope="session")
def tiny_bundle(build_once):
    """A bundle that classifies synthetic blasts, lymphocytes and eosinophils, in cells and in fields."""
    from benchside.kinds.smear.spec import CellGeometry
    from tests.tiny_bundles import make_tiny_bundle

    return build_once(
        "tiny", lambda output_directory: make_tiny_bundle(output_directory, guard=True, fields=CellGeometry())
    )


@pytest.fixture(scope="session")
def cell_bytes():
    """`cell_bytes(kind, seed)` returns a synthetic cell as the bytes of an image file."""

    @functools.cache
    def encode_cell(kind="blast", seed=0, suffix=".jpg"):
        return cv2.imencode(suffix, draw_cell(kind, seed=seed))[1].tobytes()

    return encode_cell


@pytest.fixture
def enter_context():
    """`enter_context(manager)` enters a context manager, and exits it when the test ends."""
    with contextlib.ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def broker(tmp_path, enter_context, slow_fixture):
    return enter_context(Broker(tmp_path / "broker"))


@pytest.fixture
def publisher(broker, enter_context):
    return enter_context(Publisher(broker))


@pytest.fixture
def make_daemon(tmp_path, tiny_bundle):
    """Makes daemons that serve the tiny bundle as `leukemia`, and kills them when the test ends."""
    daemons = []

    def create_daemon(name="appliance", **config):
        config = {"models": ["leukemia"], "bundles": {"leukemia": tiny_bundle}, **config}
        daemons.append(Daemon(tmp_path / name, **config))
        return daemons[-1]

    yield create_daemon
    for daemon in daemons:
        daemon.kill()
        assert not daemon.log_file.exists() or "unexpected error" not in daemon.log


@pytest.fixture(scope="session")
def run_cli(slow_fixture):
    """`run_cli(*arguments, status=0)` runs `benchside` in a subprocess and asserts its exit status."""

    def run_command(*arguments, status=0, **options):
        process = subprocess.run(
            [*BENCHSIDE_COMMAND, *map(str, arguments)], capture_output=True, text=True, **options
        )
        assert process.returncode == status, process.stderr
        assert "Traceback" not in process.stderr
        return process

    return run_command


@pytest.fixture(scope="session")
def lesion_bundle(build_once):
    """A bundle that segments whatever is bright in a diffusion scan."""
    from tests.scanners import make_lesion_bundle

    return build_once("lesions", make_lesion_bundle)
