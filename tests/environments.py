"""Fetches all that the tests would otherwise download on first use."""

from benchside.environments.environment import ensure_environment
from benchside.inference.stick import hardware
from benchside_convert.caffe import toolchain
from benchside_training.nets.pretrained import fetch_resnet18_weights
from tests import dcmtk, mosquitto


def fetch_environments():
    for module in (toolchain, mosquitto, dcmtk, hardware):
        ensure_environment(module.LOCK_FILE)
    fetch_resnet18_weights()


if __name__ == "__main__":
    fetch_environments()
