using NUnit.Framework;
using Unity.Collections;
using Unity.Entities;
using Unity.Jobs;

public struct Tally : IComponentData { public NativeArray<int> Values; }

public partial struct WriterSystem : ISystem
{
    struct AddJob : IJob
    {
        public NativeArray<int> Values;
        public void Execute() => Values[0] += 1;
    }

    public void OnUpdate(ref SystemState state)
    {
        var values = SystemAPI.GetSingletonRW<Tally>().ValueRW.Values;
        state.Dependency = new AddJob { Values = values }.Schedule(state.Dependency);
    }
}

public partial struct DoublerSystem : ISystem
{
    struct DoubleJob : IJob
    {
        public NativeArray<int> Values;
        public void Execute() => Values[0] *= 2;
    }

    public void OnUpdate(ref SystemState state)
    {
        var values = SystemAPI.GetSingletonRW<Tally>().ValueRW.Values;
        state.Dependency = new DoubleJob { Values = values }.Schedule(state.Dependency);
    }
}

public class SingletonContainerTests : Fixture
{
    [Test]
    public void SystemsChainJobsOnASingletonsArrayWithoutASyncPoint()
    {
        using var values = new NativeArray<int>(1, Allocator.Persistent);
        manager.CreateSingleton(new Tally { Values = values });
        Update<WriterSystem>();
        Update<DoublerSystem>();
        Fails<System.InvalidOperationException>("Job", () => { var early = values[0]; });
        manager.CompleteAllTrackedJobs();
        Assert.AreEqual(2, values[0]);
    }
}
