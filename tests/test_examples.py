"""The programs in the manual run as printed, except for the ports."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import pytest

from benchside.kinds.smear.synthetic import draw_field

PAGE = (Path(__file__).parent.parent / "docs/programming.md").read_text()


def extract_example(heading):
    return re.search(rf"^## {heading}\n.*?^```\w+\n(.*?)^```", PAGE, re.M | re.S)[1]


@pytest.fixture
def work_directory(tmp_path, cell_bytes):
    (tmp_path / "cell.jpg").write_bytes(cell_bytes("eosinophil"))
    cv2.imwrite(
        str(tmp_path / "field.jpg"), draw_field(["blast"] * 2, width=640, height=480, um_per_pixel=0.2).pixels
    )
    return tmp_path


@pytest.mark.slow
def test_the_python_call(work_directory):
    lines = subprocess.check_output(
        [sys.executable, "-c", extract_example("Python")], cwd=work_directory, text=True
    ).splitlines()
    assert re.fullmatch(r"(ok|uncertain) \w+ 0\.\d+", lines[0])
    assert lines[2].startswith("field.jpg") and "field of 2 white cells" in lines[2]


def test_the_mqtt_publisher(work_directory, broker, make_daemon):
    make_daemon(mqtt={"url": broker.url}).start()
    code = extract_example("MQTT").replace("1883", str(broker.port))
    assert (
        subprocess.check_output([sys.executable, "-c", code], cwd=work_directory, text=True)
        == "ok eosinophil\n"
    )


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_http_upload(work_directory, make_daemon):
    page = make_daemon(http="127.0.0.1:0").start().get_status().page
    command_line = extract_example("HTTP").replace("http://127.0.0.1:8750/", page)
    environment = {**os.environ, "no_proxy": "127.0.0.1"}
    result = json.loads(
        subprocess.check_output(command_line, shell=True, cwd=work_directory, env=environment)
    )["result"]
    assert (result["label"], result["specimen"]) == ("eosinophil", "S17")
