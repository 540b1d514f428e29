"""`chunkwise run`, as a shell sees it."""

import pytest

from chunkwise.cli import main

HELLO = 'using System;\nclass P {\n\tstatic void Main() {\n\t\tConsole.WriteLine($"Grüße {7 / 2}");\n\t}\n}\n'


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(files, *options):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        status = main(["run", *(options or files)])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_file_runs_however_it_was_saved(run, encoding, line_end):
    assert run({"A.cs": HELLO.replace("\n", line_end).encode(encoding)}) == (0, "Grüße 3\n", "")


def test_check_only_compiles(run):
    assert run({"A.cs": HELLO}, "A.cs", "--check") == (0, "", "")


def test_errors_of_all_files_go_to_standard_error(run):
    status, out, err = run({"A.cs": "class A { float x = 2.5; }", "B.cs": "\r\nclass B {\r\n  A a = 1;\r\n}"})
    assert (status, out) == (1, "")
    assert [line.split(": ")[:2] for line in err.splitlines()] == [
        ["A.cs(1,21)", "error CS0664"],
        ["B.cs(3,9)", "error CS0029"],
    ]


def test_an_exception_shows_only_csharp(run):
    source = "class P {\n static int At(int[] a) => a[3];\n"
    source += 'static void Main() {\n System.Console.Write("a");\n At(new int[1]); } }'
    assert run({"A.cs": source}) == (
        1,
        "a",
        "IndexOutOfRangeException: Index was outside the bounds of the array.\n"
        "  at P.At in A.cs:line 2\n  at P.Main in A.cs:line 5\n",
    )


def test_endless_recursion_is_named_in_a_few_lines(run):
    status, _, err = run({"A.cs": "class P { static void Main() => Main(); }"})
    assert status == 1
    assert err.startswith("StackOverflowException") and len(err.splitlines()) == 2


def test_main_gives_the_exit_status(run):
    assert run({"A.cs": "return 3;"})[0] == 3


def test_a_folder_stands_for_its_files_and_each_counts_once(run):
    files = {
        "game/A.cs": "class A { static void Main() => System.Console.Write(B.N); }",
        "game/B.cs": "class B { public const int N = 4; }",
    }
    assert run(files, "game", "game/B.cs") == (0, "4", "")


def test_a_warning_does_not_stop_the_run(run):
    status, out, err = run({"A.cs": "#warning Mind the gap\n" + HELLO})
    assert (status, out) == (0, "Grüße 3\n")
    assert "warning CS1030" in err


@pytest.mark.parametrize(
    ("files", "arguments", "words"),
    [
        ({}, ["Gone.cs"], "Gone.cs(1,1): error CW0140"),
        ({"empty/a.txt": ""}, ["empty"], "no .cs files"),
        ({"A.cs": "//" + "x" * 2_100_000}, [], "2 MB"),
        ({"A.cs": "//" + "x" * 1_100_000, "B.cs": "//" + "x" * 1_100_000}, [], "2 MB"),
    ],
)
def test_files_that_cannot_be_used_are_named(run, files, arguments, words):
    status, out, err = run(files, *arguments)
    assert (status, out) == (1, "")
    assert words in err


def test_frames_have_to_be_a_number(run, capsys):
    with pytest.raises(SystemExit):
        run({}, "A.cs", "--frames", "-1")
    assert "not a number of frames" in capsys.readouterr().err
