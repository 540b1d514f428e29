using Unity.Jobs;

public static class Chain
{
    public static void Run(SortIntoCells sort, FollowRules follow, ProbeAndFly fly, int count, bool threads)
    {
        JobHandle handle = sort.Schedule();
        handle = threads ? follow.ScheduleParallel(count, 64, handle) : follow.Schedule(count, handle);
        handle = threads ? fly.ScheduleParallel(count, 64, handle) : fly.Schedule(count, handle);
        handle.Complete();
    }
}
