"""NUnit's common `Assert` calls and its attributes, and the `Assert` that Unity offers to systems and jobs."""

import operator
from collections.abc import Callable
from typing import Any

from minidots.values import float32

from ..binding import builtin
from ..binding.hierarchy import supertypes
from ..binding.symbols import ArrayType
from ..declarations import Implementation, LibraryType, Namespace
from ..runtime import exceptions
from ..runtime.objects import Box, iterate, text_of
from ..runtime.types import NUMBER_CLASSES, box, info_for, type_of
from . import running
from ._declaring import attribute, constant

api, constraints = Namespace("NUnit.Framework"), Namespace("NUnit.Framework.Constraints")
for_jobs, for_scripts = Namespace("Unity.Assertions"), Namespace("UnityEngine.Assertions")
tools = Namespace("UnityEngine.TestTools")


class AssertionException(exceptions.Thrown):
    """An assertion failed."""


api.type("class AssertionException : System.Exception", "An assertion failed.", python=AssertionException)
api.type("delegate void TestDelegate()", "Code that a test expects to throw, or not to.")
attribute(api, "Test", "Marks a method as a test.", named=["string Description"])
attribute(api, "TestCase", "Runs a test with these arguments.", ["params object[] arguments"])
attribute(api, "Description", "Says what a test checks.", ["string description"])
attribute(tools, "UnityTest", "Marks a test that runs while the game plays. Each `yield return null` is one frame.")
attribute(api, "TestFixture", "Marks a class that has tests. It can be left out.")
attribute(api, "SetUp", "Runs before each test of its class.")
attribute(api, "TearDown", "Runs after each test of its class.")


def _plain(value: Any) -> Any:
    return value.value if isinstance(value, Box) else value


def _is_number(value: Any) -> bool:
    return isinstance(value, Box) and value.info.symbol in builtin.NUMBERS


def _type_of_element(value: Any) -> Any:
    number = next((kind for kind, cls in NUMBER_CLASSES.items() if type(value) is cls), None)
    return info_for(number) if number else type_of(value)


def _items(value: Any) -> list[Any] | None:
    """The elements of an array, a list or a native container, as objects. None for any other value."""
    if value is None or isinstance(value, str):
        return None
    info = type_of(value)
    declared = [member.type for each in supertypes(info.symbol) for member in each.members("<element>")]
    if not declared and not isinstance(value, list):
        return None
    if isinstance(value, list) and not info.arguments:  # An array that the library has made carries no type.
        return [each if each is None else box(each, _type_of_element(each)) for each in value]
    element = info.arguments[0] if isinstance(info.symbol, ArrayType) else info_for(declared[0])
    return [box(each, element) for each in iterate(value)]


def _shown(value: Any) -> str:
    if (items := _items(value)) is not None:
        return f"< {', '.join(map(_shown, items))} >"
    return "null" if value is None else f'"{value}"' if isinstance(value, str) else text_of(value)


def _are_equal(expected: Any, actual: Any, within: float = 0) -> bool:
    """As in NUnit, numbers of different types can be equal, and collections are compared element by element."""
    if _is_number(expected) and _is_number(actual):
        a, b = expected.value, actual.value
        return bool(a == b or abs(a - b) <= within or (a != a and b != b))
    first, second = _items(expected), _items(actual)
    if first is not None and second is not None:
        return len(first) == len(second) and all(_are_equal(*pair, within) for pair in zip(first, second, strict=True))
    return info_for(builtin.OBJECT).equals(expected, actual)


def _are_equivalent(expected: Any, actual: Any) -> bool:
    left = _items(actual) or []
    for item in _items(expected) or []:
        place = next((place for place, each in enumerate(left) if _are_equal(item, each)), None)
        if place is None:
            return False
        del left[place]
    return not left


class Constraint:
    """What `Is` makes: a test of a value, and the words for what it expects."""

    def __init__(self, expects: str, test: Callable[..., Any]) -> None:
        self.expects, self.test = expects, test

    def check(self, actual: Any, message: str | None = None) -> None:
        if not self.test(actual):
            lines = [message, f"Expected: {self.expects}", f"But was:  {_shown(actual)}"]
            raise AssertionException("\n".join(filter(None, lines)))

    def negated(self) -> "Constraint":
        return Constraint(f"not {self.expects}", lambda *given: not self.test(*given))

    def within(self, amount: Any) -> "Constraint":
        return Constraint(f"{self.expects} +/- {text_of(amount)}", lambda actual: self.test(actual, amount.value))


def _equal_to(expected: Any) -> Constraint:
    return Constraint(_shown(expected), lambda actual, within=0: _are_equal(expected, actual, within))


def _ordered(words: str, test: Implementation) -> Callable[[Any], Constraint]:
    return lambda bound: Constraint(f"{words} {_shown(bound)}", lambda actual: test(_plain(actual), _plain(bound)))


_TRUE = Constraint("True", lambda actual: _plain(actual) is True)
_FALSE = Constraint("False", lambda actual: _plain(actual) is False)
_NULL = Constraint("null", lambda actual: actual is None)
_EMPTY = Constraint("<empty>", lambda actual: actual == "" or _items(actual) == [])
_ZERO = Constraint("0", lambda actual: _is_number(actual) and actual.value == 0)
_FIXED = {"True": _TRUE, "False": _FALSE, "Null": _NULL, "Empty": _EMPTY, "Zero": _ZERO}
_MADE: dict[str, Callable[..., Constraint]] = {
    "EqualTo": _equal_to,
    "SameAs": lambda expected: Constraint(f"same as {_shown(expected)}", lambda actual: actual is expected),
    "EquivalentTo": lambda expected: Constraint(
        f"{_shown(expected)}, in any order", lambda x: _are_equivalent(expected, x)
    ),
    "GreaterThan": _ordered("greater than", operator.gt),
    "GreaterThanOrEqualTo": _ordered("greater than or equal to", operator.ge),
    "LessThan": _ordered("less than", operator.lt),
    "LessThanOrEqualTo": _ordered("less than or equal to", operator.le),
}


def _in_range(low: Any, high: Any) -> Constraint:
    return Constraint(f"from {_shown(low)} to {_shown(high)}", lambda x: _plain(low) <= _plain(x) <= _plain(high))


constraint = constraints.type("class Constraint", "A test of a value, for `Assert.That`.", python=Constraint)
equality = constraints.type("class EqualConstraint : Constraint", "A test for equality.", python=Constraint)
equality.add("Constraint Within(object amount)", "Allows numbers to differ by this much.", Constraint.within)
tests = api.type("static class Is", "Makes tests for `Assert.That`.")
opposites = constraints.type("class ConstraintExpression", "Makes the opposites of the tests in `Is`.")
tests.add("static ConstraintExpression Not { get; }", "Turns the test that follows round.", constant("not"))


def _declare_test(signature: str, summary: str, make: Callable[..., Constraint]) -> None:
    tests.add(f"static {signature}", summary, make)
    opposites.add(signature, summary, lambda this, *given: make(*given).negated())


for _name, _fixed in _FIXED.items():
    _declare_test(f"Constraint {_name} {{ get; }}", f"Expects {_fixed.expects}.", constant(_fixed))
for _name, _make in _MADE.items():
    _kind = "EqualConstraint" if _name == "EqualTo" else "Constraint"
    _declare_test(f"{_kind} {_name}(object expected)", "Compares with this value.", _make)
_declare_test(
    "Constraint InRange(object from, object to)", "Expects a value between the two, or equal to one.", _in_range
)

asserts = api.type("static class Assert", "Fails the test unless something holds.")
collections = api.type("static class CollectionAssert", "Fails the test unless something holds of a collection.")
_MESSAGE = "string message = null"


def _of_one(names: str, fixed: Constraint, parameter: str = "object anObject") -> None:
    def call(actual: Any, message: str | None) -> None:
        fixed.check(Box(actual, info_for(builtin.BOOL)) if isinstance(actual, bool) else actual, message)

    for name in names.split():
        asserts.add(f"static void {name}({parameter}, {_MESSAGE})", f"Expects {fixed.expects}.", call)


def _of_two(
    owner: LibraryType,
    name: str,
    summary: str,
    make: Callable[[Any], Constraint],
    swapped: bool = False,
    kind: str = "object",
) -> None:
    def call(first: Any, second: Any, message: str | None) -> None:
        expected, actual = (second, first) if swapped else (first, second)
        make(expected).check(actual, message)

    parameters = f"{kind} arg1, {kind} arg2" if swapped else f"{kind} expected, {kind} actual"
    owner.add(f"static void {name}({parameters}, {_MESSAGE})", summary, call)


_of_one("IsTrue True That", _TRUE, "bool condition")
_of_one("IsFalse False", _FALSE, "bool condition")
_of_one("IsNull Null", _NULL)
_of_one("IsNotNull NotNull", _NULL.negated())
_of_one("IsEmpty", _EMPTY)
_of_one("IsNotEmpty", _EMPTY.negated())
_of_one("Zero", _ZERO)
_of_one("NotZero", _ZERO.negated())
for _owner in (asserts, collections):
    _of_two(_owner, "AreEqual", "Expects equal values.", _equal_to)
    _of_two(_owner, "AreNotEqual", "Expects different values.", lambda expected: _equal_to(expected).negated())
_of_two(collections, "AreEquivalent", "Expects the same elements, in any order.", _MADE["EquivalentTo"])
_of_two(asserts, "AreSame", "Expects one and the same object.", _MADE["SameAs"])
for _name in ("Greater", "GreaterOrEqual", "Less", "LessOrEqual"):
    _make = _MADE[_name.replace("OrEqual", "ThanOrEqualTo") if "Or" in _name else f"{_name}Than"]
    _of_two(asserts, _name, "Compares the first value with the second.", _make, swapped=True)
asserts.add(
    f"static void That(object actual, Constraint expression, {_MESSAGE})",
    "Expects the value to pass the test.",
    lambda actual, test, message: test.check(actual, message),
)


@asserts.member(f"static void AreEqual(double expected, double actual, double delta, {_MESSAGE})")
def _are_near(expected: float, actual: float, delta: float, message: str | None) -> None:
    """Expects numbers that differ by at most `delta`."""

    def boxed(number: float) -> Box:  # Most were floats, and would show seventeen digits as doubles.
        is_float = float32(number) == number
        return Box(float(number), info_for(builtin.FLOAT)) if is_float else Box(number, info_for(builtin.DOUBLE))

    _equal_to(boxed(expected)).within(boxed(delta)).check(boxed(actual), message)


@asserts.member(f"static void Fail({_MESSAGE})")
def _fail(message: str | None) -> None:
    """Fails the test."""
    raise AssertionException(message or "Assert.Fail was called.")


def _thrown_by(code: Any) -> Any:
    try:
        code.call()
    except Exception as error:
        return exceptions.caught(error)
    return None


@asserts.member(f"static T Throws<T>(TestDelegate code, {_MESSAGE}) where T : System.Exception", described=True)
def _throws(info: Any, code: Any, message: str | None) -> Any:
    """Expects the code to throw exactly this type, and returns the exception."""
    thrown = _thrown_by(code)
    if thrown is None or type_of(thrown) is not info:
        actual = "no exception" if thrown is None else type_of(thrown).name
        raise AssertionException("\n".join(filter(None, [message, f"Expected: {info.name}", f"But was:  {actual}"])))
    return thrown


@asserts.member(f"static void DoesNotThrow(TestDelegate code, {_MESSAGE})")
def _does_not_throw(code: Any, message: str | None) -> None:
    """Expects the code to run to its end."""
    if (thrown := _thrown_by(code)) is not None:
        lines = [message, "Expected: no exception", f"But was:  {exceptions.describe(thrown)}"]
        raise AssertionException("\n".join(filter(None, lines)))


def _require(condition: bool, message: str | None) -> None:
    if not condition:
        raise AssertionException("Assertion failed." if message is None else message)


for _namespace in (for_jobs, for_scripts):
    _owner = _namespace.type("static class Assert", "Throws unless something holds. A release build leaves it out.")
    for _signature, _summary, _call in (
        ("IsTrue(bool condition", "Expects true.", _require),
        ("IsFalse(bool condition", "Expects false.", lambda condition, message: _require(not condition, message)),
        ("AreEqual<T>(T expected, T actual", "Expects equal values.", lambda kind, a, b, text: _require(a == b, text)),
        ("AreNotEqual<T>(T expected, T actual", "Expects others.", lambda kind, a, b, text: _require(a != b, text)),
        (
            "AreApproximatelyEqual(float expected, float actual, float tolerance = 0.00001f",
            "Expects nearly equal numbers.",
            lambda a, b, tolerance, text: _require(abs(a - b) <= tolerance, text),
        ),
        ("IsNull(object value", "Expects null.", lambda value, text: _require(value is None, text)),
        ("IsNotNull(object value", "Expects an object.", lambda value, text: _require(value is not None, text)),
    ):
        _owner.add(f"static void {_signature}, {_MESSAGE})", _summary, _call)


_EXPECTED = "UnityEngine.TestTools.LogAssert"
tools.type("static class LogAssert", "Checks what a test logs.").add(
    "static void Expect(UnityEngine.LogType type, string message)",
    "Fails the test unless this line has been logged by its end. Several are expected in their order.",
    lambda kind, text: running.session.statics.setdefault(_EXPECTED, []).append((kind, text)),
)


def check_logs() -> None:
    """Fails unless the lines that `LogAssert` was told to expect have been logged."""
    logged = iter(running.session.logged or ())
    for line in running.session.statics.get(_EXPECTED, ()):
        if line not in logged:
            raise AssertionException(f'Expected this line in the Console, but it was not logged: "{line[1]}"')


strings = api.type("static class StringAssert", "Fails the test unless something holds of a text.")


def _text_test(words: str, test: Implementation) -> Callable[[Any], Constraint]:
    return lambda part: Constraint(f"a text that {words} {_shown(part)}", lambda text: test(text or "", part))


for _name, _words, _test in (
    ("Contains", "contains", operator.contains),
    ("DoesNotContain", "lacks", lambda text, part: part not in text),
    ("StartsWith", "starts with", str.startswith),
    ("EndsWith", "ends with", str.endswith),
):
    _of_two(strings, _name, f"Expects a second text that {_words} the first.", _text_test(_words, _test), kind="string")


def _containing(item: Any) -> Constraint:
    return Constraint(f"a collection with {_shown(item)}", lambda x: any(_are_equal(item, y) for y in _items(x) or ()))


_of_two(asserts, "Contains", "Expects the first value among the elements of the second.", _containing)
_of_two(collections, "Contains", "Expects the second value among the elements of the first.", _containing, swapped=True)
_of_two(
    collections, "DoesNotContain", "Expects no such element.", lambda item: _containing(item).negated(), swapped=True
)
