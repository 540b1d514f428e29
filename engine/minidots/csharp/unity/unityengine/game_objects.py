"""`Object`, `GameObject`, `Component` and `MonoBehaviour`."""

import copy
from typing import Any

from minidots.mathematics import quaternion
from minidots.values import store

from ...declarations import Implementation, LibraryType, Namespace
from ...runtime.exceptions import ArgumentException
from .. import objects, running
from .._declaring import attribute, nothing, stored
from ..objects import SEARCHES, Asset, GameObject, components_on, first, is_alive, owner_of, refresh, refresh_all
from ..waits import Coroutine
from .statics import logging

api, scripting, ours = Namespace("UnityEngine"), Namespace("UnityEngine.Scripting"), Namespace("Chunkwise")

attribute(
    ours, "Scene", "Marks a static method that stands in for a SubScene. The GameObjects that it makes are baked."
)
api.type(
    "enum RuntimeInitializeLoadType { AfterSceneLoad, BeforeSceneLoad, AfterAssembliesLoaded, BeforeSplashScreen, "
    "SubsystemRegistration }",
    "When a method runs at start-up. Here all but the first come before the worlds are made.",
)
attribute(
    api,
    "RuntimeInitializeOnLoadMethod",
    "Calls a static method once, when the game starts.",
    ["", "RuntimeInitializeLoadType loadType"],
)
attribute(scripting, "Preserve", "Keeps a type in a build even though no code names it.")
attribute(
    api, "RequireComponent", "Adds this component too, whenever the class is added.", ["System.Type requiredComponent"]
)
_EDITOR = "It concerns only the Editor, so it does nothing here."
attribute(api, "CreateAssetMenu", _EDITOR, named=["string fileName", "string menuName", "int order"])
for _name, *_constructors in (
    ("SerializeField", ""),
    ("HideInInspector", ""),
    ("DisallowMultipleComponent", ""),
    ("Header", "string header"),
    ("Tooltip", "string tooltip"),
    ("Range", "float min, float max"),
    ("Min", "float min"),
    ("Space", "", "float height"),
    ("AddComponentMenu", "string menuName"),
    ("ContextMenu", "string itemName"),
    ("TextArea", "", "int minLines, int maxLines"),
    ("Multiline", "", "int lines"),
    ("SelectionBase", ""),
    ("HelpURL", "string url"),
):
    attribute(api, _name, _EDITOR, _constructors)
serialization = Namespace("UnityEngine.Serialization")
attribute(serialization, "FormerlySerializedAs", _EDITOR, ["string oldName"])

base = api.type("class Object", "The base of GameObjects, components and assets.", python=objects.Object)


def _name_of(this: Any) -> Any:
    return this._name if isinstance(this, Asset) else owner_of(this).name


def _rename(this: Any, name: str) -> None:
    if isinstance(this, Asset):
        this._name = name
    else:
        owner_of(this).name = name


def _are_same(a: Any, b: Any) -> bool:
    return a is b or not (is_alive(a) or is_alive(b))


def _instantiate(kind: Any, original: Any, *placing: Any) -> Any:
    """Copies a GameObject with all its components and children. The copy of a prefab is active."""
    if not is_alive(original):
        raise ArgumentException("The object to instantiate is null. Assign the field that should hold it.")
    if isinstance(original, Asset):
        return copy.copy(original)
    source = owner_of(original)
    made = objects.clone(source)
    made.name, made.is_active = f"{source.name}(Clone)", True
    if len(placing) == 1:
        made.set_parent(placing[0] and placing[0]._owner)
    elif placing:
        made.position, made.rotation = placing[0], quaternion(placing[1])
    refresh_all(made)
    return made if original is source else made.components[source.components.index(original)]


def _everything(kind: Any) -> list[Any]:
    active = [each for each in running.session.objects if each.is_active_in_hierarchy]
    return [found for each in active for found in (each, *each.components) if isinstance(found, kind)]


_OBJECT, _BOTH = "where T : UnityEngine.Object", "UnityEngine.Object x, UnityEngine.Object y"
base.add("string name { get; set; }", "The object's name.", _name_of, set=_rename)
for _parameters in ("", ", Transform parent", ", Vector3 position, Quaternion rotation"):
    base.member(f"static T Instantiate<T>(T original{_parameters}) {_OBJECT}")(_instantiate)
base.add(
    "static UnityEngine.Object Instantiate(UnityEngine.Object original)",
    "Copies an object.",
    lambda original: _instantiate(None, original),
)
for _signature, _summary, _call in (
    ("override string ToString()", "The name and the type.", lambda this: f"{_name_of(this)} ({type(this).__name__})"),
    (f"static bool operator ==({_BOTH})", "Whether they are one object. A destroyed one equals null.", _are_same),
    (f"static bool operator !=({_BOTH})", "Whether they differ.", lambda a, b: not _are_same(a, b)),
    ("static implicit operator bool(UnityEngine.Object exists)", "Whether it is neither null nor destroyed.", is_alive),
    (
        "static void Destroy(UnityEngine.Object obj, float t = 0)",
        "Destroys it at the end of this frame, or of the frame in which `t` seconds have passed.",
        lambda doomed, delay: running.session.doomed.append((running.session.time + delay, doomed)),
    ),
    ("static void DestroyImmediate(UnityEngine.Object obj)", "Destroys it now.", objects.destroy),
    ("static void DontDestroyOnLoad(UnityEngine.Object target)", "No other scene replaces this one here.", nothing),
    (
        f"static T FindFirstObjectByType<T>() {_OBJECT}",
        "An active one, or null.",
        lambda kind: first(_everything(kind)),
    ),
    (f"static T FindAnyObjectByType<T>() {_OBJECT}", "An active one, or null.", lambda kind: first(_everything(kind))),
):
    base.add(_signature, _summary, _call)

asset = api.type("class ScriptableObject : UnityEngine.Object", "An asset that holds a program's data.", python=Asset)
asset.add("ScriptableObject()", "Use `CreateInstance`.", nothing)
asset.add(
    "static T CreateInstance<T>() where T : ScriptableObject", "Makes one.", lambda info: info.new(), described=True
)

game_object = api.type("sealed class GameObject : UnityEngine.Object", "A thing in a scene.", python=GameObject)
component = api.type("class Component : UnityEngine.Object", "A part of a GameObject.", python=objects.Component)
behaviour = api.type("class Behaviour : Component", "A component that can be turned off.", python=objects.Component)
script = api.type(
    "class MonoBehaviour : Behaviour", "The base of a program's components.", python=objects.MonoBehaviour
)
script.add("MonoBehaviour()", "Use `AddComponent`.", nothing)
script.add("static void print(object message)", "Prints a line.", logging("Log"))


script.member("Coroutine StartCoroutine(System.Collections.IEnumerator routine)")(objects.start_coroutine)


@script.member("void StopCoroutine(Coroutine routine)", "void StopAllCoroutines()")
def _stop(this: Any, routine: Coroutine | None = None) -> None:
    """Ends what this behaviour has started."""
    for owner, each in running.session.coroutines:
        each.is_running &= not (owner is this and routine in (None, each))


def _set_enabled(this: Any, enabled: bool) -> None:
    this._enabled = enabled
    refresh(this)


behaviour.add("bool enabled { get; set; }", "Whether it gets `Update`.", lambda this: this._enabled, set=_set_enabled)


def _try_get(this: Any, kind: Any, place: Any) -> bool:
    store(place, found := first(components_on([owner_of(this)], kind)))
    return found is not None


def _declare_finding(owner: LibraryType, ending: str, where: str, search: Implementation) -> None:
    def find(this: Any, kind: Any) -> list[Any]:
        return components_on(search(owner_of(this)), kind)

    owner.add(f"T[] GetComponents{ending}<T>()", f"Each of this type {where}.", find, described=True)
    summary = f"The first of this type {where}, or null."
    owner.add(f"T GetComponent{ending}<T>()", summary, lambda this, kind: first(find(this, kind)), described=True)


for _owner in (game_object, component):
    for _ending, (_where, _search) in SEARCHES.items():
        _declare_finding(_owner, _ending, _where, _search)
    _owner.add(
        "bool TryGetComponent<T>(out T component)", "Gets a component, if it is there.", _try_get, described=True
    )
    _owner.add("GameObject gameObject { get; }", "The GameObject.", owner_of)
    _owner.add(
        "Transform transform { get; }", "Its position, rotation and scale.", lambda this: owner_of(this).transform
    )
    _owner.add("bool CompareTag(string tag)", "Whether it has this tag.", lambda this, tag: owner_of(this).tag == tag)


@game_object.member("T AddComponent<T>() where T : Component", described=True)
def add_component(this: GameObject, info: Any) -> Any:
    """Adds a new component, with the values that its fields are declared with."""
    if info.python is objects.Transform:
        return this.transform
    made = this.attach(info.python() if info.symbol.definition.library else info.new())
    for required in info.symbol.definition.attributes_named("RequireComponent"):
        needed = info.info_of(required.arguments[0])
        if not this.get_component(needed.python):
            add_component(this, needed)
    refresh(made)
    return made


@game_object.member("GameObject()", "GameObject(string name, params System.Type[] components)")
def _new(this: GameObject, name: str | None = None, components: Any = ()) -> None:
    """Makes an object at the origin."""
    GameObject.__init__(this, name)
    for info in components:
        add_component(this, info)


@game_object.member("void SetActive(bool value)")
def _set_active(this: GameObject, is_active: bool) -> None:
    """Turns it on or off, with all below it. In a scene's method, a root that is off stands for a prefab."""
    this.is_active = is_active
    refresh_all(this)


def _finding(field: str) -> Implementation:
    return lambda text: first([each for each in _everything(GameObject) if getattr(each, field) == text])


game_object.add("static GameObject Find(string name)", "An active object with this name, or null.", _finding("name"))
game_object.add(
    "static GameObject FindWithTag(string tag)", "An active object with this tag, or null.", _finding("tag")
)
game_object.add("bool activeSelf { get; }", "What `SetActive` last set.", lambda this: this.is_active)
game_object.add(
    "bool activeInHierarchy { get; }", "Whether it and all above are on.", lambda it: it.is_active_in_hierarchy
)
stored(game_object, "string tag", "A label to find it by.", "tag")
stored(game_object, "bool isStatic", "Whether it is marked as never moving.", "is_static")


def require_layer(layer: int) -> int:
    if not 0 <= layer < 32:
        raise ArgumentException(f"A layer is from 0 to 31, but this is {layer}.")
    return layer


game_object.add(
    "int layer { get; set; }",
    "Its layer, from 0 to 31.",
    lambda this: this.layer,
    set=lambda this, layer: setattr(this, "layer", require_layer(layer)),
)
