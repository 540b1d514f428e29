"""What the translation of a built-in function may ask of the translator.

Translating a call of a built-in may need an operator, an attribute or another call, and each of those may lead to a
built-in again. They are declared here so that the imports need not form that circle too. `calls.py`, `expressions.py`
and `statements.py` implement them.
"""

import ast
from abc import ABC, abstractmethod
from collections.abc import Sequence
from types import FunctionType
from typing import Any

from minidots._types.layout import Layout

from .._ir.nodes import Op
from .flow import Flow
from .values import Instance, Record, Value


class Operations(Flow, ABC):
    frames: list[Any]  # A `calls.Frame` for each function that is being inlined.

    @abstractmethod
    def inline(self, function: FunctionType, args: Sequence[Value], named: dict[str, Value] | None = None) -> Value: ...

    @abstractmethod
    def call(self, callee: Value, args: Sequence[Value], named: dict[str, Value] | None = None) -> Value: ...

    @abstractmethod
    def build(self, layout: Layout, args: Sequence[Value], named: dict[str, Value]) -> Record: ...

    @abstractmethod
    def new_instance(self, cls: type) -> Instance: ...

    @abstractmethod
    def attribute(self, owner: Value, name: str) -> Value: ...

    @abstractmethod
    def set_attribute(self, owner: Value, name: str, value: Value) -> None: ...

    @abstractmethod
    def item(self, owner: Value, key: Value) -> Value: ...

    @abstractmethod
    def set_item(self, owner: Value, key: Value, value: Value) -> None: ...

    @abstractmethod
    def unary(self, name: str, value: Value) -> Value: ...

    @abstractmethod
    def binary(self, op: ast.operator, left: Value, right: Value) -> Value: ...

    @abstractmethod
    def relation(self, op: ast.cmpop, left: Value, right: Value) -> Op: ...
