"""dcmtk's programs, which play the PACS in the tests."""

from pathlib import Path

from benchside.environments.environment import ensure_environment

LOCK_FILE = Path(__file__).with_name("dcmtk.lock.json")


def get_dcmtk_executable(name: str) -> Path:
    """Return the path of a program such as `storescu`, which is installed on first use."""
    return ensure_environment(LOCK_FILE).prefix / "bin" / name
