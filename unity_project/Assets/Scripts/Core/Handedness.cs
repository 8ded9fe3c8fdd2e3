namespace Theodore
{
    /// <summary>
    /// From the scene's conventions to Unity's. The scene is right-handed with z up, its triangles face where they run
    /// counter-clockwise, and its camera has y down. Unity is left-handed with y up, clockwise, and has y up in a camera.
    /// Arrays are changed in place.
    /// </summary>
    public static class Handedness
    {
        /// <summary>Positions and normals alike.</summary>
        public static float[] Vertices(float[] triples) => SwapLastTwo(triples);

        /// <summary>The swap of axes leaves the picture as it is, so the corners must change their order too.</summary>
        public static int[] Triangles(int[] corners) => SwapLastTwo(corners);

        public static float[] Rays(float[] rays)
        {
            for (int y = 1; y < rays.Length; y += 4) rays[y] = -rays[y];
            return rays;
        }

        /// <summary>From a position, and the camera's right, down and forward.</summary>
        public static (Triple, Axes) Pose(float[] pose)
        {
            Wire.Require(pose.Length == 12, "a pose has 12 numbers");
            SwapLastTwo(pose);
            return (Triple.At(pose, 0), new Axes(Triple.At(pose, 3), -1 * Triple.At(pose, 6), Triple.At(pose, 9)));
        }

        static T[] SwapLastTwo<T>(T[] triples)
        {
            Wire.Require(triples.Length % 3 == 0, "an array ends within a triple");
            for (int y = 1; y < triples.Length; y += 3) (triples[y], triples[y + 1]) = (triples[y + 1], triples[y]);
            return triples;
        }
    }
}
