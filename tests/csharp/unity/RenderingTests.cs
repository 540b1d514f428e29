using System;
using NUnit.Framework;
using Unity.Entities;
using Unity.Mathematics;
using Unity.Rendering;
using Unity.Transforms;
using UnityEngine;
using UnityEngine.Rendering;
using UnityEngine.TestTools;

[MaterialProperty("_Rot")]
public struct Rot : IComponentData { public float Value; }

public class RenderingTests : Fixture
{
    Material[] materials;
    Mesh[] meshes;

    [SetUp]
    public void MakeAssets()
    {
        var capsule = GameObject.CreatePrimitive(PrimitiveType.Capsule);
        var grey = capsule.GetComponent<MeshRenderer>().sharedMaterial;
        materials = new[] { grey, new Material(grey) { color = Color.red } };
        meshes = new[] { capsule.GetComponent<MeshFilter>().sharedMesh };
    }

    Entity Drawable(RenderMeshArray array, MaterialMeshInfo info, ShadowCastingMode shadows = ShadowCastingMode.On)
    {
        var entity = manager.CreateEntity(typeof(Rot));
        RenderMeshUtility.AddComponents(entity, manager, new RenderMeshDescription(shadows, layer: 2), array, info);
        return entity;
    }

    [Test]
    public void AddComponentsGivesBoundsAndAChoiceOfAssetsButNoLocalTransform()
    {
        var entity = Drawable(new RenderMeshArray(materials, meshes), MaterialMeshInfo.FromRenderMeshArrayIndices(1, 0));
        var info = manager.GetComponentData<MaterialMeshInfo>(entity);
        var array = manager.GetSharedComponentManaged<RenderMeshArray>(entity);
        Assert.AreEqual(-2, info.Material);
        Assert.AreEqual(1, MaterialMeshInfo.StaticIndexToArrayIndex(info.Material));
        Assert.AreEqual(Color.red, array.GetMaterial(info).color);
        Assert.AreSame(meshes[0], array.GetMesh(info));
        Near(new float3(0.5f, 1, 0.5f), manager.GetComponentData<RenderBounds>(entity).Value.Extents);
        Assert.IsTrue(manager.HasComponent<LocalToWorld>(entity));
        Assert.IsFalse(manager.HasComponent<LocalTransform>(entity));
    }

    [Test]
    public void ArraysWithEqualContentsShareChunksButOtherShadowsDoNot()
    {
        var first = MaterialMeshInfo.FromRenderMeshArrayIndices(0, 0);
        var query = manager.CreateEntityQuery(typeof(MaterialMeshInfo));
        Drawable(new RenderMeshArray(materials, meshes), first);
        Drawable(new RenderMeshArray(materials, meshes), MaterialMeshInfo.FromRenderMeshArrayIndices(1, 0));
        Assert.AreEqual(1, query.CalculateChunkCount());
        Drawable(new RenderMeshArray(new[] { materials[0] }, meshes), first);
        Drawable(new RenderMeshArray(materials, meshes), first, ShadowCastingMode.Off);
        Assert.AreEqual(3, query.CalculateChunkCount());
    }

    [Test]
    public void ABadChoiceAddsNothing()
    {
        var array = new RenderMeshArray(materials, meshes);
        Fails<IndexOutOfRangeException>("no mesh 1", () => Drawable(array, MaterialMeshInfo.FromRenderMeshArrayIndices(0, 1)));
        Fails<NullReferenceException>("array of materials", () => new RenderMeshArray(null, meshes));
        LogAssert.Expect(LogType.Error, "materialMeshInfo does not point to a valid mesh, so nothing was added. "
            + "Make it with MaterialMeshInfo.FromRenderMeshArrayIndices.");
        Drawable(array, default);
        Assert.AreEqual(0, Count<MaterialMeshInfo>());
    }
}
