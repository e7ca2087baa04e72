"""Handles brokers that deliver the `.` of a topic as `/` and its `*` as `+`, as RabbitMQ does."""

import re

_SUFFIX = (
    "jpe?g|png|bmp|tiff?|webp|hei[cf]|gif|jp2|dcm|dicom|ima|nii|hdr|img|bvals?|bvecs?|gz|zip"
    "|json|xml|txt|log|csv|ini|pdf"
)
_SUFFIXES_PATTERN = re.compile(rf"(\.({_SUFFIX}))*\Z", re.I)
_SUFFIX_LEVEL_PATTERN = re.compile(_SUFFIX, re.I)


def split_dots(topic: str) -> str:
    """Return `topic` as such a broker delivers it."""
    return topic.replace(".", "/")


def restore_topic(topic: str, site: str) -> str:
    """Return `topic` with the dots of `site` and of a file's suffixes, and with its asterisks.

    Any other dot stays a level: joining levels could merge two specimens.
    """
    root = f"benchside/{site}/"
    levels = topic.removeprefix(split_dots(root)).replace("+", "*").split("/")
    # The first three levels are `request`, the model and the start of the id.
    while len(levels) > 3 and _SUFFIX_LEVEL_PATTERN.fullmatch(levels[-1].partition(".")[0]):
        levels[-2:] = [".".join(levels[-2:])]
    return root + "/".join(levels)


def remove_inner_dots(file_name: str) -> str:
    """Return `file_name` with `_` for each dot that `restore_topic` would not restore."""
    stem = _SUFFIXES_PATTERN.sub("", file_name, count=1)
    return stem.replace(".", "_") + file_name[len(stem) :]
