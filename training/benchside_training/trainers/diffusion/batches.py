"""Training batches, in which every slice is newly synthesised."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from benchside.imaging.preprocessing import to_blob
from benchside.kinds.scan.lesions import CONTRASTS
from benchside.kinds.scan.volumes.intensity import compute_foreground_mask, compute_tissue_median
from benchside.kinds.scan.volumes.stack import STACK_TISSUE_GREY, Uint8Array, concatenate_planes, to_uint8
from benchside.kinds.scan.volumes.volume import Floats
from benchside_training.engine.plan import Blobs
from benchside_training.nets.backbones import INPUT_BLOB
from benchside_training.trainers.diffusion import lesion_synthesis, net, scanner
from benchside_training.trainers.diffusion.heads import HeadVolume, LesionShape
from benchside_training.trainers.diffusion.pipelines import simulate_pipeline
from benchside_training.trainers.diffusion.recipe import DiffusionRecipe
from benchside_training.trainers.diffusion.simulation import simulate_contrast
from benchside_training.trainers.diffusion.slab import Slab, apply_ramp, blur_planes

ItemT = TypeVar("ItemT")

_ADC_PROBABILITY = 0.55
_REAL_LESION_PROBABILITY = 0.4
_SYNTHETIC_LESION_PROBABILITY = 0.35
_EMBOLI_PROBABILITY = 0.25
_OLD_INFARCT_PROBABILITY = 0.08
# The fraction of other slices taken from the skull base and the face, where false positives occur.
_SKULL_BASE_PROBABILITY = 0.5
_DWI_CONTRAST_SLICE_COUNT = 4
# The fraction of crops that hold a lesion pixel, if the slice has one. The others hold a bright pixel.
_LESION_CROP_PROBABILITY = 0.75


@dataclass(frozen=True, kw_only=True)
class SyntheticBatchSampler:
    """A callable that generates each step's batch. It is only given subjects that may be trained on."""

    recipe: DiffusionRecipe
    simulated_heads: Sequence[HeadVolume]
    real_heads: Sequence[HeadVolume]
    lesion_shapes: Sequence[LesionShape]
    flair_slices: Sequence[Uint8Array]

    def __call__(self, step: int, rng: np.random.Generator) -> Blobs:
        inputs, masks = zip(*(self.generate_example(rng) for _ in range(self.recipe.batch)), strict=True)
        # Inference classifies the contrast of wide slices only.
        widest = sorted(
            (tiled_input[: self.recipe.field[1]] for tiled_input in inputs),
            key=lambda image: -(image > STACK_TISSUE_GREY / 2).sum(),
        )
        contrast_slices = [(plane, "dwi") for plane in widest[: 2 * _DWI_CONTRAST_SLICE_COUNT : 2]]
        contrast_slices += [
            self.generate_other_contrast(rng) for _ in range(net.CONTRAST_BATCH_SIZE - len(contrast_slices))
        ]
        crops = [self._crop_example(*example, rng) for example in zip(inputs, masks, strict=True)]
        return {
            INPUT_BLOB: to_blob(np.stack([crop for crop, _ in crops]), self.recipe.preparation),
            net.MASK_BLOB: np.stack([mask for _, mask in crops])[:, None],
            net.CONTRAST_INPUT_BLOB: to_blob(
                np.stack([contrast_slice for contrast_slice, _ in contrast_slices]), self.recipe.preparation
            ),
            net.CONTRAST_TARGET_BLOB: np.array(
                [CONTRASTS.index(name) for _, name in contrast_slices], np.float32
            ),
        }

    def _crop_example(
        self, tiled_input: Uint8Array, mask: Floats, rng: np.random.Generator
    ) -> tuple[Uint8Array, Floats]:
        """Return a random square of `recipe.crop_side` pixels that holds a lesion or a bright pixel."""
        planes, side = tiled_input.reshape(-1, *mask.shape), self.recipe.crop_side
        use_lesion = mask.any() and rng.random() < _LESION_CROP_PROBABILITY
        weights = (mask if use_lesion else np.square(np.square(planes[0], dtype=np.float32)) + 1).astype(
            np.float64
        )
        pixel = np.unravel_index(rng.choice(mask.size, p=weights.ravel() / weights.sum()), mask.shape)
        corner = pixel - rng.integers(side // 8, side - side // 8, 2)
        top, left = corner.clip(0, np.subtract(mask.shape, side))
        window = np.s_[..., top : top + side, left : left + side]
        return planes[window].reshape(-1, side, 1), mask[window]

    def generate_example(self, rng: np.random.Generator) -> tuple[Uint8Array, Floats]:
        """Return the net input for one synthesised slice, and its target mask."""
        slab = self._build_lesion_slab(self._choose_head(rng), rng)
        if slab.head.is_simulated:
            if slab.sample_bool(0.9):
                scanner.add_susceptibility_artefacts(slab)
            if slab.sample_bool(0.8):
                scanner.add_scalp(slab, slab.sample_uniform(0, 0.75) ** 2)
            scanner.apply_bias_field(slab, 1)
            scanner.simulate_acquisition(slab, max_blur=1.0, max_noise=0.12)
        else:
            if slab.sample_bool(0.3):
                scanner.add_susceptibility_artefacts(slab)
            slab.signal **= math.exp(slab.sample_uniform(-0.25, 0.35))
            scanner.apply_bias_field(slab, 0.5)
            scanner.simulate_acquisition(slab, max_blur=0.6, max_noise=0.08)
        simulate_pipeline(slab)
        scanner.apply_random_warp(slab)
        adc = (
            to_uint8(slab.adc).clip(1)
            if slab.adc is not None and slab.sample_bool(_ADC_PROBABILITY)
            else None
        )
        return concatenate_planes(to_uint8(slab.signal), adc), apply_ramp(slab.lesion, 0.4, 0.6)

    def _choose_head(self, rng: np.random.Generator) -> HeadVolume:
        is_real = self.real_heads and (not self.simulated_heads or rng.random() < self.recipe.real_share)
        heads = self.real_heads if is_real else self.simulated_heads
        return _choose_random_item(heads, rng)

    def _build_lesion_slab(self, head: HeadVolume, rng: np.random.Generator) -> Slab:
        if head.lesion is not None and head.lesion.any() and rng.random() < _REAL_LESION_PROBABILITY:
            return _build_dwi_slab(head, int(rng.choice(np.flatnonzero(head.lesion.any(axis=(1, 2))))), rng)
        if self.lesion_shapes and rng.random() < _SYNTHETIC_LESION_PROBABILITY:
            shape = _choose_random_item(self.lesion_shapes, rng)
            height, index = lesion_synthesis.sample_lesion_level(shape, head, rng)
            slab = _build_dwi_slab(head, index, rng)
            lesion_synthesis.insert_acute_infarct(slab, lesion_synthesis.project_shape(slab, shape, height))
        else:
            skull_base_index = round(head.transform.to_index(2, rng.uniform(-65, 0)))
            slice_count = len(head.stack.trace)
            slab = _build_dwi_slab(
                head,
                skull_base_index
                if skull_base_index >= 0 and rng.random() < _SKULL_BASE_PROBABILITY
                else int(rng.integers(slice_count)),
                rng,
            )
        if slab.sample_bool(_EMBOLI_PROBABILITY):
            lesion_synthesis.insert_acute_infarct(slab, lesion_synthesis.generate_emboli(slab))
        if self.lesion_shapes and slab.sample_bool(_OLD_INFARCT_PROBABILITY):
            shape = _choose_random_item(self.lesion_shapes, rng)
            lesion_synthesis.insert_old_infarct(
                slab,
                lesion_synthesis.project_shape(
                    slab, shape, lesion_synthesis.sample_lesion_level(shape, head, rng)[0]
                ),
            )
        return slab

    def generate_other_contrast(self, rng: np.random.Generator) -> tuple[Uint8Array, str]:
        """Return a slice for the contrast branch, usually not diffusion-weighted, and its contrast name."""
        head = self._choose_head(rng)
        slab = _create_wide_slice(head, rng)
        contrast = str(rng.choice(CONTRASTS[1:], p=(0.2, 0.4, 0.2, 0.2)))
        stored_slices = head.other_contrasts.get(contrast)
        if contrast == "flair" and self.flair_slices and slab.sample_bool(0.5):
            slab.signal[:] = _choose_random_item(self.flair_slices, rng) / np.float32(STACK_TISSUE_GREY)
            if slab.sample_bool(0.3):
                # Otherwise the net would learn to classify every elderly brain as FLAIR.
                contrast = "dwi"
                _convert_flair_to_dwi(slab)
            elif slab.sample_bool(0.4):
                scanner.add_scalp(slab, slab.sample_uniform(0.5, 2))
        elif stored_slices is not None and slab.sample_bool(0.7):
            slab.signal[:] = stored_slices[rng.integers(len(stored_slices))] / np.float32(STACK_TISSUE_GREY)
            if head.is_simulated and slab.sample_bool(0.5):
                scanner.add_scalp(slab, slab.sample_uniform(0.6, 2.2))
        elif self.simulated_heads and (contrast != "other" or slab.sample_bool(0.4)):
            head = _choose_random_item(self.simulated_heads, rng)
            slab = _create_wide_slice(head, rng)
            _simulate_other_contrast(slab, contrast)
        else:
            contrast = "other"
            _fill_with_non_brain(slab)
        scanner.apply_bias_field(slab, 0.5)
        scanner.simulate_acquisition(slab, max_blur=0.9 if contrast in ("t2", "dwi") else 0.5, max_noise=0.07)
        simulate_pipeline(slab)
        scanner.apply_random_warp(slab)
        plane = slab.signal[0]
        level = compute_tissue_median(plane, compute_foreground_mask(plane)) * slab.sample_uniform(0.85, 1.2)
        return to_uint8(plane / level)[..., None], contrast


def _choose_random_item(items: Sequence[ItemT], rng: np.random.Generator) -> ItemT:
    return items[int(rng.integers(len(items)))]


def _create_wide_slice(head: HeadVolume, rng: np.random.Generator) -> Slab:
    index = round(head.transform.to_index(2, rng.uniform(-35, 60)))
    return Slab.create_empty(head, index, rng, with_neighbours=False)


def _build_dwi_slab(head: HeadVolume, index: int, rng: np.random.Generator) -> Slab:
    slab = Slab.create_empty(head, index, rng)
    if head.is_simulated:
        simulate_contrast(slab, "dwi")
        return slab
    slab.signal[:] = slab.extract_slices(head.stack.trace) / STACK_TISSUE_GREY
    if head.stack.adc is not None:
        slab.adc = slab.extract_slices(head.stack.adc)[0] / STACK_TISSUE_GREY
    if head.lesion is not None:
        slab.lesion = np.minimum(slab.extract_slices(head.lesion)[0] / 220, 1)
    return slab


def _simulate_other_contrast(slab: Slab, contrast: str) -> None:
    if contrast == "other":
        simulate_contrast(slab, "ct")
        scanner.add_scalp(slab, slab.sample_uniform(0.5, 1.2), bone=slab.sample_uniform(2, 8))
        return
    simulate_contrast(slab, "adc" if contrast == "t2" and slab.sample_bool(0.5) else contrast)
    if contrast != "t2":
        # These are scanned on a finer grid than the one that the tissues were stored on.
        slab.signal = np.maximum(
            slab.signal + slab.sample_uniform(0.3, 1.2) * (slab.signal - blur_planes(slab.signal, 1)), 0
        )
    if slab.sample_bool(0.55):
        scanner.add_scalp(slab, slab.sample_uniform(0.1 if contrast == "t2" else 0.6, 2.2))


def _convert_flair_to_dwi(slab: Slab) -> None:
    """Make a FLAIR slab resemble DWI: less dark fluid, far less bright white-matter disease, softer edges."""
    inside = apply_ramp(blur_planes((slab.signal > 0.3).astype(np.float32), 2), 0.2, 0.5)
    compressed = np.minimum(slab.signal, 1.1) + slab.sample_uniform(0, 0.3) * np.maximum(slab.signal - 1.1, 0)
    fluid = slab.sample_uniform(0.15, 0.5) * inside
    slab.signal = blur_planes(fluid + (1 - fluid) * compressed, slab.sample_uniform(0.4, 0.8)) * (
        1 + 0.05 * slab.sample_smooth_noise(24)
    )


def _fill_with_non_brain(slab: Slab) -> None:
    """Fill `slab` with a pattern that imitates a phantom, a mask, another body part or noise."""
    x, y, _ = slab.coordinates
    outline = (x / slab.sample_uniform(30, 110)) ** 2 + ((y + 18) / slab.sample_uniform(30, 120)) ** 2
    body = outline + slab.sample_uniform(0, 0.3) * slab.sample_smooth_noise(6) < 1
    pattern = slab.sample_smooth_noise(int(slab.rng.integers(4, 90)))
    if slab.sample_bool(0.5):
        pattern = np.sign(pattern - slab.sample_uniform(-1, 2))
    slab.signal[:] = body * np.abs(1 + slab.sample_uniform(0, 0.8) * pattern)
