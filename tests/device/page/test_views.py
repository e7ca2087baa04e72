import html
import re
import shutil

import cv2
import nibabel
import numpy as np
import pytest
from msgspec.structs import replace

from benchside.bundle.bundle import open_bundle, seal_bundle
from benchside.bundle.store import ModelStore
from benchside.imaging.limits import Limits
from benchside.inference.analysis import analyse_bytes
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.inference.options import AnalysisOptions
from benchside.kinds.scan.spec import MriConfig
from benchside.kinds.smear.counts.commands import AmendCommand, ReconsiderCommand
from benchside.kinds.smear.synthetic import draw_field
from benchside.results import Answer, make_rejected_answer
from tests.records import BASE_TIMESTAMP, make_field_answer

MARKUP = "<img src=x>\"'&"


def decode_response_image(response):
    return cv2.imdecode(np.frombuffer(response.content, np.uint8), cv2.IMREAD_COLOR)


def test_flagged_specimens_come_first_and_can_be_found_by_name(client, journal_builder):
    journal_builder.add_results({"blast": 1}, "Flagged_1")
    journal_builder.add_results({"lymphocyte": 1, "lymphocyte?": 1}, "doubtful")
    journal_builder.add_results({"lymphocyte": 1}, "plain")
    journal_builder.update_counts()

    def list_names(**query):
        return re.findall("<bdi>(.*?)</bdi>", client.get("/specimens", params=query).text)

    assert list_names() == ["Flagged_1", "doubtful", "plain"]
    assert list_names(show="flagged") == list_names(name="flagged") == list_names(name="_") == ["Flagged_1"]


@pytest.mark.parametrize("search_text", ["émilie", "E\N{COMBINING ACUTE ACCENT}MILIE", "emil"])
def test_a_search_ignores_case_and_accents(client, journal_builder, search_text):
    for name in ("Émilie", "E\N{COMBINING ACUTE ACCENT}milie 2", "Amelie"):
        journal_builder.add_result("blast", name)
    journal_builder.add_result("blast", None, name="ÉMILIE.jpg")
    journal_builder.update_counts()
    assert client.get("/specimens", params={"name": search_text}).text.count("<bdi>") == 2
    assert "3 results" in client.get("/results", params={"name": search_text}).text


def test_the_gallery_has_uncertain_cells_first(client, journal_builder):
    journal_builder.add_results({"lymphocyte": 1, "blast": 1, "monocyte?": 1})
    journal_builder.update_counts()
    assert re.findall(r'id="cell-(\d)"', client.get("/specimens/1").text) == ["3", "2", "1"]


def test_names_are_escaped_on_every_page(client, journal_builder):
    journal_builder.add_result("blast", MARKUP, name=MARKUP)
    journal_builder.add_result(
        make_field_answer(["blast"], [(1, 1, 5, 5)]), MARKUP, name=MARKUP, intake="mqtt"
    )
    journal_builder.add_result(make_rejected_answer("corrupt", MARKUP), MARKUP, name=MARKUP)
    journal_builder.update_counts()
    journal_builder.sign_specimen(comment=MARKUP, by=MARKUP)
    journal_builder.add_result("blast", MARKUP, name=MARKUP)
    journal_builder.update_counts()
    journal_builder.run_command(AmendCommand(MARKUP), by=MARKUP)
    specimen = [f"/specimens/1{page}" for page in ("", "/images", "/report")]
    for path in ("/", "/specimens", "/results", "/results/1", "/results/3", "/cells/1", *specimen):
        text = client.get(path).text
        assert "&lt;img src=x&gt;" in text and "<img src=x" not in text, path


def extract_names(page):
    return re.findall(r"<bdi>(\d+)\.jpg", page)


def test_results_are_paged_both_ways_without_gaps_and_keep_their_filter(client, journal_builder):
    journal_builder.add_results({"blast": 70})
    journal_builder.add_result("blast", "other")

    def follow_link(page, link_text):
        return client.get("/results" + html.unescape(re.search(f'href="([^"]*)">{link_text}<', page)[1])).text

    first = client.get("/results?specimen=S1").text
    second = follow_link(first, "Older")
    assert extract_names(first + second) == [str(number) for number in range(70, 0, -1)]
    assert "70 results" in second and ">Older<" not in second and ">Newer<" not in first
    assert extract_names(follow_link(second, "Newer")) == extract_names(first)


def test_results_are_filtered_by_model_and_by_the_readers_day(client, journal_builder):
    journal_builder.add_result("blast")
    journal_builder.add_result("blast", at=BASE_TIMESTAMP + 14 * 3600)
    journal_builder.add_result("blast", at=BASE_TIMESTAMP + 14 * 3600, model="all")

    def search_names(**query):
        return extract_names(client.get("/results", params={"name": "", "since": "", **query}).text)

    assert search_names(until="2027-01-02") == ["3", "2", "1"]
    assert search_names(since="2027-01-03", zone=120) == ["3", "2"]
    assert search_names(since="2027-01-03", zone=120, model="leukemia") == ["2"]


def test_results_show_a_correction_beside_the_models_label(client, journal_builder):
    journal_builder.add_result("lymphocyte")
    journal_builder.update_counts()
    journal_builder.review_cells([1], "reclassify", "blast")
    assert re.search(r'Lymphocyte</b>.*class="corrected">Blast', client.get("/results").text, re.S)


def test_a_field_is_summarised_by_its_blasts_and_by_each_uncertainty_reason(client, journal_builder):
    answer = make_field_answer(["blast", "blast", "monocyte?", "lymphocyte?", "platelet"], [(1, 1, 5, 5)] * 5)
    answer.message = "2 of 5 cells are uncertain: the image is much less sharp"
    answer.cells[2].reason, answer.cells[3].reason = "blurred", "cut_off"
    journal_builder.add_result(answer)
    page = client.get("/results/1").text
    assert "Field with 2 blasts among 4 white cells, and 1 platelet" in page
    assert "out of focus (1); cut off at the edge (1)" in page
    assert page.count('class="ok raises"') == 2 and ">OK<" not in page


def test_reason_codes_and_config_keys_are_shown_as_plain_text(client, journal_builder):
    journal_builder.add_result(
        make_rejected_answer("too_large", "the file has 70.00 MiB; limits.file_mib is 64")
    )
    for path in ("/", "/results", "/results/1"):
        page = client.get(path).text
        assert "Too large" in page and "too_large" not in page and "file_mib" not in page


def test_each_tile_shows_its_own_cell_at_one_scale(client, journal_builder):
    synthetic_field = draw_field(["blast", "lymphocyte"], width=400, height=300, um_per_pixel=0.2)
    data = cv2.imencode(".png", synthetic_field.pixels)[1].tobytes()
    journal_builder.add_result(
        make_field_answer(["blast", "lymphocyte"], synthetic_field.boxes, (400, 300), 0.2), data=data
    )
    tiles = [
        decode_response_image(client.get("/results/1/picture", params={"part": part})) for part in (0, 1)
    ]
    nucleus_um2 = [np.sum(tile[..., 1] < 85) * (25 / len(tile)) ** 2 for tile in tiles]
    assert nucleus_um2 == pytest.approx([135, 45], rel=0.25)
    assert client.get("/results/1/picture", params={"part": 2}).status_code == 404


def test_a_scan_shows_each_scored_slice_and_never_anothers(client, journal_builder, tiny_bundle, tmp_path):
    def activate_bundle(name, rules):
        bundle_directory = shutil.copytree(tiny_bundle, tmp_path / name)
        bundle = seal_bundle(
            bundle_directory,
            replace(open_bundle(bundle_directory).manifest, mri=rules, fields=None, guard=None),
        )
        ModelStore(journal_builder.data_directory).store_bundle("mri", bundle)
        ModelStore(journal_builder.data_directory).set_history("mri", [bundle.version])
        return bundle

    x, y, z = np.indices((48, 48, 8))
    cone = (np.hypot(x - 24, y - 24) < 20 - z).astype(np.int16) * 500
    scan = nibabel.Nifti1Image(cone, np.diag([3.0, 3, 5, 1])).to_bytes()
    answer = analyse_bytes(
        load_model(activate_bundle("first", MriConfig()), LocalBackend(thread_count=1)),
        scan,
        AnalysisOptions(),
    )
    for specimen in ("MR1", "MR2"):
        journal_builder.add_result(answer, specimen, data=scan, model="mri")
    journal_builder.update_counts()
    assert client.get("/results/1").text.count("data-mm") == len(answer.slices) == 8
    areas = [
        np.sum(decode_response_image(client.get(f"/results/1/picture?size=large&part={part}")) > 60)
        for part in range(8)
    ]
    assert areas == sorted(set(areas), reverse=True)
    activate_bundle("second", MriConfig(step_mm=10))
    assert client.get("/results/2/picture?size=large&part=1").status_code == 404


def test_a_rejected_or_removed_image_is_not_shown(client, journal_builder, cell_bytes):
    journal_builder.add_result(make_rejected_answer("crashed", "it crashed the worker"), data=cell_bytes())
    journal_builder.add_result("blast", data=cell_bytes())
    journal_builder.db.execute("DELETE FROM originals WHERE image_id = 2")
    assert [client.get(f"/results/{number}/picture").status_code for number in (1, 2)] == [404, 404]
    assert client.get("/results/2").status_code == 200


def test_an_unsigned_report_is_marked_and_rules_nothing_out(client, journal_builder):
    journal_builder.add_results({"lymphocyte": 100})
    journal_builder.update_counts()
    report = client.get("/specimens/1/report").text
    assert "Not signed" in report and "does not rule out leukemia" in report and "no medical device" in report


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/specimens/9", 404),
        (f"/results/{10**30}", 404),
        ("/specimens?page=0", 400),
        ("/results?status=x", 400),
    ],
)
def test_an_invalid_url_gets_an_error_page(client, path, status):
    response = client.get(path, headers={"Accept": "text/html"})
    assert (response.status_code, "That did not work" in response.text) == (status, True)


@pytest.mark.parametrize("body", [b"", b"\xff", b'{"name": "\xff", "password": ""}', b'{"name": 1}'])
def test_a_malformed_form_is_refused(client, body):
    assert client.post("/login", content=body).status_code == 400


def test_an_upload_past_the_limit_is_refused_even_if_it_hides_its_length(make_client):
    client = make_client(options=AnalysisOptions(limits=Limits(file_mib=0.001)))
    for content in (bytes(2000), iter([bytes(1000), bytes(1000)])):
        response = client.post("/images?model=leukemia&name=a", content=content)
        assert (response.status_code, "limits.file_mib" in response.json()["error"]) == (413, True)


def test_the_page_reports_that_no_daemon_is_running(client):
    assert client.get("/pulse").json()["state"] == "not serving"
    assert "No daemon is running" in client.get("/").text
    assert client.post("/images?model=leukemia&name=a", content=b"x").status_code == 503


def test_the_report_shows_the_total_that_a_range_judges_and_what_was_left_out(client, journal_builder):
    journal_builder.add_results({"neutrophil": 1, "lymphocyte": 9})
    journal_builder.update_counts(reference_ranges={"neutrophil": [40, 75]})
    journal_builder.review_cells([1, 2, 3, 4, 5], "reclassify", "neutrophil_segmented")
    journal_builder.sign_specimen()
    journal_builder.add_result("blast")
    journal_builder.update_counts(reference_ranges={"neutrophil": [40, 75]})
    journal_builder.record_decision("leave_out", "Another slide", by="Grace")
    report = " ".join(re.sub("<[^>]+>", " ", client.get("/specimens/1/report").text).split())
    assert "Neutrophil, all forms 5 50.0% 40\N{EN DASH}75%" in report
    assert (
        "Left out by Grace: 1 image: Another slide" in report
        and "too few cells because: Leukopenia" in report
    )
    journal_builder.run_command(ReconsiderCommand())
    assert journal_builder.get_count().unreviewed.flag_cells == 1
    assert "Left out by" not in client.get("/specimens/1/report").text


@pytest.mark.parametrize(
    ("query", "total"), [("name=soren", 2), ("name=lukasz", 1), ("specimen=SØREN", 1), ("specimen=s", 0)]
)
def test_search_ignores_case_and_strokes(client, journal_builder, query, total):
    for name in ("Søren", "Sørensen", "Łukasz"):
        journal_builder.add_result("lymphocyte", name)
    journal_builder.update_counts()
    assert len(set(re.findall(r'href="/results/(\d+)"', client.get(f"/results?{query}").text))) == total


def test_the_overview_says_how_many_open_specimens_it_omits(client, journal_builder):
    for index in range(8):
        journal_builder.add_result("lymphocyte", f"S{index}")
    journal_builder.update_counts()
    assert "And 2 more" in client.get("/glance").text


def test_a_blurred_image_shows_no_probability(client, journal_builder):
    for reason in ("low_confidence", "blurred"):
        answer = Answer(
            status="uncertain", reason=reason, message="", label="blast", probabilities={"blast": 0.85}
        )
        image_id = journal_builder.add_result(answer)
        journal_builder.update_counts()
        for url in (f"/results/{image_id}", f"/cells/{image_id}"):
            assert ("85.0%" in client.get(url).text) is (reason != "blurred")


def test_an_invalid_request_names_its_key_in_plain_words(client):
    error = client.post("/images?model=&name=a.jpg", content=b"").json()["error"]
    assert error == "the model is missing, too long or not valid"
