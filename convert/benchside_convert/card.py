"""Writes a bundle's model card: the author's description, and the measurements from conversion."""

from pathlib import Path

from benchside.bundle.manifest import Manifest
from benchside_convert.reference import FP16_MAX
from benchside_convert.source import ModelSource

_DISCLAIMER = "A research tool and no medical device. It suggests; a person decides."
_DEFAULT_DESCRIPTION = "Nothing is recorded of this model's training data, licence or accuracy."
_MAX_LABELS = 40


def write_card(path: Path, source: ModelSource, manifest: Manifest) -> None:
    description = source.card.strip() or _DEFAULT_DESCRIPTION
    parts = [
        f"# {_format_inline_code(source.name)}",
        *([] if "medical device" in description else [_DISCLAIMER]),
        *source.notes,
        description,
    ]
    parts += ["## Bundle", format_table(describe_bundle(manifest))]
    if manifest.guard and manifest.guard.notes:
        parts += ["## Guard", *manifest.guard.notes]
    path.write_text("\n\n".join(parts) + "\n", "utf-8")


def describe_bundle(manifest: Manifest) -> dict[str, str]:
    """Return the model card's table rows, by heading, for the `manifest` of a newly converted bundle."""
    preparation, provenance = manifest.preparation, manifest.provenance
    crop_description = (
        "the whole picture"
        if preparation.crop is None
        else f"the centre {preparation.crop:.0%} of the picture"
    )
    mean = "a mean image" if provenance.get("mean_image") else _format_numbers(preparation.mean)
    rows = {
        "Labels": ", ".join(map(_format_inline_code, manifest.labels[:_MAX_LABELS]))
        + (", ..." if manifest.labels[_MAX_LABELS:] else ""),
        "Input": f"{crop_description} at {preparation.width}x{preparation.height}, "
        f"{preparation.channels.upper()}; "
        f"less {mean}, times {_format_numbers(preparation.scale)}",
    }
    for name, checks in provenance["checks"].items():
        rows[f"Network {name}"] = (
            f"{checks['parameters']:,} parameters; FP16 IR within {checks['error']:.3%} of Caffe on "
            f"{checks['cases']} inputs; activations up to {checks['peak_activation']:,.0f} of FP16's "
            f"{FP16_MAX:,.0f}; compiles for the Myriad X"
        )
    rows["File to probabilities"] = f"within {provenance['probability_difference']:.4f} of Caffe"
    rows["Guard"] = (
        "fitted from the model's data"
        if manifest.guard
        else "none, so results say `guarded: false`; `convert --data` fits one"
    )
    rows["INT8"] = provenance["int8"]["summary"] if "int8" in provenance else "not tried"
    optimizer = next(iter(provenance["checks"].values()))["model_optimizer"]
    rows["Made by"] = (
        f"Benchside {provenance['benchside']}, Caffe {provenance['caffe']}, Model Optimizer {optimizer}"
    )
    rows["Caffemodel SHA-256"] = provenance["weights_sha256"]
    return rows


def format_table(rows: dict[str, str]) -> str:
    lines = (f"| {name} | {value.replace('|', chr(92) + '|')} |" for name, value in rows.items())
    return "\n".join(["| | |", "| --- | --- |", *lines])


def _format_inline_code(text: str) -> str:
    """Format user-supplied `text` as inline code, so that Markdown does not parse it as markup."""
    return "`" + " ".join(text.replace("`", "'").split()) + "`"


def _format_numbers(values: tuple[float, ...]) -> str:
    return ", ".join(f"{value:.5g}" for value in values)
