"""The systemd unit, checked by systemd-analyze, and the installer, run in a temporary root.

scripts/emulated-board runs both for real.
"""

import hashlib
import os
import re
import shutil
import stat
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from benchside.config import load_config
from benchside.inference.stick import usb

SYSTEMD_DIRECTORY = Path(__file__).parents[2] / "systemd"
PYTHON = f"python{sys.version_info.major}.{sys.version_info.minor}"

needs_systemd = pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="the installer sets owners, which needs root")


@needs_systemd
def test_the_units_exposure_score_is_at_most_3_and_it_still_reaches_usb():
    command = ["systemd-analyze", "security", "--offline=true", "--threshold=30", "--no-pager"]
    analysis = subprocess.run(
        [*command, SYSTEMD_DIRECTORY / "benchside.service"], capture_output=True, text=True
    )
    assert (analysis.returncode, analysis.stderr) == (0, "")
    for permission in ("char-usb_device:rw", "may allocate netlink", "may create writable executable"):
        assert permission in analysis.stdout
    for permission in ("has access to the host's network", "has access to hardware devices"):
        assert permission in analysis.stdout


def test_the_udev_rule_covers_the_stick_before_and_after_its_firmware_boots():
    rule = dict(
        re.findall(r'ATTR\{(\w+)\}=="(.*?)"', (SYSTEMD_DIRECTORY / "70-benchside-ncs2.rules").read_text())
    )
    assert rule == {
        "idVendor": usb.VENDOR_ID,
        "idProduct": f"{usb.UNBOOTED_PRODUCT_ID}|{usb.BOOTED_PRODUCT_ID}",
    }


def test_the_example_config_is_valid_also_with_every_example_switched_on(tmp_path):
    assert load_config(SYSTEMD_DIRECTORY / "config.yaml").data == Path("/var/lib/benchside")
    text = re.sub(r"(?m)^#(?=[a-z]|  )", "", (SYSTEMD_DIRECTORY / "config.yaml").read_text())
    (tmp_path / "config.yaml").write_text(text)
    config = load_config(tmp_path / "config.yaml")
    assert (config.mqtt.address.tls, config.watch[0].name, config.retention.days) == (True, "scope1", 90)


def make_kit(directory, version):
    """Build a kit with the real installer and system files. This checkout's command replaces the packages."""
    release = directory / "release"
    shutil.copytree(SYSTEMD_DIRECTORY, release / "systemd")
    (release / "benchside").write_text(f'#!/bin/sh\n# {version}\nexec {sys.executable} -m benchside "$@"\n')
    (release / "benchside").chmod(0o755)
    with tarfile.open(directory / f"{PYTHON}.tar", "w") as archive:
        archive.add(release, ".")
    digest = hashlib.sha256((directory / f"{PYTHON}.tar").read_bytes()).hexdigest()
    (directory / f"{PYTHON}.sha256").write_text(f"{digest}  {PYTHON}.tar\n")
    shutil.copy(SYSTEMD_DIRECTORY / "install", directory)
    return directory


def run_installer(kit, root):
    command = ["bash", kit / "install", "--root", root]
    return subprocess.run(
        command, env=os.environ | {"PYTHON": sys.executable}, capture_output=True, text=True
    )


def read_installed_version(root):
    return (root / "opt/benchside/current/benchside").read_text().splitlines()[1].strip("# ")


@pytest.mark.slow
@needs_systemd
@needs_root
def test_installing_again_upgrades_and_keeps_config_password_and_data(tmp_path):
    root = tmp_path / "root"
    first = run_installer(make_kit(tmp_path / "first", "first"), root)
    assert first.returncode == 0, first.stderr
    group = int(re.search(r"(?m)^benchside:x:(\d+):", (root / "etc/group").read_text())[1])
    for path, mode in {"var/lib/benchside": 0o2750, "etc/benchside/config.yaml": 0o640}.items():
        assert (stat.S_IMODE((root / path).stat().st_mode), (root / path).stat().st_gid) == (mode, group)
    assert (root / "etc/systemd/system/multi-user.target.wants/benchside.service").is_symlink()

    preserved_files = {
        "etc/benchside/config.yaml": "device: ncs2\n",
        "etc/benchside/credentials/mqtt-password": "secret",
        "var/lib/benchside/inbox/cell.jpg": "picture",
    }
    for path, text in preserved_files.items():
        (root / path).write_text(text)
    second = make_kit(tmp_path / "second", "second")
    for _ in range(2):
        upgrade = run_installer(second, root)
        assert (upgrade.returncode, read_installed_version(root)) == (0, "second"), upgrade.stderr
    assert {path: (root / path).read_text() for path in preserved_files} == preserved_files
    assert len(list((root / "opt/benchside/releases").iterdir())) == 1


@pytest.mark.slow
@needs_systemd
@needs_root
def test_a_damaged_kit_another_pythons_kit_or_a_wrong_config_changes_nothing(tmp_path):
    root = tmp_path / "root"
    run_installer(make_kit(tmp_path / "first", "first"), root)
    damaged, other_python, intact = (
        make_kit(tmp_path / name, name) for name in ("damaged", "foreign", "sound")
    )
    os.truncate(damaged / f"{PYTHON}.tar", 5000)
    (other_python / f"{PYTHON}.sha256").rename(other_python / "python3.99.sha256")
    (root / "etc/benchside/config.yaml").write_text("device: tpu\n")
    for kit, cause in ((damaged, "is damaged"), (other_python, f"PYTHON={PYTHON}"), (intact, "line 1")):
        process = run_installer(kit, root)
        assert (process.returncode, read_installed_version(root)) == (1, "first")
        assert cause in process.stderr
