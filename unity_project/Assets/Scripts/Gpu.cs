using System;
using UnityEngine;
using UnityEngine.Rendering;

namespace Theodore
{
    /// <summary>Shaders, textures and readback. Every texture is linear, so the project's colour space changes no pixel.</summary>
    static class Gpu
    {
        /// <summary>From a shader in Assets/Resources. A build strips any other that no scene refers to.</summary>
        public static Material LoadMaterial(string shaderName)
        {
            var shader = Resources.Load<Shader>(shaderName);
            if (shader == null || !shader.isSupported)
                throw new NotSupportedException($"The shader {shaderName} is not in the build, or this device cannot run it.");
            return new Material(shader);
        }

        /// <summary>The first row of numbers is the one at v = 0, on every graphics API.</summary>
        public static Texture2D Table(int width, int height, float[] texels)
        {
            var table = new Texture2D(width, height, TextureFormat.RGBAFloat, mipChain: false, linear: true)
            {
                wrapMode = TextureWrapMode.Clamp,
                filterMode = FilterMode.Bilinear,
            };
            table.SetPixelData(texels, 0);
            table.Apply(updateMipmaps: false, makeNoLongerReadable: true);
            return table;
        }

        /// <summary>Four halves a pixel, without multisampling or mipmaps.</summary>
        public static RenderTexture Target(int width, int height, int depthBits)
        {
            var target = new RenderTexture(width, height, depthBits, RenderTextureFormat.ARGBHalf, RenderTextureReadWrite.Linear)
            {
                wrapMode = TextureWrapMode.Clamp,
                filterMode = FilterMode.Bilinear,
            };
            if (!target.Create())
                throw new NotSupportedException($"The device has no room for a render texture of {width} x {height} halves.");
            return target;
        }

        /// <summary>Red, green, blue and alpha of each pixel, from the row at v = 0.</summary>
        public static byte[] ReadBack(RenderTexture target)
        {
            if (SystemInfo.supportsAsyncGPUReadback)
            {
                AsyncGPUReadbackRequest readback = AsyncGPUReadback.Request(target, 0);
                readback.WaitForCompletion();
                if (!readback.hasError) return readback.GetData<byte>().ToArray();
            }
            var copy = new Texture2D(target.width, target.height, TextureFormat.RGBAHalf, mipChain: false, linear: true);
            RenderTexture.active = target;
            copy.ReadPixels(new Rect(0, 0, target.width, target.height), 0, 0, false);
            byte[] pixels = copy.GetRawTextureData<byte>().ToArray();
            UnityEngine.Object.Destroy(copy);
            return pixels;
        }

        /// <summary>The garbage collector frees no texture or mesh.</summary>
        public static T Replace<T>(T old, T fresh) where T : UnityEngine.Object
        {
            if (old != null) UnityEngine.Object.Destroy(old);
            return fresh;
        }
    }
}
