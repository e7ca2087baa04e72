"""Generated heads for the MRI tests: a brain with ventricles, a brighter cortex and perhaps a lesion."""

import gzip
import io
import zipfile

import cv2
import nibabel
import numpy as np

# White matter, cortex, fluid and lesion.
CONTRASTS = {
    "flair": (100, 125, 8, 190),
    "dwi": (100, 120, 45, 230),
    "adc": (80, 90, 300, 40),
    "t1": (130, 85, 10, 70),
}


def make_grid(shape=(40, 48, 20), voxel_mm=(4.0, 4.0, 6.0), tilt_degrees=0.0):
    """Return `shape` and an affine centred on the origin, tilted about the left-right axis by
    `tilt_degrees`.
    """
    affine = np.eye(4)
    affine[:3, :3] = nibabel.eulerangles.euler2mat(x=np.radians(tilt_degrees)) @ np.diag(voxel_mm)
    affine[:3, 3] = -affine[:3, :3] @ (np.array(shape) // 2)
    return shape, affine


def make_head(contrast="dwi", *, lesion=None, seed=0, voxel_grid=None, noise=2.0):
    """Return the scan and the lesion's mask as NIfTI images. `lesion` is its centre in millimetres."""
    shape, affine = voxel_grid or make_grid()
    rng = np.random.default_rng(seed)
    x, y, z = (affine[:3, :3] @ np.indices(shape).reshape(3, -1) + affine[:3, 3:]).reshape(3, *shape)
    width, length, gap = rng.uniform((62, 76, 8), (70, 86, 12))
    radius = np.sqrt((x / width) ** 2 + (y / length) ** 2 + (z / 52) ** 2)
    white, cortex, fluid, lesion_intensity = CONTRASTS[contrast]
    data = np.where(radius < 0.8, white, cortex).astype(np.float32)
    # The horns flare towards the back, so that a slice upside down looks different.
    data[((abs(x) - gap + y / 3) / 8) ** 2 + (y / 32) ** 2 + ((z - 12) / 16) ** 2 < 1] = fluid
    mask = np.zeros(shape, bool)
    if lesion:
        mask = (x - lesion[0]) ** 2 + (y - lesion[1]) ** 2 + (z - lesion[2]) ** 2 < 16**2
    data[mask] = lesion_intensity
    data = np.rint(data + rng.normal(0, noise, shape)).clip(1) * (radius < 1)
    return tuple(
        nibabel.Nifti1Image(*pair)
        for pair in ((data.astype(np.float32), affine), (mask.astype(np.uint8), affine))
    )


def make_axial_slice(contrast="flair", *, z=18.0, lesion=None, seed=0):
    """Return the image at height `z`, with the patient's left on the left, and its mask."""
    shape, affine = make_grid((79, 95, 1), (2.0, 2.0, 2.0))
    affine[2, 3] = z
    scan, mask = make_head(contrast, lesion=lesion, seed=seed, voxel_grid=(shape, affine))
    return tuple(
        np.asarray(image.dataobj)[:, ::-1, 0].T.clip(0, 255).astype(np.uint8) for image in (scan, mask)
    )


def encode_png(image):
    return cv2.imencode(".png", image)[1].tobytes()


def gzip_nifti(image):
    return gzip.compress(image.to_bytes(), 1)


def reorient_image(image, codes):
    """Return `image` with the same voxels at the same positions, in the axis order `codes`."""
    orientations = nibabel.orientations
    return image.as_reoriented(
        orientations.ornt_transform(
            orientations.io_orientation(image.affine), orientations.axcodes2ornt(codes)
        )
    )


def zip_files(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def get_lesion_centre(patient_index):
    """Return a lesion centre in either hemisphere that depends on `patient_index`."""
    return (36 if patient_index % 4 < 2 else -36, (patient_index * 17) % 60 - 30, 14)


def write_isles(directory, count, *, contrasts=("dwi",)):
    """ISLES 2022's layout. Odd patients have a lesion, and even ones an empty mask."""
    for patient_index in range(count):
        name = f"sub-{patient_index:03d}"
        scans, masks = (directory / tree / name / "ses-0001" for tree in ("rawdata", "derivatives"))
        for subdirectory in (scans / "dwi", masks):
            subdirectory.mkdir(parents=True)
        for contrast in contrasts:
            scan, mask = make_head(
                contrast,
                lesion=get_lesion_centre(patient_index) if patient_index % 2 else None,
                seed=patient_index,
            )
            nibabel.save(scan, scans / "dwi" / f"{name}_ses-0001_{contrast}.nii.gz")
        nibabel.save(mask, masks / f"{name}_ses-0001_msk.nii.gz")
    return directory


def write_slices(directory, count):
    """Write a table of FLAIR images with masks. Odd-numbered patients have a lesion."""
    directory.mkdir(parents=True)
    rows = ["path,label,patient,mask"]
    for patient_index in range(count):
        image, mask = make_axial_slice(
            lesion=get_lesion_centre(patient_index) if patient_index % 2 else None, seed=patient_index
        )
        (directory / f"{patient_index}.png").write_bytes(encode_png(image))
        (directory / f"{patient_index}-mask.png").write_bytes(encode_png(mask))
        rows.append(
            f"{patient_index}.png,{'lesion' if patient_index % 2 else 'no_lesion_in_slice'},"
            f"{patient_index:03d},{patient_index}-mask.png"
        )
    (directory / "labels.csv").write_text("\n".join(rows))
    return directory
