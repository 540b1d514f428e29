"""`UnityObjectRef<T>`: a number that stands for an asset, so that an unmanaged component can name one."""

from typing import Any

from minidots import struct
from minidots.values import make, store

from ...declarations import Namespace
from .. import running
from .._declaring import constant

api = Namespace("Unity.Entities")


@struct
class UnityObjectRef:
    number: int


def _objects() -> list[Any]:
    return running.session.statics.setdefault("Unity.Entities.UnityObjectRef", [None])  # type: ignore[no-any-return]


def _refer(target: Any) -> UnityObjectRef:
    if target not in _objects():
        _objects().append(target)
    return make(UnityObjectRef, _objects().index(target))


def _target(this: UnityObjectRef) -> Any:
    return _objects()[this.number]


_OWN = "UnityObjectRef<T>"
reference = api.type(
    f"struct {_OWN} where T : UnityEngine.Object", "Names an asset without holding it.", python=constant(UnityObjectRef)
)
reference.add(
    "T Value { get; set; }", "The asset.", _target, set=lambda this, target: store(this, _refer(target)), managed=True
)
for _signature, _summary, _call in (
    (f"static implicit operator {_OWN}(T instance)", "Names an asset.", lambda kind, target: _refer(target)),
    (f"static implicit operator T({_OWN} reference)", "The asset.", lambda kind, this: _target(this)),
):
    reference.add(_signature, _summary, _call, managed=True)
reference.add("bool IsValid()", "Whether it names an asset.", lambda this: this.number != 0)
reference.add(f"static bool operator ==({_OWN} a, {_OWN} b)", "Whether it is one asset.", lambda _, a, b: a == b)
reference.add(f"static bool operator !=({_OWN} a, {_OWN} b)", "Whether they differ.", lambda _, a, b: a != b)
