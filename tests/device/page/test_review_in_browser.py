"""Reviewing and signing in real Chromium, against a real daemon whose journal was filled beforehand."""

import io
import itertools

import cv2
import pypdf
import pytest
from playwright.sync_api import expect

from benchside.kinds.smear.synthetic import draw_cell, draw_field
from benchside.page.logins import set_password
from tests.device.page.conftest import PASSWORD, log_in, trigger_poll
from tests.harness import Daemon
from tests.records import LABELS, JournalBuilder, make_field_answer

REFERENCE_RANGES = {"blast": [0, 0], "lymphocyte": [30, 45], "monocyte": [2, 12], "eosinophil": [0, 6]}
PLAIN_SPECIMEN_COUNT = 17
MISSED_SPECIMEN_ID = 3 + PLAIN_SPECIMEN_COUNT
MISSED_CELL_POSITIONS = (200, 300), (650, 300)


@pytest.fixture(scope="module")
def daemon(tmp_path_factory, tiny_bundle):
    """Specimen 1 is a field and 2 a long review. The next ones each have four lymphocytes.

    The last has two fields: one whose eosinophil was missed, and one with two cells in one box.
    """
    page_daemon = Daemon(
        tmp_path_factory.mktemp("review"),
        http="127.0.0.1:0",
        models=["leukemia"],
        bundles={"leukemia": tiny_bundle},
        specimens={"reference_ranges": REFERENCE_RANGES},
    )
    builder, serial = JournalBuilder(page_daemon.data_directory.root), itertools.count()
    synthetic_field = draw_field(["lymphocyte"] * 3, width=900, height=600)
    data = cv2.imencode(".jpg", synthetic_field.pixels)[1].tobytes()
    builder.add_result(
        make_field_answer(["lymphocyte"] * 3, synthetic_field.boxes, (900, 600)), "field", data=data
    )
    image_bytes = cv2.imencode(".jpg", draw_cell("lymphocyte"))[1].tobytes()
    for name, labels in [
        ("27-0412", LABELS * 8),
        *((f"P{index}", ["lymphocyte"] * 4) for index in range(PLAIN_SPECIMEN_COUNT)),
    ]:
        for label in labels:
            builder.add_result(label, name, data=image_bytes + b"%d" % next(serial))
    for cell_types, labels, boxes in [
        (["eosinophil"], [], []),
        (["lymphocyte", "blast"], ["lymphocyte"], [(100, 200, 650, 200)]),
    ]:
        field = draw_field(
            cell_types, width=900, height=600, positions=MISSED_CELL_POSITIONS[: len(cell_types)]
        )
        data = cv2.imencode(".jpg", field.pixels)[1].tobytes()
        builder.add_result(make_field_answer(labels, boxes, (900, 600)), "missed", data=data)
    builder.update_counts(reference_ranges=REFERENCE_RANGES)
    for cell, label in zip(builder.get_cells(2)[:20], [*LABELS[3:], *LABELS[5:]], strict=True):
        builder.review_cells([cell.id], "reclassify", label, specimen_id=2, by=["Ada", "Grace"][cell.id % 2])
    builder.sign_specimen(2, "Blasts with Auer rods. The ward was told by telephone at 09:40. " * 3)
    builder.db.close()
    for name in ("Ada", "Grace"):
        set_password(page_daemon.data_directory, name, PASSWORD)
    with page_daemon:
        yield page_daemon
    assert "Traceback" not in page_daemon.log


@pytest.fixture(scope="module")
def specimen_ids():
    return iter(range(3, 3 + PLAIN_SPECIMEN_COUNT))


@pytest.fixture
def open_gallery(open_window, daemon, specimen_ids):
    """Opens this test's own specimen."""
    specimen_id = next(specimen_ids)

    def open_specimen_page(name="Ada", number=specimen_id, **options):
        page = open_window(daemon.get_status().page, name, **options)
        page.goto(f"/specimens/{number}")
        expect(page.locator("#pictured img")).to_be_visible()
        return page

    return open_specimen_page


def locate_group_tiles(page, name):
    return page.locator(f'.group[data-group$=":{name}"] .tile')


def get_cell_ids(tiles):
    return [
        int(element_id.removeprefix("cell-"))
        for element_id in tiles.evaluate_all("all => all.map((tile) => tile.id)")
    ]


def get_previewed_cells(page):
    """Return the ids of the cells in the preview pane, and assert that they are the selected cells."""
    previewed_ids = sorted(map(int, page.locator("#pictured").get_attribute("data-cells").split()))
    assert previewed_ids == sorted(get_cell_ids(page.locator(".tile[aria-selected]")))
    return previewed_ids


def confirm_dialog(page, opener, text, button):
    page.get_by_role("button", name=opener).click()
    page.locator("dialog[open] textarea").fill(text)
    if button.startswith("Sign"):
        page.get_by_label("too few cells").fill("Leukopenia")
    page.locator("dialog[open]").get_by_role("button", name=button).click()


def test_a_signature_survives_stray_keys_and_late_images_until_it_is_amended(
    open_gallery, daemon, cell_bytes
):
    page = open_gallery()
    page.keyboard.type("be")
    expect(locate_group_tiles(page, "eosinophil")).to_have_count(1)
    confirm_dialog(page, "Sign…", "<i>Auer rods</i>, exe", "Sign as Ada")
    expect(page.locator("#count")).to_contain_text("Signed by Ada")
    locate_group_tiles(page, "lymphocyte").first.click()
    for key in ("b", "Enter", "z"):
        page.keyboard.press(key)
    expect(page.locator("#toast")).to_contain_text("choose Amend")

    name = page.locator("h1").inner_text()
    daemon.drop_file(f"leukemia/{name}/scan.log", b"scanned")
    daemon.drop_file(f"leukemia/{name}/late.jpg", cell_bytes("blast"))
    expect(page.locator("#held")).to_contain_text("late.jpg")
    expect(page.locator("#count")).to_contain_text("Signed by Ada")
    expect(page.locator("#count")).to_contain_text("1 unreviewed image")
    expect(locate_group_tiles(page, "blast")).to_have_count(1)

    confirm_dialog(page, "Amend and include", "", "Include")
    expect(page.locator("dialog[open]")).to_contain_text("needs a reason")
    page.keyboard.press("Escape")
    confirm_dialog(page, "Amend and include", "One more cell", "Include")
    expect(locate_group_tiles(page, "blast")).to_have_count(2)
    page.locator(".tile.ok[data-group='label:blast']").click()
    page.keyboard.press("Enter")
    confirm_dialog(page, "Sign…", "Two blasts", "Sign as Ada")
    expect(page.locator("#count")).to_contain_text("Version 2, signed by Ada")
    page.get_by_role("link", name="Report").click()
    expect(page.locator(".signed-by")).to_contain_text("One more cell")
    expect(page.locator(".earlier")).to_contain_text("<i>Auer rods</i>")
    expect(page.locator(".earlier tr", has_text="Blast")).to_contain_text("25.0%")


def test_a_stale_window_overwrites_nothing_and_refreshes(open_gallery):
    grace, ada = open_gallery("Grace"), open_gallery()
    grace.route("**/changes*", lambda route: route.abort())
    ada.keyboard.press("b")
    expect(locate_group_tiles(ada, "blast")).to_have_count(1)
    grace.keyboard.press("Enter")
    expect(grace.locator("#toast")).to_contain_text("Ada has changed a cell meanwhile; it is now blast")
    expect(grace.locator("#toast")).to_be_in_viewport()
    grace.unroute("**/changes*")
    trigger_poll(grace)
    expect(locate_group_tiles(grace, "blast")).to_have_count(1)

    locate_group_tiles(grace, "lymphocyte").first.click()
    ada.keyboard.press("m")
    expect(locate_group_tiles(ada, "monocyte")).to_have_count(1)
    trigger_poll(grace)
    expect(grace.locator("#changed")).to_contain_text("Ada has changed this specimen: 2 cells")
    assert get_previewed_cells(grace) == [], "her next key was meant for a lymphocyte"


def test_a_comment_survives_a_refusal_and_an_expired_login(open_gallery, daemon):
    grace, ada = open_gallery("Grace"), open_gallery()
    grace.get_by_role("button", name="Sign…").click()
    grace.locator("dialog[open] textarea").fill("A long comment")
    ada.keyboard.press("b")
    expect(locate_group_tiles(ada, "blast")).to_have_count(1)
    trigger_poll(grace)
    expect(locate_group_tiles(grace, "blast")).to_have_count(1)
    grace.get_by_role("button", name="Sign as Grace").click()
    expect(grace.locator("dialog[open]")).to_contain_text("changed since you looked")
    grace.keyboard.press("Escape")

    set_password(daemon.data_directory, "Grace", PASSWORD)
    trigger_poll(grace)
    expect(grace.locator("#log-out")).to_be_hidden()
    grace.get_by_role("button", name="Log in again").click()
    log_in(grace, "Grace")
    grace.reload()
    grace.get_by_role("button", name="Sign…").click()
    expect(grace.locator("dialog[open] textarea")).to_have_value("A long comment")


def test_a_file_that_a_lapsed_login_refused_is_sent_after_logging_in(open_window, daemon, cell_bytes):
    page = open_window(daemon.get_status().page, "Grace")
    # This account may read the data directory, so only a request through a proxy needs its login.
    page.context.set_extra_http_headers({"X-Forwarded-For": "127.0.0.1"})
    set_password(daemon.data_directory, "Grace", PASSWORD)
    page.locator("input[type=file]").set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": cell_bytes()}
    )
    expect(page.locator("#failed")).to_contain_text("log in first")
    page.locator("#lapsed").get_by_role("button", name="Close").click()
    expect(page.locator("#lapsed")).to_be_hidden()
    page.locator("#logged-out").click()
    log_in(page, "Grace")
    expect(page.locator(".dropped")).to_contain_text("Blast")
    expect(page.locator("#failed")).to_be_hidden()


def test_z_undoes_the_last_step_and_returns_to_its_cell(open_gallery):
    page = open_gallery()
    first, second, *_ = get_cell_ids(locate_group_tiles(page, "lymphocyte"))
    page.keyboard.type("bxz")
    expect(page.locator("#toast")).to_contain_text("undone")
    assert (
        get_cell_ids(locate_group_tiles(page, "blast")),
        get_cell_ids(locate_group_tiles(page, "excluded")),
        get_previewed_cells(page),
    ) == (
        [first],
        [],
        [second],
    )
    page.keyboard.press("Control+z")
    expect(locate_group_tiles(page, "lymphocyte")).to_have_count(4)
    assert get_previewed_cells(page) == [first]


def test_keys_act_on_the_previewed_cell_after_ctrl_clicks_and_a_failed_save(open_gallery):
    page = open_gallery()
    first, second, *_ = get_cell_ids(locate_group_tiles(page, "lymphocyte"))
    page.locator(f"#cell-{second}").click(modifiers=["Control"])
    assert get_previewed_cells(page) == [first, second]
    page.locator(f"#cell-{second}").click(modifiers=["Control"])
    assert get_previewed_cells(page) == [first]
    page.route("**/orders*", lambda route: route.abort())
    page.keyboard.press("b")
    expect(page.locator("#toast")).to_contain_text("Not saved")
    page.unroute("**/orders*")
    page.keyboard.press("m")
    assert get_previewed_cells(page) == []
    page.keyboard.press("ArrowRight")
    assert get_previewed_cells(page) == [first]
    page.keyboard.press("b")
    expect(locate_group_tiles(page, "blast")).to_have_id(f"cell-{first}")
    expect(locate_group_tiles(page, "lymphocyte")).to_have_count(3)


def test_a_field_highlights_the_originating_cell_and_back_returns_to_it(open_gallery):
    page = open_gallery(number=1)
    page.locator("#cell-3").click()
    expect(page.locator("#pictured img")).to_have_css("object-fit", "contain")
    page.locator("#about-cell").get_by_role("link").click()
    expect(page.locator("#came-from")).to_have_attribute("href", "/specimens/1#cell-3")
    page.go_back()
    expect(page.locator("#pictured")).to_have_attribute("data-cells", "3")
    page.keyboard.press("v")
    expect(locate_group_tiles(page, "lymphocyte_variant")).to_have_id("cell-3")
    page.goto("/results?specimen=field")
    expect(page.locator(".corrected")).to_have_text("1 now variant lymphocyte")


def test_a_reviewer_who_returns_from_the_report_sees_what_is_new_and_can_click_quickly(open_gallery):
    page = open_gallery(viewport={"width": 1024, "height": 700})
    expect(page.locator(".tile").first).to_be_in_viewport(ratio=1)
    for _ in range(4):
        page.get_by_role("button", name="Confirm").click()
        page.wait_for_timeout(300)
    expect(page.locator(".tile.reviewed")).to_have_count(4)
    page.get_by_role("link", name="Report").click()
    grace = open_gallery("Grace")
    grace.keyboard.press("b")
    expect(locate_group_tiles(grace, "blast")).to_have_count(1)
    page.get_by_role("link", name="Gallery").click()
    expect(page.locator(".tile.fresh")).to_have_attribute("data-group", "label:blast")


def test_the_cursor_stays_in_its_group_when_the_last_cell_is_relabelled(open_gallery):
    page = open_gallery()
    *_, third, last = get_cell_ids(locate_group_tiles(page, "lymphocyte"))
    page.locator(f"#cell-{last}").click()
    page.keyboard.press("b")
    expect(locate_group_tiles(page, "blast")).to_have_count(1)
    page.keyboard.press("ArrowRight")
    assert get_previewed_cells(page) == [third]


def click_field(page, index, position):
    figure = page.locator("[data-field] svg").nth(index)
    expect(page.locator("[data-field] img").nth(index)).to_have_js_property("naturalWidth", 900)
    scale = figure.bounding_box()["width"] / 900
    figure.click(position={"x": position[0] * scale, "y": position[1] * scale})


def test_missed_cells_are_added_with_the_models_suggestion_before_signing(open_gallery):
    page = open_gallery(number=MISSED_SPECIMEN_ID)
    expect(page.locator("#sign")).to_be_disabled()
    page.get_by_role("link", name="Look for missed cells").click()
    click_field(page, 0, MISSED_CELL_POSITIONS[0])
    expect(page.locator("#suggestion")).to_have_text("The model suggests: Eosinophil.")
    page.get_by_role("button", name="Add the cell").click()
    expect(page.locator("[data-field] text")).to_have_text("1 Eosinophil")
    page.get_by_role("button", name="No white cell is left").click()
    expect(page.locator("#images")).to_contain_text("No field is left")

    page.get_by_role("link", name="Images").click()
    click_field(page, 1, MISSED_CELL_POSITIONS[1])
    expect(page.get_by_label("The cell that you clicked")).to_have_value("blast")
    expect(page.get_by_label("The other cell")).to_have_value("lymphocyte")
    page.get_by_role("button", name="Add the cell").click()
    expect(page.locator("[data-field] text")).to_have_count(3)
    page.locator("[data-field] .name").last.click()
    expect(page.locator(".cell-list li")).to_have_text(["Lymphocyte reviewed by Ada", "Blast added by Ada"])
    page.get_by_role("link", name="missed").click()
    expect(locate_group_tiles(page, "blast").locator("img")).to_have_js_property("naturalWidth", 176)
    expect(page.locator("#sign")).to_be_enabled()


def test_a_scanned_patient_and_the_films_findings_reach_the_report_only_with_a_login(
    open_gallery, open_window, daemon
):
    page = open_gallery()
    gallery_url = page.url
    # A reader's keys arrive without pauses, however busy the test's machine is.
    page.evaluate(
        """keys => keys.forEach((key) => document.dispatchEvent(new KeyboardEvent("keydown", { key })))""",
        [*"MB-4471", "Enter"],
    )
    expect(page.get_by_label("Patient id")).to_have_value("MB-4471")
    page.get_by_label("Birth date").fill("1980-05-17")
    page.get_by_label("White count").fill("7,5")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#count .patient")).to_contain_text("MB-4471")
    expect(page.locator(".tile.ok")).to_have_count(4)

    page.get_by_role("link", name="Film").click()
    page.get_by_role("radiogroup", name="Schistocytes").get_by_label("3+").check()
    page.get_by_label("Estimate").select_option("decreased")
    page.get_by_label("Seen", exact=True).check()
    page.get_by_label("Name and stage").fill("<i>P. vivax</i>")
    page.get_by_role("button", name="Save the findings").click()
    expect(page.locator("#toast")).to_contain_text("are saved")
    page.locator("#toast").get_by_role("button", name="Close").click()
    expect(page.locator("#toast")).to_be_hidden()
    page.get_by_role("link", name="Report").click()
    expect(page.locator(".absolute tr", has_text="Lymphocyte")).to_contain_text("7.50")
    expect(page.locator(".critical")).to_contain_text("Schistocytes 3+; Parasites seen")
    expect(page.locator(".findings dd")).to_have_text(
        ["Schistocytes 3+", "Decreased", "Seen, <i>P. vivax</i>"]
    )

    anonymous = open_window(daemon.get_status().page, None)
    for suffix in ("", "/film", "/report", "/changes"):
        text = anonymous.request.get(gallery_url + suffix).text()
        assert "Schistocytes" in text and not any(value in text for value in ("MB-4471", "1980-05", "7.50"))
    assert "MB-4471" not in daemon.log


def test_images_are_moved_and_a_specimen_is_renamed_and_voided(open_gallery):
    page = open_gallery()
    page.get_by_role("link", name="Images").click()
    page.locator("[data-image]").first.click()
    page.locator("[data-image]").nth(2).click(modifiers=["Shift"])
    page.get_by_role("button", name="Move the chosen").click()
    page.get_by_label("Their specimen").fill("Moved")
    page.get_by_role("button", name="Move them").click()
    expect(page.locator("h1")).to_have_text("Moved")
    page.get_by_role("button", name="Rename…").click()
    page.get_by_label("It should be called").fill("Right name")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Right name")
    expect(page.locator(".tile")).to_have_count(3)
    confirm_dialog(page, "Void…", "A control slide", "Void as Ada")
    expect(page.locator("#no-cells")).to_have_text("A voided specimen has no count.")
    page.goto("/specimens?show=voided")
    expect(page.locator("td .name")).to_have_text(["Right name", "Moved"])


def test_a_double_click_labels_one_cell(open_gallery):
    page = open_gallery()
    page.get_by_role("button", name="Plasma cell").dblclick()
    page.keyboard.press("m")
    expect(locate_group_tiles(page, "monocyte")).to_have_count(1)
    expect(locate_group_tiles(page, "plasma_cell")).to_have_count(1)


@pytest.mark.parametrize("size", [(390, 844), (820, 1180)])
def test_touch_selects_several_cells_and_the_buttons_do_not_move(open_gallery, size):
    page = open_gallery(viewport={"width": size[0], "height": size[1]}, has_touch=True, is_mobile=True)
    blast = page.locator("[data-label=blast]")
    initial_box = blast.bounding_box()
    page.get_by_role("button", name="Choose several").tap()
    for index in (0, 2):
        locate_group_tiles(page, "lymphocyte").nth(index).tap()
        assert blast.bounding_box() == initial_box
    blast.tap()
    expect(locate_group_tiles(page, "blast")).to_have_count(2)
    assert blast.bounding_box() == initial_box
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_report_fits_one_sheet_with_21_kinds_of_review(open_window, daemon, paper):
    page = open_window(daemon.get_status().page)
    page.goto("/specimens/2/report", wait_until="networkidle")
    expect(page.locator(".corrections span")).to_have_count(21)
    expect(page.locator(".printed tr", has_text="Blast").first).to_contain_text("High")
    expect(page.locator(".printed tr", has_text="Monocyte")).not_to_contain_text("High")
    [sheet] = pypdf.PdfReader(io.BytesIO(page.pdf(format=paper))).pages
    for phrase in ("27-0412", "signed by", "Auer rods", "Low"):
        assert phrase in " ".join(sheet.extract_text().split())


def test_buttons_look_disabled_until_the_scripts_have_loaded(open_gallery):
    page, paused_routes = open_gallery(), []
    page.route("**/static/dialogs.js", lambda route: paused_routes.append(route))
    with page.expect_request("**/static/dialogs.js"):
        page.reload(wait_until="commit")
    sign = page.get_by_role("button", name="Sign…")
    expect(sign).to_have_css("opacity", "0.45")
    expect(page.locator("html")).to_have_css("cursor", "progress")
    paused_routes[0].continue_()
    sign.click()
    expect(page.locator("dialog[open]")).to_be_visible()
    expect(sign).to_have_css("opacity", "1")
