"""What can be learnt about the names in a syntax tree without compiling it."""

from collections import defaultdict

from minidots.csharp.syntax import tree


def last_name(node: tree.Node | None) -> str:
    """The `C` of the type or expression `A.B.C`, or "" if it does not end in a name."""
    if isinstance(node, tree.MemberAccess):
        return node.member.name
    if isinstance(node, tree.RefType):
        return last_name(node.element)
    return node.name if isinstance(node, tree.Name | tree.NamedType | tree.PredefinedType) else ""


def dotted(written: tree.NamedType | None) -> str:
    return f"{dotted(written.qualifier)}.{written.name}".lstrip(".") if written else ""


def type_arguments(call: tree.Call) -> list[tree.Type]:
    name = call.target.member if isinstance(call.target, tree.MemberAccess) else call.target
    return name.type_arguments if isinstance(name, tree.Name) else []


class Code:
    """One pasted file. Scopes are not followed: a name means the same wherever it is declared in the file."""

    def __init__(self, unit: tree.CompilationUnit) -> None:
        self.nodes = list(tree.walk(unit))
        self.parents: dict[tree.Node, tree.Node] = {}
        # The type and the method that each node is inside.
        self.owners: dict[tree.Node, tree.TypeDeclaration] = {}
        self.methods: dict[tree.Node, tree.Method] = {}
        self.usings: set[str] = set()
        self.namespaces: set[str] = set()
        self.own_types: set[str] = set()
        self.own_members: set[str] = set()
        self.bases: dict[str, set[str]] = defaultdict(set)
        # The names of the types that each variable is declared with, and those together with what it is given.
        self.declared_as: dict[str, set[str]] = defaultdict(set)
        self.holds: dict[str, set[str]] = defaultdict(set)
        # The members that are used through each variable.
        self.members_used: dict[str, set[str]] = defaultdict(set)
        for node in self.nodes:
            self._learn(node)
            owner = node if isinstance(node, tree.TypeDeclaration) else self.owners.get(node)
            method = node if isinstance(node, tree.Method) else self.methods.get(node)
            for child in tree.children(node):
                self.parents[child] = node
                if owner:
                    self.owners[child] = owner
                if method:
                    self.methods[child] = method

    def _learn(self, node: tree.Node) -> None:
        match node:
            case tree.MemberAccess(target, member):
                self.members_used[last_name(target)].add(member.name)
            case tree.UsingDirective(target, None):
                self.usings.add(dotted(target))
            case tree.UsingDirective(target, str(alias)) if not dotted(target).startswith("Unity."):
                self.own_types.add(alias)
            case tree.Namespace(name):
                self.namespaces.add(name)
            case tree.TypeDeclaration(_, name, bases):
                self.own_types.add(name)
                self.bases[name].update(map(last_name, bases))
            case tree.Enum(name) | tree.Delegate(name) | tree.TypeParameter(name):
                self.own_types.add(name)
            case tree.Field(written, declarators) | tree.LocalDeclaration(written, declarators):
                for declarator in declarators:
                    self._declare(declarator.name, written)
                    self.holds[declarator.name].add(self.made_by(declarator.value))
            case tree.Parameter(name, written) | tree.Property(name, written):
                self._declare(name, written)
            case tree.DeclarationExpression(written, tree.Variable(name)):
                self._declare(name, written)
            case tree.Method(name) | tree.EnumMember(name) if "override" not in node.modifiers:
                self.own_members.add(name)
            case tree.Assignment("=", target, value):
                self.holds[last_name(target)].add(self.made_by(value))

    def _declare(self, name: str, written: tree.Type | None) -> None:
        self.own_members.add(name)
        self.declared_as[name].add(last_name(written))
        self.holds[name].add(last_name(written))

    def made_by(self, value: tree.Expression | None) -> str:
        """The type of a value, where the expression shows it."""
        match value:
            case tree.New(written) | tree.Cast(written):
                return last_name(written)
            case tree.Call(target) if last_name(target) == "CreateCommandBuffer":
                return "EntityCommandBuffer"
            case tree.Call(target) if last_name(target) in ("GetEntityQuery", "CreateEntityQuery"):
                return "EntityQuery"
            case tree.Call(target) if last_name(target).endswith("TypeHandle"):
                return last_name(target).removeprefix("Get")
            case tree.Call(_, []) if len(type_arguments(value)) == 1:  # As in `world.GetExistingSystem<Network>()`.
                return last_name(type_arguments(value)[0])
        return ""

    def types_of(self, value: tree.Expression) -> set[str]:
        """The types that a value may have. A type's name, or a property that is named for its type, counts too."""
        name = last_name(value)
        return {name, *self.holds.get(name, ())} if name else {self.made_by(value)}

    def ancestors(self, node: tree.Node) -> set[str]:
        """What the type around a node inherits, as far as the file shows."""
        found: set[str] = set()
        pending = [self.owners[node].name] if node in self.owners else []
        while pending and len(found) < 100:
            new = self.bases.get(pending.pop(), set()) - found
            found |= new
            pending += new
        return found

    def can_see(self, namespace: str) -> bool:
        """A few lines with no `using` may come from a file that has any."""
        is_inside = any(f"{own}.".startswith(f"{namespace}.") for own in self.namespaces)
        return not namespace or not self.usings or namespace in self.usings or is_inside
