using System;
using System.Collections;
using NUnit.Framework;
using Unity.Collections;
using Unity.Entities;
using Unity.Entities.Serialization;
using Unity.Mathematics;
using Unity.Rendering;
using Unity.Scenes;
using Unity.Transforms;
using UnityEngine;
using UnityEngine.TestTools;

public struct Tile : IComponentData { public float3 Centre; public BlobAssetReference<int> Height; }
public struct TileCentre : IComponentData { public float3 Value; }
public struct Level : IComponentData, IEnableableComponent { public EntitySceneReference Map; public Entity Tree; public int Parts; }
public struct Stop : IBufferElementData { public Entity Value; }
public struct Team : ISharedComponentData { public int Number; }
[BakingType] public struct Draft : IComponentData { }
public class Note : IComponentData { public string Text; }

public class Settings : ScriptableObject { public int Team = 4; }
public class TileAuthoring : MonoBehaviour { }

public class TileBaker : Baker<TileAuthoring>
{
    public override void Bake(TileAuthoring authoring)
    {
        var height = BlobAssetReference<int>.Create(12);
        AddBlobAsset(ref height, out _);
        AddComponent(GetEntity(TransformUsageFlags.None), new Tile { Centre = GetComponent<Transform>().position, Height = height });
    }
}

public class LevelAuthoring : MonoBehaviour
{
    public EntitySceneReference Map;
    public GameObject TreePrefab;
    public Settings Settings;

    class Baker : Baker<LevelAuthoring>
    {
        public override void Bake(LevelAuthoring authoring)
        {
            var entity = GetEntity(TransformUsageFlags.Dynamic);
            Fixture.Fails<InvalidOperationException>("added no Level", () => SetComponent(entity, new Level()));
            AddComponent<Level>(entity);
            var tree = GetEntity(authoring.TreePrefab, TransformUsageFlags.Dynamic);
            SetComponent(entity, new Level { Map = authoring.Map, Tree = tree, Parts = GetComponentsInChildren<Transform>().Length });
            AddBuffer<Stop>(entity).Add(new Stop { Value = CreateAdditionalEntity(TransformUsageFlags.Dynamic) });
            foreach (var child in GetChildren())
                AppendToBuffer(entity, new Stop { Value = GetEntity(child, TransformUsageFlags.Dynamic) });
            AddComponent<Team>(CreateAdditionalEntity(TransformUsageFlags.None, true));
            AddSharedComponent(entity, new Team { Number = DependsOn(authoring.Settings).Team });
            AddComponentObject(entity, new Note { Text = GetName() });
            AddComponent<Draft>(entity);
        }
    }
}

[WorldSystemFilter(WorldSystemFilterFlags.BakingSystem)]
public partial struct TileBakingSystem : ISystem
{
    EntityQuery sections;

    public void OnUpdate(ref SystemState state)
    {
        var manager = state.EntityManager;
        foreach (var tile in SystemAPI.QueryBuilder().WithAll<Tile, SceneSection>().Build().ToEntityArray(Allocator.Temp))
        {
            var meta = SerializeUtility.GetSceneSectionEntity(manager.GetSharedComponent<SceneSection>(tile).Section, manager, ref sections);
            manager.AddComponentData(meta, new TileCentre { Value = manager.GetComponentData<Tile>(tile).Centre });
        }
    }
}

public class SceneTests
{
    [Chunkwise.Scene]
    static void Start()
    {
        var level = new GameObject("Level").AddComponent<LevelAuthoring>();
        level.Map = new EntitySceneReference(UnityEngine.Hash128.Compute("Map"), 0);
        level.Settings = ScriptableObject.CreateInstance<Settings>();
        level.TreePrefab = GameObject.CreatePrimitive(PrimitiveType.Cylinder);
        level.TreePrefab.AddComponent<URPMaterialPropertyBaseColorAuthoring>().color = Color.green;
        var gate = new GameObject("Gate");
        gate.transform.SetParent(level.transform);
        gate.SetActive(false);
    }

    [Chunkwise.Scene]
    static void Map()
    {
        for (int i = 0; i < 3; i++)
        {
            var tile = new GameObject("Tile", typeof(TileAuthoring));
            tile.transform.position = Vector3.right * 10 * i;
            tile.AddComponent<SceneSectionComponent>().SectionIndex = i;
        }
    }

    static World World => World.DefaultGameObjectInjectionWorld;
    static EntityManager Manager => World.EntityManager;
    static EntityQuery Query<T>() => Manager.CreateEntityQuery(typeof(T));

    [UnityTest]
    public IEnumerator BakersMakeEntities()
    {
        var entity = Query<Level>().GetSingletonEntity();
        var level = Manager.GetComponentData<Level>(entity);
        Assert.AreEqual((4, "Level"), (Manager.GetSharedComponent<Team>(entity).Number, Manager.GetComponentData<Note>(entity).Text));
        Assert.IsTrue(Query<Draft>().IsEmpty && Query<Tile>().IsEmpty && Manager.HasComponent<Prefab>(level.Tree));
        Assert.AreEqual((1, 2), (Query<Team>().CalculateEntityCount(), level.Parts));
        var stops = Manager.GetBuffer<Stop>(entity);
        Assert.AreEqual(entity, Manager.GetComponentData<Parent>(stops[0].Value).Value);
        Assert.IsFalse(Manager.IsEnabled(stops[1].Value));
        Manager.Instantiate(level.Tree);
        yield return null;
        Assert.AreEqual(new float4(0, 1, 0, 1), Query<URPMaterialPropertyBaseColor>().GetSingleton<URPMaterialPropertyBaseColor>().Value);
    }

    [UnityTest]
    public IEnumerator SectionsStreamInAndOut()
    {
        var map = Query<Level>().GetSingleton<Level>().Map;
        var scene = SceneSystem.LoadSceneAsync(World.Unmanaged, map, new SceneSystem.LoadParameters { AutoLoad = false });
        yield return new WaitUntil(() => Manager.HasBuffer<ResolvedSectionEntity>(scene));
        var sections = Manager.GetBuffer<ResolvedSectionEntity>(scene).ToNativeArray(Allocator.Temp).ToArray();
        Assert.AreEqual(20f, Manager.GetComponentData<TileCentre>(sections[2].SectionEntity).Value.x);
        Manager.AddComponent<RequestSceneLoaded>(sections[0].SectionEntity);
        Manager.AddComponentData(sections[2].SectionEntity, new RequestSceneLoaded { LoadFlags = SceneLoadFlags.BlockOnStreamIn });
        yield return new WaitUntil(() => SceneSystem.IsSectionLoaded(World.Unmanaged, sections[2].SectionEntity));
        Assert.AreEqual((2, false), (Query<Tile>().CalculateEntityCount(), SceneSystem.IsSceneLoaded(World.Unmanaged, scene)));
        Assert.AreEqual(12, Query<Tile>().ToComponentDataArray<Tile>(Allocator.Temp)[1].Height.Value);
        Assert.AreEqual(SceneSystem.SectionStreamingState.Unloaded, SceneSystem.GetSectionStreamingState(World.Unmanaged, sections[1].SectionEntity));

        var copy = SceneSystem.LoadSceneAsync(World.Unmanaged, map, new SceneSystem.LoadParameters { Flags = SceneLoadFlags.NewInstance });
        yield return new WaitWhile(() => SceneSystem.GetSceneStreamingState(World.Unmanaged, copy) != SceneSystem.SceneStreamingState.LoadedSuccessfully);
        SceneSystem.UnloadScene(World.Unmanaged, scene, SceneSystem.UnloadParameters.DestroyMetaEntities);
        Assert.AreEqual((3, false), (Query<Tile>().CalculateEntityCount(), Manager.Exists(scene)));
    }
}
