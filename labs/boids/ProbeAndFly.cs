using Unity.Burst;
using Unity.Collections;
using Unity.Jobs;
using Unity.Mathematics;

[BurstCompile]
public struct ProbeAndFly : IJobFor
{
    [ReadOnly] public Columns Positions, Headings;
    [ReadOnly] public NativeArray<float3> Wishes;
    public NativeArray<float3> NewPositions, NewHeadings;
    public float3 Hawk;
    public float Radius, Reach, Avoidance, Fear;
    public float Speed, SharpestTurn, Dt;

    // Turns one boid and moves it. Nothing clamps its position.
    public void Execute(int index)
    {
        float3 here = Positions[index], heading = Headings[index];
        float3 wish = Wishes[index] + Flee(here) * Fear;
        // Only the sideways part steers. The rest would brake.
        float3 turn = wish - heading * math.dot(wish, heading);
        turn *= SharpestTurn / math.max(math.length(turn), SharpestTurn);
        turn += AvoidWall(here, heading) * Avoidance;
        heading = math.normalize(heading + turn * Dt);
        NewHeadings[index] = heading;
        NewPositions[index] = here + heading * (Speed * Dt);
    }

    // A turn towards the probes that have the most room.
    float3 AvoidWall(float3 here, float3 heading)
    {
        var rays = Probes.Of(heading);
        float ahead = Probes.ToWall(here, rays.Ahead, Radius);
        float right = Probes.ToWall(here, rays.Right, Radius);
        float left = Probes.ToWall(here, rays.Left, Radius);
        float above = Probes.ToWall(here, rays.Up, Radius);
        float below = Probes.ToWall(here, rays.Down, Radius);
        float aside = math.cmin(new float4(right, left, above, below));
        float nearest = math.max(math.min(ahead, aside), Reach / 16);
        float urgency = math.max(Reach / nearest - 1, 0);
        var (across, up) = Probes.AxesOf(heading);
        float3 wayOut = across * (right - left) + up * (above - below);
        // Head on, the probes tie, and any side will do.
        return math.normalizesafe(wayOut, across) * urgency;
    }

    // A push away from the hawk that fades to nothing at Reach.
    float3 Flee(float3 here)
    {
        float3 away = (here - Hawk) / Reach;
        return away * math.max(1 - math.lengthsq(away), 0);
    }
}

// Unit rays: straight ahead, and 37° to each side.
public struct Probes
{
    public float3 Ahead, Right, Left, Up, Down;

    public static Probes Of(float3 heading)
    {
        var (right, up) = AxesOf(heading);
        float3 ahead = heading * 0.8f;
        return new Probes
        {
            Ahead = heading,
            Right = ahead + right * 0.6f, Left = ahead - right * 0.6f,
            Up = ahead + up * 0.6f, Down = ahead - up * 0.6f,
        };
    }

    // A boid's right and up.
    public static (float3, float3) AxesOf(float3 heading)
    {
        float3 level = new float3(heading.z, 0, -heading.x);
        float3 right = math.normalizesafe(level, math.right());
        return (right, math.cross(heading, right));
    }

    // Solves |origin + ray * t| = radius.
    public static float ToWall(float3 origin, float3 ray, float radius)
    {
        float b = math.dot(origin, ray);
        float c = math.lengthsq(origin) - radius * radius;
        return math.sqrt(math.max(b * b - c, 0)) - b;
    }
}
