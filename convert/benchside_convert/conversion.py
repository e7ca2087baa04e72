"""Converts a `ModelSource` to a verified bundle.

The bundle is built in a temporary directory, and published only after every check has passed.
"""

import contextlib
import shutil
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace

from benchside import __version__
from benchside.bundle.bundle import MANIFEST_FILE, MODEL_CARD_FILE, Bundle, open_bundle, seal_bundle
from benchside.bundle.guard import GuardConfig
from benchside.bundle.manifest import BUNDLE_FORMAT, MAIN_NETWORK, Manifest
from benchside.environments.lock import compute_file_sha256
from benchside.errors import BundleError, DataError, UsageError
from benchside.guard.confidence import softmax
from benchside.imaging.decode import decode_image
from benchside.imaging.preprocessing import preprocess_image
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.inference.network import Network
from benchside_convert import probes
from benchside_convert.caffe import schema
from benchside_convert.card import write_card
from benchside_convert.deploy import DEPLOY_FILENAME
from benchside_convert.networks import CaffeRunner, convert_network
from benchside_convert.reference import ReferenceNet
from benchside_convert.source import ModelSource, PreparedImages
from benchside_convert.weight_recovery import write_layers

# Enough real images to expose a defect that generated images miss, and few enough to be fast in Caffe.
_REAL_CASE_COUNT = 32


@dataclass(frozen=True, kw_only=True)
class CalibrationData:
    """Real data for a model, used to fit its guard and optionally to build an INT8 IR."""

    training: PreparedImages
    validation: PreparedImages
    fit_guard: Callable[[Network], tuple[GuardConfig, Mapping[str, bytes]]]
    """Returns the manifest's guard section, and files for the bundle by name."""
    int8: bool = True


def check_destination(output_directory: Path, *, overwrite: bool = False) -> None:
    """Raise `UsageError` if writing a bundle to `output_directory` would fail or destroy data.

    It runs first, so that the error does not come after all the work.
    """
    if output_directory.exists() and (not output_directory.is_dir() or any(output_directory.iterdir())):
        if not (output_directory / MANIFEST_FILE).is_file():
            raise UsageError(f"{output_directory} exists and is not a bundle; choose another --out")
        if not overwrite:
            raise UsageError(
                f"{output_directory} already holds a bundle; choose another --out, or give --force"
            )
        unexpected_files = {path.name for path in output_directory.iterdir()} - {
            MANIFEST_FILE,
            *open_bundle(output_directory).manifest.checksums,
        }
        if unexpected_files:
            raise UsageError(
                f"{output_directory} contains {min(unexpected_files)}, which is not a bundle file; choose "
                "another --out"
            )


def convert_model(
    source: ModelSource,
    output_directory: Path,
    *,
    calibration_data: CalibrationData | None = None,
    overwrite: bool = False,
    report_step: Callable[[str], None] = lambda step: None,
) -> Bundle:
    """Convert `source` to a bundle in `output_directory`, or raise and write nothing.

    `report_step` is called with a description of each step as it starts.
    """
    check_destination(output_directory, overwrite=overwrite)
    with tempfile.TemporaryDirectory(prefix="benchside-convert-") as name:
        temp_directory, bundle_directory = Path(name), Path(name, "bundle")
        bundle_directory.mkdir()
        report_step("Loading the net in Caffe")
        with contextlib.closing(
            ReferenceNet(source.deploy, source.weights, temp_directory / "caffe")
        ) as reference:
            caffe_runner = CaffeRunner(reference, source.preparation, source.mean_residual)
            report_step("Running the Model Optimizer and the Myriad X compiler")
            manifest = _convert_networks(source, caffe_runner, bundle_directory, calibration_data)
            report_step("Checking the pipeline from file bytes to probabilities")
            difference = _check_probabilities(seal_bundle(bundle_directory, manifest), caffe_runner)
            manifest = _add_provenance(manifest, probability_difference=round(difference, 6))
            if calibration_data is not None:
                manifest = _add_guard_and_int8(
                    calibration_data, source, caffe_runner, manifest, bundle_directory, report_step
                )
        write_layers(bundle_directory, manifest.networks[MAIN_NETWORK].fp16, source.weights)
        for path in source.files:
            shutil.copyfile(path, bundle_directory / path.name)
        net = schema.create_message("NetParameter", name=source.name, layer=source.deploy.net.layer)
        schema.write_text(bundle_directory / DEPLOY_FILENAME, net)
        write_card(bundle_directory / MODEL_CARD_FILE, source, manifest)
        load_model(seal_bundle(bundle_directory, manifest), LocalBackend(precision="float"))
        publish_bundle(bundle_directory, output_directory.resolve())
    return open_bundle(output_directory)


def _convert_networks(
    source: ModelSource,
    caffe_runner: CaffeRunner,
    bundle_directory: Path,
    calibration_data: CalibrationData | None,
) -> Manifest:
    reference = caffe_runner.reference
    logits = reference.deploy.outputs["logits"]
    if reference.sizes[logits] != len(source.labels):
        layer = next(layer for layer in reference.deploy.net.layer if logits in layer.top)
        raise DataError(
            f"layer '{layer.name}' gives {reference.sizes[logits]:,} scores, "
            f"and there are {len(source.labels):,} labels"
        )
    (input_name,) = reference.deploy.inputs
    images = [preprocess_image(image, source.preparation) for image in probes.generate_probe_images()]
    if calibration_data is not None:
        training_images = calibration_data.training.images
        images += list(training_images[:: -(-len(training_images) // _REAL_CASE_COUNT)])
    extremes = {input_name: probes.generate_extreme_images(source.preparation)}
    results = {
        MAIN_NETWORK: convert_network(
            caffe_runner,
            MAIN_NETWORK,
            bundle_directory,
            cases={input_name: np.stack(images)},
            extremes=extremes,
        )
    }
    for name, network in source.networks.items():
        with contextlib.closing(
            ReferenceNet(network.deploy, network.weights, reference.temp_directory / name)
        ) as extra_reference:
            results[name] = convert_network(
                CaffeRunner(extra_reference), name, bundle_directory, cases=network.cases
            )
    return Manifest(
        format=BUNDLE_FORMAT,
        labels=source.labels,
        preparation=source.preparation,
        networks={name: files for name, (files, _) in results.items()},
        fields=source.fields,
        mri=source.mri,
        annotation=source.annotation,
        provenance={
            "name": source.name,
            **source.provenance,
            "critical_label": source.critical_label,
            "weights_sha256": compute_file_sha256(source.weights),
            "benchside": __version__,
            "caffe": reference.caffe_version,
            "checks": {name: msgspec.to_builtins(checks) for name, (_, checks) in results.items()},
        },
    )


def _check_probabilities(bundle: Bundle, caffe_runner: CaffeRunner) -> float:
    """Return the maximum difference between the probabilities of `bundle` and of Caffe.

    The appliance's own code decodes the files, and Caffe gets the pixels that were encoded in them. Raise
    `BundleError` if a difference exceeds the tolerance.
    """
    images = probes.generate_probe_images()
    model = load_model(bundle, LocalBackend())
    answers = model.classify([decode_image(probes.encode_png(image)) for image in images])
    prepared = np.stack([preprocess_image(image, bundle.manifest.preparation) for image in images])
    expected = caffe_runner.run_cases(dict.fromkeys(caffe_runner.reference.deploy.inputs, prepared))["logits"]
    max_difference = 0.0
    for answer, logits in zip(answers, expected, strict=True):
        actual = np.array(list((answer.probabilities or {}).values()))
        difference = float(np.abs(actual - softmax(logits.ravel().tolist(), 1.0)).max())
        # FP16 weights preserve three digits of a logit, so the larger the logits, the more a near tie may
        # shift.
        tolerance = 0.01 + 5e-4 * float(np.abs(logits).max())
        if not difference <= tolerance:
            raise BundleError(
                f"the bundle disagrees with Caffe: from the same file, a probability differs by "
                f"{difference:.3f}, and {tolerance:.3f} is allowed"
            )
        max_difference = max(max_difference, difference)
    return max_difference


def _add_guard_and_int8(
    calibration_data: CalibrationData,
    source: ModelSource,
    caffe_runner: CaffeRunner,
    manifest: Manifest,
    bundle_directory: Path,
    report_step: Callable[[str], None],
) -> Manifest:
    report_step("Fitting the guard")
    guard, files = calibration_data.fit_guard(
        LocalBackend().compile_network(bundle_directory, manifest.networks[MAIN_NETWORK])
    )
    for name, content in files.items():
        (bundle_directory / name).write_bytes(content)
    manifest = replace(manifest, guard=guard)
    # An additional network reads the features, and the INT8 gate cannot measure the effect on that network.
    if not calibration_data.int8 or source.networks:
        return manifest
    from benchside_convert.int8.gate import add_int8  # scikit-learn is slow to import

    report_step("Trying INT8")
    bundle = seal_bundle(bundle_directory, manifest)
    files_with_int8, gate_result = add_int8(
        bundle, caffe_runner, calibration_data.training, calibration_data.validation, source.critical_label
    )
    return _add_provenance(
        replace(manifest, networks={MAIN_NETWORK: files_with_int8}), int8=msgspec.to_builtins(gate_result)
    )


def _add_provenance(manifest: Manifest, **entries: Any) -> Manifest:
    return replace(manifest, provenance=manifest.provenance | entries)


def publish_bundle(bundle_directory: Path, output_directory: Path) -> None:
    """Copy `bundle_directory` next to `output_directory`, then rename it, so that it appears atomically."""
    output_directory.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(
        dir=output_directory.parent, prefix=f".{output_directory.name}-"
    ) as staging_directory:
        shutil.copytree(bundle_directory, Path(staging_directory, "new"))
        if (output_directory / MANIFEST_FILE).exists():
            output_directory.rename(Path(staging_directory, "old"))
        Path(staging_directory, "new").rename(output_directory)
