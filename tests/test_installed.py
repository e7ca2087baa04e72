"""Installed outside the checkout, the appliance works with its bundled models and uses no network."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.offline import run_offline

pytestmark = pytest.mark.slow

CHECKOUT = Path(__file__).parent.parent
UV = [sys.executable, "-m", "uv", "--quiet", "--system-certs"]
SCRIPT = """
    "$1" classify --json cell.jpg
    "$1" run & daemon=$!
    trap 'kill $daemon' EXIT
    until [ -d benchside-data/inbox ]; do sleep 0.1; kill -0 $daemon; done
    cp cell.jpg benchside-data/inbox/
    until cat benchside-data/results/leukemia/cell.jpg.json 2>/dev/null; do sleep 0.1; kill -0 $daemon; done
    "$1" status --json
    "$1" train leukemia . --out run 2>&1 || true
"""


def commit_working_tree(clone):
    """Create a repository at `clone` from the working tree, including its uncommitted changes."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=CHECKOUT, text=True).split("\0"):
        if (CHECKOUT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, clone / name)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for step in (["init", "--quiet"], ["add", "--all"], ["commit", "--quiet", "--message", "Working tree"]):
        subprocess.run([*git, *step], cwd=clone, check=True)


@pytest.mark.skipif(not (CHECKOUT / ".git").exists(), reason="this is no git checkout")
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_classify_and_run_work_as_installed(source, tmp_path, cell_bytes):
    clone = tmp_path / "clone"
    commit_working_tree(clone)
    requirement = f"git+{clone.as_uri()}"
    if source == "wheel":
        subprocess.run([*UV, "build", "--out-dir", tmp_path, clone], check=True)
        (requirement,) = tmp_path.glob("*.whl")
    subprocess.run([*UV, "venv", "--python", sys.executable, tmp_path / "venv"], check=True)
    install = [*UV, "pip", "install", "--constraints", "requirements.lock", "--python", tmp_path / "venv"]
    subprocess.run([*install, requirement], cwd=CHECKOUT, check=True)
    (tmp_path / "cell.jpg").write_bytes(cell_bytes())
    variables = {"HOME": str(tmp_path), "BENCHSIDE_CACHE": str(tmp_path / "cache")}
    output, attempts = run_offline(SCRIPT, tmp_path / "venv/bin/benchside", cwd=tmp_path, **variables)
    *lines, train_error = output.splitlines()
    direct, served, status = map(json.loads, lines)
    assert direct["model"] == served["model"]
    assert direct["label"] == served["label"]
    assert set(status["models"]) == {"leukemia", "all", "stroke", "stroke-dwi"}
    assert "pip install 'benchside[train]'" in train_error
    assert not attempts
