"""DICOM files of a synthetic head as a scanner would send them, and a lesion model that needs no training."""

import io

import numpy as np
import pydicom
from pydicom.uid import (
    EnhancedMRImageStorage,
    ExplicitVRLittleEndian,
    MediaStorageDirectoryStorage,
    MRImageStorage,
    generate_uid,
)

from benchside.kinds.scan.lesions import CONTRASTS, LABELS
from benchside.kinds.scan.spec import LesionConfig, MriConfig
from benchside.kinds.scan.volumes.stack import STACK_TISSUE_GREY
from tests.phantoms import make_head

PATIENT, BIRTH_DATE = "Quillfeather^Ottoline", "19470316"
LEFT, RIGHT = (-36, 10, 14), (36, -20, 8)
RULES = MriConfig(field=(48, 64), pixel_mm=4, finding="lesion_visible", lesions=LesionConfig())
# Phantoms' lesions are over twice as bright as their white matter, and their cortex 1.2 times.
_BRIGHTNESS_THRESHOLD, _LOGIT_SLOPE = 1.55 * STACK_TISSUE_GREY, 0.4


def make_b0(lesion=None, **options):
    """Return the b0 scan that corresponds to `make_head("dwi")` and `make_head("adc")`."""
    trace, adc = (make_head(contrast, lesion=lesion, **options)[0] for contrast in ("dwi", "adc"))
    return type(trace)(trace.dataobj * np.exp(adc.dataobj / 120), trace.affine)


def make_dicom_series(volumes, *, b_values=None, number=5, description="Ax DWI", study="1", **tags):
    """Return classic DICOM files by name, one for each slice of each NIfTI image in `volumes`."""
    files = {}
    for volume, b_value in zip(volumes, b_values or [None] * len(volumes), strict=True):
        # DICOM's rows run to the patient's left and its columns to the back.
        affine = np.diag([-1, -1, 1, 1]) @ volume.affine
        width, height, count = volume.shape
        sizes = np.linalg.norm(affine[:3, :3], axis=0)
        for index in range(count):
            dataset = pydicom.Dataset()
            dataset.file_meta = pydicom.dataset.FileMetaDataset()
            dataset.file_meta.TransferSyntaxUID = ExplicitVRLittleEndian
            dataset.SOPClassUID, dataset.Modality, dataset.Manufacturer = MRImageStorage, "MR", "Canon"
            dataset.PatientName, dataset.PatientBirthDate = PATIENT, BIRTH_DATE
            dataset.StudyInstanceUID = generate_uid(entropy_srcs=[study])
            dataset.SeriesInstanceUID = generate_uid(entropy_srcs=[study, str(number)])
            dataset.SOPInstanceUID = generate_uid(entropy_srcs=[study, str(number), str(len(files))])
            dataset.SeriesNumber, dataset.InstanceNumber = number, len(files) + 1
            dataset.SeriesDescription, dataset.ImageType = description, ["ORIGINAL", "PRIMARY", "M"]
            dataset.ImageOrientationPatient = (-affine[:3, :2] / sizes[:2]).T.ravel().round(6).tolist()
            dataset.ImagePositionPatient = (affine @ [width - 1, height - 1, index, 1])[:3].round(4).tolist()
            dataset.PixelSpacing, dataset.SliceThickness = sizes[1::-1].round(4).tolist(), round(sizes[2], 4)
            if b_value is not None:
                dataset.DiffusionBValue = float(b_value)
            plane = np.asarray(volume.dataobj)[::-1, ::-1, index].T
            dataset.set_pixel_data(
                np.ascontiguousarray(plane, np.uint16), "MONOCHROME2", 16, generate_instance_uid=False
            )
            dataset.update(tags)
            stream = io.BytesIO()
            dataset.save_as(stream, enforce_file_format=True)
            files[f"s{number}-{len(files):04d}"] = stream.getvalue()
    return files


def rewrite_dicom(files, change):
    """Return `files` after calling `change(dataset, index)` on each."""
    rewritten = {}
    for index, (name, data) in enumerate(files.items()):
        dataset, stream = pydicom.dcmread(io.BytesIO(data)), io.BytesIO()
        change(dataset, index)
        dataset.save_as(stream)
        rewritten[name] = stream.getvalue()
    return rewritten


def make_enhanced_dicom(volumes, b_values, directions):
    """Return one Enhanced MR file with a frame for each slice of each of `volumes`."""

    def make_sequence(**tags):
        item = pydicom.Dataset()
        item.update(tags)
        return [item]

    slices = [pydicom.dcmread(io.BytesIO(data)) for data in make_dicom_series(volumes).values()]
    dataset, slice_count, groups = slices[0], volumes[0].shape[2], []
    for index, classic in enumerate(slices):
        volume_index, slice_index = divmod(index, slice_count)
        gradient = make_sequence(DiffusionGradientOrientation=list(map(float, directions[volume_index])))
        groups += make_sequence(
            FrameContentSequence=make_sequence(
                InStackPositionNumber=slice_index + 1,
                DimensionIndexValues=[1, slice_index + 1, volume_index + 1],
            ),
            PlanePositionSequence=make_sequence(ImagePositionPatient=classic.ImagePositionPatient),
            PlaneOrientationSequence=make_sequence(ImageOrientationPatient=classic.ImageOrientationPatient),
            PixelMeasuresSequence=make_sequence(
                PixelSpacing=classic.PixelSpacing, SliceThickness=classic.SliceThickness
            ),
            MRDiffusionSequence=make_sequence(
                DiffusionBValue=float(b_values[volume_index]), DiffusionGradientDirectionSequence=gradient
            ),
        )
    dataset.PerFrameFunctionalGroupsSequence, dataset.NumberOfFrames = groups, len(slices)
    dataset.PixelData = b"".join(classic.PixelData for classic in slices)
    dataset.SOPClassUID = dataset.file_meta.MediaStorageSOPClassUID = EnhancedMRImageStorage
    del dataset.ImagePositionPatient, dataset.ImageOrientationPatient
    dataset.save_as(stream := io.BytesIO())
    return stream.getvalue()


def make_dicomdir(patient_id, study):
    """Return a DICOMDIR that lists the one `study` of `make_dicom_series`."""
    dataset, patient_record, study_record = (pydicom.Dataset() for _ in range(3))
    patient_record.DirectoryRecordType, patient_record.PatientID = "PATIENT", patient_id
    study_record.DirectoryRecordType, study_record.StudyInstanceUID = (
        "STUDY",
        generate_uid(entropy_srcs=[study]),
    )
    dataset.DirectoryRecordSequence = [patient_record, study_record]
    dataset.file_meta = pydicom.dataset.FileMetaDataset()
    dataset.file_meta.TransferSyntaxUID = ExplicitVRLittleEndian
    dataset.file_meta.MediaStorageSOPClassUID = MediaStorageDirectoryStorage
    dataset.file_meta.MediaStorageSOPInstanceUID = generate_uid(entropy_srcs=["DICOMDIR", study])
    dataset.save_as(stream := io.BytesIO(), enforce_file_format=True)
    return stream.getvalue()


def make_dicom_study(lesion=LEFT, **options):
    """A diffusion series with its b0, between a T1 and a FLAIR series."""
    trace = make_head("dwi", lesion=lesion)[0]
    return (
        make_dicom_series([make_head("t1")[0]], number=2, description="Sag T1", **options)
        | make_dicom_series([make_b0(lesion), trace], b_values=[0, 1000], **options)
        | make_dicom_series([make_head("flair")[0]], number=7, description="T2 FLAIR", **options)
    )


def make_threshold_network(contrast="dwi", probability=1.0):
    """Return a fake network that segments bright voxels and predicts `contrast` with `probability`."""
    probabilities = [
        probability if name == contrast else (1 - probability) * (name == "dwi") for name in CONTRASTS
    ]

    def run_network(input_slices):
        intensities = np.stack(input_slices)[:, : RULES.field[1], :, 0].astype(np.float32)
        return (intensities - _BRIGHTNESS_THRESHOLD) * _LOGIT_SLOPE, np.tile(
            np.log(np.add(probabilities, 1e-9)), (len(input_slices), 1)
        )

    return run_network


def make_lesion_bundle(output_directory):
    """Convert the product's own deploy net, with weights that segment bright voxels."""
    from benchside_convert.caffe import schema
    from benchside_convert.caffe.net import CaffeNet
    from benchside_convert.conversion import convert_model
    from benchside_convert.deploy import read_deploy
    from benchside_convert.source import ModelSource
    from benchside_training.engine.plan import Stage
    from benchside_training.trainers.diffusion import net
    from benchside_training.trainers.diffusion.recipe import DiffusionRecipe

    stage = Stage(epochs=1, rate=1)
    recipe = DiffusionRecipe(
        field=RULES.field, pixel_mm=RULES.pixel_mm, width=2, simulated=stage, mixed=stage
    )
    caffe_directory = output_directory.with_name(f"{output_directory.name}-caffe")
    caffe_directory.mkdir()
    net.build_deploy_net(recipe).write(prototxt := caffe_directory / "deploy.prototxt")
    with CaffeNet(prototxt) as caffe:
        caffe.save(weights := caffe_directory / "weights.caffemodel")
    model = schema.read_binary(weights)
    (mean,), (scale,) = recipe.preparation.mean, recipe.preparation.scale
    # The first weight of each of these layers, and its first bias. All others are 0.
    first_values = {
        "down0": (1, 0),
        "up0": (1, 0),
        "map": (_LOGIT_SLOPE / scale, (mean - _BRIGHTNESS_THRESHOLD) * _LOGIT_SLOPE),
        "contrast": (0, 9),
    }
    for layer in model.layer:
        for blob, value in zip(layer.blobs, first_values.get(layer.name, (0, 0)), strict=False):
            array = np.zeros(blob.shape.dim, np.float32)
            array[(0, 0, 1, 1) if array.shape[2:] == (3, 3) else (0,) * array.ndim] = value
            blob.CopyFrom(schema.array_to_blob(array))
    schema.write_binary(weights, model)
    deploy = read_deploy(prototxt, net.OUTPUTS)
    source = ModelSource(
        name="bright",
        deploy=deploy,
        weights=weights,
        labels=LABELS,
        preparation=recipe.preparation,
        mri=RULES,
    )
    return convert_model(source, output_directory)
