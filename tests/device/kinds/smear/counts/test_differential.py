import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

from benchside.kinds.smear.counts.differential import Tally, compute_differential, compute_risk
from benchside.kinds.smear.counts.messages import format_differential_message
from benchside.kinds.smear.settings import SpecimenRules
from benchside.results import Answer
from benchside.summary import round_percent
from tests.records import LABELS, make_cell_answer


def make_differential(uncertain=0, suspect=0, rules=None, **white_cell_counts):
    tallies = [Tally(label, "ok", cell_count) for label, cell_count in white_cell_counts.items()]
    tallies += [Tally("eosinophil", "uncertain", uncertain), Tally("monocyte", "uncertain", suspect, 5)]
    return compute_differential(tallies, LABELS, rules or SpecimenRules())


@pytest.mark.parametrize(("blasts", "others"), [(0, 100), (7, 93), (3, 0), (500, 1500)])
def test_the_interval_is_wilsons(blasts, others):
    expected = binomtest(blasts, blasts + others).proportion_ci(method="wilson")
    assert make_differential(blast=blasts, lymphocyte=others).blasts.interval == pytest.approx(
        expected, abs=1e-5
    )


def test_uncertain_cells_widen_the_ratio_into_bounds():
    blasts = make_differential(blast=10, lymphocyte=70, uncertain=20).blasts
    assert (blasts.lower, blasts.share, blasts.upper) == (0.1, 0.125, 0.3)


def test_promyelocytes_raise_the_flag_but_are_not_blasts():
    result = make_differential(blast=2, promyelocyte=3, lymphocyte=95)
    assert (result.flagged, result.blasts.share, result.flag_cells.share) == (True, 0.02, 0.05)
    assert not make_differential(blast=2, promyelocyte=2, lymphocyte=96).flagged


def test_a_left_shift_alone_raises_no_flag():
    result = make_differential(myelocyte=10, metamyelocyte=10, immature_granulocyte=10, lymphocyte=70)
    assert not result.flagged and not result.could_be_flagged


def test_immature_granulocytes_are_suspect_only_where_the_model_has_no_promyelocytes():
    labels = ["blast", "immature_granulocyte"]
    assert compute_risk(make_cell_answer("immature_granulocyte", labels), SpecimenRules())
    assert not compute_risk(
        make_cell_answer("immature_granulocyte", [*labels, "promyelocyte"]), SpecimenRules()
    )


@pytest.mark.parametrize(
    ("reason", "blast", "risk"),
    [("low_confidence", 0.001, 0), ("not_ruled_out", 0.1, 4), ("blurred", 0.001, 4)],
)
def test_an_uncertain_cell_is_a_blast_risk_unless_a_usable_image_rules_a_blast_out(reason, blast, risk):
    probabilities = {"blast": blast, "promyelocyte": 0, "monocyte": 1 - blast}
    answer = Answer(status="uncertain", label="monocyte", probabilities=probabilities, reason=reason)
    assert compute_risk(answer, SpecimenRules()) == risk


def test_the_level_is_configured_and_met_exactly():
    assert make_differential(blast=7, lymphocyte=93, rules=SpecimenRules(flag_percent=7)).flagged
    assert not make_differential(blast=19, lymphocyte=81, rules=SpecimenRules(flag_percent=20)).flagged


def test_only_cells_that_may_be_blasts_could_raise_the_flag():
    result = make_differential(blast=1, lymphocyte=99, suspect=5)
    assert (result.flagged, result.could_be_flagged) == (False, True)
    assert "not ruled out for 5 more" in format_differential_message(result)
    assert not make_differential(blast=1, lymphocyte=99, suspect=2).could_be_flagged
    assert not make_differential(blast=1, lymphocyte=99, uncertain=50).could_be_flagged


def test_a_count_near_the_level_could_be_flagged_since_a_model_misses_a_few():
    assert make_differential(blast=2, lymphocyte=98).could_be_flagged
    assert not make_differential(blast=1, lymphocyte=99).could_be_flagged


def test_a_range_covers_finer_classes_that_have_none_of_their_own():
    ranges = {"Neutrophil": (40, 75), "Band neutrophil": (0, 5), "lymphocyte": (20, 45), "basophil": (0, 2)}
    rules = SpecimenRules(reference_ranges=ranges)
    white_cell_counts = {"neutrophil": 30, "neutrophil_segmented": 45, "neutrophil_band": 6, "lymphocyte": 19}
    outside = {
        label: range_check.outside
        for label, range_check in make_differential(rules=rules, **white_cell_counts).ranges.items()
    }
    assert outside == {"neutrophil": None, "neutrophil_band": "high", "lymphocyte": "low", "basophil": None}


def test_uncertain_cells_do_not_count_towards_the_minimum():
    assert make_differential(lymphocyte=100).enough_cells
    result = make_differential(lymphocyte=99, uncertain=1)
    assert not result.enough_cells
    assert "Too few cells to judge: 99 of the 100" in format_differential_message(result)


def test_a_model_without_blasts_has_no_differential():
    assert (
        compute_differential([Tally("lesion_visible", "ok", 1)], ["lesion_visible"], SpecimenRules()) is None
    )


@settings(derandomize=True, deadline=None, database=None)
@given(*[st.integers(0, 150)] * 3)
def test_the_bounds_contain_the_ratio_and_no_count_rules_out_leukemia(blasts, others, uncertain):
    result = make_differential(blast=blasts, lymphocyte=others, uncertain=uncertain)
    ratio = result.blasts.share if blasts + others else result.blasts.lower
    assert 0 <= result.blasts.lower <= ratio <= result.blasts.upper <= 1
    assert result.flagged or "does not rule out leukemia" in format_differential_message(result)


@pytest.mark.parametrize(
    ("ok_count", "likely_count", "other_count", "is_flagged"),
    [
        (0, 30, 10, True),
        (80, 8, 4, True),
        (0, 25, 75, True),
        (0, 8, 92, False),
        (0, 2, 0, False),
        (95, 4, 1, False),
    ],
)
def test_enough_uncertain_blasts_raise_the_flag_however_few_cells_are_ok(
    ok_count, likely_count, other_count, is_flagged
):
    tallies = [
        Tally("lymphocyte", "ok", ok_count),
        Tally("blast", "uncertain", likely_count, 10),
        Tally("blast", "uncertain", other_count, 9),
    ]
    differential = compute_differential(tallies, LABELS, SpecimenRules())
    assert differential.flagged is is_flagged
    assert (
        f"{likely_count} uncertain cells most likely" in format_differential_message(differential)
    ) is is_flagged


def test_a_share_and_its_class_are_rounded_alike():
    differential = make_differential(blast=23, lymphocyte=57)
    assert round_percent(23 / 80) == 28.8 and "(28.8%)" in format_differential_message(differential)
