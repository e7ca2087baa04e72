"""Invokes a command in this process, so that each call avoids importing the training libraries again."""

from click.testing import CliRunner

from benchside.commands.main import main


def invoke_cli(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result
