"""Lowers statements and whole functions."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from ..binding import builtin as b
from ..binding import tree
from ..binding.hierarchy import find_members
from ..binding.symbols import ArrayType, Local
from ..runtime import exceptions, objects
from ..runtime.types import box
from . import nodes as py
from . import query_loops
from .expressions import Expressions


@dataclass
class _SwitchLoop:
    """A switch that has become a Python loop so that `break` can leave it. A `continue` has to be passed on."""

    continues: ast.Name | None = None
    section: ast.Name | None = None  # With `goto case`, the index of the section to run in the next round.


class Lowering(Expressions):
    def function(self, name: str) -> ast.FunctionDef:
        method = self.method
        body: tree.Body = method.definition.body
        self._loops: list[_SwitchLoop | None] = []
        self._compiles_loops = method.definition in self.globals.burst and not body.is_iterator
        self._this_local = body.this if method.name == ".ctor" else None
        captured = self.globals.captured_by(method) if method.enclosing else ()
        makes_this = body.this and body.this.starts_unset  # A struct's constructor, which returns the new value.
        own = [*([body.this] if body.this and not makes_this else []), *body.parameters]
        names = [self.local(each).id for each in (*captured, *own)]
        for local in own:
            if self.is_cell(local):
                self.declare(local, self.local(local))
        if body.this and makes_this:
            self.declare(body.this, self.default(body.this.type))
        starts_type = method.name == ".ctor" or (method.is_static and method.name[0] not in ".<")
        if starts_type and method.owner.members(".cctor"):
            self.emit(ast.Expr(py.attribute(py.name(self.globals.statics_name(method.owner)), "cs_ready")))
        self.statement(body.block)
        if self._this_local or body.is_iterator:
            self.statement(tree.Return(method.at, None))
        if body.is_iterator:  # Even with no `yield return`, it has to be a generator.
            self.emit(ast.Expr(ast.Yield(None)))
        return py.function(name, names, self.out)

    def nested(self, node: tree.Statement | None) -> list[ast.stmt]:
        with self.aside() as statements:
            if node:
                self.statement(node)
        return statements

    def statement(self, node: tree.Statement) -> None:
        self.line = node.at.line or self.line
        match node:
            case tree.Evaluate(value=value):
                self.effect(value)
            case tree.Declare(local=local, value=value):
                self._declare(local, value)
            case tree.Block():
                self._block(node)
            case tree.If(branches=branches, otherwise=otherwise):
                self.emit_chain(self._branches(branches), self.nested(otherwise))
            case tree.Return(value=value):
                self._return(value)
            case tree.Loop():
                self._loop(node)
            case tree.ForEach() if query_loops.is_query(node.collection):
                self._query_loop(node)
            case tree.ForEach():
                self._walk(node, self._iterable(node, self.expression(node.collection)))
            case tree.Switch():
                self._switch(node)
            case tree.Break():
                self.emit(ast.Break())
            case tree.Continue():
                self._continue()
            case tree.GotoSection(index=index):
                switch = self._loops[-1]
                assert switch and switch.section
                self.emit(py.assign(switch.section, py.constant(index)))
                self.emit(ast.Continue())
            case tree.Try():
                self._try(node)
            case tree.Yield(value=value):
                self.emit(ast.Expr(ast.Yield(self.expression(value))))

    def _branches(self, branches: Sequence[tree.Branch]) -> list[tuple[list[ast.stmt], ast.expr, list[ast.stmt]]]:
        found = []
        for branch in branches:
            line = self.line = branch.condition.at.line or self.line
            before, test = self.lowered(branch.condition)
            test.lineno = getattr(test, "lineno", line)
            found.append((before, test, self.nested(branch.body)))
        return found

    def _declare(self, local: Local, value: tree.Expression) -> None:
        if local.ref_kind:
            self.emit(py.assign(self.local(local), self.place(value)))
        elif local.is_captured:  # Its cell exists already.
            self.effect(tree.Assign(value.at, local.type, tree.Variable(value.at, local.type, local), value))
        else:
            self.declare(local, self.expression(value))

    def _block(self, node: tree.Block) -> None:
        # A local function may be called above the declaration of a variable that it captures.
        for local in node.locals:
            if local.starts_unset or local.is_captured:
                self.declare(local, self.default(local.type))
        match node.statements:
            case [tree.Declare() as start, tree.Loop() as loop] if limit := _counted_to(start.local, loop):
                bounds = self.operands(start.value, limit)
                self._emit_loop(self.local(start.local), self.helper(range, *bounds), loop.body)
            case [tree.Declare() as start, tree.Loop() as loop] if _counts_up(start.local, loop):
                self._tested_count(start, loop)
            case statements:
                for each in statements:
                    self.statement(each)

    def _tested_count(self, start: tree.Declare, loop: tree.Loop) -> None:
        """A count whose limit may change. Burst makes it a plain count again if the limit turns out not to."""
        items = self.helper(range, self.expression(start.value), py.constant(b.range_of(b.INT)[-1]))
        counter = self.local(start.local)
        before, test = self.lowered(loop.condition)
        self._emit_loop(counter, items, loop.body, *before, py.when(py.negation(test), [ast.Break()]))

    def _return(self, value: tree.Expression | None) -> None:
        if this := self._this_local:
            value = tree.Variable(this.at, this.type, this)
        lower = self.place if self.method.ref_kind else self.expression
        self.emit(ast.Return(lower(value) if value else None))

    def _loop_body(self, body: tree.Statement, switch: _SwitchLoop | None = None) -> list[ast.stmt]:
        self._loops.append(switch)
        statements = self.nested(body)
        self._loops.pop()
        return statements

    def _emit_loop(self, target: ast.Name, items: ast.expr, body: tree.Statement, *first: ast.stmt) -> None:
        line = self.line
        statements = [*first, *self._loop_body(body)] or [ast.Pass()]
        self.emit(ast.For(ast.Name(target.id, py.STORE), items, statements, [], lineno=line))

    def _query_loop(self, node: tree.ForEach) -> None:
        line, fixed = self.line, query_loops.fixed_query(node.collection)
        items = self.constant(fixed) if fixed else self.held(self.expression(node.collection))
        self.line = line
        if not self._compiles_loops:
            self._walk(node, self._iterable(node, items))
            return
        rows = self.held(self._iterable(node, items))
        outer, self._compiles_loops = {*self._taken}, False  # A loop inside this one is compiled as a part of it.
        with self.aside() as loop:
            self._walk(node, rows)
        self.line, self._compiles_loops = line, True
        define = partial(self.globals.loop_name, self.method, line=line)
        for statement in query_loops.outline(loop, outer, self.variable("returned"), define):
            self.emit(statement)

    def _iterable(self, node: tree.ForEach, items: ast.expr) -> ast.expr:
        """What Python's `for` needs in order to walk over the collection."""
        type = self.type(node.collection.type)
        if not isinstance(type, ArrayType):
            declared = [each.owner.definition.library for each in find_members(type, "<element>")]
            iterate = declared[0].iterate if declared and declared[0] else objects.iterate
            if iterate is objects.iterate and type.is_value:
                items = self.helper(box, items, self.info(type))
            items = self.helper(iterate, items) if iterate else items
        return items

    def _walk(self, node: tree.ForEach, items: ast.expr) -> None:
        item = self.local(node.item)
        with self.aside() as first:
            if self.is_cell(node.item):
                self.declare(node.item, item)
        self._emit_loop(item, items, node.body, *first)

    def _loop(self, node: tree.Loop) -> None:
        line = self.line
        before, test = self.lowered(node.condition)
        check = [*before, py.when(py.negation(test), [ast.Break()])]
        with self.aside() as steps:
            for step in node.steps:
                self.effect(step)
        body = self._loop_body(node.body)
        self.line = line
        if (steps or node.tests_last) and _has_jump(node.body, tree.Continue):
            # `continue` has to reach the steps, so they open each round but the first.
            again = self.variable("again")
            self.emit(py.assign(again, py.constant(False)))
            opening = [py.when(again, check if node.tests_last else steps), py.assign(again, py.constant(True))]
            self.emit(py.forever([*opening, *([] if node.tests_last else check), *body]))
        elif node.tests_last:
            self.emit(py.forever([*body, *check]))
        elif before:
            self.emit(py.forever([*check, *body, *steps]))
        else:
            self.emit(ast.While(test, [*body, *steps] or [ast.Pass()], []))

    def _continue(self) -> None:
        if switch := self._loops[-1]:
            switch.continues = switch.continues or self.variable("continues")
            self.emit(py.assign(switch.continues, py.constant(True)))
        self.emit(ast.Break() if switch else ast.Continue())

    def _switch(self, node: tree.Switch) -> None:
        sections = [tree.Branch(each.condition, _without_last_break(each.body)) for each in node.sections]
        if any(_has_jump(each.body, tree.GotoSection) for each in sections):
            self._switch_with_gotos(node, sections)
            return
        otherwise = None
        if node.default is not None:
            # Its own labels matter only where they come before another section that matches too.
            default = sections[node.default]
            otherwise = default.body
            if isinstance(default.condition, tree.Constant):
                sections.remove(default)
        chain = tree.If(node.at, sections, otherwise)
        if not any(_has_jump(each, tree.Break) for each in (*(x.body for x in sections), otherwise) if each):
            self.statement(chain)
            return
        switch = _SwitchLoop()
        self._emit_switch_loop(switch, self._loop_body(chain, switch))

    def _switch_with_gotos(self, node: tree.Switch, sections: list[tree.Branch]) -> None:
        section = self.variable("section")
        choices = [(*self.lowered(x.condition), [py.assign(section, py.constant(i))]) for i, x in enumerate(sections)]
        self.emit_chain(choices, [py.assign(section, py.constant(-1 if node.default is None else node.default))])
        switch = _SwitchLoop(section=section)
        tests = [ast.Compare(section, [ast.Eq()], [py.constant(index)]) for index in range(len(sections))]
        with self.aside() as body:
            self.emit_chain(
                [([], x, self._loop_body(y.body, switch)) for x, y in zip(tests, sections, strict=True)], []
            )
        self._emit_switch_loop(switch, body)

    def _emit_switch_loop(self, switch: _SwitchLoop, body: list[ast.stmt]) -> None:
        if switch.continues:
            self.emit(py.assign(switch.continues, py.constant(False)))
        self.emit(py.forever([*body, ast.Break()]))
        if switch.continues:
            with self.aside() as onwards:
                self._continue()
            self.emit(py.when(switch.continues, onwards))

    def _try(self, node: tree.Try) -> None:
        line, body, handlers = self.line, self.nested(node.body), []
        if node.catches:
            error, outer = self.variable("error"), self.exception
            with self.aside() as handling:
                self.exception = self.held(self.helper(exceptions.caught, error))
                self.emit_chain([self._catch(each, self.exception) for each in node.catches], [ast.Raise(None, None)])
            self.exception = outer
            handlers.append(ast.ExceptHandler(self.constant(Exception), error.id, handling))
        cleanup = self.nested(node.cleanup) or ([] if handlers else [ast.Pass()])
        self.emit(ast.Try(body or [ast.Pass()], handlers, [], cleanup, lineno=line))

    def _catch(self, node: tree.Catch, exception: ast.expr) -> tuple[list[ast.stmt], ast.expr, list[ast.stmt]]:
        caught = tree.Variable(node.body.at, node.local.type, node.local)
        test: tree.Expression = tree.IsType(caught.at, b.BOOL, caught, node.local.type)
        with self.aside() as before:
            self.declare(node.local, exception)
            lowered = self.expression(
                tree.Logical(caught.at, b.BOOL, "&&", [test, node.filter]) if node.filter else test
            )
        return before, lowered, self.nested(node.body)


def _own_statements(node: tree.Node, *stop_at: type) -> Iterator[tree.Node]:
    pending = [node]
    while pending:
        yield (each := pending.pop())
        if not isinstance(each, stop_at):
            pending += [child for child in tree.children(each) if not isinstance(child, tree.Expression)]


def _has_jump(body: tree.Statement, kind: type) -> bool:
    """Whether a jump of this kind leads out of this body."""
    inner = (tree.Loop, tree.ForEach, tree.Switch) if kind is not tree.Continue else (tree.Loop, tree.ForEach)
    return any(isinstance(each, kind) for each in _own_statements(body, *inner))


def _without_last_break(body: tree.Statement) -> tree.Statement:
    if isinstance(body, tree.Block) and body.statements:
        return tree.Block(body.at, body.locals, [*body.statements[:-1], _without_last_break(body.statements[-1])])
    return tree.Block(body.at, [], []) if isinstance(body, tree.Break) else body


def _can_change(local: Local, loop: tree.Loop) -> bool:
    """Whether anything but the loop's own steps may assign to a variable."""
    nodes = (each for part in (loop.condition, loop.body) for each in tree.walk(part))
    targets = [each.target for each in nodes if isinstance(each, tree.Assign | tree.Update)]
    is_assigned = any(isinstance(each, tree.Variable) and each.local is local for each in targets)
    return bool(is_assigned or local.ref_kind or local.is_referenced or local.is_captured)


def _counts_up(counter: Local, loop: tree.Loop) -> bool:
    """Whether this is `for (int i = a; i < limit; i++)`, and nothing else changes `i`."""
    match loop:
        case tree.Loop(
            condition=tree.Binary(operator="<", left=tree.Variable(local=tested)),
            steps=[tree.Update(target=tree.Variable(local=stepped), value=tree.Binary(operator="+", right=step))],
        ) if tested is counter is stepped and counter.type is b.INT:
            return isinstance(step, tree.Constant) and step.value == 1 and not _can_change(counter, loop)
    return False


def _counted_to(counter: Local, loop: tree.Loop) -> tree.Expression | None:
    """The `n` of `for (int i = a; i < n; i++)`, if nothing in the loop can change `i` or `n`."""
    if not (isinstance(loop.condition, tree.Binary) and _counts_up(counter, loop)):
        return None
    source = limit = loop.condition.right
    if isinstance(limit, tree.PropertyAccess) and limit.property.owner is b.ARRAY and limit.target:
        source = limit.target
    if isinstance(source, tree.Variable):
        return None if source.local is counter or _can_change(source.local, loop) else limit
    return limit if isinstance(source, tree.Constant) else None
