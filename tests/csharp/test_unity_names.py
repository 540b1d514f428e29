from minidots.csharp.unity import names


def test_a_real_type_has_its_namespaces():
    assert set(names.namespaces_of("Random")) == {"Unity.Mathematics", "UnityEngine"}
    assert list(names.namespaces_of("BurstCompile")) == ["Unity.Burst"]


def test_real_names_are_told_from_invented_ones():
    assert names.namespaces_of("IAspect") and not names.namespaces_of("BallKickForce")
    assert names.may_have_member("Unity.Entities", "EntityManager", "Debug")
    assert not names.may_have_member("Unity.Entities", "EntityManager", "GetComponentDatum")
    assert names.may_have_member("UnityEngine", "Random", "state")
    assert not names.may_have_member("Unity.Mathematics", "Random", "Range")
    assert names.may_have_member("TMPro", "TMP_Text", "fontSize")
    assert names.is_namespace("Unity.Physics.Systems") and not names.is_namespace("Unity.Phys")
