"""The part of .NET's library that game code uses, declared in the form of `declarations.py`."""

# Each namespace, with the modules that declare its types.
NAMESPACES: dict[str, tuple[str, ...]] = {
    "System": ("system", "numbers", "maths", "strings", "arrays", "errors", "random"),
    "System.Collections": ("interfaces",),
    "System.Collections.Generic": ("interfaces", "lists", "tables", "errors"),
    "System.Diagnostics": ("attributes",),
    "System.Runtime.CompilerServices": ("attributes", "errors"),
    "System.Text": ("builder",),
}
# The language itself needs these, so a library's signature looks in them first.
ALWAYS_LOADED = ("System", "System.Collections.Generic", "System.Collections")
