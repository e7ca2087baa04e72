"""A reviewer's commands on a specimen. The page sends them to the daemon, the journal's only writer.

`seen` is the revision of the count that was displayed to the reviewer.
"""

from typing import Annotated, Literal, TypeVar

import msgspec

from benchside.client.control import KindRequest, send_request
from benchside.kinds.smear.counts.count import PatientData
from benchside.kinds.smear.morphology import FilmFindings
from benchside.kinds.smear.spec import SMEAR
from benchside.storage.data_directory import DataDirectory

Note = Annotated[str, msgspec.Meta(max_length=2000)]
SpecimenName = Annotated[str, msgspec.Meta(max_length=255)]
Revision = Annotated[int, msgspec.Meta(ge=0, le=2**62)]
ImageIds = Annotated[list[Revision], msgspec.Meta(min_length=1, max_length=5000)]
ReplyT = TypeVar("ReplyT")


class ReviewCellsCommand(msgspec.Struct, tag="settle"):
    """Apply `action` to `cells`, atomically."""

    seen: Revision
    cells: Annotated[list[Revision], msgspec.Meta(min_length=1, max_length=5000)]
    action: Literal["reclassify", "confirm", "exclude", "restore"]
    label: str | None = None


class SplitBox(msgspec.Struct):
    """The counted `cell` whose box holds an added cell too, and its own `label`."""

    cell: Revision
    label: str


class AddCellCommand(msgspec.Struct, tag="add_cell"):
    """Count a cell that the model missed, at the pixel (`x`, `y`) of the field `image`."""

    seen: Revision
    image: Revision
    x: Revision
    y: Revision
    label: str
    suggestion: str | None = None
    """The label that the model suggested to the reviewer."""
    split: SplitBox | None = None


class CheckFieldsCommand(msgspec.Struct, tag="check_fields"):
    """Record that the fields `images`, in which the model found no white cell, have none left to add."""

    images: ImageIds


class UndoCommand(msgspec.Struct, tag="undo"):
    """Revert one of this reviewer's steps on the cells."""

    step: Revision


class SignCommand(msgspec.Struct, tag="sign"):
    seen: Revision
    comment: Note = ""
    few_cells_reason: Note = ""


class AmendCommand(msgspec.Struct, tag="amend"):
    """Reopen a signed specimen for its next version."""

    reason: Note


class CancelAmendmentCommand(msgspec.Struct, tag="cancel_amendment"):
    """Return to the last signed version, if the amendment has changed nothing."""


class ReconsiderCommand(msgspec.Struct, tag="reconsider"):
    """Hold the images that were left out for a new decision."""


class ResolveHeldImagesCommand(msgspec.Struct, tag="decide"):
    """Include, separate or leave out the held images. Including them in a signed specimen amends it."""

    seen: Revision
    choice: Literal["include", "separate", "leave_out"]
    reason: Note = ""
    name: SpecimenName = ""
    """The specimen that separated images go to."""


class SetPatientCommand(msgspec.Struct, tag="patient"):
    seen: Revision
    patient: PatientData


class SetFilmCommand(msgspec.Struct, tag="film"):
    seen: Revision
    film: FilmFindings


class VoidCommand(msgspec.Struct, tag="void"):
    """Withdraw the specimen with all its signed versions, and free its name."""

    reason: Note


class RenameCommand(msgspec.Struct, tag="rename"):
    name: SpecimenName
    reason: Note = ""


class MoveImagesCommand(msgspec.Struct, tag="move"):
    """Move `images` to the unsigned specimen `name`, or to a new one with that name."""

    images: ImageIds
    name: SpecimenName
    reason: Note = ""


class RerunCommand(msgspec.Struct, tag="run_again"):
    """Analyse the specimen's images again with the current model version."""


class CountReplacedCommand(msgspec.Struct, tag="count_replaced"):
    """Count the replaced images: the files with one name were different images, not versions of one."""


SpecimenCommand = (
    ReviewCellsCommand
    | AddCellCommand
    | CheckFieldsCommand
    | UndoCommand
    | SignCommand
    | AmendCommand
    | CancelAmendmentCommand
    | ReconsiderCommand
    | ResolveHeldImagesCommand
    | SetPatientCommand
    | SetFilmCommand
    | VoidCommand
    | RenameCommand
    | MoveImagesCommand
    | RerunCommand
    | CountReplacedCommand
)


class CommandResult(msgspec.Struct):
    refusal: str | None = None
    step: int | None = None
    """The id of the step on cells, with which it can be undone."""
    cells: list[int] = []
    """The ids of the cells that an undo reverted."""
    opened: int | None = None
    """The id of the specimen that separated, moved or renamed images are in now."""


class ReviewRequest(msgspec.Struct, tag=True):
    """A reviewer's `command` on a specimen, as it travels to the daemon."""

    specimen_id: int
    reviewer: str
    command: SpecimenCommand


def send_review(data_directory: DataDirectory, request: ReviewRequest) -> CommandResult:
    """Have the daemon of `data_directory` execute `request`, and return the outcome once it is stored."""
    return send_smear_request(data_directory, request, CommandResult)


def send_smear_request(
    data_directory: DataDirectory, request: msgspec.Struct, reply_type: type[ReplyT]
) -> ReplyT:
    """Send `request` to the `SmearService` of the daemon of `data_directory`, and return its reply."""
    reply = send_request(
        data_directory, KindRequest(SMEAR.name, msgspec.msgpack.encode(request)), timeout_s=60
    )
    return msgspec.convert(reply, reply_type)
