"""Moves images, with their reviews, from one specimen to another."""

from collections.abc import Sequence
from sqlite3 import Connection

from benchside.specimens import sharing, specimen_images
from benchside.specimens.counter import SpecimenCounter
from benchside.specimens.rules import GroupingRules

# An image in another state is a copy of one of these.
MOVABLE_STATES = "counted", "held", "left_out", "replaced"


def move_images(
    db: Connection,
    source_id: int,
    target_id: int,
    image_ids: Sequence[int],
    rules: GroupingRules,
    counter: SpecimenCounter,
) -> None:
    """Move `image_ids` and their copies. Each keeps its state, unless the target counts its content.

    A left-out image is held again, since the target's report must name who left it out.
    """
    for image_id in sorted(set(image_ids)):
        image = specimen_images.load_image_result(db, image_id)
        query = "SELECT image_id, state FROM specimen_images WHERE picture = ? AND specimen_id = ?"
        states = {
            moved_id: "held" if state == "left_out" else state
            for moved_id, state in db.execute(query, (image.content_key, source_id))
        }
        target_states = dict(db.execute(query, (image.content_key, target_id)).fetchall())
        if "counted" in target_states.values():
            counter.set_withdrawn(db, source_id, list(states), withdrawn=True)
            states = dict.fromkeys(states, "copy")
        counter.move_results(db, source_id, target_id, list(states))
        db.executemany(
            "UPDATE specimen_images SET specimen_id = ?, state = ? WHERE image_id = ?",
            [(target_id, state, moved_id) for moved_id, state in states.items()],
        )
        if "counted" in states.values():
            specimen_images.register_counted_image(db, target_id, image, counter)
            specimen_images.record_image_directory(db, target_id, image, rules)
    for other_id in sharing.unlink_images(db, source_id):
        counter.recount(db, other_id)
