"""Writes a copy of a bundle that has one more network, such as a cell detector or a first stage."""

import contextlib
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from benchside import __version__
from benchside.bundle.bundle import MODEL_CARD_FILE, Bundle, seal_bundle
from benchside.bundle.manifest import NetworkFiles
from benchside.environments.lock import compute_file_sha256
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside_convert.caffe import schema
from benchside_convert.card import describe_bundle, format_table
from benchside_convert.conversion import check_destination, publish_bundle
from benchside_convert.source import ModelSource

# Starts the section of the model card for each addition.
_SECTION_PATTERN = re.compile(r"\n(?=## (?:Cell detector|First stage)\n)")


class BundleExtension:
    """A draft in `directory`, which has all files of `base` but those of the networks `names`."""

    def __init__(self, base: Bundle, names: Sequence[str], directory: Path) -> None:
        self.directory = directory
        self.manifest = base.manifest
        self._names = names
        directory.mkdir()
        for file_name in base.manifest.checksums:
            if file_name.partition(".")[0] not in names:
                shutil.copyfile(base.directory / file_name, directory / file_name)

    def register_network(self, name: str, files: NetworkFiles, checks: Mapping[str, Any]) -> None:
        """Add the network `name`, whose `files` are in the draft, to the manifest."""
        provenance = self.manifest.provenance | {
            "checks": self.manifest.provenance["checks"] | {name: checks}
        }
        self.manifest = replace(
            self.manifest, networks=self.manifest.networks | {name: files}, provenance=provenance
        )

    def describe_source(self, source: ModelSource, heading: str, facts: Mapping[str, str]) -> None:
        """Store the net and provenance of `source`, and write its card with `facts` under `heading`."""
        net = schema.create_message("NetParameter", name=source.name, layer=source.deploy.net.layer)
        schema.write_text(self.directory / f"{self._names[0]}.prototxt", net)
        weights_sha256 = compute_file_sha256(source.weights)
        origin = {**source.provenance, "weights_sha256": weights_sha256, "benchside": __version__}
        self.manifest = replace(self.manifest, provenance=self.manifest.provenance | {self._names[0]: origin})
        rows = {f"Network {name}": describe_bundle(self.manifest)[f"Network {name}"] for name in self._names}
        table = format_table({**rows, **facts, "Caffemodel SHA-256": weights_sha256})
        card_path = self.directory / MODEL_CARD_FILE
        sections = _SECTION_PATTERN.split(card_path.read_text("utf-8"))
        others = [other for other in sections if not other.startswith(f"## {heading}\n")]
        new_notes = [note for note in source.notes if note not in sections[0]]
        section = "\n\n".join(filter(None, [f"## {heading}", *new_notes, source.card.strip(), table]))
        card_path.write_text("\n".join([*others, section]) + "\n", "utf-8")


@contextlib.contextmanager
def extend_bundle(
    base: Bundle, names: Sequence[str], output_directory: Path, *, overwrite: bool
) -> Iterator[BundleExtension]:
    """Yield a draft of `base` for the networks `names`. Unless the block raises, verify and publish it."""
    check_destination(output_directory, overwrite=overwrite)
    base.verify()
    with tempfile.TemporaryDirectory(prefix="benchside-convert-") as temp_directory:
        extension = BundleExtension(base, names, Path(temp_directory, "bundle"))
        yield extension
        load_model(seal_bundle(extension.directory, extension.manifest), LocalBackend(precision="float"))
        publish_bundle(extension.directory, output_directory.resolve())
