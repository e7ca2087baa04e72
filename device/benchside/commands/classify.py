"""`benchside classify`: classifies files and directories without a daemon."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click
import msgspec

from benchside.bundle.store import ModelStore
from benchside.commands.options import json_option, with_config
from benchside.commands.output_files import OutputFiles
from benchside.commands.printing import print_result
from benchside.commands.result_table import print_result_table
from benchside.config import Config
from benchside.errors import UsageError
from benchside.imaging.files import AnalysisInput, find_files
from benchside.inference.options import AnalysisOptions, Device
from benchside.inputs import StudyInput, collect_inputs, find_common_directory
from benchside.results import Result, escape_non_utf8
from benchside.runtime.progress import track_progress

if TYPE_CHECKING:
    from benchside.inference.model import Model


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--model", metavar="NAME|BUNDLE", help="Default: the config's default model, leukemia.")
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, with a row for each image or study.")
@click.option(
    "--overlay",
    type=click.Path(path_type=Path),
    metavar="FILE|DIR",
    help="Draw a field's cells or a scan's lesion: to this .png or .jpg for one image, or into this "
    "directory.",
)
@click.option(
    "--mask",
    type=click.Path(path_type=Path),
    metavar="FILE|DIR",
    help="Write a scan's lesion mask: to this .nii or .nii.gz for one scan, or into this directory.",
)
@click.option("--layout", type=click.Choice(["auto", "field", "cell"]), help="Whether images are fields.")
@click.option("--um-per-pixel", type=float, help="The scale of fields. Default: from the red cells.")
@click.option("--orientation", metavar="LAS", help="The axes of a volume whose header does not say.")
@click.option("--volume", type=int, metavar="N", help="Which volume of a 4-D series, from 0.")
@click.option("--register", type=click.Choice(["header", "rigid"]), help="Align a study's modalities.")
@click.option("--device", type=click.Choice(get_args(Device), case_sensitive=False), help="Default: auto.")
@with_config
def classify(
    paths: tuple[Path, ...],
    model: str | None,
    as_json: bool,
    as_csv: bool,
    overlay: Path | None,
    mask: Path | None,
    device: Device | None,
    config: Config,
    **overrides: Any,
) -> None:
    """Classify files or directories, with no daemon. Exits with 1 if any file is rejected."""
    if as_json and as_csv:
        raise UsageError("choose one of --json and --csv")
    name, bundle = ModelStore(config.data_directory).resolve_model(model or config.default_model)
    options = _apply_overrides(config.options, overrides)
    # The inference threads use every core, and NumPy imports faster without its own thread pool.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    inputs = collect_inputs(
        find_files(paths), bundle.manifest, options.limits, root=find_common_directory(paths)
    )
    outputs = OutputFiles(overlay, mask, bundle.manifest, options)
    outputs.validate(inputs)
    import cv2

    from benchside.environments.environment import get_cache_directory
    from benchside.inference.devices import open_backend
    from benchside.inference.model import load_model

    if len(inputs) > 1:
        cv2.setNumThreads(0)
    # Only one process can open a stick, and the stick in the system config belongs to the daemon.
    backend = open_backend(
        device or "auto", precision=config.precision, cache_directory=get_cache_directory() / "cpu", wait=True
    )
    statuses = set()

    def iter_results(loaded_model: "Model") -> Iterator[Result]:
        results = _map_in_order(
            inputs,
            lambda image_input: _classify_input(image_input, loaded_model, name, options, outputs),
            backend.thread_count,
        )
        for result in track_progress(results, "classifying", len(inputs)):
            statuses.add(result.status)
            yield result

    with closing(backend):
        results = iter_results(load_model(bundle, backend))
        if as_csv:
            print_result_table(map(_add_study_name, results, inputs))
        else:
            for result in results:
                print_result(result, name=result.source, as_json=as_json)
    sys.exit(int("rejected" in statuses))


def _add_study_name(result: Result, image_input: AnalysisInput) -> Result:
    """Return `result` with a study's name, which its mask has too, as its specimen."""
    if not isinstance(image_input, StudyInput):
        return result
    return msgspec.structs.replace(result, specimen=escape_non_utf8(image_input.stem))


def _apply_overrides(options: AnalysisOptions, overrides: dict[str, Any]) -> AnalysisOptions:
    sections = msgspec.to_builtins(options)
    for section in ("fields", "volumes"):
        sections[section] |= {
            key: overrides[key] for key in sections[section] if overrides.get(key) is not None
        }
    try:
        return msgspec.convert(sections, AnalysisOptions)
    except msgspec.ValidationError as error:
        raise UsageError(str(error)) from None


def _map_in_order(
    inputs: list[AnalysisInput], classify_input: Callable[[AnalysisInput], Result], thread_count: int
) -> Iterator[Result]:
    with ThreadPoolExecutor(thread_count) as pool:
        futures: deque[Future[Result]] = deque()
        for image_input in inputs:
            futures.append(pool.submit(classify_input, image_input))
            if len(futures) > 4 * thread_count:
                yield futures.popleft().result()
        while futures:
            yield futures.popleft().result()


def _classify_input(
    image_input: AnalysisInput, model: "Model", name: str, options: AnalysisOptions, outputs: OutputFiles
) -> Result:
    from benchside.inference.direct import classify_input

    result, data = classify_input(model, name, image_input.path, image_input.read, options)
    if result.status != "rejected":
        outputs.write(image_input.stem, data, result)
    return result
