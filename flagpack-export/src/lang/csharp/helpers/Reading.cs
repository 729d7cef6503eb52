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

    // @helper Finish: Mark, RefuseTrailing
    /// <summary>Refuses any bytes that are left.</summary>
    public void Finish()
    {
        Mark();
        RefuseTrailing();
    }

    // @helper RefuseTrailing: Error, ByteCount
    private readonly void RefuseTrailing()
    {
        if (Remaining == 0) return;
        string reason = $"{ByteCount(Remaining)} trailing after the value";
        throw Error(FlagpackErrorKind.TrailingBytes, reason);
    }

    // @helper Need: Lacks
    public readonly void Need(long length)
    {
        if (length > Remaining) throw Lacks(length);
    }

    // @helper Lacks: ByteCount, Shortfall
    private readonly FlagpackException Lacks(long length) =>
        Shortfall($"needs {ByteCount(length)}, {Remaining} left");

    // @helper Shortfall: Error
    private readonly FlagpackException Shortfall(string reason) => Prefixes == 0
        ? Error(FlagpackErrorKind.Truncated, reason)
        : Error(FlagpackErrorKind.BadLength, $"{reason} of the enclosing length");

    // @helper Charge: Error, ByteCount
    public void Charge(long bytes)
    {
        if (bytes > Budget)
        {
            string reason = $"needs {ByteCount(bytes)} of memory, {Budget} left under the limit";
            throw Error(FlagpackErrorKind.AllocLimit, $"{reason}; raise it with `MaxAlloc`");
        }
        Budget -= bytes;
    }

    // @helper Claim: Need, Charge
    public void Claim(int count, long memory, long wire)
    {
        Charge(count * memory);
        Need(count * wire);
    }

    // @helper BeginWindow
    public int BeginWindow(int length)
    {
        int outer = end;
        end = Position + length;
        Prefixes++;
        return outer;
    }

    // @helper EndWindow: RefuseTrailing
    public void EndWindow(int outer)
    {
        RefuseTrailing();
        end = outer;
        Prefixes--;
    }

    // @needs Need
    private ReadOnlySpan<byte> Take(int length)
    {
        Need(length);
        Position += length;
        return input.Slice(Position - length, length);
    }

    // @helper ReadUnsigned
    private ulong ReadUnsigned(int width, bool bigEndian)
    {
        ReadOnlySpan<byte> bytes = Take(width);
        ulong value = 0;
        for (int i = 0; i < width; i++) value = (value << 8) | bytes[bigEndian ? i : width - 1 - i];
        return value;
    }

    // @helper ReadSigned: ReadUnsigned
    private long ReadSigned(int width, bool bigEndian)
    {
        int unused = 64 - 8 * width;
        return unchecked((long)ReadUnsigned(width, bigEndian)) << unused >> unused;
    }

    // @helper ReadU8
    public byte ReadU8() => Take(1)[0];

    // @helper ReadI8: ReadU8
    public sbyte ReadI8() => unchecked((sbyte)ReadU8());

    // @helper ReadU16: ReadUnsigned
    public ushort ReadU16(bool bigEndian = false) => (ushort)ReadUnsigned(2, bigEndian);

    // @helper ReadI16: ReadSigned
    public short ReadI16(bool bigEndian = false) => (short)ReadSigned(2, bigEndian);

    // @helper ReadU24: ReadUnsigned
    public uint ReadU24(bool bigEndian = false) => (uint)ReadUnsigned(3, bigEndian);

    // @helper ReadI24: ReadSigned
    public int ReadI24(bool bigEndian = false) => (int)ReadSigned(3, bigEndian);

    // @helper ReadU32: ReadUnsigned
    public uint ReadU32(bool bigEndian = false) => (uint)ReadUnsigned(4, bigEndian);

    // @helper ReadI32: ReadSigned
    public int ReadI32(bool bigEndian = false) => (int)ReadSigned(4, bigEndian);

    // @helper ReadU40: ReadUnsigned
    public ulong ReadU40(bool bigEndian = false) => ReadUnsigned(5, bigEndian);

    // @helper ReadU48: ReadUnsigned
    public ulong ReadU48(bool bigEndian = false) => ReadUnsigned(6, bigEndian);

    // @helper ReadI48: ReadSigned
    public long ReadI48(bool bigEndian = false) => ReadSigned(6, bigEndian);

    // @helper ReadU56: ReadUnsigned
    public ulong ReadU56(bool bigEndian = false) => ReadUnsigned(7, bigEndian);

    // @helper ReadU64: ReadUnsigned
    public ulong ReadU64(bool bigEndian = false) => ReadUnsigned(8, bigEndian);

    // @helper ReadI64: ReadSigned
    public long ReadI64(bool bigEndian = false) => ReadSigned(8, bigEndian);

    // @helper ReadF32: ReadI32
    public float ReadF32(bool bigEndian = false) =>
        BitConverter.Int32BitsToSingle(ReadI32(bigEndian));

    // @helper ReadF64: ReadI64
    public double ReadF64(bool bigEndian = false) =>
        BitConverter.Int64BitsToDouble(ReadI64(bigEndian));

    // @helper ReadVarint: Error, ReadU8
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

    // @helper ReadZigzag: ReadVarint
    public long ReadZigzag()
    {
        ulong value = ReadVarint();
        return (long)(value >> 1) ^ -(long)(value & 1);
    }

    // @helper ReadBool: Error, ReadU8
    public bool ReadBool()
    {
        byte value = ReadU8();
        if (value <= 1) return value == 1;
        string reason = $"expected 0 or 1 for a bool or an option, found {value}";
        throw Error(FlagpackErrorKind.BadBool, reason);
    }

    // @helper ReadLength: ReadUnsigned, ReadVarint, ToSize
    /// <summary>A length in so many bytes, or as a varint if that is 0.</summary>
    public int ReadLength(int width = 0, bool bigEndian = false) =>
        Wire.ToSize(width == 0 ? ReadVarint() : ReadUnsigned(width, bigEndian));

    // @helper ReadBytes
    public byte[] ReadBytes(int length) => Take(length).ToArray();

    // @helper ReadText: Error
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

    // @helper FindNul: Error, Shortfall
    public readonly int FindNul(int max)
    {
        bool passesMax = Remaining > max;
        int length = input.Slice(Position, passesMax ? max + 1 : Remaining).IndexOf((byte)0);
        if (length >= 0) return length;
        throw passesMax
            ? Error(FlagpackErrorKind.BadLength, $"the length is over the max of {max}")
            : Shortfall("no terminating zero comes before the end");
    }

    // @helper ReadMagic: Error
    public void ReadMagic(ReadOnlySpan<byte> magic)
    {
        if (!magic.StartsWith(input.Slice(Position, Math.Min(magic.Length, Remaining))))
        {
            string reason = $"expected the magic bytes {BitConverter.ToString(magic.ToArray())}";
            throw Error(FlagpackErrorKind.BadMagic, reason);
        }
        Take(magic.Length);
    }

    // @helper CheckWord: Error, LowestBit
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

    // @helper LowestBit
    private static string LowestBit(ulong bits)
    {
        int bit = 0;
        while (((bits >> bit) & 1) == 0) bit++;
        return $"bit {bit} of the flags";
    }
}
