"""What a programmer brings from other Unity projects: start-up methods, rates, a time scale, and some slips."""

import pytest

from minidots import csharp

USINGS = "using Unity.Collections; using Unity.Entities; using Unity.Jobs; using UnityEngine;\n"


def printed(text, frames=1):
    lines, notes = [], []
    csharp.compile(USINGS + text).run(frames, lines.append, notes.append)
    assert not notes
    return "".join(lines).splitlines()


def system(body, attributes=""):
    return f"{attributes} partial struct Game : ISystem {{ public void OnUpdate(ref SystemState state) {{ {body} }} }}"


def test_start_up_methods_run_around_the_making_of_the_world():
    start = """static class Start {
        [RuntimeInitializeOnLoadMethod] static void Late() => Debug.Log("late");
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.BeforeSceneLoad)] static void B() => Debug.Log("b");
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        static void A() { Application.targetFrameRate = 30; Debug.Log(Application.targetFrameRate); }
    }
    partial struct Made : ISystem { public void OnCreate(ref SystemState state) => Debug.Log("made"); }"""
    assert printed(start + system('Debug.Log("frame");')) == ["30", "b", "made", "late", "frame"]


def test_the_time_scale_slows_systems_from_the_next_frame():
    body = 'Debug.Log($"{SystemAPI.Time.DeltaTime * 60:F1} {Time.unscaledDeltaTime * 60:F1}"); Time.timeScale -= .5f;'
    assert printed(system(body), 4) == ["1.0 1.0", "0.5 1.0", "0.0 1.0", "0.0 1.0"]


TWICE = """class Twice : IRateManager {
    int asked;
    public float Timestep { get; set; }
    public bool ShouldGroupUpdate(ComponentSystemGroup group) {
        if (asked % 3 != 0) group.World.PopTime();
        if (++asked % 3 != 0) group.World.PushTime(new Unity.Core.TimeData(0, Timestep));
        return asked % 3 != 0;
    }
}"""


@pytest.mark.parametrize(
    ("manager", "frames", "updates"),
    [
        ("new RateUtils.FixedRateCatchUpManager(0.05f)", 7, ["1 0.05", "3 0.05", "6 0.05"]),
        ("new RateUtils.FixedRateCatchUpManager(0.01f)", 1, ["1 0.01", "1 0.01"]),
        ("new RateUtils.FixedRateSimpleManager(1); RateManager.Timestep /= 2", 2, ["1 0.50", "2 0.50"]),
        ("new RateUtils.VariableRateManager(40)", 7, ["1 0.04", "4 0.05", "7 0.05"]),
        ("new Twice(); RateManager.Timestep = 1", 1, ["1 1.00", "1 1.00"]),
    ],
)
def test_a_rate_manager_decides_when_its_group_updates(manager, frames, updates):
    group = f"partial class Slow : ComponentSystemGroup {{ public Slow() {{ RateManager = {manager}; }} }}"
    member = system('Debug.Log($"{Time.frameCount} {SystemAPI.Time.DeltaTime:F2}");', "[UpdateInGroup(typeof(Slow))]")
    after = """[UpdateInGroup(typeof(PresentationSystemGroup))] partial struct After : ISystem {
        public void OnUpdate(ref SystemState state) => Debug.Assert(SystemAPI.Time.DeltaTime == Time.deltaTime); }"""
    assert printed(TWICE + group + member + after, frames) == updates


def test_a_standard_group_has_no_rate_manager():
    with pytest.raises(csharp.RunError, match="a group of your own"):
        printed(system("state.World.GetExistingSystemManaged<SimulationSystemGroup>().RateManager = null;"))


def test_the_shared_random_generator_is_for_the_main_thread():
    job = "struct Roll : IJob { public void Execute() => Debug.Log(Random.Range(4, 5)); }"
    assert printed(job + system("new Roll().Run();")) == ["4"]
    with pytest.raises(csharp.RunError, match=r"only the main thread may.*Unity\.Mathematics\.Random"):
        printed(job + system("new Roll().Schedule().Complete();"))


def test_an_exception_can_be_logged_and_gizmos_do_nothing():
    body = 'Gizmos.DrawWireSphere(Vector3.up, Mathf.Max(1, 2, 3)); Debug.LogException(new System.Exception("Oh"));'
    assert printed(system(body)) == ["Exception: Oh"]


def test_a_container_that_was_never_made_is_named_as_a_cause():
    with pytest.raises(csharp.RunError, match=r"NullReferenceException: .* never created"):
        printed(system("var list = new NativeList<int>(); list.Add(1);"))


@pytest.mark.parametrize(
    "method",
    [
        "void OnUpdate(ref SystemState s)",
        "public void OnUpdate(SystemState s)",
        "public void onUpdate(ref SystemState s)",
    ],
)
def test_a_system_method_that_nothing_calls_gets_a_warning(method):
    (warning,) = csharp.compile(f"{USINGS}partial struct Game : ISystem {{ {method} {{ }} }}").warnings
    assert (warning.code, warning.line) == ("CW0203", 2)
    assert "public void OnUpdate(ref SystemState state)" in warning.message
    assert not csharp.compile(USINGS + system("")).warnings


def test_one_run_is_not_blamed_for_the_leaks_of_another():
    printed("var lost = new NativeArray<int>(1, Allocator.TempJob);")
    assert printed(system(""), 6) == []


def test_native_containers_are_enumerable_and_lists_can_be_copied_into_them():
    body = """var array = new System.Collections.Generic.List<int> { 1, 2 }.ToNativeArray(Allocator.Temp);
    var list = new NativeList<int>(Allocator.Temp) { 3, 4 };
    var all = new System.Collections.Generic.List<int>(array);
    all.AddRange(list);
    var buffer = state.EntityManager.AddBuffer<LinkedEntityGroup>(state.EntityManager.CreateEntity());
    buffer.Add(Entity.Null);
    Debug.Log(string.Join(",", array) + " " + string.Join(",", all));
    Debug.Log(new System.Collections.Generic.List<LinkedEntityGroup>(buffer).Count);"""
    assert printed(system(body)) == ["1,2 1,2,3,4", "1"]


def test_the_editors_attributes_are_accepted():
    fields = '[TextArea, UnityEngine.Serialization.FormerlySerializedAs("a")] public string Text;'
    assert (
        printed(f'[SelectionBase] class Sign : MonoBehaviour {{ {fields} [ContextMenu("Go")] void Go() {{ }} }}') == []
    )
