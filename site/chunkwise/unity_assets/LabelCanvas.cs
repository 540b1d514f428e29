#if HAS_UGUI
using UnityEngine;
using UnityEngine.UI;

namespace Chunkwise
{
    /// <summary>Unity draws a Text only under a Canvas, so this adopts each one that has none.</summary>
    [RequireComponent(typeof(Canvas))]
    public class LabelCanvas : MonoBehaviour
    {
        const int Height = 64;

        void Start()
        {
            GetComponent<Canvas>().renderMode = RenderMode.ScreenSpaceOverlay;
            foreach (Text label in FindObjectsByType<Text>(FindObjectsSortMode.InstanceID))
            {
                if (label.GetComponentInParent<Canvas>() != null)
                    continue;
                label.font = Resources.GetBuiltinResource<Font>("LegacyRuntime.ttf");
                label.fontSize = 24;
                RectTransform box = label.rectTransform;
                box.anchorMin = box.anchorMax = box.pivot = new Vector2(0, 1);
                box.SetParent(transform, false);
                box.anchoredPosition = new Vector2(16, -16 - Height * (transform.childCount - 1));
                box.sizeDelta = new Vector2(800, Height);
            }
        }
    }
}
#endif
