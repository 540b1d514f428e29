#if !CHUNKWISE_NETWORKED
namespace Chunkwise
{
    /// <summary>
    /// Once Netcode is installed, it starts a server world and a client world, and each system runs in both. Returning
    /// false leaves Unity to make its one default world. The Chunkwise menu turns this off for a networked lesson.
    /// </summary>
    [UnityEngine.Scripting.Preserve]
    public class OneWorldBootstrap : Unity.NetCode.ClientServerBootstrap
    {
        public override bool Initialize(string defaultWorldName) => false;
    }
}
#endif
