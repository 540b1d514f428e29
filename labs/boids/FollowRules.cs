using Unity.Burst;
using Unity.Collections;
using Unity.Jobs;
using Unity.Mathematics;

// Fast lets Burst add up the neighbours four at a time.
[BurstCompile(FloatMode = FloatMode.Fast)]
public struct FollowRules : IJobFor
{
    [ReadOnly] public Columns Positions, Headings;
    [ReadOnly] public NativeArray<int> Starts;
    public NativeArray<float3> Wishes;
    public NativeArray<int> Neighbours, PairChecks;
    public float Separation, Alignment, Cohesion;
    public int Side;
    public bool Grid;

    // Works out which way one boid's neighbours pull it.
    public void Execute(int index)
    {
        float3 here = Positions[index];
        int3 cell = Cells.Of(here);
        float3 away = 0, along = 0, towards = 0;
        int seen = 0, checks = 0;
        // 27 cells are nine runs of three adjacent buckets.
        // Without the grid there is one run: the whole flock.
        int spread = Grid ? 1 : 0;
        for (int z = cell.z - spread; z <= cell.z + spread; z++)
        for (int y = cell.y - spread; y <= cell.y + spread; y++)
        {
            int middle = Cells.BucketOf(new int3(cell.x, y, z), Side);
            int first = Grid ? Starts[middle - 1] : 0;
            int last = Grid ? Starts[middle + 2] : Positions.X.Length;
            checks += last - first;
            for (int j = first; j < last; j++)
            {
                float3 offset = Positions[j] - here;
                float closeness = 1 - math.lengthsq(offset);
                if (closeness > 0) // The boid sees itself too.
                {
                    seen++;
                    away -= offset * (closeness * closeness);
                    along += Headings[j];
                    towards += offset;
                }
            }
        }
        // Separation is a sum, so it grows with the crowd.
        float3 means = along * Alignment + towards * Cohesion;
        Wishes[index] = away * Separation + means / seen;
        Neighbours[index] = seen - 1;
        PairChecks[index] = checks - 1;
    }
}
