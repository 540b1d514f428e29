"""Chooses which of several methods, constructors, indexers or operators a list of arguments calls."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

from . import builtin as b
from .constraints import unmet_constraint
from .conversions import converts
from .hierarchy import supertypes
from .inference import infer
from .pending import Argument, Pending, fits, invoke_of, without_type
from .symbols import ArrayType, Member, Method, Parameter, Type, TypeParameter


class Stage(IntEnum):
    """How far a candidate got. When none fits, the one that got furthest explains the error."""

    TYPE_ARGUMENTS = 0
    TOO_MANY = 1
    TOO_FEW = 2
    NAME = 3
    INFERENCE = 4
    ARGUMENT = 5
    CONSTRAINT = 6
    FITS = 7


@dataclass(eq=False)
class Candidate:
    member: Member
    expanded: bool = False  # Whether the last arguments are the elements of a `params` array.
    stage: Stage = Stage.FITS
    slots: list[int] = field(default_factory=list)  # For each argument, the index of its parameter.
    misfits: list[int] = field(default_factory=list)  # The arguments at fault, or for TOO_FEW the parameters.
    unmet: tuple[str, str] | None = None

    def stopped(self, stage: Stage, *misfits: int) -> Candidate:
        self.stage, self.misfits = stage, list(misfits)
        return self

    def types(self, member: Member | None = None) -> list[Type]:
        """The type that each argument has to convert to."""
        parameters = [(member or self.member).parameters[slot] for slot in self.slots]
        return [
            each.type.element if self.expanded and each.is_params and isinstance(each.type, ArrayType) else each.type
            for each in parameters
        ]


def accepts(parameter: Parameter, type: Type, argument: Argument) -> bool:
    value = argument.value
    if not argument.modifier:
        return parameter.modifier in ("", "in") and fits(value, type)
    same = isinstance(value, Pending) or value.type.erased is type.erased or value.type.is_error or type.is_error
    return argument.modifier == parameter.modifier and same


def _place_arguments(candidate: Candidate, arguments: Sequence[Argument]) -> Candidate:
    parameters, slots = candidate.member.parameters, candidate.slots
    names = [each.name for each in parameters]
    for index, argument in enumerate(arguments):
        if argument.name:
            if argument.name not in names or names.index(argument.name) in slots:
                return candidate.stopped(Stage.NAME, index)
            slots.append(names.index(argument.name))
        elif candidate.expanded and index >= len(parameters) - 1:
            slots.append(len(parameters) - 1)
        elif index >= len(parameters) or index in slots:
            return candidate.stopped(Stage.TOO_MANY)
        else:
            slots.append(index)
    for index, parameter in enumerate(parameters):
        if index not in slots and not parameter.default and not (candidate.expanded and parameter.is_params):
            return candidate.stopped(Stage.TOO_FEW, index)
    return candidate


def _attempt(candidate: Candidate, arguments: Sequence[Argument], type_arguments: Sequence[Type]) -> Candidate:
    member = candidate.member
    generic = member.type_parameters if isinstance(member, Method) else ()
    if type_arguments and len(type_arguments) != len(generic):
        return candidate.stopped(Stage.TYPE_ARGUMENTS)
    if _place_arguments(candidate, arguments).stage < Stage.FITS:
        return candidate
    if generic and isinstance(member, Method):
        type_arguments = type_arguments or infer(generic, arguments, candidate.types()) or ()
        if not type_arguments:
            return candidate.stopped(Stage.INFERENCE)
        member = candidate.member = member.of(*type_arguments)
    wanted = enumerate(zip(candidate.slots, candidate.types(), arguments, strict=True))
    if misfits := [index for index, (slot, type, each) in wanted if not accepts(member.parameters[slot], type, each)]:
        return candidate.stopped(Stage.ARGUMENT, *misfits)
    if generic:
        filled = dict(zip(generic, type_arguments, strict=True))
        candidate.unmet = unmet_constraint(filled, member.name, member.owner.arguments)
    return candidate.stopped(Stage.CONSTRAINT) if candidate.unmet else candidate


def _matches_exactly(member: Member, arguments: Sequence[Argument]) -> bool:
    return len(member.parameters) == len(arguments) and all(
        parameter.type is argument.value.type and parameter.modifier == argument.modifier and not argument.name
        for parameter, argument in zip(member.parameters, arguments, strict=True)
    )


def resolve(
    members: Sequence[Member], arguments: Sequence[Argument], type_arguments: Sequence[Type] = ()
) -> list[Candidate]:
    """One candidate that fits; or several that fit equally well; or, if none fits, all of them, the closest first."""
    if not type_arguments:  # Most calls into the library end here, however many overloads there are.
        exact = [each for each in members if each.owner is members[0].owner and _matches_exactly(each, arguments)]
        if len(exact) == 1 and not getattr(exact[0], "type_parameters", ()):
            return [Candidate(exact[0], slots=list(range(len(arguments))))]
    candidates = []
    for member in members:
        forms = [_attempt(Candidate(member), arguments, type_arguments)]
        if forms[0].stage < Stage.FITS and member.parameters and member.parameters[-1].is_params:
            forms.insert(0, _attempt(Candidate(member, expanded=True), arguments, type_arguments))
        candidates.append(max(forms, key=lambda each: each.stage))
    fitting = [each for each in candidates if each.stage is Stage.FITS]
    if not fitting:
        return sorted(candidates, key=lambda each: (-each.stage, len(each.misfits)))
    if len(fitting) > 1:  # A method of a derived class wins over any that it inherits.
        hidden = {base for each in fitting if _is_new(each.member) for base in supertypes(each.member.owner)[1:]}
        fitting = [each for each in fitting if each.member.owner not in hidden]
    best = [a for a in fitting if all(a is other or _is_better(a, other, arguments) for other in fitting)]
    return best or [a for a in fitting if not any(_is_better(other, a, arguments) for other in fitting)] or fitting


def resolve_call(
    members: Sequence[Member], arguments: Sequence[Argument], type_arguments: Sequence[Type] = ()
) -> list[Candidate]:
    """As `resolve`, but if nothing fits, a `switch` expression may take its parameter's type. An operand may not."""
    found = resolve(members, arguments, type_arguments)
    if found and found[0].stage is not Stage.FITS and any(without_type(x.value) is not x.value for x in arguments):
        again = resolve(members, [replace(x, value=without_type(x.value)) for x in arguments], type_arguments)
        return again if again[0].stage is Stage.FITS else found
    return found


def _is_new(member: Member) -> bool:
    return "override" not in member.modifiers and not member.name.startswith("operator")


def _is_better(first: Candidate, second: Candidate, arguments: Sequence[Argument]) -> bool:
    pairs = list(zip(first.types(), second.types(), strict=True))
    verdicts = {_compare(argument, *pair) for argument, pair in zip(arguments, pairs, strict=True)} - {0}
    if verdicts:
        return verdicts == {1}
    if any(x.erased is not y.erased for x, y in pairs):
        return _tie_breakers(first)[2] > _tie_breakers(second)[2]
    return _tie_breakers(first) > _tie_breakers(second)


def _tie_breakers(candidate: Candidate) -> tuple[bool, bool, bool, int, int, int]:
    member = candidate.member
    return (
        not getattr(member, "type_parameters", ()),
        not candidate.expanded,
        len(candidate.slots) >= len(member.parameters) - candidate.expanded,
        len(member.parameters) * candidate.expanded,
        sum(map(_specificity, candidate.types(member.definition))),
        -sum(each.modifier == "in" for each in member.parameters),
    )


def _specificity(type: Type) -> int:
    return 0 if isinstance(type, TypeParameter) else 1 + sum(map(_specificity, type.parts))


def _compare(argument: Argument, first: Type, second: Type) -> int:
    """1 if the argument converts better to the first type, -1 if to the second, and otherwise 0."""
    value = argument.value
    actual: Type | None = value.type
    one, other = invoke_of(first), invoke_of(second)
    if isinstance(value, Pending) and value.result and one and other:
        actual = value.result([each.type for each in one.parameters])
        first, second = one.type, other.type
        if b.VOID in (first, second):
            return (second is b.VOID) - (first is b.VOID)
    first, second = first.erased, second.erased
    if first is second:
        return 0
    if actual and actual.erased in (first, second):
        return 1 if actual.erased is first else -1
    if verdict := converts(first, second) - converts(second, first):
        return verdict
    if first in b.INTEGERS and second in b.INTEGERS:
        return b.INTEGERS[first][1] - b.INTEGERS[second][1]  # A signed type wins.
    return 0
