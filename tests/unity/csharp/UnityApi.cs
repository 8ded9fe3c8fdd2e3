// The signatures of Unity and ML-Agents that the project calls, written from their references. Compiling against them
// finds slips in our own C#, and the calls that they record show what it hands over. They prove nothing about Unity.

using System;
using System.Collections.Generic;
using System.Linq;
using static Harness;

namespace Unity.Collections
{
    public struct NativeArray<T> where T : struct { public int Length; public T[] ToArray() => new T[Length]; }
}

namespace UnityEngine
{
    using Rendering;
    using Unity.Collections;

    public enum TextureFormat { RGBA32, RGBAHalf, RGBAFloat }
    public enum RenderTextureFormat { ARGBHalf }
    public enum RenderTextureReadWrite { Linear }
    public enum TextureWrapMode { Repeat, Clamp }
    public enum FilterMode { Bilinear, Trilinear }
    public enum RenderingPath { Forward }
    public enum CameraClearFlags { SolidColor }
    public enum RuntimePlatform { OSXEditor, WindowsEditor, LinuxEditor }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
        internal float[] Numbers => new[] { x, y, z };
    }
    public struct Vector4
    {
        internal float[] Numbers;
        public Vector4(float x, float y, float z, float w) => Numbers = new[] { x, y, z, w };
        public static implicit operator Vector4(Vector3 v) => new Vector4(v.x, v.y, v.z, 0);
    }
    public struct Quaternion
    {
        internal Vector3 Forward, Up;
        public static Quaternion LookRotation(Vector3 forward, Vector3 upwards) => new Quaternion { Forward = forward, Up = upwards };
    }
    public struct Color { public static Color clear => default; }
    public struct Matrix4x4 { public static Matrix4x4 identity => default; }
    public struct Rect { public Rect(float x, float y, float width, float height) { } }

    public class Object { public static void Destroy(Object obj) => Record("Destroy " + obj.GetType().Name); }
    public class Component : Object { public Transform transform { get; } = new Transform(); }
    public class Behaviour : Component { public bool enabled { get; set; } }
    public class MonoBehaviour : Behaviour { }
    public class Transform
    {
        internal float[] Numbers;
        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) =>
            Numbers = position.Numbers.Concat(rotation.Up.Numbers).Concat(rotation.Forward.Numbers).ToArray();
    }
    public sealed class GameObject : Object
    {
        public GameObject(string name) { }
        public T AddComponent<T>() where T : Component => Activator.CreateInstance<T>();
    }
    public sealed class MeshFilter : Component { public Mesh sharedMesh { get; set; } }
    public class MeshRenderer : Component { public bool enabled { get; set; } public Material[] sharedMaterials { get; set; } }
    public sealed class Camera : Behaviour
    {
        public RenderingPath renderingPath;
        public CameraClearFlags clearFlags;
        public Color backgroundColor;
        public bool allowHDR, allowMSAA, useOcclusionCulling;
        public float nearClipPlane, farClipPlane, aspect, fieldOfView;
        public RenderTexture targetTexture;
        public void Render() => Record("Render", transform.Numbers.Append(fieldOfView).Append(targetTexture.width));
    }

    public sealed class Mesh : Object
    {
        public IndexFormat indexFormat { get; set; }
        public int subMeshCount { get; set; }
        public void MarkDynamic() { }
        public void RecalculateBounds() { }
        public void SetVertices(Vector3[] inVertices) => Record("SetVertices", inVertices.SelectMany(v => v.Numbers));
        public void SetNormals(Vector3[] inNormals) => Record("SetNormals", inNormals.SelectMany(v => v.Numbers));
        public void SetUVs(int channel, Vector4[] uvs) => Record("SetUVs", uvs.SelectMany(v => v.Numbers));
        public void SetTriangles(int[] triangles, int trianglesStart, int trianglesLength, int submesh, bool calculateBounds = true, int baseVertex = 0) =>
            Record("SetTriangles", triangles.Skip(trianglesStart).Take(trianglesLength).Select(corner => (float)corner));
    }
    public class Texture : Object
    {
        public int width, height, anisoLevel;
        public TextureWrapMode wrapMode;
        public FilterMode filterMode;
    }
    public sealed class Texture2D : Texture
    {
        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain, bool linear) => (this.width, this.height) = (width, height);
        public void SetPixelData<T>(T[] data, int mipLevel, int sourceDataStartIndex = 0) => Record("SetPixelData", data.Cast<float>());
        public void LoadRawTextureData(byte[] data) => Record("LoadRawTextureData", data.Select(each => (float)each));
        public void Apply(bool updateMipmaps, bool makeNoLongerReadable) { }
        public void ReadPixels(Rect source, int destX, int destY, bool recalculateMipMaps) => Record("ReadPixels");
        public NativeArray<T> GetRawTextureData<T>() where T : struct => new NativeArray<T> { Length = 8 * width * height };
    }
    public class RenderTexture : Texture
    {
        public static RenderTexture active { get; set; }
        public RenderTexture(int width, int height, int depth, RenderTextureFormat format, RenderTextureReadWrite readWrite) => (this.width, this.height) = (width, height);
        public bool Create() => true;
    }
    public sealed class Shader : Object
    {
        public bool isSupported => true;
        public static void SetGlobalTexture(string name, Texture value) => Record(name, new float[] { value.width, value.height });
        public static void SetGlobalVectorArray(string name, Vector4[] values) => Record(name, values.SelectMany(v => v.Numbers));
    }
    public class Material : Object
    {
        public Material(Shader shader) { }
        public Material(Material source) { }
        public Texture mainTexture { get; set; }
        public void SetTexture(string name, Texture value) => Record(name, new float[] { value.width, value.height });
        public void SetVector(string name, Vector4 value) => Record(name, value.Numbers);
    }
    public static class Resources
    {
        public static T Load<T>(string path) where T : Object { Record("Load " + path); return Activator.CreateInstance<T>(); }
    }
    public static class Graphics
    {
        public static void Blit(Texture source, RenderTexture dest, Material mat, int pass) { }
        public static void ExecuteCommandBuffer(CommandBuffer buffer) { }
    }
    public static class SystemInfo
    {
        public static GraphicsDeviceType graphicsDeviceType => Options.Contains("-nographics") ? GraphicsDeviceType.Null : GraphicsDeviceType.Vulkan;
        public static string graphicsDeviceName => "Grafikkärtchen";
        public static bool supportsAsyncGPUReadback => !Options.Contains("blocking");
    }
    public static class Application
    {
        public static int targetFrameRate { get; set; }
        public static string unityVersion => "6000";
        public static bool isBatchMode => true;
        public static RuntimePlatform platform => RuntimePlatform.LinuxEditor;
        public static void Quit(int exitCode) => Record("Quit", new float[] { exitCode });
    }
    public static class QualitySettings { public static int vSyncCount { get; set; } }
    public static class Debug
    {
        public static void LogError(object message) { }
        public static void LogException(Exception exception) { }
        public static void LogException(Exception exception, Object context) { }
    }
}

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16, UInt32 }
    public enum GraphicsDeviceType { Null, Vulkan }
    public struct RenderTargetIdentifier { public static implicit operator RenderTargetIdentifier(Texture tex) => default; }
    public class CommandBuffer
    {
        public void Clear() { }
        public void SetRenderTarget(RenderTargetIdentifier rt) { }
        public void ClearRenderTarget(bool clearDepth, bool clearColor, Color backgroundColor) { }
        public void SetGlobalFloat(string name, float value) => Record(name, new[] { value });
        public void DrawMesh(Mesh mesh, Matrix4x4 matrix, Material material, int submeshIndex, int shaderPass) => Record("DrawMesh");
    }
    public struct AsyncGPUReadbackRequest
    {
        internal int Length;
        public bool hasError => false;
        public void WaitForCompletion() { }
        public Unity.Collections.NativeArray<T> GetData<T>(int layer = 0) where T : struct => new Unity.Collections.NativeArray<T> { Length = Length };
    }
    public static class AsyncGPUReadback
    {
        public static AsyncGPUReadbackRequest Request(Texture src, int mipIndex = 0, Action<AsyncGPUReadbackRequest> callback = null) =>
            new AsyncGPUReadbackRequest { Length = 8 * src.width * src.height };
    }
}

namespace Unity.MLAgents
{
    public class Academy
    {
        // It connects at its first use. From ML-Agents 3 on, it can only once an agent has woken.
        static Academy instance;
        public static Academy Instance => instance ??= new Academy();
        public bool IsCommunicatorOn { get; } = Agent.HasWoken && !Options.Contains("alone");
        public bool AutomaticSteppingEnabled { get; set; }
        public void EnvironmentStep() { }
    }
    public class Agent : UnityEngine.MonoBehaviour
    {
        internal static bool HasWoken;
        public Agent() => HasWoken = true;
        public void RequestDecision() { }
        public virtual void CollectObservations(Sensors.VectorSensor sensor) { }
    }
    namespace Sensors { public class VectorSensor { public void AddObservation(float observation) { } } }
    namespace Actuators { public struct ActionSpec { public static ActionSpec MakeContinuous(int numActions) => default; } }
    namespace Policies
    {
        public class BrainParameters { public int VectorObservationSize; public Actuators.ActionSpec ActionSpec { get; set; } }
        public class BehaviorParameters : UnityEngine.MonoBehaviour { public BrainParameters BrainParameters { get; } = new BrainParameters(); }
    }
    namespace SideChannels
    {
        public abstract class SideChannel { }
        public class RawBytesChannel : SideChannel
        {
            public RawBytesChannel(Guid channelId) => Record("Channel " + channelId);
            public IList<byte[]> GetAndClearReceivedMessages() => new[] { Chunks.Dequeue() };
            public void SendRawBytes(byte[] data) => Record("Reply", data.Select(each => (float)each));
        }
        public static class SideChannelManager { public static void RegisterSideChannel(SideChannel sideChannel) { } }
    }
}
