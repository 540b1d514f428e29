"""Gets a value from an expression, and converts it to the type that its place needs."""

from ...syntax import tree as syntax
from .. import builtin as b
from .. import constants, conversions, missing, tree
from ..hierarchy import is_accessible
from ..pending import (
    Pending,
    constant_fits,
    describe,
    fits,
    fits_as_it_is,
    is_null,
    lacks_type,
    operator_for,
    position,
    without_type,
)
from ..scopes import Namespace
from ..symbols import Member, Method, Property, TupleType, Type
from .context import Context, Meaning, after, choose, default_of, is_null_test, retyped, wrong


class Converting(Context):
    def as_operand(self, meaning: Meaning, at: syntax.Node) -> tree.Expression:
        if isinstance(meaning, Namespace):
            return self.error(at, "CS0118", f"'{meaning.name}' is a namespace, but a value is needed here.")
        if isinstance(meaning, Type):
            if meaning.is_error:
                return wrong(at)
            fix = f"Write 'new {meaning}()' for a value, or 'typeof({meaning})' for the type."
            return self.error(at, "CS0119", f"'{meaning}' is a type, but a value is needed here. {fix}")
        return meaning

    def readable(self, value: tree.Expression) -> tree.Expression:
        if isinstance(value, tree.PropertyAccess):
            getter = value.property.getter
            if not getter:
                return self.error(value.at, "CS0154", f"'{value.property}' has no 'get', so it cannot be read.")
            if not self.can_use(getter):
                return self.error(value.at, "CS0271", f"The 'get' of '{value.property}' is private to its type.")
        return self.not_an_event(value)

    def not_an_event(self, value: tree.Expression) -> tree.Expression:
        """Outside its own type, an event only takes `+=` and `-=`."""
        if isinstance(value, tree.FieldAccess) and is_event(value):
            owner = value.field.owner
            if not is_accessible({"private"}, owner.definition, self.owner.definition):
                return self.error(value.at, "CS0070", f"Outside '{owner}', this event only takes '+=' and '-='.")
        return value

    def can_use(self, member: Member) -> bool:
        return is_accessible(member.modifiers, member.owner.definition, self.owner.definition)

    def check_runs(self, member: Member, at: syntax.Node) -> None:
        """The library declares some members only so that they can be refused truthfully."""
        library, owner = member.library, member.owner
        if library and not (library.call or library.set or library.attribute or getattr(member, "constant", None)):
            is_declaration = owner.keyword in ("interface", "delegate") or "abstract" in member.modifiers
            if not is_declaration:
                self.refuse(position(at), missing.unsupported(member))

    def operand(self, node: syntax.Expression) -> tree.Expression:
        """An expression that may still be waiting for a type, as `null` and a lambda do."""
        return self.readable(self.as_operand(self.meaning(node), node))

    def value(self, node: syntax.Expression) -> tree.Expression:
        return self.typed(self.operand(node))

    def typed(self, value: tree.Expression) -> tree.Expression:
        """Reports a value that has no type of its own, in a place that gives it none."""
        if isinstance(value, Pending):
            if value.result and value.description.startswith("the method"):
                return self.error(value.at, "CS0119", f"This is {value.description}. Add parentheses to call it.")
            code = {"default": "CS8716", "new()": "CS8754", "throw": "CS8115", "?:": "CS0173", "switch": "CS8506"}
            message = f"Nothing here says which type {value.description} has. Name the type, or add a cast."
            return self.error(value.at, code.get(value.description, "CS0023"), message)
        if isinstance(value, tree.NewTuple) and lacks_type(value.type):
            return wrong(value.at, *map(self.typed, value.elements))
        return value

    def value_of_type(self, node: syntax.Expression, type: Type) -> tree.Expression:
        return self.convert(self.operand(node), type)

    def condition(self, node: syntax.Expression) -> tree.Expression:
        value = self.operand(node)
        if not fits(value, b.BOOL) and (found := value.type.members("operator true")) and isinstance(found[0], Method):
            return tree.Call(node, b.BOOL, None, found[0], [value])
        return self.convert(value, b.BOOL)

    def constant(self, node: syntax.Expression, type: Type | None = None) -> tree.Constant | None:
        value = self.value_of_type(node, type) if type else self.value(node)
        if not isinstance(value, tree.Constant) and not value.type.is_error:
            self.error(node, "CS0150", "This has to be a constant: a literal, a 'const' or an enum's member.")
        return value if isinstance(value, tree.Constant) else None

    def convert(self, value: tree.Expression, type: Type) -> tree.Expression:
        """Converts without a cast, or reports why that cannot be done."""
        if value.type is type:
            return value
        if type.is_error or value.type.is_error:
            return wrong(value.at, value)
        if fits_as_it_is(value, type):
            return self._standard(value, type)
        if (is_null(value) or not isinstance(value, Pending)) and (operator := operator_for(value, type)):
            return self._through(operator, value, type)
        if isinstance(value, Pending):
            return value.finish(type)
        if isinstance(value, tree.NewTuple) and isinstance(type, TupleType) and len(type.parts) == len(value.elements):
            return self._standard(value, type)
        if fits(untyped := without_type(value), type):
            return self._standard(untyped, type)
        return wrong(value.at, value, self.error(value.at, *_mismatch(value, type)))

    def cast(self, value: tree.Expression, type: Type, at: syntax.Node) -> tree.Expression:
        is_tuple = isinstance(b.inside_nullable(type) or type, TupleType)
        if fits(value, type) or isinstance(value, Pending) or (lacks_type(value.type) and not is_tuple):
            return self.convert(value, type)
        if conversions.standard_cast(value.type, type):
            return self._standard(value, type)
        if operator := operator_for(value, type, cast=True):
            return self._through(operator, value, type)
        return self.error(at, "CS0030", f"No cast turns {describe(value)} into '{type}'.{_advice(value.type, type)}")

    def _through(self, operator: Method, value: tree.Expression, type: Type) -> tree.Expression:
        self.check_runs(operator, value.at)
        argument = self._standard(value, operator.parameters[0].type)
        return self._standard(tree.Call(value.at, operator.type, None, operator, [argument]), type)

    def _standard(self, value: tree.Expression, type: Type) -> tree.Expression:
        """Applies one of the language's own conversions, which is known to exist."""
        at, inner = value.at, b.inside_nullable(type)
        if isinstance(value, Pending):
            return value.finish(type)
        if value.type is type:
            return value
        if isinstance(value, tree.NewTuple) and isinstance(inner or type, TupleType):
            parts = (inner or type).parts
            cast = conversions.casts(value.type, type) and not fits(value, type)
            pairs = zip(value.elements, parts, strict=True)
            elements = [self.cast(*pair, at) if cast else self.convert(*pair) for pair in pairs]
            return retyped(tree.NewTuple(at, inner, elements), type) if inner else tree.NewTuple(at, type, elements)
        kind = conversions.standard_cast(value.type, type)
        if kind == "nullable" or (inner and constant_fits(value, inner)):
            return self._nullable(value, type)
        if kind == "tuple":
            steps: list[tree.Expression] = []
            held = self.hold(value, steps)
            elements = [tree.TupleElement(at, part, held, index) for index, part in enumerate(value.type.parts)]
            cast_parts = [self.cast(each, part, at) for each, part in zip(elements, type.parts, strict=True)]
            return after(steps, tree.NewTuple(at, type, cast_parts))
        if isinstance(value, tree.Constant) and kind == "number":
            return self._fold_cast(value, type)
        if isinstance(value, tree.Constant) and value.value is None and kind == "same":
            return tree.Constant(at, type, None)
        return tree.Convert(at, type, str(kind), value, bool(self.place.checked))

    def _fold_cast(self, value: tree.Constant, type: Type) -> tree.Expression:
        try:
            number = constants.convert(value.value, b.underlying(type), checked=self.place.checked is not False)
        except OverflowError:
            message = f"{value.value} does not fit in '{type}'. To keep only its low bits, write 'unchecked(...)'."
            return self.error(value.at, "CS0221", message)
        return tree.Constant(value.at, type, number)

    def _nullable(self, value: tree.Expression, type: Type) -> tree.Expression:
        source, target = b.inside_nullable(value.type), b.inside_nullable(type)
        if not target:
            (getter,) = value.type.members("Value")
            assert isinstance(getter, Property)
            return self._standard(tree.PropertyAccess(value.at, getter.type, value, getter, []), type)
        if not source:
            return retyped(self._standard(value, target), type)
        steps: list[tree.Expression] = []
        held = self.hold(value, steps)
        converted = retyped(self._standard(retyped(held, source), target), type)
        return after(steps, choose(is_null_test(held), default_of(value.at, type), converted))


def is_event(value: tree.Expression) -> bool:
    return isinstance(value, tree.FieldAccess) and "event" in value.field.modifiers


def _advice(source: Type, target: Type) -> str:
    if target is b.BOOL and source.full_name.startswith("Unity.Mathematics.bool"):
        return " Comparing vectors gives a bool for each component. Use math.all(...), math.any(...) or a.Equals(b)."
    if target is b.BOOL and source in b.NUMBERS:
        return " Compare it with something, as in 'x != 0'. To test equality, write '==' and not '='."
    if target is b.STRING:
        return " Call ToString() on it."
    if source.full_name in ("Unity.Entities.RefRO", "Unity.Entities.RefRW") and source.parts[0] is target:
        return " Add '.ValueRO' to read the component that it points at."
    if target is b.BOOL and source.full_name == "Unity.Entities.Entity":
        return " Compare it with Entity.Null, or ask EntityManager.Exists(entity)."
    if (source.full_name, target.full_name) == ("Unity.Mathematics.float3", "Unity.Mathematics.quaternion"):
        return " quaternion.Euler(angles) makes a rotation from three angles in radians."
    return ""


def _mismatch(value: tree.Expression, type: Type) -> tuple[str, str]:
    source = value.type
    if source is b.VOID:
        return "CS0029", f"This gives no value, but a '{type}' is needed here."
    if lacks_type(source):
        return "CS8135", f"A part of this tuple has no type, so the tuple cannot become '{type}'. Cast that part."
    if isinstance(value.at, syntax.Literal) and source is b.DOUBLE and type in (b.FLOAT, b.DECIMAL):
        suffix = "f" if type is b.FLOAT else "m"
        number = getattr(value, "value", "")
        return "CS0664", f"A number with a point is a double. Write '{number}{suffix}' to make it a {type}."
    is_small = source is b.INT and isinstance(value, tree.Constant)
    if is_small and type in b.INTEGERS and type is not b.CHAR:
        limits = b.range_of(type)
        return "CS0031", f"This number does not fit in '{type}', which holds {limits[0]} to {limits[-1]}."
    if conversions.casts(source, type):
        loss = "could lose information" if type.is_value and source.is_value else "could fail"
        return "CS0266", f"Turning '{source}' into '{type}' {loss}, so it takes a cast: '({type})'."
    return "CS0029", f"This is '{source}', but '{type}' is needed here.{_advice(source, type)}"
