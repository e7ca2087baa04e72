"""List the connected sticks from sysfs. This takes microseconds and loads no library."""

import os
from pathlib import Path
from typing import NamedTuple

VENDOR_ID = "03e7"
# A stick re-enumerates with the second product id once a process has sent it its firmware.
UNBOOTED_PRODUCT_ID, BOOTED_PRODUCT_ID = "2485", "f63b"


class UsbStick(NamedTuple):
    port: str
    booted: bool
    """Some process is using it, or was until a few seconds ago."""
    device_node: Path
    """The device file, whose permissions the udev rule sets."""

    @property
    def is_accessible(self) -> bool:
        return os.access(self.device_node, os.R_OK | os.W_OK)


def list_usb_sticks(root: Path = Path("/")) -> list[UsbStick]:
    sticks = []
    for vendor_path in sorted(root.glob("sys/bus/usb/devices/*/idVendor")):
        try:
            if vendor_path.read_text().strip() != VENDOR_ID:
                continue
            product_id, bus_number, device_number = (
                vendor_path.with_name(name).read_text().strip() for name in ("idProduct", "busnum", "devnum")
            )
        except OSError:
            continue  # It was disconnected while its attributes were being read.
        if product_id in (UNBOOTED_PRODUCT_ID, BOOTED_PRODUCT_ID):
            device_node = root / f"dev/bus/usb/{int(bus_number):03}/{int(device_number):03}"
            sticks.append(UsbStick(vendor_path.parent.name, product_id == BOOTED_PRODUCT_ID, device_node))
    return sticks
