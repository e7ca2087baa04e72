"""Patient data, film findings, absolute counts and critical values."""

import json
from datetime import date

import msgspec
import pytest

from benchside.errors import CommandRefusedError
from benchside.kinds.smear.counts import commands
from benchside.kinds.smear.counts.audit import iter_audit_entries
from benchside.kinds.smear.counts.count import PatientData
from benchside.kinds.smear.counts.details import apply_order
from benchside.kinds.smear.morphology import FilmFindings
from benchside.kinds.smear.ranges import AgeGroup
from benchside.kinds.smear.settings import SpecimenRules
from benchside.specimens.steps import Actor
from tests.records import BASE_TIMESTAMP

RULES = {
    "reference_ranges": {"lymphocyte": (20, 45)},
    "absolute_ranges": {"neutrophil": (2, 7), "white_cells": (4, 10)},
    "age_groups": (
        AgeGroup(under="12y", reference_ranges={"lymphocyte": (30, 60)}),
        AgeGroup(under="28 D", absolute_ranges={"white_cells": (9, 30)}),
    ),
}
PATIENT = PatientData(id="MRN-77", birth_date=date(2020, 5, 17), sex="female", white_count=12.3)


@pytest.fixture
def builder(journal_builder):
    journal_builder.add_results(
        {"neutrophil_segmented": 4, "neutrophil_band": 1, "lymphocyte": 5, "erythroblast": 2}
    )
    journal_builder.update_counts(**RULES)
    return journal_builder


def test_absolute_counts_are_corrected_for_erythroblasts_and_include_finer_classes(builder):
    assert builder.get_count().absolute is None
    absolute = builder.set_patient(white_count=12).absolute
    expected = {"white_cells": 10, "neutrophil": 5, "lymphocyte": 5, "erythroblast": 2, "blast": 0}
    assert absolute.counts.items() >= expected.items() and absolute.corrected_for_erythroblasts
    assert (absolute.ranges["neutrophil"].outside, absolute.ranges["white_cells"].outside) == (None, None)
    absolute = builder.set_patient(white_count=12, white_count_corrected=True).absolute
    assert (absolute.counts["neutrophil"], absolute.ranges["white_cells"].outside) == (6, "high")


@pytest.mark.parametrize(
    ("birth_date", "age_group", "lymphocyte_mark"),
    [
        (None, None, "high"),
        (date(2015, 1, 1), None, "high"),
        (date(2015, 1, 4), "under 12 years", None),
        (date(2026, 12, 20), "under 28 days", "high"),
    ],
)
def test_the_youngest_matching_age_group_gives_the_ranges(builder, birth_date, age_group, lymphocyte_mark):
    count = builder.set_patient(birth_date=birth_date)
    assert (count.age_group, count.differential.ranges["lymphocyte"].outside) == (age_group, lymphocyte_mark)


def test_critical_values_are_marked_by_default(builder):
    assert builder.set_film(red_cells={"schistocytes": "1+"}, parasites="not_seen").critical == []
    builder.set_film(red_cells={"schistocytes": "3+"}, platelets="markedly_decreased", parasites="seen")
    builder.review_cells([6, 7], "reclassify", "blast")
    assert [
        value.text.split(" \N{MULTIPLICATION SIGN}")[0]
        for value in builder.set_patient(white_count=1).critical
    ] == [
        *(
            "Blast 20.0%",
            "Neutrophil 0.42",
            "Schistocytes 3+",
            "Platelets markedly decreased",
            "Parasites seen",
        )
    ]


def test_details_are_signed_amended_and_audited_but_not_published(builder):
    builder.set_patient(**msgspec.structs.asdict(PATIENT))
    builder.set_film(red_cells={"target_cells": "2+"})
    builder.sign_specimen()
    with pytest.raises(CommandRefusedError, match="amend it"):
        builder.set_patient(id="MRN-78")
    builder.run_command(commands.AmendCommand("Wrong id"))
    builder.set_patient(id="MRN-78")
    with pytest.raises(CommandRefusedError, match="has changed the specimen"):
        builder.run_command(commands.CancelAmendmentCommand())
    first, second = builder.sign_specimen().versions
    assert (first.patient, first.absolute.counts["white_cells"], second.patient.id) == (
        PATIENT,
        10.25,
        "MRN-78",
    )
    assert "MRN-77" in next(iter_audit_entries(builder.db, 1)).note

    published = builder.update_counts(**RULES)["S1"]
    assert published["versions"][0]["film"]["red_cells"] == {"target_cells": "2+"}
    assert published["versions"][0]["differential"]["ranges"] == {}, "they would disclose the age"
    for private_text in ("MRN", "2020-05", "female", "12.3", "10.25", "under 12"):
        assert private_text not in json.dumps(published)


def test_invalid_details_are_refused(builder):
    for fields, refusal in [
        ({"red_cells": {"target_cells": "1+"}}, r"must be 2\+ or 3\+"),
        ({"red_cells": {"pink": "2+"}}, "no red-cell finding"),
        ({"parasite_name": "P. vivax"}, "parasites were seen"),
    ]:
        with pytest.raises(CommandRefusedError, match=refusal):
            builder.set_film(**fields)
    with pytest.raises(CommandRefusedError, match="in the future"):
        builder.set_patient(birth_date=date(2027, 2, 1))
    stale_revision = builder.get_count().revision
    builder.set_film(platelets="normal")
    with pytest.raises(CommandRefusedError, match="Ada has changed these entries"):
        builder.run_command(commands.SetFilmCommand(stale_revision, FilmFindings()), by="Grace")


def test_an_order_replaces_an_order_but_only_completes_typed_data(builder):
    def send_order(**fields):
        apply_order(builder.db, 1, PatientData(**fields), Actor("LIS", BASE_TIMESTAMP))
        return builder.get_count().patient

    send_order(id="A", sex="male")
    send_order(id="B")
    assert send_order(white_count=5) == PatientData(id="B", white_count=5)
    builder.set_patient(id="C", white_count=6)
    assert send_order(id="B", sex="male") == PatientData(id="C", white_count=6)
    expected = PatientData(id="C", sex="female", white_count=6)
    assert send_order(id="C", sex="female", white_count=7) == expected
    builder.sign_specimen()
    send_order(id="C", birth_date=date(2000, 1, 1))
    builder.run_command(commands.AmendCommand("A second look"))
    assert builder.get_count().patient == expected


@pytest.mark.parametrize(
    ("section", "error"),
    [
        ({"age_groups": [{"under": "12"}]}, "such as 28d"),
        ({"age_groups": [{"under": "1y", "absolute_ranges": {"neutrofil": [1, 2]}}]}, "no usual class"),
        ({"absolute_ranges": {"White cells": [4000, 11000]}}, "from 0 to 1000"),
        ({"critical": {"percent_from": {"white_cells": 1}}}, "no usual class"),
        ({"critical": {"red_cells": {"Sickle cells": "1+"}}}, "must be 2"),
    ],
)
def test_invalid_ranges_are_refused(section, error):
    with pytest.raises(msgspec.ValidationError, match=error):
        msgspec.convert(section, SpecimenRules)
