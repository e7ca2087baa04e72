"""Each cause of "no stick", on a fake sysfs USB bus, with the real MYRIAD plugin."""

import grp
import os
import shutil
from pathlib import Path

import pytest

from benchside.doctor.stick import check_plugin, check_sticks
from benchside.environments.environment import ensure_environment
from benchside.inference.stick.hardware import LOCK_FILE, StickHardware
from benchside.inference.stick.usb import UsbStick, list_usb_sticks
from tests.device.inference.stick.fakes import plug_stick

UDEV_RULES_FILE = Path(__file__).parents[3] / "systemd/70-benchside-ncs2.rules"
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="chown needs root")


@pytest.fixture
def system_root(tmp_path, monkeypatch):
    """A system with the shipped udev rule, no stick and no plugin."""
    monkeypatch.setenv("BENCHSIDE_CACHE", str(tmp_path / "cache"))
    for directory in ("etc/udev/rules.d", "sys/bus/usb/devices", "tmp"):
        (tmp_path / directory).mkdir(parents=True)
    shutil.copy(UDEV_RULES_FILE, tmp_path / "etc/udev/rules.d")
    return tmp_path


def get_findings(root, *, required=False, in_service=False):
    findings = list(check_sticks(required=required, in_service=in_service, root=root))
    assert all(finding.fix for finding in findings if finding.severity != "ok")
    return {finding.code.removeprefix("stick."): finding for finding in findings}


def test_no_stick_is_a_problem_only_if_one_is_required(system_root):
    assert get_findings(system_root)["absent"].severity == "note"
    assert get_findings(system_root, required=True)["absent"].severity == "problem"
    assert set(get_findings(system_root / "elsewhere")) == {"no_usb"}


def test_a_missing_plugin_is_named_and_not_downloaded(system_root):
    plug_stick(system_root, "1-2")
    assert set(get_findings(system_root)) == {"free", "no_plugin"}
    assert not (system_root / "cache").exists()


@pytest.mark.parametrize(
    ("rule", "missing"),
    [
        ('# ATTRS{idVendor}=="03e7"', "03e7:2485 or 03e7:f63b"),
        ('ATTRS{idVendor}=="03e7", ATTRS{idProduct}=="2485", MODE="0666"', "covers 03e7:f63b,"),
        ('ATTRS{idVendor}=="03e7", MODE="0666"', None),
    ],
)
def test_a_rule_must_cover_both_ids(system_root, rule, missing):
    plug_stick(system_root, "1-2")
    (system_root / "etc/udev/rules.d" / UDEV_RULES_FILE.name).write_text(rule)
    finding = get_findings(system_root).get("no_rule")
    assert missing in finding.message if missing else finding is None


@needs_root
def test_an_unapplied_rule_is_distinguished_from_a_user_outside_the_group(system_root, monkeypatch):
    plug_stick(system_root, "1-2", node=False)
    assert "no_device_file" in get_findings(system_root)
    plug_stick(system_root, "1-2")
    monkeypatch.setattr(UsbStick, "is_accessible", False)
    assert "rule_not_applied" in get_findings(system_root)
    node, group = system_root / "dev/bus/usb/001/002", next(entry for entry in grp.getgrall() if entry.gr_gid)
    os.chown(node, 0, group.gr_gid)
    node.chmod(0o660)
    assert f"usermod -aG {group.gr_name} root" in get_findings(system_root)["not_in_group"].fix


def test_the_process_that_holds_a_stick_is_named_unless_it_is_the_daemons(system_root):
    plug_stick(system_root, "2-5", "f63b")
    assert "another process" in get_findings(system_root)["held"].message
    assert "in_service" in get_findings(system_root, in_service=True)
    (system_root / "proc/77/fd").mkdir(parents=True)
    (system_root / "proc/77/fd/9").symlink_to(system_root / "dev/bus/usb/002/005")
    (system_root / "proc/77/cmdline").write_text("benchmark_app\0-d\0MYRIAD\0")
    assert (
        "process 77 (benchmark_app -d MYRIAD)" in get_findings(system_root, in_service=True)["held"].message
    )


@needs_root
def test_another_users_mutex_file_is_named(system_root):
    plug_stick(system_root, "1-2")
    (system_root / "tmp/mvnc.mutex").touch()
    assert "mutex" not in get_findings(system_root)
    os.chown(system_root / "tmp/mvnc.mutex", 4242, 4242)
    assert get_findings(system_root)["mutex"].fix == f"sudo rm {system_root}/tmp/mvnc.mutex"


@pytest.mark.slow
@pytest.mark.skipif(bool(list_usb_sticks()), reason="a real stick is plugged in")
def test_a_working_plugin_is_distinguished_from_one_that_fails_or_sees_no_stick():
    ensure_environment(LOCK_FILE)
    assert check_plugin(StickHardware(), free_count=0).severity == "ok"
    assert check_plugin(StickHardware(), free_count=1).code == "stick.unseen"
    broken = check_plugin(StickHardware(plugin="HDDL"), free_count=0)
    assert broken.code == "stick.broken_plugin"
    assert "Cannot load library" in broken.message
