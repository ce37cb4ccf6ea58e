"""The manual stays short, and its links lead somewhere."""

import re

import pytest

from tests.manual import DOCS, PAGES, text_of
from tests.tools import ROOT

GENERATED = DOCS / "functions.md"
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda p: p.relative_to(ROOT).as_posix())


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", text_of(page))


def links(page):
    """Each relative link and picture, as written, with the file and the anchor that it names."""
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page)):
        path, _, anchor = link.partition("#")
        yield link, (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """The headings, as GitHub names them in links."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_a_page_is_short(page):
    most = 800 if page == ROOT / "README.md" else 1600
    assert page == GENERATED or len(text_of(page).split()) <= most


def test_the_whole_manual_is_short():
    written = set(PAGES) - {GENERATED, ROOT / "CHANGELOG.md"}
    assert sum(len(text_of(page).split()) for page in written) <= 25_000


@each_page
def test_every_link_resolves(page):
    broken = [
        link
        for link, file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_every_page_and_picture_is_linked():
    linked = {file for page in PAGES for _, file, _ in links(page) if file != page}
    assert {*DOCS.rglob("*.md"), *DOCS.rglob("*.png")} - linked == set()


def test_every_page_that_the_code_names_exists():
    sources = (
        file for top in ("foldeq_xl", "scripts", "tests") for file in (ROOT / top).rglob("*.py")
    )
    named = {name for file in sources for name in re.findall(r"docs/[\w/-]+\.md", text_of(file))}
    assert named
    assert [name for name in named if not (ROOT / name).is_file()] == []
