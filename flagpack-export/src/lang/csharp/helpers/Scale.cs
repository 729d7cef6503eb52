/// <summary>How a float travels as a whole number of steps.</summary>
internal sealed class Scale
{
    private readonly double step;
    private readonly double offset;
    private readonly bool clamps;
    private readonly bool truncates;
    private readonly bool wraps;
    private readonly bool isSingle;

    /// <summary>How many different steps can be written.</summary>
    private readonly double turn;

    public Scale(
        double step,
        int width,
        int bits,
        double offset = 0,
        bool isSigned = false,
        bool isSingle = false,
        bool bigEndian = false,
        bool truncates = false,
        bool wraps = false,
        bool clamps = false)
    {
        this.step = step;
        this.isSingle = isSingle;
        this.truncates = truncates;
        this.wraps = wraps;
        this.clamps = clamps;
        this.offset = offset;
        Bits = bits;
        Width = width;
        IsSigned = isSigned;
        BigEndian = bigEndian;
        turn = 2.0 * (1UL << (Bits - 1));
    }

    /// <summary>The bytes of the integer, or 0 for a varint.</summary>
    public int Width { get; }

    public int Bits { get; }

    public bool IsSigned { get; }

    public bool BigEndian { get; }

    // @helper Steps
    /// <summary>The steps for a value, in range or not, or NaN if it is not finite.</summary>
    private double Steps(double value)
    {
        double exact = (value - offset) / step, least = IsSigned ? -turn / 2 : 0;
        if (clamps) exact = Math.Clamp(exact, least, least + turn - 1);
        if (!double.IsFinite(exact)) return double.NaN;
        double steps = Math.Truncate(exact);
        if (!truncates && Math.Abs(exact - steps) >= 0.5) steps += Math.Sign(exact);
        if (!wraps) return steps;
        // Wrapped as if signed, which is always exact. The low bits are the same.
        steps %= turn;
        return steps >= turn / 2 ? steps - turn : steps < -turn / 2 ? steps + turn : steps;
    }

    // @helper TryToInteger: Steps
    /// <summary>The integer that stands for a value, if one does.</summary>
    public bool TryToInteger(double value, out ulong integer)
    {
        double steps = Steps(value), least = IsSigned || wraps ? -turn / 2 : 0;
        integer = 0;
        if (clamps && steps >= least + turn)
        {
            // A double cannot hold the highest of so many steps.
            integer = ulong.MaxValue >> (IsSigned ? 65 - Bits : 64 - Bits);
            return true;
        }
        if (!(steps >= least && steps < least + turn)) return false;
        integer = steps < 0 ? unchecked((ulong)(long)steps) : (ulong)steps;
        if (!IsSigned) integer &= ulong.MaxValue >> (64 - Bits);
        return true;
    }

    // @helper CanWrite: TryToInteger
    public bool CanWrite(double value) => TryToInteger(value, out _);

    // @helper ToInteger: TryToInteger
    public ulong ToInteger(double value) => TryToInteger(value, out ulong integer) ? integer : 0;

    // @helper FromInteger
    public double FromInteger(ulong integer)
    {
        // Runtimes differ in how they round a ulong past the range of a long, so that is halved.
        double steps = IsSigned || integer <= long.MaxValue
            ? unchecked((long)integer)
            : 2.0 * (long)((integer >> 1) | (integer & 1));
        double value = offset == 0 ? steps * step : (steps * step) + offset;
        return isSingle ? (float)value : value;
    }

    // @helper IsNeverWritten: TryToInteger
    /// <summary>Whether no encoder writes an integer, which decodes as the value.</summary>
    public bool IsNeverWritten(ulong integer, double value)
    {
        // In these cases what an encoder wrote may not come back from its decoded value.
        ulong magnitude = IsSigned && integer > long.MaxValue ? unchecked(0 - integer) : integer;
        if (wraps || clamps || offset != 0 || (!isSingle && magnitude < 1UL << 52)) return false;
        return !(TryToInteger(value, out ulong again) && again == integer);
    }

    // @helper Settle: TryToInteger, FromInteger
    /// <summary>The value as a round trip would leave it.</summary>
    public double Settle(double value) =>
        TryToInteger(value, out ulong integer) ? FromInteger(integer) : value;

    // @helper Same: Steps, SameDouble
    /// <summary>Whether both would be written the same.</summary>
    public bool Same(double a, double b) => Values.SameDouble(a, b) || Steps(a) == Steps(b);
}

// Reading scaled floats.
internal ref partial struct Reader
{
    // @helper ReadScaled: ReadSteps, FromInteger, IsNeverWritten, NonCanonical
    public bool ReadScaled(Scale scale, out double value)
    {
        int start = Position;
        value = 0;
        if (!ReadSteps(scale, out ulong integer)) return false;
        value = scale.FromInteger(integer);
        if (!IsStrict || !scale.IsNeverWritten(integer, value)) return true;
        NonCanonical("a number of steps that the float cannot hold exactly").From(start);
        return false;
    }

    // @helper ReadScaledSingle: ReadScaled
    public bool ReadScaledSingle(Scale scale, out float value)
    {
        bool isRead = ReadScaled(scale, out double wide);
        value = (float)wide;
        return isRead;
    }

    // @helper ReadSteps: Need, ReadUnsigned, ReadSigned, ReadZigzag
    private bool ReadSteps(Scale scale, out ulong integer)
    {
        long signed = 0;
        bool isRead = scale.Width == 0 ? ReadZigzag(out signed) : Need(scale.Width);
        integer = !isRead || scale.Width == 0 ? unchecked((ulong)signed)
            : scale.IsSigned ? unchecked((ulong)ReadSigned(scale.Width, scale.BigEndian))
            : ReadUnsigned(scale.Width, scale.BigEndian);
        return isRead;
    }
}

// Writing scaled floats.
internal ref partial struct Writer
{
    // @helper WriteScaled: RefuseScaled, WriteUnsigned, WriteZigzag, TryToInteger
    public bool WriteScaled(double value, Scale scale)
    {
        if (!scale.TryToInteger(value, out ulong integer)) return RefuseScaled(value, scale);
        return scale.Width == 0
            ? WriteZigzag(unchecked((long)integer))
            : WriteUnsigned(integer, scale.Width, scale.BigEndian);
    }

    // @helper RefuseScaled: Refuse
    private bool RefuseScaled(double value, Scale scale)
    {
        string reason = double.IsFinite(value)
            ? $"the scaled value does not fit in {(scale.IsSigned ? 'i' : 'u')}{scale.Bits}"
            : "NaN and infinity cannot be scaled";
        return Refuse(FlagpackErrorKind.OutOfRange, reason);
    }
}
