"""Binds calls and indexers, and explains a call that fits no overload."""

from collections.abc import Sequence
from typing import NamedTuple

from ...syntax import tree as syntax
from .. import builtin as b
from .. import conversions, missing, overloads, tree
from ..hierarchy import find_members, is_broken, supertypes
from ..overloads import Candidate, Stage
from ..pending import Argument, Pending, describe, fits, invoke_of, position
from ..symbols import ArrayType, Member, Method, Property, Type
from .context import after, discard, retyped, wrong
from .names import Group, Names


class Chosen(NamedTuple):
    """An overload, with a converted argument for each of its parameters, and the order in which they were written."""

    member: Member
    arguments: list[tree.Expression]
    order: list[int] | None


def is_var(node: syntax.Type) -> bool:
    return isinstance(node, syntax.NamedType) and node.name == "var" and not node.qualifier


class Calls(Names):
    def is_discard(self, node: syntax.Expression) -> bool:
        return isinstance(node, syntax.Name) and node.name == "_" and not self.find_local("_")

    def arguments(self, nodes: Sequence[syntax.Argument]) -> list[Argument]:
        return [Argument(self._argument(each), each.modifier or "", each.name) for each in nodes]

    def _argument(self, node: syntax.Argument) -> tree.Expression:
        value = node.value
        if not node.modifier:
            return self.operand(value)
        if isinstance(value, syntax.DeclarationExpression) and isinstance(value.variable, syntax.Variable):
            if not is_var(value.type):
                return self.declare_unset(value.variable, self.scope.type(value.type))
            variable = value.variable
        elif self.is_discard(value):
            variable = discard(value)
        else:
            return self.referable(self.value(value), node.modifier)
        return Pending(value, b.UNTYPED, "out var", lambda _: True, lambda type: self.declare_unset(variable, type))

    def abandon(self, at: syntax.Node, arguments: Sequence[Argument], *parts: tree.Expression | None) -> tree.Wrong:
        """Stands for a call that failed. Its `out` variables count as set, so that no more errors follow."""
        failed = wrong(at, *filter(None, parts))
        for argument in arguments:
            value = argument.value
            if argument.modifier == "out":
                value = value.finish(b.ERROR) if isinstance(value, Pending) else value
                failed.parts.append(tree.Assign(at, b.ERROR, value, wrong(at)))
            elif not isinstance(value, Pending):
                failed.parts.append(value)
        return failed

    def call(self, node: syntax.Call) -> tree.Expression:
        target = node.target
        if isinstance(target, syntax.Name) and target.name == "nameof" and len(node.arguments) == 1:
            return self._nameof(node, node.arguments[0].value)
        is_name = isinstance(target, syntax.Name | syntax.MemberAccess)
        callee = self.named(target, is_called=True) if is_name else self.meaning(target)  # type: ignore[arg-type]
        arguments = self.arguments(node.arguments)
        if isinstance(callee, Group):
            return self.call_group(callee, arguments, node)
        if isinstance(callee, Type) and not callee.is_error:
            message = f"'{callee}' is a type, so it cannot be called. Write 'new {callee}(...)' to make one."
            return self.abandon(node, arguments, self.error(position(node), "CS1955", message))
        value = self.typed(self.readable(self.as_operand(callee, target)))
        if invoke := invoke_of(value.type):
            chosen = self.choose([invoke], arguments, node)
            return self._calling(chosen, value, node) if chosen else self.abandon(node, arguments, value)
        if not value.type.is_error:
            code = "CS1955" if isinstance(value, tree.FieldAccess | tree.PropertyAccess) else "CS0149"
            has_elements = arguments and (isinstance(value.type, ArrayType) or find_members(value.type, "this"))
            fix = "An index goes in square brackets." if has_elements else "Leave out the parentheses."
            self.error(position(node), code, f"This is a '{value.type}', not a method. {fix}")
        return self.abandon(node, arguments, value)

    def _nameof(self, at: syntax.Call, node: syntax.Expression) -> tree.Expression:
        if not isinstance(node, syntax.Name | syntax.MemberAccess):
            return self.error(node, "CS8081", "'nameof' takes the name of a variable, a member or a type.")
        with self.scope.table.report.held_back() as held:
            self.named(node)
        # Only the name has to exist: an instance member needs no object here.
        if any(each.code not in ("CS0120", "CS0236", "CS1673") for each in held.diagnostics):
            self.scope.table.report.add(held)
        return tree.Constant(at, b.STRING, node.name if isinstance(node, syntax.Name) else node.member.name)

    def candidates(self, group: Group, arguments: Sequence[Argument]) -> tuple[list[Candidate], bool]:
        """Resolves a group's overloads. The flag says that they are extension methods, which take the target first."""
        suitable = group.methods
        if group.through != "name" or not self.function.this:
            suitable = [each for each in suitable if each.is_static == (group.through in ("type", "name"))]
        found = overloads.resolve_call(suitable, arguments, group.type_arguments) if suitable else []
        if found and found[0].stage is Stage.FITS:
            return found, False
        if group.target and group.through == "value":
            extended = self._extensions(group, group.target, arguments)
            if extended and (extended[0].stage is Stage.FITS or not group.methods):
                return extended, True
        return overloads.resolve(group.methods, arguments, group.type_arguments) if group.methods else [], False

    def _extensions(self, group: Group, target: tree.Expression, arguments: Sequence[Argument]) -> list[Candidate]:
        failed: list[Candidate] = []
        for methods in self.extension_methods(group.name.name):
            found = []
            for modifier in dict.fromkeys(each.parameters[0].modifier for each in methods):
                alike = [each for each in methods if each.parameters[0].modifier == modifier and self.can_use(each)]
                found += overloads.resolve_call(alike, [Argument(target, modifier), *arguments], group.type_arguments)
            found = [each for each in found if _takes_receiver(each, target)]
            if fitting := [each for each in found if each.stage is Stage.FITS]:
                return fitting
            failed += found
        return sorted(failed, key=lambda each: -each.stage)

    def call_group(self, group: Group, arguments: list[Argument], at: syntax.Node) -> tree.Expression:
        found, is_extension = self.candidates(group, arguments)
        target = group.target
        if not found:
            assert target
            return self.abandon(at, arguments, target, self.no_member(target.type, group.name))
        if is_extension and target:
            modifier = found[0].member.parameters[0].modifier
            this = self.referable(target) if modifier == "ref" else target
            arguments, target = [Argument(this, modifier), *arguments], None
        chosen = self.settle(found, arguments, at)
        if not chosen:
            return self.abandon(at, arguments, target)
        if not is_extension:
            target = self.target_for(chosen.member, target, group.through, group.name)
        if target and target.type.is_error:
            return wrong(at, target, *chosen.arguments)
        return self._calling(chosen, target, at, is_base=group.through == "base")

    def call_named(self, target: tree.Expression, name: str, arguments: list[Argument]) -> tree.Expression:
        """A call that the language implies, such as `Add` in a collection initialiser."""
        member = syntax.Name(name, [], line=target.at.line, column=target.at.column)
        node = syntax.MemberAccess(member, member, line=member.line, column=member.column)
        callee = self.member_of(target, node, is_called=True)
        if isinstance(callee, Group):
            return self.call_group(callee, arguments, node)
        if isinstance(callee, tree.Expression) and not callee.type.is_error:
            self.error(node, "CS1955", f"'{target.type}.{name}' has to be a method here.")
        return self.abandon(node, arguments)

    def _calling(
        self, chosen: Chosen, target: tree.Expression | None, at: syntax.Node, *, is_base: bool = False
    ) -> tree.Expression:
        method = chosen.member
        assert isinstance(method, Method)
        return tree.Call(at, method.type, self.receiver(target, method), method, *chosen[1:], is_base)

    def choose(self, members: Sequence[Member], arguments: Sequence[Argument], at: syntax.Node) -> Chosen | None:
        return self.settle(overloads.resolve_call(members, arguments), arguments, at)

    def settle(self, found: list[Candidate], arguments: Sequence[Argument], at: syntax.Node) -> Chosen | None:
        """Converts the arguments for the one candidate that fits, or reports why there is not exactly one."""
        best = found[0]
        has_errors = any(each.value.type.is_error for each in arguments)
        if arguments and getattr(best.member, "is_extension", False) and is_broken(arguments[0].value.type):
            return None  # Its unknown base may have a method of this name, or bring one.
        if best.stage is not Stage.FITS:
            if not has_errors and best.stage < Stage.CONSTRAINT and self._is_left_out(best.member, arguments):
                name = best.member.owner.name if best.member.name == ".ctor" else best.member.name
                self.refuse(position(at), missing.form(name, _listed(found)))
            elif not has_errors or (best.stage < Stage.INFERENCE and not best.member.library):
                self._explain(found, arguments, position(at))
            return None
        if len(found) > 1:
            if (
                not any(isinstance(x, tree.Wrong) for each in arguments for x in tree.walk(each.value))
                and not has_errors
            ):
                message = f"This fits both '{best.member}' and '{found[1].member}'. Cast an argument to choose."
                self.error(position(at), "CS0121", message)
            return None
        self.check_runs(best.member, at)
        self.scope.table.watcher.finds(getattr(at, "type", None) or position(at), best.member)
        return self._convert_arguments(best, arguments, at)

    def _is_left_out(self, member: Member, arguments: Sequence[Argument]) -> bool:
        """Whether the arguments fit an overload that Unity has, and that is not declared here."""
        owner, name = member.owner.name, member.owner.name if member.name == ".ctor" else member.name
        if arguments and getattr(member, "is_extension", False):
            owner, arguments = getattr(arguments[0].value.type, "name", ""), arguments[1:]
        forms = self.scope.table.forms_left_out(owner, name)
        return bool(member.library) and any(_fits_form(form, arguments) for form in forms)

    def _convert_arguments(self, best: Candidate, arguments: Sequence[Argument], at: syntax.Node) -> Chosen:
        given: dict[int, list[tree.Expression]] = {}
        for slot, type, argument in zip(best.slots, best.types(), arguments, strict=True):
            value = argument.value
            if isinstance(value, Pending):
                # A mistake inside a lambda spoils the type that is inferred from it, and has not been reported yet.
                is_spoilt = value.description == "a lambda" and (invoke := invoke_of(type)) and invoke.type.is_error
                value = value.finish(type) if argument.modifier or is_spoilt else self.convert(value, type)
            elif not argument.modifier:
                value = self.convert(value, type)
            given.setdefault(slot, []).append(value)
        converted: list[tree.Expression] = []
        for slot, parameter in enumerate(best.member.parameters):
            if best.expanded and parameter.is_params:
                elements = given.get(slot, [])
                converted.append(tree.NewArray(at, parameter.type, [tree.Constant(at, b.INT, len(elements))], elements))
            elif slot in given:
                converted.append(given[slot][0])
            else:
                assert parameter.default
                default = parameter.default()
                converted.append(tree.Default(at, parameter.type) if default.type.is_open else default)
        order = [*given, *(slot for slot in range(len(converted)) if slot not in given)]
        return Chosen(best.member, converted, None if [*given] == sorted(given) else order)

    def _explain(self, found: list[Candidate], arguments: Sequence[Argument], at: syntax.Node) -> None:
        best = found[0]
        member, name = best.member, best.member.name
        shown = _listed(found)
        match best.stage:
            case Stage.TYPE_ARGUMENTS:
                count = len(getattr(member, "type_parameters", ()))
                self.error(at, "CS0305" if count else "CS0308", f"'{member}' takes {count or 'no'} type arguments.")
            case Stage.TOO_FEW if len(found) == 1:
                parameter = member.parameters[best.misfits[0]]
                self.error(at, "CS7036", f"'{member}' needs an argument for '{parameter.name}'.")
            case Stage.TOO_FEW | Stage.TOO_MANY:
                code = "CS1729" if name == ".ctor" else "CS1593" if member.owner.keyword == "delegate" else "CS1501"
                count = max(len(arguments) - getattr(member, "is_extension", False), 0)
                subject = f"constructor of '{member.owner}'" if name == ".ctor" else f"form of '{name}'"
                self.error(at, code, f"No {subject} takes {count} argument{'s' * (count != 1)}. There is: {shown}.")
            case Stage.NAME:
                argument = arguments[best.misfits[0]]
                if any(each.name == argument.name for each in member.parameters):
                    self.error(argument.value.at, "CS1744", f"'{argument.name}' is given twice.")
                else:
                    self.error(argument.value.at, "CS1739", f"'{member}' has no parameter called '{argument.name}'.")
            case Stage.INFERENCE:
                message = f"The arguments do not say which types '{member}' is for. Write them: '{name}<...>(...)'."
                self.error(at, "CS0411", message)
            case Stage.CONSTRAINT if best.unmet:
                self.error(at, *best.unmet)
            case _:
                for index in best.misfits:
                    self._explain_argument(best, index, arguments[index])

    def _explain_argument(self, best: Candidate, index: int, argument: Argument) -> None:
        value, wanted, type = argument.value, best.member.parameters[best.slots[index]].modifier, best.types()[index]
        subject = f"Argument {index + 1} of '{best.member}'"
        if wanted in ("ref", "out") and argument.modifier != wanted:
            self.error(value.at, "CS1620", f"{subject} is passed by reference. Write '{wanted}' before it.")
        elif argument.modifier and argument.modifier != wanted:
            self.error(value.at, "CS1615", f"{subject} is not passed with '{argument.modifier}'. Leave that out.")
        elif isinstance(value, Pending) and value.description == "a lambda":
            reported = len(self.scope.table.report)
            if isinstance(value.finish(type), tree.NewDelegate) and len(self.scope.table.report) == reported:
                self.error(value.at, "CS1643", f"This lambda has to return a value, to be a '{type}'.")
        else:
            fix = f" Cast it with '({type})'." if conversions.casts(value.type, type) and not wanted else ""
            if value.type is b.DOUBLE and isinstance(value, tree.Constant):
                fix = " A number with a point is a double unless it ends in 'f'."
            if (best.member.name, type.full_name) == ("AddComponent", "Unity.Entities.ComponentType"):
                fix = " To add a component with a value, call AddComponentData."
            self.error(value.at, "CS1503", f"{subject} has to be '{type}', but is {describe(value)}.{fix}")

    def index(self, node: syntax.Index) -> tree.Expression:
        is_base = isinstance(node.target, syntax.Base)
        target = retyped(self.this(node), self.owner.base or b.OBJECT) if is_base else self.value(node.target)
        first = node.arguments[0].value if len(node.arguments) == 1 else None
        if first and (isinstance(first, syntax.Range) or _is_from_end(first)) and not target.type.is_error:
            return self._index_from_end(target, first, node)
        return self.indexing(target, self.arguments(node.arguments), node, is_base=is_base)

    def indexing(
        self, target: tree.Expression, arguments: list[Argument], at: syntax.Node, *, is_base: bool = False
    ) -> tree.Expression:
        type = target.type
        if isinstance(type, ArrayType):
            if len(arguments) != type.rank:
                return self.error(at, "CS0022", f"'{type}' takes {type.rank} in its brackets, not {len(arguments)}.")
            return tree.ArrayElement(at, type.element, target, [self.position_in(each.value) for each in arguments])
        indexers = [each for each in find_members(type, "this") if self.can_use(each)]
        if not indexers and not type.is_error:
            self.error(at, "CS0021", f"'{type}' has no indexer, so it cannot be followed by brackets.")
        chosen = self.choose(indexers, arguments, at) if indexers else None
        if not chosen or not isinstance(chosen.member, Property):
            return self.abandon(at, arguments, target)
        return tree.PropertyAccess(at, chosen.member.type, target, chosen.member, *chosen[1:], is_base)

    def position_in(self, value: tree.Expression) -> tree.Expression:
        """An array's index or size, which may be of any integer type."""
        return self.convert(
            value, next((each for each in (b.INT, b.UINT, b.LONG, b.ULONG) if fits(value, each)), b.INT)
        )

    def _index_from_end(self, whole: tree.Expression, index: syntax.Expression, at: syntax.Node) -> tree.Expression:
        """`items[^1]` and `items[1..3]`."""
        sizes = [each for name in ("Length", "Count") for each in find_members(whole.type, name)]
        can_slice = whole.type is b.STRING or isinstance(whole.type, ArrayType)
        if not sizes or (isinstance(index, syntax.Range) and not can_slice):
            return self.lacks(index, "ranges")
        steps: list[tree.Expression] = []
        target = whole if isinstance(whole, tree.Variable | tree.FieldAccess) else self.hold(whole, steps)
        size = self.access(sizes[0], target, at)

        def offset(node: syntax.Expression) -> tree.Expression:
            if isinstance(node, syntax.Unary) and _is_from_end(node):
                return tree.Binary(node, b.INT, "-", size, self.value_of_type(node.operand, b.INT))
            return self.value_of_type(node, b.INT)

        if not isinstance(index, syntax.Range):
            element = self.indexing(target, [Argument(offset(index))], at)
            if steps and isinstance(element, tree.ArrayElement | tree.PropertyAccess):
                element.target = after(steps, target)
            return element
        low = offset(index.low) if index.low else tree.Constant(at, b.INT, 0)
        (slice,) = (b.STRING if whole.type is b.STRING else b.ARRAY).members("__Slice")
        assert isinstance(slice, Method)
        return after(steps, tree.Call(at, whole.type, target, slice, [low, offset(index.high) if index.high else size]))


def _listed(found: Sequence[Candidate]) -> str:
    return "; ".join(str(each.member) for each in found[:4]) + "; ..." * (len(found) > 4)


_KEYWORDS = {str(each): each for each in (*b.NUMBERS, b.BOOL, b.STRING, b.OBJECT)}


def _fits_form(form: Sequence[str], arguments: Sequence[Argument]) -> bool:
    """`form` is a list of parameters as `unity/_form_list.py` writes them."""

    def takes(parameter: str, argument: Argument) -> bool:
        name, type = parameter.strip("&^?"), argument.value.type
        if argument.modifier != {"&": "ref", "^": "out"}.get(parameter[0], ""):
            return False
        if name in _KEYWORDS:
            return fits(argument.value, _KEYWORDS[name])
        if name == "[]":
            return isinstance(type, ArrayType) or parameter.endswith("?")
        names = [getattr(each, "name", "") for each in supertypes(type)]
        return name == "T" or isinstance(argument.value, Pending) or name in names

    needed = [each for each in form if not each.endswith("?")]
    padded = [*form, *["[]?"] * len(arguments)] if "[]?" in form else form
    return len(needed) <= len(arguments) <= len(padded) and all(map(takes, padded, arguments))


def _is_from_end(node: syntax.Expression) -> bool:
    return isinstance(node, syntax.Unary) and node.operator == "^"


def _takes_receiver(candidate: Candidate, target: tree.Expression) -> bool:
    """An extension method's first argument may be boxed or seen as a base type, but not converted in any other way."""
    if candidate.stage < Stage.ARGUMENT:
        return True
    return conversions.standard(target.type, candidate.member.parameters[0].type) in ("same", "box")
