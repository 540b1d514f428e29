"""What the compiler makes of a job that the reader types, or why it will not take it."""

import re
from collections import Counter
from typing import Literal

from labkit import Checkbox, Lab, Picture, Readout, Select, Tabs, TextArea
from labkit.views import code

from .examples import EXAMPLES
from .report import compile_text, is_python

LISTINGS = {"ir": "Intermediate form (IR)", "wasm": "WebAssembly"}
_SOURCES = {name: source for name, (_, source) in EXAMPLES.items()}
_FIRST = _SOURCES["heal"]
_SIMD = re.compile(r"\b(v128|[if]\d+x\d+)\.")
_MOST_ROWS = 1_500
_HEIGHT = 370


class BurstInspector(Lab):
    """What does the compiler make of your job?

    Edit a job, and see its instructions against your lines, which loops use SIMD, or why it was refused.
    """

    view = Tabs({"listing": "What it compiles to", "remarks": "The compiler's remarks"})
    example = Select({name: label for name, (label, _) in EXAMPLES.items()}, default="heal", label="Example")
    listing = Select(LISTINGS, default="ir", label="Listing", restarts=False)
    simd = Checkbox(default=True, label="Use SIMD")
    whole = Checkbox(label="Whole listing", restarts=False)
    source = TextArea(_FIRST, label="Your job", rows=14, limit=8_000, menu=example, examples=_SOURCES)

    verdict = Readout("Verdict")
    vectorised = Readout("Loops vectorised")
    simd_instructions = Readout("SIMD instructions")
    module_bytes = Readout("Compiled size", unit="B", digits=0)

    def setup(self) -> None:
        if self.source == _FIRST:  # Otherwise it is the reader's own.
            self.source = _SOURCES[self.example]
        self.on_source()

    def on_example(self) -> None:
        self.source = _SOURCES[self.example]
        self.on_source()

    def on_simd(self) -> None:
        self.on_source()

    def on_source(self) -> None:
        self.report = compile_text(self.source, simd=self.simd)

    def draw(self, picture: Picture) -> None:
        report, refusal = self.report, self.report.refusal
        wide = Counter(line for line, text in report.listings["wasm"] if _SIMD.search(text))
        self.verdict = "Refused" if refusal else "Compiled"
        self.vectorised = None if refusal else sum(vectorised for _, vectorised, _ in report.remarks)
        self.simd_instructions = None if refusal else wide.total()
        self.module_bytes = None if refusal else report.size

        remarks = {line: text for line, _, text in report.remarks}
        marks = {line: "good" if vectorised else "warning" for line, vectorised, _ in report.remarks}
        if refusal:
            remarks, marks = {refusal.line: refusal.message}, {refusal.line: "bad"}
        remarks.pop(0, None)
        marks.pop(0, None)
        if self.view == "remarks" or refusal:
            typed: Literal["python", "csharp"] = "python" if is_python(self.source) else "csharp"
            picture.add(code(self.source, language=typed, marked=marks, remarks=remarks, numbered=True, height=_HEIGHT))
        else:
            rows, headings = self.rows()
            language: Literal["wat", "text"] = "wat" if self.listing == "wasm" else "text"
            picture.add(code("\n".join(rows), language=language, marked=headings, height=_HEIGHT))
        if refusal:
            picture.describe(f"Refused{f' at line {refusal.line}' if refusal.line else ''}. {refusal.message}")
            return
        loops = " ".join(f"Line {line}: {text}" for line, _, text in report.remarks[:3])
        picture.describe(f"Compiled {', '.join(report.jobs)}. {loops or 'There is no loop to vectorise.'}")

    def rows(self) -> tuple[list[str], list[int]]:
        """The listing, and which of its rows are headings that quote the source line of what follows."""
        source = re.split(r"\r\n?|\n", self.source)
        entries = self.report.listings[self.listing]
        if not self.whole:  # This leaves out the walk over chunks, which is put down to the job's heading.
            entries = [(line, text) for line, text in entries if line and line not in self.report.headings] or entries
        rows: list[str] = []
        headings, previous = [], 0
        for line, text in entries[:_MOST_ROWS]:
            if line and line != previous:
                rows.append(f";; {line}: {source[line - 1].strip()}")
                headings.append(len(rows))
                previous = line
            rows.append(text if self.whole else "  " + text.strip())
        if len(entries) > _MOST_ROWS:
            rows.append(f";; and {len(entries) - _MOST_ROWS:,} more lines")
        return rows, headings
