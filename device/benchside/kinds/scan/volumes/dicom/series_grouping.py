"""Group one study's files into series, whatever an export did to their UIDs, and drop repeated files."""

import itertools
import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

from benchside.kinds.scan.volumes.dicom.contrast import DERIVED_MAPS
from benchside.kinds.scan.volumes.dicom.series import NamedInstance, Series, get_sort_key

# Exports round orientations, and not always alike within a series.
_NORMAL_TOLERANCE = 0.02


def group_into_series(files: Iterable[NamedInstance]) -> list[Series]:
    """Group the images among one study's `files` into series, ordered by SeriesNumber."""
    groups: dict[Hashable, dict[str, list[NamedInstance]]] = defaultdict(lambda: defaultdict(list))
    normals: list[tuple[float, ...]] = []
    for name, instance in sorted(files, key=lambda pair: get_sort_key(pair[1])):
        if not instance.pixel_bytes:
            continue
        normal = instance.normal
        if normal and not (normal := _find_near_normal(normal, normals)):
            normals.append(normal := instance.normal or ())
        # Scanners put computed maps, phase images and localisers into the series that they belong to.
        modality, is_certain = instance.contrast
        contrast = modality if is_certain or modality in DERIVED_MAPS else None
        key = instance.series_number, contrast, instance.echo_number, instance.size, instance.is_slice, normal
        groups[key][instance.series_uid].append((name, instance))
    all_series = [
        _build_series(members)
        for by_uid in groups.values()
        for members in _merge_fragments(list(by_uid.values()))
    ]
    return sorted(all_series, key=lambda series: series.first_instance.series_number)


def _find_near_normal(
    normal: tuple[float, ...], normals: Sequence[tuple[float, ...]]
) -> tuple[float, ...] | None:
    return next((other for other in normals if math.dist(normal, other) < _NORMAL_TOLERANCE), None)


def _merge_fragments(groups: list[list[NamedInstance]]) -> list[list[NamedInstance]]:
    """Merge those of `groups`, which share a SeriesNumber, that an export gave separate UIDs.

    Such fragments each lie at one position, or have no frame in common.
    """
    by_description: dict[int, list[list[NamedInstance]]] = defaultdict(list)
    for group in groups:
        by_description[group[0][1].description_checksum].append(group)
    merged = []
    for candidates in by_description.values():
        frame_sets = [{frame for _, instance in group for frame in instance.frames} for group in candidates]
        are_single_slices = all(
            len({frame.position for frame in frames}) == 1 for frames in frame_sets
        ) and all(group[0][1].is_slice or len(group) == 1 for group in candidates)
        are_disjoint = sum(map(len, frame_sets)) == len(set().union(*frame_sets))
        if are_single_slices or (are_disjoint and candidates[0][0][1].series_number):
            merged.append(sorted(itertools.chain(*candidates), key=lambda pair: get_sort_key(pair[1])))
        else:
            merged += candidates
    return merged


def _build_series(members: Sequence[NamedInstance]) -> Series:
    """Return the series of `members`, without partial copies and exact repeats."""
    copies: dict[Hashable, dict[tuple[int, ...], NamedInstance]] = defaultdict(dict)
    for name, instance in members:
        key = instance.instance_number, instance.acquisition_order, instance.frames
        copies[key].setdefault(instance.pixel_checksums, (name, instance))
    files = {
        name: instance
        for versions in copies.values()
        for name, instance in versions.values()
        if not any(
            other.sop_instance_uid == instance.sop_instance_uid and instance.is_partial_copy(other)
            for _, other in versions.values()
        )
    }
    first_names = {
        (instance.frames, instance.pixel_checksums): name for name, instance in reversed(files.items())
    }
    distinct_names = set(first_names.values())
    distinct = Series({name: files[name] for name in files if name in distinct_names}, len(files))
    if len(distinct.files) == len(files) or distinct.has_equal_slice_counts:
        return distinct
    # Blank slices are equal in every volume without being repeats.
    numbered = Series(files, len(files))
    return numbered if numbered.has_equal_slice_counts else distinct
