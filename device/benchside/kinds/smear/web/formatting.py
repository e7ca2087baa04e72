"""Formats cells and their reviews for the page, and assigns each class a keyboard shortcut."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from benchside.kinds.smear.classes import get_display_name, sort_labels
from benchside.kinds.smear.counts.queries import CountedCell
from benchside.kinds.smear.settings import SpecimenRules
from benchside.page.formatting import describe_reason
from benchside.results import Cell
from benchside.summary import pluralise

# If two classes share a letter, one has a second choice. X and Z are reserved for exclude and undo.
_SHORTCUT_KEYS = {
    "blast": "b",
    "all": "a",
    "promyelocyte": "p",
    "myelocyte": "y",
    "metamyelocyte": "t",
    "immature_granulocyte": "i",
    "neutrophil": "n",
    "neutrophil_band": "d",
    "neutrophil_segmented": "nu",
    "eosinophil": "e",
    "basophil": "o",
    "monocyte": "m",
    "lymphocyte": "l",
    "lymphocyte_variant": "v",
    "plasma_cell": "c",
    "erythroblast": "r",
    "giant_platelet": "g",
    "platelet": "gh",
    "smudge": "s",
    "artefact": "f",
}


def assign_shortcuts(labels: Iterable[str]) -> dict[str, str]:
    """Return a shortcut for each of `labels`: a known class's letter, or else a digit while any is free."""
    keys = dict.fromkeys(sort_labels(labels), "")
    for label in sorted(keys, key=lambda label: len(_SHORTCUT_KEYS.get(label, ""))):
        keys[label] = next(
            (key for key in _SHORTCUT_KEYS.get(label, "1234567890") if key not in keys.values()), ""
        )
    return keys


def get_group_key(cell: CountedCell) -> str:
    return f"label:{cell.label}" if cell.state in ("ok", "reviewed") else f"state:{cell.state}"


def summarise_reviews(cells: Iterable[CountedCell]) -> dict[str | None, list[tuple[str, int]]]:
    """Return, for each reviewer, how many of `cells` they confirmed, excluded or relabelled, by label."""
    outcomes_by_reviewer: dict[str | None, Counter[str]] = {}
    for cell in cells:
        predicted_name = get_display_name(cell.model_label)
        if cell.state == "excluded":
            outcome = f"{predicted_name} excluded"
        elif cell.is_added:
            outcome = f"{get_display_name(cell.label)} added"
        elif cell.label == cell.model_label:
            outcome = f"{predicted_name} confirmed"
        else:
            outcome = f"{predicted_name} \N{RIGHTWARDS ARROW} {get_display_name(cell.label).lower()}"
        outcomes_by_reviewer.setdefault(cell.reviewer, Counter())[outcome] += 1
    return {reviewer: outcomes.most_common() for reviewer, outcomes in outcomes_by_reviewer.items()}


def describe_corrections(cells: Mapping[int | None, CountedCell]) -> str:
    """Describe those of an image's `cells` that reviewers added, excluded or relabelled."""
    changed = [
        cell
        for cell in cells.values()
        if cell.state == "excluded" or cell.is_added or cell.label != cell.model_label
    ]
    current_names = Counter(
        "Excluded" if cell.state == "excluded" else get_display_name(cell.label) for cell in changed
    )
    if None in cells:
        return "".join(current_names)
    return ", ".join(f"{cell_count} now {name.lower()}" for name, cell_count in current_names.most_common())


def _format_label_counts(label_counts: Counter[str], predicate: Callable[[str], bool]) -> str:
    return ", ".join(
        pluralise(label_counts[label], get_display_name(label).lower())
        for label in label_counts
        if predicate(label)
    )


def format_field_headline(cells: Iterable[Cell], rules: SpecimenRules) -> str:
    """Return how many of a field's `cells` are white cells, raise the flag or are counted apart."""
    labels = Counter(cell.label for cell in cells)
    white_count = sum(count for label, count in labels.items() if rules.is_white_cell(label))
    headline = f"Field with {pluralise(white_count, 'white cell') if white_count else 'no white cell'}"
    if flagged := _format_label_counts(labels, lambda label: label in rules.flag_labels):
        headline = f"Field with {flagged} among {pluralise(white_count, 'white cell')}"
    others = _format_label_counts(labels, lambda label: not rules.is_white_cell(label))
    return f"{headline}, and {others}" if others else headline


def format_cell_reasons(cells: Sequence[Cell]) -> str | None:
    """List the reasons of the uncertain `cells`, or return None if they have fewer than two."""
    reasons = Counter(describe_reason(cell.reason) for cell in cells if cell.status != "ok")
    if len(reasons) < 2:
        return None
    listing = "; ".join(f"{reason} ({count})" for reason, count in reasons.most_common())
    return f"{reasons.total()} of {len(cells)} cells are uncertain: {listing}"
