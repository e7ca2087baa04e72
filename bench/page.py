"""Times the page over a million results and a specimen of 2,000 cells: python -m bench.page"""

import argparse
import http.client
import json
import random
import statistics
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

import cv2
import psutil

from benchside.journal.database import transaction
from benchside.kinds.smear.synthetic import CELL_TYPES, draw_field
from benchside.page.logins import set_password
from benchside.results import make_rejected_answer
from benchside.runtime.progress import track_progress
from tests.browser import find_chromium, launch_chromium
from tests.harness import Daemon
from tests.records import BASE_TIMESTAMP, JournalBuilder, make_field_answer

_PASSWORD = "for the benchmark"


def populate_journal(records, result_count):
    """Fill `records` with `result_count` results. The large specimen has id 1.

    Most results are copies of one row, which only speeds up filling.
    """
    choose = random.Random(0).choice
    synthetic_fields = [draw_field(CELL_TYPES * 4, seed=seed, width=2592, height=1944) for seed in range(2)]
    files = [
        cv2.imencode(".jpg", synthetic_field.pixels)[1].tobytes() for synthetic_field in synthetic_fields
    ]
    with transaction(records.db):
        for index in range(100):
            label_specs = [kind + choose(["", "", "", "?"]) for kind in CELL_TYPES * 4]
            answer = make_field_answer(label_specs, synthetic_fields[index % 2].boxes, (2592, 1944))
            records.add_result(answer, "large", data=files[index % 2] + bytes([index]))
        records.add_result(make_rejected_answer("corrupt", "the oldest result is the only rejection"), None)
        for index in range(10_000):
            records.add_result(choose(CELL_TYPES), f"S{index}", at=BASE_TIMESTAMP + index)
        last_id = records.add_result("lymphocyte", None)
    for start in track_progress(range(last_id, result_count, 50_000), "Filling the journal"):
        records.db.execute(
            """WITH RECURSIVE numbers(n) AS (SELECT ?1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?2)
            INSERT INTO results SELECT n, n, received + n, model, NULL, status, NULL, body
            FROM numbers, results WHERE id = ?3""",
            (start + 1, min(start + 50_000, result_count), last_id),
        )
    records.update_counts()


class _PageClient:
    def __init__(self, address):
        self.connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=120)
        self.headers = {"X-Benchside": "1"}
        response = self.send_request("/login", {"name": "Bench", "password": _PASSWORD})
        self.headers["Cookie"] = response.getheader("set-cookie").partition(";")[0]

    def send_request(self, path, body=None):
        self.connection.request("POST" if body else "GET", path, body and json.dumps(body), self.headers)
        response = self.connection.getresponse()
        assert response.read() and response.status == 200, (path, response.status)
        return response

    def measure_median_ms(self, path, body=None):
        times = []
        for index in range(1, 10):
            start_time = time.perf_counter()
            self.send_request(path.format(index), body)
            times.append(time.perf_counter() - start_time)
        return 1000 * statistics.median(times)


def _measure_browser_ms(address):
    images_loaded_script = (
        """() => [...document.querySelectorAll(".tile img")].slice(0, 40).every((i) => i.naturalWidth)"""
    )
    with launch_chromium() as browser:
        page = browser.new_page(viewport={"width": 1600, "height": 1000})
        page.goto(f"{address}specimens")
        start_time = time.perf_counter()
        page.goto(f"{address}specimens/1", wait_until="domcontentloaded")
        usable = time.perf_counter()
        while not page.evaluate(images_loaded_script):
            time.sleep(0.05)
        return 1000 * (usable - start_time), 1000 * (time.perf_counter() - start_time)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=int, default=1_000_000)
    result_count = parser.parse_args().results
    with tempfile.TemporaryDirectory() as temp_directory:
        records = JournalBuilder(Path(temp_directory, "data"))
        populate_journal(records, result_count)
        records.db.close()
        set_password(records.data_directory, "Bench", _PASSWORD)
        with Daemon(temp_directory, http="127.0.0.1:0", models=["leukemia"]) as daemon:
            address = daemon.get_status().page
            client = _PageClient(address)
            correction = {
                "type": "settle",
                "seen": 2**62,
                "cells": [7],
                "action": "reclassify",
                "label": "blast",
            }
            rows = {
                "overview": client.measure_median_ms("/"),
                "results, the newest": client.measure_median_ms("/results"),
                "results, half way back": client.measure_median_ms(f"/results?before={result_count // 2}"),
                "rejected results": client.measure_median_ms("/results?status=rejected"),
                "specimens": client.measure_median_ms("/specimens"),
                "specimens, by name": client.measure_median_ms("/specimens?name=larg"),
                "gallery of 2,000 cells": client.measure_median_ms("/specimens/1"),
                "the 20 tiles of a 5-megapixel field": client.measure_median_ms("/results/{}/picture?part=0"),
                "one correction": client.measure_median_ms(
                    "/specimens/1/orders?since=4000000000", correction
                ),
                "report": client.measure_median_ms("/specimens/1/report"),
            }
            if find_chromium():
                usable, images_loaded_ms = _measure_browser_ms(address)
                rows["that gallery in Chromium: usable"] = usable
                rows["that gallery in Chromium: first 40 pictures"] = images_loaded_ms
            children = psutil.Process(daemon.process.pid).children()
            [page] = [child for child in children if "benchside.page" in child.cmdline()]
            memory = page.memory_full_info().pss / 2**20
    print(f"| page, over {result_count:,} results in 10,001 specimens | ms |\n| --- | ---: |")
    for name, milliseconds in rows.items():
        print(f"| {name} | {milliseconds:.0f} |")
    print(f"\nThe page's process then held {memory:.0f} MiB.")


if __name__ == "__main__":
    main()
