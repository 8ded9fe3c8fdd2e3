using System;
using System.Linq;

namespace Theodore
{
    /// <summary>
    /// The square cameras that together see all the rays of a lens. They are faces of a cube round the eye. Bourke's cube
    /// is turned by 45 degrees, so that four faces see 180 degrees. The straight cube needs five for that, but reaches
    /// 250 degrees with them, and serves a narrow lens with one.
    /// </summary>
    public sealed class Rig
    {
        /// <summary>A ray on the rim of 180 degrees must not call for a further face by its rounding. Warp.hlsl allows more.</summary>
        const float Slack = 1e-5f;

        /// <summary>In the frame of the lens.</summary>
        public readonly Axes[] Faces;
        /// <summary>The tangent of half the cameras' field of view: 1, unless one narrower camera sees all.</summary>
        public readonly float Reach;

        public float FieldOfView => (float)(Math.Atan(Reach) * 360 / Math.PI);

        public static Rig For(float[] rays)
        {
            Rig bourke = new Rig(Cube(-Math.PI / 4), rays), straight = new Rig(Cube(0), rays);
            return bourke.Faces.Length < straight.Faces.Length ? bourke : straight;
        }

        Rig(Axes[] cube, float[] rays)
        {
            var needed = new bool[cube.Length];
            float widest = 0;
            for (int pixel = 0; pixel < rays.Length; pixel += 4)
            {
                Triple ray = Triple.At(rays, pixel);
                int owner = -1;
                float ahead = 0;
                for (int face = 0; face < cube.Length; face++)
                {
                    float along = ray.Dot(cube[face].Forward);
                    if (along > ahead + Slack) (owner, ahead) = (face, along);
                }
                if (owner < 0) continue;
                needed[owner] = true;
                widest = Math.Max(widest, Math.Max(Math.Abs(ray.X), Math.Abs(ray.Y)) / Math.Max(ray.Z, Slack));
            }
            Faces = cube.Where((_, face) => needed[face]).ToArray();
            Reach = Math.Min(1, 1.01f * widest);
        }

        /// <summary>Front, right, top, bottom, left and back of a cube that is turned to the right by an angle.</summary>
        static Axes[] Cube(double angle)
        {
            float sine = (float)Math.Sin(angle), cosine = (float)Math.Cos(angle);
            Triple x = new Triple(cosine, 0, -sine), y = new Triple(0, 1, 0), z = new Triple(sine, 0, cosine);
            return new[]
            {
                new Axes(x, y, z), new Axes(-1 * z, y, x), new Axes(x, -1 * z, y),
                new Axes(x, z, -1 * y), new Axes(z, y, -1 * x), new Axes(-1 * x, y, -1 * z),
            };
        }
    }
}
