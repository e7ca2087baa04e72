"""The manual's three walkthroughs run as printed, except for the ports. Only their numbers may differ."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scripts import practice
from tests.device.page.conftest import PASSWORD, browser, open_window  # noqa: F401 (fixtures)
from tests.harness import find_free_port, wait_until

DOCS = Path(__file__).parent.parent / "docs"
# A user repeats these commands until the daemon has caught up.
POLLED_COMMANDS = ("benchside status", "benchside results", "benchside specimens")


def parse_steps(page):
    """Return each command in the `console` blocks of `page`, with its expected output."""
    blocks = re.findall(r"^```console\n(.*?)^```", (DOCS / page).read_text(), re.M | re.S)
    return [step.split("\n", 1) for block in blocks for step in re.split(r"^\$ ", block, flags=re.M)[1:]]


def matches_output(expected, actual):
    def normalise_output(text):
        return re.sub(r"(?<![\w.])\d+(\.\d+)?", "0", " ".join(text.split()))

    pattern = ".*".join(re.escape(part.strip()) for part in normalise_output(expected).split("…"))
    return not expected or re.fullmatch(pattern, normalise_output(actual))


class WalkthroughRunner:
    """Runs the commands of one walkthrough in one shell."""

    def __init__(self, page, shell):
        self.steps, self.shell = parse_steps(page), shell
        self.http_address, self.broker_port = f"127.0.0.1:{find_free_port()}", find_free_port()

    def run_command(self, command):
        command = re.sub(r"^mosquitto\w*", rf"\g<0> -p {self.broker_port}", command)
        command = command.replace("mqtt://localhost", f"mqtt://127.0.0.1:{self.broker_port}")
        command = command.replace("benchside run", f"benchside run --device cpu --http {self.http_address}")
        print(f"{{ {command}\n}} <<<'{PASSWORD}' 2>&1; echo \"ended $?\"", file=self.shell.stdin, flush=True)
        lines = []
        while not (line := self.shell.stdout.readline() or "ended with its shell").startswith("ended "):
            lines.append(line)
        return line == "ended 0\n", "".join(lines)

    def run_steps(self, through=None):
        """Run the steps up to and including the next command that starts with `through`, or else all of
        them.
        """
        while self.steps:
            command, expected = self.steps.pop(0)

            def try_step(command=command, expected=expected):
                succeeded, actual = self.run_command(command)
                print(f"$ {command}\n{actual}")
                return succeeded and matches_output(expected, actual)

            assert (
                wait_until(try_step, interval_s=1) if command.startswith(POLLED_COMMANDS) else try_step()
            ), command
            if through and command.startswith(through):
                return
        assert not through


@pytest.fixture
def make_runner(tmp_path, build_once):
    work_directory, bin_directory = (
        shutil.copytree(build_once("practice", practice.draw_practice_files), tmp_path / "p"),
        tmp_path / "bin",
    )
    bin_directory.mkdir()
    practice.link_mosquitto(bin_directory)
    path = f"{bin_directory}:{Path(sys.executable).parent}:{os.environ['PATH']}"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        "bash", cwd=work_directory, env={**os.environ, "PATH": path}, start_new_session=True, **pipes
    ) as shell:
        yield lambda page: WalkthroughRunner(page, shell)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(shell.pid, signal.SIGKILL)


def open_specimen(page, name, cell_count):
    page.goto("/specimens")
    page.get_by_role("link", name=name).click()
    wait_until(lambda: page.reload() and page.locator(".tile").count() >= cell_count, interval_s=1)


def confirm_group(page, group):
    group.get_by_role("button", name="Choose all").click()
    with page.expect_response(lambda reply: reply.request.method == "POST") as response_info:
        page.get_by_role("button", name="Confirm").click()
    assert response_info.value.ok
    page.reload()


def test_a_labs_first_day(make_runner, open_window):  # noqa: F811 (the fixture)
    runner = make_runner("walk-lab.md")
    runner.run_steps("benchside results")
    page = open_window(f"http://{runner.http_address}/", "ada")
    uncertain_before = 0
    for name in ("S1", "S2", "S3"):
        open_specimen(page, name, 20)
        cell_count = page.locator(".tile").count()
        uncertain_before += page.locator(".tile.uncertain").count()
        for group in page.locator(".group:visible").evaluate_all("all => all.map(one => one.dataset.group)"):
            confirm_group(page, page.locator(f'[data-group="{group}"]'))
        expect(page.locator("#count")).to_contain_text(re.compile(rf"Reviewed\s*{cell_count}"))

    runner.run_steps("benchside specimens")
    open_specimen(page, "27-0412", 120)
    uncertain_after = page.locator(".tile.uncertain").count()
    assert uncertain_after / 120 < uncertain_before / 60 / 2
    expect(page.locator("#count")).to_contain_text("Flagged")
    for group_key in ("state:uncertain", "state:repeat", "label:blast"):
        if (group := page.locator(f'.group[data-group="{group_key}"]')).is_visible():
            confirm_group(page, group)
    expect(page.locator(".tile")).to_have_count(120)
    page.get_by_role("link", name="Look for missed cells").click()
    page.get_by_role("button", name="No white cell is left").click()
    page.get_by_role("link", name="Back to the gallery").click()
    page.get_by_role("button", name="Patient…").click()
    page.get_by_label("Patient id").fill("MB-4471")
    page.get_by_label("White count").fill("12.5")
    page.keyboard.press("Enter")
    expect(page.locator("#count .patient")).to_be_visible()
    page.get_by_role("link", name="Film").click()
    page.get_by_label("Estimate").select_option("normal")
    page.get_by_role("button", name="Save the findings").click()
    expect(page.locator("#toast")).to_contain_text("are saved")
    page.get_by_role("link", name="Gallery").click()
    page.get_by_role("button", name="Sign…").click()
    page.get_by_role("button", name="Sign as ada").click()
    expect(page.locator("#count")).to_contain_text("Signed by ada")
    page.get_by_role("link", name="Report").click()
    expect(page.locator(".absolute tr", has_text="Blast")).to_contain_text("1.25")
    runner.run_steps()


@pytest.mark.parametrize("page", ["walk-stroke.md", "walk-mqtt.md"])
def test_a_walkthrough_with_no_review(make_runner, page):
    make_runner(page).run_steps()
