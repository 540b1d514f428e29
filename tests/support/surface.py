"""Describes what a package exports, in enough detail to tell whether a later version still offers all of it."""

import enum
import importlib
import inspect


def _parameters(function):
    """Each as its name, with a star if it is keyword-only and a question mark if it is optional."""
    marks = {
        inspect.Parameter.KEYWORD_ONLY: "*",
        inspect.Parameter.VAR_POSITIONAL: "...",
        inspect.Parameter.VAR_KEYWORD: "**",
    }
    return " ".join(
        marks.get(each.kind, "") + each.name + "?" * (each.default is not each.empty)
        for each in inspect.signature(function).parameters.values()
    )


def _is_ours(thing):
    return getattr(thing, "__module__", "").startswith(("minidots", "labkit", "chunkwise"))


def describe(package):
    """For each name in `__all__`, and each public member of a class there, its parameters or else an empty string."""
    module, found = importlib.import_module(package), {}
    for name in module.__all__:
        thing = getattr(module, name)
        found[name] = _parameters(thing) if inspect.isfunction(thing) else ""
        if not inspect.isclass(thing):
            continue
        own = [member for base in filter(_is_ours, thing.__mro__) for member in vars(base)]
        for member in [*own, *(thing.__members__ if issubclass(thing, enum.Enum) else ())]:
            value = getattr(thing, member, None)
            if not member.startswith("_") or (member == "__init__" and inspect.isfunction(value)):
                is_function = inspect.isfunction(value) or inspect.ismethod(value)
                found[f"{name}.{member}"] = _parameters(value) if is_function else ""
    return found
