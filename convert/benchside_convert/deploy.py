"""Reduces any prototxt to a deploy net: current syntax, test phase, batch size 1 and no unused layers."""

import re
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from benchside.errors import DataError
from benchside_convert.caffe import schema
from benchside_convert.caffe.schema import Message
from benchside_convert.caffe.toolchain import ensure_pinned_environment

# The main net's file name, in a run directory and in a bundle.
DEPLOY_FILENAME = "deploy.prototxt"

_TEST_PHASE = 1
# In the test phase these layer types output their input unchanged.
_PASS_THROUGH_TYPES = ("Dropout", "Split")


@dataclass(frozen=True)
class DeployNet:
    net: Message
    inputs: dict[str, tuple[int, ...]]
    """The shape of each input blob."""
    outputs: dict[str, str]
    """The blob for each role."""


def read_net(path: Path) -> Message:
    """Read the test-phase layers of the prototxt at `path`, upgraded to the current syntax."""
    net = schema.read_text(path)
    if net.layers or net.input:
        net = upgrade_net(net, path)
    if not net.layer:
        raise DataError(f"{path} has no layers")
    layers = [layer for layer in net.layer if _is_in_test_phase(layer, net.state)]
    for layer in layers:
        layer.ClearField("include")
        layer.ClearField("exclude")
    return schema.create_message("NetParameter", name=net.name, layer=layers)


def upgrade_net(net: Message, path: Path) -> Message:
    """Upgrade the legacy syntax of `net` (`layers`, `input_dim` and so on) with Caffe's own tool.

    `path` is the file that `net` was read from.
    """
    environment = ensure_pinned_environment()
    with tempfile.TemporaryDirectory() as temp_directory:
        old_path, new_path = Path(temp_directory, "old"), Path(temp_directory, "new")
        schema.write_binary(old_path, net)
        command = [environment.prefix / "bin" / "upgrade_net_proto_binary", old_path, new_path]
        process = subprocess.run(command, env=environment.build_variables(), capture_output=True, text=True)
        if process.returncode:
            causes = re.findall(r"^[EF]\d{4} [^\]]*\] (.*)", process.stderr, re.MULTILINE)
            raise DataError(f"Caffe cannot upgrade the old syntax of {path}: {' '.join(causes)}")
        # The tool writes nothing if there was nothing to change.
        return schema.read_binary(new_path) if new_path.exists() else net


def read_deploy(path: Path, outputs: Mapping[str, str]) -> DeployNet:
    """Read the part of a prototxt with `Input` layers that computes the blobs named in `outputs`."""
    layers, blobs = normalise_blob_names(read_net(path))
    for blob in outputs.values():
        if blob not in blobs:
            raise DataError(f"{path} has no blob named '{blob}'")
    return prune_net(layers, {role: blobs[blob] for role, blob in outputs.items()})


def normalise_blob_names(net: Message) -> tuple[list[Message], dict[str, str]]:
    """Rewrite the layers of `net` so that each blob is written once and has a safe name.

    Return the layers, and a mapping from each original blob name to its last new name.
    """
    layers = []
    blobs: dict[str, str] = {}
    used_names: set[str] = set()
    for original in net.layer:
        layer = schema.create_message("LayerParameter")
        layer.CopyFrom(original)
        for bottom in layer.bottom:
            if bottom not in blobs:
                raise DataError(
                    f"layer '{layer.name}' reads the blob '{bottom}', which no layer before it writes"
                )
        layer.bottom[:] = [blobs[bottom] for bottom in layer.bottom]
        if layer.type in _PASS_THROUGH_TYPES and layer.bottom:
            blobs |= dict.fromkeys(layer.top, layer.bottom[0])
            continue
        for index, top in enumerate(original.top):
            blobs[top] = layer.top[index] = make_safe_name(layer.name if top in blobs else top, used_names)
        layers.append(layer)
    return layers, blobs


def prune_net(layers: list[Message], outputs: dict[str, str]) -> DeployNet:
    """Keep the `layers` that `outputs` depend on, with an `Input` layer of batch size 1 for each input."""
    required_blobs = set(outputs.values())
    required_layers: list[Message] = []
    for layer in reversed(layers):
        if required_blobs.intersection(layer.top):
            required_blobs.update(layer.bottom)
            required_layers.insert(0, layer)
    inputs = {}
    for layer in required_layers:
        if layer.type == "Input":
            shapes = layer.input_param.shape
            if len(shapes) not in (1, len(layer.top)):
                raise DataError(f"layer '{layer.name}' does not give the shape of each input")
            for index, top in enumerate(layer.top):
                if top in required_blobs:
                    inputs[top] = (1, *shapes[index % len(shapes)].dim[1:])
    input_layers = [create_input_layer(name, shape) for name, shape in inputs.items()]
    net = schema.create_message(
        "NetParameter", layer=input_layers + [layer for layer in required_layers if layer.type != "Input"]
    )
    return DeployNet(net, inputs, outputs)


def resize_input(deploy: DeployNet, width: int, height: int) -> DeployNet:
    """Return the fully convolutional net `deploy` with an input of `width` x `height`."""
    ((blob, shape),) = deploy.inputs.items()
    return prune_net(
        [create_input_layer(blob, (*shape[:2], height, width)), *deploy.net.layer[1:]], deploy.outputs
    )


def create_input_layer(blob: str, shape: tuple[int, ...]) -> Message:
    shapes = {"shape": [{"dim": shape}]}
    return schema.create_message("LayerParameter", name=blob, type="Input", top=[blob], input_param=shapes)


def make_safe_name(requested_name: str, used_names: set[str]) -> str:
    """Return a variant of `requested_name` that is not in `used_names`, and add it to that set.

    It has none of the commas, colons and brackets that the Model Optimizer parses as syntax.
    """
    name = stem = re.sub(r"[^A-Za-z0-9_/]", "_", requested_name) or "unnamed"
    count = 1
    while name in used_names:
        count += 1
        name = f"{stem}_{count}"
    used_names.add(name)
    return name


def _is_in_test_phase(layer: Message, state: Message) -> bool:
    def matches_rule(rule: Message) -> bool:
        return (
            (not rule.HasField("phase") or rule.phase == _TEST_PHASE)
            and (not rule.HasField("min_level") or state.level >= rule.min_level)
            and (not rule.HasField("max_level") or state.level <= rule.max_level)
            and set(rule.stage) <= set(state.stage)
            and not set(rule.not_stage) & set(state.stage)
        )

    return (
        any(map(matches_rule, layer.include)) if layer.include else not any(map(matches_rule, layer.exclude))
    )
