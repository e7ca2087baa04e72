"""The interface between models and devices. A backend is one file that implements these two protocols."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from benchside.bundle.bundle import Bundle
from benchside.bundle.manifest import ARTEFACT_ROLE

FLAT_ROLES = ("logits", "features", ARTEFACT_ROLE)

# One array for each input of the network, without the batch axis: a preprocessed image, or float32.
Inputs = Sequence[NDArray[Any]]


class Outputs(NamedTuple):
    arrays: Mapping[str, NDArray[np.float32]]
    """By role, without the batch axis. Those in `FLAT_ROLES` are flat."""
    device: str
    """`CPU`, `GPU` or `NCS2`: the device on which this inference ran."""
    precision: str
    """`int8`, `fp16` or `fp32`."""


class Network(Protocol):
    def infer(self, batch: Sequence[Inputs]) -> list[Outputs]:
        """Return the outputs for every item of `batch`. Blocking and thread-safe; items do not affect each
        other.
        """


class DeviceState(NamedTuple):
    name: str
    """The active device, for the status line: `CPU`, `NCS2`, `2 x NCS2`."""
    error: str | None = None
    """A short explanation, if the active device is not the requested one."""


class Backend(Protocol):
    @property
    def thread_count(self) -> int:
        """The number of concurrent images that keeps the device busy. It changes with the number of
        sticks.
        """

    def get_state(self) -> DeviceState: ...

    def load(self, bundle: Bundle) -> dict[str, Network]:
        """Return the networks of `bundle` by name, once they have passed their self-tests on the device."""

    def unload(self, bundle: Bundle) -> None:
        """Free `bundle`, which no thread may still be using."""

    def close(self) -> None: ...
