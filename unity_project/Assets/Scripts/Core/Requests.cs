// What the controller asks for. Once read, geometry is in Unity's frame; tables and constants stay in the scene's.

using System.Linq;

namespace Theodore
{
    public abstract class Request
    {
        public static Request Read(byte[] data)
        {
            var fields = new FieldReader(data);
            Request request = fields.Int() switch
            {
                0 => new DescribeRequest(),
                1 => new LensRequest(fields),
                2 => new TableRequest(fields),
                3 => new PatternRequest(fields),
                4 => new MeshRequest(fields),
                5 => new FrameRequest(fields),
                _ => (Request)null,
            };
            Wire.Require(request != null, "its command is unknown");
            Wire.Require(fields.AtEnd, "it is longer than its fields");
            return request;
        }
    }

    public sealed class DescribeRequest : Request { }

    public sealed class LensRequest : Request
    {
        public readonly int FaceSize, Width, Height;
        /// <summary>Four numbers a pixel, from the image's top row: a ray in the frame of a Unity camera, and 0.</summary>
        public readonly float[] Rays;

        public LensRequest(FieldReader fields)
        {
            (FaceSize, Width, Height) = (fields.Int(), fields.Int(), fields.Int());
            Rays = Handedness.Rays(fields.Floats());
            Wire.Require(Rays.Length == 4L * Width * Height, "the rays do not fill the image");
        }
    }

    public sealed class TableRequest : Request
    {
        public readonly string Name;
        public readonly int Width, Height;
        public readonly float[] Texels;

        public TableRequest(FieldReader fields)
        {
            (Name, Width, Height, Texels) = (fields.Text(), fields.Int(), fields.Int(), fields.Floats());
            Wire.Require(Texels.Length == 4L * Width * Height, "the numbers do not fill the table");
        }
    }

    public sealed class PatternRequest : Request
    {
        public readonly int Slot, Size;
        public readonly byte[] Mipmaps;

        public PatternRequest(FieldReader fields)
        {
            (Slot, Size, Mipmaps) = (fields.Int(), fields.Int(), fields.Bytes());
            Wire.Require(Mipmaps.Length == 4 * ((4L * Size * Size - 1) / 3), "the bytes do not fill the mipmaps");
        }
    }

    public sealed class MeshRequest : Request
    {
        public readonly bool Moving;
        /// <summary>Six and four numbers a vertex.</summary>
        public readonly float[] Vertices, Tags;
        public readonly int[] Corners;
        /// <summary>Runs of corners that share a pattern.</summary>
        public readonly (int Slot, int First, int Count)[] Parts;

        public MeshRequest(FieldReader fields)
        {
            (Moving, Vertices, Tags) = (fields.Int() != 0, Handedness.Vertices(fields.Floats()), fields.Floats());
            Corners = Handedness.Triangles(fields.Ints());
            int[] pairs = fields.Ints();
            Parts = new (int, int, int)[pairs.Length / 2];
            for (int part = 0, first = 0; part < Parts.Length; first += Parts[part++].Count)
                Parts[part] = (pairs[2 * part], first, 3 * pairs[2 * part + 1]);
            Wire.Require(Vertices.Length / 6 == Tags.Length / 4, "vertices and tags differ in number");
            Wire.Require(Parts.Sum(part => part.Count) == Corners.Length, "the parts do not add up to the mesh");
        }
    }

    public sealed class FrameRequest : Request
    {
        public readonly Axes Axes;
        public readonly Triple Position;
        public readonly int ShadowCount;
        public readonly float[] Constants, MovingVertices;

        public FrameRequest(FieldReader fields)
        {
            (Position, Axes) = Handedness.Pose(fields.Floats());
            (ShadowCount, Constants, MovingVertices) = (fields.Int(), fields.Floats(), Handedness.Vertices(fields.Floats()));
        }
    }
}
