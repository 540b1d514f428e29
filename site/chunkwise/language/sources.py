"""Finding the messages in a checkout's templates, Python and TypeScript."""

from __future__ import annotations

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir

SITE = Path(__file__).resolve().parents[2]
_METHODS = [
    ("chunkwise/templates/**.html", "jinja2.ext:babel_extract"),
    ("chunkwise/**.py", "python"),
    ("web/**.ts", "javascript"),
]
_OPTIONS: dict[str, dict[str, object]] = {
    "chunkwise/templates/**.html": {"silent": "false"},
    "web/**.ts": {"jsx": False, "parse_template_string": True},
}


def find_messages() -> Catalog:
    template = Catalog(project="Chunkwise", charset="utf-8")
    keywords = {"_": None, "markup": None, "ngettext": (1, 2)}
    for file, _line, message, _comments, _context in extract_from_dir(SITE, _METHODS, _OPTIONS, keywords):
        template.add(message, locations=[(Path(file).name, 0)])
    return template
