"""Evaluates a bundle with the appliance's own code: preparation, OpenVINO and guard."""

from contextlib import closing

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from benchside.bundle.bundle import Bundle
from benchside.bundle.guard import GuardConfig
from benchside.errors import BundleError, InputRejectedError
from benchside.inference.local import LocalBackend, Precision
from benchside.inference.model import Model, load_model
from benchside.inference.network import Outputs
from benchside.inference.options import AnalysisOptions
from benchside.kinds.scan.analysis import score_slices
from benchside.kinds.smear.analysis import analyse_field
from benchside.kinds.smear.spec import FieldOptions
from benchside.reasons import Reason
from benchside.results import Answer
from benchside_training.datasets.samples import Sample
from benchside_training.evaluation.cases import (
    Batch,
    EvaluationResults,
    FoldResult,
    ModelOutput,
    SampleReader,
    collect_cases,
)
from benchside_training.evaluation.data_selection import (
    EvaluationData,
    map_to_model_labels,
    select_unseen_samples,
)
from benchside_training.guarding.fingerprints import read_fingerprints
from benchside_training.runs.history import TrainingHistory

# For reports only: a labelled single-cell image was detected as a field. The appliance never gives it.
_SEVERAL_CELLS = Reason("several_cells")


class _Provenance(msgspec.Struct):
    merge: dict[str, str] = {}
    warnings: list[str] = []
    history: TrainingHistory | None = None


def evaluate_bundle(
    name: str, bundle: Bundle, evaluation_data: EvaluationData, *, precision: Precision = "auto"
) -> EvaluationResults:
    manifest, guard = bundle.manifest, bundle.manifest.guard or GuardConfig()
    try:
        provenance = msgspec.convert(manifest.provenance, _Provenance)
    except msgspec.ValidationError as error:
        raise BundleError(f"the provenance of {bundle.directory} is damaged: {error}") from None
    dataset = map_to_model_labels(
        evaluation_data.read_dataset(manifest.mri, {}), manifest.labels, provenance.merge
    )
    reader = SampleReader(manifest.preparation)
    with closing(LocalBackend(precision=precision)) as backend:
        model = load_model(bundle, backend)

        def predict_batch(batch: Batch) -> list[ModelOutput]:
            return [
                ModelOutput(_recover_logits(answer), outputs.arrays.get("features"), answer)
                for answer, outputs in _infer_batch(model, batch)
            ]

        selection = select_unseen_samples(dataset.samples, read_fingerprints(bundle), reader)
        cases = collect_cases(reader.iter_prepared_images(selection.samples, "Scoring"), predict_batch)
    precisions = sorted({str(case.answer.precision) for case in cases if case.answer})
    no_guard_warning = (
        "This bundle has no guard: its probabilities are not calibrated. Convert it with --data."
    )
    return EvaluationResults(
        name=name,
        labels=manifest.labels,
        critical_label=guard.critical.label if guard.critical else None,
        fold_results=[FoldResult(cases)],
        reader=reader,
        mri=manifest.mri,
        is_unseen=selection.is_unseen,
        facts={
            "model": f"bundle {name}, version {bundle.version}, on the CPU in {', '.join(precisions)}",
            "data": f"{dataset.root.name}: {selection.description}",
        },
        warnings=[
            *selection.warnings,
            *dataset.warnings,
            *provenance.warnings,
            *([] if manifest.guard else [no_guard_warning]),
        ],
        histories={name: provenance.history} if provenance.history else {},
    )


def _infer_batch(model: Model, batch: Batch) -> list[tuple[Answer, Outputs]]:
    if model.manifest.mri:
        return score_slices(model, [sample.load_image() for sample, _ in batch])
    images = [image for _, image in batch]
    early_answers = model.find_early_answers(images)
    return [
        (_apply_field_analysis(model, sample, early_answer or model.build_answer(image, outputs)), outputs)
        for (sample, image), early_answer, outputs in zip(
            batch, early_answers, model.infer(images), strict=True
        )
    ]


def _apply_field_analysis(model: Model, sample: Sample, whole_image_answer: Answer) -> Answer:
    """Analyse a smear as the appliance does, with no option except a scale from the table.

    `whole_image_answer` is the answer for the image as it is. It supplies the label where the analysis gives
    none.
    """
    if model.manifest.fields is None:
        return whole_image_answer
    try:
        options = AnalysisOptions(fields=FieldOptions(um_per_pixel=sample.um_per_pixel))
        answer = analyse_field(model, sample.load_image(), options) or whole_image_answer
    except InputRejectedError as rejection:
        return replace(
            whole_image_answer, status="rejected", reason=rejection.reason, message=rejection.message
        )
    if answer.cells is None:
        return answer
    if len(answer.cells) != 1:
        return replace(
            whole_image_answer, status="uncertain", reason=_SEVERAL_CELLS if answer.cells else answer.reason
        )
    cell = answer.cells[0]
    return replace(
        answer, status=cell.status, label=cell.label, probabilities=cell.probabilities, reason=cell.reason
    )


def _recover_logits(answer: Answer) -> NDArray[np.float32]:
    """Return the log of the served probabilities, which include an adapted model's correction."""
    return np.asarray(np.log(np.array(list((answer.probabilities or {}).values())) + 1e-7), np.float32)
