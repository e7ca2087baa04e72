"""Build an adapted bundle from a model and a lab's cells, if cross-validation shows a gain."""

import shutil
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import msgspec
import numpy as np
from msgspec.structs import replace

from benchside.bundle.bundle import MODEL_CARD_FILE, Bundle, seal_bundle
from benchside.bundle.guard import ADAPTED_ARRAYS_FILE, EXEMPLAR_FEATURES_KEY
from benchside.bundle.store import ModelStore
from benchside.errors import DataError
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.kinds.smear.adaptation import MIN_CELLS, MIN_SPECIMENS
from benchside.kinds.smear.adaptation.cross_validation import cross_validate
from benchside.kinds.smear.adaptation.dataset import LabDataset, build_dataset
from benchside.kinds.smear.adaptation.lab import CELL_KEYS_ARRAY, add_lab, fit_lab
from benchside.kinds.smear.adaptation.report import AdaptationReport, build_report
from benchside.kinds.smear.adaptation.sources import LabelledImage
from benchside.kinds.smear.spec import FieldOptions

_CARD_HEADING = "\n## Adapted to one lab\n\n"


class AdaptationOrigin(msgspec.Struct, frozen=True):
    """The value of `adapted` in an adapted bundle's provenance."""

    version: str
    """The version of the model that was adapted."""
    bundled: bool


def select_base_bundle(store: ModelStore, name: str, bundle: Bundle) -> tuple[Bundle, bool]:
    """Return the bundle to adapt in place of `bundle`, and whether it is the one shipped with Benchside.

    An adaptation of a shipped model is redone on the version shipped with this release.
    """
    origin = bundle.manifest.provenance.get("adapted")
    if store.is_bundled(name):
        shipped_bundle = store.open_bundled(name)
        if shipped_bundle.version == bundle.version or (origin and origin["bundled"]):
            return shipped_bundle, True
    return bundle, False


def adapt_bundle(
    base_bundle: Bundle,
    labelled_images: Sequence[LabelledImage],
    field_options: FieldOptions,
    output_directory: Path,
    *,
    is_bundled: bool,
    served_bundle: Bundle | None = None,
) -> AdaptationReport:
    """Adapt `base_bundle` to `labelled_images`, and return a report that compares it with `served_bundle`.

    The new bundle is written to the empty `output_directory`, unless the report has a `refusal`.
    """
    _check_sample_size(
        [
            (labelled_image.specimen or labelled_image.name)
            for labelled_image in labelled_images
            for cell_label in labelled_image.cell_labels
            if cell_label.is_human_labelled
        ],
        [],
    )
    guard_config = base_bundle.manifest.guard
    if guard_config:
        guard_config = replace(guard_config, labs=tuple(lab for lab in guard_config.labs if not lab.adapted))
    unadapted_bundle = Bundle(
        base_bundle.directory, replace(base_bundle.manifest, guard=guard_config), base_bundle.version
    )
    with closing(LocalBackend(thread_count=1)) as backend:
        model = load_model(unadapted_bundle, backend)
        if (
            guard_config is None
            or EXEMPLAR_FEATURES_KEY not in model.guard.arrays
            or base_bundle.manifest.annotation
        ):
            raise DataError(
                "this model cannot be adapted: its bundle stores no exemplar features. "
                "If it is a classifier with pooled features, `benchside convert` its run again"
            )
        served_bundle = served_bundle or base_bundle
        served_model = (
            load_model(served_bundle, backend) if "adapted" in served_bundle.manifest.provenance else None
        )
        dataset = build_dataset(model, labelled_images, field_options, served_model)
    _check_sample_size(
        [cell.specimen for cell in dataset.cells if cell.is_human_labelled], _describe_skipped_cells(dataset)
    )
    served_keys = served_model.guard.arrays.get(CELL_KEYS_ARRAY, ()) if served_model else ()
    validation = cross_validate(model, guard_config, dataset, set(map(int, served_keys)))
    report = build_report(
        validation,
        dataset,
        base_bundle.manifest.labels,
        guard_config.critical.label if guard_config.critical else None,
    )
    if report.refusal:
        return report
    lab, arrays = fit_lab(model, guard_config, dataset.cells, dataset.scale)
    lab = replace(lab, min_confidence=validation.min_confidence, floor=validation.floor)
    for name in base_bundle.manifest.checksums:
        shutil.copyfile(base_bundle.directory / name, output_directory / name)
    np.savez(output_directory / ADAPTED_ARRAYS_FILE, allow_pickle=False, **arrays)
    card = (
        (output_directory / MODEL_CARD_FILE).read_text("utf-8").partition(_CARD_HEADING)[0]
        if (output_directory / MODEL_CARD_FILE).exists()
        else ""
    )
    (output_directory / MODEL_CARD_FILE).write_text(f"{card}{_CARD_HEADING}{report.to_markdown()}\n", "utf-8")
    origin = base_bundle.manifest.provenance.get("adapted") or msgspec.to_builtins(
        AdaptationOrigin(base_bundle.version, is_bundled)
    )
    provenance = base_bundle.manifest.provenance | {"adapted": origin}
    seal_bundle(
        output_directory,
        replace(base_bundle.manifest, guard=add_lab(guard_config, lab), provenance=provenance),
    )
    return report


def _describe_skipped_cells(dataset: LabDataset) -> list[str]:
    return [f"{count:,} were left out: {cause}" for cause, count in dataset.skipped_counts.most_common(3)]


def _check_sample_size(specimens: Sequence[str], causes: Sequence[str]) -> None:
    """Raise `DataError` for too little data. `specimens` has the specimen of each human-labelled cell."""
    if len(specimens) < MIN_CELLS or len(set(specimens)) < MIN_SPECIMENS:
        message = (
            f"adapting needs {MIN_CELLS} cells that a person has labelled or confirmed, from "
            f"{MIN_SPECIMENS} specimens or more, and has {len(specimens)} from {len(set(specimens))}"
        )
        raise DataError("; ".join((message, *causes)))
