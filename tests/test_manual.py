"""The manual names only files that exist, lists every folder that does, and has no broken link."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
PACKAGES = {name: ROOT / name / f"feltwatch_{name}" for name in ("engine", "vision", "referee", "dashboard")}
PAGES = [*ROOT.glob("*.md"), ROOT / "models/README.md", *ROOT.glob("docs/*.md")]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def links(page):
    """The file and the anchor of each link within the repository."""
    targets = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / file if file else page).resolve(), anchor) for file, anchor in targets]


def anchors(page):
    """Those that GitHub gives the page's headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_path_in_the_manual_exists():
    text = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    paths = re.findall(rf"`({'|'.join(PACKAGES)})/(?!feltwatch_)([\w/.]+)`", text)
    assert len(paths) > 20
    assert [f"{top}/{rest}" for top, rest in paths if not (PACKAGES[top] / rest).exists()] == []


def test_the_tree_in_the_manual_is_the_real_one():
    page = (ROOT / "docs/development.md").read_text(encoding="utf-8")
    for top, package in (PACKAGES | {"feltwatch": ROOT / "feltwatch"}).items():
        (row,) = re.findall(rf"(?m)^\| `{top}` .*", page)
        folders = {folder.name for folder in package.iterdir() if folder.is_dir() and folder.name != "__pycache__"}
        assert set(re.findall(r"`(\w+)/`", row)) == folders


def test_every_link_and_anchor_resolves():
    found = [(page, file, anchor) for page in PAGES for file, anchor in links(page)]
    assert sum(bool(anchor) for _, _, anchor in found) > 50
    broken = [
        f"{page.name}: {file.name}#{anchor}"
        for page, file, anchor in found
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    readme = ROOT / "README.md"
    assert {page.resolve() for page in PAGES if page != readme} <= {file for file, _ in links(readme)}
