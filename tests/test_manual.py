import re
from pathlib import Path

from mazebot.core.outcome import Cause

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)$", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


def test_every_link_leads_to_a_page_and_a_heading():
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\(([^):]+)\)", text_of(page))
    ]
    assert len(links) > 100
    assert [(page.name, link) for page, link in links if not leads_somewhere(page, link)] == []


def test_every_page_that_the_source_names_exists():
    sources = [*(ROOT / "game").rglob("*.py"), *(ROOT / "ros2_ws/src").rglob("*.py")]
    named = {name for file in sources for name in re.findall(r"docs/[\w/-]+\.md", text_of(file))}
    assert "docs/formats.md" in named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_every_cause_is_explained():
    explained = text_of(ROOT / "docs/commands.md")
    assert [cause for cause in Cause if f"`{cause}`" not in explained] == []
