"""Builds a journal from specified answers without a model, to test and time specimens and the page."""

import hashlib
import json

import msgspec

from benchside.journal.database import open_journal, transaction
from benchside.journal.images import InputRecord, ResultRecord, insert_images, insert_results
from benchside.kinds.smear.counts import commands, updates
from benchside.kinds.smear.counts.count import PatientData
from benchside.kinds.smear.counts.dispatch import execute_command
from benchside.kinds.smear.counts.queries import list_cells, load_specimen
from benchside.kinds.smear.counts.review import CELL_ACTIONS_SQL
from benchside.kinds.smear.morphology import FilmFindings
from benchside.kinds.smear.settings import SpecimenRules
from benchside.results import Answer, Cell, ModelVersion, encode_result, make_result
from benchside.specimens.steps import Actor
from benchside.storage.data_directory import DataDirectory

LABELS = (
    *("blast", "promyelocyte", "myelocyte", "metamyelocyte", "neutrophil_band", "neutrophil_segmented"),
    *("eosinophil", "basophil", "monocyte", "lymphocyte", "lymphocyte_variant"),
    *("erythroblast", "giant_platelet", "smudge"),
)
# 2027-01-02T09:00Z.
BASE_TIMESTAMP = 1_798_880_400.0


def make_cell_answer(label_spec, labels=LABELS, likeness="0:00"):
    """Return the `Answer` for one cell. `label_spec` is its label, with a trailing `?` if it is uncertain."""
    label = label_spec.removesuffix("?")
    uncertainty = (
        {} if label_spec == label else {"reason": "low_confidence", "message": "it is too close to call"}
    )
    top_probability = 0.48 if uncertainty else 0.948
    probabilities = {
        name: top_probability if name == label else round((1 - top_probability) / (len(labels) - 1), 6)
        for name in labels
    }
    return Answer(
        status="uncertain" if uncertainty else "ok",
        label=label,
        probabilities=probabilities,
        likeness=likeness,
        **uncertainty,
    )


def make_field_answer(label_specs, boxes, size=(1280, 960), um_per_pixel=0.1):
    cells = [
        Cell(
            box=box,
            status=cell_answer.status,
            label=cell_answer.label,
            probabilities=cell_answer.probabilities,
            message=cell_answer.message,
        )
        for cell_answer, box in zip(map(make_cell_answer, label_specs), boxes, strict=True)
    ]
    all_ok = cells and all(cell.status == "ok" for cell in cells)
    return Answer(status="ok" if all_ok else "uncertain", cells=cells, size=size, um_per_pixel=um_per_pixel)


class JournalBuilder:
    def __init__(self, root):
        self.data_directory = DataDirectory(root)
        self.data_directory.create()
        self.db = open_journal(self.data_directory, create=True)
        self.db.execute("PRAGMA synchronous = OFF")

    def enqueue_input(
        self, specimen, *, data=None, name=None, at=BASE_TIMESTAMP, model="leukemia", **extra_fields
    ):
        """Store an input that has no result yet, and return it. `extra_fields` are more fields of its
        record.
        """
        image_id = next(self.db.image_ids)
        data, name = data or f"picture {image_id}".encode(), name or f"{image_id}.jpg"
        image = InputRecord(
            **{"intake": "inbox", "monotonic_time": at, **extra_fields},
            id=image_id,
            model=model,
            specimen=specimen,
            name=name,
            source=name,
            sha256=hashlib.sha256(data).hexdigest(),
            size=len(data),
            data=data,
            received=at,
        )
        insert_images(self.db, [image])
        return image

    def add_result(self, answer, specimen="S1", *, version="v1", **input_fields):
        """Stores an image with its result, as the daemon would, and returns its id."""
        image = self.enqueue_input(specimen, **input_fields)
        result = make_result(
            make_cell_answer(answer) if isinstance(answer, str) else answer,
            image_id=image.name,
            model=ModelVersion(image.model, version),
            **{key: getattr(image, key) for key in ("specimen", "source", "sha256", "received")},
            queue_s=0,
            inference_s=0.002,
            total_s=0.003,
        )
        insert_results(self.db, [ResultRecord(image, result, encode_result(result))])
        return image.id

    def add_results(self, counts_by_label, specimen="S1"):
        """Store single-cell results. `counts_by_label` gives the number of cells for each label spec."""
        for answer, cell_count in counts_by_label.items():
            for _ in range(cell_count):
                self.add_result(answer, specimen)

    def update_counts(self, *, limit=500, **rules):
        """Bring the ledger up to date, and return the counts that it would publish, by specimen name."""
        published, has_more = {}, True
        while has_more:
            with transaction(self.db):
                changed, has_more = updates.update_specimens(self.db, SpecimenRules(**rules), limit=limit)
            counts = (change.count for change in changed if not change.superseded)
            published |= {count.specimen: json.loads(msgspec.json.encode(count)) for count in counts}
        return published

    def run_command(self, command, specimen_id=1, *, by="Ada", at=BASE_TIMESTAMP + 60):
        with transaction(self.db):
            return execute_command(self.db, specimen_id, command, Actor(by, at, at), self.data_directory)

    def review_cells(self, cells, action, label=None, *, specimen_id=1, seen_revision=None, **actor_fields):
        """Apply `action` to `cells`, and return the new count. `seen_revision` defaults to the latest."""
        self.run_command(
            commands.ReviewCellsCommand(
                seen_revision or self.get_count(specimen_id).revision, cells, action, label
            ),
            specimen_id,
            **actor_fields,
        )
        return self.get_count(specimen_id)

    def sign_specimen(self, specimen_id=1, comment="", *, seen_revision=None, **actor_fields):
        """Confirm the model's blasts, and sign."""
        blast_ids = [
            cell.id for cell in self.get_cells(specimen_id) if (cell.label, cell.state) == ("blast", "ok")
        ]
        if blast_ids and not self.get_count(specimen_id).signed:
            self.review_cells(blast_ids, "confirm", specimen_id=specimen_id, **actor_fields)
        self.run_command(
            commands.SignCommand(
                seen_revision or self.get_count(specimen_id).revision, comment, "Leukopenia"
            ),
            specimen_id,
            **actor_fields,
        )
        return self.get_count(specimen_id)

    def undo_last_step(self, specimen_id=1, *, by="Ada"):
        """Undo the last step of the reviewer `by` on cells, and return the reverted cell ids."""
        query = f"""SELECT coalesce(max(id), 0) FROM steps
            WHERE specimen_id = ? AND reviewer = ? AND NOT undone AND action IN {CELL_ACTIONS_SQL}"""
        (step_id,) = self.db.execute(query, (specimen_id, by)).fetchone()
        return self.run_command(commands.UndoCommand(step_id), specimen_id, by=by).cells

    def record_decision(self, choice, reason="", *, name="", specimen_id=1, **actor_fields):
        self.run_command(
            commands.ResolveHeldImagesCommand(self.get_count(specimen_id).revision, choice, reason, name),
            specimen_id,
            **actor_fields,
        )
        return self.get_count(specimen_id)

    def set_patient(self, specimen_id=1, **fields):
        revision = self.get_count(specimen_id).revision
        self.run_command(commands.SetPatientCommand(revision, PatientData(**fields)), specimen_id)
        return self.get_count(specimen_id)

    def set_film(self, specimen_id=1, **fields):
        revision = self.get_count(specimen_id).revision
        self.run_command(commands.SetFilmCommand(revision, FilmFindings(**fields)), specimen_id)
        return self.get_count(specimen_id)

    def get_count(self, specimen_id=1):
        return load_specimen(self.db, specimen_id).count

    def get_cells(self, specimen_id=1):
        return sorted(list_cells(self.db, specimen_id, limit=10_000))
