"""The scanner and the parser: the trees that they build, their errors and their limits."""

import re
import sys
from pathlib import Path

import pytest
from csharp.oracle.recordings import MISTAKES, PROGRAMS, errors_of, name_of, source_of

from minidots.csharp import syntax
from minidots.csharp.diagnostics import CompileError
from minidots.csharp.syntax import tree

EVERYTHING = Path(__file__).with_name("EveryConstruct.cs").read_text(encoding="utf-8")
SYNTAX_MISTAKES = [path for path in MISTAKES if path.parent.name == "syntax"]


def errors(text, **options):
    return [(found.line, found.code) for found in syntax.parse(text, **options).diagnostics]


def expression(text):
    unit = syntax.parse(f"x = {text};")
    assert unit.diagnostics == []
    return unit.statements[0].value.value


def shape(text):
    """The expression with each operation in brackets, and the class of each one that is no operator named."""

    def show(node):
        inside = tree.children(node)
        if isinstance(node, tree.Name | tree.Literal | tree.Type | tree.Variable) or not inside:
            return f"x = {text}"[node.start : node.end]
        if isinstance(node, tree.Argument | tree.Parenthesized | tree.ConstantPattern):
            return show(inside[0])
        return f"({getattr(node, 'operator', type(node).__name__)} {' '.join(map(show, inside))})"

    return show(expression(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a + b * c - d", "(- (+ a (* b c)) d)"),
        ("a || b && c | d ^ e & f == g < h << i", "(|| a (&& b (| c (^ d (& e (== f (< g (<< h i))))))))"),
        ("a ?? b ?? c", "(?? a (?? b c))"),
        ("a = b >>= c", "(= a (>>= b c))"),
        ("a ? b : c ? d : e", "(Conditional a b (Conditional c d e))"),
        ("a ? .5f : b?[0]", "(Conditional a .5f (ConditionalAccess b (Index ? 0)))"),
        ("f(a * b)", "(Call f (* a b))"),
        ("f(a < b, c > d)", "(Call f (< a b) (> c d))"),
        ("f(a<b, c>(d))", "(Call f (Call a<b, c> d))"),
        ("a < b >> c", "(< a (>> b c))"),
        ("F<A<B>>() > c", "(> (Call F<A<B>>) c)"),
        ("(a) - b", "(- a b)"),
        ("(int)-b", "(Cast int (- b))"),
        ("(a)(b)", "(Cast a b)"),
        ("(a)!b", "(Cast a (! b))"),
        ("(a)!.b", "(MemberAccess (! a) b)"),
        ("(a)[0]", "(Index a 0)"),
        ("(a * b, c)", "(Tuple (* a b) c)"),
        ("a is B ? c : d", "(Conditional (Is a B) c d)"),
        ("a as int? ?? b", "(?? (As a int?) b)"),
        ("a is B b && c", "(&& (Is a (TypePattern B b)) c)"),
        ("a is not 1 or > 2 and < 3", "(Is a (or (NotPattern 1) (and (> 2) (< 3))))"),
        ("a + b switch { c when d => e }", "(+ a (SwitchExpression b (SwitchArm c d e)))"),
        ("-a..^b", "(Range (- a) (^ b))"),
        ("a => b => a", "(Lambda a (Lambda b a))"),
        ("await + from * var", "(+ await (* from var))"),
    ],
)
def test_ambiguous_expressions_are_read_as_csharp_reads_them(text, expected):
    assert shape(text) == expected


@pytest.mark.parametrize(
    ("text", "value", "kind"),
    [
        ("2147483647", 2**31 - 1, "int"),
        ("0x8000_0000", 2**31, "uint"),
        ("4294967296", 2**32, "long"),
        ("0b11Lu", 3, "ulong"),
        ("0x1F", 31, "int"),
        ("0.1f", 0.10000000149011612, "float"),
        ("1e3", 1000.0, "double"),
        ("1.50m", "1.50", "decimal"),
        (r"'\u0041'", "A", "char"),
        (r'"a\t\\n"', "a\t\\n", "string"),
        ('@"a""\\\r\nb"', 'a"\\\nb', "string"),
    ],
)
def test_literals_are_decoded(text, value, kind):
    literal = expression(text)
    assert (literal.value, literal.type) == (value, kind)


def test_an_interpolated_string_has_text_and_holes():
    before, hole, after = expression('$"{{a}} {F("}"),-4:dd//MM}\\n"').parts
    assert (before, after, hole.format) == ("{a} ", "\n", "dd//MM")
    assert isinstance(hole.value, tree.Call)
    assert isinstance(hole.alignment, tree.Unary)


def test_one_file_has_every_kind_of_node_and_each_lies_inside_its_parent():
    unit = syntax.parse(EVERYTHING)
    assert unit.diagnostics == []
    kinds = {kind for kind in vars(tree).values() if isinstance(kind, type) and issubclass(kind, tree.Node)}
    never_built = {"Node", "Type", "Expression", "Pattern", "Statement", "Declaration", "ErrorExpression"}
    assert {kind.__name__ for kind in kinds - {type(node) for node in tree.walk(unit)}} == never_built
    for node in tree.walk(unit):
        for child in tree.children(node):
            assert (node.start <= child.start and child.end <= node.end) or isinstance(child, tree.Attribute), node


def test_a_declaration_is_placed_at_its_name_and_has_its_summary():
    text = '/// <summary>Counts <see cref="Hit"/>s\n/// &amp; more.</summary>\n[Tag]\npublic struct Score { }'
    (score,) = syntax.parse(text).members
    assert (score.line, score.column, score.summary) == (4, 15, "Counts Hits & more.")
    assert text[score.start : score.end] == "[Tag]\npublic struct Score { }"


def test_the_test_programs_have_no_syntax_error():
    valid = PROGRAMS + [path for path in MISTAKES if "syntax" not in name_of(path)]
    assert [name_of(path) for path in valid if errors(source_of(path))] == []


@pytest.mark.parametrize("path", SYNTAX_MISTAKES, ids=name_of)
def test_a_mistake_gets_one_error_with_roslyns_code_and_line(path):
    (error,) = errors(source_of(path))
    assert error in errors_of(path)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("x = 1_;", "CS1013"),
        ("x = 1e39f;", "CS0594"),
        ('x = @"a;', "CS1039"),
        ('x = $"a}";', "CS8086"),
        ('x = $"{}";', "CS1733"),
        ('x = $"\\q";', "CS1009"),
        ("x = a \x01;", "CS1056"),
        ("x = 1; # note", "CS1040"),
        ("x = a[];", "CS0443"),
        ("f(, 1);", "CS0839"),
        ("x = new int[2][3];", "CS0178"),
        ("x = from a in b;", "CS0742"),
        ("x = a is ;", "CS8504"),
        ("x = (a: 1);", "CS8124"),
        ("Foo foo(1);", "CS1528"),
        ("switch x { }", "CS8515"),
        ("switch (x) { y = 1; }", "CS1513"),
        ("class A { public public int B; }", "CS1004"),
        ("class A { A() : B() { } }", "CS1018"),
        ("class A { void F(int b[]) { } }", "CS1552"),
        ("class A { static A operator &&(A a, A b) => a; }", "CS1020"),
        ("class A { void F() { struct B { } } }", "CS1513"),
        ("class A { } x = 1;", "CS8803"),
        ("#error Stop.", "CS1029"),
        ("#define A 1", "CS1025"),
        ("x = 1;\n#define A", "CS1032"),
        ("#if A &&\n#endif", "CS1517"),
        ("#if A\n#else\n#else\n#endif", "CS1027"),
        ("#if true\n#region\n#endif", "CS1038"),
        ("x = a >>> 2;", "CS8773"),
        ("x = a is [1, 2];", "CS8773"),
        ("x = a is { B.C: 1 };", "CS8773"),
        ('x = "a"u8;', "CS8773"),
        ("f = int (int a) => a;", "CS8773"),
        ("class A { required int B; }", "CS8773"),
        ("class A { void F(scoped ref int b) { } }", "CS8773"),
        ("[Tag<int>] class A { }", "CS8773"),
    ],
)
def test_rarer_mistakes_get_one_error(text, code):
    assert [found for _, found in errors(text)] == [code]


def test_after_a_mistake_the_rest_is_read():
    unit = syntax.parse("struct A {\n int B C;\n void F() { x = ; y = 1; }\n int D; }\nstruct E { }")
    assert [found.line for found in unit.diagnostics] == [2, 3]
    assert [node.name for node in tree.walk(unit) if isinstance(node, tree.Name | tree.Declarator)] == ["y", "D"]
    assert len(unit.members) == 2


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: re.sub("(?m)^ +", "\t\xa0", text),
        str.rstrip,
    ],
    ids=["bom", "crlf", "cr", "tabs", "no final newline"],
)
def test_how_a_file_was_saved_makes_no_difference(save):
    plain, saved = syntax.parse(EVERYTHING), syntax.parse(save(EVERYTHING))
    assert repr(saved) == repr(plain)
    assert [node.line for node in tree.walk(saved)] == [node.line for node in tree.walk(plain)]


def test_symbols_choose_the_branch_and_a_warning_is_no_error():
    text = "#if A && !(B || C == true)\nclass First { }\n#elif B\nclass Second { }\n#else\n#warning None.\n#endif"
    assert [syntax.parse(text, symbols=given).members[0].name for given in (["A"], ["A", "B"])] == ["First", "Second"]
    assert [found.severity for found in syntax.parse(text).diagnostics] == ["warning"]


def test_a_fragment_mixes_members_and_statements():
    text = "struct A { }\nint b = 1;\npublic int C { get; }\nvoid D() { }\nusing E;\nusing var f = G();\nnew H().Run();"
    unit = syntax.parse(text, fragment=True)
    assert unit.diagnostics == []
    assert ([member.name for member in unit.members], len(unit.statements), len(unit.usings)) == (["A", "C", "D"], 3, 1)


def test_a_signature_needs_no_body():
    assert syntax.parse_signature("ref T At<T>(int i = 0) where T : unmanaged").name == "At"
    assert syntax.parse_signature("struct List<T> : IDisposable").bases[0].name == "IDisposable"
    with pytest.raises(CompileError):
        syntax.parse_signature("int A; int B")


NESTED = {
    "parentheses": lambda n: "x = " + "(" * n + "1" + ")" * n + ";",
    "calls": lambda n: "x = " + "f(1 + " * n + "1" + ")" * n + ";",
    "blocks": lambda n: "{" * n + "}" * n,
    "ifs": lambda n: "if (a) {" * n + "}" * n,
    "switches": lambda n: "switch (a) { case 1: " * n + "}" * n,
    "signs": lambda n: "x = " + "- " * n + "1;",
    "casts": lambda n: "x = " + "(int)" * n + "1;",
    "conditionals": lambda n: "x = " + "a ? b : " * n + "c;",
    "coalescing": lambda n: "x = " + "a ?? " * n + "c;",
    "lambdas": lambda n: "x = " + "a => " * n + "a;",
    "strings": lambda n: "x = " + '$"{' * n + "1" + '}"' * n + ";",
    "initialisers": lambda n: "x = " + "new A { B = " * n + "1" + "}" * n + ";",
    "patterns": lambda n: "x = a is " + "{ B: " * (n - 1) + "1" + "}" * (n - 1) + ";",
    "generics": lambda n: "A<" * n + "B" + ">" * n + " x;",
    "types": lambda n: "class A {" * n + "}" * n,
}


@pytest.mark.parametrize("make", NESTED.values(), ids=NESTED)
def test_nesting_past_the_limit_is_refused_by_name(make):
    assert errors(make(64)) == []
    for depth in (70, 5000):
        (refusal,) = syntax.parse(make(depth)).diagnostics
        assert (refusal.code, "limit of 64" in refusal.message) == ("CW0002", True)


def test_loops_size_and_errors_have_limits_too():
    assert errors("while (a) " * 16 + ";") == []
    assert errors("for (;;) " * 17 + ";") == [(1, "CW0003")]
    assert errors("//" + "é" * 2**20) == [(1, "CW0001")]
    assert errors("x = ;\n" * 500)[-2:] == [(100, "CS1525"), (101, "CW0004")]


LONG = {
    "sum": lambda n: "x = 1" + " + a * 2" * n + ";",
    "else if": lambda n: "if (a) { }" + " else if (a) { }" * n,
    "call chain": lambda n: "x = a" + ".B<C>(1)" * n + ";",
    "comparisons": lambda n: "f(" + "a < b, " * n + "c);",
    "members": lambda n: "class A {" + "int F(int a) => (a); " * n + "}",
    "unclosed": lambda n: "class A { void F() {" + "f(g(; " * n,
    "modifiers": lambda n: "public async " * n,
    "attributes": lambda n: "[A] " * n + "int",
    "case": lambda n: "switch (a) {" + " case A.B: " * n + "}",
}


def steps(text):
    """How many lines of Python it takes to parse this. Unlike a time, it is the same on a busy machine."""
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        syntax.parse(text)
    finally:
        sys.settrace(before)
    return count


@pytest.mark.parametrize("make", LONG.values(), ids=LONG)
def test_ten_times_the_text_is_ten_times_the_work_and_needs_no_recursion(make):
    assert steps(make(1200)) < 13 * steps(make(120))
