using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using Unity.Entities;
using Unity.Entities.Serialization;
using Unity.Scenes;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Chunkwise
{
    /// <summary>Builds a lesson's scene, with one SubScene for each of its [Chunkwise.Scene] methods.</summary>
    public static class SceneBuilder
    {
        /// <summary>A scene that exists is only opened, so that your changes to it are kept.</summary>
        public static void OpenOrBuild(string folder, string space)
        {
            string built = $"Assets/{folder}/Built";
            if (File.Exists($"{built}/{folder}.unity"))
            {
                EditorSceneManager.OpenScene($"{built}/{folder}.unity", OpenSceneMode.Single);
                return;
            }
            Directory.CreateDirectory($"{built}/SubScenes");
            AssetDatabase.Refresh();
            ProjectSetUp.Apply();
            try
            {
                Build(built, $"{built}/{folder}.unity", space);
                Debug.Log($"Built {built}. Press Play. To build it again, delete that folder.");
            }
            catch
            {
                // Otherwise the menu would open the half-built scene next time.
                EditorSceneManager.NewScene(NewSceneSetup.EmptyScene, NewSceneMode.Single);
                AssetDatabase.DeleteAsset($"{built}/{folder}.unity");
                throw;
            }
        }

        static void Build(string built, string path, string space)
        {
            Scene main = EditorSceneManager.NewScene(NewSceneSetup.DefaultGameObjects, NewSceneMode.Single);
            Camera overview = Camera.main;
            overview.transform.SetPositionAndRotation(new Vector3(0, 45, -35), Quaternion.Euler(55, 0, 0));
            EditorSceneManager.SaveScene(main, path);

            var scenes = new Dictionary<MethodInfo, Scene>();
            foreach (MethodInfo method in TypeCache.GetMethodsWithAttribute<SceneAttribute>())
            {
                if (space != "" && method.DeclaringType.Namespace != space)
                    continue;
                Scene scene = EditorSceneManager.NewScene(NewSceneSetup.EmptyScene, NewSceneMode.Additive);
                string name = $"{method.DeclaringType.Name}{method.Name}";
                EditorSceneManager.SaveScene(scene, $"{built}/SubScenes/{name}.unity");
                SceneManager.SetActiveScene(scene);
                method.Invoke(null, null);
                scenes[method] = scene;
            }
            SceneManager.SetActiveScene(main);

            new AssetSaver(built).Save(scenes.Values.SelectMany(scene => scene.GetRootGameObjects()).ToArray());
            HashSet<string> streamed = LinkStreamedScenes(scenes);
            foreach (GameObject root in scenes.Values.SelectMany(scene => scene.GetRootGameObjects()).ToArray())
            {
                if (!StaysAGameObject(root))
                    continue;
                SceneManager.MoveGameObjectToScene(root, main);
                if (overview != null && root.GetComponentInChildren<Camera>() != null)
                    UnityEngine.Object.DestroyImmediate(overview.gameObject);
            }
#if HAS_UGUI
            new GameObject("Labels").AddComponent<LabelCanvas>();
#endif

            foreach (Scene scene in scenes.Values)
            {
                string scenePath = scene.path;
                EditorSceneManager.SaveScene(scene);
                EditorSceneManager.CloseScene(scene, true);
                var subScene = new GameObject(Path.GetFileNameWithoutExtension(scenePath)).AddComponent<SubScene>();
                subScene.AutoLoadScene = !streamed.Contains(scenePath);
                subScene.SceneAsset = AssetDatabase.LoadAssetAtPath<SceneAsset>(scenePath);
            }
            EditorSceneManager.SaveScene(main);
            AssetDatabase.SaveAssets();
        }

        /// <summary>
        /// On the site, a reference to a scene is the hash of its method's name. This points each such field at the
        /// scene's asset, and returns the paths of those scenes, which wait to be loaded by the lesson's code.
        /// </summary>
        static HashSet<string> LinkStreamedScenes(Dictionary<MethodInfo, Scene> scenes)
        {
            const BindingFlags anyField = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
            var streamed = new HashSet<string>();
            var roots = scenes.Values.SelectMany(scene => scene.GetRootGameObjects());
            foreach (var script in roots.SelectMany(root => root.GetComponentsInChildren<MonoBehaviour>(true)))
            foreach (FieldInfo field in script.GetType().GetFields(anyField))
            foreach (var pair in scenes)
            {
                var standIn = new EntitySceneReference(UnityEngine.Hash128.Compute(pair.Key.Name), 0);
                if (!(field.GetValue(script) is EntitySceneReference held) || !held.Equals(standIn))
                    continue;
                var asset = AssetDatabase.LoadAssetAtPath<SceneAsset>(pair.Value.path);
                field.SetValue(script, new EntitySceneReference(asset));
                streamed.Add(pair.Value.path);
            }
            return streamed;
        }

        /// <summary>Baking would drop a camera, and a MonoBehaviour that has no baker.</summary>
        static bool StaysAGameObject(GameObject root)
        {
            var scripts = root.GetComponentsInChildren<MonoBehaviour>(true)
                .Where(script => !(script is SceneSectionComponent)).ToArray();
            if (scripts.Any(script => HasBaker(script.GetType())))
                return false;
            return scripts.Length > 0 || root.GetComponentInChildren<Camera>(true) != null;
        }

        static bool HasBaker(Type authoring)
        {
            Type baker = typeof(Baker<>).MakeGenericType(authoring);
            return TypeCache.GetTypesDerivedFrom<IBaker>().Any(baker.IsAssignableFrom);
        }
    }
}
