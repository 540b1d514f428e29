"""In the engine, a private attribute of another object is used only by the module that defines it."""

import ast
from pathlib import Path

import minidots

ENGINE = Path(minidots.__file__).parent

# The engine puts these on a user's own classes and functions, or on stand-ins for them. As with a named tuple's
# `_fields`, the underscore is there to keep them apart from the user's field names.
MARKS = {"_as_32_bit", "_component", "_element", "_layout", "_load", "_network_role", "_store", "_vector"}
# These drive WebAssembly through the C interfaces of Pyodide and wasmtime, whose names begin with an underscore.
HOSTS = {"_in_pyodide.py", "_in_wasmtime.py"}


def is_own(node):
    owner = node.value.func if isinstance(node.value, ast.Call) else node.value
    return isinstance(owner, ast.Name) and owner.id in ("self", "cls", "super")


def reaches(source):
    nodes = list(ast.walk(ast.parse(source)))
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    defined = {node.attr for node in attributes if is_own(node) and isinstance(node.ctx, ast.Store)}
    defined |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    defined |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return [
        f"{node.lineno}: {ast.unparse(node)}"
        for node in attributes
        if node.attr.startswith("_") and not node.attr.endswith("__") and not is_own(node)
        if node.attr not in defined | MARKS | {"_getframe", "_replace", "_asdict", "_fields", "_make"}
    ]


def test_a_reach_is_told_from_a_use_within_the_module():
    source = "class A:\n    def f(self, other):\n        self._own = other._own, other._foreign"
    assert reaches(source) == ["3: other._foreign"]


def test_no_module_reaches_into_the_private_names_of_another():
    paths = [
        path for path in ENGINE.rglob("*.py") if path.name not in HOSTS and not path.is_relative_to(ENGINE / "csharp")
    ]
    found = {path.relative_to(ENGINE).as_posix(): reaches(path.read_text(encoding="utf-8")) for path in paths}
    assert {name: places for name, places in found.items() if places} == {}
