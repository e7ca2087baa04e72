"""The blood cell classes that Benchside knows by name, whichever of them a model can distinguish."""

from collections.abc import Collection, Iterable

ARTEFACT = "artefact"

# In the display order of a differential: the most important first, and non-white cells last.
DISPLAY_NAMES = {
    "blast": "Blast",
    "all": "ALL blast",
    "promyelocyte": "Promyelocyte",
    "myelocyte": "Myelocyte",
    "metamyelocyte": "Metamyelocyte",
    "immature_granulocyte": "Immature granulocyte",
    "neutrophil_band": "Band neutrophil",
    "neutrophil_segmented": "Segmented neutrophil",
    "neutrophil": "Neutrophil",
    "eosinophil": "Eosinophil",
    "basophil": "Basophil",
    "monocyte": "Monocyte",
    "lymphocyte": "Lymphocyte",
    "lymphocyte_variant": "Variant lymphocyte",
    "plasma_cell": "Plasma cell",
    "erythroblast": "Erythroblast",
    "giant_platelet": "Giant platelet",
    "platelet": "Platelet",
    "smudge": "Smudge",
    ARTEFACT: "Artefact",
}
# Offered to reviewers only if the model has them, since a person can always be more specific.
_MODEL_ONLY_LABELS = "all", "immature_granulocyte", "neutrophil", "giant_platelet"
# The least that any model for fields is taken to know.
USUAL_MODEL_LABELS = "blast", "immature_granulocyte", "neutrophil"

# The parent class of each subclass.
PARENT_CLASSES = {
    "promyelocyte": "immature_granulocyte",
    "myelocyte": "immature_granulocyte",
    "metamyelocyte": "immature_granulocyte",
    "neutrophil_band": "neutrophil",
    "neutrophil_segmented": "neutrophil",
    "lymphocyte_variant": "lymphocyte",
}


def get_display_name(label: str) -> str:
    words = label.replace("_", " ")
    return DISPLAY_NAMES.get(label) or words[:1].upper() + words[1:]


def parse_label(text: str) -> str:
    """Return the label for the class name `text`: `Band neutrophil` gives `neutrophil_band`."""
    words = " ".join(text.replace("_", " ").lower().split())
    return next(
        (label for label, name in DISPLAY_NAMES.items() if name.lower() == words), words.replace(" ", "_")
    )


def list_range_labels(label: str, range_labels: Collection[str], blast_labels: Iterable[str]) -> set[str]:
    """Return the labels that the reference range of `label` covers: it, and subclasses without a range."""
    subclasses = {member for member, parent in PARENT_CLASSES.items() if parent == label}
    return {label, *subclasses.difference(range_labels), *(blast_labels if label == "blast" else ())}


def sort_labels(labels: Iterable[str]) -> list[str]:
    """Return the distinct `labels` in the order of `DISPLAY_NAMES`, with unknown labels last."""
    indices = {label: index for index, label in enumerate(DISPLAY_NAMES)}
    return sorted(dict.fromkeys(labels), key=lambda label: indices.get(label, len(indices)))


def list_review_labels(model_labels: Collection[str], custom_labels: Iterable[str]) -> list[str]:
    """Return the labels that a reviewer may assign. A model that is not for blood offers only its own."""
    if DISPLAY_NAMES.keys().isdisjoint(map(parse_label, model_labels)):
        return list(model_labels)
    standard_labels = (label for label in DISPLAY_NAMES if label not in _MODEL_ONLY_LABELS)
    return sort_labels([*model_labels, *standard_labels, *custom_labels])
