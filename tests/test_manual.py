"""The developer's pages name only files that exist, and every folder that does."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
PACKAGES = {name: ROOT / name / f"feltwatch_{name}" for name in ("engine", "vision", "referee", "dashboard")}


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
