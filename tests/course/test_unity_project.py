"""The project that readers take to Unity. Nothing here runs Unity, so this is all that can be known without it."""

import io
import json
import re
import tomllib
import zipfile
from collections import Counter

import pytest
from support.lesson_rules import ROOT

from chunkwise.assets import load_assets
from chunkwise.course import load_course
from chunkwise.render.download import lesson_archive
from chunkwise.render.site import Site
from minidots import csharp
from minidots.csharp.editing import script_files
from minidots.csharp.syntax import parse, tree

COURSE = load_course(ROOT)
LESSONS = [lesson for lesson in COURSE.lessons if lesson.files]


def unpacked(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.fixture(scope="module")
def project():
    return unpacked(Site(COURSE, load_assets()).get("unity-project.zip").body)


def types_in(members, space=""):
    for member in members:
        if isinstance(member, tree.Namespace):
            yield from types_in(member.members, f"{space}{member.name}.")
        else:
            yield space + member.name, member


def test_the_manifest_is_the_courses_and_has_what_each_lesson_needs(project):
    settings = tomllib.loads((ROOT / "course.toml").read_text(encoding="utf-8"))
    manifest = json.loads(project["Packages/manifest.json"])["dependencies"]
    assert manifest == settings["packages"]
    assert all(lesson.packages.items() <= manifest.items() for lesson in LESSONS)
    assert project["ProjectSettings/ProjectVersion.txt"].startswith("m_EditorVersion: 6000.")
    assert "has not been opened in the Unity Editor" in project["README.txt"]


def test_every_file_is_csharp_9_no_two_types_share_a_name_and_each_behaviour_has_its_file(project):
    names = Counter()
    for name in (name for name in project if name.endswith(".cs")):
        unit = parse(project[name], name, ["HAS_URP", "HAS_UGUI"])
        assert not unit.diagnostics and not unit.statements, name
        for full_name, member in types_in(unit.members):
            names[full_name] += 1
            if {"MonoBehaviour", "ScriptableObject"} & {base.name for base in getattr(member, "bases", ())}:
                assert name.endswith(f"/{member.name}.cs")
    assert names["Chunkwise.SceneAttribute"] == 1
    assert [name for name, count in names.items() if count > 1] == []


def test_each_menu_item_turns_on_its_lesson_alone_and_netcode_only_where_it_is_used(project):
    items = [re.search(r"LessonSwitch.Open\((.*)\);", text) for name, text in project.items() if "/Menu/" in name]
    calls = {folder: symbols.split(";") for folder, _, symbols in (json.loads(f"[{item[1]}]") for item in items)}
    assemblies = {each.slug: json.loads(project[f"Assets/{each.slug}/{each.slug}.asmdef"]) for each in LESSONS}
    assert calls.keys() == assemblies.keys()
    for folder, symbols in calls.items():
        assert [slug for slug, each in assemblies.items() if each["defineConstraints"][0] in symbols] == [folder]
    assert {folder for folder in calls if "CHUNKWISE_NETWORKED" in calls[folder]} == {"netcode", "prediction"}


def test_a_lessons_own_download_has_the_projects_code_and_what_was_split_still_compiles(project):
    for lesson in LESSONS:
        own = unpacked(lesson_archive(lesson))
        code = {name: text for name, text in own.items() if name.startswith(f"Assets/{lesson.slug}/")}
        assert code.items() <= project.items() or any(each.download for each in lesson.exercises)
        assert ("Assets/Chunkwise/SceneAttribute.cs" in own) == ("[Chunkwise.Scene]" in "".join(code.values()))
        assert "Assets/Chunkwise/OneWorldBootstrap.cs" not in own
        if len(code) > len(lesson.files):
            csharp.compile(code)


def test_the_project_has_the_capstones_finished_game(project):
    game = {name: text for name, text in project.items() if name.startswith("Assets/porting/") and name.endswith(".cs")}
    assert "Assets/porting/Behaviours/HordeAuthoring.cs" in game
    assert csharp.compile(game).ScoreBridgeSystem


def test_splitting_keeps_usings_namespaces_comments_and_attributes():
    source = """using UnityEngine;
namespace Game { using Unity.Entities;
    struct Health : IComponentData { }

    // Spins.
    [DisallowMultipleComponent]
    class Spinner : Base { Entity owner; }
    class Base : UnityEngine.MonoBehaviour { } class Game : MonoBehaviour { }
}
class Settings : ScriptableObject { }
"""
    files = script_files("Game.cs", source)
    assert list(files) == ["Game.cs", "Behaviours/Spinner.cs", "Behaviours/Base.cs", "Behaviours/Settings.cs"]
    assert "    // Spins.\n    [DisallowMultipleComponent]\n    class Spinner" in files["Behaviours/Spinner.cs"]
    assert [name for name, _ in types_in(parse(files["Game.cs"]).members)] == ["Game.Health", "Game.Game"]
    csharp.compile(files)
    assert script_files("A.cs", "class B : MonoBehaviour {") == {"A.cs": "class B : MonoBehaviour {"}


@pytest.mark.parametrize(
    ("option", "language", "words"),
    [
        ("game", "csharp", "version of the Editor"),
        ("../up", "csharp", "names a folder"),
        ("game", "python", "has none"),
    ],
)
def test_a_download_that_cannot_be_made_is_reported(tmp_path, option, language, words):
    fences = "".join(f"```{language} {role}\nx = 1;\n```\n" for role in ("starter", "solution", "check"))
    (tmp_path / "lessons").mkdir()
    (tmp_path / "lessons/01-one.md").write_text(f"# One\n\n:::exercise a download={option}\nDo.\n\n{fences}:::\n")
    assert any(words in problem.message for problem in load_course(tmp_path).errors)
