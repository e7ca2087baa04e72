"""Benchside: the code that runs on the appliance."""

import sys

TYPE_CHECKING = False  # Importing `typing` would take longer than the rest of this module.
if TYPE_CHECKING:
    import os
    from pathlib import Path

    from benchside.api import Classifier
    from benchside.inference.options import Device

__version__ = "0.3.0"

# OpenVINO and NNCF report usage over the network unless this package fails to import, and nothing
# may leave the machine. `None` in `sys.modules` makes the import fail.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
# OpenVINO's converter is unused, and importing it takes half the time of `import openvino`.
sys.modules["openvino.tools.ovc"] = None  # type: ignore[assignment]


def load(
    model: "str | os.PathLike[str]" = "leukemia", *, device: "Device" = "auto", config: "Path | None" = None
) -> "Classifier":
    """Load `model`, a model name or a bundle directory, and return a `Classifier` for it."""
    from benchside.api import Classifier

    return Classifier(model, device=device, config=config)
