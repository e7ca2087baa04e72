"""Lists the kinds, finds the one that a model, file or result belongs to, and imports its classes."""

from __future__ import annotations

from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from benchside.imaging.containers import detect_container
from benchside.kinds.base import Analyser, Kind, KindService, Presenter, ServiceContext
from benchside.kinds.chest.spec import CHEST
from benchside.kinds.scan.spec import SCAN
from benchside.kinds.smear.spec import SMEAR

if TYPE_CHECKING:
    from benchside.bundle.manifest import Manifest
    from benchside.results import Answer

# The first match wins.
KINDS = (SCAN, CHEST, SMEAR)
DEFAULT_KIND = Kind(name="default", owns_model=lambda _: True, owns_result=lambda _: True)
_KIND_BY_CONTAINER: dict[str | None, Kind] = {
    container: kind for kind in KINDS for container in kind.containers
}


def find_model_kind(manifest: Manifest) -> Kind:
    """Derive the kind from the sections of `manifest`. Storing it would change the model's version."""
    return next((kind for kind in KINDS if kind.owns_model(manifest)), DEFAULT_KIND)


def find_result_kind(result: Answer) -> Kind:
    """Derive the kind from the keys of `result`, whose model may no longer be installed."""
    return next((kind for kind in KINDS if kind.owns_result(result)), DEFAULT_KIND)


def find_container_kind(data: bytes) -> Kind | None:
    """Return the kind that reads the container format of `data`, or None for any other file."""
    return _KIND_BY_CONTAINER.get(detect_container(data))


def find_file_kind(name: str, data: bytes) -> Kind | None:
    """Return the kind that declares the container format of `data`, or else a pattern that matches `name`."""
    matches = (kind for kind in KINDS if kind.file_name_pattern and kind.file_name_pattern.search(name))
    return find_container_kind(data) or next(matches, None)


@cache
def load_analyser(kind: Kind) -> Analyser:
    """Import and instantiate the analyser of `kind`, once."""
    analyser: Analyser = resolve_name(kind.analyser)()
    return analyser


@cache
def load_presenter(kind: Kind) -> Presenter:
    """Import and instantiate the presenter of `kind`, once."""
    presenter: Presenter = resolve_name(kind.presenter)()
    return presenter


def load_presenters() -> list[Presenter]:
    """Return the presenter of every kind."""
    return [load_presenter(kind) for kind in KINDS]


def load_result_presenter(result: Answer) -> Presenter:
    """Return the presenter of the kind that owns `result`."""
    return load_presenter(find_result_kind(result))


def create_services(context: ServiceContext) -> dict[str, KindService]:
    """Instantiate the service of each kind that has one, by the kind's name."""
    return {kind.name: resolve_name(kind.service)(context) for kind in KINDS if kind.service}
