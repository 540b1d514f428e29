using System;

namespace Chunkwise
{
    /// <summary>
    /// Marks a static method that makes the GameObjects of a SubScene. The course's site calls such a method in place
    /// of loading a scene. In Unity, the Chunkwise menu calls it once and saves what it made.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class SceneAttribute : Attribute { }
}
