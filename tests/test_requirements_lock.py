"""requirements.lock agrees with setup.cfg, and scripts/setup reinstalls when either changes."""

import configparser
import re
import shutil
import subprocess
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

CHECKOUT = Path(__file__).parent.parent
LOCK_LINES = [line for line in (CHECKOUT / "requirements.lock").read_text().splitlines() if line[0] != "#"]
LOCKED_REQUIREMENTS = [Requirement(line) for line in LOCK_LINES]


def read_declared_requirements():
    """Return the requirements in setup.cfg, including those of every extra."""
    config = configparser.ConfigParser()
    config.read(CHECKOUT / "setup.cfg")
    sections = [config["options"]["install_requires"], *config["options.extras_require"].values()]
    return [Requirement(line) for section in sections for line in section.splitlines() if line]


def is_active(requirement, python_version=None):
    """Evaluate the marker of `requirement` for `python_version`, or for this interpreter if it is None."""
    environment = {"python_version": python_version, "python_full_version": f"{python_version}.0"}
    return requirement.marker is None or requirement.marker.evaluate(
        {"extra": "", **(environment if python_version else {})}
    )


def get_locked_versions(name, python_version=None):
    return [
        Version(specifier.version)
        for requirement in LOCKED_REQUIREMENTS
        if requirement.name == canonicalize_name(name) and is_active(requirement, python_version)
        for specifier in requirement.specifier
    ]


def test_lock_holds_only_names_versions_and_markers():
    assert len(LOCK_LINES) > len(read_declared_requirements())
    assert [line for line in LOCK_LINES if not re.fullmatch(r"[a-z0-9-]+==[\w.]+( ; [^/:@]+)?", line)] == []


@pytest.mark.parametrize("python_version", ["3.10", "3.11", "3.12", "3.13", "3.14"])
def test_lock_pins_each_declared_requirement_once_within_its_bounds(python_version):
    for requirement in [*read_declared_requirements(), Requirement("setuptools")]:
        if is_active(requirement, python_version):
            versions = get_locked_versions(requirement.name, python_version)
            assert [version in requirement.specifier for version in versions] == [True], (
                f"setup.cfg has {requirement} and the lock has {versions}: run scripts/pin.py"
            )


def test_lock_pins_the_dependencies_of_each_installed_package():
    dependencies = [
        dependency
        for distribution in metadata.distributions()
        if get_locked_versions(distribution.name) == [Version(distribution.version)]
        for dependency in map(Requirement, distribution.requires or [])
        if is_active(dependency)
    ]
    assert dependencies
    assert [dependency.name for dependency in dependencies if not get_locked_versions(dependency.name)] == []


def test_each_declared_requirement_excludes_the_next_major_version():
    for requirement in read_declared_requirements():
        [version] = get_locked_versions(requirement.name, "3.11")
        next_major = f"{version.major + 1}.0" if version.major else f"0.{version.minor + 1}"
        assert next_major not in requirement.specifier, f"{requirement} allows {next_major}"


@pytest.mark.parametrize("changed_file", ["requirements.lock", "setup.cfg"])
def test_setup_installs_from_the_lock_and_again_only_after_a_change(tmp_path, changed_file):
    for directory in ("scripts", ".venv/bin"):
        (tmp_path / directory).mkdir(parents=True)
    for name in ("scripts/setup", "requirements.lock", "setup.cfg"):
        shutil.copy(CHECKOUT / name, tmp_path / name)
    for installer in (tmp_path / ".venv/bin/pip", tmp_path / ".venv/bin/uv"):
        installer.write_text('#!/bin/sh\n[ "$1" = config ] || echo "$@"\n')
        installer.chmod(0o755)

    def run_setup(*extras):
        """Return the arguments of each call to the stub installers."""
        return subprocess.check_output([tmp_path / "scripts/setup", *extras], text=True).splitlines()

    pip_arguments, uv_arguments = run_setup()
    assert pip_arguments.endswith("--constraint requirements.lock uv")
    assert "--constraints requirements.lock" in uv_arguments
    assert run_setup("train")[-1].endswith(".[train]")
    assert run_setup() == run_setup("train") == []

    original_text = (tmp_path / changed_file).read_text()
    (tmp_path / changed_file).write_text(f"{original_text}# changed\n")
    assert run_setup() == [pip_arguments, uv_arguments]
    (tmp_path / changed_file).write_text(original_text)
    assert run_setup("train")[-1].endswith(".[train]")
