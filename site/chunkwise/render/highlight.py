"""Code as HTML, highlighted with Pygments' short class names."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape
from itertools import groupby
from operator import itemgetter

from markupsafe import Markup
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import STANDARD_TYPES, _TokenType
from pygments.util import ClassNotFound

from chunkwise.language import _

# Some lexers take quadratic time on long input.
_MAX_HIGHLIGHTED = 20_000
_MAX_HIGHLIGHTED_LINE = 2_000
_UNSTYLED = ("", "n", "p", "w", "err")
_TYPE_NAME = re.compile(r"[A-Z]\w*[a-z]\w*|R[OW]|(?:float|u?int|bool|double)[234](?:x[234])?|quaternion")


@lru_cache(maxsize=256)
def _lexer(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(language, stripnl=False, ensurenl=False) if language else None
    except ClassNotFound:
        return None


@lru_cache(maxsize=256)
def _class_name(kind: _TokenType) -> str:
    while kind not in STANDARD_TYPES and kind.parent:
        kind = kind.parent
    return "" if STANDARD_TYPES[kind] in _UNSTYLED else STANDARD_TYPES[kind]


def _mark_types_and_calls(words: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Pygments colours a name only where it is declared. Convention tells most of the rest apart."""
    texts = ["", *(text for _, text in words), "", ""]
    previous = ""
    for index, (name, text) in enumerate(words):
        if not name and text.isidentifier():
            after = texts[index + 2].strip() or texts[index + 3]
            is_member = previous.endswith(".")
            is_call = after.startswith("(") or (is_member and texts[index + 2] == "<")
            is_declared = previous not in ("(", ",", "<", ":", "new", "is", "as", "typeof") and after in ("=", ";")
            if is_call and previous not in ("new", "[") and (is_member or not text[0].isupper()):
                name = "nf"
            elif _TYPE_NAME.fullmatch(text) and not is_member and not is_declared and after != "=":
                name = "nc"
        previous = text.strip() or previous
        yield name, text


def language_name(language: str) -> str:
    """`csharp` gives `C#`. Plain text has no name."""
    lexer = _lexer(language)
    name = str(getattr(lexer, "name", language))
    return "" if name == "Text only" else name


@lru_cache(maxsize=8192)
def highlight(code: str, language: str) -> Markup:
    """Escaped code with a span around each coloured run."""
    lexer = _lexer(language)
    if not lexer or len(code) > _MAX_HIGHLIGHTED or max(map(len, code.split("\n"))) > _MAX_HIGHLIGHTED_LINE:
        return Markup(escape(code, quote=False))
    words = [(_class_name(kind), text) for kind, text in lexer.get_tokens(code + "\n")]
    runs = groupby(_mark_types_and_calls(words) if language in ("csharp", "python") else words, key=itemgetter(0))
    parts = [(name, "".join(text for _, text in run)) for name, run in runs]
    # Lexers need a last newline to end a comment; it was added above and is no part of the code.
    parts[-1] = parts[-1][0], parts[-1][1].removesuffix("\n")
    escaped = ((name, escape(text, quote=False)) for name, text in parts)
    return Markup("".join(f'<span class="{name}">{text}</span>' if name else text for name, text in escaped))


def code_block(code: str, language: str, *, title: str = "", outdated: bool = False, footer: str = "") -> Markup:
    """A whole figure: a caption with the language and any title, then the code, then the HTML of `footer`."""
    caution = _("Outdated: shown so that you can recognise it, not to copy") if outdated else ""
    labels = {"language": language_name(language), "file": title, "outdated": caution}
    caption = " ".join(f'<span class="code-{kind}">{escape(text)}</span>' for kind, text in labels.items() if text)
    body = highlight(code.removesuffix("\n"), language)
    return Markup(
        f'<figure class="code{" outdated" if outdated else ""}" data-language="{escape(language)}">'
        f"{f'<figcaption>{caption}</figcaption>' if caption else ''}"
        f'<pre tabindex="0"><code class="highlight">{body}</code></pre>{footer}</figure>\n'
    )
