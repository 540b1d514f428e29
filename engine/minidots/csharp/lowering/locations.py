"""Lowers variables. A `Location` is one whose parts have been evaluated, so it can be read, written or pointed at.

Struct values are immutable, so storing in a struct's field stores a changed copy of the struct in whatever holds it.
"""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import NamedTuple

from minidots import values

from ..binding import tree
from ..binding.hierarchy import is_virtual
from ..binding.symbols import Field, Local, Type
from ..runtime import objects
from ..runtime.types import attribute_of, info_for
from . import nodes as py
from .emitter import Emitter


class Location(NamedTuple):
    load: Callable[[], ast.expr]
    store: Callable[[ast.expr], None]
    place: Callable[[], ast.expr]
    # For a place and the fields inside it, which are reached in one step and without loading the whole struct.
    inside: Callable[[str], Location] | None = None


def returns_place(node: tree.Expression) -> bool:
    if isinstance(node, tree.Variable):
        return bool(node.local.ref_kind)
    if isinstance(node, tree.PropertyAccess):
        return bool(node.property.ref_kind)
    if isinstance(node, tree.Choice):
        return node.by_reference
    return isinstance(node, tree.Call) and bool(node.method.ref_kind)


def plain_field(node: tree.Expression) -> tree.Expression:
    """An automatic property that nothing can override is read and written as its field."""
    if isinstance(node, tree.PropertyAccess) and node.property.backing and not is_virtual(node.property):
        return tree.FieldAccess(node.at, node.type, node.target, node.property.backing)
    return node


class Locations(Emitter):
    def pointed_at(self, node: tree.Expression) -> ast.expr:
        """The place that a ref local holds, or that a call returns."""
        raise NotImplementedError

    def property_location(self, node: tree.PropertyAccess, keep: Callable[[ast.expr], ast.expr]) -> Location:
        raise NotImplementedError

    def is_struct(self, type: Type) -> bool:
        """Whether a value of this type holds its fields itself. A library's handle only points at them."""
        info = info_for(self.type(type))
        return info.symbol.is_value and not (info.library and info.library.handle)

    def is_variable(self, node: tree.Expression) -> bool:
        if isinstance(node, tree.FieldAccess | tree.TupleElement) and node.target and self.is_struct(node.target.type):
            return self.is_variable(node.target)
        return isinstance(node, tree.Variable | tree.FieldAccess | tree.ArrayElement) or returns_place(node)

    def place(self, node: tree.Expression) -> ast.expr:
        """A place for an argument. What is not a variable gets a cell of its own."""
        if returns_place(node):
            return self.pointed_at(node)
        return self.locate(node).place() if self.is_variable(node) else self.helper(values.Cell, self.expression(node))

    def _holder(self, target: tree.Expression | None, field: Field) -> ast.expr:
        return self.expression(target) if target else py.name(self.globals.statics_name(self.type(field.owner)))

    def read(self, node: tree.Expression) -> ast.expr:
        """The value of a variable that is only read, which needs no temporaries."""
        path: list[str] = []
        while (
            isinstance(node := plain_field(node), tree.FieldAccess) and node.target and self.is_struct(node.target.type)
        ):
            path.insert(0, attribute_of(node.field))
            node = node.target
        if returns_place(node):
            return self.helper(values.load, self.pointed_at(node), *map(py.constant, path))
        match node:
            case tree.Variable(local=local):
                value = self._local_location(local).load()
            case tree.FieldAccess(target=target, field=field):
                value = py.attribute(self._holder(target, field), attribute_of(field))
            case tree.ArrayElement():
                value = py.item(*self._element(node))
            case _:
                value = self.expression(node)
        for attribute in path:
            value = py.attribute(value, attribute)
        return value

    def _element(self, node: tree.ArrayElement) -> tuple[ast.expr, ast.expr]:
        array, *indices = self.operands(node.target, *node.indices)
        if len(indices) > 1:
            array = self.held(array)
            return array, self.helper(objects.flat_index, array, *indices)
        is_safe = isinstance(node.indices[0], tree.Constant) and node.indices[0].value >= 0
        return array, indices[0] if is_safe else self.helper(objects.index, indices[0])

    def locate(self, node: tree.Expression, *, firmly: bool = False) -> Location:
        """With `firmly`, even local variables are copied, because the value that is to be stored may change them."""

        def keep(value: ast.expr) -> ast.expr:
            return value if isinstance(value, ast.Name) and not firmly else self.held(value)

        if returns_place(node):
            return self._place_location(keep(self.pointed_at(node)))
        match plain_field(node):
            case tree.Variable(local=local):
                return self._local_location(local)
            case tree.FieldAccess(target=target, field=field) if target and self.is_struct(target.type):
                return self._field_location(self.locate_or_copy(target, firmly=firmly), attribute_of(field))
            case tree.FieldAccess(target=target, field=field):
                holder, name = keep(self._holder(target, field)), attribute_of(field)
                place = lambda: self.helper(values.attribute_place, holder, py.constant(name))  # noqa: E731
                return self._direct(py.attribute(holder, name), place)
            case tree.ArrayElement() as element:
                array, index = map(keep, self._element(element))
                return self._direct(py.item(array, index), lambda: self.helper(values.element_place, array, index))
            case tree.TupleElement(target=target, index=position):
                return self._tuple_location(self.locate_or_copy(target, firmly=firmly), py.constant(position))
        assert isinstance(node, tree.PropertyAccess)
        return self.property_location(node, keep)

    def locate_or_copy(self, node: tree.Expression, *, firmly: bool = False) -> Location:
        if self.is_variable(node):
            return self.locate(node, firmly=firmly)
        return self._place_location(self.held(self.place(node)))

    def _direct(self, target: ast.expr, place: Callable[[], ast.expr]) -> Location:
        return Location(lambda: target, lambda value: self.emit(py.assign(target, value)), place)

    def _local_location(self, local: Local) -> Location:
        name = self.local(local)
        if self.is_cell(local):
            return self._direct(py.attribute(name, "value"), lambda: name)

        def place() -> ast.expr:
            local.is_referenced = self.is_outdated = True
            return name

        return self._direct(name, place)

    def _place_location(self, place: ast.expr, *path: ast.expr) -> Location:
        return Location(
            lambda: self.helper(values.load, place, *path),
            lambda value: self.emit(ast.Expr(self.helper(values.store, place, value, *path))),
            lambda: self.helper(values.field_place, place, *path) if path else place,
            lambda name: self._place_location(place, *path, py.constant(name)),
        )

    def _field_location(self, whole: Location, name: str) -> Location:
        if whole.inside:
            return whole.inside(name)

        def store(value: ast.expr) -> None:
            value = self._before_loading(whole, value)
            whole.store(self.helper(values.with_field, whole.load(), py.constant(name), value))

        return Location(
            lambda: py.attribute(whole.load(), name),
            store,
            lambda: self.helper(values.field_place, whole.place(), py.constant(name)),
        )

    def _tuple_location(self, whole: Location, position: ast.expr) -> Location:
        def store(value: ast.expr) -> None:
            value = self._before_loading(whole, value)
            whole.store(self.helper(objects.with_element, whole.load(), position, value))

        return Location(
            lambda: py.item(whole.load(), position),
            store,
            lambda: self.helper(objects.TuplePlace, whole.place(), position),
        )

    def _before_loading(self, whole: Location, value: ast.expr) -> ast.expr:
        """Working out the value may change the struct's other fields, unless only this function can reach it."""
        return value if isinstance(whole.load(), ast.Name) or isinstance(value, ast.Name) else self.held(value)
