"""Small third-party Caffe models, written as their authors would, and Caffe's outputs for the originals."""

import cv2
import numpy as np

from benchside.imaging.decode import decode_image
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside_convert.caffe import schema
from benchside_convert.caffe.net import CaffeNet


def format_layer(name, layer_type, bottoms="", tops=None, extra_text=""):
    links = [f'bottom: "{blob}"' for blob in bottoms.split()]
    links += [f'top: "{blob}"' for blob in (name if tops is None else tops).split()]
    return f'layer {{ name: "{name}" type: "{layer_type}" {" ".join(links)}\n  {extra_text} }}\n'


def format_input_layer(channels=3, height=12, width=12, batch=1):
    shape = f"dim: {batch} dim: {channels} dim: {height} dim: {width}"
    return format_layer("data", "Input", extra_text=f"input_param {{ shape {{ {shape} }} }}")


def format_convolution(name, bottom, output_count=4, filler='type: "xavier"'):
    extra_text = (
        f"convolution_param {{ num_output: {output_count} kernel_size: 3 weight_filler {{ {filler} }} }}"
    )
    return format_layer(name, "Convolution", bottom, extra_text=extra_text)


def format_inner_product(name, bottom, outputs=3):
    extra_text = f'inner_product_param {{ num_output: {outputs} weight_filler {{ type: "xavier" }} }}'
    return format_layer(name, "InnerProduct", bottom, extra_text=extra_text)


BODY_LAYERS = (
    format_convolution("conv", "data")
    + format_layer("relu", "ReLU", "conv", "conv")
    + format_layer("pool", "Pooling", "conv", extra_text="pooling_param { kernel_size: 2 stride: 2 }")
    + format_inner_product("fc", "pool")
)
LABELS = ("a", "b", "c")


def write_prototxt(directory, text, name="net.prototxt"):
    (directory / name).write_text(text)
    return directory / name


def write_model(directory, text):
    """Write `text` as a prototxt, and a caffemodel initialised by its fillers. Return both paths."""
    prototxt = write_prototxt(directory, text, "original.prototxt")
    with CaffeNet(prototxt, seed=1) as net:
        net.save(directory / "net.caffemodel")
    return prototxt, directory / "net.caffemodel"


def write_mean(path, image):
    channels, height, width = image.shape
    blob = schema.create_message(
        "BlobProto", num=1, channels=channels, height=height, width=width, data=image.ravel()
    )
    schema.write_binary(path, blob)
    return path


def make_tinted_images(height, width):
    """Return images whose channels, rows and columns all differ."""
    noise = np.random.default_rng(5).random((4, height, width, 3))
    return (noise * (250, 140, 60) * np.linspace(0.4, 1, width)[:, None]).astype(np.uint8)


def compute_caffe_probabilities(prototxt, weights, inputs, blob="fc"):
    with CaffeNet(prototxt, weights) as net:
        logits = net.forward({"data": inputs.astype(np.float32)}, [blob])[blob].reshape(len(inputs), -1)
    return np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)


def classify_as_files(bundle, images):
    """Return the appliance's answers for `images`, encoded as files."""
    files = [cv2.imencode(".png", image)[1].tobytes() for image in images]
    return load_model(bundle, LocalBackend()).classify([decode_image(file) for file in files])


def stack_probabilities(answers):
    return np.array([list(answer.probabilities.values()) for answer in answers])
