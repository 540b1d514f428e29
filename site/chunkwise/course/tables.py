"""CSV files for `:::table`: a header row, then rows whose cells are inline Markdown."""

from __future__ import annotations

import csv
import io
from dataclasses import dataclass
from pathlib import Path

from chunkwise.course.files import FileCache, FileError, read_text
from chunkwise.course.model import Markdown, Problem, Reference, Table
from chunkwise.course.report import Report, quote, suggest
from chunkwise.course.rules import PARSER
from chunkwise.course.spans import read_spans
from chunkwise.course.tokens import plain_text


@dataclass(frozen=True)
class TableFile:
    table: Table
    references: tuple[Reference, ...]
    problems: tuple[Problem, ...]

    def select(self, columns: str) -> Table:
        """The table with only the named columns, in that order; all of them if none is named."""
        names = [cell.text.casefold() for cell in self.table.header]
        wanted = [name.strip().casefold() for name in columns.split(",") if name.strip()]
        for name in wanted:
            if name not in names:
                raise FileError(f"the table has no column {quote(name)}. {suggest(name, names)}")
        if not wanted:
            return self.table
        header, *rows = (
            tuple(row[names.index(name)] for name in wanted) for row in (self.table.header, *self.table.rows)
        )
        return Table(header, tuple(rows))


def _read_table(path: Path) -> TableFile:
    report = Report(path)
    try:
        return _parse_table(_records(read_text(path, report)), report)
    except FileError as error:
        return TableFile(Table((), ()), (), (Problem(path, error.line, str(error)),))


def _parse_table(records: list[tuple[int, list[str]]], report: Report) -> TableFile:
    env = {"report": report}  # One for all the cells, so that the parser's limit is on the whole file.
    references: list[Reference] = []
    rows: list[tuple[Markdown, ...]] = []
    for line, cells in records:
        width = len(rows[0]) if rows else max(index for index, cell in enumerate(cells) if cell) + 1
        if any(cells[width:]):
            cause = f"this row has {len(cells)} cells but the header has {width}."
            report.error(line, f"{cause} Start with the header, and put quotes around a cell that holds the separator.")
        row = []
        for cell in (cells + [""] * width)[:width]:
            try:
                tokens = PARSER.parseInline(cell, env)
            except FileError as error:
                raise FileError(str(error), line) from None
            references += read_spans(tokens[0].children or [], line, report)
            row.append(Markdown(tuple(tokens), plain_text(tokens)))
        rows.append(tuple(row))
    return TableFile(Table(rows[0], tuple(rows[1:])), tuple(references), tuple(report.problems))


def _records(text: str) -> list[tuple[int, list[str]]]:
    """Each row that is not empty, with its line. Spreadsheets separate cells with commas, semicolons or tabs."""
    first, _, rest = text.lstrip("\n").partition("\n")
    separator = max(",;\t", key=first.count)
    if first.lower().startswith("sep=") and len(first) == 5:  # Excel's way to name it.
        separator, text = first[4], "\n" + rest
    records, line = [], 1
    try:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]):
                records.append((line, stripped))
            line = reader.line_num + 1
    except (csv.Error, ValueError) as error:
        raise FileError(
            f"this row is not valid CSV ({error}). Close its quotes, and double any inside.", line
        ) from None
    if not records:
        raise FileError("this table is empty. Give it a header row.")
    return records


read_table = FileCache(_read_table)
