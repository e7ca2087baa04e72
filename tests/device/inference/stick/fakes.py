"""Shared by the stick tests: tiny IR v10 bundles with NumPy references, and a fake sysfs USB bus."""

import numpy as np

import benchside  # noqa: F401 (blocks telemetry before OpenVINO is imported)
from benchside.bundle.bundle import seal_bundle
from benchside.bundle.manifest import BUNDLE_FORMAT, Manifest, NetworkFiles
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.inference.selftest import write_self_test

HEIGHT, WIDTH = 6, 10
# Every pixel and channel has a weight of its own, so any mix-up of layouts changes the logits.
WEIGHTS = np.random.default_rng(0).normal(0, 0.01, (3 * HEIGHT * WIDTH, 2)).astype(np.float32)


def make_inputs(count, seed=0):
    rng = np.random.default_rng(seed)
    return [(array,) for array in rng.integers(0, 128, (count, HEIGHT, WIDTH, 3), np.uint8)]


def compute_logits(inputs, weights=WEIGHTS):
    return inputs[0].transpose(2, 0, 1).reshape(-1).astype(np.float32) @ weights


def write_bundle(directory, *, weights=WEIGHTS):
    """Write a bundle of two networks to `directory`.

    `main` maps an image to logits and a map. `decoder` takes two vectors and subtracts them.
    """
    from openvino import opset1 as op

    directory.mkdir(parents=True)
    data = op.parameter([1, 3, HEIGHT, WIDTH], np.float32, name="data")
    scores = op.matmul(op.reshape(data, [1, len(weights)], False), weights, False, False)
    cases = make_inputs(3, seed=99)
    expected = {
        "logits": [compute_logits(case, weights) for case in cases],
        "map": [case[0].transpose(2, 0, 1) for case in cases],
    }
    main = _write_network(
        directory, "main", [data], {"logits": scores, "map": op.relu(data)}, cases, expected
    )
    left, right = (op.parameter([1, 4], np.float32, name=name) for name in ("words", "embedding"))
    pairs = [(np.float32([n, 2, 3, 4]), np.float32([4, 1, 0.5, n])) for n in range(2)]
    difference = {"logits": op.subtract(left, right)}
    expected = {"logits": [a - b for a, b in pairs]}
    decoder = _write_network(directory, "decoder", [left, right], difference, pairs, expected)
    manifest = Manifest(
        format=BUNDLE_FORMAT,
        labels=("a", "b"),
        preparation=PreprocessingConfig(width=WIDTH, height=HEIGHT),
        networks={"main": main, "decoder": decoder},
    )
    return seal_bundle(directory, manifest)


def _write_network(directory, name, inputs, outputs, cases, expected):
    import openvino

    for role, node in outputs.items():
        node.set_friendly_name(f"{role}_layer")
        node.output(0).get_tensor().set_names({role})
    xml = directory / f"{name}.xml"
    openvino.save_model(openvino.Model(list(outputs.values()), inputs), xml, compress_to_fp16=False)
    # With only opset 1 in it, the file differs from what the old runtime reads only in its version number.
    xml.write_text(xml.read_text().replace('version="11"', 'version="10"'))
    write_self_test(
        directory / f"{name}.npz", cases, {role: np.float32(array) for role, array in expected.items()}
    )
    return NetworkFiles(
        inputs=tuple(node.get_friendly_name() for node in inputs),
        outputs={role: role for role in outputs},
        fp16=xml.name,
        self_test=f"{name}.npz",
    )


def plug_stick(root, port, product="2485", *, vendor="03e7", node=True):
    """Add a USB device at `port` under `root`. If `node` is false it has no device file, so even root cannot
    open it.
    """
    device = root / "sys/bus/usb/devices" / port
    device.mkdir(parents=True, exist_ok=True)
    bus, device_number = port.split("-")
    for name, text in {
        "idProduct": product,
        "busnum": bus,
        "devnum": device_number,
        "idVendor": vendor,
    }.items():
        (device / name).write_text(f"{text}\n")
    if node:
        path = root / f"dev/bus/usb/{int(bus):03}/{int(device_number):03}"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()


def unplug_stick(root, port):
    (root / "sys/bus/usb/devices" / port / "idVendor").unlink()
