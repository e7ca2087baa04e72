"""The page on which a reviewer adapts a model to the lab, or rolls an adaptation back."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from benchside.bundle.store import ModelStore
from benchside.client.control import get_status
from benchside.kinds.smear.web.adaptation_runner import AdaptationRunner
from benchside.page.resources import get_resources


def show_adaptation(runner: AdaptationRunner, request: Request) -> Response:
    model, version = _get_served_model(request)
    job = runner.latest_job
    is_job_current = job and job.model == model and job.version in (None, version)
    return get_resources(request).render_template(
        request,
        "smear/adapt.html",
        model=model,
        version=version,
        is_adapted=_is_adapted(request, model),
        job=job if is_job_current else None,
    )


def change_adaptation(runner: AdaptationRunner, request: Request) -> Response:
    if request.state.user is None:
        raise HTTPException(401, "log in to adapt a model")
    model, version = _get_served_model(request)
    if "rollback" not in request.query_params:
        runner.start(model, request.state.user, switch="switch" in request.query_params)
    elif request.query_params["rollback"] == version and _is_adapted(request, model):
        runner.roll_back(model)
    else:
        raise HTTPException(409, "that adaptation is no longer in service")
    return JSONResponse({})


def _get_served_model(request: Request) -> tuple[str, str]:
    """Return the name of the model that `request` asks for, and its version in service."""
    model, versions = (
        request.query_params.get("model", ""),
        get_status(get_resources(request).data_directory).models,
    )
    if model not in versions:
        raise HTTPException(404, f"no model {model!r} is in service")
    return model, versions[model]


def _is_adapted(request: Request, model: str) -> bool:
    return (
        "adapted" in ModelStore(get_resources(request).data_directory).open_current(model).manifest.provenance
    )
