using System.IO;
using UnityEngine;
using UnityEngine.Rendering;

namespace Theodore
{
    /// <summary>A mesh in world coordinates, with a submesh for each pattern.</summary>
    sealed class StageMesh
    {
        readonly MeshFilter filter;
        readonly MeshRenderer drawer;
        Vector3[] positions, normals;

        public StageMesh(string name)
        {
            var holder = new GameObject(name);
            filter = holder.AddComponent<MeshFilter>();
            drawer = holder.AddComponent<MeshRenderer>();
        }

        public void Fill(MeshRequest request, Material[] materials)
        {
            var mesh = new Mesh { indexFormat = IndexFormat.UInt32 };
            filter.sharedMesh = Gpu.Replace(filter.sharedMesh, mesh);
            drawer.sharedMaterials = materials;
            drawer.enabled = materials.Length > 0;
            positions = new Vector3[request.Vertices.Length / 6];
            normals = new Vector3[positions.Length];
            if (!drawer.enabled) return;

            if (request.Moving) mesh.MarkDynamic();
            SetVertices(request.Vertices);
            mesh.SetUVs(0, Fours(request.Tags));
            mesh.subMeshCount = materials.Length;
            for (int part = 0; part < materials.Length; part++)
                mesh.SetTriangles(request.Corners, request.Parts[part].First, request.Parts[part].Count, part, false, 0);
            mesh.RecalculateBounds();
        }

        public void Pose(float[] vertices)
        {
            if (vertices.Length != 6 * positions.Length) throw new InvalidDataException("The pose is of another mesh.");
            if (!drawer.enabled) return;
            SetVertices(vertices);
            filter.sharedMesh.RecalculateBounds();
        }

        public void Draw(CommandBuffer commands, Material material)
        {
            for (int part = 0; drawer.enabled && part < filter.sharedMesh.subMeshCount; part++)
                commands.DrawMesh(filter.sharedMesh, Matrix4x4.identity, material, part, 0);
        }

        void SetVertices(float[] numbers)
        {
            for (int vertex = 0, x = 0; vertex < positions.Length; vertex++, x += 6)
            {
                positions[vertex] = new Vector3(numbers[x], numbers[x + 1], numbers[x + 2]);
                normals[vertex] = new Vector3(numbers[x + 3], numbers[x + 4], numbers[x + 5]);
            }
            filter.sharedMesh.SetVertices(positions);
            filter.sharedMesh.SetNormals(normals);
        }

        public static Vector4[] Fours(float[] numbers)
        {
            var vectors = new Vector4[numbers.Length / 4];
            for (int x = 0; x < numbers.Length; x += 4)
                vectors[x / 4] = new Vector4(numbers[x], numbers[x + 1], numbers[x + 2], numbers[x + 3]);
            return vectors;
        }
    }
}
