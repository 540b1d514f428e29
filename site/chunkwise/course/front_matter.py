"""Front matter: YAML between `---` lines, or TOML between `+++` lines. Other sites' keys are let be."""

from __future__ import annotations

import re
import tomllib

import yaml

from chunkwise.course.report import Report, closest, quote

_KEYS = ("title", "summary", "draft", "checked", "packages", "minutes")
_MAX_LENGTH = 20_000
_OPENING = re.compile(r"\s*?^(---|\+\+\+)[ \t]*\n", re.MULTILINE)
_FIRST_KEY = re.compile(r"""(?:[ \t]*(?:#.*)?\n)*+[ \t]*["']?[\w.-]+["']?[ \t]*(?::(?:\s|$)|=)""")
_CUT_SHORT = re.compile(r"""^(title|summary|description):[ \t]++(?!["'|>]).*?(?<=[ \t])(#.*)""", re.MULTILINE)
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False, "": False}


def split_front_matter(text: str, report: Report) -> tuple[dict[str, object], str]:
    """The checked front matter, and the text with blank lines in its place so that line numbers hold."""
    opening = _OPENING.match(text)
    if not opening:
        return {}, text
    first_line = text.count("\n", 0, opening.end()) + 1
    closer = r"^(---|\.\.\.)[ \t]*$" if opening[1] == "---" else r"^\+\+\+[ \t]*$"
    closing = re.compile(closer, re.MULTILINE).search(text, opening.end())
    source = text[opening.end() : closing.start() if closing else None]
    if source.strip() and not _FIRST_KEY.match(source):
        return {}, text  # A horizontal rule, not front matter.
    if not closing:
        if source.strip():
            report.error(first_line - 1, f"the front matter is never closed. End it with a line of {opening[1]}.")
        return {}, text
    values = _parse(source, opening[1], first_line, report)
    _check(values, source, first_line, report)
    for cut in _CUT_SHORT.finditer(source):
        line = first_line + source.count("\n", 0, cut.start())
        report.warning(
            line, f"YAML takes {quote(cut[2])} for a comment, so the {cut[1]} stops there. Put it in quotes."
        )
    return values, "\n" * text.count("\n", 0, closing.end()) + text[closing.end() :]


def _parse(source: str, marker: str, first_line: int, report: Report) -> dict[str, object]:
    if len(source) > _MAX_LENGTH:
        report.error(first_line, f"the front matter is longer than the limit of {_MAX_LENGTH:,} characters. Cut it.")
        return {}
    try:
        # The base loader keeps every value as written: `checked: 1.10` is not 1.1, nor `title: No` false.
        values = tomllib.loads(source) if marker == "+++" else yaml.load(source.expandtabs(4), yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        line = first_line + (error.problem_mark.line if error.problem_mark else 0)
        fix = "Write `key: value`, with quotes around a value that has a colon or starts with punctuation."
        report.error(line, f"the front matter is not valid YAML ({error.problem}). {fix}")
        return {}
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        report.error(first_line, f"the front matter cannot be read: {quote(error)}. Mend or remove it.")
        return {}
    if values is not None and not isinstance(values, dict):
        report.error(first_line, "the front matter is not a list of settings. Write each as `key: value`.")
    return values if isinstance(values, dict) else {}


def _check(values: dict[str, object], source: str, first_line: int, report: Report) -> None:
    """Give each of our keys its proper type, or report and remove it."""
    for key, value in list(values.items()):
        line = first_line + source.count("\n", 0, max(0, ("\n" + source).find(f"\n{key}")))
        if key not in _KEYS:
            if (meant := closest(key, _KEYS, cutoff=0.8)) and meant not in values:
                report.warning(line, f"the front matter key {quote(key)} is not used. Did you mean '{meant}'?")
            continue
        try:
            values[key] = _convert(key, value)
        except ValueError as error:
            report.error(line, f"'{key}' in the front matter {error}")
            del values[key]


def _convert(key: str, value: object) -> object:
    if key == "packages":
        return _packages(value)
    if isinstance(value, list | dict):
        raise ValueError("is a list, where one value belongs. Put it in quotes.")
    text = " ".join(str(value).split())
    if key == "draft":
        if text.lower() not in _FLAGS:
            raise ValueError(f"is {quote(text)}. Write true or false.")
        return _FLAGS[text.lower()]
    if key == "minutes":
        if not re.fullmatch(r"[0-9]{1,4}", text):
            raise ValueError(f"is {quote(text)}. Write a whole number.")
        return int(text)
    return text


def _packages(value: object) -> dict[str, str]:
    if isinstance(value, dict) and all(isinstance(version, str) for version in value.values()):
        return value
    names = value.replace(",", " ").split() if isinstance(value, str) else value
    if isinstance(names, list) and all(isinstance(name, str) for name in names):
        return {name.partition("@")[0]: name.partition("@")[2] for name in names}
    raise ValueError("is not a list of packages. Write [com.unity.entities@1.4.2, com.unity.physics].")
