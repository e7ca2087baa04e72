import cv2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import benchside
from benchside.kinds.smear.counts import commands
from benchside.kinds.smear.counts.duplicates import shows_same_cells
from benchside.results import make_rejected_answer
from tests.records import JournalBuilder, make_cell_answer, make_field_answer

LEFT, MIDDLE, RIGHT = ((x, 10, 80, 80) for x in (0, 200, 400))


def test_the_same_image_counts_once_in_each_specimen(journal_builder):
    journal_builder.add_result("blast", data=b"one")
    journal_builder.add_result("blast", data=b"one", name="copy.jpg")
    journal_builder.add_result("blast", "S2", data=b"one")
    counts = journal_builder.update_counts()
    assert counts["S1"]["counts"] == counts["S2"]["counts"] == {"blast": 1}


def test_a_rejected_image_is_reported_until_it_is_answered(journal_builder):
    journal_builder.add_result(make_rejected_answer("too_large", "too large"), data=b"one")
    assert "1 image could not be read" in journal_builder.update_counts()["S1"]["message"]
    journal_builder.add_result("blast", data=b"one")
    journal_builder.add_result(make_rejected_answer("crashed", "it crashed"), data=b"one")
    count = journal_builder.update_counts()["S1"]
    assert (count["images"], count["rejected_images"], count["counts"]) == (1, 0, {"blast": 1})


def test_the_newest_answer_counts_unless_the_cell_was_reviewed(journal_builder):
    for image_bytes in (b"a", b"b", b"c"):
        journal_builder.add_result("eosinophil", data=image_bytes, version="wrong")
    journal_builder.update_counts()
    journal_builder.review_cells([1], "reclassify", "monocyte")
    for image_bytes in (b"a", b"b", b"c"):
        journal_builder.add_result("blast", data=image_bytes, version="right")
    count = journal_builder.update_counts()["S1"]
    assert (count["counts"], count["model_versions"]) == ({"blast": 2, "monocyte": 1}, ["right"])
    assert journal_builder.review_cells([1], "restore").counts == {"blast": 3}


def test_a_field_that_is_answered_again_keeps_its_reviews_by_position(journal_builder):
    journal_builder.add_result(make_field_answer(["monocyte"] * 3, [LEFT, MIDDLE, RIGHT]), data=b"field")
    journal_builder.update_counts()
    journal_builder.review_cells([2], "reclassify", "basophil")
    journal_builder.add_result(
        make_field_answer(["blast"] * 2, [(204, 12, 76, 80), (600, 10, 80, 80)]), data=b"field", version="v2"
    )
    assert journal_builder.update_counts()["S1"]["counts"] == {"basophil": 1, "blast": 1}


def test_an_image_later_rejected_as_wrong_kind_leaves_the_count(journal_builder):
    journal_builder.add_result("blast", data=b"x-ray")
    journal_builder.add_result(make_rejected_answer("wrong_kind", "no smear"), data=b"x-ray", version="v2")
    count = journal_builder.update_counts()["S1"]
    assert (count["counts"], count["rejected_images"]) == ({}, 1)


def test_a_changed_file_replaces_its_earlier_version_and_is_reported(journal_builder):
    for label in ("blast", "monocyte", "lymphocyte"):
        journal_builder.add_result(label, name="a.jpg")
    journal_builder.add_result(make_rejected_answer("truncated", "it ends early"), name="a.jpg")
    count = journal_builder.update_counts()["S1"]
    assert count["counts"] == {"lymphocyte": 1} and "2 images gave way" in count["message"]
    journal_builder.run_command(commands.CountReplacedCommand())
    assert journal_builder.get_count().counts == {"blast": 1, "lymphocyte": 1, "monocyte": 1}


def test_a_camera_that_restarts_its_numbering_replaces_no_cell(journal_builder):
    for label, likeness in [("blast", "0:00"), ("monocyte", "0:" + "f" * 48), ("basophil", None)]:
        for index in range(3):
            journal_builder.add_result(make_cell_answer(label, likeness=likeness), name=f"{index}.jpg")
    count = journal_builder.update_counts()["S1"]
    assert (count["counts"], count["replaced_images"]) == ({"blast": 3, "monocyte": 3, "basophil": 3}, 0)


def test_a_real_cell_is_recognised_when_saved_again_and_no_other_is(shared_data):
    classifier = benchside.load("leukemia", device="cpu")
    paths = sorted((shared_data / "pbc-barcelona/images/lymphocyte").iterdir())[:30]
    results = [classifier.classify(path) for path in paths]
    for path, result in zip(paths, results, strict=True):
        retouched = cv2.convertScaleAbs(cv2.GaussianBlur(cv2.imread(str(path)), (0, 0), 1), alpha=0.9)
        later = classifier.classify(retouched)
        assert [other for other in results if shows_same_cells(other, later)] == [result]


def test_one_topic_or_one_name_can_carry_many_images(journal_builder):
    for _ in range(2):
        journal_builder.add_result("blast", name="camera", intake="mqtt")
        journal_builder.add_result("blast", "S2", name="capture.jpg")
    counts = journal_builder.update_counts(replace_changed_files=False)
    assert counts["S1"]["images"] == counts["S2"]["images"] == 2


@pytest.mark.slow
def test_the_count_matches_the_current_contents_of_the_files(tmp_path):
    builder, names = JournalBuilder(tmp_path), map(str, range(10**6))
    labels = ["blast", "monocyte", "lymphocyte", "basophil"]

    @settings(derandomize=True, deadline=None, database=None, max_examples=60)
    @given(
        st.lists(
            st.tuples(st.sampled_from("abc"), st.sampled_from(labels), st.sampled_from("12")), min_size=1
        )
    )
    def check_count(writes):
        name, files = next(names), {}
        for file, label, version in writes:
            files[file] = label
            builder.add_result(label, name, name=file, data=label.encode(), version=version)
        assert builder.update_counts()[name]["counts"] == dict.fromkeys(files.values(), 1)

    check_count()


def test_an_image_stays_counted_while_another_file_still_has_it(journal_builder):
    journal_builder.add_result("blast", name="a.jpg", data=b"one")
    journal_builder.add_result("blast", name="b.jpg", data=b"one")
    journal_builder.add_result("monocyte", name="a.jpg")
    assert journal_builder.update_counts()["S1"]["counts"] == {"blast": 1, "monocyte": 1}
    journal_builder.add_result("basophil", name="b.jpg")
    assert journal_builder.update_counts()["S1"]["counts"] == {"basophil": 1, "monocyte": 1}
