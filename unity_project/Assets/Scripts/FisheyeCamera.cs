using System.Linq;
using UnityEngine;

namespace Theodore
{
    /// <summary>The rig's cameras, and the warp from their faces into the lens. One face at a time shares one texture.</summary>
    sealed class FisheyeCamera
    {
        readonly Material warp = Gpu.LoadMaterial("Warp");
        readonly Camera[] cameras = Enumerable.Range(0, 6).Select(MakeCamera).ToArray();
        Rig rig;
        Texture2D rays;
        RenderTexture face, image;

        static Camera MakeCamera(int index)
        {
            var camera = new GameObject($"Face {index}").AddComponent<Camera>();
            camera.enabled = false;
            camera.renderingPath = RenderingPath.Forward;
            camera.clearFlags = CameraClearFlags.SolidColor;
            camera.backgroundColor = Color.clear;
            // Either would allow a buffer between the shader and the target, which could lose the ids in the alpha channel.
            camera.allowHDR = false;
            camera.allowMSAA = false;
            camera.useOcclusionCulling = false;
            camera.nearClipPlane = 0.02f;
            camera.farClipPlane = 500;
            return camera;
        }

        public void Fit(LensRequest lens)
        {
            rig = Rig.For(lens.Rays);
            RenderTexture.active = null;
            rays = Gpu.Replace(rays, Gpu.Table(lens.Width, lens.Height, lens.Rays));
            face = Gpu.Replace(face, Gpu.Target(lens.FaceSize, lens.FaceSize, 24));
            image = Gpu.Replace(image, Gpu.Target(lens.Width, lens.Height, 0));
            warp.SetTexture("_Rays", rays);
            warp.SetVector("_Sizes", new Vector4(lens.Width, lens.Height, lens.FaceSize, rig.Reach));
        }

        public byte[] Film(Triple position, Axes axes)
        {
            for (int index = 0; index < rig.Faces.Length; index++)
            {
                Axes inLens = rig.Faces[index], inWorld = axes.ToParent(inLens);
                Camera camera = cameras[index];
                camera.transform.SetPositionAndRotation(
                    Vector(position), Quaternion.LookRotation(Vector(inWorld.Forward), Vector(inWorld.Up)));
                camera.targetTexture = face;
                camera.aspect = 1;
                camera.fieldOfView = rig.FieldOfView;
                camera.Render();
                camera.targetTexture = null;

                warp.SetVector("_FaceRight", Vector(inLens.Right));
                warp.SetVector("_FaceUp", Vector(inLens.Up));
                warp.SetVector("_FaceForward", Vector(inLens.Forward));
                Graphics.Blit(face, image, warp, 0);
            }
            return Gpu.ReadBack(image);
        }

        static Vector3 Vector(Triple triple) => new Vector3(triple.X, triple.Y, triple.Z);
    }
}
