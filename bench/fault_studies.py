"""DICOM studies for `bench.faults`: patients who share one StudyInstanceUID, and a check of their results."""

import contextlib
import json
import sqlite3

import msgspec

from benchside.bundle.bundle import open_bundle
from benchside.inference.analysis import analyse_bytes
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.inference.options import AnalysisOptions
from benchside.journal.originals import load_original
from tests.phantoms import make_head, zip_files
from tests.scanners import LEFT, RIGHT, make_b0, make_dicom_series

SCAN_MODEL = "stroke-dwi"
_LESIONS = LEFT, RIGHT, None
_ANSWER_KEYS = "status", "label", "reason", "lesion"


def build_study_files(index):
    """Return the files of patient `index` by name: a b0 and a trace."""
    lesion = _LESIONS[index % len(_LESIONS)]
    volumes = [make_b0(lesion), make_head(lesion=lesion)[0]]
    return make_dicom_series(volumes, b_values=[0, 1000], PatientID=f"P{index}")


def compute_expected_answers(bundle, study_count):
    """Return the answer for each study, computed outside the daemon."""
    model = load_model(open_bundle(bundle), LocalBackend(precision="float"))
    answers = [
        msgspec.to_builtins(analyse_bytes(model, zip_files(build_study_files(index)), AnalysisOptions()))
        for index in range(min(study_count, len(_LESIONS)))
    ]
    return [
        _get_finding(json.loads(json.dumps(answers[index % len(answers)]))) for index in range(study_count)
    ]


def _get_finding(result):
    return [result.get(key) for key in _ANSWER_KEYS]


def count_study_errors(data_directory, expected_answers, mqtt_results):
    """Count the studies that lost a file or their result, or that have a wrong or a second result.

    An outage may give a result for a part of a study, which must say so and be corrected.
    """
    files = (data_directory.results / SCAN_MODEL).rglob("study-*json")
    delivered = [json.loads(body) for body in (*(file.read_bytes() for file in files), *mqtt_results)]
    counts = dict.fromkeys(("studies lost", "studies wrong", "studies with two results"), 0)
    with contextlib.closing(sqlite3.connect(data_directory.journal)) as db:
        for index, expected in enumerate(expected_answers):
            specimen = f"P{index}"
            rows = db.execute("SELECT body FROM results WHERE specimen = ? ORDER BY id", (specimen,))
            results = [json.loads(body) for (body,) in rows]
            whole = [
                result
                for result in results
                if result.get("reason") not in ("partial_coverage", "incomplete_study")
            ]
            image_ids = db.execute("SELECT id FROM images WHERE specimen = ?", (specimen,)).fetchall()
            originals = {load_original(db, data_directory, image_id) for (image_id,) in image_ids}
            is_delivered = bool(whole) and whole[-1] is results[-1] and whole[-1] in delivered
            counts["studies lost"] += not (
                is_delivered and originals >= set(build_study_files(index).values())
            )
            counts["studies wrong"] += any(_get_finding(result) != expected for result in whole)
            counts["studies with two results"] += len(whole) > 1
    return counts
