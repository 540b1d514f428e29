"""Makes random programs from a seed. Each is valid C# that Burst can compile, and prints all that it works out."""

import random

INTEGERS = ("sbyte", "byte", "short", "ushort", "int", "uint", "long", "ulong")
REALS = ("float", "double")
NUMBERS = INTEGERS + REALS
_BITS = {"sbyte": 8, "byte": 8, "short": 16, "ushort": 16, "int": 32, "uint": 32, "long": 64, "ulong": 64}
_SIGNED = ("sbyte", "short", "int", "long")
_PROGRAM = """using System;
using Unity.Burst;

{types}
[BurstCompile]
static class Program
{{
    [BurstCompile]
    static void Main()
    {{
        {body}
    }}
}}
"""


def program(seed):
    """Even seeds give arithmetic, and odd seeds give structs that are copied, aliased and changed."""
    types, lines = (_Structs if seed % 2 else _Arithmetic)(random.Random(seed)).write()
    return _PROGRAM.format(types=types, body="\n        ".join(lines))


def _literal(chance, kind):
    if kind in REALS:
        value = chance.choice((0.0, 0.1, 0.5, -2.5, 16777216.0, 3e10, 1e-7, round(chance.uniform(-100, 100), 3)))
        return f"{value!r}{'f' if kind == 'float' else ''}"
    low = -(2 ** (_BITS[kind] - 1)) if kind in _SIGNED else 0
    high = low + 2 ** _BITS[kind] - 1
    return str(chance.choice((low, high, chance.randint(low, high), chance.randint(max(low, -9), 9))))


def _show(*values):
    return 'Console.WriteLine($"' + " ".join(f"{{({value})}}" for value in values) + '");'


class _Arithmetic:
    """Every operation has a variable in it, since C# refuses a constant that overflows."""

    def __init__(self, chance):
        self.chance = chance

    def write(self):
        literals = {kind: [_literal(self.chance, kind) for _ in range(2)] for kind in NUMBERS}
        lines = [f"{kind} {kind}0 = {first}, {kind}1 = {second};" for kind, (first, second) in literals.items()]
        for _ in range(20):
            kind = self.chance.choice(NUMBERS)
            target = self.variable(kind)
            lines.append(_show(self.operation(kind, 2), self.condition(1)))
            lines.append(f"{target} {self.chance.choice(('=', '+=', '-=', '*='))} {self.value(kind, 2)};")
            lines.append(_show(target))
        return "", lines

    def variable(self, kind):
        return f"{kind}{self.chance.randrange(2)}"

    def value(self, kind, depth):
        """An expression of exactly this type."""
        roll, variable = self.chance.random(), self.variable(kind)
        if depth == 0 or roll < 0.15:
            return self.chance.choice((variable,) * 6 + (f"{variable}++", f"(--{variable})"))
        if roll < 0.25:
            return f"({self.condition(depth - 1)} ? {self.value(kind, depth - 1)} : {variable})"
        if roll < 0.3:
            return f"({variable} += {self.value(kind, depth - 1)})"
        # C# leaves open what a real that is out of range becomes, and .NET settles it only for the wide types.
        source = self.chance.choice(NUMBERS if _BITS.get(kind, 32) >= 32 else INTEGERS)
        return f"({kind})({self.operation(source, depth)})"

    def partner(self, kind):
        """A type that operators can join with this one. `ulong` goes with no signed type."""
        if kind in REALS:
            return self.chance.choice(NUMBERS)
        refused = _SIGNED if kind == "ulong" else ("ulong",) if kind in _SIGNED else ()
        return self.chance.choice([other for other in INTEGERS if other not in refused])

    def operation(self, kind, depth):
        """An expression whose type is left to C#'s rules of promotion."""
        operators = ("+", "-", "*", "/", "%", "negate") + (() if kind in REALS else ("&", "|", "^", "<<", ">>", "~"))
        operator, left = self.chance.choice(operators), self.value(kind, depth - 1)
        if operator in ("negate", "~"):
            return f"{'-' if operator == 'negate' and kind != 'ulong' else '~'}({left})"
        if operator in ("<<", ">>"):
            return f"{left} {operator} {self.value('int', depth - 1)}"
        right = self.value(self.partner(kind), depth - 1)
        if self.chance.random() < 0.2:
            right = str(self.chance.randint(1, 300))
        elif operator in ("/", "%") and kind in INTEGERS:
            right = f"({right} & 254 | 2)" if kind != "ulong" else f"((ulong){right} | 1)"  # Never 0, and never -1.
        return f"{left} {operator} {right}"

    def condition(self, depth):
        kind, operator = self.chance.choice(NUMBERS), self.chance.choice(("<", "<=", ">", ">=", "==", "!="))
        test = f"({self.value(kind, depth)}) {operator} ({self.value(self.partner(kind), depth)})"
        if depth and self.chance.random() < 0.4:
            return f"!({test}) {self.chance.choice(('&&', '||', '^'))} ({self.condition(depth - 1)})"
        return test


class _Structs:
    """Three structs, each of which holds the ones before it."""

    def __init__(self, chance):
        self.chance = chance
        self.fields = {}
        for name in ("Inner", "Middle", "Outer"):
            kinds = ["int", *chance.choices(("byte", "int", "uint", "long", "float"), k=2), *self.fields]
            self.fields[name] = {f"F{index}": kind for index, kind in enumerate(kinds)}
        # Each variable and each field inside it, at any depth, with its type.
        self.places = {}
        for name in self.fields:
            self.declare(f"{name.lower()}0", name)
            self.declare(f"{name.lower()}1", name)

    def declare(self, place, kind):
        self.places[place] = kind
        for field, inner in self.fields.get(kind, {}).items():
            self.declare(f"{place}.{field}", inner)

    def write(self):
        variables = {place: kind for place, kind in self.places.items() if "." not in place}
        lines = [f"var {place} = {self.new(kind)};" for place, kind in variables.items()]
        lines += [self.statement(number) for number in range(30)]
        for variable in variables:
            inside = [place for place in self.places if place.startswith(variable) and self.places[place] in NUMBERS]
            lines.append(_show(*inside))
        return "".join(map(self.struct, self.fields)), lines

    def struct(self, name):
        fields = "".join(f"    public {kind} {field};\n" for field, kind in self.fields[name].items())
        steps = " ".join(
            f"{field}{'++' if kind in NUMBERS else '.Next()'};" for field, kind in self.fields[name].items()
        )
        return f"""struct {name}
{{
{fields}    public int Next() {{ {steps} return F0; }}
    public {name} Copy => this;
    public int Twice {{ get => F0 * 2; set => F0 = value / 2; }}
    public static {name} ByValue({name} a) {{ a.Next(); return a; }}
    public static int ByReference(ref {name} a, in {name} b) {{ a.Next(); b.Next(); return b.F0; }}
    public static void Swap(ref {name} a, ref {name} b) => (a, b) = (b, a);
}}
"""

    def new(self, kind):
        if kind in NUMBERS:
            return _literal(self.chance, kind)
        chosen = self.chance.sample(sorted(self.fields[kind].items()), k=self.chance.randint(1, len(self.fields[kind])))
        return f"new {kind} {{ {', '.join(f'{field} = {self.new(inner)}' for field, inner in chosen)} }}"

    def statement(self, number):
        kind = self.chance.choice(list(self.fields))
        a, b = self.chance.choices([place for place in self.places if self.places[place] == kind], k=2)
        field, inner = self.chance.choice(list(self.fields[kind].items()))
        return self.chance.choice(
            (
                f"{a} = {b};",
                f"{a} = {self.new(kind)};",
                f"{a} = new {kind} {{ {field} = {b}.{field}, Twice = {a}.F0 + 1 }};",
                f"{a}.{field} {'+=' if inner in NUMBERS else '='} {b}.{field};",
                f"{a}.F0 += {b}.Next();",
                f"{a}.Twice += {b}.Copy.Next();",
                f"{a} = {kind}.ByValue({b});",
                f"{kind}.Swap(ref {a}, ref {b});",
                _show(f"{kind}.ByReference(ref {a}, in {b})"),
                f"ref var alias{number} = ref {a}; {b}.Next(); alias{number}.F0 *= 3;",
                f"var copy{number} = {a}; {a}.Next(); {b}.F0 -= copy{number}.Next();",
                f"for (int i = 0; i < 3; i++) if (({a}.Next() & 1) == 0) {b}.F0 ^= i; else {a} = {b};",
            )
        )
