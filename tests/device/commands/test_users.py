import json

import pytest

from benchside.page.logins import LOGINS_FILE, authenticate
from benchside.storage.data_directory import DataDirectory


def test_a_login_is_added_changed_and_removed(run_cli, tmp_path):
    data_directory, data_option = DataDirectory(tmp_path / "new"), ("--data", tmp_path / "new")
    run_cli("users", "add", "Zoë O'Neill", *data_option, input="first password\r\n")
    logins_file = data_directory.root / LOGINS_FILE
    assert b"first password" not in logins_file.read_bytes() and logins_file.stat().st_mode & 0o077 == 0
    assert authenticate(data_directory, "zoë o'neill", "first password").name == "Zoë O'Neill"
    assert (
        "already"
        in run_cli("users", "add", "ZOË O'NEILL", *data_option, input="whatever it is\n", status=2).stderr
    )
    run_cli("users", "password", "Zoë O'Neill", *data_option, input="second password\n")
    assert authenticate(data_directory, "Zoë O'Neill", "first password") is None
    assert json.loads(run_cli("users", "list", "--json", *data_option).stdout) == ["Zoë O'Neill"]
    run_cli("users", "remove", "Zoë O'Neill", *data_option)
    assert authenticate(data_directory, "Zoë O'Neill", "second password") is None


@pytest.mark.parametrize(
    ("subcommand", "name", "cause"),
    [("add", "Ada", "at least 8"), ("add", "<b>", "cannot name"), ("remove", "Ada", "no login named")],
)
def test_an_invalid_invocation_reports_its_cause(run_cli, tmp_path, subcommand, name, cause):
    assert cause in run_cli("users", subcommand, name, "--data", tmp_path, input="short\n", status=2).stderr
    assert not (tmp_path / LOGINS_FILE).exists()
