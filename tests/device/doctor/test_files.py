"""`status` and `doctor` report the location of an image that has no result."""

import json


def test_a_half_written_and_an_ignored_file_are_named_with_the_cause(make_daemon, run_cli, cell_bytes):
    daemon = make_daemon().start()
    inbox, config = daemon.data_directory.inbox / "leukemia", ("--config", daemon.config_file)
    (inbox / "half.jpg").write_bytes(cell_bytes()[:3000])
    for name in ("c.jpg.tmp", "Thumbs.db", ".DS_Store"):
        (inbox / name).write_bytes(cell_bytes())
    files = json.loads(run_cli("status", "--json", *config).stdout)["files"]
    assert [(entry["path"], entry["state"]) for entry in files] == [
        (str(inbox / "c.jpg.tmp"), "ignored"),
        (str(inbox / "half.jpg"), "incomplete"),
    ]
    for name in ("status", "doctor"):
        output = run_cli(name, *config).stdout
        assert "half.jpg is incomplete" in output and "c.jpg.tmp is ignored: its name" in output
