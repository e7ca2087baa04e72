"""Limit how many large inputs are decoded at once, since a small file can expand to hundreds of megabytes."""

import contextlib
import threading
from collections.abc import Iterator

import msgspec

from benchside.imaging.limits import Limits

InputLock = contextlib.AbstractContextManager[object]

LARGE_INPUT_LOCK = threading.Lock()
_MEDIUM_INPUT_SEMAPHORE = threading.Semaphore(2)


class _LockingLimits(Limits, frozen=True, kw_only=True):
    held_locks: contextlib.ExitStack
    remaining_locks: list[tuple[float, float, InputLock]]
    """Each lock with the megapixels and volume MiB above which it is required, largest first."""

    def reserve_memory(self, *, megapixels: float = 0, volume_mib: float = 0) -> None:
        for index, (threshold_megapixels, threshold_mib, lock) in enumerate(self.remaining_locks):
            if megapixels > threshold_megapixels or volume_mib > threshold_mib:
                self.held_locks.enter_context(lock)
                # Lock ordering prevents deadlock: no thread waits for a smaller input's lock while holding a
                # larger one's.
                del self.remaining_locks[index:]
                return


@contextlib.contextmanager
def throttle_by_size(limits: Limits, large_input_lock: InputLock) -> Iterator[Limits]:
    """Yield a copy of `limits` for one input, which acquires a lock once a header shows that it is large."""
    with contextlib.ExitStack() as held_locks:
        locks = [(13.0, 32.0, large_input_lock), (2.5, 8.0, _MEDIUM_INPUT_SEMAPHORE)]
        yield _LockingLimits(**msgspec.structs.asdict(limits), held_locks=held_locks, remaining_locks=locks)
