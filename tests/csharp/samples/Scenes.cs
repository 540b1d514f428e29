// Stands in for the SubScenes of Unity's HelloCube and Kickball samples. A preprocessor symbol chooses one.
using UnityEngine;

public static class SampleScenes
{
    static GameObject Cube() => GameObject.CreatePrimitive(PrimitiveType.Cube);

    static GameObject Spinning()
    {
        var cube = Cube();
        cube.AddComponent<HelloCube.RotationSpeedAuthoring>();
        return cube;
    }

    static void GiveChild(GameObject parent)
    {
        var child = Cube().transform;
        child.position = Vector3.right;
        child.SetParent(parent.transform);
    }

    [Chunkwise.Scene]
    static void Scene()
    {
        var hello = new GameObject().AddComponent<HelloCube.ExecuteAuthoring>();
#if MAIN_THREAD
        hello.MainThread = true;
        GiveChild(Spinning());
#elif ENTITY_JOB
        hello.IJobEntity = true;
        var cube = Spinning();
        cube.transform.localScale = new Vector3(1, 2, 1);
        GiveChild(cube);
#elif PREFABS
        hello.Prefabs = true;
        new GameObject().AddComponent<HelloCube.Prefabs.SpawnerAuthoring>().Prefab = Spinning();
#elif CHUNK_JOB
        hello.IJobChunk = true;
        GiveChild(Spinning());
#elif REPARENTING
        hello.Reparenting = true;
        GiveChild(Spinning());
#elif ENABLEABLE
        hello.EnableableComponents = true;
        Cube().AddComponent<HelloCube.EnableableComponents.RotationSpeedAuthoring>().StartEnabled = true;
#elif CROSS_QUERY
        hello.CrossQuery = true;
        var box = Cube();
        box.AddComponent<HelloCube.CrossQuery.VelocityAuthoring>();
        box.AddComponent<HelloCube.CrossQuery.DefaultColorAuthoring>();
        box.AddComponent<Unity.Rendering.URPMaterialPropertyBaseColorAuthoring>();
        box.SetActive(false);
        new GameObject().AddComponent<HelloCube.CrossQuery.PrefabCollectionAuthoring>().Box = box;
#elif RANDOM_SPAWN
        hello.RandomSpawn = true;
        var box = Cube();
        box.AddComponent<HelloCube.RandomSpawn.CubeAuthoring>();
        new GameObject().AddComponent<HelloCube.RandomSpawn.ConfigAuthoring>().Prefab = box;
#else
        var run = new GameObject().AddComponent<Tutorials.Kickball.Execute.ExecuteAuthoring>();
        run.ObstacleSpawner = run.PlayerSpawner = run.BallSpawner = run.BallKicking = true;
#if KICKBALL_MAIN_THREAD
        run.PlayerMovement = run.BallMovement = true;
#else
        run.NewPlayerMovement = run.NewBallMovement = true;
#endif
#if KICKBALL_CARRY
        run.BallCarry = true;
#endif
        var config = new GameObject().AddComponent<Tutorials.Kickball.Step1.ConfigAuthoring>();
        (config.ObstaclesNumRows, config.ObstaclesNumColumns, config.ObstacleGridCellSize) = (2, 2, 30);
        (config.ObstacleRadius, config.PlayerOffset, config.PlayerSpeed) = (1, 2, 6);
        (config.BallStartVelocity, config.BallVelocityDecay) = (1, 2);
        (config.BallKickingRange, config.BallKickForce) = (3, 9);
        config.ObstaclePrefab = new GameObject("Obstacle", typeof(Tutorials.Kickball.Step1.ObstacleAuthoring));
        config.PlayerPrefab = new GameObject("Player", typeof(Tutorials.Kickball.Step2.PlayerAuthoring));
        config.BallPrefab = new GameObject("Ball", typeof(Tutorials.Kickball.Step3.BallAuthoring));
#endif
    }
}
