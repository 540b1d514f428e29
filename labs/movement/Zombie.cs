using Unity.Mathematics;

public class Zombie
{
    public float3 Position, Velocity;
    public float Hunger;

    public void Update(float dt)
    {
        // Turn towards the survivor at the origin, then walk.
        float3 pull = Position * Hunger;
        Velocity -= pull * dt;
        Position += Velocity * dt;
    }

    public static void UpdateAll(Zombie[] zombies, float dt)
    {
        foreach (var zombie in zombies)
            zombie.Update(dt);
    }
}
