"""Distinguishes the causes that OpenVINO reports identically, as "no MYRIAD device"."""

import contextlib
import grp
import os
import pwd
from collections.abc import Iterator
from pathlib import Path

from benchside.doctor.finding import Finding, Severity
from benchside.environments.environment import find_installed_environment, get_cache_directory
from benchside.errors import DeviceError
from benchside.inference.stick.hardware import LOCK_FILE, StickHardware, StickTiming
from benchside.inference.stick.helper_process import HelperProcess
from benchside.inference.stick.supervisor import list_free_devices
from benchside.inference.stick.usb import (
    BOOTED_PRODUCT_ID,
    UNBOOTED_PRODUCT_ID,
    VENDOR_ID,
    UsbStick,
    list_usb_sticks,
)

_INSTALL_FIX = "run the installer (sudo systemd/install, or the kit's)"
_REPLUG_FIX = "unplug the stick and plug it in again"


def check_sticks(*, required: bool, in_service: bool, root: Path = Path("/")) -> Iterator[Finding]:
    """Yield the findings for the connected sticks. `in_service` means the daemon reports using a stick."""
    sticks = list_usb_sticks(root)
    if not sticks:
        severity: Severity = "problem" if required else "note"
        if (root / "sys/bus/usb/devices").is_dir():
            fix = "plug it straight into the board or a powered hub; `sudo dmesg` shows if a port sees it"
            yield Finding(severity, "stick.absent", "no NCS2 is plugged in, so the CPU serves", fix)
        else:
            fix = "in a container or virtual machine, pass the whole USB bus through: the stick's id changes"
            yield Finding(severity, "stick.no_usb", "this system has no USB bus, so the CPU serves", fix)
        return
    covered_ids = _find_product_ids_with_udev_rules(root)
    if covered_ids != {UNBOOTED_PRODUCT_ID, BOOTED_PRODUCT_ID}:
        ids = " or ".join(
            f"{VENDOR_ID}:{product}"
            for product in (UNBOOTED_PRODUCT_ID, BOOTED_PRODUCT_ID)
            if product not in covered_ids
        )
        message = f"no udev rule covers {ids}, so only root can use the stick"
        yield Finding("warning" if os.geteuid() == 0 else "problem", "stick.no_rule", message, _INSTALL_FIX)
    for stick in sticks:
        yield _check_stick(stick, root, in_service=in_service)
    yield from _check_mutex(root / "tmp/mvnc.mutex")
    free_count = sum(not stick.booted and stick.is_accessible for stick in sticks)
    yield check_plugin(StickHardware(), free_count=free_count)


def check_plugin(hardware: StickHardware, *, free_count: int) -> Finding:
    """Check that the MYRIAD plugin loads and lists at least `free_count` sticks.

    It runs in a helper process, which boots no stick and can crash safely.
    """
    environment = find_installed_environment(LOCK_FILE)
    if environment is None:
        message = f"the MYRIAD plugin's environment is not in {get_cache_directory()}"
        fix = f"{_INSTALL_FIX}, or let `benchside doctor --self-test` download it"
        return Finding("problem", "stick.no_plugin", message, fix)
    helper = HelperProcess(environment, hardware.script)
    try:
        names = list_free_devices(helper, hardware, StickTiming())
    except DeviceError as error:
        fix = f"remove {environment.prefix} and {_INSTALL_FIX}"
        return Finding("problem", "stick.broken_plugin", f"the stick's helper {error}", fix)
    finally:
        helper.close()
    if len(names) < free_count:
        message = f"the kernel lists {free_count} free, and the MYRIAD plugin sees {len(names)}"
        return Finding("problem", "stick.unseen", message, f"{_REPLUG_FIX}; a container needs /dev/bus/usb")
    return Finding("ok", "stick.plugin", "the MYRIAD plugin loads")


def _check_stick(stick: UsbStick, root: Path, *, in_service: bool) -> Finding:
    name = f"the NCS2 on USB port {stick.port}"
    if not stick.is_accessible:
        return _diagnose_permission_error(name, stick.device_node)
    if not stick.booted:
        return Finding("ok", "stick.free", f"{name} is free")
    holder = _find_holding_process(stick.device_node, root)
    if in_service and (holder is None or StickHardware.script.name in holder):
        return Finding("ok", "stick.in_service", f"{name} is serving the daemon")
    fix = f"end that process; a stick that none holds resets itself, or else {_REPLUG_FIX}"
    message = f"{name} is held by {holder or 'another process (as root, this check names it)'}"
    return Finding("problem", "stick.held", message, fix)


def _diagnose_permission_error(name: str, device_node: Path) -> Finding:
    if not device_node.exists():
        fix = "a container needs /dev/bus/usb mounted; elsewhere, see that udev is running"
        return Finding("problem", "stick.no_device_file", f"{name} has no device file {device_node}", fix)
    node_stat = device_node.stat()
    if node_stat.st_gid == 0 or node_stat.st_mode & 0o060 != 0o060:
        fix = f"{_INSTALL_FIX}, then {_REPLUG_FIX}"
        return Finding("problem", "stick.rule_not_applied", f"no udev rule has opened {name} to a group", fix)
    group, user = grp.getgrgid(node_stat.st_gid), pwd.getpwuid(os.geteuid()).pw_name
    fix = "log in again" if user in group.gr_mem else f"sudo usermod -aG {group.gr_name} {user}; log in again"
    message = f"{name} is for the group {group.gr_name}, and this session of {user} is not in it"
    return Finding("problem", "stick.not_in_group", message, fix)


def _find_product_ids_with_udev_rules(root: Path) -> set[str]:
    covered_ids = set()
    for directory in ("etc", "run", "lib", "usr/lib"):
        for path in root.glob(f"{directory}/udev/rules.d/*.rules"):
            with contextlib.suppress(OSError):
                for line in path.read_text(errors="replace").lower().splitlines():
                    if VENDOR_ID in line and not line.lstrip().startswith("#"):
                        covered_ids |= {
                            product_id
                            for product_id in (UNBOOTED_PRODUCT_ID, BOOTED_PRODUCT_ID)
                            if product_id in line or "idproduct" not in line
                        }
    return covered_ids


def _find_holding_process(device_node: Path, root: Path) -> str | None:
    for process in root.glob("proc/[0-9]*"):
        # A process may exit during the scan, and other users' processes cannot be inspected.
        with contextlib.suppress(OSError):
            if any(link.readlink() == device_node for link in (process / "fd").iterdir()):
                command = (process / "cmdline").read_text(errors="replace").replace("\0", " ").strip()
                return f"process {process.name} ({command})"
    return None


def _check_mutex(path: Path) -> Iterator[Finding]:
    """Check the stick library's mutex file. The service has a private /tmp, so only manual commands are
    affected.
    """
    # Linux does not let even root open another user's file in /tmp in the way that the library does.
    if os.path.lexists(path) and (path.lstat().st_uid != os.geteuid() or not os.access(path, os.R_OK)):
        message = f"{path} is another user's, and the stick's library exits if it cannot open it"
        yield Finding("problem", "stick.mutex", message, f"sudo rm {path}")
