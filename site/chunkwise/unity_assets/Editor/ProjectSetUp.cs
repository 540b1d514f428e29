using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;
#if HAS_URP
using UnityEngine.Rendering.Universal;
#endif

namespace Chunkwise
{
    /// <summary>What the site does without being asked, and Unity does not.</summary>
    static class ProjectSetUp
    {
        public static void Apply()
        {
#if CHUNKWISE_NETWORKED
            // A server that pauses when its window loses the focus drops its clients.
            PlayerSettings.runInBackground = true;
#endif
#if HAS_URP
            // Entities Graphics draws nothing in the built-in pipeline, and in URP it needs Forward+.
            if (GraphicsSettings.currentRenderPipeline != null)
                return;
            var renderer = ScriptableObject.CreateInstance<UniversalRendererData>();
            renderer.renderingMode = RenderingMode.ForwardPlus;
            AssetDatabase.CreateAsset(renderer, "Assets/Chunkwise/Renderer.asset");
            var pipeline = UniversalRenderPipelineAsset.Create(renderer);
            AssetDatabase.CreateAsset(pipeline, "Assets/Chunkwise/Pipeline.asset");
            GraphicsSettings.defaultRenderPipeline = pipeline;
#endif
        }
    }
}
