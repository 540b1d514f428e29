"""Unity.Profiling. There is no Profiler here, so a marker measures nothing."""

from ..declarations import Namespace
from ._declaring import constant, itself, nothing

api = Namespace("Unity.Profiling")

marker = api.type("readonly struct ProfilerMarker", "Names a stretch of code for Unity's Profiler.", python=int)
marker.add("ProfilerMarker(string name)", "Makes a marker.", constant(0))
marker.add("void Begin()", "Starts the stretch.", nothing)
marker.add("void End()", "Ends the stretch.", nothing)
marker.add("ProfilerMarker.AutoScope Auto()", "Starts a stretch that a `using` ends.", itself)
marker.type("struct AutoScope : System.IDisposable", "A stretch that has begun.", python=int).add(
    "void Dispose()", "Ends the stretch.", nothing
)
