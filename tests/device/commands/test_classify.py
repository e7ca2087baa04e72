"""`benchside classify` and the command line around it."""

import json
import subprocess
import sys

import cv2

from benchside.kinds.smear.synthetic import draw_field


def test_each_file_gets_a_line_in_order_and_a_bad_file_does_not_stop_the_rest(
    tiny_bundle, cell_bytes, run_cli, tmp_path
):
    files = {
        "a.jpg": cell_bytes("blast"),
        "b.jpg": b"",
        "c d/é.PNG": cell_bytes("eosinophil", suffix=".png"),
        ".DS_Store": b"x",
    }
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    process = run_cli("classify", "--model", tiny_bundle, "--json", tmp_path, "missing.jpg", status=1)
    results = [json.loads(line) for line in process.stdout.splitlines()]
    assert [(result["id"], result.get("label") or result["reason"]) for result in results] == [
        ("a.jpg", "blast"),
        ("b.jpg", "empty"),
        ("é.PNG", "eosinophil"),
        ("missing.jpg", "unreadable"),
    ]


def test_a_field_is_summarised_and_its_overlay_written(tiny_bundle, run_cli, tmp_path):
    field = draw_field(["blast", "lymphocyte", "blast"]).pixels
    cv2.imwrite(str(tmp_path / "field.png"), field)
    arguments = ["classify", "--model", tiny_bundle, tmp_path / "field.png", "--overlay"]
    assert "field of 3 white cells" in run_cli(*arguments, tmp_path / "boxes.png").stdout
    overlay = cv2.imread(str(tmp_path / "boxes.png"))
    assert overlay.shape == field.shape
    assert 0 < (overlay != field).mean() < 0.2
    assert "overwrite" in run_cli(*arguments, tmp_path / "field.png", status=2).stderr


def test_usage_errors_exit_with_2_and_an_empty_directory_with_1(tiny_bundle, run_cli, tmp_path):
    assert "there are:" in run_cli("classify", "--model", "nonesuch", tmp_path, status=2).stderr
    assert (
        "three letters"
        in run_cli("classify", "--model", tiny_bundle, "--orientation", "X", tmp_path, status=2).stderr
    )
    assert "no files" in run_cli("classify", "--model", tiny_bundle, tmp_path, status=1).stderr


def get_imported_modules(*arguments):
    code = (
        "import sys; from benchside.commands.main import main\n"
        f"try: main({list(arguments)!r})\n"
        "except SystemExit: print(*sys.modules)"
    )
    return set(subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split())


def test_help_and_status_import_nothing_heavy(tmp_path):
    for modules in (get_imported_modules("--help"), get_imported_modules("status", "--data", str(tmp_path))):
        assert "click" in modules
        assert not modules & {"numpy", "openvino", "cv2", "rich", "paho", "benchside_training"}
