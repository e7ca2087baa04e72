"""Runs the real Model Optimizer on a net that Caffe has loaded, and names the IR's ports by role."""

import re
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from benchside.errors import ToolchainError
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside_convert.caffe import schema
from benchside_convert.caffe.schema import Message
from benchside_convert.caffe.toolchain import SCRIPTS_DIRECTORY, ensure_pinned_environment
from benchside_convert.deploy import make_safe_name
from benchside_convert.reference import ReferenceNet

# No blob of a deploy net has a hyphen in its name.
_CENTRED_BLOB = "mean-image"


def run_model_optimizer(
    reference: ReferenceNet,
    target: Path,
    *,
    outputs: Mapping[str, str],
    preparation: PreprocessingConfig | None = None,
    mean_residual: NDArray[np.float32] | None = None,
) -> str:
    """Write an FP16 IR to `target` and its `.bin`, and return the Model Optimizer's version.

    `outputs` maps each of the IR's output names to a blob. With `preparation`, the IR takes raw pixels.
    """
    temp_directory = reference.temp_directory
    net, model, originals = _rename_layers(reference)
    if mean_residual is not None:
        _insert_mean_subtraction(net, model, mean_residual)
    (temp_directory / "net.prototxt").write_text(
        "".join(_format_layer(layer, reference) for layer in net.layer), "utf-8"
    )
    schema.write_binary(temp_directory / "net.caffemodel", model)
    writers = {top: layer for layer in net.layer for top in layer.top}
    ports = {
        blob: writers[blob].name
        + (f":{list(writers[blob].top).index(blob)}" if writers[blob].top[1:] else "")
        for blob in outputs.values()
    }
    arguments = ["--input_proto=net.prototxt", "--input_model=net.caffemodel", "--data_type=FP16"]
    arguments += ["--static_shape", "--silent", f"--output={','.join(ports.values())}"]
    if preparation is not None:
        channels = preparation.shape[2]
        mean, scale = (np.broadcast_to(values, channels) for values in (preparation.mean, preparation.scale))
        arguments += [f"--mean_values={_format_list(mean)}", f"--scale_values={_format_list(1 / scale)}"]
    environment = ensure_pinned_environment()
    process = subprocess.run(
        [environment.python, SCRIPTS_DIRECTORY / "run_optimizer.py", *arguments],
        cwd=temp_directory,
        env=environment.build_variables(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if process.returncode:
        raise ToolchainError(_format_optimizer_error(process.stdout, originals))
    graph = ElementTree.parse(temp_directory / "net.xml")
    _rename_ports(graph.getroot(), outputs)
    graph.write(target, xml_declaration=True, encoding="utf-8")
    shutil.move(temp_directory / "net.bin", target.with_suffix(".bin"))
    return next(graph.iter("MO_version")).attrib["value"].partition("-")[0]


def _rename_layers(reference: ReferenceNet) -> tuple[Message, Message, dict[str, Message]]:
    """Return the net and its weights with safe, unique layer names, and each name's original layer."""
    trained_blobs = {
        layer.name: layer.blobs for layer in schema.read_binary(reference.weights).layer if layer.blobs
    }
    net, model = schema.create_message("NetParameter"), schema.create_message("NetParameter")
    net.CopyFrom(reference.deploy.net)
    used_names: set[str] = set()
    originals = {}
    for layer, original in zip(net.layer, reference.deploy.net.layer, strict=True):
        layer.name = make_safe_name(layer.name, used_names)
        originals[layer.name] = original
        _expand_axis_parameters(layer)
        if original.name in trained_blobs:
            model.layer.add(name=layer.name, blobs=trained_blobs[original.name])
    # The Model Optimizer rejects a caffemodel without layers, which a net without weights would produce.
    model.layer.add(name=net.layer[0].name)
    return net, model, originals


def _expand_axis_parameters(layer: Message) -> None:
    """Rewrite repeated kernel, stride and pad values of `layer` as `_h` and `_w` fields.

    Caffe accepts per-axis values as a repeated key, but the Model Optimizer only as named fields.
    """
    window = layer.convolution_param
    for repeated, name in ((window.kernel_size, "kernel"), (window.stride, "stride"), (window.pad, "pad")):
        if len(repeated) == 2:
            for axis, value in zip("hw", repeated, strict=True):
                setattr(window, f"{name}_{axis}", value)
            del repeated[:]


def _insert_mean_subtraction(net: Message, model: Message, image: NDArray[np.float32]) -> None:
    """Insert a flattened `Bias` layer that subtracts the mean `image` from the input.

    `--mean_file` would leave the image outside the graph.
    """
    data, centred = net.layer[0].top[0], _CENTRED_BLOB
    for layer in net.layer:
        layer.bottom[:] = [centred if bottom == data else bottom for bottom in layer.bottom]
    shapes = [(1, image.size, 1, 1), (1, *image.shape)]
    flatten, restore = ({"shape": {"dim": shape}} for shape in shapes)
    steps: list[tuple[str, str, dict[str, object]]] = [
        ("mean-in", "Reshape", {"reshape_param": flatten}),
        ("mean-add", "Bias", {}),
        (centred, "Reshape", {"reshape_param": restore}),
    ]
    for index, (name, layer_type, settings) in enumerate(steps, start=1):
        layer = schema.create_message(
            "LayerParameter", name=name, type=layer_type, bottom=[data], top=[name], **settings
        )
        net.layer.insert(index, layer)
        data = name
    model.layer.add(name="mean-add", blobs=[schema.array_to_blob(-image.ravel())])


def _format_layer(layer: Message, reference: ReferenceNet) -> str:
    """Format `layer` as prototxt, adding `ceil_mode: false` where needed.

    Caffe drops a last pooling window that is all padding, and the Model Optimizer needs that stated.
    """
    text = str(schema.create_message("NetParameter", layer=[layer]))
    pool = layer.pooling_param
    if layer.type != "Pooling" or pool.global_pooling:
        return text
    kernel = np.array([pool.kernel_size or pool.kernel_h, pool.kernel_size or pool.kernel_w])
    stride = np.array([pool.stride_h or pool.stride, pool.stride_w or pool.stride])
    pad = np.array([pool.pad or pool.pad_h, pool.pad or pool.pad_w])
    bottom = layer.bottom[0] if layer.bottom[0] != _CENTRED_BLOB else next(iter(reference.deploy.inputs))
    input_size, output_size = (np.array(reference.shapes[blob][2:]) for blob in (bottom, layer.top[0]))
    windows = (input_size + 2 * pad - kernel) / stride + 1
    if (np.ceil(windows) == output_size).all():
        return text
    if (np.floor(windows) != output_size).any():
        raise ToolchainError(
            f"layer '{layer.name}' rounds one side up and the other down, which an IR cannot express"
        )
    return text.replace("pooling_param {", "pooling_param { ceil_mode: false")


def _format_list(values: NDArray[np.float64]) -> str:
    return f"[{','.join(np.format_float_positional(value, trim='0') for value in values.astype(float))}]"


def _format_optimizer_error(log: str, originals: dict[str, Message]) -> str:
    errors = [line for line in re.findall(r"^\[ ERROR \] +(.*\S)", log, re.MULTILINE) if line.strip("- ")]
    cause = re.sub(r" ?For more information please refer.*", "", " ".join(errors[:4]) or log[-400:].strip())
    for token in re.findall(r"""(?<=["'])[\w/]+(?=["'])|(?<=^    )[\w/]+$""", log, re.MULTILINE):
        # The Model Optimizer names its own nodes by adding to a layer's name.
        matching_layers = [name for name in originals if token == name or token.startswith(f"{name}/")]
        if matching_layers:
            layer = originals[max(matching_layers, key=len)]
            if "custom layer" in log or "cannot be converted" in log:
                return f"the Model Optimizer does not support layer '{layer.name}' of type {layer.type}"
            return f"the Model Optimizer cannot convert layer '{layer.name}' ({layer.type}): {cause}"
    return f"the Model Optimizer failed: {cause}"


def _rename_ports(root: ElementTree.Element, outputs: Mapping[str, str]) -> None:
    """Give each output's tensor and layer the same name.

    OpenVINO 2025 looks up an output by its tensor name, and 2021 by its layer name.
    """
    layers = {layer.attrib["id"]: layer for layer in root.iter("layer")}
    results: dict[str, tuple[ElementTree.Element, ElementTree.Element]] = {}
    for edge in root.iter("edge"):
        if layers[edge.attrib["to-layer"]].get("type") == "Result":
            layer = layers[edge.attrib["from-layer"]]
            port = layer.findall(f"output/port[@id='{edge.attrib['from-port']}']")[0]
            results |= dict.fromkeys(port.get("names", "").split(","), (layer, port))
    for layer in layers.values():
        for port in layer.findall("output/port"):
            port.attrib.pop("names", None)
        if layer.get("type") == "Parameter":
            layer.findall("output/port")[0].set("names", layer.attrib["name"])
        elif layer.get("name") in outputs:
            layer.set("name", f"{layer.attrib['name']}/inner")
    for name, blob in outputs.items():
        if blob not in results:
            raise ToolchainError(f"the Model Optimizer omitted the blob '{blob}'")
        layer, port = results[blob]
        layer.set("name", name)
        port.set("names", name)
