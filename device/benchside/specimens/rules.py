"""The keys of the config's `specimens` section that group images: what names a specimen, and when it ends."""

import re
from typing import Annotated

import msgspec


class GroupingRules(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name_pattern: str | None = None
    """Finds the specimen's name in a path or topic. Its groups make the name, or else the whole match."""
    idle_days: Annotated[float, msgspec.Meta(gt=0)] = 7
    """A name that returns after this long is a new specimen."""
    late_hours: Annotated[float, msgspec.Meta(gt=0)] = 24
    """The same, once the specimen is signed."""
    pause_hours: Annotated[float, msgspec.Meta(gt=0)] = 2
    """Images that arrive after a pause this long are held, since they may be another patient's."""
    replace_changed_files: bool = True
    """Whether a file replaces an earlier one of its name that shows the same subject."""

    def __post_init__(self) -> None:
        try:
            re.compile(self.name_pattern or "")
        except re.error as error:
            raise ValueError(f"name_pattern is no regular expression: {error}") from None

    def extract_name(self, path: str) -> str | None:
        """Return the specimen name in `path`, a path or topic below the model such as `2027-01-02/PA/c1.jpg`.

        If `name_pattern` does not match, all the directories form the name, so that sibling directories are
        never merged. An empty first level means no specimen, whichever levels name the sender.
        """
        if path.startswith("/"):
            return None
        match = re.search(self.name_pattern, path) if self.name_pattern else None
        name = "-".join(filter(None, match.groups() or [match[0]])) if match else ""
        return name or "/".join(filter(None, path.split("/")[:-1])) or None
