"""Infer the modality from the name of a file or series. Imports no large library."""

import re
from collections.abc import Iterable

MASK = "mask"

_VOLUME_SUFFIX_PATTERN = re.compile(r"\.(nii|hdr)(\.gz)?\Z", re.I)
_SIDECAR_SUFFIX_PATTERN = re.compile(r"\.(bvals?|bvecs?|json)\Z", re.I)
_KNOWN_MODALITIES = frozenset(
    {"dwi", "adc", "b0", "flair", "t1", "t2", "swi", "ct", "fa", "eadc", "fmri", MASK}
)
_SYNONYMS = {
    word: modality
    for modality, words in {
        "dwi": "trace tracew b1000 dti diff diffusion isodwi",
        "adc": "dadc apparent",
        "eadc": "exp exponential",
        "fa": "colfa",
        "t1": "t1w mprage",
        "t2": "t2w",
        "fmri": "bold",
        MASK: "msk lesion seg dseg roi",
    }.items()
    for word in words.split()
}
# These are often named after their source scan, so their own token takes precedence.
_DERIVED_MODALITIES = (MASK, "eadc", "adc", "fa", "b0", "flair")
_GENERIC_WORDS = {
    *_KNOWN_MODALITIES,
    *_SYNONYMS,
    *("anat", "data", "dcm", "dicom", "dicomobj", "image", "images", "img", "mr", "mri"),
    *("nifti", "nii", "raw", "rawdata", "scan", "scans"),
}
# Matches a name that says nothing of the patient, such as `DICOM` or `dwi_trace`. JavaScript reads it too.
GENERIC_NAME_PATTERN = f"^(?:(?:{'|'.join(sorted(_GENERIC_WORDS))})(?:[ ._-]+|$))+$"
_MODALITY_DESCRIPTIONS = {
    "dwi": "a diffusion scan",
    "adc": "an ADC map",
    "eadc": "an exponential ADC map",
    "fa": "an anisotropy map",
    "b0": "a b0 scan",
    "fmri": "a functional scan",
    MASK: "a mask",
}


def is_volume_name(name: str) -> bool:
    return bool(_VOLUME_SUFFIX_PATTERN.search(name)) and not name.rpartition("/")[2].startswith(".")


def is_sidecar_name(name: str) -> bool:
    """Return whether `name` is a sidecar file that `dcm2niix` writes beside a volume."""
    return bool(_SIDECAR_SUFFIX_PATTERN.search(name))


def get_stem(name: str) -> str:
    """Return `name` without its volume or sidecar suffix: the part that a volume and its sidecars share."""
    return _SIDECAR_SUFFIX_PATTERN.sub("", _VOLUME_SUFFIX_PATTERN.sub("", name))


def split_tokens(name: str) -> list[str]:
    """Return the runs of letters and digits in `name`."""
    return re.findall(r"[^\W_]+", name)


def is_generic_name(name: str) -> bool:
    return bool(re.match(GENERIC_NAME_PATTERN, name, re.I))


def normalise_modality(modality: str) -> str:
    return _SYNONYMS.get(modality.lower(), modality.lower())


def parse_modality(name: str, extra_modalities: Iterable[str] = ()) -> str | None:
    """Return the modality in a file `name`: flair for `sub-1_T2_FLAIR.nii`, adc for
    `sub-1_rec-ADC_dwi.nii`.
    """
    known_modalities = _KNOWN_MODALITIES | {normalise_modality(modality) for modality in extra_modalities}
    tokens = [normalise_modality(token) for token in re.split(r"[^A-Za-z0-9]+", name.rpartition("/")[2])]
    matches = [token for token in tokens if token in known_modalities]
    return next(
        (token for token in _DERIVED_MODALITIES if token in matches), matches[-1] if matches else None
    )


def get_subject_key(path: str, modalities: Iterable[str]) -> str:
    """Return `path` without its suffix and the tokens of `modalities`: what one study's files share."""
    ignored_tokens = {"anat", *map(normalise_modality, modalities)}
    tokens = split_tokens(re.sub(r"t2w?[\W_]?(?=flair)", "", get_stem(path), flags=re.I))
    return "_".join(token for token in tokens if normalise_modality(token) not in ignored_tokens)


def describe_modality(modality: str) -> str:
    return _MODALITY_DESCRIPTIONS.get(modality, f"a {modality.upper()} scan")


def format_wrong_kind_message(required: str, actual_modality: str | None, actual_description: str) -> str:
    """Format a `wrong_kind` message. `actual_description` describes the input; `actual_modality` may be
    None.
    """
    advice = {"dwi": "; send it to the model stroke-dwi", "flair": "; the model stroke takes FLAIR slices"}
    return f"this model needs {required}, and {actual_description}{advice.get(actual_modality or '', '')}"
