"""The Myriad X gate on a machine with several users."""

import subprocess
import sys

import pytest

from benchside.environments.environment import get_cache_directory

pytestmark = pytest.mark.slow

UNSHARE_COMMAND = ["unshare", "--map-root-user", "--mount"]
# Runs with a private /tmp, where the plugin cannot open its lock file, as if another user owned it.
CHECK_SCRIPT = """
import os, pathlib, subprocess, sys
from benchside.errors import BundleError
from benchside_convert.myriad import check_myriad_compilation
bundle = pathlib.Path(sys.argv[1])
graph, weights = (bundle / "main.fp16.xml").read_text(), (bundle / "main.fp16.bin").read_bytes()
subprocess.run(["mount", "-t", "tmpfs", "tmpfs", "/tmp"], check=True)
os.mkdir("/tmp/mvnc.mutex")
pathlib.Path("/tmp/net.bin").write_bytes(weights)
for text in (graph, graph.replace('type="ReLU"', 'type="Sinh"')):
    pathlib.Path("/tmp/net.xml").write_text(text)
    try:
        print(check_myriad_compilation(pathlib.Path("/tmp/net.xml")) or "compiles")
    except BundleError:
        print("refused")
"""


def test_the_check_works_when_another_user_owns_the_plugin_lock(tiny_bundle):
    if subprocess.run([*UNSHARE_COMMAND, "true"], capture_output=True).returncode:
        pytest.skip("this system allows no mount namespace")
    if any(str(path).startswith("/tmp/") for path in (sys.prefix, __file__, get_cache_directory())):
        pytest.skip("the installation is below /tmp")
    process = subprocess.run(
        [*UNSHARE_COMMAND, sys.executable, "-c", CHECK_SCRIPT, tiny_bundle], capture_output=True, text=True
    )
    assert process.stdout.split() == ["compiles", "refused"], process.stderr
