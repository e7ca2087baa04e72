"""The run directory, which `train` writes and `convert` and `evaluate` read."""

from benchside_training.runs.directory import (
    COHORT_FILE,
    DEPLOY_FILE,
    HISTORY_FILE,
    INPUT_SAMPLES_FILE,
    RECORD_FILE,
    SPLIT_FILE,
    WEIGHTS_FILE,
    Run,
    RunRecord,
    is_run_directory,
    open_run,
    read_split,
    write_run_record,
    write_split,
)
from benchside_training.runs.json_files import read_json, write_json

__all__ = [
    "COHORT_FILE",
    "DEPLOY_FILE",
    "HISTORY_FILE",
    "INPUT_SAMPLES_FILE",
    "RECORD_FILE",
    "SPLIT_FILE",
    "WEIGHTS_FILE",
    "Run",
    "RunRecord",
    "is_run_directory",
    "open_run",
    "read_json",
    "read_split",
    "write_json",
    "write_run_record",
    "write_split",
]
