using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;
using UnityEngine.SceneManagement;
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

        /// <summary>A Text shows only under a Canvas, and only if it has a font.</summary>
        public static void ShowLabels(Scene scene)
        {
#if HAS_UGUI
            var labels = scene.GetRootGameObjects()
                .Select(root => root.GetComponent<UnityEngine.UI.Text>()).Where(label => label != null).ToArray();
            if (labels.Length == 0)
                return;
            var canvas = new GameObject("Canvas").AddComponent<Canvas>();
            canvas.renderMode = RenderMode.ScreenSpaceOverlay;
            for (int i = 0; i < labels.Length; i++)
            {
                labels[i].font = Resources.GetBuiltinResource<Font>("LegacyRuntime.ttf");
                labels[i].fontSize = 24;
                RectTransform box = labels[i].rectTransform;
                box.SetParent(canvas.transform, false);
                box.anchorMin = box.anchorMax = box.pivot = new Vector2(0, 1);
                box.anchoredPosition = new Vector2(16, -16 - 36 * i);
                box.sizeDelta = new Vector2(800, 36);
            }
#endif
        }
    }
}
