"""Load generators for the benchmarks: MQTT, HTTP and the inbox. Rates are in images per second."""

import asyncio
import base64
import itertools
import json
import os
import threading
import time

from inotify_simple import INotify, flags

from tests.harness import Publisher, wait_until

MAX_IN_FLIGHT = 64
_WARM_UP_S = 0.6
_request_ids = itertools.count()


class _ResponseCounter:
    """Counts responses. A rejection means that no inference ran, so it fails the run."""

    def __init__(self):
        self.count = 0
        self.rejected_body = None

    def add_response(self, body):
        self.count += 1
        if b'"rejected"' in body or not (b'"label"' in body or b'"cells"' in body):
            self.rejected_body = body

    def measure_rate(self, duration_s):
        wait_until(lambda: self.count)
        time.sleep(_WARM_UP_S)
        initial_count, start_time = self.count, time.perf_counter()
        time.sleep(duration_s)
        if self.rejected_body:
            raise RuntimeError(f"an image was not classified: {self.rejected_body[:300]}")
        return (self.count - initial_count) / (time.perf_counter() - start_time)


def measure_mqtt_rate(broker, model, files, duration_s):
    """Return the images per second over MQTT. Each request id is unique, so none is answered from the
    journal.
    """
    counter, images, running, sent = _ResponseCounter(), itertools.cycle(files), True, itertools.count()

    def on_result(message):
        counter.add_response(message.payload)
        if running:
            send_request()

    def send_request():
        next(sent)
        publisher.publish_request(f"{model}/{next(_request_ids)}", next(images))

    with Publisher(broker, on_message=on_result) as publisher:
        for _ in range(MAX_IN_FLIGHT):
            send_request()
        rate = counter.measure_rate(duration_s)
        running = False
        time.sleep(0.05)
        total = next(sent)
        wait_until(lambda: counter.count >= total)
    return rate


def build_http_requests(files, path, *, as_json):
    for data in files:
        body = json.dumps({"image": base64.b64encode(data).decode()}).encode() if as_json else data
        content_type = "application/json" if as_json else "application/octet-stream"
        headers = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: {content_type}\r\n"
        yield f"{headers}Content-Length: {len(body)}\r\n\r\n".encode() + body


def measure_http_rate(port, requests, duration_s):
    """Return the images per second over HTTP.

    `requests` are built in advance, so that this client costs less than the MQTT client.
    """
    counter, requests, running = _ResponseCounter(), itertools.cycle(requests), True

    async def run_connection():
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        while running:
            writer.write(next(requests))
            headers = (await reader.readuntil(b"\r\n\r\n")).lower()
            counter.add_response(
                await reader.readexactly(int(headers.split(b"content-length:")[1].split()[0]))
            )
        writer.close()

    async def run_connections():
        await asyncio.gather(*(run_connection() for _ in range(MAX_IN_FLIGHT)))

    client = threading.Thread(target=lambda: asyncio.run(run_connections()))
    client.start()
    try:
        return counter.measure_rate(duration_s)
    finally:
        running = False
        client.join()


def stage_files(daemon, files, count):
    """Write `count` files next to the inbox, ready to be renamed into it, and return their paths."""
    staging_directory = daemon.data_directory.root / "staging"
    staging_directory.mkdir(exist_ok=True)
    paths = [staging_directory / f"{next(_request_ids)}.jpg" for _ in range(count)]
    for path, data in zip(paths, itertools.cycle(files), strict=False):
        path.write_bytes(data)
    os.sync()
    return paths


def _watch_results(daemon, model):
    for root in (daemon.data_directory.inbox, daemon.data_directory.results):
        (root / model).mkdir(exist_ok=True)
    events = INotify()
    events.add_watch(daemon.data_directory.results / model, flags.MOVED_TO)
    time.sleep(0.1)
    return events


def measure_inbox_rate(daemon, model, files, count):
    """Return the images per second, from the first rename into the inbox to the last result file."""
    paths, initial_rejected = stage_files(daemon, files, count), daemon.get_status().rejected
    with _watch_results(daemon, model) as events:
        start_time = time.perf_counter()
        for path in paths:
            path.rename(daemon.data_directory.inbox / model / path.name)
        remaining = count
        while remaining > 0:
            remaining -= len(events.read(read_delay=20 if remaining > 50 else None))
        duration_s = time.perf_counter() - start_time
    if daemon.get_status().rejected != initial_rejected:
        raise RuntimeError("a file was rejected")
    return count / duration_s


def measure_mqtt_latencies(broker, model, files, count):
    """Return the latencies in milliseconds of `count` sequential MQTT requests."""
    answered, latencies_ms = threading.Event(), []
    with Publisher(broker, on_message=lambda message: answered.set()) as publisher:
        for data in itertools.islice(itertools.cycle(files), count + 20):
            answered.clear()
            start_time = time.perf_counter()
            publisher.publish_request(f"{model}/{next(_request_ids)}", data)
            answered.wait()
            latencies_ms.append((time.perf_counter() - start_time) * 1000)
            time.sleep(0.002)
    return latencies_ms[20:]


def measure_inbox_latencies(daemon, model, files, count):
    latencies_ms = []
    with _watch_results(daemon, model) as events:
        for path in stage_files(daemon, files, count):
            start_time = time.perf_counter()
            path.rename(daemon.data_directory.inbox / model / path.name)
            events.read()
            latencies_ms.append((time.perf_counter() - start_time) * 1000)
            time.sleep(0.002)
    return latencies_ms
