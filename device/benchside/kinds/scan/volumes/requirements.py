"""The modalities that a model reads from a study. Imports no large library."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from benchside.errors import InputRejectedError
from benchside.kinds.scan.spec import MriConfig
from benchside.kinds.scan.volumes.naming import (
    describe_modality,
    format_wrong_kind_message,
    normalise_modality,
)
from benchside.reasons import Reason


@dataclass(frozen=True)
class StudyRequirements:
    modalities: Sequence[str]
    optional: Sequence[str] = ()
    """Read too, if the study has them."""
    whole_series: bool = False
    """Whether all the volumes of a 4-D series are read."""
    match_names: bool = True
    """Whether the NIfTI files in a zip are one study only if their paths name the same subject."""

    def build_rejection(self, scan_modalities: Mapping[str, str | None]) -> InputRejectedError:
        """Return the rejection for a study with none of `modalities`. `scan_modalities` is keyed by scan
        name.
        """
        descriptions = [
            f"{name} is {describe_modality(modality)}"
            for name, modality in scan_modalities.items()
            if modality
        ][:8]
        actual_modality = next(
            (modality for modality in ("dwi", "flair") if modality in scan_modalities.values()), None
        )
        required = " and ".join(
            describe_modality(normalise_modality(required_modality)) for required_modality in self.modalities
        )
        return InputRejectedError(
            Reason.WRONG_KIND, format_wrong_kind_message(required, actual_modality, ", ".join(descriptions))
        )


DIFFUSION_REQUIREMENTS = StudyRequirements(["dwi"], optional=("adc", "b0"), whole_series=True)


def get_study_requirements(mri_config: MriConfig | None) -> StudyRequirements:
    """Return a model's requirements. A non-MRI model (`mri_config` is None) rejects any series it is
    given.
    """
    return (
        DIFFUSION_REQUIREMENTS
        if mri_config is None or mri_config.lesions
        else StudyRequirements(mri_config.modalities)
    )
