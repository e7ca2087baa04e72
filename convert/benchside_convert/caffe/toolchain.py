"""Selects the Caffe to run: the pinned build, or the user's own, which may support a GPU."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from benchside.environments.environment import FRAMING_DIRECTORY, Environment, ensure_environment
from benchside.errors import UsageError

LOCK_FILE = Path(__file__).with_name("caffe.lock.json")
SCRIPTS_DIRECTORY = Path(__file__).with_name("pinned")
CAFFE_PYTHON_VARIABLE = "BENCHSIDE_CAFFE_PYTHON"


def ensure_pinned_environment() -> Environment:
    """Return the environment with CPU Caffe, the Model Optimizer and the Myriad X compiler.

    It is installed on first use.
    """
    return ensure_environment(LOCK_FILE)


@dataclass(frozen=True)
class Toolchain:
    """A Python interpreter that can import `caffe`, and the environment variables that it needs."""

    python: Path
    variables: dict[str, str]
    pinned: bool

    @classmethod
    def find(cls, *, gpu: int | None = None) -> "Toolchain":
        """Return the toolchain that BENCHSIDE_CAFFE_PYTHON names, or else the pinned one."""
        if custom_python := os.environ.get(CAFFE_PYTHON_VARIABLE):
            executable = shutil.which(custom_python)
            if executable is None:
                raise UsageError(
                    f"{CAFFE_PYTHON_VARIABLE} is {custom_python}, which is not executable; name a Python "
                    "that imports caffe"
                )
            python, variables = Path(executable).absolute(), dict(os.environ)
        elif gpu is not None:
            raise UsageError(
                f"--gpu needs your own build of Caffe, because the pinned one is for the CPU: "
                f"set {CAFFE_PYTHON_VARIABLE} to a Python (3.7 or later) that imports it"
            )
        else:
            environment = ensure_pinned_environment()
            python, variables = environment.python, environment.build_variables()
        paths = [str(SCRIPTS_DIRECTORY), str(FRAMING_DIRECTORY), variables.get("PYTHONPATH", "")]
        variables |= {
            "PYTHONPATH": os.pathsep.join(filter(None, paths)),
            "BENCHSIDE_CAFFE_GPU": "" if gpu is None else str(gpu),
            # Only Caffe's full log shows which layer it was building when it aborted.
            "GLOG_minloglevel": "0",
            "GLOG_logtostderr": "1",
        }
        return cls(python, variables, pinned=not custom_python)
