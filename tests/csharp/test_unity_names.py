from minidots.csharp.unity import names


def test_a_real_type_has_its_namespaces():
    assert set(names.namespaces_of("Random")) == {"Unity.Mathematics", "UnityEngine"}
    assert list(names.namespaces_of("BurstCompile")) == ["Unity.Burst"]


def test_real_names_are_told_from_invented_ones():
    assert all(map(names.unity_has, ["IAspect", "GetComponentData", "NetCode", "refract"]))
    assert not any(map(names.unity_has, ["BallKickForce", "GetComponentDatum", "Zombie"]))
    assert names.is_namespace("Unity.Physics.Systems") and not names.is_namespace("Unity.Phys")
