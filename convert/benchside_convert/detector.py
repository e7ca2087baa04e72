"""Converts a cell detector, and writes a copy of a smear model's bundle that has it."""

import contextlib
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from benchside.bundle.bundle import Bundle, open_bundle
from benchside.bundle.manifest import NetworkFiles
from benchside.errors import UsageError
from benchside.inference.local import LocalBackend
from benchside.inference.selftest import record_int8_outputs
from benchside.kinds.smear.detection import maps
from benchside.kinds.smear.spec import DETECTOR, SMALL_DETECTOR
from benchside.kinds.smear.synthetic import CELL_TYPES, draw_field
from benchside_convert import probes
from benchside_convert.deploy import resize_input
from benchside_convert.extension import BundleExtension, extend_bundle
from benchside_convert.networks import CaffeRunner, convert_network, run_stacked
from benchside_convert.reference import ReferenceNet
from benchside_convert.source import ModelSource

Tiles = NDArray[np.uint8]
_TILE_SIDES = {DETECTOR: maps.TILE_SIDE, SMALL_DETECTOR: maps.SMALL_TILE_SIDE}
# The INT8 gate: the most that a centre's probability, and a tile's relative scale, may differ from Caffe's.
_MAX_PROBABILITY_ERROR, _MAX_SCALE_ERROR = 0.1, 0.03


def add_detector(
    source: ModelSource, base: Bundle, output_directory: Path, *, tiles: Tiles | None, overwrite: bool = False
) -> Bundle:
    """Write `base` with the detector `source` to `output_directory`, or raise and write nothing.

    Half of the real `tiles` calibrate an INT8 IR, and the others test it.
    """
    if base.manifest.fields is None:
        raise UsageError(f"{base.directory} has no `fields` section, so it would never use a cell detector")
    with extend_bundle(base, list(_TILE_SIDES), output_directory, overwrite=overwrite) as extension:
        facts: dict[str, str] = {}
        for name, side in _TILE_SIDES.items():
            facts |= _convert_tile_network(
                source, extension, name, None if tiles is None else tiles[:, :side, :side]
            )
        extension.describe_source(source, "Cell detector", facts)
    return open_bundle(output_directory)


def _convert_tile_network(
    source: ModelSource, extension: BundleExtension, name: str, tiles: Tiles | None
) -> dict[str, str]:
    """Add the network `name` to `extension`, and return its rows for the model card."""
    side, facts = _TILE_SIDES[name], {}
    preparation = msgspec.structs.replace(source.preparation, width=side, height=side)
    deploy, temp_directory = resize_input(source.deploy, side, side), extension.directory.with_name(name)
    with contextlib.closing(ReferenceNet(deploy, source.weights, temp_directory)) as reference:
        (input_name,), runner = deploy.inputs, CaffeRunner(reference, preparation)
        files, checks = convert_network(
            runner,
            name,
            extension.directory,
            cases={input_name: np.stack([_draw_tile(seed, side) for seed in range(len(CELL_TYPES))])},
            extremes={input_name: probes.generate_extreme_images(preparation)},
        )
        if tiles is not None:
            files, facts[f"INT8 {name}"] = _add_int8(
                files, runner, extension.directory, np.ascontiguousarray(tiles)
            )
    extension.register_network(name, files, msgspec.to_builtins(checks))
    if files.int8:
        draft = Bundle(extension.directory, extension.manifest, "")
        record_int8_outputs(
            draft, name, LocalBackend().compile_network(extension.directory, files, int8=True)
        )
    return facts


def _add_int8(
    files: NetworkFiles, runner: CaffeRunner, directory: Path, tiles: Tiles
) -> tuple[NetworkFiles, str]:
    """Return `files` with an INT8 IR if one passes the gate, and the gate's result."""
    from benchside_convert.int8.quantiser import write_candidates  # NNCF takes seconds to import

    int8_path, test_tiles = directory / files.fp16.replace("fp16", "int8"), tiles[1::2]
    int8_files = msgspec.structs.replace(files, int8=int8_path.name)
    expected, summary = runner.run_cases({files.inputs[0]: test_tiles})[maps.MAPS], ""
    for _ in write_candidates(directory / files.fp16, int8_path, tiles[::2]):
        actual = run_stacked(LocalBackend().compile_network(directory, int8_files, int8=True), test_tiles)[
            maps.MAPS
        ]
        centres = np.s_[:, : maps.LOG_DIAMETER]
        errors = np.abs(maps.compute_sigmoid(actual[centres]) - maps.compute_sigmoid(expected[centres]))
        scale_error = max(
            abs(maps.read_scale(ours) / maps.read_scale(caffes) - 1)
            for ours, caffes in zip(actual, expected, strict=True)
        )
        summary = (
            f"on {len(test_tiles)} tiles, probabilities within {errors.max():.3f} of Caffe's, "
            f"and scales within {scale_error:.1%}"
        )
        if errors.max() <= _MAX_PROBABILITY_ERROR and scale_error <= _MAX_SCALE_ERROR:
            return int8_files, summary
    for suffix in (".xml", ".bin"):
        int8_path.with_suffix(suffix).unlink(missing_ok=True)
    return files, f"left out: {summary}; the gate is {_MAX_PROBABILITY_ERROR} and {_MAX_SCALE_ERROR:.0%}"


def _draw_tile(seed: int, side: int) -> Tiles:
    field = draw_field(
        [CELL_TYPES[seed]],
        seed=seed,
        width=maps.TILE_SIDE,
        height=maps.TILE_SIDE,
        um_per_pixel=maps.UM_PER_PIXEL,
    )
    return field.pixels[:side, :side]
