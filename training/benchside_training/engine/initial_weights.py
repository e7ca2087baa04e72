"""Reports which layers a caffemodel initialises. Caffe matches them by name and silently skips the rest."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import dropwhile
from pathlib import Path

from benchside.errors import DataError
from benchside_convert.caffe import schema

# The shapes of the weight blobs of each layer that has any.
LayerShapes = Mapping[str, Sequence[Sequence[int]]]


def copy_matching_layers(source: Path, shapes: LayerShapes, target: Path) -> list[str]:
    """Copy the layers of `source` that match `shapes` to `target`, report them and return their names."""
    model = schema.read_binary(source)
    stored_blobs = {layer.name: layer.blobs for layer in (*model.layer, *model.layers) if layer.blobs}
    name_matches = [name for name in shapes if name in stored_blobs]
    loaded = [
        name
        for name in name_matches
        if [_strip_leading_ones(schema.get_blob_shape(blob)) for blob in stored_blobs[name]]
        == [_strip_leading_ones(shape) for shape in shapes[name]]
    ]
    if not loaded:
        raise DataError(
            f"no layer of {source} fits this net by name and shape; "
            f"it has {_format_layer_names(stored_blobs) or 'no weights'}, and the net has "
            f"{_format_layer_names(shapes)}"
        )
    matching_model = schema.create_message("NetParameter")
    for name in loaded:
        matching_model.layer.add(name=name, blobs=stored_blobs[name])
    schema.write_binary(target, matching_model)
    report = {
        f"Loaded {len(loaded)} of {len(shapes)} layers from {source.name}": loaded,
        "Of another shape there, so starting at random": [
            name for name in name_matches if name not in loaded
        ],
        "Not there, so starting at random": [name for name in shapes if name not in stored_blobs],
    }
    for heading, names in report.items():
        if names:
            print(f"{heading}: {_format_layer_names(names)}", file=sys.stderr)
    return loaded


def _strip_leading_ones(shape: Sequence[int]) -> list[int]:
    """The old format pads every shape to four axes with leading ones."""
    return list(dropwhile(lambda dimension: dimension == 1, shape))


def _format_layer_names(layers: Iterable[str]) -> str:
    names = list(layers)
    return ", ".join(names if len(names) <= 10 else [*names[:4], "...", *names[-2:]])
