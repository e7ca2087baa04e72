"""A DICOM series, whose slices are ordered and counted by position, b-value and direction.

InstanceNumber only breaks ties: exports restart it, leave gaps in it and scramble it.
"""

import itertools
import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from benchside.errors import InputRejectedError
from benchside.kinds.scan.volumes import gradients
from benchside.kinds.scan.volumes.dicom.contrast import DERIVED_MAPS
from benchside.kinds.scan.volumes.dicom.encoding import Encoding
from benchside.kinds.scan.volumes.dicom.headers import Frame, Instance
from benchside.kinds.scan.volumes.gradients import MAX_UNWEIGHTED_B, Direction
from benchside.reasons import Reason

NamedInstance = tuple[str, Instance]

# Exports round positions, and not always alike within a series.
_POSITION_TOLERANCE_MM = 0.3
_WHOLE_BRAIN_MM = 110


@dataclass(frozen=True, repr=False)
class Series:
    """The files of one DICOM series."""

    files: dict[str, Instance]
    """By name, in an order that does not depend on the names."""
    file_count: int
    """Including the exact repeats that have an InstanceNumber of their own."""

    @property
    def first_instance(self) -> Instance:
        return next(iter(self.files.values()))

    @property
    def name(self) -> str:
        """The number and the recognised contrast. Operators type names into the description."""
        return f"series {self.first_instance.series_number}" + (
            f" ({self.modality})" if self.modality else ""
        )

    @property
    def is_axial(self) -> bool:
        normal = self.first_instance.normal
        return normal is None or abs(normal[2]) == max(map(abs, normal))

    @cached_property
    def _frames(self) -> list[Frame]:
        return [frame for instance in self.files.values() for frame in instance.frames]

    @cached_property
    def slice_index_by_position(self) -> dict[tuple[float, ...], int]:
        """The index along the slice normal for each ImagePositionPatient, in ascending order."""
        indices: dict[tuple[float, ...], int] = {}
        index, previous_mm = -1, -math.inf
        for position in sorted(
            {frame.position for frame in self._frames if frame.position}, key=self._project
        ):
            index += self._project(position) - previous_mm > _POSITION_TOLERANCE_MM
            indices[position], previous_mm = index, self._project(position)
        return indices

    @cached_property
    def slice_positions_mm(self) -> list[float]:
        """Empty for mosaics, whose headers do not list their slices."""
        positions = {index: position for position, index in self.slice_index_by_position.items()}
        return [self._project(position) for position in positions.values()]

    def _project(self, position: tuple[float, ...]) -> float:
        return sum(a * b for a, b in zip(position, self.first_instance.normal or (), strict=False))

    @property
    def extent_mm(self) -> float | None:
        positions = self.slice_positions_mm
        return positions[-1] - positions[0] if positions else None

    @cached_property
    def _slice_counts(self) -> dict[Encoding, Counter[int | None]]:
        """For each encoding, the number of frames at each slice index."""
        counts: dict[Encoding, Counter[int | None]] = defaultdict(Counter)
        for position, encoding in self._frames:
            counts[encoding][self.slice_index_by_position[position] if position else None] += 1
        return counts

    @cached_property
    def _volume_encodings(self) -> list[Encoding]:
        return [
            encoding for encoding, counts in self._slice_counts.items() for _ in range(max(counts.values()))
        ]

    def resolve_encoding(self, encoding: Encoding) -> Encoding:
        """Correct `encoding` by what the rest of the series shows."""
        direction_count = len({other.direction for other in self._slice_counts if other.direction})
        if encoding.has_zero_gradient and direction_count:
            return Encoding(0)
        # A derived image may keep the direction of one of its sources.
        is_stale = direction_count == 1 and self.first_instance.is_derived
        return encoding._replace(direction=None) if is_stale else encoding

    @cached_property
    def b_values(self) -> set[float]:
        return {encoding.b_value for encoding in self._slice_counts if encoding.b_value is not None}

    @property
    def is_unweighted(self) -> bool:
        return bool(self.b_values) and max(self.b_values) <= MAX_UNWEIGHTED_B

    @cached_property
    def directions(self) -> list[Direction]:
        """The direction of each volume that the trace is computed from."""
        encodings = [self.resolve_encoding(encoding) for encoding in self._volume_encodings]
        shell = gradients.select_shell([encoding.b_value or 0 for encoding in encodings])
        return [direction for index in shell if (direction := encodings[index].direction)]

    @cached_property
    def modality(self) -> str | None:
        modality, is_certain = self.first_instance.contrast
        # Some scanners leave the b-value of a trace that they computed at 0, so the name decides those.
        if is_certain or not self.b_values or self.is_unweighted:
            return modality
        # A map carries the b-value that it was computed from, but only one.
        is_map = modality in DERIVED_MAPS and len(self.b_values) == 1 and len(set(self.directions)) < 3
        return modality if is_map else "dwi"

    @property
    def has_equal_slice_counts(self) -> bool:
        return len(self._frames) == len(self._volume_encodings) * max(len(self.slice_positions_mm), 1)

    def is_probably_complete(self) -> bool:
        """Return whether there is no reason to wait for more files of this series."""
        return not (
            self.defect
            or (self.extent_mm or math.inf) < _WHOLE_BRAIN_MM
            or (self.modality == "dwi" and self.is_unweighted)
            or gradients.compute_imbalance(self.directions) > gradients.MAX_SETTLED_IMBALANCE
        )

    @cached_property
    def defect(self) -> InputRejectedError | None:
        """The rejection for a series whose headers show that it cannot be analysed, or None."""
        if self._has_indistinct_files():
            message = f"{self.name} has different images that its headers do not tell apart"
            return InputRejectedError(Reason.AMBIGUOUS_STUDY, message)
        if description := self._describe_missing_files():
            return InputRejectedError(Reason.INCOMPLETE_STUDY, f"{self.name} is incomplete: {description}")
        return None

    def _describe_missing_files(self) -> str | None:
        first, positions = self.first_instance, self.slice_positions_mm
        if count := sum(not instance.is_complete for instance in self.files.values()):
            return f"{count} of its {len(self.files)} files {'is' if count == 1 else 'are'} truncated"
        if first.is_slice and not all(frame.position for frame in self._frames):
            return "its files do not state the position and orientation of their slices"
        if len(positions) == 1:
            return "it has only one slice"
        if not self.has_equal_slice_counts:
            expected_count = len(self._volume_encodings) * len(positions)
            return f"it has {len(self._frames)} of at least {expected_count} slices"
        # Whole volumes may have been omitted on purpose.
        if (
            first.is_slice
            and self.file_count < (count := first.images_in_acquisition)
            and count % self.file_count
        ):
            return f"it has {self.file_count} of at least {count} slices"
        gaps = [upper - lower for lower, upper in itertools.pairwise(positions)]
        if gaps and max(gaps) > 1.5 * min(gaps) + 0.2:
            return f"its slices are {min(gaps):.1f} mm apart, but {max(gaps):.1f} mm in one place"
        if self.modality == "dwi" and gradients.is_unbalanced(self.directions):
            return gradients.UNBALANCED_MESSAGE
        return None

    def _has_indistinct_files(self) -> bool:
        """Return whether files that differ in their pixels alone may be other patients' or other volumes'."""
        keys = set()
        for instance in self.files.values():
            # Repeats of one patient's slice with one encoding are averaged, so their order is irrelevant.
            is_order_irrelevant = bool(self.b_values) and not instance.identity.is_anonymous
            sop_instance_uid = instance.sop_instance_uid if is_order_irrelevant else ""
            keys.add(
                (instance.frames, instance.acquisition_order, instance.instance_number, sop_instance_uid)
            )
        return len(keys) < len(self.files)

    def list_stacks(self) -> list[list[str]]:
        """Return the names to convert together, for a series without a `defect`, in the scanner's order.

        A stack is the slices of one volume by ascending position, or one file of whole volumes.
        """
        if not self.first_instance.is_slice:
            return [[name] for name in self.files]
        names_by_slot: dict[tuple[Encoding, int], list[str]] = defaultdict(list)
        for name, instance in self.files.items():
            ((position, encoding),) = instance.frames
            names_by_slot[encoding, self.slice_index_by_position[position or ()]].append(name)
        stacks = [
            [names_by_slot[encoding, index][repeat] for index in range(len(self.slice_positions_mm))]
            for encoding, counts in self._slice_counts.items()
            for repeat in range(counts[0])
        ]
        return sorted(stacks, key=lambda names: get_sort_key(self.files[names[0]]))


def get_sort_key(instance: Instance) -> tuple[int, tuple[int, int, str], float, str, tuple[int, ...]]:
    """Return a key that approximates the scanner's order, and does not depend on the order of arrival."""
    b_value = instance.frames[0].encoding.b_value or 0
    return (
        *(instance.instance_number, instance.acquisition_order, b_value),
        *(instance.sop_instance_uid, instance.pixel_checksums),
    )
