using System;
using NUnit.Framework;
using Unity.Entities;
using Unity.Mathematics;

// Gives each test an empty world.
public abstract class Fixture
{
    protected World world;
    protected EntityManager manager;

    [SetUp]
    public void MakeWorld()
    {
        world = new World("Test");
        manager = world.EntityManager;
    }

    [TearDown]
    public void DisposeOfWorld() => world.Dispose();

    protected void Update<T>() => world.GetOrCreateSystem<T>().Update(world.Unmanaged);

    protected int Count<T>() => manager.CreateEntityQuery(ComponentType.ReadOnly<T>()).CalculateEntityCount();

    public static void Near(float3 expected, float3 actual) =>
        Assert.Less(math.distance(expected, actual), 1e-3f, $"{actual} is not {expected}");

    public static void Fails<T>(string words, TestDelegate code) where T : Exception =>
        StringAssert.Contains(words, Assert.Throws<T>(code).Message);
}
