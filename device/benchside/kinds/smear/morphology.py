"""The findings that a reviewer records for a whole film.

The red-cell terms and grades are those of the ICSH (Palmer et al., Int J Lab Hematol 2015; 37: 287-303).
"""

from typing import Annotated, Literal, NamedTuple

import msgspec

from benchside.kinds.smear.classes import get_display_name

Grade = Literal["1+", "2+", "3+", "present"]
PlateletEstimate = Literal["markedly_decreased", "decreased", "normal", "increased", "markedly_increased"]


class RedCellTerm(NamedTuple):
    name: str
    grades: dict[Grade, str]
    """The grades that may be reported, each with the fraction of red cells that it stands for."""


def _define_graded_term(name: str, low_percent: int, high_percent: int) -> RedCellTerm:
    return RedCellTerm(name, {"2+": f"{low_percent}\N{EN DASH}{high_percent}%", "3+": f">{high_percent}%"})


RED_CELL_TERMS = {
    "anisocytosis": _define_graded_term("Anisocytosis", 11, 20),
    "macrocytes": _define_graded_term("Macrocytes", 11, 20),
    "oval_macrocytes": _define_graded_term("Oval macrocytes", 2, 5),
    "microcytes": _define_graded_term("Microcytes", 11, 20),
    "hypochromic_cells": _define_graded_term("Hypochromic cells", 11, 20),
    "polychromasia": _define_graded_term("Polychromasia", 5, 20),
    "acanthocytes": _define_graded_term("Acanthocytes", 5, 20),
    "bite_cells": _define_graded_term("Bite cells", 1, 2),
    "blister_cells": _define_graded_term("Blister cells", 1, 2),
    "echinocytes": _define_graded_term("Echinocytes", 5, 20),
    "elliptocytes": _define_graded_term("Elliptocytes", 5, 20),
    "irregularly_contracted_cells": _define_graded_term("Irregularly contracted cells", 1, 2),
    "ovalocytes": _define_graded_term("Ovalocytes", 5, 20),
    # The only term that is reported when it is rare.
    "schistocytes": RedCellTerm("Schistocytes", {"1+": "<1%", "2+": "1\N{EN DASH}2%", "3+": ">2%"}),
    "sickle_cells": _define_graded_term("Sickle cells", 1, 2),
    "spherocytes": _define_graded_term("Spherocytes", 5, 20),
    "stomatocytes": _define_graded_term("Stomatocytes", 5, 20),
    "target_cells": _define_graded_term("Target cells", 5, 20),
    "teardrop_cells": _define_graded_term("Teardrop cells", 5, 20),
    "basophilic_stippling": _define_graded_term("Basophilic stippling", 5, 20),
    "howell_jolly_bodies": _define_graded_term("Howell-Jolly bodies", 2, 3),
    "pappenheimer_bodies": _define_graded_term("Pappenheimer bodies", 2, 3),
    "agglutination": RedCellTerm("Agglutination", {"present": ""}),
    "rouleaux": RedCellTerm("Rouleaux", {"present": ""}),
    "dimorphism": RedCellTerm("Dimorphism", {"present": ""}),
}


def check_grades(grades: dict[str, Grade]) -> None:
    """Raise `ValueError` unless each key of `grades` is in `RED_CELL_TERMS` and has one of its grades."""
    for key, grade in grades.items():
        if key not in RED_CELL_TERMS:
            raise ValueError(f"{key} is no red-cell finding; there are {', '.join(RED_CELL_TERMS)}")
        if grade not in RED_CELL_TERMS[key].grades:
            raise ValueError(f"the grade of {key} must be {' or '.join(RED_CELL_TERMS[key].grades)}")


class FilmFindings(msgspec.Struct, frozen=True, kw_only=True):
    """What a reviewer saw beside the white cells. None means that it was not assessed."""

    red_cells: dict[str, Grade] | None = None
    """The grade of each key of `RED_CELL_TERMS` that was seen. Empty if there was nothing to report."""
    platelets: PlateletEstimate | None = None
    platelet_clumps: bool = False
    parasites: Literal["not_seen", "seen"] | None = None
    parasite_name: Annotated[str, msgspec.Meta(max_length=200)] | None = None
    parasitemia_percent: Annotated[float, msgspec.Meta(gt=0, le=100)] | None = None
    """The percentage of red cells that are infected."""

    def describe_red_cells(self) -> str | None:
        if self.red_cells is None:
            return None
        graded = (
            f"{term.name} {grade}"
            for key, term in RED_CELL_TERMS.items()
            if (grade := self.red_cells.get(key))
        )
        return ", ".join(graded) or "Nothing to report"

    def describe_platelets(self) -> str | None:
        parts = self.platelets and get_display_name(self.platelets), self.platelet_clumps and "clumps seen"
        return ", ".join(part for part in parts if part) or None

    def describe_parasites(self) -> str | None:
        density = self.parasitemia_percent and f"{self.parasitemia_percent:g}% of red cells"
        parts = self.parasites and get_display_name(self.parasites), self.parasite_name, density
        return ", ".join(part for part in parts if part) or None
