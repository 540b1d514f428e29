using Unity.Burst;
using Unity.Collections;
using Unity.Jobs;
using Unity.Mathematics;

// A counting sort. Afterwards, the boids of bucket b lie
// side by side, from Starts[b] up to Starts[b + 1].
[BurstCompile]
public struct SortIntoCells : IJob
{
    [ReadOnly] public NativeArray<float3> Positions, Headings;
    public NativeArray<int> Starts, Places;
    public Columns SortedPositions, SortedHeadings;
    public int Side;

    public void Execute()
    {
        for (int bucket = 0; bucket < Starts.Length; bucket++)
            Starts[bucket] = 0;
        for (int boid = 0; boid < Positions.Length; boid++)
            Places[boid] = Cells.BucketOf(Cells.Of(Positions[boid]), Side);
        foreach (int bucket in Places)
            Starts[bucket]++;
        int total = 0;
        for (int bucket = 0; bucket < Starts.Length; bucket++)
        {
            total += Starts[bucket];
            Starts[bucket] = total;
        }
        // Each bucket fills from its end, which leaves its start.
        for (int boid = Positions.Length - 1; boid >= 0; boid--)
        {
            int place = --Starts[Places[boid]];
            Places[boid] = place;
            SortedPositions[place] = Positions[boid];
            SortedHeadings[place] = Headings[boid];
        }
    }
}

// A boid sees one unit all round, and a cell is one unit wide.
public static class Cells
{
    public static int3 Of(float3 position) => (int3)math.floor(position);

    // The hash of a cell, in a table of side³ buckets.
    // Cells next to each other along x get adjacent buckets.
    public static int BucketOf(int3 cell, int side)
    {
        int wrap = side - 1; // side is a power of two.
        int row = (cell.z & wrap) * side + (cell.y & wrap);
        return row * side + math.clamp(cell.x + (side >> 1), 1, side - 2);
    }
}

// An array for each axis, so that one load fetches the x of four boids.
public struct Columns
{
    public NativeArray<float> X, Y, Z;

    public float3 this[int i]
    {
        get => new float3(X[i], Y[i], Z[i]);
        set { X[i] = value.x; Y[i] = value.y; Z[i] = value.z; }
    }
}
