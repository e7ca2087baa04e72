"""The outlines of a scan's foci. They are cached beside its JPEGs, and do not depend on its review."""

from sqlite3 import Connection

import msgspec

from benchside.page.rendition import Rendition
from benchside.page.resources import Resources


class SliceContours(msgspec.Struct, frozen=True):
    width: int
    height: int
    polygons: dict[int, list[list[int]]]
    """For each focus number, its contours as x and y in turn."""


class _ContourRendition(Rendition, frozen=True):
    pass


CONTOURS = _ContourRendition()


def load_contours(resources: Resources, journal: Connection, image_id: int) -> list[SliceContours]:
    """Return the contours of each slice, or an empty list if the scan cannot be shown."""
    encoded = resources.jpeg_cache.get_jpeg(journal, image_id, CONTOURS)
    return msgspec.msgpack.decode(encoded, type=list[SliceContours]) if encoded else []
