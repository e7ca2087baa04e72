"""A config is parsed in the forms that people type, and each error is reported with its line and key."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchside.config import load_config
from benchside.errors import UsageError

VALID_CONFIG = (
    "data: store\nmqtt:\n  url: mqtt://broker\n  site: '007'\n  protocol: '5'\nlimits:\n  file_mib: 10\n"
)


@pytest.fixture
def read_config(tmp_path):
    def write_and_load(text, encoding="utf-8", **overrides):
        (tmp_path / "config.yaml").write_bytes(text.encode(encoding))
        return load_config(tmp_path / "config.yaml", **overrides)

    return write_and_load


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (VALID_CONFIG.replace("\n", "\r\n"), "utf-8-sig"),
        (VALID_CONFIG, "utf-16"),
        (VALID_CONFIG + "device: AUTO\n", "utf-8"),
        (VALID_CONFIG.replace("'", ""), "utf-8"),
        (
            "# Bench 3\n---\n\n"
            + VALID_CONFIG.replace("10", '"10.0"  # MiB')
            + "watch:\nretention:\n  # days: 9\n",
            "utf-8",
        ),
    ],
)
def test_a_config_saved_another_way_means_the_same(read_config, text, encoding):
    assert read_config(text, encoding) == read_config(VALID_CONFIG)


def test_paths_are_relative_to_the_file_and_options_override_it(read_config, tmp_path):
    assert read_config(VALID_CONFIG).data == tmp_path / "store"
    config = read_config(VALID_CONFIG, mqtt={"url": "other:1"}, http="off", device=None)
    assert (config.mqtt.address.host, config.mqtt.site, config.page_address) == ("other", "007", None)
    assert read_config("").page_address == ("127.0.0.1", 8750)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nmqtt:\n  ulr: x\n", "line 3: mqtt.ulr: is not a known key; did you mean url?"),
        ("Device: cpu\n", "line 1: Device: is not a known key; did you mean device?"),
        ("device: tpu\n", "line 1: device: cannot be 'tpu': choose from auto, cpu, gpu, ncs2"),
        ("limits:\n  file_mib: 1,5\n", "line 2: limits.file_mib: cannot be '1,5': expected a number"),
        ("retention:\n  days: 0\n", "line 2: retention.days: cannot be '0'"),
        ("device: cpu\ndevice: gpu\n", "line 2: device: is set twice, first on line 1"),
        (
            "specimens:\n  reference_ranges:\n    blast: 0-1\n",
            "line 2: specimens.reference_ranges: Expected a list",
        ),
        ("\nlis: {host: 'lis:2575', port: 2575}\n", "line 2: lis: host cannot be 'lis:2575'"),
        ("mqtt:\n\turl: x\n", "line 2: not YAML"),
        ("\nhttp: localhost\n", "line 2: http: cannot be 'localhost': write HOST:PORT"),
        ("mqtt:\n  site: a/b\n", "line 2: mqtt.site: cannot be 'a/b'"),
        ("watch:\n- name: a\n  path: p\n", "line 2: watch[0]: model is missing"),
        ("watch:\n- {name: ../a, path: p, model: m}\n", "line 2: watch[0].name: cannot be '../a'"),
        ("data: d\nwatch:\n- name: a\n  path: d/done\n  model: m\n", "line 4: watch[0].path"),
        ("mqtt:\n  url: broker\n  ca_file: ca.crt\n", "line 1: mqtt: ca_file and cert_file need"),
        ("- a\n", "line 1: the file"),
        ("a: &a [*a]\n", "nested too deeply"),
    ],
)
def test_an_error_is_reported_with_its_line_and_key(read_config, text, message):
    with pytest.raises(UsageError) as exc_info:
        read_config(text)
    assert message in str(exc_info.value)


YAML_FRAGMENTS = [
    *VALID_CONFIG.split(),
    "\n",
    "\n  ",
    " ",
    "- ",
    "[",
    "]",
    "{",
    "}",
    "watch:",
    "http:",
    "&a",
    "*a",
    "?",
    "~",
    "\0",
]


@pytest.mark.slow
@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(YAML_FRAGMENTS) | st.text(max_size=3), max_size=14))
def test_any_text_is_a_config_or_a_message(tmp_path_factory, fragments):
    path = tmp_path_factory.getbasetemp() / "any.yaml"
    path.write_text(" ".join(fragments))
    try:
        assert load_config(path).limits.file_mib > 0
    except UsageError as error:
        assert str(path) in str(error)


def test_config_check_exits_with_2_and_reports_the_cause(run_cli, tmp_path):
    (tmp_path / "config.yaml").write_text("default_model: nonesuch\n")
    assert (
        "no model named" in run_cli("config", "check", "--config", tmp_path / "config.yaml", status=2).stderr
    )
