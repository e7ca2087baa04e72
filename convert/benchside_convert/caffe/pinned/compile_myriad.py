"""Compiles an IR with the stick's real Myriad X compiler, and prints the plugin's message."""

import os
import sys
import tempfile

from openvino.inference_engine import IECore

SHARED_LOCK_PATH = b"/tmp/mvnc.mutex\0"


def patch_lock_path(core: IECore) -> None:
    """Patch this process's copy of the plugin to use a lock file in the working directory.

    The plugin exits if another user owns its lock file in /tmp, and has no setting for the path. Compiling
    needs no lock, and a lock file left in /tmp would deny other users access to the stick.
    """
    core.get_versions("MYRIAD")
    with open("/proc/self/maps") as maps, open("/proc/self/mem", "r+b", buffering=0) as memory:
        for line in maps.readlines():
            address_range, permissions = line.split()[:2]
            if "libmyriadPlugin" in line and permissions.startswith("r"):
                start, end = (int(address, 16) for address in address_range.split("-"))
                if (offset := os.pread(memory.fileno(), end - start, start).find(SHARED_LOCK_PATH)) >= 0:
                    os.pwrite(memory.fileno(), b"mvnc.mutex\0", start + offset)


if __name__ == "__main__":
    core, ir_path, temp_directory = IECore(), os.path.abspath(sys.argv[1]), tempfile.TemporaryDirectory()
    os.chdir(temp_directory.name)
    patch_lock_path(core)
    try:
        # Naming the platform makes the plugin compile before it looks for a stick.
        core.load_network(core.read_network(ir_path), "MYRIAD", {"VPU_MYRIAD_PLATFORM": "VPU_MYRIAD_2480"})
        print("loaded on a stick")
    except RuntimeError as error:
        print(error)
