"""Reads the annotations of a struct or a job, which are strings under `from __future__ import annotations`."""

import inspect
import sys
from types import FrameType
from typing import Any, ClassVar, get_origin


def annotations_of(owner: Any) -> dict[str, Any]:
    """Evaluates the annotations of `owner`. They may name locals, so call this while its declaring code runs."""
    found = {}
    scope: dict[str, Any] | None = None
    for name, annotation in inspect.get_annotations(owner).items():
        if name == "return" or _is_class_variable(annotation):
            continue
        while isinstance(annotation, str):
            scope = scope or _scope_of(owner)
            try:
                annotation = eval(annotation, scope)
            except NameError as error:
                raise NameError(
                    f"The type of '{name}' in {owner.__name__} is {annotation}, but {error}. "
                    f"Import or declare it above {owner.__name__}."
                ) from None
        found[name] = annotation
    return found


def _is_class_variable(annotation: object) -> bool:
    if isinstance(annotation, str):
        return annotation.removeprefix("typing.").partition("[")[0] == "ClassVar"
    return annotation is ClassVar or get_origin(annotation) is ClassVar


def _scope_of(owner: Any) -> dict[str, Any]:
    """The module's names, then those of each function and class around `owner`, then its own nested classes."""
    module = getattr(owner, "__globals__", None) or getattr(sys.modules.get(owner.__module__), "__dict__", {})
    names = {name: value for name, value in vars(owner).items() if isinstance(value, type)}
    frame: FrameType | None = sys._getframe(1)
    while frame:
        if frame.f_globals.get("__name__") == owner.__module__:
            if owner.__qualname__.startswith(f"{frame.f_code.co_qualname}."):
                names = {**frame.f_locals, **names}
            module = {**frame.f_globals, **module}
        frame = frame.f_back
    return {**module, **names}
