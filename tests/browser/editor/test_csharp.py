"""C# on the page, from the first keystroke to the verdict. Each test is one journey, since workers start slowly."""

import json
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.audit import violations
from support.browser import allow_errors
from support.courses import static_host
from support.editors import Editor
from support.offline import NO_NETWORK, save_for_offline

from chunkwise.build import build_site
from chunkwise.course import load_course

COURSE = Path(__file__).parents[2] / "fixtures" / "csharp-course"
CSHARP, PYTHON = load_course(COURSE).lessons[0].exercises[0].versions
ENDLESS_JOB = """
using Unity.Burst; using Unity.Collections; using Unity.Jobs;
UnityEngine.Debug.Log("spinning");
new Spin { Count = new NativeArray<int>(1, Allocator.TempJob) }.Run();
[BurstCompile] struct Spin : IJob
{
    public NativeArray<int> Count;
    public void Execute() { while (Count[0] >= 0) Count[0] = (Count[0] + 1) % 7; }
}
"""


@pytest.fixture(scope="module")
def origin(serve_course):
    return serve_course(COURSE)


@pytest.fixture
def lesson(origin):
    return f"{origin}/lessons/systems/"


def language(editor):
    return editor.root.locator("select[name=language]")


def test_offline_an_answer_is_written_with_the_compilers_help_and_passes(page, assets, tmp_path):
    build_site(COURSE, tmp_path / "out")
    with static_host(tmp_path / "out") as url:
        page.goto(url)
        save_for_offline(page)
    allow_errors(page, NO_NETWORK)
    page.goto(f"{url}/lessons/systems/")
    editor, keyboard = Editor(page, "regenerate"), page.keyboard
    expect(editor.root.get_by_text("per_second says")).to_be_hidden()
    editor.paste("// 🧟\n" + CSHARP.wrong[0].code + "struct Place { LocalTransform Value; }")
    expect(editor.root.locator(".cm-lintRange-error")).to_have_text("LocalTransform")
    keyboard.press("F8")
    expect(editor.root.locator(".cm-tooltip a")).to_have_attribute("href", "/errors/#cs0246")
    assert violations(page) == []
    keyboard.press("Alt+Enter")
    expect(editor.content).to_contain_text("using Unity.Entities;using Unity.Transforms;")
    expect(editor.root.locator(".cm-lintRange")).to_have_count(0)

    editor.button("check").click()
    editor.expect_result("failed")
    expect(editor.output.locator("dd")).to_have_text(["14 +/- 0.001", "26"])
    expect(editor.root.locator(".inspector")).to_contain_text("3 entities")

    editor.content.get_by_text("+= rate").click()
    for key in ("End", "ArrowLeft"):
        keyboard.press(key)
    keyboard.type(" * SystemAPI.Time.")
    expect(editor.root.locator(".cm-completionLabel", has_text="ElapsedTime")).to_be_visible()
    expect(editor.root.get_by_role("listbox")).to_have_attribute("tabindex", "0")
    assert violations(page) == []
    keyboard.type("Del")
    editor.root.get_by_role("option", name="DeltaTime").click()
    keyboard.press("ControlOrMeta+i")
    expect(editor.root.locator(".cm-tooltip-hover code").first).to_contain_text("float TimeData.DeltaTime")
    keyboard.press("ControlOrMeta+Enter")
    editor.expect_output("Passed")

    language(editor).select_option("python")
    expect(editor.content).to_contain_text("def on_update")
    editor.paste("mine = 1")
    page.reload()
    expect(editor.root.get_by_text("per_second says")).to_be_visible()
    expect(editor.content).to_have_text("mine = 1")
    expect(editor.root.locator(".exercise-badge")).to_be_visible()
    language(editor).select_option("csharp")
    editor.button("playground").click()
    expect(Editor(page, "playground").content).to_contain_text("* SystemAPI.Time.DeltaTime;")


def test_work_in_python_from_the_first_release_is_found_at_once(page, lesson, origin):
    records = {
        "draft/regenerate": {"code": "mine = 1", "at": 1, "version": 1},
        "result/regenerate": {"result": "passed", "at": 2, "version": 1},
        "draft/playground": {"code": "mine = 2", "at": 1, "version": 1},
    }
    page.goto(origin)
    for key, record in records.items():
        page.evaluate("pair => localStorage.setItem(...pair)", [f"chunkwise/csharp-course/{key}", json.dumps(record)])
    page.goto(lesson)
    editor = Editor(page, "regenerate")
    editor.expect_result("passed")
    expect(editor.root.locator(".editor-code")).to_contain_text("mine = 1")
    expect(language(editor)).to_have_value("python")
    page.goto(f"{origin}/labs/playground/")
    expect(Editor(page, "playground").content).to_have_text("mine = 2")


def test_a_lessons_program_runs_and_goes_to_the_playground_and_to_a_file(page, lesson):
    page.goto(lesson)
    program = page.locator("[data-program]")
    program.get_by_role("button", name="Run").click()
    expect(program.locator("[data-output]")).to_contain_text("300 zombies")
    expect(program.locator(".inspector td").first).to_contain_text("Position (0, 0, 0)")
    program.get_by_role("link", name="Edit").click()
    playground = Editor(page, "playground")
    expect(playground.content).to_contain_text("struct SpawnSystem")
    expect(language(playground)).to_have_value("csharp")
    with page.expect_download() as saved:
        playground.button("save-file").click()
    assert saved.value.suggested_filename == "Playground.cs"
    assert saved.value.path().read_text().startswith("using Unity.Entities;\n")

    def open_file(name, data):
        playground.root.locator("[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})

    for number, encoding in enumerate(("utf-8-sig", "utf-16", "cp1252")):
        open_file("Game.cs", f"// café\r\nint x = {number};".encode(encoding))
        expect(playground.root.locator(".cm-line")).to_have_text(["// café", f"int x = {number};"])
    expect(playground.button("restore")).to_have_count(2)
    for name, data, refusal in (
        ("a.dll", b"", "not a code file"),
        ("a.cs", b"\0", "not text"),
        ("a.cs", b" " * 300_000, "200 KB"),
    ):
        open_file(name, data)
        playground.expect_output(refusal)
    expect(playground.content).to_contain_text("int x = 2;")


def test_a_game_is_steered_and_a_compiled_loop_is_stopped(page, origin):
    page.goto(f"{origin}/labs/playground/#example=sweeper@csharp")
    playground = Editor(page, "playground")
    expect(playground.content).to_contain_text("Steer with")
    playground.button("run").click()
    view = playground.root.locator(".playground-view")
    expect(view).to_contain_text("Score: 0")
    expect(playground.root.locator(".playground-stage")).to_be_focused()
    page.keyboard.down("ArrowLeft")
    expect(view).not_to_contain_text("Score: 0")
    page.keyboard.up("ArrowLeft")
    expect(playground.root.locator(".inspector td").first).to_contain_text("Position (-")

    playground.submit(ENDLESS_JOB, "run")
    playground.expect_output("spinning")
    playground.button("stop").click()
    playground.expect_result("stopped")


def test_the_readers_own_code_downloads_as_a_unity_project(page, lesson):
    page.goto(lesson)
    editor = Editor(page, "stun-all")
    editor.paste("using UnityEngine;\nstruct Mine { } // Größe 🧟\nclass Spinner : MonoBehaviour { }")
    with page.expect_download(timeout=120_000) as saving:
        editor.root.get_by_role("button", name="Download for Unity").click()
    assert saving.value.suggested_filename == "my-game.zip"
    with zipfile.ZipFile(saving.value.path()) as project:
        assert project.read("Assets/my-game/Game.cs").decode() == "using UnityEngine;\nstruct Mine { } // Größe 🧟\n"
        assert b"class Spinner" in project.read("Assets/my-game/Behaviours/Spinner.cs")
        assert {"Packages/manifest.json", "Assets/Chunkwise/Editor/Menu/Menu_my_game.cs"} <= set(project.namelist())
    expect(editor.root.locator("[data-output]")).to_contain_text("Saved my-game.zip")
