"""Valid C# that does not run here gets a CW code. These have no recording, since .NET accepts them or says more."""

import pytest
from csharp.oracle import ours

from minidots import csharp

USINGS = "using System; using System.Collections.Generic; using Unity.Entities; using Unity.Mathematics;\n"


def errors(text):
    with pytest.raises(csharp.CompileError) as refusal:
        csharp.compile(USINGS + text)
    return refusal.value.diagnostics


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("class A { async void F() { } }", "CW0110"),
        ("Action act = async () => { };", "CW0110"),
        ("var total = new[] { 1 }.Sum();", "CW0111"),
        ("var all = from x in new[] { 1 } select x;", "CW0111"),
        ("var fields = typeof(int).GetFields();", "CW0112"),
        ("unsafe { int* pointer; }", "CW0113"),
        ("unsafe { int a = 1; var pointer = &a; }", "CW0113"),
        ("unsafe { var numbers = stackalloc[] { 1 }; }", "CW0113"),
        ("unsafe { delegate*<ref int, void> call; }", "CW0113"),
        ("again: Console.WriteLine(); goto again;", "CW0114"),
        ("record Point(int X);", "CW0115"),
        ("var point = new { X = 1 };", "CW0116"),
        ("class A { event Action Hit { add { } remove { } } }", "CW0117"),
        ("var last = ^1;", "CW0118"),
        ("dynamic anything = 1;", "CW0119"),
        ("class A { static extern void F(); }", "CW0119"),
        ("unsafe { int size = sizeof(A); } struct A { int b; }", "CW0120"),
        ('var text = ""' + ".Trim()" * 300 + ";", "CW0131"),
        ("F<int>(); static void F<T>() => F<List<T>>();", "CW0132"),
        ("try { " * 30 + "} finally { Console.WriteLine(); }" * 30, "CW0133"),
        ('System.IO.File.Delete("a");', "CW0100"),
        ("Console.Beep();", "CW0100"),
        ("Array.Sort(new int[2], new float[2]);", "CW0100"),
        ("new List<int>().Reverse(0, 0);", "CW0100"),
        ("var most = new System.Text.StringBuilder().MaxCapacity;", "CW0100"),
        ("object pair = (1, 2); var isPair = pair is (1, 2);", "CW0100"),
        ("var skew = float2x3.zero;", "CW0100"),
        ("struct Node { BlobArray<Node> children; }", "CW0202"),
        ("partial class Heal : ISystem { public void OnUpdate(ref SystemState state) { } }", "CW0201"),
    ],
    ids=lambda value: value[:40],
)
def test_what_does_not_run_is_named(text, code):
    assert [(found.line, found.code) for found in errors(text)] == [(2, code)]


def test_overloads_of_nested_lambdas_are_given_up_in_time():
    overloads = "".join(f"static int F(Func<{kind}, int> f) => 0;" for kind in ("int", "long", "float", "string"))
    nested = "".join(f"F(x{depth} => x{depth}.Length + " for depth in range(12)) + "1" + ")" * 12
    assert [found.code for found in errors(f"class A {{ {overloads} int B = {nested}; }}")] == ["CW0130"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("class A : Unknown { int F() => inherited + this.other; }", "CS0246"),
        ("var (a, b) = unknown;", "CS0103"),
        ("var (a, b) = 1;", "CS8129"),
        ("Action<int> act = (string text) => { };", "CS1661"),
        ("public stuct Health { public int Value; }", "CS1014"),
    ],
)
def test_a_mistake_that_sets_off_several_of_roslyns_errors_gets_one(text, code):
    assert [found.code for found in errors(text)] == [code]


@pytest.mark.parametrize(
    ("statement", "fix"),
    [
        ("if (place == place) { }", "math.all"),
        ("var both = (place == place) && true;", "math.all"),
        ("var further = place * 0.5;", "'f'"),
        ("Hit copy = read;", ".ValueRO"),
        ("var more = read + 1;", ".ValueRO"),
        ("read.ValueRW.Damage = 1;", "RefRW<Hit>"),
        ("write.Damage = 1;", ".ValueRW.Damage"),
        ("hit.ValueRW.Damage = 1;", "leave out '.ValueRW'"),
        ("float3.zero = place;", "static and readonly"),
    ],
)
def test_an_error_about_unitys_types_says_the_fix(statement, fix):
    method = f"void F(float3 place, Hit hit, RefRO<Hit> read, RefRW<Hit> write) {{ {statement} }}"
    (error,) = errors(f"struct Hit : IComponentData {{ public int Damage; }} class A {{ {method} }}")
    assert fix in error.message


@pytest.mark.parametrize(
    ("text", "said"),
    [("var huge = new int[50_000_001];", "50,000,000"), ("int F(int n) => F(n + 1) + 1; F(0);", "StackOverflow")],
)
def test_a_run_past_a_limit_stops_with_its_name(text, said):
    with pytest.raises(csharp.RunError, match=said):
        ours.output_of(text)
