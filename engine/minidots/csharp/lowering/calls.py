"""Lowers calls, properties, `new` and delegates."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from functools import partial

from minidots import values

from ..binding import tree
from ..binding.hierarchy import implementation, is_virtual
from ..binding.pending import position
from ..binding.symbols import Method, NamedType, Parameter, Type
from ..runtime import objects
from ..runtime.types import box, function_for, info_for, library_arguments, library_call, takes_place
from . import nodes as py
from .boundary import with_text_left_to_python
from .emitter import Thunk
from .locations import Location, Locations


class Calls(Locations):
    def resolve(self, method: Method, target: tree.Expression | None, is_base: bool) -> tuple[Method, bool]:
        """The method that a call reaches, and whether the object's own type has to decide while running."""
        method = method.substitute(self.arguments) if self.arguments else method
        if not target or is_base or not is_virtual(method):
            return method, False
        type = self.type(target.type)
        if type.is_value or (isinstance(type, NamedType) and "sealed" in type.definition.modifiers):
            return implementation(type, method), False
        return method, True

    def _this(self, method: Method, type: Type, load: Thunk, place: Thunk, *, may_be_null: bool = True) -> ast.expr:
        """`this` in the form that the method takes."""
        type = self.type(type)
        if not type.is_value:
            return self.helper(objects.not_null, load()) if may_be_null else load()
        if not method.owner.is_value:
            return self.helper(box, load(), self.info(type))
        return place() if takes_place(method) else load()

    def _argument(self, parameter: Parameter, node: tree.Expression, to_library: bool) -> ast.expr:
        is_place = parameter.modifier in ("ref", "out") or (parameter.modifier == "in" and not to_library)
        return self.place(node) if is_place else self.expression(node)

    def _arguments(
        self,
        method: Method,
        nodes: Sequence[tree.Expression],
        order: list[int] | None,
        *first: Thunk,
        is_dispatched: bool = False,
    ) -> list[ast.expr]:
        """What `first` gives and then the arguments, in the order of the parameters but evaluated as written."""
        to_library = bool(method.library) and not is_dispatched
        written = order or range(len(nodes))
        thunks = [partial(self._argument, method.parameters[each], nodes[each], to_library) for each in written]
        results = self.in_order([*first, *thunks])
        if order:
            results = [self.held(each) for each in results]
            results[len(first) :] = [results[len(first) + order.index(slot)] for slot in range(len(nodes))]
        return results

    def _invoke(self, method: Method, is_dispatched: bool, given: list[ast.expr]) -> ast.expr:
        """`given` starts with `this`, if the method has one."""
        if is_dispatched:
            return self.apply(py.name(self.globals.dispatcher_name(method)), given)
        if method.owner.keyword == "delegate" and method.name == "Invoke":
            return self.apply(py.attribute(given[0], "call"), given[1:])
        if not method.library:
            if not method.definition.body:  # A partial method that no part gives a body.
                return py.constant(None)
            function = py.name(self.globals.function_name(method, self.arguments))
            return self.apply(function, [*self._captured(method), *given])
        call = library_call(method)
        if call is None:
            if method.name == "get" and method.library.attribute:
                return py.attribute(given[0], method.library.attribute)
            return py.constant(None)  # A virtual method whose own version does nothing.
        has_this = len(given) > len(method.parameters)
        if self.method.definition in self.globals.burst:
            call = with_text_left_to_python(call, method)
        return self.helper(call, *given[:has_this], *map(self.constant, library_arguments(method)), *given[has_this:])

    def _captured(self, method: Method) -> list[ast.expr]:
        return [self.local(each) for each in self.globals.captured_by(method)] if method.enclosing else []

    def call(self, node: tree.Call | tree.PropertyAccess) -> ast.expr:
        """A call, or the reading of a property. For a member that returns `ref`, the result is the place."""
        declared = node.method if isinstance(node, tree.Call) else node.property.getter
        assert declared
        method, is_dispatched = self.resolve(declared, node.target, node.is_base)
        first: list[Thunk] = []
        if target := node.target:
            is_known = (
                is_dispatched or node.is_base or (isinstance(target, tree.Variable) and target.local.name == "this")
            )
            load, place = partial(self.expression, target), partial(self.place, target)
            first.append(partial(self._this, method, target.type, load, place, may_be_null=not is_known))
        given = self._arguments(method, node.arguments, node.order, *first, is_dispatched=is_dispatched)
        self.line = position(node.at).line or self.line
        return self._invoke(method, is_dispatched, given)

    def pointed_at(self, node: tree.Expression) -> ast.expr:
        if isinstance(node, tree.Choice):
            test, arms = self.expression(node.arms[0].condition), []
            result = self.variable()
            for each in (node.arms[0].value, node.otherwise):
                with self.aside() as statements:
                    self.emit(py.assign(result, self.place(each)))
                arms.append(statements)
            self.emit(py.when(test, *arms))
            return result
        assert isinstance(node, tree.Variable | tree.Call | tree.PropertyAccess)
        return self.local(node.local) if isinstance(node, tree.Variable) else self.call(node)

    def property_location(self, node: tree.PropertyAccess, keep: Callable[[ast.expr], ast.expr]) -> Location:
        target, property = node.target, node.property
        holder: Location | None = None
        if target and self.is_struct(target.type):
            holder = self.locate_or_copy(target)
        elif target:
            value = keep(self.expression(target))
            holder = Location(lambda: value, lambda _: None, lambda: self.helper(values.Cell, value))
        assert property.setter
        indices = [keep(each) for each in self._arguments(property.setter, node.arguments, node.order)]

        def access(accessor: Method | None, *more: ast.expr) -> ast.expr:
            assert accessor
            method, is_dispatched = self.resolve(accessor, target, node.is_base)
            this = [self._this(method, target.type, holder.load, holder.place)] if target and holder else []
            return self._invoke(method, is_dispatched, [*this, *indices, *more])

        def store(value: ast.expr) -> None:
            self.emit(ast.Expr(access(property.setter, value)))

        load = partial(access, property.getter)
        return Location(load, store, lambda: self.helper(values.Cell, load()))

    def new(self, node: tree.New) -> ast.expr:
        info = info_for(self.type(node.type))
        if not node.constructor:
            return self.constant(info.default) if info.symbol.is_value else self.helper(info.new)
        constructor = node.constructor.substitute(self.arguments)
        given = self._arguments(constructor, node.arguments, node.order)
        if info.symbol.is_value or (info.library and (not info.library.python or info.library.python is str)):
            return self._invoke(constructor, False, given)
        if not constructor.library:  # A program's constructor returns the object that it is given.
            return self._invoke(constructor, False, [self.helper(info.allocate), *given])
        return self.helper(objects.construct, self.constant(info), self.constant(function_for(constructor)), *given)

    def delegate(self, node: tree.NewDelegate) -> ast.expr:
        method, is_dispatched = self.resolve(node.method, node.target, node.is_base)
        bound = self._captured(method)
        if node.target:
            target = self.expression(node.target)
            bound = [target if method.is_extension else self.helper(objects.not_null, target)]
        if is_dispatched:
            function: ast.expr = py.name(self.globals.dispatcher_name(method))
        elif method.library:
            function = py.name(self.globals.name_of(function_for(method), key=(method.definition, str(method))))
        elif method.owner.keyword == "delegate":
            function, bound = py.attribute(bound[0], "call"), []
        else:
            function = py.name(self.globals.function_name(method, self.arguments))
        return self.helper(objects.delegate, self.info(node.type), function, *bound)
