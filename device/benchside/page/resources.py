"""State shared by all requests to the page: the data directory, sessions, JPEG cache and templates."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

import jinja2
from starlette.requests import Request
from starlette.responses import HTMLResponse

from benchside import __version__
from benchside.inference.options import AnalysisOptions
from benchside.journal.database import open_journal_readonly
from benchside.kinds.registry import (
    KINDS,
    find_result_kind,
    load_presenter,
    load_presenters,
)
from benchside.page import formatting
from benchside.page.jpeg_cache import JpegCache
from benchside.page.peer_credentials import Endpoint, find_peer_uid
from benchside.page.sessions import SessionStore
from benchside.results import Result
from benchside.storage.data_directory import DataDirectory


class Resources:
    def __init__(
        self,
        data_directory: DataDirectory,
        *,
        host: str,
        options: AnalysisOptions,
        clock: Callable[[], float] = time.time,
        find_peer_uid: Callable[[Endpoint, Endpoint], int | None] = find_peer_uid,
    ) -> None:
        self.data_directory = data_directory
        self.host = host
        self.options = options
        self.clock = clock
        self.find_peer_uid = find_peer_uid
        self.sessions = SessionStore(data_directory, clock)
        self.jpeg_cache = JpegCache(data_directory, options)
        presenters = {kind.name: load_presenter(kind) for kind in KINDS}
        kind_loaders = {
            name: jinja2.PackageLoader(presenter.web_package)
            for name, presenter in presenters.items()
            if presenter.web_package
        }
        self.templates = jinja2.Environment(
            loader=jinja2.ChoiceLoader(
                [jinja2.PackageLoader("benchside.page"), jinja2.PrefixLoader(kind_loaders)]
            ),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.templates.filters.update(formatting.TEMPLATE_FILTERS)
        for presenter in presenters.values():
            self.templates.filters.update(presenter.get_template_filters())
        template_names = self.templates.list_templates()
        self.templates.globals["version"] = __version__
        # A core template includes `KIND/slots/NAME.html` of every kind that has it.
        self.templates.globals["list_slot_templates"] = lambda slot: [
            name for name in template_names if name.endswith(f"/slots/{slot}.html")
        ]

    @contextmanager
    def open_journal(self) -> Iterator[sqlite3.Connection]:
        """Yield one journal snapshot for the whole request, so that a count and its cells always agree."""
        with closing(open_journal_readonly(self.data_directory)) as connection:
            connection.execute("BEGIN")
            yield connection

    def select_template(self, result: Result, name: str) -> jinja2.Template:
        """Return the template `name` of the kind of `result`, or else the core's."""
        return self.templates.select_template([f"{find_result_kind(result).name}/{name}", name])

    def render_template(
        self, request: Request, template: str | jinja2.Template, /, **context: object
    ) -> HTMLResponse:
        current_url = "?".join(filter(None, [request.url.path, request.url.query]))
        return HTMLResponse(
            self.templates.get_template(template).render(
                user=request.state.user, path=request.url.path, current_url=current_url, **context
            )
        )


def get_resources(request: Request) -> Resources:
    resources: Resources = request.app.state.resources
    return resources


def load_kind_context(journal: sqlite3.Connection) -> dict[str, Any]:
    """Merge the template context of all kinds. Its functions work only while `journal` is open."""
    contexts = (presenter.load_template_context(journal) for presenter in load_presenters())
    return {key: value for context in contexts for key, value in context.items()}
