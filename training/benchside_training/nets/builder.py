"""Builds a `NetParameter` layer by layer. Each `add_` method returns the name of its output blob."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from benchside_convert.caffe import schema

# Learning rate multipliers for a new head's weights and biases, which are trained from scratch.
HEAD_MULTIPLIERS = (10, 20)


class NetBuilder:
    def __init__(self, name: str) -> None:
        self.message = schema.create_message("NetParameter", name=name)

    def copy(self) -> "NetBuilder":
        other = NetBuilder(self.message.name)
        other.message.CopyFrom(self.message)
        return other

    def write(self, path: Path) -> None:
        schema.write_text(path, self.message)

    def add_layer(
        self, layer_type: str, name: str, *bottoms: str, tops: Sequence[str] = (), **fields: Any
    ) -> str:
        """Add a layer of any type. `fields` are those of `LayerParameter`, with dicts for nested messages."""
        tops = tops or [name]
        self.message.layer.add(name=name, type=layer_type, bottom=bottoms, top=tops, **fields)
        return tops[0]

    def add_input(self, name: str, shape: Sequence[int]) -> str:
        return self.add_layer("Input", name, input_param={"shape": [{"dim": shape}]})

    def get_input_shape(self, name: str) -> tuple[int, ...]:
        """Return the shape of the input layer `name`."""
        layer = next(layer for layer in self.message.layer if layer.name == name)
        return tuple(layer.input_param.shape[0].dim)

    def add_convolution(
        self,
        name: str,
        bottom: str,
        channels: int,
        kernel_size: int,
        *,
        stride: int = 1,
        pad: int | None = None,
        group: int = 1,
        batch_norm: bool = False,
        relu: bool = False,
        filler: Mapping[str, Any] | None = None,
        multipliers: tuple[float, float] = (1, 1),
    ) -> str:
        """Add a convolution, padded to preserve the size unless `pad` is given.

        `batch_norm` replaces the bias with batch normalisation.
        """
        shape = {
            "kernel_size": [kernel_size],
            "stride": [stride],
            "pad": [kernel_size // 2 if pad is None else pad],
        }
        self.add_layer(
            "Convolution",
            name,
            bottom,
            param=_build_param_specs(multipliers)[: 1 if batch_norm else 2],
            convolution_param={
                "num_output": channels,
                **shape,
                "group": group,
                "bias_term": not batch_norm,
                "weight_filler": dict(filler or {"type": "msra"}),
            },
        )
        if batch_norm:
            # Caffe's default of 0.999 would lag a short fine-tuning by a thousand steps.
            self.add_layer(
                "BatchNorm",
                f"{name}_norm",
                name,
                tops=[name],
                batch_norm_param={"moving_average_fraction": 0.9},
            )
            self.add_layer(
                "Scale",
                f"{name}_scale",
                name,
                tops=[name],
                param=[{"decay_mult": 0}] * 2,
                scale_param={"bias_term": True},
            )
        return self.add_relu(name) if relu else name

    def add_inner_product(
        self,
        name: str,
        bottom: str,
        output_count: int,
        *,
        filler: Mapping[str, Any] | None = None,
        multipliers: tuple[float, float] = (1, 1),
    ) -> str:
        settings = {"num_output": output_count, "weight_filler": dict(filler or {"type": "xavier"})}
        return self.add_layer(
            "InnerProduct", name, bottom, param=_build_param_specs(multipliers), inner_product_param=settings
        )

    def add_relu(self, blob: str) -> str:
        return self.add_layer("ReLU", f"{blob}_relu", blob, tops=[blob])

    def add_dropout(self, blob: str, ratio: float) -> str:
        return self.add_layer(
            "Dropout", f"{blob}_drop", blob, tops=[blob], dropout_param={"dropout_ratio": ratio}
        )

    def add_pooling(
        self,
        name: str,
        bottom: str,
        kernel_size: int | None = None,
        *,
        stride: int = 2,
        pad: int = 0,
        method: str = "MAX",
    ) -> str:
        """Add a pooling layer, which is global if `kernel_size` is None. `method` is `MAX` or `AVE`."""
        window = (
            {"kernel_size": kernel_size, "stride": stride, "pad": pad}
            if kernel_size
            else {"global_pooling": True}
        )
        return self.add_layer("Pooling", name, bottom, pooling_param={"pool": method, **window})

    def add_cross_entropy_loss(self, name: str, probabilities: str, target: str) -> str:
        """Add a loss against any distribution in the input `target`; `SoftmaxWithLoss` takes only one
        label.
        """
        logarithm = self.add_layer("Log", f"{name}_log", probabilities, log_param={"shift": 1e-9})
        terms = self.add_layer(
            "Eltwise", f"{name}_terms", logarithm, target, eltwise_param={"operation": "PROD"}
        )
        mean = {"operation": "SUM", "coeff": -1 / self.get_input_shape(target)[0]}
        return self.add_layer("Reduction", name, terms, reduction_param=mean, loss_weight=[1])


def _build_param_specs(multipliers: tuple[float, float]) -> list[dict[str, float]]:
    return [{"lr_mult": multipliers[0]}, {"lr_mult": multipliers[1], "decay_mult": 0}]
