"""The interface's words, in the course's language. Messages are written in English, with `{name}` for each value.

Templates have the same functions, and scripts have theirs in `site/web/page/words.ts`. After changing a message, run
`python -m chunkwise.language`, and translate what that adds to `de.po`.
"""

from __future__ import annotations

import gettext
import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

if TYPE_CHECKING:
    from babel.messages import Catalog

CATALOGUES = Path(__file__).parent


@dataclass(frozen=True, eq=False)
class Words:
    """One language's messages. Any that it lacks stays English."""

    translations: gettext.NullTranslations
    script: bytes = b""
    """The same for the browser; empty if nothing is translated."""


ENGLISH = Words(gettext.NullTranslations())
_current = ContextVar("words", default=ENGLISH)


def compile_words(catalogue: Catalog) -> Words:
    from babel.messages.mofile import write_mo  # An English course is spared the time that Babel takes to import.

    compiled = io.BytesIO()
    write_mo(compiled, catalogue)
    translations = gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
    messages: dict[str, Any] = {
        message.id if isinstance(message.id, str) else message.id[0]: message.string
        for message in catalogue
        if message.id and message.string and not message.fuzzy
    }
    # The page may not evaluate the plural rule, so it gets a table. Rules repeat with each further hundred.
    plurals = list(map(gettext.c2py(catalogue.plural_expr), range(200)))
    data = json.dumps({"messages": messages, "plurals": plurals}, separators=(",", ":"))
    return Words(translations, f"self.WORDS = {data};\n".encode())


@contextmanager
def speaking(words: Words) -> Iterator[None]:
    """Messages are in these words until the block ends, for this thread or task and the tasks that it starts."""
    token = _current.set(words)
    try:
        yield
    finally:
        _current.reset(token)


def _(message: str, /, **values: object) -> str:
    return _current.get().translations.gettext(message).format(**values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """The form for `count`, which the message may show as `{count}`."""
    return _current.get().translations.ngettext(one, many, count).format(count=count, **values)


def markup(message: str, /, **values: object) -> Markup:
    """A message that holds HTML. Its values are escaped."""
    return Markup(_current.get().translations.gettext(message)).format(**values)


TEMPLATE_FUNCTIONS = {"_": _, "ngettext": ngettext, "markup": markup}
