"""Presents an annotation on the page and in the commands."""

from collections.abc import Mapping
from typing import Any

from benchside.kinds.base import Presenter
from benchside.results import Result


class ChestPresenter(Presenter):
    def format_summary(self, result: Result) -> str:
        return f"{super().format_summary(result)} [{' '.join(result.annotation or ())}]"

    def format_headline(self, result: Result, context: Mapping[str, Any]) -> str:
        return ", ".join(result.annotation or ())
