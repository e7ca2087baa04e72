"""The exceptions that Benchside raises deliberately. Each message states the cause for the user."""

from benchside.reasons import Reason


class BenchsideError(Exception):
    """Base class for failures. A command prints the message and exits with `exit_status`."""

    exit_status = 1


class UsageError(BenchsideError):
    """The arguments, a config or a recipe is invalid."""

    exit_status = 2


class DataError(BenchsideError):
    """A data set or table is invalid or unusable."""


class BundleError(BenchsideError):
    """A model bundle is missing, corrupt, or fails validation."""


class ToolchainError(BenchsideError):
    """Caffe, the Model Optimizer or a pinned environment failed."""


class DeviceError(BenchsideError):
    """An inference device is missing or has failed. The input image is not the cause."""


class InputRejectedError(BenchsideError):
    """One input cannot be classified. `reason` is a stable code from docs/results.md."""

    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason
        self.message = message

    def __str__(self) -> str:
        return self.message


class NotFoundError(BenchsideError):
    """The journal has no row with the requested id."""


class CommandRefusedError(BenchsideError):
    """A command is not allowed in the specimen's current state. Nothing was changed."""
