namespace Theodore
{
    public readonly struct Triple
    {
        public readonly float X, Y, Z;

        public Triple(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        public static Triple At(float[] numbers, int x) => new Triple(numbers[x], numbers[x + 1], numbers[x + 2]);
        public static Triple operator +(Triple a, Triple b) => new Triple(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Triple operator *(float factor, Triple a) => new Triple(factor * a.X, factor * a.Y, factor * a.Z);
        public float Dot(Triple other) => X * other.X + Y * other.Y + Z * other.Z;
    }

    /// <summary>Where a Unity camera looks, in the frame of its parent.</summary>
    public readonly struct Axes
    {
        public readonly Triple Right, Up, Forward;

        public Axes(Triple right, Triple up, Triple forward) => (Right, Up, Forward) = (right, up, forward);

        public Triple ToParent(Triple own) => own.X * Right + own.Y * Up + own.Z * Forward;
        public Axes ToParent(Axes child) => new Axes(ToParent(child.Right), ToParent(child.Up), ToParent(child.Forward));
    }
}
