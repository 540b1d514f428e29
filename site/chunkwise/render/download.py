"""C# to take to Unity: the whole course as a project, one lesson to add to a project, or a project for a reader's code.

All three lay a lesson out under `Assets/` in the same way, beside the Editor scripts of `unity_assets/`, which build
its scene. The same course gives the same bytes.
"""

from __future__ import annotations

import io
import json
import re
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from chunkwise.course.model import Course, Exercise, Lesson

_ASSETS = Path(__file__).parent.parent / "unity_assets"
_BOOTSTRAP = "Assets/Chunkwise/OneWorldBootstrap.cs"
_NETCODE = "com.unity.netcode"
_ASSEMBLIES = {
    "com.unity.burst": ["Unity.Burst"],
    "com.unity.collections": ["Unity.Collections"],
    "com.unity.entities": [
        *("Unity.Entities", "Unity.Entities.Hybrid", "Unity.Scenes", "Unity.Transforms", "Unity.Transforms.Hybrid"),
        *("Unity.Mathematics.Extensions", "Unity.Mathematics.Extensions.Hybrid"),
    ],
    "com.unity.entities.graphics": ["Unity.Entities.Graphics"],
    "com.unity.inputsystem": ["Unity.InputSystem"],
    "com.unity.mathematics": ["Unity.Mathematics"],
    _NETCODE: ["Unity.NetCode", "Unity.NetCode.Authoring.Hybrid"],
    "com.unity.physics": ["Unity.Physics", "Unity.Physics.Hybrid"],
    "com.unity.transport": ["Unity.Networking.Transport"],
    "com.unity.ugui": ["UnityEngine.UI", "Unity.TextMeshPro"],
}
_UNTRIED = """\
This has not been opened in the Unity Editor. The lessons' C# is compiled by the course's own C# compiler, whose library
follows the source of Unity's packages. The scripts in Assets/Chunkwise use Unity's Editor API as its published source
declares it, and have never been run. If the menu fails, make the scene by hand from the [Chunkwise.Scene] method.
"""
_MENU = """\
The first time, the menu builds the scene, its SubScenes and its prefabs in a folder called Built, beside the code.
Later it opens that scene. Delete Built to build it again. Code without a [Chunkwise.Scene] method gets an empty scene.
Entities that have no mesh are not drawn: find them under Window > Entities > Hierarchy.
"""


def course_project(course: Course) -> bytes:
    """A project with every lesson that has files. Unity compiles only the one that was last chosen from its menu."""
    files = _project(course, course.title, "Choose a lesson from the Chunkwise menu, which compiles that one alone.")
    for lesson in course.lessons:
        if lesson.files:
            symbol = f"CHUNKWISE_{_identifier(lesson.slug).upper()}"
            files |= _lesson_assets(lesson, [symbol, *_network_symbols(lesson.files)])
            files[f"Assets/{lesson.slug}/{lesson.slug}.asmdef"] = _lesson_assembly(lesson, symbol, course.packages)
    return _zipped(files)


def exercise_project(course: Course, exercise: Exercise) -> bytes:
    """A project that lacks only the reader's code, which the page adds under `Assets/<download>/`."""
    name, solution = exercise.download, {"": exercise.versions[0].solutions[0].code}
    files = _project(course, f"{course.title}: {name}", f"Choose {name} from the Chunkwise menu.")
    return _zipped(files | _menu_item(name, name, "", _network_symbols(solution)))


def lesson_archive(lesson: Lesson) -> bytes:
    """One lesson's part of the project, to add to a project that the reader has."""
    has_scene = any("Chunkwise.Scene" in code for code in lesson.files.values())
    files = _shared_assets({}) | _lesson_assets(lesson, []) if has_scene else _code(lesson)
    # Not `Packages/manifest.json`: unpacking that over a project would drop all its other packages.
    pinned = {name: version for name, version in lesson.packages.items() if version}
    if pinned:
        files["packages.json"] = _json({"dependencies": pinned})
    lines = [lesson.title, ""]
    if lesson.packages:
        lines += ["Install these packages with Unity's Package Manager (+, then install by name):", ""]
        lines += [f"    {name} {version}".rstrip() for name, version in lesson.packages.items()]
        if pinned:
            lines += ["", "packages.json has the versions in the form that Packages/manifest.json takes."]
        lines.append("")
    lines.append(f"Copy the folder Assets/{lesson.slug} into your project's Assets folder.")
    if has_scene:
        lines += ["Copy Assets/Chunkwise too, and choose the lesson from the Chunkwise menu.", "", _MENU, _UNTRIED]
    return _zipped(files | {"README.txt": "\n".join(lines).rstrip() + "\n"})


def _project(course: Course, title: str, choosing: str) -> dict[str, str]:
    steps = f"""\
{title}

1. Unpack this archive into an empty folder.
2. In Unity Hub, choose Add, then that folder. It is made for Unity {course.unity}.
3. {choosing}
4. Press Play.
"""
    return _shared_assets(course.packages) | {
        "Packages/manifest.json": _json({"dependencies": dict(sorted(course.packages.items()))}),
        "ProjectSettings/ProjectVersion.txt": f"m_EditorVersion: {course.unity}\n",
        "README.txt": "\n".join([steps, _MENU, _UNTRIED]),
    }


def _shared_assets(packages: Mapping[str, str]) -> dict[str, str]:
    """The attribute, and the Editor's scripts. Unity passes over a reference to an assembly that is not installed."""
    files = {
        f"Assets/Chunkwise/{path.relative_to(_ASSETS).as_posix()}": path.read_text(encoding="utf-8")
        for path in sorted(_ASSETS.rglob("*.cs"))
    }
    if _NETCODE not in packages:
        del files[_BOOTSTRAP]
    optional = {"com.unity.render-pipelines.universal": "HAS_URP", "com.unity.ugui": "HAS_UGUI"}
    defines = {"versionDefines": [{"name": name, "expression": "", "define": each} for name, each in optional.items()]}
    rendering = ["Unity.RenderPipelines.Core.Runtime", "Unity.RenderPipelines.Universal.Runtime"]
    both = [
        "Unity.Burst",
        "Unity.Collections",
        "Unity.Mathematics",
        *_ASSEMBLIES["com.unity.entities"],
        "UnityEngine.UI",
    ]
    game = {"name": "Chunkwise", "references": [*both, "Unity.NetCode"]}
    editor = {
        "name": "Chunkwise.Editor",
        "references": ["Chunkwise", *both, *rendering],
        "includePlatforms": ["Editor"],
    }
    return files | {
        "Assets/Chunkwise/Chunkwise.asmdef": _json({**game, **defines}),
        "Assets/Chunkwise/Editor/Chunkwise.Editor.asmdef": _json({**editor, **defines}),
    }


def _code(lesson: Lesson) -> dict[str, str]:
    files: dict[str, str] = {}
    for name, code in lesson.files.items():
        if name.endswith(".cs") and re.search("MonoBehaviour|ScriptableObject", code):
            from minidots.csharp.editing import script_files  # Most courses are spared importing the compiler.

            files |= script_files(name, code)
        else:
            files[name] = code
    return {f"Assets/{lesson.slug}/{name}": code for name, code in files.items()}


def _lesson_assets(lesson: Lesson, symbols: Sequence[str]) -> dict[str, str]:
    scenes = "\n".join(code for code in lesson.files.values() if "Chunkwise.Scene" in code)
    spaces = set(re.findall(r"^namespace ([\w.]+)", scenes, re.MULTILINE))
    space = spaces.pop() if len(spaces) == 1 else ""
    return _code(lesson) | _menu_item(f"{lesson.number:02} {lesson.title}", lesson.slug, space, symbols)


def _menu_item(label: str, folder: str, space: str, symbols: Sequence[str]) -> dict[str, str]:
    # In a menu's path, a slash opens a submenu, and a word that starts with one of the other signs is a shortcut.
    path = "Chunkwise/" + re.sub(r"/|(?<!\S)[%#&^_]+", "-", label)
    name = f"Menu_{_identifier(folder)}"
    arguments = ", ".join(map(json.dumps, (folder, space, ";".join(symbols))))
    code = f"""\
namespace Chunkwise
{{
    static class {name}
    {{
        [UnityEditor.MenuItem({json.dumps(path)})]
        static void Open() => LessonSwitch.Open({arguments});
    }}
}}
"""
    return {f"Assets/Chunkwise/Editor/Menu/{name}.cs": code}


def _lesson_assembly(lesson: Lesson, symbol: str, packages: Mapping[str, str]) -> str:
    references = ["Chunkwise", *(name for package in packages for name in _ASSEMBLIES.get(package, ()))]
    assembly: dict[str, object] = {"name": f"Lesson.{_identifier(lesson.slug)}", "references": references}
    constraints = [symbol]
    if any("NUnit.Framework" in code for code in lesson.files.values()):
        references.append("UnityEngine.TestRunner")
        constraints.append("UNITY_INCLUDE_TESTS")
        assembly |= {"overrideReferences": True, "precompiledReferences": ["nunit.framework.dll"]}
    return _json(assembly | {"defineConstraints": constraints})


def _network_symbols(files: Mapping[str, str]) -> list[str]:
    return ["CHUNKWISE_NETWORKED"] if any("Unity.NetCode" in code for code in files.values()) else []


def _identifier(name: str) -> str:
    return re.sub(r"\W", "_", name)


def _json(value: object) -> str:
    return json.dumps(value, indent=2) + "\n"


def _zipped(files: Mapping[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
