"""Jobs to start from. Their lines are short enough to show beside the listing."""

_ARRAYS = """\
using Unity.Burst;
using Unity.Collections;
using Unity.Jobs;

[BurstCompile]
"""

_HEAL = """\
using Unity.Burst;
using Unity.Entities;
using Unity.Mathematics;

[BurstCompile]
partial struct Heal : IJobEntity
{{
    public float Dt;
    void Execute(ref Health health)
    {{
{}
    }}
}}

struct Health : IComponentData
{{
    public float Value;
}}
"""


def _heal(*lines: str) -> str:
    return _HEAL.format("\n".join(" " * 8 + line for line in lines))


# Each name has its label and its source.
EXAMPLES = {
    "heal": (
        "Heal: four at a time",
        _heal("float healed = health.Value + 5 * Dt;", "health.Value = math.min(healed, 100);"),
    ),
    "branch": ("A branch", _heal("if (health.Value > 0)", "    health.Value += 5 * Dt;")),
    "move": (
        "Move: x, y and z together",
        """\
using Unity.Burst;
using Unity.Entities;
using Unity.Mathematics;
using Unity.Transforms;

[BurstCompile]
partial struct Move : IJobEntity
{
    public float Dt;
    void Execute(ref LocalTransform t, in Velocity v)
    {
        t.Position += v.Value * Dt;
    }
}

struct Velocity : IComponentData
{
    public float3 Value;
}
""",
    ),
    "early_exit": (
        "An early exit",
        _ARRAYS
        + """\
struct AnyNear : IJob
{
    public NativeArray<float> Gaps;
    public NativeArray<int> Found;
    public void Execute()
    {
        int near = 0;
        for (int i = 0; i < Gaps.Length; i++)
            if (Gaps[i] < 2) { near++; break; }
        Found[0] = near;
    }
}
""",
    ),
    "chain": (
        "Each needs the last",
        _ARRAYS
        + """\
struct Follow : IJob
{
    public NativeArray<float> Queue;
    public void Execute()
    {
        float ahead = 0;
        for (int i = 0; i < Queue.Length; i++)
        {
            ahead = (ahead + Queue[i]) * 0.5f;
            Queue[i] = ahead;
        }
    }
}
""",
    ),
    "managed": (
        "A managed array",
        _heal("var doses = new float[] { 1, 2, 5 };", "foreach (var dose in doses)", "    health.Value += dose * Dt;"),
    ),
}
