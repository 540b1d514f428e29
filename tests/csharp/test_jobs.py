"""Jobs and query loops give the same results compiled and plain, and what cannot be compiled says so."""

import re
from pathlib import Path

import pytest

from minidots import csharp
from minidots.burst import _program

PROGRAMS = sorted((Path(__file__).parent / "jobs").glob("*.cs"))
USINGS = (
    "using Unity.Burst; using Unity.Burst.Intrinsics; using Unity.Collections; using Unity.Entities; using Unity.Jobs; "
    "using Unity.Collections.LowLevel.Unsafe; using Unity.Mathematics; using Debug = UnityEngine.Debug; "
    "struct Health : IComponentData { public int Value; } struct Tag : IComponentData { } "
)


def without_burst(source):
    return re.sub(r"\[BurstCompile\]|BurstCompile, ", "", source)


def run(source):
    """What one frame prints, and the notes."""
    output, notes = [], []
    csharp.compile({"Game.cs": source}).run(1, output.append, notes.append)
    return "".join(output), notes


def in_system(update, declarations=""):
    """Three entities have Health 0, 1 and 2. `declarations` are on line 2, and `update` is on line 4."""
    create = "for (int i = 0; i < 3; i++) m.AddComponentData(m.CreateEntity(), new Health { Value = i });"
    return f"""{USINGS}
    {declarations}
    partial struct Game : ISystem {{ public void OnCreate(ref SystemState s) {{ var m = s.EntityManager; {create} }}
    [BurstCompile] public void OnUpdate(ref SystemState state) {{ {update} }} }}"""


@pytest.fixture
def kernels(monkeypatch):
    """The name of each kernel that is compiled."""
    names, optimise = [], _program.optimise
    monkeypatch.setattr(
        _program, "optimise", lambda kernel, *a, **k: names.append(kernel.name) or optimise(kernel, *a, **k)
    )
    return names


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_everyday_code_compiles_and_prints_what_it_prints_plain(path, kernels):
    """Unity did not make the .out files: they are our own output, read against each program."""
    source, expected = path.read_text("utf-8"), (path.with_suffix(".out").read_text("utf-8"), [])
    assert run(without_burst(source)) == expected
    assert not [name for name in kernels if name[0].isupper()]  # The engine has jobs of its own.
    assert run(source) == expected
    assert set(re.findall(r"\[BurstCompile.*\n(?:partial )?struct (\w+)", source)) <= set(kernels)
    assert sum(name.startswith(("Game.", "Report.")) for name in kernels) >= len(
        re.findall(r"\n {8}foreach.*Query<", source)
    )


EACH = "foreach (var (h, e) in SystemAPI.Query<RefRW<Health>>().WithEntityAccess())"
SUM = "int sum = 0; foreach (var each in SystemAPI.Query<Health>()) sum += each.Value; Debug.Log(sum);"


@pytest.mark.parametrize(
    ("update", "declarations", "line", "reason", "printed"),
    [
        (
            f"new J().Schedule(); state.CompleteDependency(); {SUM}",
            "[BurstCompile] partial struct J : IJobEntity { static int F(int n) => n < 1 ? 1 : 2 * F(n - 1); "
            "void Execute(ref Health h) => h.Value = F(h.Value); }",
            2,
            "J runs uncompiled here, because a method calls itself",
            "7\n",
        ),
        (
            f"var m = state.EntityManager; {EACH} h.ValueRW.Value = m.GetComponentCount(e); {SUM}",
            "",
            4,
            "The foreach of line 4 runs uncompiled here, because this site's compiler cannot compile "
            "EntityManager.GetComponentCount",
            "3\n",
        ),
        (
            "var a = new NativeArray<int>(1, Allocator.TempJob); a[0] = -1; new J { A = a }.Run(); a.Dispose();",
            "[BurstCompile] struct J : IJob { public NativeArray<int> A; "
            "public void Execute() => Debug.Log(A.Reinterpret<uint>()[0]); }",
            2,
            "cannot compile NativeArray<int>.Reinterpret",
            "4294967295\n",
        ),
    ],
)
def test_what_burst_compiles_and_ours_cannot_runs_plain_with_one_note(update, declarations, line, reason, printed):
    output, notes = [], []
    csharp.compile({"Game.cs": in_system(update, declarations)}).run(2, output.append, notes.append)
    (note,) = notes
    assert note.startswith(f"Game.cs({line}): note CW0300: ")
    assert reason in note
    assert "".join(output).startswith(printed)


def job(fields, body="", kind="IJob", parameters=""):
    return f"[BurstCompile] partial struct J : {kind} {{ {fields} public void Execute({parameters}) {{ {body} }} }}"


ARRAY, NEW_ARRAY = "public NativeArray<int> A;", "var a = new NativeArray<int>(4, Allocator.TempJob);"
HEALTHS = "public ComponentLookup<Health> L;"
LOOKUP = "new J { L = SystemAPI.GetComponentLookup<Health>() }"
INVALID = "InvalidOperationException"
# The update, the declarations, the exception, the line that it names first, and some of its words.
FAILURES = {
    "two writers": (
        f"{NEW_ARRAY} new J {{ A = a }}.Schedule(); new J {{ A = a }}.Schedule();",
        job(ARRAY),
        *(INVALID, 4, "Pass the handle of J when you schedule J"),
    ),
    "read before Complete": (
        f"{NEW_ARRAY} new J {{ A = a }}.Schedule(); Debug.Log(a[0]);",
        job(ARRAY),
        *(INVALID, 4, "Call Complete() on the job's handle first"),
    ),
    "loop before Complete": (
        f"{NEW_ARRAY} new J {{ A = a }}.Schedule(); {EACH} h.ValueRW.Value = a[0];",
        job(ARRAY),
        *(INVALID, 4, "Call Complete() on the job's handle first"),
    ),
    "write to [ReadOnly]": (
        f"{NEW_ARRAY} new J {{ A = a }}.Run();",
        job(f"[ReadOnly] {ARRAY}", "A[0] = 1;"),
        *(INVALID, 2, "remove [ReadOnly]"),
    ),
    "another index": (
        f"{NEW_ARRAY} new J {{ A = a }}.Schedule(3, 1).Complete();",
        job(ARRAY, "A[i + 1] = 1;", "IJobParallelFor", "int i"),
        *("IndexOutOfRangeException", 2, "[NativeDisableParallelForRestriction]"),
    ),
    "past the end": (
        f"{NEW_ARRAY} new J {{ A = a }}.Run();",
        job(ARRAY, "A[4] = 1;"),
        *("IndexOutOfRangeException", 2, "4"),
    ),
    "unassigned": ("new J().Run();", job(ARRAY), INVALID, 4, "J.A has not been assigned or constructed"),
    "Temp command buffer": (
        "new J { C = new EntityCommandBuffer(Allocator.Temp).AsParallelWriter() }.Schedule();",
        "struct J : IJob { public EntityCommandBuffer.ParallelWriter C; public void Execute() { C.CreateEntity(0); } }",
        *(INVALID, 4, "Use Allocator.TempJob"),
    ),
    "Temp": (
        "new J { A = new NativeArray<int>(4, Allocator.Temp) }.Schedule();",
        job(ARRAY),
        *(INVALID, 4, "Use Allocator.TempJob"),
    ),
    "disposed": (
        f"{NEW_ARRAY} a.Dispose(); new J {{ A = a }}.Run();",
        job(ARRAY),
        *(INVALID, 4, "after it was disposed of"),
    ),
    "one container twice": (
        f"{NEW_ARRAY} new J {{ A = a, B = a }}.Run();",
        job(f"{ARRAY} public NativeArray<int> B;"),
        *(INVALID, 4, "J.A and J.B are the same container"),
    ),
    "reference field": ("new J().Run();", job("public string Name;"), INVALID, 4, "J.Name is a string"),
    "parallel lookup": (
        f"{LOOKUP}.ScheduleParallel();",
        job(HEALTHS, "L[e] = default;", "IJobEntity", "Entity e"),
        *(INVALID, 4, "The parallel job writes to J.L"),
    ),
    "lookup beside ref": (
        f"{LOOKUP}.Schedule();",
        job(f"[ReadOnly] {HEALTHS}", "", "IJobEntity", "ref Health h"),
        *(INVALID, 4, "Health"),
    ),
    "parallel commands": (
        "new J { C = new EntityCommandBuffer(Allocator.TempJob) }.ScheduleParallel();",
        job("public EntityCommandBuffer C;", "C.DestroyEntity(e);", "IJobEntity", "Entity e"),
        *(INVALID, 4, "EntityCommandBuffer.ParallelWriter"),
    ),
    "missing component": (
        f"{LOOKUP}.Run();",
        job(HEALTHS, "L[Entity.Null] = default;"),
        *("ArgumentException", 2, "Entity.Null"),
    ),
    "query lacks a parameter": (
        "new J().Run(SystemAPI.QueryBuilder().WithAll<Tag>().Build());",
        job("", "", "IJobEntity", "ref Health h"),
        *(INVALID, 4, "does not ask for Health"),
    ),
    "structural change": (f"{EACH} state.EntityManager.DestroyEntity(e);", "", INVALID, 4, "EntityCommandBuffer"),
    "missing singleton": (
        f"{EACH} h.ValueRW.Value = SystemAPI.GetSingleton<Rules>().Value;",
        "struct Rules : IComponentData { public int Value; }",
        *(INVALID, 4, "RequireForUpdate<Rules>"),
    ),
    "division": (f"{EACH} h.ValueRW.Value = 6 / h.ValueRO.Value;", "", "DivideByZeroException", 4, "divide by zero"),
    "throw": (
        "new J().Run();",
        job("", 'throw new System.ArgumentException($"no {1 + 1}");'),
        *("ArgumentException", 2, "no 2"),
    ),
}


@pytest.mark.parametrize("name", FAILURES)
def test_a_failure_speaks_csharp_and_is_the_same_compiled_and_plain(name):
    update, declarations, exception, line, words = FAILURES[name]
    source, errors = in_system(update, declarations), []
    for text in (source, without_burst(source)):
        with pytest.raises(csharp.RunError) as caught:
            run(text)
        errors.append(caught.value)
        assert (caught.value.name, caught.value.frames[0][2]) == (exception, line)
        assert words in caught.value.message
        assert not re.search(r"[a-z]_[a-z]|R[OW]\[|\.py\b|@", caught.value.message)
    assert errors[0].frames == errors[1].frames


@pytest.mark.parametrize(
    ("attribute", "body", "printed"),
    [
        ("NativeDisableParallelForRestriction", "A[3 - i] = i;", "3"),
        ("NativeDisableContainerSafetyRestriction", "A[0] = 5;", "5"),
    ],
)
def test_an_attribute_lifts_the_parallel_restriction(attribute, body, printed):
    update = f"{NEW_ARRAY} new J {{ A = a }}.Schedule(4, 1).Complete(); Debug.Log(a[0]); a.Dispose();"
    assert run(in_system(update, job(f"[{attribute}] {ARRAY}", body, "IJobParallelFor", "int i"))) == (
        printed + "\n",
        [],
    )


def test_unguarded_fields_may_be_one_container():
    fields = f"{ARRAY} [NativeDisableContainerSafetyRestriction] public NativeArray<int> B;"
    update = f"{NEW_ARRAY} new J {{ A = a, B = a }}.Run(); a.Dispose();"
    assert run(in_system(update, job(fields, "A[0] = 1; B[0] = 2; Debug.Log(A[0]);")))[0] == "2\n"


def test_a_job_gets_a_copy_of_its_struct():
    update = "var j = new J { N = 1 }; j.Run(); j.RunByRef(); Debug.Log(j.N);"
    assert run(in_system(update, job("public int N;", "Debug.Log(++N);"))) == ("2\n2\n1\n", [])


def test_burst_discard_tells_compiled_from_plain():
    source = in_system(
        "new J().Run();",
        job("[BurstDiscard] static void P(ref bool b) => b = true;", "bool b = false; P(ref b); Debug.Log(b);"),
    )
    assert (run(source)[0], run(without_burst(source))[0]) == ("False\n", "True\n")


def test_floats_are_added_in_another_order_only_under_fast_mode():
    body = "float sum = 0; for (int i = 0; i < A.Length; i++) sum += A[i]; Debug.Log(sum - 16777216);"
    update = (
        "var a = new NativeArray<float>(256, Allocator.TempJob); "
        "for (int i = 0; i < 256; i++) a[i] = i == 0 ? 16777216 : 1; new J { A = a }.Run(); a.Dispose();"
    )
    source = in_system(update, job("public NativeArray<float> A;", body))
    assert run(source)[0] == "0\n"
    assert float(run(source.replace("[BurstCompile]", "[BurstCompile(FloatMode = FloatMode.Fast)]"))[0]) > 100


def test_burst_can_be_switched_off(kernels):
    source, output = in_system(f"new J().Run(); {SUM}", job("", "Debug.Log(7);")), []
    csharp.compile(source, burst=False).run(1, output.append)
    assert "".join(output) == "7\n3\n"
    assert not {"J", "Game.OnUpdate"} & {*kernels}


@pytest.mark.parametrize("name", ["chunks", "commands", "lookups"])
def test_each_marked_job_can_be_inspected_without_running_it(name):
    source = next(path for path in PROGRAMS if path.stem == name).read_text("utf-8")
    inspected = csharp.compile(source).inspect_jobs()
    assert [each.name for each in inspected] == re.findall(r"\[BurstCompile.*\n(?:partial )?struct (\w+)", source)
    assert all("Execute(" in source.split("\n")[each.line - 1] for each in inspected)


def test_thread_use_is_that_of_the_last_run():
    program = csharp.compile(in_system("new J().Run();", job("")))
    assert program.thread_use("J").reason == "It has not run yet."
    program.run(1)
    assert program.thread_use("J").threads == 1
    with pytest.raises(TypeError, match="Health is not a job"):
        program.thread_use("Health")


def test_a_second_run_starts_its_shared_statics_anew():
    shared = "static readonly SharedStatic<int> N = SharedStatic<int>.GetOrCreate<J>();"
    program, output = csharp.compile(in_system("new J().Run();", job(shared, "Debug.Log(++N.Data);"))), []
    program.run(2, output.append)
    program.run(1, output.append)
    assert "".join(output).split() == ["1", "2", "1"]


OTHERS = (
    "class Route { public int Steps; } struct Hit : IBufferElementData { public int A; } "
    "struct Plain { public int A; } "
    "struct Team : ISharedComponentData { public int Id; } class Look : IComponentData { } "
    "struct Named : IComponentData { public string Text; } "
    "static class Settings { public static float Speed; public static Route Current; "
    "[BurstDiscard] public static int Count() => 1; public static void Deep() { var route = new Route(); } }"
)


def errors_in(declaration):
    """Each error's code and line. The declaration is on line 2."""
    with pytest.raises(csharp.CompileError) as caught:
        csharp.compile(f"{USINGS} {OTHERS}\n{declaration}")
    return [(each.code, each.line) for each in caught.value.diagnostics]


@pytest.mark.parametrize(
    ("code", "body"),
    [
        ("BC1006", "try { } catch { }"),
        ("BC1015", "Settings.Count();"),
        ("BC1016", "var text = 1.ToString();"),
        ("BC1016", 'int i = 1; Debug.Log("i is " + i);'),
        ("BC1020", "object boxed = new Plain();"),
        ("BC1021", "var path = new Route();"),
        ("BC1025", "var type = typeof(Plain);"),
        ("BC1028", "var steps = new int[4];"),
        ("BC1034", "Settings.Speed = 1;"),
        ("BC1040", "float x = 1; x += Settings.Speed;"),
        ("BC1042", "var s = Settings.Current;"),
    ],
)
def test_burst_refuses_managed_code_and_plain_code_may_have_it(code, body):
    assert errors_in(job("", body)) == [(code, 2)]
    csharp.compile(f"{USINGS} {OTHERS} {without_burst(job('', body))}")


def test_burst_follows_calls_and_fields():
    assert errors_in(job("", "Settings.Deep();")) == [("BC1021", 1)]
    assert errors_in(job("public Route Way;", "Way.Steps = 1;")) == [("BC1042", 2)]


@pytest.mark.parametrize(
    ("code", "parameters"),
    [
        ("SGJE0006", "[EntityIndexInQuery] float i"),
        ("SGJE0007", "[ChunkIndexInQuery] int i, [ChunkIndexInQuery] int j"),
        ("SGJE0010", "ref Health health, float dt"),
        ("SGJE0010", "int index"),
        ("SGJE0010", "Plain plain"),
        ("SGJE0012", "Hit hit"),
        ("SGJE0013", "ref Team team"),
        ("SGJE0016", "ref Tag tag"),
        ("SGJE0017", "ref Health a, RefRO<Health> b"),
        ("SGJE0018", "ref RefRW<Health> health"),
        ("SGJE0022", "ref Look look"),
        ("CS8377", "in Named named"),
        ("CW0301", "UnityEngine.Transform transform"),
    ],
)
def test_the_generator_refuses_a_parameter_of_execute(code, parameters):
    assert errors_in(job("", "", "IJobEntity", parameters)) == [(code, 2)]


def test_an_entity_job_needs_one_execute_and_no_type_parameters():
    assert errors_in("partial struct J : IJobEntity { void execute() { } }") == [("SGJE0008", 2)]
    assert errors_in("partial struct J<T> : IJobEntity { void Execute() { } }") == [("SGJE0020", 2)]


def test_a_managed_component_needs_run():
    declarations = "class Look : IComponentData { public int N = 4; } " + without_burst(
        job("", "Debug.Log(look.N);", "IJobEntity", "Look look")
    )
    make = "state.EntityManager.AddComponentData(state.EntityManager.CreateEntity(), new Look());"
    assert run(without_burst(in_system(f"{make} new J().Run();", declarations)))[0] == "4\n"
    with pytest.raises(csharp.RunError, match=r"Start it with Run\(\)"):
        run(without_burst(in_system("new J().Schedule();", declarations)))


def test_a_loop_that_repeats_each_frame_sees_new_numbers_new_entities_and_earlier_jobs():
    declarations = (
        "[BurstCompile] partial struct J : IJobEntity { void Execute(ref Health h) => h.Value *= 2; } "
        "[UpdateBefore(typeof(Game))] partial struct Before : ISystem { int frame; "
        "public void OnUpdate(ref SystemState state) { if (++frame == 3) new J().Schedule(); "
        "if (frame == 5) state.EntityManager.CreateEntity(typeof(Health)); } }"
    )
    update = (
        "int step = (int)math.round(SystemAPI.Time.ElapsedTime * 60); "
        f"foreach (var h in SystemAPI.Query<RefRW<Health>>()) h.ValueRW.Value += step; {SUM}"
    )
    printed = {burst: [] for burst in (True, False)}
    for burst, output in printed.items():
        csharp.compile(in_system(update, declarations), burst=burst).run(7, output.append)
    assert printed[True] == printed[False]
    assert "".join(printed[True]).split() == ["6", "12", "33", "45", "65", "89", "117"]
