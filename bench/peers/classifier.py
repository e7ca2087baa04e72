"""The ordinary way to serve a bundle's IR: OpenCV decodes, and OpenVINO runs at its default precision."""

import argparse
import os
from pathlib import Path

import cv2
import numpy as np

from benchside.bundle.bundle import open_bundle
from benchside.imaging.preprocessing import preprocess_image


def parse_options():
    parser = argparse.ArgumentParser()
    parser.add_argument("--bundle", type=Path, required=True)
    parser.add_argument(
        "--ready", type=Path, required=True, help="directory in which each worker creates a file when ready"
    )
    parser.add_argument("--port", type=int, required=True)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--batch", type=int, default=1)
    parser.add_argument("--int8", action="store_true")
    return parser.parse_args()


class Classifier:
    def __init__(self, options):
        import openvino as ov

        self._manifest = open_bundle(options.bundle).manifest
        files, core = self._manifest.networks["main"], ov.Core()
        self._model = core.read_model(options.bundle / (files.int8 if options.int8 else files.fp16))
        # The workers share the cores. One worker has them all, as is OpenVINO's default.
        threads = max(1, len(os.sched_getaffinity(0)) // options.workers)
        settings = (
            {"INFERENCE_NUM_THREADS": threads, "ENABLE_CPU_PINNING": False} if options.workers > 1 else {}
        )
        if options.workers > 1:
            cv2.setNumThreads(0)
        if options.batch > 1:
            self._model.reshape([(1, options.batch), *list(self._model.input().shape)[1:]])
        self._compiled = core.compile_model(self._model, "CPU", settings)
        self._logits = self._compiled.output(files.outputs["logits"])
        (options.ready / str(os.getpid())).touch()

    def __call__(self, files):
        images = [cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR) for data in files]
        batch = np.stack([preprocess_image(image, self._manifest.preparation) for image in images])
        logits = self._compiled(batch.transpose(0, 3, 1, 2).astype(np.float32))[self._logits]
        return [self._build_answer(row) for row in logits.reshape(len(files), -1)]

    def _build_answer(self, logits):
        exponentials = np.exp(logits - logits.max())
        labels = self._manifest.labels
        return {
            "label": labels[exponentials.argmax()],
            "probabilities": dict(zip(labels, (exponentials / exponentials.sum()).tolist(), strict=True)),
        }
