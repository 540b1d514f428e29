using System;
using NUnit.Framework;
using Unity.Entities;
using Unity.Mathematics;
using Unity.Transforms;
using static Unity.Mathematics.math;
using float3 = Unity.Mathematics.float3;
using float3x3 = Unity.Mathematics.float3x3;
using float4x4 = Unity.Mathematics.float4x4;
using quaternion = Unity.Mathematics.quaternion;
using Random = Unity.Mathematics.Random;
using RigidTransform = Unity.Mathematics.RigidTransform;

public partial struct MatrixSystem : ISystem
{
    public void OnUpdate(ref SystemState state)
    {
        var transforms = SystemAPI.GetComponentLookup<LocalTransform>(true);
        var parents = SystemAPI.GetComponentLookup<Parent>(true);
        var stretches = SystemAPI.GetComponentLookup<PostTransformMatrix>(true);
        foreach (var (placed, entity) in SystemAPI.Query<RefRW<LocalToWorld>>().WithEntityAccess())
            TransformHelpers.ComputeWorldTransformMatrix(entity, out placed.ValueRW.Value, ref transforms, ref parents, ref stretches);
    }
}

public class MathTests : Fixture
{
    static readonly quaternion Quarter = quaternion.RotateY(PI / 2);

    [Test]
    public void VectorsWorkByComponent()
    {
        var v = new float3(new float2(1, 2.5f), 0);
        Assert.AreEqual("float3(1f, 2.5f, 0f) int3(1, 2, 0) bool3(True, False, True)", $"{v} {(int3)v} {v < 2}");
        v.xz = v.yx * 2;
        v[1] -= 0.5f;
        v++;
        Assert.AreEqual(new float3(6, 3, 3), v);
        Assert.AreEqual(new int2(-3, -1), new int2((new int2(-7) / 2).x, (-7 % new int2(2)).y));
        Assert.AreEqual(new uint2(6, uint.MaxValue - 1), (new uint2(1, 0) << 2 | 2) ^ new uint2(0, ~3u));
        Assert.IsTrue(any(!(v == 3)) && !all(v.yz != 3) && ((int2)new bool2(true, false)).x == 1);
        Assert.AreEqual(new double2(0.5, 1), new double2(1, 2) / new int2(2));
        Assert.AreEqual(new float2(1, 20), select(new float2(1, 2), new float2(10, 20), new bool2(false, true)));
        Assert.AreNotEqual(hash(new int3(1, 2, 3)), hash(new int3(3, 2, 1)));
        Assert.AreEqual(v.GetHashCode(), (int)hash(v));
        Assert.Throws<ArgumentException>(() => v[3] = 0);
    }

    [Test]
    public void FunctionsOfNumbers()
    {
        Assert.AreEqual(new float4(2, -2, 0.75f, 1), new float4(round(2.5f), trunc(-2.7f), frac(-0.25f), min(NAN, 1f)));
        Assert.AreEqual(new float4(15, 0.25f, 30, 0.5f), new float4(lerp(10f, 20f, 0.5f), unlerp(0f, 4f, 1f), remap(0f, 1f, 20f, 40f, 0.5f), smoothstep(0f, 2f, 1f)));
        Assert.AreEqual(new int4(3, 29, 2, 8), new int4(countbits(7), lzcnt(4), tzcnt(4), ceilpow2(5)));
        Assert.AreEqual(new int4(-1, 7, 2, 3), new int4(sign(-5), mad(2, 3, 1), floorlog2(5), ceillog2(5)));
        Near(new float3(1.1752f, 1.5431f, 0.7616f), new float3(sinh(1f), cosh(1f), tanh(1f)));
        Near(new float3(0.5f, 90, 3), new float3(rsqrt(4f), degrees(atan2(1f, 0f)), log2(exp2(3f))));
        sincos(radians(30f), out float s, out float c);
        Near(new float3(0.5f, 0.866f, 0.5f), new float3(s, c, (float)rsqrt(4.0)));
        Assert.IsTrue(isnan(sqrt(-1f)) && isinf(rcp(0f)) && !isfinite(INFINITY) && ispow2(8) && asfloat(asuint(2f)) == 2);
    }

    [Test]
    public void FunctionsOfVectors()
    {
        var v = new float3(3, 4, 0);
        Assert.AreEqual((5f, 25f, 5f, 2f), (length(v), lengthsq(v), distance(v, 0), distance(1f, 3f)));
        Assert.AreEqual((0f, 4f, 10, 6f), (cmin(v), cmax(v.xy), csum(new int4(1, 2, 3, 4)), dot(2f, 3f)));
        Near(new float3(0.6f, 0.8f, 0), normalize(v));
        Near(up(), normalizesafe(float3.zero, up()));
        Near(forward(), cross(right(), up()));
        Near(new float3(3, -4, 0), reflect(v, up()));
        Near(new float3(3, 0, 0), projectsafe(v, right()) + projectsafe(v, float3.zero));
        Near(new float3(2, 2, 1), clamp(v, 1, 2));
    }

    [Test]
    public void RotationsAndMatrices()
    {
        Near(right(), mul(Quarter, forward()));
        Near(right(), forward(quaternion.LookRotationSafe(right() * 3, up())));
        Near(back(), rotate(quaternion.EulerXYZ(PI / 2, 0, 0), down()));
        Assert.AreEqual(PI / 4, angle(quaternion.identity, slerp(quaternion.identity, Quarter, 0.5f)), 1e-4);
        Assert.AreEqual(quaternion.identity, normalizesafe(default(quaternion)));
        var m = float4x4.TRS(new float3(1, 2, 3), Quarter, 2);
        Near(new float3(3, 2, 3), transform(m, forward()));
        Near(forward(), mul(mul(inverse(m), m), new float4(forward(), 1)).xyz);
        m[3][0] = 7;
        Near(new float3(7, 2, 3), m.Translation());
        Near(2, m.Scale());
        Near(right(), forward(m.Rotation()));
        Near(up(), m.InverseTransformDirection(m.TransformDirection(up())));
        var small = new float3x3(1, 2, 0, 0, 1, 0, 0, 0, 4);
        Assert.AreEqual((4f, 2f), (determinant(small), transpose(small).c0.y));
        Assert.AreEqual(float3x3.identity, mul(small, inverse(small)));
        Assert.AreEqual(float3x3.Scale(2), float3x3.identity + float3x3.identity);
        Near(right(), mul(new float3x3(Quarter), forward()));
        Near(new float3(2, 3, 4), transform(float4x4.Scale(2, 3, 4), 1));
        var rigid = new RigidTransform(Quarter, up());
        Near(forward(), transform(mul(inverse(rigid), new RigidTransform(new float4x4(rigid))), forward()));
    }

    [Test]
    public void ARandomIsAStruct()
    {
        var random = new Random(1234);
        var copy = random;
        Assert.AreEqual((7, 43, 93, 0.07743585f), (random.NextInt(100), random.NextInt(100), random.NextInt(100), copy.NextFloat()));
        random.InitState();
        Assert.That(random.NextDouble(2, 3), Is.InRange(2.0, 3.0));
        Assert.That(random.NextDouble(2) + random.NextDouble(), Is.LessThan(3.0));
        Assert.IsTrue(random.NextUInt(5, 7) is 5 or 6 && random.NextUInt() != random.NextUInt());
        Assert.IsTrue(all(random.NextFloat3(1, 2) >= 1) && all(random.NextInt2(3) < 3));
        Assert.AreEqual(1, length(Random.CreateFromIndex(0).NextFloat3Direction()), 1e-5);
        copy = random;
        Assert.AreEqual(copy.NextBool4(), random.NextBool4());
        Fails<ArgumentException>("must not be 0", () => new Random(0));
        Fails<ArgumentException>("must not be 0", () => default(Random).NextFloat());
    }

    [Test]
    public void ALocalTransformReturnsChangedCopies()
    {
        var t = LocalTransform.FromPosition(1, 0, 0).RotateY(PI / 2).WithScale(2);
        Near(right(), t.Forward());
        Near(new float3(3, 0, 0), t.TransformPoint(forward()));
        Near(forward(), t.InverseTransformPoint(new float3(3, 0, 0)));
        Near(0, t.TransformTransform(t.Inverse()).Position);
        Near(up(), t.InverseTransformTransform(t.Translate(up() * 2)).Position);
        Near(t.Position, LocalTransform.FromMatrix(t.ToMatrix()).Position);
        Near(right(), forward(new LocalToWorld { Value = t.ToMatrix() }.Rotation));
        Assert.IsFalse(new LocalTransform().Equals(LocalTransform.Identity));
        StringAssert.StartsWith("Position=float3(1f, 0f, 0f)", t.ToString());
    }

    [Test]
    public void AWorldMatrixCanBeWorkedOutAtOnce()
    {
        Entity parent = manager.CreateEntity(), child = manager.CreateEntity(typeof(LocalToWorld));
        manager.AddComponentData(parent, new PostTransformMatrix { Value = float4x4.Scale(1, 3, 1) });
        manager.AddComponentData(child, LocalTransform.FromPosition(up()));
        manager.AddComponentData(child, new Parent { Value = parent });
        Fails<InvalidOperationException>("LocalTransform", () => Update<MatrixSystem>());
        manager.AddComponentData(parent, LocalTransform.FromPosition(right()));
        Update<MatrixSystem>();
        Near(new float3(1, 3, 0), manager.GetComponentData<LocalToWorld>(child).Position);
    }
}
