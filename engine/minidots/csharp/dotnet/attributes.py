"""Attributes that tell .NET's compiler something and change nothing here."""

from ..declarations import Namespace

services = Namespace("System.Runtime.CompilerServices")
services.type("enum MethodImplOptions { NoInlining = 8, AggressiveInlining = 256 }", "Whether a method is inlined.")
services.type("sealed class MethodImplAttribute : Attribute", "A hint about inlining.").add(
    "MethodImplAttribute(MethodImplOptions options)", "A hint about inlining."
)

diagnostics = Namespace("System.Diagnostics")
diagnostics.type("sealed class DebuggerStepThroughAttribute : Attribute", "The debugger does not stop in this method.")
