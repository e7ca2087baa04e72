"""Reviews of synthetic scans without a daemon, and a SEG reader that uses pydicom alone."""

import io

import nibabel
import numpy as np
import pydicom

from benchside.imaging.limits import DEFAULT_LIMITS
from benchside.kinds.scan.lesions import build_scan_answer
from benchside.kinds.scan.spec import DEFAULT_VOLUME_OPTIONS
from benchside.kinds.scan.volumes.diffusion import read_diffusion_study
from tests.phantoms import make_head
from tests.scanners import LEFT, RIGHT, RULES, make_threshold_network


def make_two_foci(**options):
    """Return a trace with a focus at `LEFT` and a smaller one at `RIGHT`, and the true mask of each."""
    (trace, left_mask), (other, right_mask) = (
        make_head(lesion=centre, **options) for centre in (LEFT, RIGHT)
    )
    left, right = np.asarray(left_mask.dataobj) > 0, np.asarray(right_mask.dataobj) > 0
    right &= np.roll(right, 2, axis=1)
    return nibabel.Nifti1Image(np.where(right, other.dataobj, trace.dataobj), trace.affine), left, right


def segment_study(data):
    """Return the answer for the study `data` of a network that marks whatever is bright."""
    study = read_diffusion_study(data, DEFAULT_VOLUME_OPTIONS, DEFAULT_LIMITS)
    return build_scan_answer(study, RULES, make_threshold_network())


def read_datasets(files):
    return [pydicom.dcmread(io.BytesIO(data)) for data in files.values()]


def list_referenced_frames(segmentation, sources):
    """Return each frame of `segmentation` with the classic source image that it references."""
    source_by_uid = {source.SOPInstanceUID: source for source in sources}
    pairs = []
    for frame, groups in zip(
        segmentation.pixel_array, segmentation.PerFrameFunctionalGroupsSequence, strict=True
    ):
        (reference,) = groups.DerivationImageSequence[0].SourceImageSequence
        source = source_by_uid[reference.ReferencedSOPInstanceUID]
        assert reference.SpatialLocationsPreserved == "YES"
        assert groups.PlanePositionSequence[0].ImagePositionPatient == source.ImagePositionPatient
        pairs.append((frame > 0, source))
    return pairs


def place_on_grid(segmentation, image):
    """Return the voxels of the NIfTI `image` at whose positions `segmentation` has a marked pixel."""
    shared = segmentation.SharedFunctionalGroupsSequence[0]
    row_direction, column_direction = np.reshape(
        shared.PlaneOrientationSequence[0].ImageOrientationPatient, (2, 3)
    )
    steps = np.array([column_direction, row_direction], float).T * list(
        shared.PixelMeasuresSequence[0].PixelSpacing
    )
    mask = np.zeros(image.shape, bool)
    for frame, groups in zip(
        segmentation.pixel_array, segmentation.PerFrameFunctionalGroupsSequence, strict=True
    ):
        points = np.argwhere(frame) @ steps.T + list(groups.PlanePositionSequence[0].ImagePositionPatient)
        indices = nibabel.affines.apply_affine(np.linalg.inv(image.affine), points * [-1, -1, 1])
        np.testing.assert_allclose(indices, indices.round(), atol=0.05)
        mask[tuple(indices.round().astype(int).T)] = True
    return mask


def find_content_items(dataset, meaning):
    """Return the content items of an SR, at any depth, whose concept name has the code meaning `meaning`."""
    items = []
    for item in dataset.get("ContentSequence", ()):
        names = [name.CodeMeaning for name in item.get("ConceptNameCodeSequence", ())]
        items += [item] * (meaning in names) + find_content_items(item, meaning)
    return items


def read_volume_and_side(report):
    ((measurement,),) = (item.MeasuredValueSequence for item in find_content_items(report, "Volume"))
    assert measurement.MeasurementUnitsCodeSequence[0].CodeValue == "ml"
    sides = [item.ConceptCodeSequence[0].CodeMeaning for item in find_content_items(report, "Laterality")]
    return float(measurement.NumericValue), next(iter(sides), None)
