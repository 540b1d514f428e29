"""Follows every path through a body, to find variables that are read before they are set, and a missing `return`.

A state is a set of bits, one for each variable that is certainly set. A struct of the program's own has a bit for each
field, since it can be set one field at a time. Code that cannot be reached has the state -1, in which all is set.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..syntax import tree as syntax
from . import builtin as b
from . import tree
from .report import Report
from .symbols import Local, Member, Method, NamedType, TupleType, Type

UNREACHABLE = -1
_MOST_BITS = 4096  # For one variable. A struct with more fields than this has to be set whole.


@dataclass
class _Jumps:
    """The states in which a loop or a switch is left or continued."""

    is_loop: bool
    broken: int = UNREACHABLE
    continued: int = UNREACHABLE


def check(method: Method, report: Report) -> None:
    _Flow(method.file, report).function(method, 0)


class _Flow:
    def __init__(self, file: str, report: Report) -> None:
        self.file, self.report = file, report
        self.state = 0
        self._first_bits: dict[Local, int] = {}
        self._widths: dict[Type, int] = {}
        self._next_bit = 0
        self._jumps: list[_Jumps] = []
        self._returns: list[tuple[syntax.Node, int]] = []

    def _parts(self, type: Type) -> list[tuple[object, Type]] | None:
        if isinstance(type, TupleType):
            return list(enumerate(type.parts))
        if isinstance(type, NamedType) and type.keyword == "struct" and (type.fields or not type.definition.library):
            return [(each.definition, each.type) for each in type.fields]
        return None

    def _width(self, type: Type) -> int:
        if type not in self._widths:
            self._widths[type] = 1  # A struct that holds itself has been reported.
            parts = self._parts(type) if len(self._widths) < _MOST_BITS else None
            width = 1 if parts is None else sum(self._width(part) for _, part in parts)
            self._widths[type] = width if width <= _MOST_BITS else 1
        return self._widths[type]

    def _track(self, local: Local) -> None:
        if local not in self._first_bits:
            self._first_bits[local] = self._next_bit
            self._next_bit += self._width(local.type)

    def _first_bit(self, node: tree.Expression | None) -> int | None:
        """Where the bits of a tracked variable, or of a field inside one, begin."""
        if isinstance(node, tree.Variable):
            local = node.local
            if local.starts_unset or local.ref_kind == "out":
                self._track(local)
            return self._first_bits.get(local)
        if not isinstance(node, tree.FieldAccess | tree.TupleElement) or not node.target:
            return None
        first, parts = self._first_bit(node.target), self._parts(node.target.type)
        if first is None or not parts or self._width(node.target.type) != sum(self._width(x) for _, x in parts):
            return None
        key = node.field.definition if isinstance(node, tree.FieldAccess) else node.index
        index = next((index for index, (each, _) in enumerate(parts) if each == key), None)
        return None if index is None else first + sum(self._width(part) for _, part in parts[:index])

    def _bits(self, node: tree.Expression) -> int | None:
        first = self._first_bit(node)
        return None if first is None else (1 << self._width(node.type)) - 1 << first

    def _bits_of(self, local: Local) -> int:
        return self._bits(tree.Variable(local.at, local.type, local)) or 0

    def function(self, method: Method, state: int) -> None:
        body: tree.Body = method.body
        outer = self.state, self._jumps, self._returns
        self.state, self._jumps, self._returns = state, [], []
        required = [
            each for each in (body.this, *body.parameters) if each and (each.starts_unset or each.ref_kind == "out")
        ]
        for local in required:
            self.state &= ~self._bits_of(local)
        self.statement(body.block)
        gives_value = method.type is not b.VOID and not method.type.is_error and not body.is_iterator
        if self.state >= 0 and gives_value and method.name != "<Main>":
            code, subject = ("CS1643", "this lambda") if method.name == tree.LAMBDA else ("CS0161", f"'{method}'")
            self.report.error(self.file, method.at, code, f"A path through {subject} ends without a 'return'.")
        for at, end in [*self._returns, (method.at, self.state)]:
            for local in required:
                self._check_set_at_end(local, at, end)
        self.state, self._jumps, self._returns = outer

    def _check_set_at_end(self, local: Local, at: syntax.Node, state: int) -> None:
        if not self._bits_of(local) & ~state:
            return
        if local.ref_kind == "out":
            self.report.error(self.file, at, "CS0177", f"'{local.name}' is 'out', so every path has to set it.")
            return
        assert isinstance(local.type, NamedType)
        this = tree.Variable(at, local.type, local)
        for field in local.type.fields:
            if (self._bits(tree.FieldAccess(at, field.type, this, field)) or 0) & ~state:
                name, code = (field.property.name, "CS0843") if field.property else (field.name, "CS0171")
                message = f"A struct's constructor has to set '{name}' too. Adding ': this()' sets every field to zero."
                self.report.error(self.file, at, code, message)

    def _read(self, node: tree.Expression, bits: int) -> None:
        if bits & ~self.state:
            if isinstance(node, tree.Variable):
                name, local = node.local.name, node.local
                code = "CS0269" if local.ref_kind == "out" else "CS0188" if name == "this" else "CS0165"
            else:
                name, code = node.field.name if isinstance(node, tree.FieldAccess) else "this element", "CS0170"
            message = f"'{name}' is read here, but some path leads here without setting it. Give it a value first."
            self.report.error(self.file, node.at, code, message)
            self.state |= bits

    def _locate(self, target: tree.Expression) -> int:
        """Evaluates what a target of an assignment is made of, and returns the bits that storing in it sets."""
        bits = self._bits(target)
        if bits is None and not isinstance(target, tree.Variable):
            self.expression(target)
        while isinstance(target, tree.FieldAccess | tree.TupleElement) and target.target:
            target = target.target
        if (bits or 0) & ~self.state and isinstance(target, tree.Variable) and not target.local.ref_kind:
            target.local.starts_unset = True  # It may be set before its initialiser, as in `int x = Read(out x);`.
        return bits or 0

    def _call(self, node: tree.Call | tree.PropertyAccess | tree.New, member: Member | None) -> None:
        if not isinstance(node, tree.New) and node.target:
            self.expression(node.target)
        outs = 0
        for index in node.order or range(len(node.arguments)):
            if member and member.parameters[index].modifier == "out":
                outs |= self._locate(node.arguments[index])
            else:
                self.expression(node.arguments[index])
        self.state |= outs
        if isinstance(member, Method) and member.enclosing:
            self.state |= self._set_by(member.definition, set())

    def _set_by(self, function: Member, seen: set[Member]) -> int:
        """What a local function may set. It is taken to set all of that, so that no valid program is refused."""
        bits = 0
        seen.add(function)
        for node in tree.walk(function.body) if isinstance(function, Method) and function.body else ():
            if isinstance(node, tree.Variable) and node.local.is_captured:
                bits |= self._bits_of(node.local)
            elif isinstance(node, tree.Call) and node.method.enclosing and node.method.definition not in seen:
                bits |= self._set_by(node.method.definition, seen)
        return bits

    def expression(self, node: tree.Node) -> None:
        match node:
            case tree.Constant():
                pass
            case tree.Variable() | tree.FieldAccess() | tree.TupleElement() if (bits := self._bits(node)) is not None:
                self._read(node, bits)
            case tree.Call(method=member) | tree.PropertyAccess(property=member) | tree.New(constructor=member):
                self._call(node, member)
            case tree.Assign(target=target, value=value):
                bits = self._locate(target)
                self.expression(value)
                self.state |= bits
            case tree.Update(target=target, value=value):
                self.expression(target)
                before = self.state
                self.expression(value)
                self.state = before if node.only_if_null else self.state
            case tree.Logical() | tree.Choice():
                when_true, when_false = self.condition(node)
                self.state = when_true & when_false
            case tree.NewDelegate(method=method) if method.name == tree.LAMBDA:
                self.function(method, self.state)
            case tree.Wrong():  # Whatever it mentions may have been meant to be set.
                for each in tree.walk(node):
                    self.state |= self._bits_of(each.local) if isinstance(each, tree.Variable) else 0
            case _:
                self._each(tree.children(node))
                if isinstance(node, tree.Throw):
                    self.state = UNREACHABLE

    def _each(self, nodes: Iterable[tree.Node]) -> None:
        for each in nodes:
            self.expression(each)

    def condition(self, node: tree.Expression) -> tuple[int, int]:
        """The states after an expression, when it is true and when it is false."""
        match node:
            case tree.Constant(value=bool(value)):
                return (self.state, UNREACHABLE) if value else (UNREACHABLE, self.state)
            case tree.Unary(operator="!", operand=operand):
                when_true, when_false = self.condition(operand)
                return when_false, when_true
            case tree.Logical(operator=operator, operands=operands):
                cut_short = UNREACHABLE
                for operand in operands:
                    when_true, when_false = self.condition(operand)
                    self.state, stop = (when_true, when_false) if operator == "&&" else (when_false, when_true)
                    cut_short &= stop
                return (self.state, cut_short) if operator == "&&" else (cut_short, self.state)
            case tree.Sequence(steps=steps, value=value):
                self._each(steps)
                return self.condition(value)
            case tree.Choice(arms=arms, otherwise=otherwise):
                after = UNREACHABLE
                for arm in arms:
                    self.state, when_false = self.condition(arm.condition)
                    self.expression(arm.value)
                    after, self.state = after & self.state, when_false
                self.expression(otherwise)
                self.state &= after
            case _:
                self.expression(node)
        return self.state, self.state

    def statement(self, node: tree.Statement) -> None:
        match node:
            case tree.Evaluate(value=value) | tree.Yield(value=value):
                self.expression(value)
            case tree.Declare(local=local, value=value):
                self._track(local)  # Its own initialiser may read it, and so may a later section of a switch.
                self.expression(value)
                self.state |= self._bits_of(local)
                if not self._width(local.type) and not local.ref_kind:  # A struct without fields may always be read.
                    local.starts_unset = True
            case tree.Block(statements=statements):
                for each in statements:
                    self.statement(each)
            case tree.If(branches=branches, otherwise=otherwise):
                after = UNREACHABLE
                for branch in branches:
                    self.state, when_false = self.condition(branch.condition)
                    self.statement(branch.body)
                    after, self.state = after & self.state, when_false
                if otherwise:
                    self.statement(otherwise)
                self.state &= after
            case tree.Loop() | tree.ForEach():
                self._loop(node)
            case tree.Switch(sections=sections, default=default):
                self._switch(sections, default)
            case tree.Break():
                self._jumps[-1].broken &= self.state
                self.state = UNREACHABLE
            case tree.GotoSection():
                self.state = UNREACHABLE
            case tree.Continue():
                next(each for each in reversed(self._jumps) if each.is_loop).continued &= self.state
                self.state = UNREACHABLE
            case tree.Return(value=value):
                self._each([value] if value else [])
                self._returns.append((node.at, self.state))
                self.state = UNREACHABLE
            case tree.Try():
                self._try(node)
            case tree.LocalFunction(method=method) if method.body:
                around = [each.local for each in tree.walk(method.body) if isinstance(each, tree.Variable)]
                captured = {self._bits_of(each) for each in around if each.is_captured and each.function is not method}
                self.function(method, sum(captured))

    def _loop(self, node: tree.Loop | tree.ForEach) -> None:
        jumps = _Jumps(is_loop=True)
        if isinstance(node, tree.ForEach):
            self.expression(node.collection)
            jumps.broken = self.state
        elif not node.tests_last:
            self.state, jumps.broken = self.condition(node.condition)
        self._jumps.append(jumps)
        self.statement(node.body)
        self._jumps.pop()
        self.state &= jumps.continued
        if isinstance(node, tree.Loop):
            self._each(node.steps)
            jumps.broken &= self.condition(node.condition)[1] if node.tests_last else UNREACHABLE
        self.state = jumps.broken

    def _switch(self, sections: Sequence[tree.Branch], default: int | None) -> None:
        entries = []
        for section in sections:
            when_true, self.state = self.condition(section.condition)
            entries.append(when_true)
        unmatched = self.state
        self._jumps.append(_Jumps(is_loop=False, broken=unmatched if default is None else UNREACHABLE))
        for index, section in enumerate(sections):
            self.state = entries[index] & unmatched if index == default else entries[index]
            self.statement(section.body)
            if self.state >= 0:
                code = "CS8070" if section is sections[-1] else "CS0163"
                self.report.error(self.file, section.body.at, code, "This case has to end with 'break' or 'return'.")
        self.state = self._jumps.pop().broken

    def _try(self, node: tree.Try) -> None:
        before, first_return = self.state, len(self._returns)
        self.statement(node.body)
        after = self.state
        for catch in node.catches:
            self.state = before
            self.state = self.condition(catch.filter)[0] if catch.filter else before
            self.statement(catch.body)
            after &= self.state
        if node.cleanup:
            self.state = before
            self.statement(node.cleanup)
            self._returns[first_return:] = [(at, state | self.state) for at, state in self._returns[first_return:]]
            after |= self.state
        self.state = after
