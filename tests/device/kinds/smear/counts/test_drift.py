import time

from benchside.bundle.bundle import open_bundle
from benchside.client.control import MetricsRequest, send_request
from benchside.journal.database import transaction
from benchside.kinds.smear.counts.drift import measure_drift
from tests.records import BASE_TIMESTAMP, JournalBuilder, make_cell_answer

WEEK_S = 7 * 86_400


def add_specimens(journal_builder, weeks_ago, uncertain_counts, *, now=BASE_TIMESTAMP, version="v1"):
    """Add one specimen of 100 cells for each count in `uncertain_counts`, dated `weeks_ago`."""
    with transaction(journal_builder.db):
        for index, uncertain_count in enumerate(uncertain_counts):
            for cell in range(100):
                label_spec = "lymphocyte?" if cell < uncertain_count else "lymphocyte"
                journal_builder.add_result(
                    label_spec, f"{weeks_ago}-{index}", at=now - weeks_ago * WEEK_S, version=version
                )
    journal_builder.update_counts()


def get_drift(journal_builder, version="v1", now=BASE_TIMESTAMP):
    return measure_drift(journal_builder.db, {"leukemia": version}, now=now)["leukemia"]


def test_weeks_count_cells_and_images_with_no_specimen(journal_builder):
    add_specimens(journal_builder, 2, [10])
    add_specimens(journal_builder, 9, [50])
    journal_builder.add_result("blast?", None)
    weeks = [(week.start, week.cells, week.uncertain) for week in get_drift(journal_builder).weeks]
    assert weeks == [("2026-12-14", 100, 10), ("2026-12-21", 0, 0), ("2026-12-28", 1, 1)]


def test_only_another_class_overrules_and_only_checked_cells_are_counted(journal_builder):
    for specimen in ("S1", "S1", "S1", "unreviewed"):
        journal_builder.add_result(make_cell_answer("neutrophil", ["blast", "neutrophil"]), specimen)
    journal_builder.update_counts()
    journal_builder.review_cells([1], "reclassify", "neutrophil_band")
    journal_builder.review_cells([2], "reclassify", "blast")
    [week] = get_drift(journal_builder).weeks
    assert (week.checked, week.overruled) == (3, 1)


def test_a_rise_is_reported_until_a_new_version_is_active(journal_builder):
    add_specimens(journal_builder, 1, [10, 10])
    add_specimens(journal_builder, 0, [30, 30])
    assert get_drift(journal_builder).rises == ["uncertain cells have risen from 10% to 30%"]
    assert get_drift(journal_builder, now=BASE_TIMESTAMP + WEEK_S).rises, "also on the next Monday"
    assert not get_drift(journal_builder, version="adapted").rises


def test_neither_one_outlier_patient_nor_chance_is_drift(journal_builder):
    add_specimens(journal_builder, 1, [10, 10])
    add_specimens(journal_builder, 0, [95, 16, 14])
    assert not get_drift(journal_builder).rises


def test_a_rise_in_overruled_answers_is_reported(journal_builder):
    add_specimens(journal_builder, 1, [0])
    add_specimens(journal_builder, 0, [0, 0])
    for specimen_id in (2, 3):
        journal_builder.review_cells(
            [cell.id for cell in journal_builder.get_cells(specimen_id)[:15]],
            "reclassify",
            "monocyte",
            specimen_id=specimen_id,
        )
    for specimen_id in (1, 2, 3):
        journal_builder.sign_specimen(specimen_id)
    assert get_drift(journal_builder).rises == ["overruled answers have risen from 0% to 15%"]


def test_status_and_metrics_report_drift(make_daemon, tiny_bundle):
    daemon = make_daemon()
    builder, now = JournalBuilder(daemon.data_directory.root), time.time()
    add_specimens(builder, 1, [10, 10], now=now)
    add_specimens(builder, 0, [40, 40], now=now, version=open_bundle(tiny_bundle).version)
    builder.db.close()
    status = daemon.start().wait_for_status(lambda now: "risen from 10% to 40%; check the lamp" in now.line)
    metrics = send_request(daemon.data_directory, MetricsRequest()).decode()
    assert status.healthy and 'benchside_drift{model="leukemia"} 1.0' in metrics
    assert 'benchside_uncertain_ratio{model="leukemia",weeks_ago="0"} 0.4' in metrics
