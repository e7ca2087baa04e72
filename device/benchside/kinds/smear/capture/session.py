"""One capture in the daemon: stores its fields, tallies the empty ones, and keeps its live view."""

import asyncio
import time
from functools import partial

from benchside.config import Config
from benchside.errors import BenchsideError
from benchside.intake.page import submit_standalone_file
from benchside.kinds.base import ServiceContext
from benchside.kinds.smear.capture.messages import LiveBox, Preview, RunningCount, TakenField
from benchside.kinds.smear.count_updater import CountUpdater
from benchside.kinds.smear.counts import fields
from benchside.kinds.smear.counts.count import SpecimenCount
from benchside.kinds.smear.counts.queries import load_specimen
from benchside.kinds.smear.unrecorded import UnrecordedAnalyser
from benchside.results import Answer, decode_result
from benchside.specimens.assignment import find_active_specimen

# Beyond this many waiting fields the reader is held back.
_MAX_WAITING_FIELDS = 16
# A platelet's stain is smaller than this, and a nucleus's is larger.
_MIN_NUCLEUS_UM = 4


class CaptureSession:
    """Raises `BenchsideError` if fields cannot be counted under `name` with `model`."""

    def __init__(
        self,
        name: str,
        model: str,
        config: Config,
        context: ServiceContext,
        counting: CountUpdater,
        analyser: UnrecordedAnalyser,
    ) -> None:
        self.name, self.model = name, model
        self.preview: Preview | None = None
        self.source_error: str | None = None
        self.is_take_requested = self.is_stop_requested = False
        self.waiting_fields: asyncio.Queue[TakenField | None] = asyncio.Queue(_MAX_WAITING_FIELDS)
        """None ends `process_fields`."""
        self._config, self._context, self._counting, self._analyser = config, context, counting, analyser
        self._boxes_by_field: dict[int, list[LiveBox]] = {}
        if not name or len(name) > 255 or not name.isprintable():
            raise BenchsideError("the specimen needs a name of up to 255 characters, none of them a control")
        loaded_models = context.supervisor.loaded_models
        if loaded_models and model not in loaded_models.versions:
            raise BenchsideError(f"no model {model!r} is in service")
        count = self._load_count()
        if count and count.signed:
            raise BenchsideError(f"{name} is signed; amend it first, or choose another name")

    def get_running_count(self) -> RunningCount:
        running_count = RunningCount(self._config.specimens.min_cells)
        if count := self._load_count():
            running_count.specimen_id, running_count.empty_fields = count.number, count.empty_fields
            running_count.white_cells = sum(count.counts.values()) + count.uncertain
            running_count.uncertain = count.uncertain
            running_count.held_images = count.unreviewed.images if count.unreviewed else 0
        return running_count

    def list_live_boxes(self) -> list[LiveBox]:
        """Return the boxes of the field in `preview`, without its shift."""
        return self._boxes_by_field.get(self.preview.field_index or 0, []) if self.preview else []

    async def process_fields(self) -> None:
        while field := await self.waiting_fields.get():
            answer = await self._process_field(field)
            width, height = answer.size or (1, 1)
            self._boxes_by_field[field.index] = [
                LiveBox(
                    (x / width, y / height, box_width / width, box_height / height),
                    cell.label,
                    cell.status != "ok",
                )
                for cell in answer.cells or ()
                for x, y, box_width, box_height in [cell.box]
            ]
            await self._counting.update_counts_now()

    async def _process_field(self, field: TakenField) -> Answer:
        """Store `field`, unless it is clearly empty and the specimen has its sample of empty fields."""
        journal, specimen_id = self._context.journal, self._find_specimen_id()
        if (
            specimen_id
            and not field.is_forced
            and fields.count_stored_empty_fields(journal.reader, specimen_id)
            >= self._config.camera.max_empty_fields
            and _is_clearly_empty(field, answer := await self._analyser.analyse_file(self.model, field.jpeg))
        ):
            if not field.is_retake:
                await journal.execute_write(partial(fields.tally_unstored_field, specimen_id=specimen_id))
            return answer
        result_json = await submit_standalone_file(
            self._context.pipeline,
            field.jpeg,
            model=self.model,
            specimen=self.name,
            name=f"field-{time.strftime('%H%M%S')}-{field.index}.jpg",
            source="camera",
        )
        return decode_result(result_json)

    def _find_specimen_id(self) -> int | None:
        actor = self._counting.create_actor("camera")
        return find_active_specimen(
            self._context.journal.reader, self.name, self.model, actor, self._config.specimens
        )

    def _load_count(self) -> SpecimenCount | None:
        specimen_id = self._find_specimen_id()
        return load_specimen(self._context.journal.reader, specimen_id).count if specimen_id else None


def _is_clearly_empty(field: TakenField, answer: Answer) -> bool:
    """Return whether `field` is a smear with no detected white cell, and no stain that could be a nucleus."""
    # The answer for an empty field has a scale only if the model has recognised a smear.
    return (
        answer.cells == []
        and answer.um_per_pixel is not None
        and field.stain_diameter * answer.um_per_pixel < _MIN_NUCLEUS_UM
    )
