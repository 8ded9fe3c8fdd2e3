using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;

namespace Theodore
{
    /// <summary>What the cameras see: a still and a moving mesh, their patterns, and the tables that light them.</summary>
    sealed class Stage
    {
        const int ShadowSize = 256;

        readonly Material surface = Gpu.LoadMaterial("Surface"), caster = Gpu.LoadMaterial("MoverShadow");
        readonly RenderTexture moverShadows = Gpu.Target(ShadowSize, ShadowSize, 0);
        readonly CommandBuffer shadowCommands = new CommandBuffer();
        readonly Dictionary<string, Texture2D> tables = new Dictionary<string, Texture2D>();
        readonly Dictionary<int, Material> patterns = new Dictionary<int, Material>();
        readonly StageMesh still = new StageMesh("Still"), moving = new StageMesh("Moving");

        public void Hold(TableRequest table)
        {
            tables.TryGetValue(table.Name, out Texture2D old);
            tables[table.Name] = Gpu.Replace(old, Gpu.Table(table.Width, table.Height, table.Texels));
            Shader.SetGlobalTexture(table.Name, tables[table.Name]);
        }

        public void Hold(PatternRequest pattern)
        {
            var texture = new Texture2D(pattern.Size, pattern.Size, TextureFormat.RGBA32, mipChain: true, linear: true)
            {
                wrapMode = TextureWrapMode.Repeat,
                filterMode = FilterMode.Trilinear,
                anisoLevel = 4,
            };
            texture.LoadRawTextureData(pattern.Mipmaps);
            texture.Apply(updateMipmaps: false, makeNoLongerReadable: true);
            if (!patterns.TryGetValue(pattern.Slot, out Material material))
                patterns[pattern.Slot] = material = new Material(surface);
            material.mainTexture = Gpu.Replace(material.mainTexture, texture);
        }

        public void Hold(MeshRequest mesh) =>
            (mesh.Moving ? moving : still).Fill(mesh, mesh.Parts.Select(part => patterns[part.Slot]).ToArray());

        public void Prepare(FrameRequest frame)
        {
            moving.Pose(frame.MovingVertices);
            Shader.SetGlobalVectorArray("_Constants", StageMesh.Fours(frame.Constants));

            shadowCommands.Clear();
            shadowCommands.SetRenderTarget(moverShadows);
            shadowCommands.ClearRenderTarget(false, true, Color.clear);
            for (int light = 0; light < frame.ShadowCount; light++)
            {
                shadowCommands.SetGlobalFloat("_ShadowLight", light);
                moving.Draw(shadowCommands, caster);
            }
            Graphics.ExecuteCommandBuffer(shadowCommands);
            Shader.SetGlobalTexture("_MoverShadows", moverShadows);
        }
    }
}
