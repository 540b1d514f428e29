"""Places: variables that can be passed around, as C# passes them with `ref` and `out`.

A place is a `Cell`, an engine reference such as `RW[T]`, or a field, an element or an attribute of something else.
A path is the names of the fields that lead into the struct that the place holds.
"""

from typing import Any

from minidots._queries.references import Reference
from minidots._types.arithmetic import exact
from minidots.values._records import with_field


class Place:
    """The base class of places. A subclass says how its whole value is read and written."""

    __slots__ = ()

    def _load(self) -> Any:
        raise NotImplementedError

    def _store(self, value: Any) -> None:
        raise NotImplementedError


class Cell(Place):
    """A variable of its own. `.value` reads and writes it directly."""

    __slots__ = ("value",)

    def __init__(self, value: Any) -> None:
        self.value = value

    def _load(self) -> Any:
        return self.value

    def _store(self, value: Any) -> None:
        self.value = value

    def __repr__(self) -> str:
        return f"Cell({self.value!r})"


class FieldPlace(Place):
    __slots__ = ("path", "whole")

    def __init__(self, whole: Any, path: tuple[str, ...]) -> None:
        self.whole, self.path = whole, path

    def _load(self) -> Any:
        return load(self.whole, *self.path)

    def _store(self, value: Any) -> None:
        store(self.whole, value, *self.path)


class _Element(Place):
    __slots__ = ("container", "index")

    def __init__(self, container: Any, index: Any) -> None:
        self.container, self.index = container, index

    def _load(self) -> Any:
        return self.container[self.index]

    def _store(self, value: Any) -> None:
        self.container[self.index] = value


class _Attribute(Place):
    __slots__ = ("_name", "_owner")

    def __init__(self, owner: Any, name: str) -> None:
        self._owner, self._name = owner, name

    def _load(self) -> Any:
        return getattr(self._owner, self._name)

    def _store(self, value: Any) -> None:
        setattr(self._owner, self._name, value)


def identity_of(place: Place) -> object:
    """Equal for two places that are the same variable."""
    if isinstance(place, _Element):
        return id(place.container), place.index
    return (id(place._owner), place._name) if isinstance(place, _Attribute) else id(place)


@exact
def load(place: Any, *path: str) -> Any:
    """The value in a place, or the field of it at the end of `path`."""
    # A reference reads one field from the chunk much sooner than the whole component.
    value = place if path and isinstance(place, Reference) else place._load()
    for name in path:
        value = getattr(value, name)
    return value


def _changed(whole: Any, path: tuple[str, ...], value: Any) -> Any:
    if len(path) > 1:
        value = _changed(getattr(whole, path[0]), path[1:], value)
    return with_field(whole, path[0], value)


@exact
def store(place: Any, value: Any, *path: str) -> None:
    """Writes a place, or only the field of it at the end of `path`."""
    if not path:
        place._store(value)
    elif isinstance(place, Reference):
        setattr(place, path[0], _changed(getattr(place, path[0]), path[1:], value) if len(path) > 1 else value)
    else:
        place._store(_changed(place._load(), path, value))


@exact
def field_place(place: Any, *path: str) -> Any:
    """The place of a field inside the struct that `place` holds."""
    return FieldPlace(place, path) if path else place


@exact
def element_place(container: Any, index: Any) -> Place:
    """The place of `container[index]`. As in C#, an index that is out of range raises here, not at the first use."""
    container[index]
    return _Element(container, index)


@exact
def attribute_place(owner: Any, name: str) -> Place:
    """The place of an object's attribute."""
    return _Attribute(owner, name)
