"""Group NIfTI files that dcm2niix has named after their protocol and series number by their sidecars.

Such names do not tell a trace from its ADC map, and differ within one study.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from benchside.kinds.scan.volumes.dicom.contrast import DERIVED_MAPS, infer_contrast
from benchside.kinds.scan.volumes.gradients import MAX_UNWEIGHTED_B
from benchside.kinds.scan.volumes.naming import get_stem, is_volume_name, normalise_modality, split_tokens
from benchside.kinds.scan.volumes.packing import find_sidecar_files
from benchside.kinds.scan.volumes.requirements import StudyRequirements

_MAX_SIDECAR_BYTES = 1 << 20
_IDENTITY_KEYS = ("PatientID", "PatientName", "StudyInstanceUID", "DeviceSerialNumber")
# dcm2niix's %t, unless an anonymiser has cleared the time of day.
_STUDY_TIME_PATTERN = re.compile(r"\d{8}(?!000000)\d{6}")
# A repeat with less than this fraction of the bytes of its namesake was aborted.
_MIN_SIZE_RATIO = 0.9


@dataclass(frozen=True)
class _Sidecar:
    """Implements `contrast.Header` on the JSON object `values`."""

    values: dict[str, Any]

    def get_text(self, key: str, /) -> str:
        value = self.values.get(key, "")
        return "\\".join(map(str, value)) if isinstance(value, list) else str(value)

    def get_numbers(self, key: str, /) -> tuple[float, ...]:
        # BIDS gives times in seconds, and DICOM in milliseconds.
        factor = 1000 if key.endswith("Time") else 1
        try:
            return tuple(float(text) * factor for text in self.get_text(key).split("\\"))
        except ValueError:
            return ()

    def get_integer(self, key: str, implicit_vr: str = "IS", /) -> int | None:
        value = self.values.get(key)
        return value if isinstance(value, int) else None


class _ConvertedSeries(NamedTuple):
    path: Path
    size_bytes: int
    sidecar: _Sidecar
    number: int
    modality: str | None
    name_tokens: tuple[str, ...]
    """The tokens of the file name, without those of the protocol and the series number."""

    @property
    def is_axial(self) -> bool:
        cosines = self.sidecar.get_numbers("ImageOrientationPatientDICOM")
        return len(cosines) != 6 or abs(cosines[0] * cosines[4] - cosines[1] * cosines[3]) > 0.7

    @property
    def study_key(self) -> Hashable:
        # Without a study time, only the scanner's tuning tells one patient's files from the next one's.
        has_time = any(map(_STUDY_TIME_PATTERN.fullmatch, self.name_tokens))
        keys = _IDENTITY_KEYS if has_time else (*_IDENTITY_KEYS, "ImagingFrequency")
        return self.path.parent, self.name_tokens, *map(self.sidecar.get_text, keys)


class ConvertedStudy(NamedTuple):
    volumes: dict[str, Path]
    """The volumes that the model reads, by modality. Empty if the study lacks the first modality."""
    modalities: dict[Path, str | None]
    """Of all volumes of the study, starting with those of `volumes`."""
    name_tokens: tuple[str, ...]


def group_by_sidecar(files: Collection[Path], requirements: StudyRequirements) -> Iterator[ConvertedStudy]:
    """Yield the studies of those `files` whose name has the protocol and series number of their sidecar."""
    series_by_study: dict[Hashable, list[_ConvertedSeries]] = defaultdict(list)
    for file in files:
        if is_volume_name(file.name) and (series := _read_series(file)):
            series_by_study[series.study_key].append(series)
    for all_series in series_by_study.values():
        selected = _select_series(all_series, requirements)
        yield ConvertedStudy(
            {modality: series.path for modality, series in selected.items()},
            {series.path: series.modality for series in (*selected.values(), *all_series)},
            all_series[0].name_tokens,
        )


def _read_series(path: Path) -> _ConvertedSeries | None:
    stem = get_stem(path.name)
    with suppress(OSError, ValueError, msgspec.DecodeError, RecursionError):
        sidecar = _Sidecar(msgspec.json.decode(_read_text(path.with_name(f"{stem}.json")), type=dict))
        number = sidecar.get_integer("SeriesNumber")
        if number is not None and (tokens := _remove_series_tokens(stem, sidecar, number)) is not None:
            modality = _infer_modality(path, sidecar)
            return _ConvertedSeries(path, path.stat().st_size, sidecar, number, modality, tokens)
    return None


def _read_text(path: Path) -> str:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(_MAX_SIDECAR_BYTES)


def _remove_series_tokens(stem: str, sidecar: _Sidecar, number: int) -> tuple[str, ...] | None:
    """Return the tokens of `stem` without its protocol and series number, or None if it lacks either."""
    name = f"_{'_'.join(split_tokens(stem))}_"
    for key in ("SeriesDescription", "ProtocolName"):
        before, protocol, after = name.rpartition(f"_{'_'.join(split_tokens(sidecar.get_text(key)))}_")
        # dcm2niix appends a letter to a name that is taken, so the letter belongs to the study.
        match = re.fullmatch(rf"(.*_)0*{number}([a-z]?_.*)", f"{before}_{after}")
        if protocol and match:
            return tuple(split_tokens(match[1] + match[2]))
    return None


def _infer_modality(path: Path, sidecar: _Sidecar) -> str | None:
    image_types = sidecar.get_text("ImageType").upper().split("\\")
    modality, is_certain = infer_contrast(sidecar, image_types)
    bval_paths = [file for file in find_sidecar_files(path) if file.suffix.startswith(".bval")]
    b_values = [float(text) for file in bval_paths for text in re.findall(r"\d+\.?\d*", _read_text(file))]
    # A trace that the scanner has computed may have the b-value 0.
    if is_certain or not b_values or "TRACEW" in image_types:
        return modality
    if modality in DERIVED_MAPS and len(b_values) == 1:
        return modality
    return "dwi" if max(b_values) > MAX_UNWEIGHTED_B else "b0"


def _select_series(
    all_series: Sequence[_ConvertedSeries], requirements: StudyRequirements
) -> dict[str, _ConvertedSeries]:
    """Return the last whole axial series of the first modality, and the others that were acquired with it."""

    def rank_main_series(series: _ConvertedSeries) -> tuple[bool, bool, int]:
        description = series.sidecar.get_text("SeriesDescription")
        max_size_bytes = max(
            other.size_bytes
            for other in all_series
            if other.sidecar.get_text("SeriesDescription") == description
        )
        return series.size_bytes >= _MIN_SIZE_RATIO * max_size_bytes, series.is_axial, series.number

    main_modality, *other_modalities = map(
        normalise_modality, (*requirements.modalities, *requirements.optional)
    )
    candidates = [series for series in all_series if series.modality == main_modality]
    unidentified = [series for series in all_series if series.modality is None]
    if not candidates and len(unidentified) in (1, len(all_series)):
        candidates = unidentified
    if not candidates:
        return {}
    main = max(candidates, key=rank_main_series)

    def rank_companion(series: _ConvertedSeries) -> tuple[bool, float]:
        is_simultaneous = series.sidecar.get_text("AcquisitionTime") == main.sidecar.get_text(
            "AcquisitionTime"
        )
        return is_simultaneous, -abs(series.number - main.number - 0.1)

    selected = {main_modality: main}
    for modality in other_modalities:
        if matches := [
            series for series in all_series if (series.modality, series.is_axial) == (modality, main.is_axial)
        ]:
            selected[modality] = max(matches, key=rank_companion)
    return selected
