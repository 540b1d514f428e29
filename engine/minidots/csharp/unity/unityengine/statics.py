"""UnityEngine's static classes: the Console, time, input and chance."""

import math
from time import perf_counter
from typing import Any

from minidots import double
from minidots._safety.handle import Running
from minidots.mathematics import Random, float4, float4x4
from minidots.values import calls_python, float32

from ...declarations import Implementation, Namespace
from ...dotnet.strings import composed
from ...runtime import console
from ...runtime.exceptions import ArgumentException, InvalidOperationException, describe
from ...runtime.objects import text_of
from .. import running
from .._declaring import constant, nothing, rounded
from ..keys import AXES, BUTTONS, KEY_CODES, key_code
from ..mathematics.scalars import clamp

api = Namespace("UnityEngine")

debug = api.type("static class Debug", "Writes to the Console.")


# Each `LogType`, in the order of its numbers, with how its lines start.
LOG_TYPES = {"Error": "Error: ", "Assert": "Error: ", "Warning": "Warning: ", "Log": "", "Exception": ""}
api.type(f"enum LogType {{ {', '.join(LOG_TYPES)} }}", "The kinds of line in the Console.")


def logging(kind: str) -> Implementation:
    @calls_python()
    def log(value: Any, context: object = None) -> None:
        text = "Null" if value is None else text_of(value)
        if running.session.logged is not None:
            running.session.logged.append(([*LOG_TYPES].index(kind), text))
        console.write(f"{LOG_TYPES[kind]}{text}\n")

    return log


_assertion_failed = logging("Assert")


def _formatting(log: Implementation) -> Implementation:
    return lambda template, values: log(composed(template, values))


for _name, _kind in (("Log", "Log"), ("LogWarning", "Warning"), ("LogError", "Error")):
    _signature = f"static void {_name}Format(string format, params object[] args)"
    debug.add(_signature, "Prints a line, with a value in place of each `{0}`.", _formatting(logging(_kind)))
    for _parameters in ("object message", "object message, UnityEngine.Object context"):
        debug.add(f"static void {_name}({_parameters})", "Prints a line.", logging(_kind))


@debug.member("static void Assert(bool condition)", "static void Assert(bool condition, object message)")
def _assert(condition: bool, message: Any = "Assertion failed") -> None:
    """Prints an error if the condition is false, and carries on."""
    if not condition:
        _assertion_failed(message)


for _shape in ("DrawLine(Vector3 start, Vector3 end", "DrawRay(Vector3 start, Vector3 dir"):
    _signature = f"static void {_shape}, Color color = default, float duration = 0, bool depthTest = true)"
    debug.add(_signature, "Draws in the Editor's Scene view, so it does nothing here.", nothing)

_exception = logging("Exception")
debug.add(
    "static void LogException(System.Exception exception)",
    "Prints an exception, and carries on.",
    lambda error: _exception(describe(error)),
)
gizmos = api.type("static class Gizmos", "Draws in the Editor's Scene view. Here `OnDrawGizmos` is never called.")
gizmos.add("static Color color { get; set; }", "Always white here.", constant(float4.one), set=nothing)
gizmos.add(
    "static Matrix4x4 matrix { get; set; }", "Always the identity here.", constant(float4x4.identity), set=nothing
)
for _shape in (
    *(f"{wire}Sphere(Vector3 center, float radius)" for wire in ("", "Wire")),
    *(f"{wire}Cube(Vector3 center, Vector3 size)" for wire in ("", "Wire")),
    *("Line(Vector3 from, Vector3 to)", "Ray(Vector3 from, Vector3 direction)"),
):
    gizmos.add(f"static void Draw{_shape}", "Does nothing here.", nothing)


def _real_seconds() -> float:
    return perf_counter() - running.session.started


time = api.type("static class Time", "The game's clock. A system should use `SystemAPI.Time`.")
_call: Any
for _signature, _summary, _call in (
    ("float deltaTime", "The seconds since the last frame.", lambda: float32(running.session.delta_time)),
    (
        "float unscaledDeltaTime",
        "The same, whatever `timeScale` is.",
        lambda: float32(running.session.unscaled_delta_time),
    ),
    ("float time", "The seconds since the game began.", lambda: float32(running.session.time)),
    ("double timeAsDouble", "The seconds since the game began.", lambda: double(running.session.time)),
    ("float realtimeSinceStartup", "Real seconds since the game began.", lambda: float32(_real_seconds())),
    ("double realtimeSinceStartupAsDouble", "Real seconds since the game began.", lambda: double(_real_seconds())),
    ("int frameCount", "How many frames have begun.", lambda: running.session.frame_count),
):
    time.add(f"static {_signature} {{ get; }}", _summary, _call)

time.add(
    "static float fixedDeltaTime { get; set; }",
    "The seconds between calls of `FixedUpdate`, from 0.0001 to 10.",
    lambda: float32(running.session.fixed_step),
    set=lambda seconds: setattr(running.session, "fixed_step", clamp(seconds, 0.0001, 10.0)),
)
time.add(
    "static float timeScale { get; set; }",
    "How fast the game's time passes, from the next frame on. 0 is a pause.",
    lambda: running.session.time_scale,
    set=lambda scale: setattr(running.session, "time_scale", clamp(scale, 0.0, 100.0)),
)
application = api.type("static class Application", "The running game.")
application.add(
    "static int targetFrameRate { get; set; }",
    "Is remembered, but changes nothing here.",
    lambda: running.session.statics.get("targetFrameRate", -1),
    set=lambda rate: running.session.statics.update(targetFrameRate=rate),
)
application.add("static bool isPlaying { get; }", "Always true here.", constant(True))
application.add("static bool runInBackground { get; set; }", "Always true here.", constant(True), set=nothing)

api.type(
    f"enum KeyCode {{ {', '.join(f'{name} = {code}' for name, code in KEY_CODES.items())} }}", "A key or a button."
)
keys = api.type("static class Input", "The keys that are pressed over the picture.")


def _is_down(codes: Any, now: bool = True, before: bool | None = None) -> bool:
    session = running.session
    return now is not session.held.isdisjoint(codes) and before is not session.held_before.isdisjoint(codes)


def _named(table: Any, kind: str, name: str) -> Any:
    if name not in table:
        raise ArgumentException(f"The input {kind} '{name}' is not set up. There are: {', '.join(table)}.")
    return table[name]


def _declare_presses(ending: str, summary: str, now: bool, before: bool | None) -> None:
    def declare(signature: str, codes: Implementation) -> None:
        @calls_python(returns=bool)
        def test(given: Any) -> bool:
            return _is_down(codes(given), now, before)

        keys.add(f"static bool {signature}", summary, test)

    declare(f"GetKey{ending}(KeyCode key)", lambda code: (code,))
    declare(f"GetKey{ending}(string name)", lambda name: (key_code(name),))
    declare(f"GetButton{ending}(string buttonName)", lambda name: _named(BUTTONS, "button", name))
    declare(f"GetMouseButton{ending}(int button)", lambda button: (KEY_CODES["Mouse0"] + button,))


_declare_presses("", "Whether it is held down.", True, None)
_declare_presses("Down", "Whether it went down in this frame.", True, False)
_declare_presses("Up", "Whether it came up in this frame.", False, True)
keys.add("static bool anyKey { get; }", "Whether any key is held down.", lambda: bool(running.session.held))


@keys.member("static float GetAxis(string axisName)", "static float GetAxisRaw(string axisName)")
@calls_python(returns=float)
def _axis(name: str) -> float:
    """-1, 0 or 1 from the arrow keys or WASD, for "Horizontal" and "Vertical". It is not smoothed here."""
    negative, positive = _named(AXES, "axis", name)
    return float(_is_down(positive) - _is_down(negative))


chance = api.type("static class Random", "One generator for the whole game. Here each run gives the same numbers.")
_GENERATOR = "UnityEngine.Random"


def _generator() -> Random:
    if Running.job not in (None, running.session.job_run_here):
        raise InvalidOperationException(
            f"The job {Running.job} used UnityEngine.Random, which only the main thread may. "
            "Give the job a Unity.Mathematics.Random, or make one with Random.CreateFromIndex."
        )
    return running.session.statics.setdefault(_GENERATOR, Random(0x6E624EB7))  # type: ignore[no-any-return]


def _drawing(method: Implementation) -> Implementation:
    draw = rounded(method)
    return lambda *bounds: draw(_generator(), *bounds)


_unit, _on_sphere = _drawing(Random.next_float), _drawing(Random.next_float3_direction)
for _signature, _summary, _call in (
    ("float value { get; }", "From 0 to 1.", _unit),
    ("float Range(float minInclusive, float maxInclusive)", "A float between the two.", _unit),
    (
        "int Range(int minInclusive, int maxExclusive)",
        "From the first up to but not including the second.",
        lambda low, high: _generator().next_int(low, high) if low <= high else -_generator().next_int(-low, -high),
    ),
    ("Vector3 onUnitSphere { get; }", "A direction of length 1.", _on_sphere),
    ("Vector3 insideUnitSphere { get; }", "A point within 1 of the origin.", lambda: _on_sphere() * _unit() ** (1 / 3)),
    (
        "Vector2 insideUnitCircle { get; }",
        "A point within 1 of the origin.",
        lambda: _generator().next_float2_direction() * math.sqrt(_unit()),
    ),
    ("Quaternion rotation { get; }", "Any rotation.", lambda: _generator().next_quaternion_rotation().value),
    (
        "void InitState(int seed)",
        "Starts again from a seed. The numbers are not those that Unity gives for it.",
        lambda seed: running.session.statics.update({_GENERATOR: Random.create_from_index(seed & 0x7FFFFFFF)}),
    ),
):
    chance.add(f"static {_signature}", _summary, _call, managed=True)
