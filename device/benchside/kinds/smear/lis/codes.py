"""The standard code of each observation, by its key in `lis.codes`."""

from collections.abc import Mapping

from benchside.kinds.smear.lis.er7 import Field

PANEL, CELLS_COUNTED = "panel", "cells_counted"
RED_CELLS, PLATELETS, PARASITES = "red_cells", "platelet_estimate", "parasites"
# The key of the analyser's white count in an order.
ORDERED_WHITE_COUNT = "white_count"
ABSOLUTE_SUFFIX = "_absolute"
LOCAL_CODING_SYSTEM = "L"

# The LOINC component of each class, and the codes of its manual percentage and of its absolute count.
_CLASS_CODES = {
    "blast": ("Blasts", "709-6", "30376-8"),
    "promyelocyte": ("Promyelocytes", "783-1", "26523-1"),
    "myelocyte": ("Myelocytes", "749-2", "30446-9"),
    "metamyelocyte": ("Metamyelocytes", "740-1", "30433-7"),
    "neutrophil_band": ("Band form neutrophils", "764-1", "26507-4"),
    "neutrophil_segmented": ("Segmented neutrophils", "769-0", "30451-9"),
    "neutrophil": ("Neutrophils", "23761-0", "26499-4"),
    "eosinophil": ("Eosinophils", "714-6", "26449-9"),
    "basophil": ("Basophils", "707-0", "26444-0"),
    "monocyte": ("Monocytes", "744-3", "26484-6"),
    "lymphocyte": ("Lymphocytes", "737-7", "26474-7"),
    "lymphocyte_variant": ("Variant lymphocytes", "735-1", "26477-0"),
    "plasma_cell": ("Plasma cells", "79426-3", "30458-4"),
}
_RED_CELL_CODES = {
    "anisocytosis": ("Anisocytosis", "702-1"),
    "macrocytes": ("Macrocytes", "738-5"),
    "oval_macrocytes": ("Oval macrocytes", "10376-2"),
    "microcytes": ("Microcytes", "741-9"),
    "hypochromic_cells": ("Hypochromia", "728-6"),
    "polychromasia": ("Polychromasia", "10378-8"),
    "acanthocytes": ("Acanthocytes", "7789-1"),
    "bite_cells": ("Bite cells", "10371-3"),
    "blister_cells": ("Blister cells", "10372-1"),
    "echinocytes": ("Burr cells", "7790-9"),
    "elliptocytes": ("Elliptocytes", "11274-8"),
    "irregularly_contracted_cells": ("Irregularly contracted cells", "10375-4"),
    "ovalocytes": ("Ovalocytes", "774-0"),
    "schistocytes": ("Schistocytes", "800-3"),
    "sickle_cells": ("Sickle cells", "801-1"),
    "spherocytes": ("Spherocytes", "802-9"),
    "stomatocytes": ("Stomatocytes", "10380-4"),
    "target_cells": ("Target cells", "10381-2"),
    "teardrop_cells": ("Dacrocytes", "7791-7"),
    "basophilic_stippling": ("Basophilic stippling", "703-9"),
    "howell_jolly_bodies": ("Howell-Jolly bodies", "7793-3"),
    "pappenheimer_bodies": ("Pappenheimer bodies", "7795-8"),
    "rouleaux": ("Rouleaux", "7797-4"),
    "dimorphism": ("Erythrocytes.dual population", "10379-6"),
}

# The code and name of each observation that LOINC has.
LOINC = {
    PANEL: ("24318-8", "Manual Differential panel - Blood"),
    CELLS_COUNTED: ("11282-1", "Cells Counted Total [#] in Blood"),
    **{
        label: (code, f"{component}/100 leukocytes in Blood by Manual count")
        for label, (component, code, _) in _CLASS_CODES.items()
    },
    "immature_granulocyte": ("38518-7", "Immature granulocytes/100 leukocytes in Blood"),
    "erythroblast": ("18309-5", "Nucleated erythrocytes/100 leukocytes [Ratio] in Blood by Manual count"),
    "smudge": ("34992-8", "Smudge cells/100 leukocytes in Blood"),
    f"white_cells{ABSOLUTE_SUFFIX}": ("26464-8", "Leukocytes [#/volume] in Blood"),
    **{
        label + ABSOLUTE_SUFFIX: (code, f"{component} [#/volume] in Blood")
        for label, (component, _, code) in _CLASS_CODES.items()
    },
    RED_CELLS: ("6742-1", "Erythrocyte morphology finding [Identifier] in Blood"),
    **{
        key: (code, f"{component} [Presence] in Blood by Light microscopy")
        for key, (component, code) in _RED_CELL_CODES.items()
    },
    PLATELETS: ("9317-9", "Platelet adequacy [Presence] in Blood by Light microscopy"),
}


def build_code(key: str, name: str, local_codes: Mapping[str, str], *, use_loinc: bool = True) -> Field:
    """Return the coded element for `key`. A local code comes first, with LOINC as its alternate."""
    loinc = (*LOINC[key], "LN") if use_loinc and key in LOINC else ()
    if key not in local_codes:
        return loinc or (key, name, LOCAL_CODING_SYSTEM)
    code, text, system, *_ = [*local_codes[key].split("^"), "", ""]
    return (code, text or (loinc[1] if loinc else name), system or LOCAL_CODING_SYSTEM, *loinc)
