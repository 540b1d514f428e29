"""Infers a generic method's type arguments from the arguments of a call."""

from collections.abc import Sequence

from .builtin import UNTYPED, VOID, inside_nullable
from .conversions import common_type, converts
from .hierarchy import supertypes
from .pending import Argument, Pending, invoke_of
from .symbols import ArrayType, NamedType, TupleType, Type, TypeParameter


class _Bounds:
    """What is known about each type parameter: types that it has to be, and types that have to convert to it."""

    def __init__(self, parameters: Sequence[TypeParameter]) -> None:
        self.exact: dict[Type, list[Type]] = {each: [] for each in parameters}
        self.lower: dict[Type, list[Type]] = {each: [] for each in parameters}

    def learn(self, actual: Type, formal: Type, *, exact: bool = False) -> None:
        if not formal.is_open or actual in (UNTYPED, VOID):
            return
        if formal in self.exact:
            (self.exact if exact else self.lower)[formal].append(actual)
        elif isinstance(formal, ArrayType) and isinstance(actual, ArrayType):
            self.learn(actual.element, formal.element, exact=exact or actual.element.is_value)
        elif isinstance(formal, TupleType) and isinstance(actual, TupleType):
            for pair in zip(actual.parts, formal.parts, strict=False):
                self.learn(*pair, exact=exact)
        elif inner := inside_nullable(formal):
            self.learn(inside_nullable(actual) or UNTYPED, inner, exact=exact)
        elif isinstance(formal, NamedType):
            matches = [each for each in supertypes(actual) if getattr(each, "definition", None) is formal.definition]
            for match in matches[:1]:
                for parameter, part, wanted in zip(formal.arguments, match.parts, formal.parts, strict=True):
                    self.learn(part, wanted, exact=exact or not parameter.variance or part.is_value)

    def best(self, parameter: TypeParameter) -> Type | None:
        exact, lower = self.exact[parameter], self.lower[parameter]
        if not exact:
            return common_type(lower) if lower else None
        agree = all(each.erased is exact[0].erased for each in exact)
        return exact[0] if agree and all(converts(each, exact[0]) for each in lower) else None


def _mentions(type: Type, parameters: Sequence[Type]) -> bool:
    return type in parameters or any(_mentions(part, parameters) for part in type.parts)


def infer(
    parameters: Sequence[TypeParameter], arguments: Sequence[Argument], types: Sequence[Type]
) -> list[Type] | None:
    """The type arguments, given the declared type of the parameter that each argument goes to."""
    bounds = _Bounds(parameters)
    functions = []
    for argument, type in zip(arguments, types, strict=True):
        value = argument.value
        if not isinstance(value, Pending):
            bounds.learn(value.type, type, exact=argument.modifier in ("ref", "out"))
        elif value.result and (invoke := invoke_of(type)):
            functions.append((value.result, invoke))
            for written, parameter in zip(value.parameter_types, invoke.parameters, strict=False):
                bounds.learn(written, parameter.type, exact=True)
    # A lambda tells what it returns only once the types of its parameters are known, perhaps from another lambda.
    while True:
        known = {each: best for each in parameters if (best := bounds.best(each))}
        unknown = [each for each in parameters if each not in known]
        ready = [pair for pair in functions if not any(_mentions(each.type, unknown) for each in pair[1].parameters)]
        if not ready:
            return None if unknown else [known[each] for each in parameters]
        functions.remove(ready[0])
        result, invoke = ready[0]
        if invoke.type.is_open and (returned := result([each.type.substitute(known) for each in invoke.parameters])):
            bounds.learn(returned, invoke.type)
