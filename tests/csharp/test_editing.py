"""What an editor is told about unfinished code. `‸` marks the cursor."""

import pytest

from minidots.csharp import editing

AROUND = """using System;
using System.Collections.Generic;
using Numbers = System.Collections.Generic.List<int>;
using static System.Math;

enum Side { Left, Right = 4 }
/// <summary>How hurt something is.</summary>
struct Health
{
    /// <summary>What is left.</summary>
    public int Points;
    int hidden;
    public bool IsDead => Points <= 0;
    public static Health Full() => default;
    public struct Part { }
}
static class More { public static int Twice(this Health health) => 2; public static int Other(this string s) => 1; }
class Game
{
    int score;
    void Play(Health health, List<Health> all, (int wins, float) record)
    {
        var side = Side.Left;
        // ...
        int later = 0;
    }
    // member
}
"""


def place(code, where="// ..."):
    source = AROUND.replace(where, code)
    return source.replace("‸", ""), source.index("‸")


def completions(code, where="// ..."):
    return {each.label: each for each in editing.complete(*place(code, where))}


@pytest.mark.parametrize(
    "code",
    [
        "health.‸",
        "health.Po‸",
        "health.P‸oi = 1;",
        "all[0].‸",
        "if (health.‸",
        "if (health.‸)",
        "Console.WriteLine(Max(1, health.‸",
        "foreach (var each in all) each.‸",
        "all.Find(each => each.‸)",
        'var text = $"{health.‸}";',
        "var made = new Health { ‸ };",
        "var made = new Health { Points = 1, ‸",
    ],
)
def test_completion_knows_the_type_before_the_cursor(code):
    found = completions(code)
    assert {"Points", "IsDead", "Twice"} <= found.keys()
    assert not {"hidden", "Full", "Other", "score"} & found.keys()


def test_a_completion_has_its_signature_and_sentence():
    assert completions("health.‸")["Points"][1:4] == ("property", "int Health.Points", "What is left.")
    assert completions("all.‸")["Add"][1:4] == (
        "method",
        "void List<Health>.Add(Health item)",
        "Adds an item at the end.",
    )


@pytest.mark.parametrize(
    ("code", "present", "absent"),
    [
        ("Health.‸", {"Full", "Part"}, {"Points", "Equals"}),
        ("Side.‸", {"Left", "Right"}, {"HasFlag"}),
        ("Math.‸", {"Sqrt", "PI"}, set()),
        ('"text".‸', {"Length", "Other"}, {"Join", "MemberwiseClone", "__Slice"}),
        ("record.‸", {"wins", "Item2"}, set()),
        ("System.‸", {"Console", "Collections", "Flags"}, {"List"}),
        ("‸", {"health", "side", "score", "Play", "Health", "Console", "Numbers", "Sqrt"}, {"later"}),
        ("var more = new List<‸", {"Health"}, {"side"}),
        ("Health.‸ part;", {"Part"}, {"Full"}),
    ],
)
def test_completion_lists_what_fits(code, present, absent):
    found = completions(code).keys()
    assert present <= found
    assert not absent & found


def test_a_type_that_needs_a_using_says_which():
    found = completions("public Str‸", "// member")
    assert (found["StringBuilder"].using, found["String"].using, found["Health"].using) == ("System.Text", None, None)


@pytest.mark.parametrize("code", ["// health.‸", 'var text = "health.‸";', "int ‸", "unknown.‸"])
def test_nothing_is_offered_where_no_known_name_can_stand(code):
    assert completions(code) == {}


@pytest.mark.parametrize(
    ("code", "signature", "summary"),
    [
        ("hea‸lth.Points = 1;", "Health health", "How hurt something is."),
        ("health.Poi‸nts = 1;", "int Health.Points", "What is left."),
        ("var made = new Health { Poi‸nts = 1 };", "int Health.Points", "What is left."),
        ("var de‸ad = health.IsDead;", "bool dead", "True or false."),
        ("var dead = health.IsDe‸ad;", "bool Health.IsDead { get; }", ""),
        ("Hea‸lth other;", "struct Health", "How hurt something is."),
        ("var most = M‸ax(1f, 2);", "float Math.Max(float a, float b)", "The larger of the two."),
        ("var list = new Li‸st<int>(4);", "new List(int capacity)", "Starts empty, or with these items."),
        ("side = Side.Ri‸ght;", "Side Side.Right = 4", ""),
        ("Console.Write(record.wi‸ns);", "int wins", "A whole number of 32 bits, with a sign."),
        ("int broken = ; all.Cl‸ear(1);", "void List<Health>.Clear()", "Removes every item."),
    ],
)
def test_hover_gives_the_signature_and_one_sentence(code, signature, summary):
    source, offset = place(code)
    found = editing.hover(source, offset)
    assert found[2:] == (signature, summary)
    assert found.start < offset < found.end


@pytest.mark.parametrize("code", ["unkn‸own = 1;", "var x = 1 ‸+ 2;", "// hea‸lth", "var w‸hat = unknown;"])
def test_hover_is_silent_about_what_it_does_not_know(code):
    assert editing.hover(*place(code)) is None


def test_marks_cover_the_word_at_fault_and_name_a_missing_using():
    source = "class A\n{\n    StringBuilder text;\n    float speed = 2.5;\n}"
    found = [(source[each.start : each.end], each.code, each.using) for each in editing.marks(source)]
    assert found == [("StringBuilder", "CS0246", "System.Text"), ("2.5", "CS0664", None)]


def test_a_missing_semicolon_is_marked_where_it_belongs():
    source = "class A\n{\n    int a = 1\n}"
    (mark,) = editing.marks(source)
    assert (mark.code, source[mark.start : mark.end]) == ("CS1002", "1")


def test_no_prefix_of_a_program_makes_the_editor_fail():
    for end in range(0, len(AROUND), 11):
        source = AROUND[:end]
        assert all(0 <= each.start <= each.end <= end for each in editing.marks(source))
        editing.complete(source, end)
        editing.hover(source, end)
