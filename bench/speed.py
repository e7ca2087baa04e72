"""Measures Benchside and its peers in turn, in one run, and prints Markdown tables.

    scripts/setup train,bench
    BENCHSIDE_TEST_DATA=DIR .venv/bin/python -m bench.speed [--full BUNDLE] [--device ncs2]

Durability and the guard stay on. The load comes from this machine, for Benchside and the peers alike.
"""

import argparse
import os
import platform
import random
import re
import tempfile
from pathlib import Path

import cv2

from bench import footprint, throughput
from benchside.bundle.store import BUNDLED_MODELS_DIRECTORY
from benchside.imaging.files import IMAGE_SUFFIXES

_DATASETS = {"all": "cnmc-2019", "stroke": "soop-stroke-flair/slices"}


_MIXED_DATASETS = "deepapl-jhu/images", "pbc-barcelona", "lmu-munich/originals", "mll-marrow", "bccd/images"
_FILES_PER_LAB = 100


def read_images(directory, max_count):
    paths = sorted(path for path in directory.rglob("*") if path.suffix.lower() in IMAGE_SUFFIXES)
    if not paths:
        raise SystemExit(f"there are no images in {directory}")
    return [path.read_bytes() for path in random.Random(0).sample(paths, min(max_count, len(paths)))]


def read_mixed_images(data_directory):
    """Return an even mix of five labs' files. A lab with few files repeats them."""
    labs = [read_images(data_directory / name, _FILES_PER_LAB) for name in _MIXED_DATASETS]
    return [files[index % len(files)] for index in range(_FILES_PER_LAB) for files in labs]


def read_fields(data_directory):
    """Return real fields as a camera of 1280 x 960 would save them."""
    paths = sorted((data_directory / "bcisc/fields").iterdir())
    fields = (cv2.resize(cv2.imread(str(path)), (1280, 960), interpolation=cv2.INTER_AREA) for path in paths)
    return [cv2.imencode(".jpg", field, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes() for field in fields]


_WORKLOADS = {
    "mix": read_mixed_images,
    "pbc-barcelona": lambda data_directory: read_images(data_directory / "pbc-barcelona", 900),
    "fields": read_fields,
}


def describe_hardware():
    cpu_info = Path("/proc/cpuinfo").read_text()
    name = re.search(r"model name\s*: (.*)", cpu_info)
    features = [
        flag
        for flag in ("avx2", "avx512f", "avx512_vnni", "avx_vnni", "avx512_bf16")
        if f" {flag} " in cpu_info
    ]
    isa = os.environ.get("ONEDNN_MAX_CPU_ISA")
    processor = f"{name[1] if name else platform.machine()} ({', '.join(features) or 'no AVX'})"
    return f"{throughput.CORE_COUNT} cores of {processor}" + (f", held to {isa}" if isa else "")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    data = os.environ.get("BENCHSIDE_TEST_DATA")
    parser.add_argument(
        "--data", type=Path, default=data, required=not data, help="the directory of the data sets"
    )
    parser.add_argument("--bundle", type=Path, default=BUNDLED_MODELS_DIRECTORY / "leukemia")
    parser.add_argument("--run", type=Path, help="a run directory of that net, for Caffe's forward pass")
    parser.add_argument("--full", type=Path, help="a bundle of the recipe resnet18")
    parser.add_argument("--full-run", type=Path, help="its run directory")
    parser.add_argument("--device", default="cpu", choices=["cpu", "gpu", "ncs2"])
    parser.add_argument("--only", choices=["throughput", "footprint"])
    parser.add_argument("--peers", nargs="*", choices=throughput.PEERS, default=list(throughput.PEERS))
    parser.add_argument("--files", nargs="+", choices=_WORKLOADS, default=list(_WORKLOADS))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=3)
    parser.add_argument(
        "--scratch", type=Path, default="/var/tmp", help="must be on the disk that is to be tested"
    )
    args = parser.parse_args()
    # An installed package has bytecode, so start-up is timed with it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print(f"{describe_hardware()}; Benchside on {args.device}")
    with tempfile.TemporaryDirectory(dir=args.scratch) as temp_directory:
        settings = {name: getattr(args, name) for name in ("rounds", "seconds", "device", "peers")}
        for workload in args.files if args.only != "footprint" else ():
            files = _WORKLOADS[workload](args.data)
            for name, bundle, run in (
                ("leukemia", args.bundle, args.run),
                ("full ResNet-18", args.full, args.full_run),
            ):
                if bundle:
                    title = f"{name} on {workload}"
                    throughput.compare_with_peers(
                        title, bundle.absolute(), run, files, Path(temp_directory), **settings
                    )
        if args.only != "throughput":
            other_model_files = {
                name: read_images(args.data / _DATASETS[name], 50) for name in ("all", "stroke")
            }
            files = _WORKLOADS["pbc-barcelona"](args.data)
            footprint.measure_footprint(files, other_model_files, Path(temp_directory), args.device)


if __name__ == "__main__":
    main()
