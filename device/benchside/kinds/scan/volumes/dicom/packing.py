"""Pack the series that a model reads from a DICOM study as the single zip that is analysed."""

from collections.abc import Callable, Sequence

from benchside.errors import InputRejectedError
from benchside.imaging.limits import MIB, Limits
from benchside.kinds.scan.volumes.dicom.selection import select_study_series
from benchside.kinds.scan.volumes.dicom.series import NamedInstance, Series
from benchside.kinds.scan.volumes.dicom.series_grouping import group_into_series
from benchside.kinds.scan.volumes.packing import pack_zip
from benchside.kinds.scan.volumes.requirements import StudyRequirements


def select_required_series(
    instances: Sequence[NamedInstance], requirements: StudyRequirements
) -> list[Series]:
    """Return the series of one study that the model would read, or none if it would reject the study."""
    try:
        return list(select_study_series(group_into_series(instances), requirements).values())
    except InputRejectedError:
        return []


def pack_dicom(
    instances: Sequence[NamedInstance],
    read_content: Callable[[str], bytes],
    requirements: StudyRequirements,
    limits: Limits,
) -> bytes:
    """Zip the required series, with an order and names that do not depend on how `instances` arrived.

    For a study that will be rejected, one file per series is enough to report what it contains.
    """
    if required_series := select_required_series(instances, requirements):
        limits.check_volume_size(
            sum(instance.pixel_bytes for series in required_series for instance in series.files.values())
        )
        names = [name for series in required_series for name in series.files]
    else:
        names = [
            max(series.files.items(), key=lambda pair: pair[1].frames[0].encoding.b_value or 0)[0]
            for series in group_into_series(instances)
        ]
    files = {f"{index:05d}.dcm": read_content(name) for index, name in enumerate(names or [instances[0][0]])}
    return pack_zip(files, compress=sum(map(len, files.values())) > limits.file_mib * 0.9 * MIB)
