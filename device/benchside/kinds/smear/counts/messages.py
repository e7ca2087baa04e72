"""Format a count's `message`. No text here may read as an all-clear."""

from benchside.kinds.smear.counts.count import Differential, SpecimenCount, UnreviewedImages
from benchside.summary import pluralise, round_percent


def format_count_message(count: SpecimenCount) -> str:
    if count.voided:
        return "Voided: this count is withdrawn, and none of its versions is valid."
    sentences = ["Partial: other boards may hold more of this specimen."] if count.partial else []
    if count.differential:
        sentences.append(format_differential_message(count.differential))
    elif count.uncertain:
        sentences.append(f"{pluralise(count.uncertain, 'uncertain image')} to review.")
    elif count.counts:
        sentences.append("Images are counted by label, which rules nothing out.")
    else:
        sentences.append("There is nothing to count yet, which rules nothing out.")
    if count.rejected_images:
        sentences.append(f"{pluralise(count.rejected_images, 'image')} could not be read, and may hold more.")
    if count.unchecked_fields:
        sentences.append(
            f"No white cell was found in {pluralise(count.unchecked_fields, 'field')}, which may hold one."
        )
    if count.replaced_images:
        sentences.append(
            f"{pluralise(count.replaced_images, 'image')} gave way to a later file of the same name."
        )
    if count.new_lab:
        sentences.append(
            "This microscope is new to the model, which is why it doubts so many cells. "
            "Once some are reviewed, `benchside adapt` fits it to this lab."
        )
    return " ".join(sentences)


def format_differential_message(differential: Differential) -> str:
    flag_cells, threshold_text = differential.flag_cells, f"the {differential.flag_percent:g}% level"
    *others, last = (label.replace("_", " ") for label in differential.flag_labels)
    label_text = f"{', '.join(others)} or {last}" if others else last
    fraction_text = "" if flag_cells.share is None else f" ({round_percent(flag_cells.share)}%)"
    count_text = (
        f"{flag_cells.count} of {pluralise(differential.white_cells, 'white cell')}{fraction_text} counted "
        f"as {label_text}"
    )
    sentences = []
    if differential.flagged and 100 * (flag_cells.share or 0) < differential.flag_percent - 1e-6:
        likely_text = f"{pluralise(differential.likely_flag_cells, 'uncertain cell')} most likely are too"
        sentences.append(f"Flagged: {count_text}, and {likely_text}. Together they reach {threshold_text}.")
    elif differential.flagged:
        sentences.append(f"Flagged: {count_text}, which reaches {threshold_text}.")
    elif differential.could_be_flagged:
        not_ruled_out_text = (
            f", and that is not ruled out for {differential.not_ruled_out} more"
            if differential.not_ruled_out
            else ""
        )
        sentences.append(
            f"Review needed: {count_text}{not_ruled_out_text}. A review could take it to {threshold_text}."
        )
    elif differential.enough_cells:
        sentences.append(f"Not flagged: {count_text}, below {threshold_text}.")
    if not differential.enough_cells:
        sentences.append(
            f"Too few cells to judge: {differential.white_cells} of the {differential.min_cells} needed."
        )
    if not differential.flagged:
        sentences.append("This does not rule out leukemia.")
    return " ".join(sentences)


def format_unreviewed_message(unreviewed: UnreviewedImages, *, signed: bool) -> str:
    cause = "after a signature" if signed else "after a long pause, perhaps for another patient"
    sentence = f"Unreviewed: this count leaves out {pluralise(unreviewed.images, 'image')} that came {cause}."
    if unreviewed.flag_cells:
        sentence += (
            f" The model sees {pluralise(unreviewed.flag_cells, 'cell')} there that would count towards the "
            "flag."
        )
    return sentence


def format_sharing_message(names: list[str]) -> str:
    return f"Check the patient: some of the same images are counted in {', '.join(names)}."
