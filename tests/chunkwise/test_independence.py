"""The site serves any course, so it names nothing of the bundled one."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_site_knows_no_single_lab_or_lesson():
    names = {path.stem.replace("_", "-") for path in (ROOT / "labs").glob("[a-z]*")}
    names |= {path.stem.partition("-")[2] for path in (ROOT / "lessons").glob("*.md")}
    address = re.compile(rf"(labs/|lessons/|data-lab=.?)({'|'.join(names)})\b")
    sources = [
        path
        for suffix in ("py", "ts", "css", "html")
        for path in (ROOT / "site").rglob(f"*.{suffix}")
        if "_built" not in path.parts
    ]
    assert [path for path in sources if address.search(path.read_text(encoding="utf-8"))] == []
