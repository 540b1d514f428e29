using System;
using System.Collections;
using NUnit.Framework;
using Unity.Entities;
using Unity.Mathematics;
using Unity.Profiling;
using UnityEngine;
using UnityEngine.TestTools;
using Object = UnityEngine.Object;
using Random = UnityEngine.Random;

public interface IPart { }
public class Wheel : MonoBehaviour, IPart { public Transform Axle; }
public class Settings : ScriptableObject { public int Lives = 3; }
public struct Look : IComponentData { public UnityObjectRef<Settings> Settings; }

[RequireComponent(typeof(Wheel))]
public class Logger : MonoBehaviour
{
    public static string Text = "";
    void Awake() => Text += "A";
    void OnEnable() => Text += "+";
    void Start() => Text += "S";
    void FixedUpdate() => Text += "f";
    void Update() => Text += "u";
    void LateUpdate() => Text += "l";
    void OnDisable() => Text += "-";
    void OnDestroy() => Text += "X";
}

public class GameObjectTests : Fixture
{
    [UnityTest]
    public IEnumerator ABehaviourGetsItsMessagesInOrder()
    {
        Time.fixedDeltaTime = 1;
        var logger = new GameObject().AddComponent<Logger>();
        yield return null;
        logger.enabled = false;
        yield return null;
        logger.enabled = true;
        Object.Destroy(logger.gameObject);
        Assert.IsTrue(logger && logger.GetComponent<IPart>() != null);
        yield return null;
        Assert.AreEqual("A+Sful-+ul-X", Logger.Text);
        Assert.IsTrue(logger == null && Object.FindFirstObjectByType<Wheel>() == null && Time.frameCount == 3);
    }

    [UnityTest]
    public IEnumerator ACoroutineWaits()
    {
        int count = 0;
        IEnumerator Once() { count++; yield return new WaitForEndOfFrame(); }
        IEnumerator Counting(int times) { while (times-- > 0) yield return Once(); }
        var wheel = new GameObject().AddComponent<Wheel>();
        yield return wheel.StartCoroutine(Counting(2));
        Assert.AreEqual((2, 2), (count, Time.frameCount));
        wheel.StartCoroutine(Counting(99));
        wheel.StopAllCoroutines();
        yield return new WaitForSeconds(0.1f);
        Assert.AreEqual((3, 8), (count, Time.frameCount));
    }

    class Fuse : MonoBehaviour
    {
        public int Burnt;

        IEnumerator Start()
        {
            for (Burnt = 1; Burnt < 9; Burnt++) yield return null;
        }
    }

    [UnityTest]
    public IEnumerator StartCanBeACoroutine()
    {
        var fuse = new GameObject().AddComponent<Fuse>();
        for (int frame = 0; frame < 3; frame++)
        {
            Assert.AreEqual(frame, fuse.Burnt);
            yield return null;
        }
    }

    [Test]
    public void ACopyPointsAtItsOwnParts()
    {
        var car = new GameObject("Car", typeof(Wheel)) { tag = "Player" };
        var axle = new GameObject("Axle").transform;
        axle.parent = car.transform;
        car.GetComponent<Wheel>().Axle = axle;
        var copy = Object.Instantiate(car.GetComponent<Wheel>(), Vector3.up, Quaternion.identity);
        Assert.AreSame(copy.transform.GetChild(0), copy.Axle);
        Assert.AreEqual(("Car(Clone)", Vector3.up), (copy.name, copy.Axle.position));
        Assert.IsTrue(copy.Axle.GetComponentInParent<Wheel>() == copy && GameObject.FindWithTag("Player") == car);
        Assert.AreSame(axle, Object.Instantiate(copy.gameObject, axle).transform.parent);
        Assert.IsFalse(car.TryGetComponent(out Camera _) || Camera.main);
        car.SetActive(false);
        Assert.IsNull(GameObject.Find("Car"));
        Assert.Throws<ArgumentException>(() => Object.Instantiate<GameObject>(null));
        Assert.Throws<ArgumentException>(() => axle.GetChild(5));
        Assert.Throws<ArgumentException>(() => car.layer = 32);
    }

    [Test]
    public void AComponentCanNameAnAsset()
    {
        var settings = ScriptableObject.CreateInstance<Settings>();
        settings.name = "Easy";
        var look = manager.GetComponentData<Look>(manager.CreateSingleton(new Look { Settings = settings }));
        Assert.AreEqual(("Easy", 3), (look.Settings.Value.name, Object.Instantiate((Settings)look.Settings).Lives));
        var e = manager.CreateEntity();
        manager.AddComponentObject(e, new GameObject("Visual").transform);
        Assert.AreEqual("Visual", manager.GetComponentObject<Transform>(e).name);
        Assert.IsTrue(look.Settings == settings && !new Look().Settings.IsValid());
    }

    [Test]
    public void ATransformMovesInItsParentsSpace()
    {
        Transform parent = new GameObject().transform, child = new GameObject().transform;
        parent.SetPositionAndRotation(Vector3.right, Quaternion.Euler(0, 90, 0));
        parent.localScale = Vector3.one * 2;
        child.SetParent(parent, false);
        child.Translate(0, 0, 2);
        Near(new float3(3, 0, 0), child.position);
        Near(new float3(0, 0, 1), child.localPosition);
        child.Rotate(0, 90, 0);
        Near(new float3(0, 180, 0), child.eulerAngles);
        child.LookAt(parent);
        Near(Vector3.left, child.forward);
        child.SetParent(null);
        Near(2, child.localScale);
        Near(new float3(90, 30, 0), Quaternion.Euler(90, 30, 0).eulerAngles);
    }

    [Test]
    public void VectorsAndColours()
    {
        var v = new Vector3(3, 4, 0);
        Assert.AreEqual("(3.00, 4.00, 0.00) (0.6, 0.8)", $"{v} {(Vector2)v.normalized:F1}");
        Near(new float3(0.6f, 0.8f, 0), Vector3.MoveTowards(Vector3.zero, v, 1));
        Assert.AreEqual(90, Vector3.Angle(Vector3.up, Vector3.right), 1e-3);
        Assert.IsTrue(Vector3.ClampMagnitude(v, 2.5f) == v / 2 && Vector3.zero.normalized == Vector3.zero);
        Near(Vector3.right, Quaternion.Slerp(Quaternion.identity, Quaternion.AngleAxis(90, Vector3.up), 2) * Vector3.forward);
        Assert.AreEqual(Color.green, Color.HSVToRGB(1 / 3f, 1, 1));
        Near(v, Matrix4x4.TRS(v, Quaternion.identity, Vector3.one).GetPosition());
        Graphics.DrawMeshInstanced(new Mesh(), 0, null, new Matrix4x4[2], 2);
        Assert.Throws<ArgumentException>(() => Graphics.DrawMeshInstanced(null, 0, null, new Matrix4x4[2], 3));
    }

    [Test]
    public void NumbersAndChance()
    {
        Assert.AreEqual(new float4(2, 0.5f, 1, 3), new float4(Mathf.Lerp(1, 2, 5), Mathf.InverseLerp(0, 4, 2), Mathf.PingPong(5, 3), Mathf.MoveTowards(1, 9, 2)));
        Assert.IsTrue(Mathf.Approximately(Mathf.Sin(Mathf.PI / 2), 1) && Mathf.RoundToInt(2.5f) == 2);
        Random.InitState(5);
        float first = Random.value;
        Random.InitState(5);
        Assert.AreEqual(first, Random.value);
        Assert.IsTrue(Random.Range(3, 4) == 3 && Random.insideUnitSphere.magnitude < 1 && Random.insideUnitCircle.magnitude < 1);
        Assert.Throws<ArgumentException>(() => Input.GetAxis("Sideways"));
        Assert.Throws<ArgumentException>(() => Input.GetKey("any"));
    }

    [Test]
    public void TheConsoleCanBeChecked()
    {
        LogAssert.Expect(LogType.Warning, "3 left");
        LogAssert.Expect(LogType.Assert, "Assertion failed");
        using (new ProfilerMarker("Logging").Auto()) Debug.LogWarningFormat("{0} left", 3);
        Debug.Assert(true);
        Debug.Assert(false);
    }
}
