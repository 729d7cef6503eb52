// @helper Rotations
/// <summary>A quaternion without its largest component. In its integers, 2^24 is 1.</summary>
internal static class Rotations
{
    // @helper PackRotation: Rotations, LowBits
    /// <summary>It is 2^62 for a quaternion that is far from unit length.</summary>
    public static ulong PackRotation(float x, float y, float z, float w, int bits)
    {
        Span<double> parts = stackalloc double[] { x, y, z, w };
        Span<long> steps = stackalloc long[4];
        long norm = 0, most = MostSteps(bits);
        for (int i = 0; i < 4; i++)
        {
            if (!(Math.Abs(parts[i]) <= 2)) return 1UL << 62;
            steps[i] = (long)((Math.Abs(parts[i]) * (1 << 24)) + 0.5);
            norm += steps[i] * steps[i];
        }
        if (Math.Abs(norm - (1L << 48)) > 1L << 44) return 1UL << 62;
        int largest = FirstLargest(steps);
        long root = (long)Math.Sqrt(norm >> 1);
        for (int i = 0; i < 4; i++)
        {
            steps[i] = i == largest ? 0 : Math.Min(((2 * steps[i] * most) + root) / (2 * root), most);
        }
        // Rounding may have left another component the largest.
        while (true)
        {
            int rival = FirstLargest(steps);
            long lead = RestSquared(steps, bits) - (steps[rival] * steps[rival]);
            if (lead > steps[rival] || (lead == 0 && largest < rival)) break;
            steps[rival]--;
        }
        ulong packed = 0;
        for (int i = 3; i >= 0; i--)
        {
            long signed = parts[i] * parts[largest] < 0 ? -steps[i] : steps[i];
            if (i != largest) packed = (packed << bits) | Values.LowBits(unchecked((ulong)signed), bits);
        }
        return (packed << 2) | (uint)largest;
    }

    // @helper PackRotation
    private static int FirstLargest(Span<long> sizes)
    {
        int best = 0;
        for (int i = 1; i < 4; i++) best = sizes[i] > sizes[best] ? i : best;
        return best;
    }

    // @helper IsRotation: Rotations, Unpack
    public static bool IsRotation(ulong packed, int bits) =>
        packed >> (2 + (3 * bits)) == 0 && RestSquared(Unpack(packed, bits, stackalloc long[4]), bits) >= 0;

    // @helper RotationPart: Rotations, Unpack
    public static float RotationPart(ulong packed, int bits, int index)
    {
        Span<long> steps = Unpack(packed, bits, stackalloc long[4]);
        long own = steps[index], whole = 2 * MostSteps(bits) * MostSteps(bits);
        long square = (index == (int)(packed & 3) ? RestSquared(steps, bits) : own * own) << 24;
        // The square times 2^48 over the whole, in two halves that fit.
        long size = (long)Math.Sqrt(((square / whole) << 24) + (((square % whole) << 24) / whole));
        return (own < 0 ? -size : size) / 16777216f;
    }

    // @helper Unpack: SignedBits
    private static Span<long> Unpack(ulong packed, int bits, Span<long> steps)
    {
        for (int i = 0, low = 2; i < 4; i++)
        {
            bool isLeftOut = i == (int)(packed & 3);
            steps[i] = isLeftOut ? 0 : Values.SignedBits(packed >> low, bits);
            if (!isLeftOut) low += bits;
        }
        return steps;
    }

    // @helper Rotations
    private static long MostSteps(int bits) => (1L << (bits - 1)) - 1;

    // @helper Rotations
    /// <summary>The square of the component that is left out, in steps.</summary>
    private static long RestSquared(Span<long> steps, int bits)
    {
        long rest = 2 * MostSteps(bits) * MostSteps(bits);
        foreach (long step in steps) rest -= step * step;
        return rest;
    }
// @helper Rotations
}
