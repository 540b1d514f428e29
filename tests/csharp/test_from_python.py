"""A compiled program's types, used from Python."""

import pytest

from minidots import csharp
from minidots.values import Cell

SOURCE = """
namespace Game
{
    public enum Team { Red, Blue = 5 }
    public struct Score { int points; public int Doubled => points * 2; public void Add(int n) => points += n; }
    public class Animal
    {
        public const int Legs = 4;
        public string Name { get; }
        public Animal(string name) => Name = name;
        public virtual string Speak() => $"{Name} is silent";
    }
    public static class Maths
    {
        public static int Half(int x) => x / 2;
        public static string Kind(int x) => "int";
        public static string Kind(string x) => "string";
        public static float Same(float x) => x;
        public static void Grow(ref int x) => x++;
        public static int Fail() => (new int[0])[1];
    }
}
namespace Editor { public class Animal { } }
"""


@pytest.fixture(scope="module")
def program():
    return csharp.compile({"Game.cs": SOURCE})


def test_static_methods_take_csharps_types(program):
    maths, count = program.Maths, Cell(1)
    maths.Grow(count)
    assert (maths.Half(-7), maths.Kind(1), maths.Kind("a"), count.value) == (-3, "int", "string", 2)
    assert maths.Same(0.1) == 0.10000000149011612
    with pytest.raises(TypeError, match=r"fit none of: .*Half"):
        maths.Half()


def test_enums_structs_and_classes(program):
    score, animal = Cell(program.Score()), program["Game.Animal"]("Rex")
    program.Score.Add(score, 4)
    assert (program.Team.Blue, score.value.Doubled) == (5, 8)
    with pytest.raises(TypeError, match="changes its struct, and this one is a copy"):
        score.value.Add(1)
    assert (animal.Legs, animal.Name, animal.Speak()) == (4, "Rex", "Rex is silent")


def test_an_unclear_name_lists_the_choices(program):
    with pytest.raises(KeyError, match=r"several types called 'Animal'\. It has: Game\.Animal, Editor\.Animal"):
        program["Animal"]
    with pytest.raises(AttributeError, match="no type called 'Plant'"):
        _ = program.Plant


def test_an_exception_has_its_csharp_name_and_line(program):
    with pytest.raises(csharp.RunError, match=r"Maths\.Fail in Game\.cs:line 20") as raised, program.running():
        program.Maths.Fail()
    assert raised.value.name == "IndexOutOfRangeException"


def test_optional_arguments_may_be_left_out():
    sums = csharp.compile(
        "public class A { public static float F(int a, float b = 0.5f, bool c = default) => a + b; }"
    ).A
    assert (sums.F(1), sums.F(1, 2)) == (1.5, 3)


@pytest.mark.parametrize("given", [b"class A { }", ["class A { }"], {"A.cs": b"class A { }"}, None])
def test_anything_but_text_is_refused_by_name(given):
    with pytest.raises(TypeError, match="as one str"):
        csharp.compile(given)
