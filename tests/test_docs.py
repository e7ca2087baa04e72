"""The manual stays in sync with the product."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import msgspec
import pytest

from benchside.config import Config

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
MAX_MANUAL_WORD_COUNT = 23_000
NUMBER = r"(?<![\w.,])\d+(?:[.,]\d+)*"


class HeadlineFigure(NamedTuple):
    """A number in the README and its source. In a template, `{}` is the number and `*` any text in a cell."""

    page: str
    readme_template: str
    page_template: str


HEADLINE_FIGURES = [
    HeadlineFigure("performance.md", "{} images through", "bench.faults` sends {} images"),
    HeadlineFigure("performance.md", "through {} faults", "each: {} faults"),
    HeadlineFigure("performance.md", "{} images/s", "MQTT in to result out*| {}"),
    HeadlineFigure("performance.md", "on {} cores", "is from {} cores"),
    HeadlineFigure("performance.md", "{} of the speed of mosec", "as a multiple of mosec | {}"),
    HeadlineFigure("performance.md", "{} times mosec", "as a multiple of mosec |*| {}"),
    HeadlineFigure("models.md", "Blast AUROC {}", "| blast AUROC | {}"),
    HeadlineFigure("models.md", "with {} of", "| blasts `ok` under another label | {} of"),
    HeadlineFigure("models.md", "of {} blasts", "| blasts `ok` under another label |* of {}"),
    HeadlineFigure("models.md", "missed and {}% of cells", "| `uncertain` | {}%"),
    HeadlineFigure("models.md", "not seen, only {}%", "rapid stain | before | {}%"),
    HeadlineFigure("models.md", "and {}% of those", "rapid stain | before |*| {}%"),
    HeadlineFigure("models.md", "| AUROC {}", "test patients is {}"),
    HeadlineFigure("models.md", "None of {} lesions", "None of {} lesions"),
    HeadlineFigure("models.md", "{}% of all slices", "{}% of all slices"),
    HeadlineFigure("models.md", "{}% of its answers", "{}% of cells are `uncertain`"),
]


def is_documented(manual, section, key):
    """Return whether `manual` mentions `section.key` anywhere, or `key` in the section's row or linked
    page.
    """
    if any(f"`{section}.{key}`" in text for text in manual.values()):
        return True
    rows = "".join(re.findall(rf"^\| `{section}[`.].*\n", manual["configuration.md"], re.M))
    linked_pages = re.findall(rf"^\| `{section}` .*?\]\(([\w-]+\.md)", rows, re.M)
    text = rows + "".join(manual[name] for name in linked_pages)
    return bool(re.search(rf"`\.?{key}`|^ +{key}:", text, re.M))


def test_every_config_key_is_documented():
    manual = {page.name: page.read_text() for page in PAGES}
    missing = []
    for field in msgspec.inspect.type_info(Config).fields:
        if not re.search(rf"^\| `{field.name}[`.]", manual["configuration.md"], re.M):
            missing.append(field.name)
        kinds = [field.type, *getattr(field.type, "types", ()), getattr(field.type, "item_type", None)]
        keys = [key.encode_name for kind in kinds for key in getattr(kind, "fields", ())]
        missing += [f"{field.name}.{key}" for key in keys if not is_documented(manual, field.name, key)]
    assert not missing
    # `port` is a key of `lis`, and must not count as documented for another section.
    assert is_documented(manual, "lis", "port")
    assert not is_documented(manual, "worker", "port")


def test_every_link_resolves():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            path = page.parent / target if target else page
            assert path.exists(), f"{page.name}: {target}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", path.read_text(), re.M)
                slugs = {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings}
                assert anchor in slugs, f"{page.name}: {target}#{anchor}"


def test_the_manual_is_within_its_word_limit():
    word_count = sum(len(page.read_text().split()) for page in PAGES)
    assert 0 < word_count <= MAX_MANUAL_WORD_COUNT


def read_headline_figures():
    """Return the second column of the README's Figures table, by the page that each row links to."""
    section = re.search(r"^## Figures\n(.*?)^## ", (ROOT / "README.md").read_text(), re.M | re.S)[1]
    text_by_page = defaultdict(str)
    for page, text in re.findall(r"^\| \[.*?\]\(docs/([\w.-]+).*?\) (\| .*)", section, re.M):
        text_by_page[page] += text
    return text_by_page


def find_figure(template, text):
    """Return the only match of `template` in `text`, with the number at `{}` as its group."""
    pattern = re.escape(template).replace(r"\{\}", f"({NUMBER})").replace(r"\*", r"[^|]*")
    matches = list(re.finditer(pattern, " ".join(text.split())))
    assert len(matches) == 1, f"{template!r} has {len(matches)} matches"
    return matches[0]


@pytest.mark.parametrize("figure", HEADLINE_FIGURES, ids=lambda figure: figure.readme_template)
def test_a_headline_figure_equals_the_one_on_its_page(figure):
    headline = find_figure(figure.readme_template, read_headline_figures()[figure.page])[1]
    source = find_figure(figure.page_template, (ROOT / "docs" / figure.page).read_text())[1]
    expected = float(source.replace(",", ""))
    assert headline == f"{expected:,.{len(headline.partition('.')[2])}f}"


def test_every_headline_figure_is_checked():
    text_by_page = read_headline_figures()
    assert set(text_by_page) == {figure.page for figure in HEADLINE_FIGURES}
    for page, text in text_by_page.items():
        templates = [figure.readme_template for figure in HEADLINE_FIGURES if figure.page == page]
        checked_offsets = {find_figure(template, text).start(1) for template in templates}
        unchecked = [match[0] for match in re.finditer(NUMBER, text) if match.start() not in checked_offsets]
        assert unchecked == [], "add these numbers to HEADLINE_FIGURES"
