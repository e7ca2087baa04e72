"""The decoder net: an LSTM or GRU, unrolled into plain layers because `mo` cannot convert recurrent ones."""

from __future__ import annotations

from typing import Literal

from benchside.kinds.chest.spec import AnnotationConfig
from benchside_training.nets.builder import NetBuilder

RecurrentCellType = Literal["lstm", "gru"]

EMBEDDING_BLOB, WORDS_BLOB, NEXT_WORDS_BLOB, LOGITS_BLOB = "embedding", "words", "next_words", "logits"

# A one-hot word contributes to a gate through one weight, and the state through hundreds.
_WORD_FILLER = {"type": "gaussian", "std": 1.0}


def list_state_blobs(annotation: AnnotationConfig) -> list[str]:
    return [f"step{step}_state" for step in range(1, annotation.length + 1)]


def build_decoder_net(
    cell: RecurrentCellType,
    state_size: int,
    annotation: AnnotationConfig,
    *,
    batch_size: int | None = None,
    dropout: float = 0,
) -> NetBuilder:
    """Return the training net if `batch_size` is given, and otherwise the deploy net.

    `state_size` is the size of both the embedding and the hidden state.
    """
    net, vocabulary_size = NetBuilder(f"{cell} decoder"), len(annotation.vocabulary)
    embedding = net.add_input(EMBEDDING_BLOB, (batch_size or 1, state_size))
    words = net.add_input(WORDS_BLOB, (batch_size or 1, annotation.length * vocabulary_size))
    # Pooled activations are positive and unbounded, whereas a cell's state is about 0 ± 1.
    state = net.add_layer(
        "BatchNorm",
        "standardised",
        embedding,
        batch_norm_param={"moving_average_fraction": 0.95, "eps": 1e-3},
    )
    if batch_size and dropout:
        state = net.add_layer("Dropout", "thinned", state, dropout_param={"dropout_ratio": dropout})
    cell_state, scores = state, []
    for step_number, word in enumerate(_add_slice_layer(net, "word", words, annotation.length), 1):
        step = _TimeStepBuilder(net, f"step{step_number}", state_size)
        if cell == "lstm":
            state, cell_state = step.add_lstm_cell(word, state, cell_state)
        else:
            state = step.add_gru_cell(word, state)
        scores.append(step.add_shared_inner_product("scores", state, vocabulary_size))
    logits = net.add_layer("Concat", LOGITS_BLOB, *scores)
    if batch_size:
        rows = net.add_layer(
            "Reshape", "logits_by_step", logits, reshape_param={"shape": {"dim": [0, -1, vocabulary_size]}}
        )
        net.add_layer(
            "SoftmaxWithLoss",
            "loss",
            rows,
            net.add_input(NEXT_WORDS_BLOB, (batch_size, annotation.length)),
            softmax_param={"axis": 2},
        )
    return net


def _add_slice_layer(net: NetBuilder, name: str, bottom: str, count: int) -> list[str]:
    tops = [f"{name}{index}" for index in range(1, count + 1)]
    net.add_layer("Slice", f"{name}_slice", bottom, tops=tops, slice_param={"axis": 1})
    return tops


class _TimeStepBuilder:
    """Adds the layers of one time step. All steps share their weights."""

    def __init__(self, net: NetBuilder, name: str, state_size: int) -> None:
        self._net = net
        self._name = name
        self._state_size = state_size

    def add_lstm_cell(self, word: str, state: str, cell_state: str) -> tuple[str, str]:
        preactivation = self._add_sum("drive", *self._add_projections(word, state, 4))
        *gates, content = _add_slice_layer(self._net, f"{self._name}_drive", preactivation, 4)
        input_gate, forget_gate, output_gate = (
            self._add_layer("Sigmoid", f"{name}_gate", gate)
            for name, gate in zip(("input", "forget", "output"), gates, strict=True)
        )
        gated_candidate = self._add_product(
            "taken", input_gate, self._add_layer("TanH", "candidate", content)
        )
        cell_state = self._add_sum(
            "memory", self._add_product("kept", forget_gate, cell_state), gated_candidate
        )
        return self._add_product(
            "state", output_gate, self._add_layer("TanH", "squashed", cell_state)
        ), cell_state

    def add_gru_cell(self, word: str, state: str) -> str:
        word_projections, state_projections = (
            _add_slice_layer(self._net, blob, blob, 3) for blob in self._add_projections(word, state, 3)
        )
        reset = self._add_layer(
            "Sigmoid", "reset_gate", self._add_sum("reset", word_projections[0], state_projections[0])
        )
        update = self._add_layer(
            "Sigmoid", "update_gate", self._add_sum("update", word_projections[1], state_projections[1])
        )
        content = self._add_sum(
            "content", word_projections[2], self._add_product("recalled", reset, state_projections[2])
        )
        candidate = self._add_layer("TanH", "candidate", content)
        difference = self._net.add_layer(
            "Eltwise", f"{self._name}_difference", state, candidate, eltwise_param={"coeff": [1, -1]}
        )
        return self._add_sum("state", candidate, self._add_product("kept", update, difference))

    def add_shared_inner_product(
        self, role: str, bottom: str, output_count: int, filler: dict[str, object] | None = None
    ) -> str:
        top = self._net.add_inner_product(f"{self._name}_{role}", bottom, output_count, filler=filler)
        weights, bias = self._net.message.layer[-1].param
        weights.name, bias.name = f"{role}_weights", f"{role}_bias"
        return top

    def _add_projections(self, word: str, state: str, gate_count: int) -> tuple[str, str]:
        return (
            self.add_shared_inner_product(
                "from_word", word, gate_count * self._state_size, dict(_WORD_FILLER)
            ),
            self.add_shared_inner_product("from_state", state, gate_count * self._state_size),
        )

    def _add_layer(self, layer_type: str, role: str, *bottoms: str) -> str:
        return self._net.add_layer(layer_type, f"{self._name}_{role}", *bottoms)

    def _add_sum(self, role: str, *bottoms: str) -> str:
        return self._add_layer("Eltwise", role, *bottoms)

    def _add_product(self, role: str, *bottoms: str) -> str:
        return self._net.add_layer(
            "Eltwise", f"{self._name}_{role}", *bottoms, eltwise_param={"operation": "PROD"}
        )
