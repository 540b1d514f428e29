// Every construct of C# 9's grammar, at least once. It is only parsed: its names mean nothing.
#define FAST
#nullable enable
extern alias Old;
using System;
using static System.Math;
using Scores = System.Collections.Generic.List<(string Name, int Points)>;

[assembly: Tag(typeof(Pair<,>))]

namespace Game.Units
{
    using global::System.Linq;

    delegate ref readonly T Pick<in TKey, out T>(TKey key) where T : class?, new();

    enum Side : byte { [Tag] Left = 1 << 0, Right, }

    record Point(int X, int Y = 0);

    record Pixel(int X, int Y) : Point(X, Y), IShape { public int Colour { get; init; } }

    interface IShape { int Area => 0; event Action Moved; int this[int corner] { get; } }

    readonly ref partial struct View { }

    [Tag(1, Name = "a"), Other,]
    public unsafe partial class Horde<T> : Base<T>, IShape where T : unmanaged, IShape
    {
        #region State
        const int Most = 4, Least = 0;
        fixed byte bytes[Most * 2];
        static volatile int[][,] grid = { null };
        delegate* unmanaged[Cdecl]<ref int, in T, void> callback;
        (int, float speed)? last;
        int @class, record, partial;
        #endregion

        public event Action Moved { add { } remove { } }
        [field: Tag] public int Count { get; private set; } = 1;
        int IShape.this[int corner] { get => corner; }
        void global::Game.IList<T>.Add<U>(U item) { }
        public Horde(int size) : base(size) => Count = size;
        ~Horde() { }
        public static Horde<T> operator >>(Horde<T> a, int b) => a;
        public static bool operator true(Horde<T> a) => true;
        public static explicit operator int(Horde<T> a) => a.Count;
        partial void Hook([Tag] this ref T item, params int[] rest);

        async Task Statements()
        {
            const int One = 1;
            ref readonly var first = ref grid[0][0, 0];
            int* address = &One, other = null;
            var (a, (b, _)) = (1, (2, 3));
            (int c, var d) = (x: 1, 2);
            int? Local<U>(U value) where U : struct => null;
            [Tag] static async Task Later() { await Task.Yield(); }
            if (a > 0) ; else if (b > 0) { } else return;
            while (true) break;
            do continue; while (false);
            for (a = 0, b = 1; a < b; a++, --b) { }
            foreach ((var key, int value) in pairs) { }
            await foreach (ref var item in items) { }
            switch (a, b)
            {
                case (0, _) when c > 0:
                case Side.Left | Side.Right:
                case (1 + 2) * 3:
                    goto default;
                case int n:
                    goto case 1;
                default:
                    goto end;
            }
            try { throw new Exception(); } catch (Exception e) when (e != null) { throw; } catch { } finally { }
            using (var file = Open()) using (file) lock (this) { }
            await using var stream = Open();
            fixed (byte* start = bytes) *start = address->Low;
            checked { unsafe { } }
#if FAST && !SLOW
            yield return 1;
#else
            This is not C#.
#endif
        end:
            yield break;
        }

        object[] Expressions() => new object[]
        {
            1, 2.5f, 'c', "text", @"two
lines", null, $"{Count,4:X} {{", $@"{(Count > 0 ? "a" : "b")}",
            int.MaxValue, global::System.Math.PI, base.ToString(), last?.speed.ToString()![0], (T)default, default(T),
            Find<T>(out var found, out int _, key: in Most), sizeof(int), typeof(void), unchecked(-Count), await task,
            name ?? throw null, name as string, grid[1..^1], grid[..], stackalloc int[2], stackalloc[] { 1 },
            new Horde<T>(1) { Count = 2, [0] = 1, Items = { { 1, 2 } } }, new(), new { A = 1, Count },
            new int[2][], new[,] { { 1 } }, new (int, int)[1], point with { X = 1 },
            static x => x, async (int x, ref T y) => { }, delegate { }, async delegate (int x) { },
            shape is Point(1, var y) { X: not (< 0 or > 9) and not 5 } whole, shape is List<int>[] or int,
            Count switch { 0 => 1, Side.Left when Count > 0 => 2, var (p, q) => 3, _ => 4, },
            from int a in all join b in others on (a) equals b.Key into both let c = a where a is int
            orderby a descending, c group a by c into each select each.Key,
        };
    }
}
