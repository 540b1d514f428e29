"""Surveys C# that you have on disk, such as Unity's packages or a public game. None of it is in this repository.

python tests/labs/survey_csharp.py syntax FOLDER...   count the files that get a syntax error
python tests/labs/survey_csharp.py sizes FOLDER...    count the components that the struct inspector can size
python tests/labs/survey_csharp.py traps FOLDER...    count the files in which the version-traps lab finds something
python tests/labs/survey_csharp.py missed OLD NEW FOLDER...
    count the files that use a type which the packages in OLD have and those in NEW lack, and those that the lab misses
python tests/labs/survey_csharp.py table FOLDER...    write the struct inspector's package_types.csv from packages
"""

import csv
import importlib
import re
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import labkit.csharp
from labkit import find_labs
from labkit.csharp import CSharpError
from minidots.csharp import syntax
from minidots.csharp.syntax import tree

LABS = Path(__file__).parents[2] / "labs"
EDITOR_SYMBOLS = ("UNITY_EDITOR", "ENABLE_UNITY_COLLECTIONS_CHECKS")
DECLARED = re.compile(r"\b(?:struct|enum|class|interface) +(\w+)")
PUBLIC = re.compile(
    r"^((?:[ \t]*\[.*\n)*)[ \ta-z]*\bpublic [a-z ]*?(?:struct|enum|class|interface) (\w+)", re.MULTILINE
)
# Parts of a package that no component would hold.
NOT_DATA = re.compile(
    r"Editor|Test|Internal|CodeGen|Debug|Enumerator|Iterator|Job|Aspect|Build|Serializer|_"
    r"|Variant|Numerics|Baking|Extensions?\.|Layer\.|WebSocket|Comparer|Transport\.(Analytics|Logging|TLS|Utilities)"
)


@cache
def module(lab, name):
    return importlib.import_module(f"{find_labs(LABS)[lab].lab_class.__module__}.{name}")


def files(*folders):
    """Unity compiles nothing in a folder whose name ends in `~`."""
    for path in sorted(path for folder in folders for path in Path(folder).rglob("*.cs")):
        if not any(part.endswith("~") for part in path.parts):
            yield path, path.read_text(encoding="utf-8", errors="replace")


def read_together(texts, symbols=()):
    reader, source = module("struct-inspector", "reader"), module("struct-inspector", "declarations").Source()
    for text in texts:
        reader.Reader(source, text, symbols).read()
    return source


def survey_syntax(*folders):
    counts = Counter()
    for path, text in files(*folders):
        errors = [
            found for found in syntax.parse(text, str(path), EDITOR_SYMBOLS).diagnostics if found.severity == "error"
        ]
        print(*errors[:1], sep="", end="\n" * bool(errors))
        counts.update(files=1, lines=text.count("\n"), with_errors=bool(errors))
    print(dict(counts))


def survey_sizes(*folders):
    """A file is pasted alone. Then, as the lab asks, the files that declare what is unknown are pasted with it."""
    report, counts = module("struct-inspector", "report"), Counter()
    for folder in folders:
        texts = dict(files(folder))
        homes = {}
        for path, text in texts.items():
            for name in DECLARED.findall(text):
                homes.setdefault(name, []).append(path)
        for path, text in texts.items():
            for entry in report.inspect(text).components if "struct" in text else ():
                if entry.kind != "managed":
                    problems = _with_declarations(report, entry, path, texts, homes)
                    counts.update(components=1, alone=not entry.problems, with_declarations=not problems)
                    print(*[f"{entry.name}: {problem}\n" for problem in problems[:1]], end="")
    print(dict(counts))


def _with_declarations(report, entry, path, texts, homes):
    pasted, problems = [path], entry.problems
    while True:
        names = re.findall(
            r"\w+", " ".join(re.findall(r"[('][^()']*[)'] is (?:an unknown|not a known)", " ".join(problems)))
        )
        nearest = [
            max(homes[name], key=lambda home: len({*home.parts} & {*path.parts})) for name in names if name in homes
        ]
        if not (wanted := [home for home in dict.fromkeys(nearest) if home not in pasted]):
            return problems
        pasted += wanted
        together = report.inspect("\n".join(texts[home] for home in pasted))
        found = [other for other in together.entries if other.name.endswith(entry.name)]
        problems = found[0].problems if found else [together.summary]


def survey_traps(*folders):
    scanner = module("version-traps", "scanner")
    for folder in folders:
        eras = Counter(scanner.scan(text).era for _, text in files(folder) if "Unity.Entities" in text)
        print(Path(folder).name, dict(eras))


def survey_missed(old, new, *folders):
    """What counts as outdated comes from the packages' source, and not from the lab's own table."""
    scanner, counts = module("version-traps", "scanner"), Counter()
    gone = _public_types(old) - _public_types(new)
    for folder in folders:
        texts = dict(files(folder))
        foreign = gone - {name for text in texts.values() for name in DECLARED.findall(text)}
        for path, text in texts.items():
            if re.search(r"using Unity\.(Entities|Transforms|NetCode|Physics)", text) and len(text) < 200_000:
                nodes = tree.walk(syntax.parse(re.sub(r"using [\w.]+;", "", text)))
                if used := foreign & {node.name for node in nodes if isinstance(node, tree.NamedType)}:
                    is_missed = not scanner.scan(text).findings
                    counts.update(outdated=1, missed=is_missed)
                    print(*[path.name, *used] * is_missed, end="\n" * is_missed)
    print(dict(counts))


def _public_types(folder):
    """The packages' public types, apart from those that are marked obsolete."""
    texts = (text for path, text in files(folder) if not re.search("Test|Editor|Sample|CodeGen", path.as_posix()))
    found = (match for text in texts for match in PUBLIC.findall(text))
    return {name.removesuffix("Attribute") for attributes, name in found if "Obsolete" not in attributes}


def write_table(*folders):
    known, layout = module("struct-inspector", "known_types"), module("struct-inspector", "layout")
    labkit.csharp._MAX_SOURCE_BYTES = syntax.MAX_BYTES  # Some of Unity's files are larger than a paste may be.
    passed_over = re.compile(r"Test|Editor|CodeGen|Sample|/(bool|u?int|float|double|half)\w*\.gen")
    kept = (text for path, text in files(*folders) if not passed_over.search(path.as_posix()))
    texts = [text for text in kept if re.search(r"\b(struct|enum|const) ", text)]
    public = {name for text in texts for name in re.findall(r"\bpublic\b[a-z ]* (?:struct|enum|class) (\w+)", text)}
    player, editor = read_together(texts), read_together(texts, EDITOR_SYMBOLS)
    for source in (player, editor):
        # The vector types were passed over, all but some parts that have no fields.
        for name in known.VALUE_TYPES["Unity.Mathematics"]:
            source.types.pop((("Unity", "Mathematics", name), 0), None)
    in_player, in_editor = layout.Calculator(player), layout.Calculator(editor)
    shown = {entry.name for entry in module("struct-inspector", "report").report_on(player).entries}
    rows = {}
    for (path, _), declared in player.types.items():
        outer = next(length for length in range(1, len(path) + 1) if path[:length] in player.usings)
        namespace, name = ".".join(path[: outer - 1]), ".".join(path[outer - 1 :])
        is_data = declared.kind == "enum" or declared.name in shown or "_".join(path) in shown
        if is_data and public.issuperset(name.split(".")) and not NOT_DATA.search(f"{namespace}.{name}"):
            shape = _shape(in_player, declared)
            if listed := known.VALUE_TYPES.get(namespace, {}).get(name):
                if shape and shape[:2] != listed:
                    print(f"{name} is listed as {listed} in known_types.py, but its source gives {shape[:2]}.")
            elif shape and namespace.startswith("Unity."):
                twin = editor.types.get((path, len(declared.parameters)))
                varies = shape.varies or (twin is not None and _shape(in_editor, twin) != shape)
                rows[namespace, name] = (shape.size, shape.alignment, "varies" if varies else "empty" * shape.empty)
    with (LABS / "struct_inspector" / "package_types.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["Namespace", "Name", "Size", "Alignment", "Note"])
        table.writerows((*key, *row) for key, row in sorted(rows.items()))


def _shape(calculator, declared):
    """The shape of a struct or an enum, unless it has none or it depends on a type argument."""
    name = module("struct-inspector", "declarations").TypeName
    unknown = tuple(name(("Unknown",)) for _ in declared.parameters)
    shape = calculator._shape(name((declared.name,), unknown), declared.path[:-1], {})
    return None if isinstance(shape, str) else shape


if __name__ == "__main__":
    commands = {
        "syntax": survey_syntax,
        "sizes": survey_sizes,
        "traps": survey_traps,
        "missed": survey_missed,
        "table": write_table,
    }
    if len(sys.argv) < 3 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    try:
        commands[sys.argv[1]](*sys.argv[2:])
    except CSharpError as error:
        sys.exit(f"error: {error}")
