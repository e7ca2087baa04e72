"""Receive scan files that were uploaded together, and submit each study among them once.

The body is one line of JSON with each file's path and size, followed by the concatenated files.
"""

import asyncio
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Annotated

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from benchside.bundle.manifest import Manifest
from benchside.bundle.store import ModelStore
from benchside.client.control import SubmitRequest, get_status, send_request
from benchside.errors import BenchsideError, InputRejectedError
from benchside.imaging.containers import detect_container
from benchside.imaging.files import AnalysisInput, find_files
from benchside.imaging.limits import MIB
from benchside.inputs import collect_inputs
from benchside.kinds.scan.scratch import create_scratch_directory
from benchside.kinds.scan.studies.cohort import ScanInput
from benchside.kinds.scan.volumes.naming import get_stem, is_generic_name, is_volume_name
from benchside.kinds.scan.volumes.packing import MAX_STUDY_FILES
from benchside.page.actions import UPLOAD_TIMEOUT_S, UploadQuery, render_result_card
from benchside.page.resources import Resources, get_resources
from benchside.reasons import Reason

_FileList = Annotated[
    list[tuple[str, Annotated[int, msgspec.Meta(ge=0)]]],
    msgspec.Meta(min_length=1, max_length=MAX_STUDY_FILES),
]
_MAX_FILE_LIST_BYTES = 4 * MIB
# A study's unused series are discarded only here, so an upload may be larger than what is analysed.
_MAX_VOLUMES_PER_UPLOAD = 2


async def submit_studies(request: Request) -> Response:
    resources = get_resources(request)
    upload = msgspec.convert(dict(request.query_params), UploadQuery)
    async with request.app.state.uploads:
        with tempfile.TemporaryFile() as body:
            await asyncio.wait_for(
                _spool_body(request, body, resources.options.limits.volume_mib), UPLOAD_TIMEOUT_S
            )
            cards = await run_in_threadpool(lambda: list(_analyse_studies(resources, upload, body)))
    return JSONResponse({"html": "".join(cards)})


async def _spool_body(request: Request, body: IO[bytes], volume_mib: float) -> None:
    def check_size(size_bytes: int) -> None:
        if size_bytes > (max_mib := _MAX_VOLUMES_PER_UPLOAD * volume_mib) * MIB:
            raise InputRejectedError(
                Reason.TOO_LARGE, f"the files have over {max_mib:g} MiB; drop one study or series at a time"
            )

    check_size(int(request.headers.get("content-length", 0)))
    async for chunk in request.stream():
        check_size(body.tell() + len(chunk))
        body.write(chunk)
    body.seek(0)


def _analyse_studies(resources: Resources, upload: UploadQuery, body: IO[bytes]) -> Iterator[str]:
    """Submit each study in `body` to the daemon, and yield the HTML card of its result.

    A study is named by its directories or its file, or else by `upload.name`.
    """
    # The name is a directory's while the files are grouped.
    name = upload.name.replace("/", "-").replace("\0", "").strip(". ")
    name = name if name and not is_generic_name(name) else "study"
    with create_scratch_directory() as scratch:
        root = scratch.path / name
        _unpack_files(body, root, resources)
        scan_model, studies = _collect_studies(find_files([root]), root, upload.model, resources)
        for study in studies:
            try:
                with resources.jpeg_cache.large_input_lock:
                    data = study.read()
            except InputRejectedError as rejection:
                template = resources.templates.get_template("scan/unread.html")
                yield template.render(name=study.stem, message=rejection.message)
                continue
            suffix = "" if study.path.is_dir() else study.path.name.removeprefix(_get_file_stem(study.path))
            model = upload.model if _is_other_archive(data) else scan_model
            submission = SubmitRequest(model, upload.specimen.strip() or None, study.stem + suffix, data)
            yield render_result_card(
                resources, send_request(resources.data_directory, submission, timeout_s=600)
            )


def _is_other_archive(data: bytes) -> bool:
    """Return whether `data` is a zip without a scan, which the selected model is to reject."""
    from benchside.kinds.scan.volumes.study import contains_scans

    with suppress(InputRejectedError):
        return detect_container(data) == "zip" and not contains_scans(data)
    return True


def _get_file_stem(path: Path) -> str:
    return get_stem(path.name) if is_volume_name(path.name) else path.stem


def _collect_studies(
    files: Sequence[Path], root: Path, selected_model: str, resources: Resources
) -> tuple[str, list[AnalysisInput]]:
    """Return the first candidate model that takes any of the studies in `files`, and its inputs."""
    attempts = []
    for model, manifest in _list_candidate_models(selected_model, resources):
        studies = collect_inputs(files, manifest, resources.options.limits, root=root)
        if any(isinstance(study, ScanInput) and study.contrast != "other" for study in studies):
            return model, studies
        attempts.append((model, studies))
    return attempts[0]


def _list_candidate_models(selected_model: str, resources: Resources) -> list[tuple[str, Manifest | None]]:
    """Return `selected_model`. If it is only the default, return the served MRI models, if there are any."""
    store, manifests = ModelStore(resources.data_directory), {}
    status = get_status(resources.data_directory)
    other_models = (status.models or store.list_names()) if selected_model == status.default_model else ()
    for model in (selected_model, *other_models):
        with suppress(BenchsideError):
            manifests[model] = store.open_current(model).manifest
    mri_configs = {model: manifest.mri for model, manifest in manifests.items() if manifest.mri}
    # A file that declares no contrast goes to a model that reads the whole scan, and checks its contrast.
    models = sorted(mri_configs, key=lambda model: (model != selected_model, not mri_configs[model].lesions))
    return [(model, manifests.get(model)) for model in models or [selected_model]]


def _unpack_files(body: IO[bytes], output_directory: Path, resources: Resources) -> None:
    for name, size in msgspec.json.decode(body.readline(_MAX_FILE_LIST_BYTES), type=_FileList):
        resources.options.limits.check_file_size(size)
        path_parts = [part for part in name.split("/") if part.strip(".")]
        if len(content := body.read(size)) < size or not path_parts:
            raise HTTPException(400, "the upload did not arrive whole")
        try:
            path = output_directory.joinpath(*path_parts)
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(content)
        except (OSError, ValueError):
            raise HTTPException(400, "a file's name is there twice, or cannot be stored") from None
