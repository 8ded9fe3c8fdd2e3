// As UnityApi.cs, for the build script. These are only compiled against.

using System;

namespace UnityEngine.SceneManagement { public struct Scene { } }

namespace UnityEditor
{
    public enum ScriptingImplementation { Mono2x }
    public enum ManagedStrippingLevel { Disabled }
    public enum BuildTarget { StandaloneOSX, StandaloneWindows64, StandaloneLinux64 }
    public enum BuildTargetGroup { Standalone }
    public enum StandaloneBuildSubtarget { Player }
    public sealed class MenuItem : Attribute { public MenuItem(string itemName) { } }
    public static class AssetDatabase { public static void Refresh() { } }
    public static class PlayerSettings
    {
        public static bool runInBackground, stripUnusedMeshComponents;
        public static void SetScriptingBackend(Build.NamedBuildTarget buildTarget, ScriptingImplementation backend) { }
        public static void SetManagedStrippingLevel(Build.NamedBuildTarget buildTarget, ManagedStrippingLevel level) { }
    }
    public struct BuildPlayerOptions
    {
        public string[] scenes;
        public string locationPathName;
        public BuildTarget target;
        public BuildTargetGroup targetGroup;
        public int subtarget;
    }
    public static class BuildPipeline { public static Build.Reporting.BuildReport BuildPlayer(BuildPlayerOptions options) => null; }

    namespace Build
    {
        public readonly struct NamedBuildTarget { public static readonly NamedBuildTarget Standalone = default; }
        public class BuildFailedException : Exception { public BuildFailedException(string message) { } }
        namespace Reporting
        {
            public enum BuildResult { Succeeded }
            public struct BuildSummary { public BuildResult result => default; }
            public sealed class BuildReport { public BuildSummary summary => default; }
        }
    }

    namespace SceneManagement
    {
        using UnityEngine.SceneManagement;

        public enum NewSceneSetup { EmptyScene }
        public enum NewSceneMode { Single }
        public static class EditorSceneManager
        {
            public static bool SaveCurrentModifiedScenesIfUserWantsTo() => true;
            public static Scene NewScene(NewSceneSetup setup, NewSceneMode mode) => default;
            public static bool SaveScene(Scene scene, string dstScenePath) => true;
        }
    }
}
