"""The interfaces between the core and a kind of input, one for each process.

Each base class implements the default kind, a plain classifier. Every process imports this module, so it
imports the core for annotations only.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

from benchside.component import Component
from benchside.errors import BenchsideError

if TYPE_CHECKING:
    import re
    from pathlib import Path
    from sqlite3 import Connection

    from starlette.routing import Route

    from benchside.bundle.manifest import Manifest
    from benchside.config import Config
    from benchside.daemon.boards import BoardCoordinator
    from benchside.daemon.pipeline import Pipeline
    from benchside.doctor.finding import Finding
    from benchside.imaging.decode import ImageArray
    from benchside.imaging.files import AnalysisInput
    from benchside.imaging.limits import Limits
    from benchside.inference.model import Model
    from benchside.inference.options import AnalysisOptions
    from benchside.intake.directory import DirectoryIntakeManager
    from benchside.journal.images import InputRecord
    from benchside.journal.search import ResultFilter
    from benchside.journal.writer import Journal, WriteOperation
    from benchside.page.rendition import Rendition
    from benchside.page.resources import Resources
    from benchside.results import Answer, Result
    from benchside.storage.data_directory import DataDirectory
    from benchside.worker.supervisor import WorkerSupervisor


@dataclass(frozen=True, kw_only=True, eq=False)
class Kind:
    """Declares a kind: what belongs to it, and its classes as `module:Class`, imported on first use."""

    name: str
    owns_model: Callable[[Manifest], bool]
    owns_result: Callable[[Answer], bool]
    containers: frozenset[str] = frozenset()
    """The values of `imaging.containers` that go to this kind, whichever model they are sent to."""
    file_name_pattern: re.Pattern[str] | None = None
    """Further files that the daemon offers to `KindService.claim_input`."""
    default_networks: Mapping[str, str] = field(default_factory=dict)
    """For each network that a bundle may lack, the bundled model that supplies it."""
    analyser: str = f"{__name__}:Analyser"
    presenter: str = f"{__name__}:Presenter"
    service: str | None = None
    commands: Mapping[str, str] = field(default_factory=dict)
    """The help line of each sub-command. `commands/NAME.py` in the kind's directory defines it."""


class Analyser:
    """A kind in the worker. Either method may raise a `InputRejectedError`."""

    def analyse_file(self, model: Model, data: bytes, options: AnalysisOptions) -> Answer | ImageArray | None:
        """Return the answer for `data`, or a prepared image, which the core batches with others.

        Return None to have `data` decoded and passed to `analyse_image`.
        """
        return None

    def analyse_image(self, model: Model, image: ImageArray, options: AnalysisOptions) -> Answer | None:
        """Return the answer for the decoded `image`, or None to have it classified as a whole."""
        return None


@dataclass(frozen=True, kw_only=True)
class ServiceContext:
    """The parts of the daemon that a `KindService` may use."""

    config: Config
    journal: Journal
    pipeline: Pipeline
    supervisor: WorkerSupervisor
    directory_intakes: DirectoryIntakeManager
    boards: BoardCoordinator


class KindService(Component):
    """A kind in the daemon, which must load no decoder."""

    children: Sequence[Component] = ()
    """Further components, such as deliveries, whose lifecycle the daemon runs."""

    def __init__(self, context: ServiceContext) -> None:
        self.config = context.config

    def claim_input(self, record: InputRecord) -> bool:
        """Return whether `record` is to be stored and held, until this service releases or assembles it."""
        return False

    def assembles_inputs(self, model: str) -> bool:
        """Return whether it groups the files for `model` by content, so one board must get them all."""
        return False

    def merge_revision(self, record: InputRecord, answer: Answer) -> WriteOperation | None:
        """Return a write to commit in place of a result, if `answer` adds nothing to `record.revises_id`."""
        return None

    def handle_result(self, result: Result) -> None:
        """Observe `result`, of any kind, once it is on disk."""

    async def handle_request(self, payload: bytes) -> object:
        """Return the reply to a control socket request, whose MessagePack `payload` the kind defines."""
        raise BenchsideError(f"{type(self).__name__} takes no requests")

    def get_status(self) -> Mapping[str, Any]:
        """Return this kind's keys of the daemon's status."""
        return {}


class Presenter:
    """A kind on the page and in the commands. Its module imports heavy libraries only inside methods."""

    web_package: ClassVar[str | None] = None
    """The package that holds the directories `templates` and `static`."""
    label_names: ClassVar[Mapping[str, str]] = {}
    """The display name of each label that has one."""

    # Called on the kind that owns the result or model.

    def format_summary(self, result: Result) -> str:
        """Return what was found in `result`, for a line of a command's output."""
        if result.label is None or result.probabilities is None:
            return ""
        return f"{result.label} {result.probabilities[result.label]:.1%}"

    def format_headline(self, result: Result, context: Mapping[str, Any]) -> str | None:
        """Return the page's few words for `result`, or None for its label or reason."""
        return None

    def format_message(self, result: Result) -> str | None:
        """Return why `result` is not `ok`, for the page."""
        return result.message

    def shows_probabilities(self, result: Result) -> bool:
        """Return whether the label and probabilities of `result` may be shown."""
        return True

    def render_images(
        self,
        data: bytes,
        result: Result,
        rendition: Rendition,
        data_directory: DataDirectory,
        options: AnalysisOptions,
    ) -> dict[Rendition, bytes] | None:
        """Return JPEGs of `rendition` and of any that come cheaply with it, or None for the plain image."""
        return None

    def has_overlay(self, result: Result) -> bool:
        """Return whether `result` locates anything that `classify --overlay` can draw."""
        return False

    def draw_overlay(
        self, data: bytes, result: Result, manifest: Manifest, options: AnalysisOptions
    ) -> ImageArray | None:
        """Return `result` drawn on the file `data`, or None for labelled boxes on the decoded image."""
        return None

    def supports_masks(self, manifest: Manifest) -> bool:
        """Return whether the model of `manifest` gives results for which `get_mask` has a mask."""
        return False

    def get_mask(self, result: Result) -> bytes | None:
        """Return the mask of `result` as a .nii.gz file."""
        return None

    # Called on every kind.

    def group_files(
        self, files: Sequence[Path], manifest: Manifest | None, limits: Limits, root: Path | None
    ) -> Iterable[AnalysisInput]:
        """Return the inputs that this kind makes of `files`, named by their path below any `root`."""
        return ()

    def get_routes(self, resources: Resources) -> Sequence[Route]:
        """Return the routes that this kind adds to the page."""
        return ()

    def get_template_filters(self) -> Mapping[str, Callable[..., Any]]:
        """Return the Jinja filters that this kind's templates use."""
        return {}

    def load_template_context(self, journal: Connection) -> Mapping[str, Any]:
        """Return this kind's part of `kind_context`, which templates and the `context` parameters get."""
        return {}

    def is_flagged(self, result: Result, context: Mapping[str, Any]) -> bool:
        """Return whether the page highlights `result`."""
        return False

    def export_reviews(
        self, journal: Connection, config: Config, query: ResultFilter, output_directory: Path
    ) -> None:
        """Write the reviewed data that matches `query`, for `results --export`."""

    def run_checks(self, config: Config) -> Iterable[Finding]:
        """Return this kind's findings for `doctor`."""
        return ()
