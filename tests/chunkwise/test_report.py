"""`chunkwise report`, on the course at `tests/fixtures/practice`."""

import csv
import io
import json
import re
import shlex
import shutil
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from support.practice import COURSE, write_typed_course

from chunkwise.cli import main
from chunkwise.course import load_course
from chunkwise.render.quiz import question_key

ROOT = Path(__file__).parents[2]
COLUMNS = ["moves", "costs", "bytes", "shape", "steps", "frame", "loop", "double-it"]
RIGHT = {"moves": [1], "costs": [0, 2], "bytes": "16.384", "shape": "archetype", "steps": [0, 1, 2, 3]}


def hand_in(learner="Ada", answers=RIGHT, *, at=1000, folder=COURSE, **records):
    """Every answer in it claims to be right."""
    course = load_course(folder)
    keys = {quiz.id: question_key(quiz) for lesson in course.lessons for quiz in lesson.quizzes}
    records["answer"] = {id: {"key": keys[id], "given": given, "right": True, "at": 1} for id, given in answers.items()}
    progress = {"format": "chunkwise-progress", "version": 2, "course": course.id, "records": records}
    return {"format": "chunkwise-hand-in", "version": 1, "learner": learner, "at": at, "progress": progress}


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return data.getvalue()


@pytest.fixture
def report(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def report(files, course=COURSE, paths=("in",)):
        for name, content in files.items():
            Path("in", name).parent.mkdir(parents=True, exist_ok=True)
            Path("in", name).write_bytes(as_bytes(content))
        assert main(["report", *paths, "--course", str(course), "--csv", "out/a.csv", "--html", "out/a.html"]) == 0
        data = Path("out/a.csv").read_bytes()
        rows = {row.pop("learner"): row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}
        page = BeautifulSoup(Path("out/a.html").read_bytes(), "html.parser")
        text = " ".join(page.main.get_text(" ").split())
        return SimpleNamespace(data=data, rows=rows, page=page, text=text, said=capsys.readouterr().err)

    return report


def test_the_grade_book_and_the_page_sum_up_a_class(report):
    wrong = {"moves": [0], "costs": [0, 1], "bytes": "16,000", "steps": [1, 0, 2, 3]}
    both = {
        "double-it": {"result": "failed", "code": "x * x", "at": 1},
        "double-it@csharp": {"result": "passed", "code": "x + x;", "at": 1},
    }
    made = report(
        {
            "1.json": hand_in("Zoë", result=both, draft={"double-it": {"code": "later", "at": 2}}),
            "2.json": hand_in("Émile", wrong, result={"double-it": both["double-it"]}),
            "3.json": hand_in("Fay", {"moves": [0]}, draft={"double-it": {"code": "begun", "at": 2}}),
        }
    )
    lines = [",".join(["learner", *COLUMNS]), "Émile,0,0,0,,0,,,0", "Fay,0,,,,,,,", "Zoë,1,1,1,1,1,,,1", ""]
    assert made.data == "\r\n".join(lines).encode("utf-8-sig")
    assert made.said == ""
    assert "Zoë 5/7 Q 1/1 E 5/5 Q – 1/1 E" in made.text
    first = " ".join(made.page.article.get_text(" ").split())
    assert first.endswith(
        "2 of 3 missed it. The right answer: Adding a tag Learners Wrong answer 2 Writing its position"
    )
    for words in ("self-reported", "1 Disabling a component 1 Left out: Removing a component", "1 16000"):
        assert words in made.text
    assert "1 The steps in the order 2, 1, 3, 4" in made.text
    assert [code.text for code in made.page.select("pre")] == ["x * x", "begun", "x + x;", "x * x", "later"]


@pytest.mark.parametrize(
    ("edits", "name", "given", "cell"),
    [
        ({"[ ] Writing": "[x] Writing", "[x] Adding a tag": "[ ] Adding a tag"}, "moves", [0], "1"),
        ({"[ ] Writing": "[x] Writing", "[x] Adding a tag": "[ ] Adding a tag"}, "moves", [1], "0"),
        ({"- [ ] Writing": "- [ ] Naming it\n- [ ] Writing"}, "moves", [1], "1"),
        ({"Adding a tag": "Giving it a tag"}, "moves", [1], "1"),
        ({"- [ ] Writing its position\n  > A write leaves its shape alone.\n": ""}, "moves", [0], "0"),
        ({"[ ] Writing": "[x] Writing", "[x] Adding a tag": "[ ] Naming it"}, "moves", [1], ""),
        ({"quiz moves": "quiz moves rev=2"}, "moves", [1], ""),
        ({"[x] 16,384": "[x] 8192"}, "bytes", "8,192", "1"),
        ({"[x] 16,384": "[x] 8192"}, "bytes", "16384", "0"),
        ({"bytes type=number": "bytes type=text"}, "bytes", "16,384", ""),
        ({"Find a block\n2. Copy the entity": "Copy the entity\n2. Find a block"}, "steps", [1, 0, 2, 3], "1"),
        ({"Fill the gap": "Close the gap"}, "steps", [0, 1, 2, 3], "1"),
        ({"4. Update the index\n": ""}, "steps", [0, 1, 2, 3], ""),
    ],
)
def test_answers_are_marked_against_todays_key(report, tmp_path, edits, name, given, cell):
    lesson = shutil.copytree(COURSE, tmp_path / "course") / "lessons/01-storage.md"
    for old, new in edits.items():
        lesson.write_text(lesson.read_text().replace(old, new))
    made = report({"a.json": hand_in(answers={name: given})}, tmp_path / "course")
    assert made.rows["Ada"][name] == cell
    assert ("has changed since it was answered" in made.text) == (cell == "")


def test_typed_answers_are_marked_as_the_page_marks_them(report, tmp_path):
    cases = write_typed_course(tmp_path)
    made = report({"a.json": hand_in(answers={name: typed for name, typed, _ in cases}, folder=tmp_path)}, tmp_path)
    assert [(name, typed, made.rows["Ada"][name] == "1") for name, typed, _ in cases] == cases


def test_names_and_code_stay_text_and_no_code_is_run(report, tmp_path):
    markup = '</pre><script>alert(1)</script><img src="x">{{ 7 * 7 }}'
    code = f"open({str(tmp_path / 'ran')!r}, 'w')\n# {markup} \ud83d"
    names = {
        "=1+1": "'=1+1",
        "\t@SUM(A1)": "'@SUM(A1)",
        "-2": "'-2",
        "a;+1": "a;'+1",
        "007": "'007",
        "3/4": "'3/4",
        "20301234": "20301234",
        'O\'Neil-Li, "Jo"\r\n\x1b\u202e李 \ud83d': 'O\'Neil-Li, "Jo" 李',
        markup: markup,
    }
    work = {"answers": {"shape": markup}, "draft": {"double-it": {"code": code, "at": 1}}}
    made = report({f"{number}.json": hand_in(name, **work) for number, name in enumerate(names)})
    assert set(made.rows) == set(names.values())
    assert made.page.select("script, img, [src], a:not([href^='#'])") == []
    assert made.page.pre.text == code.replace("\ud83d", "?")
    assert not (tmp_path / "ran").exists()


def test_bad_files_are_named_and_skipped_and_the_rest_are_reported(report):
    good = hand_in()
    inner = good["progress"]
    corrupt = zipped({"a.json": hand_in("Corrupt")}, zipfile.ZIP_STORED).replace(b"Corrupt", b"Changed")
    bad = {
        "empty.json": (b"", "is empty"),
        "cut.json": (as_bytes(good)[:-20], "damaged"),
        "deep.json": (b"[" * 200_000, "damaged"),
        "essay.pdf": (b"%PDF-1.7\n\xe2\xe3", "not a hand-in"),
        "list.json": ([good], "not a Chunkwise"),
        "other.json": (good | {"progress": inner | {"course": "cookery\x1b"}}, "another course, “cookery ”"),
        "newer.json": (good | {"version": 2}, "newer version"),
        "newer-inside.json": (good | {"progress": inner | {"version": 3}}, "newer version"),
        "time.json": (good | {"at": float("nan")}, "“at” cannot be read"),
        "name.json": (good | {"learner": ["Ada"]}, "“learner” cannot be read"),
        "place.json": (hand_in(answers={"moves": [9]}), "“records/answer/moves” cannot be read"),
        "type.json": (hand_in(answers={"moves": "1"}), "“records/answer/moves” cannot be read"),
        "huge.json": (b" " * 20_000_001, "20 MB"),
        "huge.zip": (zipped({"a.json": b" " * 20_000_001}), "20 MB"),
        "cut.zip": (zipped({"a.json": good})[:-30], "damaged zip"),
        "corrupt.zip": (corrupt, "damaged inside its zip"),
        "method.zip": (zipped({"a.json": good}, zipfile.ZIP_BZIP2), "Unpack the zip first"),
        "nested.zip": (zipped({"a.zip": zipped({"b.zip": zipped({})})}), "inside two others"),
        "project.zip": (zipped({"a.zip": zipped({f"{n}.cs": b"" for n in range(101)})}), "far more than a hand-in"),
    }
    made = report({"good.json": good} | {name: content for name, (content, _) in bad.items()})
    assert list(made.rows) == ["Ada"]
    assert len(made.said.splitlines()) == len(bad)
    for name, (_, cause) in bad.items():
        (line,) = (line for line in made.said.splitlines() if re.match(rf"Skipped in.{name}[:/]", line))
        assert cause in line
        assert line in made.text


def test_a_platforms_zip_is_read_with_exports_uploaded_zips_and_repeats(report):
    export = (COURSE / "exported-1.json").read_bytes()
    files = {
        "Ada Byron_11_assignsubmission_file/new.json": hand_in("Ada Byron", at=2000),
        "Ada Byron_11_assignsubmission_file/old.json": hand_in(" ada  BYRON", {"moves": [0]}),
        "Bo Li_12_assignsubmission_file/practice-progress-2030-01-01.json": export,
        "cy_13_99_practice-progress-2030-01-01 (1).json": export,
        "di\\practice-progress-2030-01-01.json": export,
        "../upload.zip": zipped({"work/a.json": hand_in("Eve"), "__MACOSX/work/._a.json": b"\0"}),
        ".DS_Store": b"\0",
    }
    made = report({"class.zip": zipped(files)}, paths=["in/class.zip", "in"])
    assert list(made.rows) == ["Ada Byron", "Bo Li", "cy_13_99", "di", "Eve"]
    assert made.rows["Ada Byron"]["moves"] == "1"
    assert list(made.rows["Bo Li"].values()) == ["0", "", "1", "", "0", "1", "", "1"]
    assert "Skipped" not in made.said
    for said in (made.said, made.text):
        assert len(re.findall(r"new\.json, counts in place of .*?old\.json", said)) == 1
    assert "✓ Passed · Python def double(x): return x + x" in made.text


def test_nameless_files_of_one_name_in_two_folders_are_two_learners(report):
    export = hand_in()["progress"]
    made = report({"ada/work.json": export, "bo/work.json": export}, paths=["in/ada", "in/bo/work.json"])
    assert list(made.rows) == ["ada/work", "bo/work"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_hand_in_saved_again_on_windows_reads_the_same(report, encoding):
    text = json.dumps(hand_in("Zoë 李"), indent=1, ensure_ascii=False)
    clean = report({"a.json": text.encode()})
    saved = report({"a.json": text.replace("\n", "\r\n").encode(encoding)})
    assert (saved.data, saved.text) == (clean.data, clean.text)


def test_a_draft_lesson_has_columns_once_someone_has_worked_on_it(report, tmp_path):
    lesson = shutil.copytree(COURSE, tmp_path / "course") / "lessons/02-speed.md"
    lesson.write_text("---\ndraft: true\n---\n" + lesson.read_text())
    assert "frame" not in report({"a.json": hand_in()}, tmp_path / "course").rows["Ada"]
    assert report({"a.json": hand_in(answers={"frame": "16,7"})}, tmp_path / "course").rows["Ada"]["frame"] == "1"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing"], "There is no missing"),
        (["a.json"], "Found no hand-in for the course “unity-dots”"),
        (["a.json", "--course", "missing"], "error"),
        (["a.json", "--course", str(COURSE), "--csv", "."], "cannot be written"),
    ],
)
def test_without_a_report_the_command_fails_with_the_cause(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    Path("a.json").write_bytes(as_bytes(hand_in()))
    assert main(["report", *arguments]) == 1
    assert cause in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["a.json"]


def test_the_manual_leads_from_an_empty_folder_to_a_report(tmp_path, monkeypatch, assets):
    monkeypatch.chdir(tmp_path)
    manual = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    for line in "".join(re.findall(r"(?s)```sh\n(.*?)```", manual)).splitlines():
        command, *arguments = shlex.split(line)
        if command == "cd":
            monkeypatch.chdir(*arguments)
            continue
        if arguments[0] == "report":
            Path("hand-ins").mkdir()
            Path("hand-ins/a.json").write_bytes(as_bytes(hand_in(answers={}, folder=Path.cwd())))
        assert main(arguments) == 0
    assert Path("grades.csv").read_text(encoding="utf-8-sig").splitlines()[1].startswith("Ada,")
    assert "Ada" in Path("report.html").read_text(encoding="utf-8")
