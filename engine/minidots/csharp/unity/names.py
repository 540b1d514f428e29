"""Which names are real in Unity, whether or not they are declared here."""

from collections.abc import Sequence
from functools import cache

from ..dotnet import names as dotnet_names
from . import _form_list, _name_list


@cache
def _outline(text: str) -> dict[str, list[str]]:
    """Each heading, with the indented lines under it."""
    found: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in text.strip().splitlines():
        if line[0] == " ":
            lines.append(line + " ")
        else:
            lines = found[line] = []
    return found


def _types() -> dict[str, list[str]]:
    return _outline(_name_list.TYPES)


@cache
def _homes() -> dict[str, list[str]]:
    homes: dict[str, list[str]] = {}
    for namespace, lines in _types().items():
        for name in "".join(lines).split():
            homes.setdefault(name, []).append(namespace)
    return homes


def namespaces_of(name: str) -> Sequence[str]:
    """The namespaces in which Unity has a type of this name. An attribute may be named without `Attribute`."""
    return [*_homes().get(name, ()), *_homes().get(name + "Attribute", ())]


def is_namespace(name: str) -> bool:
    """Whether this dotted name is one of Unity's namespaces, or the start of one."""
    return any(f"{known}.".startswith(f"{name}.") for known in (*_types(), *_UNLISTED))


def may_have_member(namespace: str, type: str, name: str) -> bool:
    """Whether the real type, Unity's or .NET's, may have a member that ours lacks."""
    listed = _outline(dotnet_names.LEFT_OUT if namespace.startswith("System") else _name_list.LEFT_OUT)
    return not {name, "*"}.isdisjoint("".join(listed.get(f"{namespace}.{type}") or listed.get(type, ())).split())


# Namespaces, and the starts of namespaces, whose types are not all listed. Any name might be in one.
_UNLISTED = (
    *("UnityEditor", "Unity.Multiplayer", "Unity.PerformanceTesting", "Unity.Properties", "Unity.Services"),
    *("Unity.Cinemachine", "Unity.CharacterController", "Unity.Serialization", "Unity.Scenes.Editor", "Unity.Logging"),
    *(f"UnityEngine.{each}" for each in ("EventSystems", "InputSystem", "Rendering", "UI", "UIElements", "VFX")),
    *("UnityEngine.Experimental", "UnityEngine.Networking", "UnityEngine.TestTools", "UnityEditorInternal"),
)


def is_unlisted(namespace: str) -> bool:
    return any(f"{namespace}.".startswith(f"{each}.") for each in _UNLISTED)


@cache
def _forms() -> dict[str, list[list[str]]]:
    found: dict[str, list[list[str]]] = {}
    forms: list[list[str]] = []
    for word in (_form_list.FORMS + dotnet_names.FORMS).split():
        if word[0] == "(":
            forms.append([each for each in word[1:-1].split(",") if each])
        else:
            forms = found.setdefault(word, [])
    return found


def forms_left_out(owner: str, method: str) -> Sequence[Sequence[str]]:
    """The parameters of each real overload that is not declared here, as `_form_list.py` writes them."""
    return _forms().get(f"{owner}.{method}", ())
