"""The images waiting for the worker. Queues are served round-robin, so no backlog blocks another queue.

Only the head of each queue is in memory. The rest stays in the journal and is loaded on demand.
"""

from collections import deque
from dataclasses import dataclass, field
from sqlite3 import Connection

from benchside.journal import images
from benchside.journal.images import InputRecord, PendingQueue

_MAX_HEAD_IMAGES = 512
_MAX_HEAD_BYTES = 8 << 20
_REFILL_BATCH_SIZE = 64


@dataclass(slots=True)
class _QueueState:
    queue: PendingQueue
    count: int = 0
    size: int = 0
    """The number of images without a recorded result, and their total bytes."""
    head: deque[InputRecord] = field(default_factory=deque)
    head_bytes: int = 0
    last_loaded_id: int = 0
    last_added_id: int = 0
    """The last id that was loaded into `head`, and the last id that was added to the queue."""
    spilled: bool = False
    """The journal has, or will soon have, images that are not in `head`."""
    drained: bool = False
    """The journal had no more images, so there is nothing to load until the next commit."""


class QueueScheduler:
    def __init__(self, db: Connection) -> None:
        self._db = db
        self._states: dict[PendingQueue, _QueueState] = {
            queue: _QueueState(queue) for queue in PendingQueue if queue != PendingQueue.HELD
        }
        for queue, (count, size) in images.count_pending(db).items():
            if queue < PendingQueue.REQUEUED:
                self._states[queue] = _QueueState(queue, count, size, spilled=True)
        self._round_robin = deque(self._states.values())

    def count_images(self, *queues: PendingQueue) -> int:
        """Return the number of images in `queues`, or in all queues if none is passed."""
        return sum(self._states[queue].count for queue in queues or self._states)

    def get_total_bytes(self, queue: PendingQueue) -> int:
        return self._states[queue].size

    def add_image(self, image: InputRecord) -> None:
        state = self._states[image.queue]
        state.count, state.size, state.last_added_id = state.count + 1, state.size + image.size, image.id
        state.spilled |= len(state.head) >= _MAX_HEAD_IMAGES or state.head_bytes > _MAX_HEAD_BYTES
        if not state.spilled:
            state.head.append(image)
            state.head_bytes += image.size
            state.last_loaded_id = image.id

    def remove_image(self, image: InputRecord) -> None:
        """Stop counting `image`, whose result or deletion is committed."""
        state = self._states[image.queue]
        state.count, state.size = state.count - 1, state.size - image.size

    def on_commit(self) -> None:
        for state in self._round_robin:
            state.drained = False

    def load_requeued_images(self) -> None:
        """Load the `REQUEUED` queue from the journal, once its previous images have been processed."""
        state = self._states[PendingQueue.REQUEUED]
        if not state.count:
            state.head.extend(
                images.list_pending_images(
                    self._db, PendingQueue.REQUEUED, after_id=0, limit=_MAX_HEAD_IMAGES
                )
            )
            state.count, state.size = len(state.head), sum(image.size for image in state.head)
            state.head_bytes = state.size

    def pop_next_image(self) -> InputRecord | None:
        for _ in self._states:
            state = self._round_robin[0]
            self._round_robin.rotate(-1)
            if not state.head and state.spilled and not state.drained:
                self._refill_head(state)
            if state.head:
                state.head_bytes -= state.head[0].size
                return state.head.popleft()
        return None

    def _refill_head(self, state: _QueueState) -> None:
        state.head.extend(
            images.list_pending_images(
                self._db, state.queue, after_id=state.last_loaded_id, limit=_REFILL_BATCH_SIZE
            )
        )
        state.head_bytes = sum(image.size for image in state.head)
        if state.head:
            state.last_loaded_id = state.head[-1].id
        # The queue stays spilled until every added image has been loaded.
        state.drained = len(state.head) < _REFILL_BATCH_SIZE
        state.spilled = not state.drained or state.last_loaded_id < state.last_added_id
