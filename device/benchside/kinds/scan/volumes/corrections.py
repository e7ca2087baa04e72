"""Registration and bias-field correction with SimpleITK. Both run only on request."""

from typing import Any

import numpy as np

from benchside.errors import InputRejectedError
from benchside.kinds.scan.volumes.intensity import compute_head_mask
from benchside.kinds.scan.volumes.volume import Volume
from benchside.reasons import Reason

# Both run on voxels of about this size: a bias field is smooth, and a rigid transform has six parameters.
_WORKING_VOXEL_MM = 4.0


def correct_bias(volume: Volume) -> Volume:
    """Divide `volume` by the coil's bias field, as N4 estimates it within the head."""
    itk = _import_simpleitk()
    image = _to_itk_image(volume)
    head_mask = _to_itk_image(Volume(compute_head_mask(volume).astype(np.float32), volume.affine)) > 0.5
    factors = _compute_shrink_factors(volume)
    n4 = itk.N4BiasFieldCorrectionImageFilter()
    n4.SetMaximumNumberOfIterations([30, 30])
    try:
        n4.Execute(itk.Shrink(image, factors), itk.Shrink(head_mask, factors))
        log_bias_field = itk.GetArrayFromImage(n4.GetLogBiasFieldAsImage(image)).T
    except RuntimeError as error:
        raise _build_rejection("bias correction", error) from None
    return Volume(np.asfortranarray(volume.data / np.exp(log_bias_field), np.float32), volume.affine)


def register_volume(moving: Volume, fixed: Volume) -> Volume:
    """Return `moving` with the affine that aligns it to `fixed`, by mutual information. Nothing is
    resampled.
    """
    itk = _import_simpleitk()
    fixed_image, moving_image = (
        itk.BinShrink(_to_itk_image(volume), _compute_shrink_factors(volume)) for volume in (fixed, moving)
    )
    registration = itk.ImageRegistrationMethod()
    # Multiple threads would sum the metric in a varying order, and results must be reproducible.
    registration.SetNumberOfWorkUnits(1)
    registration.SetMetricAsMattesMutualInformation(32)
    registration.SetInterpolator(itk.sitkLinear)
    registration.SetOptimizerAsRegularStepGradientDescent(2.0, 0.01, 100, gradientMagnitudeTolerance=1e-8)
    # Scales radians against millimetres. With ITK's own estimate, the optimiser stops before the rotation
    # converges.
    registration.SetOptimizerScales([1000.0] * 3 + [1.0] * 3)
    try:
        initializer_mode = itk.CenteredTransformInitializerFilter.MOMENTS
        transform = itk.Euler3DTransform(
            itk.CenteredTransformInitializer(
                fixed_image, moving_image, itk.Euler3DTransform(), initializer_mode
            )
        )
        registration.SetInitialTransform(transform, inPlace=True)
        registration.Execute(fixed_image, moving_image)
    except RuntimeError as error:
        raise _build_rejection("registration", error) from None
    to_moving = np.eye(4)
    to_moving[:3, :3] = np.reshape(transform.GetMatrix(), (3, 3))
    to_moving[:3, 3] = transform.TransformPoint((0.0, 0.0, 0.0))
    return Volume(moving.data, np.linalg.inv(to_moving) @ moving.affine)


def _import_simpleitk() -> Any:
    try:
        import SimpleITK
    except ImportError:
        message = "rigid registration and bias correction need SimpleITK: pip install simpleitk"
        raise InputRejectedError(Reason.CORRECTION_FAILED, message) from None
    return SimpleITK


def _to_itk_image(volume: Volume) -> Any:
    """Convert `volume`, keeping its own coordinates. ITK assumes LPS, which affects only its file writers."""
    image = _import_simpleitk().GetImageFromArray(volume.data.T)
    image.SetSpacing(volume.voxel_mm.tolist())
    image.SetOrigin(volume.affine[:3, 3].tolist())
    image.SetDirection((volume.affine[:3, :3] / volume.voxel_mm).ravel().tolist())
    return image


def _compute_shrink_factors(volume: Volume) -> list[int]:
    axes = zip(volume.voxel_mm, volume.data.shape, strict=True)
    return [max(1, min(round(_WORKING_VOXEL_MM / voxel_mm), side // 8)) for voxel_mm, side in axes]


def _build_rejection(step: str, error: RuntimeError) -> InputRejectedError:
    return InputRejectedError(
        Reason.CORRECTION_FAILED, f"{step} failed: {str(error).strip().rpartition('): ')[2]}"
    )
