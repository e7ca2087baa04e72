"""Measures the memory of all the appliance's processes with the largest files that the limits allow.

    python -m bench.memory [MORE FILES]

The files arrive through the inbox, MQTT and the page concurrently, with one request far over the limit, while
their previews are fetched. Memory is the summed proportional set size, sampled as often as possible.
"""

import argparse
import contextlib
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import httpx
import numpy as np
import psutil

from benchside.kinds.smear.synthetic import draw_cell
from tests.harness import Broker, Daemon, Publisher, find_free_port

MAX_MEMORY_MB = 1200


def generate_largest_files():
    cell = draw_cell("blast")
    # 49.99 megapixels, which decode to 400 MB as 16 bits in four channels.
    large_image = cv2.resize(cell, (7070, 7070), interpolation=cv2.INTER_NEAREST)
    image_16_bit = cv2.cvtColor(large_image, cv2.COLOR_BGR2BGRA).astype(np.uint16) * 257
    files = {
        "bytes.bmp": cv2.imencode(".bmp", cv2.resize(cell, (4728, 4728)))[1],
        "pixels.jpg": cv2.imencode(".jpg", large_image, [cv2.IMWRITE_JPEG_PROGRESSIVE, 1])[1],
        "pixels.png": cv2.imencode(".png", image_16_bit)[1],
    }
    # Pad each file to the maximum file size.
    return {name: data.tobytes().ljust(63 << 20, b"\1") for name, data in files.items()}


class MemorySampler(threading.Thread):
    def __init__(self, pid):
        super().__init__(daemon=True)
        self.daemon_process = psutil.Process(pid)
        self.peak = []

    def read_memory_mb(self):
        sizes = []
        for process in (self.daemon_process, *self.daemon_process.children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                sizes.append(round(process.memory_full_info().pss / 1e6))
        return sizes

    def run(self):
        with contextlib.suppress(psutil.Error):
            while True:
                self.peak = max(self.peak, self.read_memory_mb(), key=sum)
                time.sleep(0.05)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("more", nargs="*", type=Path)
    files, extra_files = generate_largest_files(), parser.parse_args().more
    with (
        tempfile.TemporaryDirectory() as work_directory,
        Broker(Path(work_directory, "broker"), "max_packet_size 250000000") as broker,
        Daemon(
            work_directory,
            mqtt={"url": broker.url},
            http=f"127.0.0.1:{find_free_port()}",
            worker={"timeout_s": 600},
        ) as daemon,
        Publisher(broker) as publisher,
        httpx.Client(
            base_url=daemon.get_status().page, headers={"X-Benchside": "1"}, timeout=900, trust_env=False
        ) as page,
        ThreadPoolExecutor(len(files) + 1) as pool,
    ):
        sampler, total = MemorySampler(daemon.process.pid), 3 * len(files) + 1 + len(extra_files)
        page.get("/healthz")
        before = sampler.read_memory_mb()
        sampler.start()

        def fetch_previews():
            for result_id in range(1, total + 1):
                daemon.wait_for_status(
                    lambda status, target_count=result_id: status.done + status.rejected >= target_count, 900
                )
                page.get(f"/results/{result_id}/picture")

        futures = [pool.submit(fetch_previews)]
        for name, data in files.items():
            futures.append(pool.submit(page.post, f"/images?model=leukemia&name={name}", content=data))
            publisher.publish_request(f"leukemia/{name}", data)
            daemon.drop_file(name, data)
        publisher.publish_request("leukemia/over", bytes(200 << 20))
        for path in extra_files:
            daemon.drop_file(
                f"{'stroke' if '.nii' in path.name else 'leukemia'}/{path.name}", path.read_bytes()
            )
        for future in futures:
            future.result()
        print(daemon.wait_for_status(lambda status: not status.outbox).line)
        time.sleep(3)
        for phase, sizes in {
            "before": before,
            "at the peak": sampler.peak,
            "afterwards": sampler.read_memory_mb(),
        }.items():
            print(f"{phase}: {sum(sizes)} MB (daemon, worker, page: {sizes})")
    return int(sum(sampler.peak) > MAX_MEMORY_MB)


if __name__ == "__main__":
    sys.exit(main())
