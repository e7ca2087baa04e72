"""Training batches: randomly augmented slices from the run directory, with their targets."""

from collections.abc import Sequence

import numpy as np

from benchside.imaging.preprocessing import to_blob
from benchside_training.datasets.samples import Sample
from benchside_training.engine.plan import Blobs
from benchside_training.nets.backbones import INPUT_BLOB, TARGET_BLOB
from benchside_training.trainers.stroke import lesion_map
from benchside_training.trainers.stroke.recipe import StrokeRecipe
from benchside_training.trainers.stroke.slice_augmentation import MaskedSlice, augment_slice
from benchside_training.trainers.stroke.slice_extraction import get_mask_path, read_mask

# Only a lesion that covers less than this fraction of its slice is used as the shape of a faint one.
_MAX_SMALL_LESION_FRACTION = 0.03


class SliceBatchSampler:
    """Samples every slice once per epoch. It is given training slices only, so only they are donors."""

    def __init__(self, samples: Sequence[Sample], labels: Sequence[str], recipe: StrokeRecipe) -> None:
        self._samples = samples
        self._labels = list(labels)
        self._recipe = recipe
        self._donors = [sample for sample in samples if get_mask_path(sample).is_file()]
        max_small_area = _MAX_SMALL_LESION_FRACTION * recipe.mri.field[0] * recipe.mri.field[1]
        self._shape_donors = [
            donor_sample
            for donor_sample in self._donors
            if recipe.paint and _read_slice_with_mask(donor_sample)[1].sum() < max_small_area
        ]
        self.steps_per_epoch = -(-len(samples) // recipe.batch)

    def __call__(self, step: int, rng: np.random.Generator) -> Blobs:
        epoch, step_in_epoch = divmod(step, self.steps_per_epoch)
        order = np.random.default_rng([self._recipe.seed, epoch, 1]).permutation(len(self._samples))
        rows = order.take(np.arange(self._recipe.batch) + step_in_epoch * self._recipe.batch, mode="wrap")
        examples = [self._build_example(self._samples[row], rng) for row in rows]
        return {name: np.stack([example[name] for example in examples]) for name in examples[0]}

    def _build_example(self, sample: Sample, rng: np.random.Generator) -> Blobs:
        recipe, random_value = self._recipe, rng.random()
        faint = random_value >= recipe.transplant
        donors = self._shape_donors if faint else self._donors
        use_donor = recipe.head == "map" and donors and random_value < recipe.transplant + recipe.paint
        donor = _read_slice_with_mask(donors[rng.integers(len(donors))]) if use_donor else None
        image, mask = augment_slice(_read_slice_with_mask(sample), recipe.mri, rng, donor=donor, faint=faint)
        inputs = {INPUT_BLOB: to_blob(image, recipe.preparation)}
        if recipe.head == "map":
            return inputs | lesion_map.build_targets(mask)
        return inputs | {
            TARGET_BLOB: np.eye(len(self._labels), dtype=np.float32)[self._labels.index(sample.label)]
        }


def _read_slice_with_mask(sample: Sample) -> MaskedSlice:
    image = sample.load_image()
    return image, read_mask(sample, image.shape)
