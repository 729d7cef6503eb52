// Reading.
internal ref partial struct WireCursor
{
    public readonly int Remaining => end - Position;

    public static WireCursor Reader(string root, ReadOnlySpan<byte> input, FlagpackOptions? options)
    {
        options ??= FlagpackOptions.Default;
        return new WireCursor(root, options.MaxDepth)
        {
            input = input,
            end = input.Length,
            Budget = options.MaxAlloc,
            IsStrict = options.Strict,
        };
    }

    /// <summary>Refuses any bytes that are left.</summary>
    public void Finish()
    {
        Mark();
        RefuseTrailing();
    }

    private readonly void RefuseTrailing()
    {
        if (Remaining == 0) return;
        string reason = $"{ByteCount(Remaining)} trailing after the value";
        throw Error(FlagpackErrorKind.TrailingBytes, reason);
    }

    public readonly void Need(long length)
    {
        if (length > Remaining) throw Lacks(length);
    }

    private readonly FlagpackException Lacks(long length) =>
        Shortfall($"needs {ByteCount(length)}, {Remaining} left");

    private readonly FlagpackException Shortfall(string reason) => Prefixes == 0
        ? Error(FlagpackErrorKind.Truncated, reason)
        : Error(FlagpackErrorKind.BadLength, $"{reason} of the enclosing length");

    public void Charge(long bytes)
    {
        if (bytes > Budget)
        {
            string reason = $"needs {ByteCount(bytes)} of memory, {Budget} left under the limit";
            throw Error(FlagpackErrorKind.AllocLimit, $"{reason}; raise it with `MaxAlloc`");
        }
        Budget -= bytes;
    }

    public void Claim(int count, long memory, long wire)
    {
        Charge(count * memory);
        Need(count * wire);
    }

    public int BeginWindow(int length)
    {
        int outer = end;
        end = Position + length;
        Prefixes++;
        return outer;
    }

    public void EndWindow(int outer)
    {
        RefuseTrailing();
        end = outer;
        Prefixes--;
    }

    private ReadOnlySpan<byte> Take(int length)
    {
        Need(length);
        Position += length;
        return input.Slice(Position - length, length);
    }

    private ulong ReadUnsigned(int width, bool bigEndian)
    {
        ReadOnlySpan<byte> bytes = Take(width);
        ulong value = 0;
        for (int i = 0; i < width; i++) value = (value << 8) | bytes[bigEndian ? i : width - 1 - i];
        return value;
    }

    private long ReadSigned(int width, bool bigEndian)
    {
        int unused = 64 - 8 * width;
        return unchecked((long)ReadUnsigned(width, bigEndian)) << unused >> unused;
    }

    public byte ReadU8() => Take(1)[0];

    public sbyte ReadI8() => unchecked((sbyte)ReadU8());

    public ushort ReadU16(bool bigEndian = false) => (ushort)ReadUnsigned(2, bigEndian);

    public short ReadI16(bool bigEndian = false) => (short)ReadSigned(2, bigEndian);

    public uint ReadU24(bool bigEndian = false) => (uint)ReadUnsigned(3, bigEndian);

    public int ReadI24(bool bigEndian = false) => (int)ReadSigned(3, bigEndian);

    public uint ReadU32(bool bigEndian = false) => (uint)ReadUnsigned(4, bigEndian);

    public int ReadI32(bool bigEndian = false) => (int)ReadSigned(4, bigEndian);

    public ulong ReadU40(bool bigEndian = false) => ReadUnsigned(5, bigEndian);

    public ulong ReadU48(bool bigEndian = false) => ReadUnsigned(6, bigEndian);

    public long ReadI48(bool bigEndian = false) => ReadSigned(6, bigEndian);

    public ulong ReadU56(bool bigEndian = false) => ReadUnsigned(7, bigEndian);

    public ulong ReadU64(bool bigEndian = false) => ReadUnsigned(8, bigEndian);

    public long ReadI64(bool bigEndian = false) => ReadSigned(8, bigEndian);

    public float ReadF32(bool bigEndian = false) =>
        BitConverter.Int32BitsToSingle(ReadI32(bigEndian));

    public double ReadF64(bool bigEndian = false) =>
        BitConverter.Int64BitsToDouble(ReadI64(bigEndian));

    public ulong ReadVarint()
    {
        ulong value = 0;
        for (int shift = 0; ; shift += 7)
        {
            ulong part = ReadU8();
            if (shift == 63 && part > 1)
            {
                throw Error(FlagpackErrorKind.OutOfRange, "the varint is too long for its type");
            }
            if (IsStrict && shift > 0 && part == 0)
            {
                const string Reason = "strict decoding refuses a padded varint";
                throw Error(FlagpackErrorKind.NonCanonical, Reason);
            }
            value |= (part & 0x7f) << shift;
            if (part < 0x80) return value;
        }
    }

    public long ReadZigzag()
    {
        ulong value = ReadVarint();
        return (long)(value >> 1) ^ -(long)(value & 1);
    }

    public bool ReadBool()
    {
        byte value = ReadU8();
        if (value <= 1) return value == 1;
        string reason = $"expected 0 or 1 for a bool or an option, found {value}";
        throw Error(FlagpackErrorKind.BadBool, reason);
    }

    /// <summary>A length in so many bytes, or as a varint if that is 0.</summary>
    public int ReadLength(int width = 0, bool bigEndian = false) =>
        Wire.ToSize(width == 0 ? ReadVarint() : ReadUnsigned(width, bigEndian));

    public byte[] ReadBytes(int length) => Take(length).ToArray();

    public string ReadText(int length)
    {
        try
        {
            return Wire.StrictUtf8.GetString(Take(length));
        }
        catch (System.Text.DecoderFallbackException)
        {
            throw Error(FlagpackErrorKind.BadUtf8, "invalid UTF-8");
        }
    }

    public readonly int FindNul(int max)
    {
        bool passesMax = Remaining > max;
        int length = input.Slice(Position, passesMax ? max + 1 : Remaining).IndexOf((byte)0);
        if (length >= 0) return length;
        throw passesMax
            ? Error(FlagpackErrorKind.BadLength, $"the length is over the max of {max}")
            : Shortfall("no terminating zero comes before the end");
    }

    public void ReadMagic(ReadOnlySpan<byte> magic)
    {
        if (!magic.StartsWith(input.Slice(Position, Math.Min(magic.Length, Remaining))))
        {
            string reason = $"expected the magic bytes {BitConverter.ToString(magic.ToArray())}";
            throw Error(FlagpackErrorKind.BadMagic, reason);
        }
        Take(magic.Length);
    }

    public readonly void CheckWord(ulong word, ulong claimed, ulong always)
    {
        if ((word & ~claimed) != 0)
        {
            string reason = $"{LowestBit(word & ~claimed)} is set, but no field claims it";
            throw Error(FlagpackErrorKind.UnclaimedBit, reason);
        }
        if ((always & ~word) != 0)
        {
            string reason = $"{LowestBit(always & ~word)} is clear, but must always be set";
            throw Error(FlagpackErrorKind.MissingBit, reason);
        }
    }

    private static string LowestBit(ulong bits)
    {
        int bit = 0;
        while (((bits >> bit) & 1) == 0) bit++;
        return $"bit {bit} of the flags";
    }
}
