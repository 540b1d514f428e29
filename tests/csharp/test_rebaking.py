"""A C# baker runs again after an edit to what it read through its own methods, and after no other."""

import pytest

from minidots import csharp
from minidots.csharp.unity.play import Game

PROGRAM = """
using Unity.Entities;
using UnityEngine;

public class Rank : MonoBehaviour { public int Level; }
public class Weapon : ScriptableObject { public int Damage; }
public class Guard : MonoBehaviour { public Weapon Weapon; }

class GuardBaker : Baker<Guard>
{
    public override void Bake(Guard guard) { var read = READ; }
}

public static class Designer
{
    static Guard guard;

    [Chunkwise.Scene]
    static void Gate()
    {
        guard = new GameObject("Guard", typeof(Rank)).AddComponent<Guard>();
        guard.transform.SetParent(new GameObject("Wall").transform);
        guard.Weapon = ScriptableObject.CreateInstance<Weapon>();
    }

    public static void Promote() => guard.GetComponent<Rank>().Level++;
    public static void Sharpen() => guard.Weapon.Damage++;
    public static void Turn() => guard.transform.rotation = Quaternion.Euler(0, 90, 0);
    public static void MoveWall() => guard.transform.parent.position = Vector3.up;
    public static void AddRank() => guard.gameObject.AddComponent<Rank>();
}
"""


@pytest.mark.parametrize(
    ("read", "noticed"),
    [
        ("GetComponent<Rank>()", ["Promote", "AddRank"]),
        ("GetComponent<Transform>()", ["Turn", "MoveWall"]),
        ("DependsOn(guard.Weapon)", ["Sharpen"]),
        ("guard.GetComponent<Rank>().Level + guard.Weapon.Damage + guard.transform.position.y", []),
    ],
)
def test_a_baker_runs_again_only_for_what_it_recorded(read, noticed):
    program = csharp.compile(PROGRAM.replace("READ", read))
    with Game(program) as game, game.resumed():

        def bakes_again_after(edit):
            getattr(program.Designer, edit)()
            return any(run.baker.__name__ == "GuardBaker" for run in game.baking["Gate"].bake())

        assert [*filter(bakes_again_after, ["Promote", "Sharpen", "Turn", "MoveWall", "AddRank"])] == noticed
