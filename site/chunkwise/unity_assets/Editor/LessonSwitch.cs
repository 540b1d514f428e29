using System;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Callbacks;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace Chunkwise
{
    /// <summary>
    /// What each item of the Chunkwise menu does. Unity runs every system that it has compiled, so only one lesson is
    /// compiled at a time: each lesson's assembly definition asks for a scripting symbol, and this class sets it.
    /// </summary>
    public static class LessonSwitch
    {
        const string Pending = "Chunkwise.Pending";

        /// <param name="folder">The lesson's folder, under Assets.</param>
        /// <param name="space">The namespace of its scene methods, or "" for any.</param>
        /// <param name="symbols">The scripting symbols that it needs, with semicolons between them.</param>
        public static void Open(string folder, string space, string symbols)
        {
            if (EditorApplication.isPlayingOrWillChangePlaymode)
            {
                Debug.LogWarning("Leave Play mode, then choose the lesson again.");
                return;
            }
            if (!EditorSceneManager.SaveCurrentModifiedScenesIfUserWantsTo())
                return;

            var group = BuildPipeline.GetBuildTargetGroup(EditorUserBuildSettings.activeBuildTarget);
            var target = NamedBuildTarget.FromBuildTargetGroup(group);
            string[] before = Split(PlayerSettings.GetScriptingDefineSymbols(target));
            string[] after = before.Where(each => !each.StartsWith("CHUNKWISE_")).Concat(Split(symbols)).ToArray();
            if (before.OrderBy(each => each).SequenceEqual(after.OrderBy(each => each)))
            {
                SceneBuilder.OpenOrBuild(folder, space);
                return;
            }

            // Unity now compiles, and reloads this class. The session's state outlives that.
            EditorSceneManager.NewScene(NewSceneSetup.EmptyScene, NewSceneMode.Single);
            SessionState.SetString(Pending, folder + ";" + space);
            PlayerSettings.SetScriptingDefineSymbols(target, after);
        }

        [DidReloadScripts]
        static void Resume()
        {
            string[] pending = SessionState.GetString(Pending, "").Split(';');
            SessionState.EraseString(Pending);
            if (pending.Length == 2)
                EditorApplication.delayCall += () => SceneBuilder.OpenOrBuild(pending[0], pending[1]);
        }

        static string[] Split(string symbols) => symbols.Split(new[] { ';' }, StringSplitOptions.RemoveEmptyEntries);
    }
}
