using System.IO;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace Theodore
{
    /// <summary>Creates the scene, and builds the player for the editor's own system into Build/.</summary>
    public static class PlayerBuilder
    {
        const string ScenePath = "Assets/Generated/Player.unity";

        [MenuItem("Theodore/Build Player")]
        public static void Build()
        {
            if (!Application.isBatchMode && !EditorSceneManager.SaveCurrentModifiedScenesIfUserWantsTo()) return;
            // The package's gRPC library is known to work with Mono and nothing stripped.
            PlayerSettings.SetScriptingBackend(NamedBuildTarget.Standalone, ScriptingImplementation.Mono2x);
            PlayerSettings.SetManagedStrippingLevel(NamedBuildTarget.Standalone, ManagedStrippingLevel.Disabled);
            PlayerSettings.runInBackground = true;
            PlayerSettings.stripUnusedMeshComponents = false;

            var scene = EditorSceneManager.NewScene(NewSceneSetup.EmptyScene, NewSceneMode.Single);
            new GameObject("Player").AddComponent<Player>();
            Directory.CreateDirectory(Path.GetDirectoryName(ScenePath));
            AssetDatabase.Refresh();
            if (!EditorSceneManager.SaveScene(scene, ScenePath)) throw new BuildFailedException($"Cannot save {ScenePath}.");

            var (target, suffix) = Application.platform switch
            {
                RuntimePlatform.WindowsEditor => (BuildTarget.StandaloneWindows64, "exe"),
                RuntimePlatform.OSXEditor => (BuildTarget.StandaloneOSX, "app"),
                _ => (BuildTarget.StandaloneLinux64, "x86_64"),
            };
            BuildReport report = BuildPipeline.BuildPlayer(new BuildPlayerOptions
            {
                scenes = new[] { ScenePath },
                locationPathName = $"Build/theodore-player.{suffix}",
                target = target,
                targetGroup = BuildTargetGroup.Standalone,
                subtarget = (int)StandaloneBuildSubtarget.Player,
            });
            // In batch mode, an exception makes the editor exit with 1.
            if (report.summary.result != BuildResult.Succeeded)
                throw new BuildFailedException($"The build ended as {report.summary.result}; its errors are above.");
            if (target != BuildTarget.StandaloneOSX) PutGrpcWhereItIsSought("Build/theodore-player_Data");
        }

        /// <summary>Some editors put gRPC's native library into Plugins/AnyCPU, where Grpc.Core does not look.</summary>
        static void PutGrpcWhereItIsSought(string data)
        {
            string plugins = Path.Combine(data, "Plugins");
            foreach (string library in Directory.GetFiles(plugins, "*grpc_csharp_ext*", SearchOption.AllDirectories))
                File.Copy(library, Path.Combine(data, "Managed", Path.GetFileName(library)), true);
        }
    }
}
