using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Chunkwise
{
    /// <summary>
    /// Saves as assets the prefabs, ScriptableObjects, materials and meshes that a scene method has made, and points
    /// each field at the asset. As on the site, a prefab is a GameObject without a parent that is turned off, or that is
    /// held by a field with "prefab" in its name.
    /// </summary>
    sealed class AssetSaver
    {
        readonly string folder;
        readonly HashSet<GameObject> prefabs = new HashSet<GameObject>();
        readonly HashSet<GameObject> visited = new HashSet<GameObject>();
        readonly Dictionary<Object, Object> saved = new Dictionary<Object, Object>();

        public AssetSaver(string folder) => this.folder = folder;

        public void Save(GameObject[] roots)
        {
            prefabs.UnionWith(roots.Where(root => !root.activeSelf));
            foreach (SerializedProperty field in roots.SelectMany(PartsOf).SelectMany(ReferencesIn))
            {
                GameObject held = OwnerOf(field.objectReferenceValue);
                if (field.propertyPath.ToLowerInvariant().Contains("prefab") && roots.Contains(held))
                    prefabs.Add(held);
            }
            foreach (GameObject root in roots)
                SaveRoot(root);
            foreach (GameObject prefab in prefabs)
                Object.DestroyImmediate(prefab);
        }

        /// <summary>A prefab is saved after those that it refers to, since an asset cannot refer into a scene.</summary>
        void SaveRoot(GameObject root)
        {
            if (!visited.Add(root))
                return;
            Component[] parts = PartsOf(root);
            foreach (Component part in parts)
                Relink(part, root);
            if (!prefabs.Contains(root))
                return;

            root.SetActive(true);
            Component[] copies = PartsOf(PrefabUtility.SaveAsPrefabAsset(root, PathFor(root, "prefab")));
            for (int i = 0; i < parts.Length; i++)
            {
                saved[parts[i]] = copies[i];
                saved[parts[i].gameObject] = copies[i].gameObject;
            }
        }

        void Relink(Object holder, GameObject ownRoot)
        {
            foreach (SerializedProperty field in ReferencesIn(holder))
            {
                Object target = field.objectReferenceValue;
                if (EditorUtility.IsPersistent(target))
                    continue;
                if (target is ScriptableObject || target is Material || target is Mesh)
                {
                    AssetDatabase.CreateAsset(target, PathFor(target, target is Material ? "mat" : "asset"));
                    Relink(target, null);
                    continue;
                }
                GameObject owner = OwnerOf(target);
                GameObject root = owner == null ? null : owner.transform.root.gameObject;
                if (root == ownRoot || !prefabs.Contains(root))
                    continue;
                SaveRoot(root);
                if (saved.TryGetValue(target, out Object asset))
                {
                    field.objectReferenceValue = asset;
                    field.serializedObject.ApplyModifiedPropertiesWithoutUndo();
                }
            }
        }

        string PathFor(Object asset, string extension)
        {
            string name = string.Concat(asset.name.Split(Path.GetInvalidFileNameChars()));
            return AssetDatabase.GenerateUniqueAssetPath(
                $"{folder}/{(name == "" ? asset.GetType().Name : name)}.{extension}");
        }

        static IEnumerable<SerializedProperty> ReferencesIn(Object holder)
        {
            if (holder is Mesh)
                yield break;
            SerializedProperty field = new SerializedObject(holder).GetIterator();
            while (field.Next(true))
            {
                if (field.propertyType == SerializedPropertyType.ObjectReference && field.objectReferenceValue != null)
                    yield return field;
            }
        }

        static Component[] PartsOf(GameObject root) => root.GetComponentsInChildren<Component>(true);

        static GameObject OwnerOf(Object target) => target is Component part ? part.gameObject : target as GameObject;
    }
}
