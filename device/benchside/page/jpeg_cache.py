"""Serve stored images as small JPEGs, with an LRU cache so that a gallery decodes each field once."""

import sqlite3
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor

from benchside.errors import BenchsideError
from benchside.inference.options import AnalysisOptions
from benchside.journal.originals import load_original
from benchside.journal.search import load_result
from benchside.page.rendition import Rendition
from benchside.runtime.memory import LargeInputLock
from benchside.storage.data_directory import DataDirectory

_CACHE_BYTES = 24 << 20


class JpegCache:
    def __init__(self, data_directory: DataDirectory, options: AnalysisOptions) -> None:
        self._data_directory = data_directory
        self._options = options
        self.large_input_lock = LargeInputLock(data_directory.root)
        self._cache: OrderedDict[tuple[int, Rendition], bytes] = OrderedDict()
        self._cached_bytes = 0
        # A single thread bounds the page's CPU use. Unlike a lock it also bounds memory, since each thread
        # that has decoded an image keeps a heap of that size.
        self._executor = ThreadPoolExecutor(1)

    def get_jpeg(self, journal: sqlite3.Connection, image_id: int, rendition: Rendition) -> bytes | None:
        """Return `rendition` of the image, or None if the image was rejected or has been removed."""
        return self._executor.submit(self._get_or_render, journal, image_id, rendition).result()

    def _get_or_render(
        self, journal: sqlite3.Connection, image_id: int, rendition: Rendition
    ) -> bytes | None:
        if (image_id, rendition) not in self._cache:
            with self.large_input_lock:
                self._render_into_cache(journal, image_id, rendition)
        jpeg = self._cache.get((image_id, rendition))
        if jpeg:
            self._cache.move_to_end((image_id, rendition))
        while self._cached_bytes > _CACHE_BYTES:
            self._cached_bytes -= len(self._cache.popitem(last=False)[1])
        return jpeg

    def _render_into_cache(self, journal: sqlite3.Connection, image_id: int, rendition: Rendition) -> None:
        result = load_result(journal, image_id)
        # A rejected file may be one that crashes a decoder.
        data = None if result.status == "rejected" else load_original(journal, self._data_directory, image_id)
        if data is None:
            return
        # Import OpenCV for the first image, not for a monitor that only requests /healthz.
        from benchside.page.rendering import render_jpegs

        try:
            rendered = render_jpegs(data, result, rendition, self._data_directory, self._options)
        except BenchsideError:
            return
        for rendered_key, jpeg in rendered.items():
            self._cached_bytes += len(jpeg) - len(self._cache.get((image_id, rendered_key), b""))
            self._cache[image_id, rendered_key] = jpeg
