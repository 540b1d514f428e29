"""Small helpers over markdown-it's flat lists of tokens."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from markdown_it.token import Token

from chunkwise.course.model import Exercise, LabReference, Markdown, Quiz


def line_of(token: Token) -> int:
    return token.map[0] + 1 if token.map else 1


def siblings(tokens: Sequence[Token]) -> list[list[Token]]:
    """The outermost elements of a list of tokens, each with everything inside it."""
    groups: list[list[Token]] = []
    depth = 0
    for token in tokens:
        if depth == 0:
            groups.append([])
        groups[-1].append(token)
        depth += token.nesting
    return groups


def join(groups: Iterable[Sequence[Token]]) -> Markdown:
    """Elements as one stretch of Markdown."""
    tokens = tuple(token for group in groups for token in group)
    for group in siblings(tokens):
        # A paragraph lifted out of a tight list needs its tags again.
        if group[0].type == "paragraph_open":
            group[0].hidden = group[-1].hidden = False
    return Markdown(tokens, plain_text(tokens))


def inline_text(tokens: Iterable[Token]) -> str:
    parts = []
    for token in tokens:
        if token.type in ("softbreak", "hardbreak") or token.tag == "br":
            parts.append(" ")
        elif token.type in ("image", "link_card"):
            parts.append(inline_text(token.children or ()))
        elif token.type != "element":
            parts.append(token.content)
    return "".join(parts)


def plain_text(tokens: Iterable[Token]) -> str:
    """The words of block tokens, one block to a line. Answers and solutions are left out."""
    parts = []
    for token in tokens:
        if token.type == "inline":
            parts.append(inline_text(token.children or ()))
        elif token.type in ("fence", "code_block", "image", "maths"):
            parts.append(token.content)
        elif token.type == "rich_block":
            match token.meta["block"]:
                case Quiz(question=shown) | LabReference(caption=shown):
                    parts.append(shown.text)
                case Exercise(versions=versions):
                    parts.append(versions[0].task.text)
        elif token.type != "broken_block":
            parts.append(plain_text(token.children or ()))
    return "\n".join(filter(None, (part.strip() for part in parts)))
