"""A bundle that is loaded on a device and can classify images."""

import weakref
from collections.abc import Callable, Mapping, Sequence

from benchside.bundle.bundle import Bundle
from benchside.bundle.manifest import FIRST_STAGE_NETWORK, MAIN_NETWORK
from benchside.bundle.store import open_bundled_networks
from benchside.errors import InputRejectedError
from benchside.guard.prediction_guard import GUARD_LOCK, PredictionGuard
from benchside.imaging.dct_hash import hash_network_input
from benchside.imaging.decode import ImageArray
from benchside.imaging.preprocessing import preprocess_image
from benchside.inference.first_stage import FirstStage
from benchside.inference.network import Backend, Network, Outputs
from benchside.kinds.registry import (
    find_model_kind,
)
from benchside.reasons import Reason
from benchside.results import Answer, make_rejected_answer


class Model:
    """A loaded bundle with its prediction guard. Thread-safe."""

    def __init__(self, bundle: Bundle, networks: Mapping[str, Network]) -> None:
        self.bundle = bundle
        self.manifest = bundle.manifest
        self.kind = find_model_kind(bundle.manifest)
        self.networks = networks
        self.guard = PredictionGuard.from_bundle(bundle)
        config = bundle.manifest.first_stage
        self._first_stage = config and FirstStage(bundle, config, networks[FIRST_STAGE_NETWORK], self.guard)

    def classify(self, images: Sequence[ImageArray]) -> list[Answer]:
        """Return one answer for each of the decoded `images`, treating each as a single subject."""
        return self.classify_preprocessed(
            [preprocess_image(image, self.manifest.preparation) for image in images]
        )

    def classify_preprocessed(self, preprocessed: Sequence[ImageArray]) -> list[Answer]:
        """Like `classify`, for images that are `preprocessed`.

        They are inferred one by one, which leaves the other inference threads their own requests.
        """
        return self._run_cascade(
            preprocessed,
            lambda images: [self.infer([image])[0] for image in images],
            self._build_answer_or_rejection,
        )

    def predict_batch(self, preprocessed: Sequence[ImageArray]) -> list[Answer]:
        """Like `classify_preprocessed`, but a wrong kind is only `uncertain` and keeps its label."""
        return self._run_cascade(preprocessed, self.infer, self.build_answer)

    def _run_cascade(
        self,
        preprocessed: Sequence[ImageArray],
        infer: Callable[[Sequence[ImageArray]], list[Outputs]],
        build_answer: Callable[[ImageArray, Outputs], Answer],
    ) -> list[Answer]:
        """Each step runs for all of `preprocessed` while its code and weights are in the CPU cache."""
        pairs = list(zip(preprocessed, self.find_early_answers(preprocessed), strict=True))
        outputs = iter(infer([image for image, answer in pairs if answer is None]))
        with GUARD_LOCK:
            answers = [answer or build_answer(image, next(outputs)) for image, answer in pairs]
            for image, answer in zip(preprocessed, answers, strict=True):
                answer.likeness = hash_network_input(image) if answer.label else None
        return answers

    def _build_answer_or_rejection(self, preprocessed: ImageArray, outputs: Outputs) -> Answer:
        try:
            return self.build_answer_or_reject(preprocessed, outputs)
        except InputRejectedError as rejection:
            return make_rejected_answer(rejection.reason, rejection.message)

    def find_early_answers(self, preprocessed: Sequence[ImageArray]) -> Sequence[Answer | None]:
        """Return the first stage's answer for each of the `preprocessed` images, or None if it has none."""
        return (
            self._first_stage.find_early_answers(preprocessed)
            if self._first_stage
            else [None] * len(preprocessed)
        )

    def infer(self, preprocessed: Sequence[ImageArray]) -> list[Outputs]:
        """Run the main network alone."""
        return self.networks[MAIN_NETWORK].infer([(image,) for image in preprocessed]) if preprocessed else []

    def build_answer_or_reject(self, preprocessed: ImageArray, outputs: Outputs) -> Answer:
        """Like `build_answer`, but raise `InputRejectedError` for an image of the wrong kind."""
        answer = self.build_answer(preprocessed, outputs)
        if answer.reason == Reason.WRONG_KIND:
            raise InputRejectedError(Reason.WRONG_KIND, str(answer.message))
        return answer

    def build_answer(self, preprocessed: ImageArray, outputs: Outputs) -> Answer:
        """Apply the guard to the network's `outputs` for the `preprocessed` image."""
        answer = self.guard.evaluate_prediction(preprocessed, outputs.arrays)
        answer.device, answer.precision = outputs.device, outputs.precision
        return answer


def load_model(bundle: Bundle, backend: Backend) -> Model:
    """Verify the checksums of `bundle`, load its networks on `backend` and run their self-tests."""
    bundle.verify()
    default_parts = [
        open_bundled_networks(model_name, [network_name])
        for network_name, model_name in find_model_kind(bundle.manifest).default_networks.items()
        if network_name not in bundle.manifest.networks
    ]
    networks = {
        name: network for part in (bundle, *default_parts) for name, network in backend.load(part).items()
    }
    model = Model(bundle, networks)
    for part in default_parts:
        weakref.finalize(model, backend.unload, part)
    return model
