// Writing.
internal ref partial struct WireCursor
{
    public static WireCursor Writer(
        string root,
        Span<byte> output,
        bool grows,
        FlagpackOptions? options)
    {
        int maxDepth = (options ?? FlagpackOptions.Default).MaxDepth;
        return new WireCursor(root, maxDepth) { output = output, Grows = grows };
    }

    public readonly byte[] Written() => output.Slice(0, Position).ToArray();

    // @helper Reserve: Error, Grow
    /// <summary>Moves past so many bytes of the output, and returns them.</summary>
    private Span<byte> Reserve(int length)
    {
        if (HasEnded && length > 0)
        {
            const string Reason = "nothing may be written after a field with `len = rest`";
            throw Error(FlagpackErrorKind.BadLength, Reason);
        }
        if (length > output.Length - Position) Grow(length);
        Position += length;
        return output.Slice(Position - length, length);
    }

    // @helper Grow: Error, ByteCount
    private void Grow(int length)
    {
        const int LargestArray = 0x7fffffc7;
        int left = (Grows ? LargestArray : output.Length) - Position;
        if (length > left)
        {
            string reason = $"needs {ByteCount(length)}, {left} left in the output";
            throw Error(FlagpackErrorKind.BufferFull, reason);
        }
        Span<byte> larger = new byte[Math.Min(2L * (Position + length), LargestArray)];
        output.Slice(0, Position).CopyTo(larger);
        output = larger;
    }

    // @helper WriteUnsigned: Reserve
    private void WriteUnsigned(ulong value, int width, bool bigEndian)
    {
        Span<byte> bytes = Reserve(width);
        for (int i = 0; i < width; i++, value >>= 8)
        {
            bytes[bigEndian ? width - 1 - i : i] = unchecked((byte)value);
        }
    }

    // @helper WriteSigned: WriteUnsigned
    private void WriteSigned(long value, int width, bool bigEndian) =>
        WriteUnsigned(unchecked((ulong)value), width, bigEndian);

    // @helper WriteU8: Reserve
    public void WriteU8(byte value) => Reserve(1)[0] = value;

    // @helper WriteI8: WriteU8
    public void WriteI8(sbyte value) => WriteU8(unchecked((byte)value));

    // @helper WriteU16: WriteUnsigned
    public void WriteU16(ushort value, bool bigEndian = false) =>
        WriteUnsigned(value, 2, bigEndian);

    // @helper WriteI16: WriteSigned
    public void WriteI16(short value, bool bigEndian = false) =>
        WriteSigned(value, 2, bigEndian);

    // @helper WriteU24: WriteUnsigned
    public void WriteU24(uint value, bool bigEndian = false) =>
        WriteUnsigned(value, 3, bigEndian);

    // @helper WriteI24: WriteSigned
    public void WriteI24(int value, bool bigEndian = false) => WriteSigned(value, 3, bigEndian);

    // @helper WriteU32: WriteUnsigned
    public void WriteU32(uint value, bool bigEndian = false) =>
        WriteUnsigned(value, 4, bigEndian);

    // @helper WriteI32: WriteSigned
    public void WriteI32(int value, bool bigEndian = false) => WriteSigned(value, 4, bigEndian);

    // @helper WriteU40: WriteUnsigned
    public void WriteU40(ulong value, bool bigEndian = false) =>
        WriteUnsigned(value, 5, bigEndian);

    // @helper WriteU48: WriteUnsigned
    public void WriteU48(ulong value, bool bigEndian = false) =>
        WriteUnsigned(value, 6, bigEndian);

    // @helper WriteI48: WriteSigned
    public void WriteI48(long value, bool bigEndian = false) =>
        WriteSigned(value, 6, bigEndian);

    // @helper WriteU56: WriteUnsigned
    public void WriteU56(ulong value, bool bigEndian = false) =>
        WriteUnsigned(value, 7, bigEndian);

    // @helper WriteU64: WriteUnsigned
    public void WriteU64(ulong value, bool bigEndian = false) =>
        WriteUnsigned(value, 8, bigEndian);

    // @helper WriteI64: WriteSigned
    public void WriteI64(long value, bool bigEndian = false) =>
        WriteSigned(value, 8, bigEndian);

    // @helper WriteF32: WriteI32
    public void WriteF32(float value, bool bigEndian = false) =>
        WriteI32(BitConverter.SingleToInt32Bits(value), bigEndian);

    // @helper WriteF64: WriteI64
    public void WriteF64(double value, bool bigEndian = false) =>
        WriteI64(BitConverter.DoubleToInt64Bits(value), bigEndian);

    // @helper WriteVarint: WriteU8
    public void WriteVarint(ulong value)
    {
        for (; value >= 0x80; value >>= 7) WriteU8((byte)((value & 0x7f) | 0x80));
        WriteU8((byte)value);
    }

    // @helper WriteZigzag: WriteVarint
    public void WriteZigzag(long value) =>
        WriteVarint(unchecked((ulong)((value << 1) ^ (value >> 63))));

    // @helper WriteBool: WriteU8
    public void WriteBool(bool value) => WriteU8(value ? (byte)1 : (byte)0);

    // @helper WriteBytes: Reserve
    public void WriteBytes(ReadOnlySpan<byte> bytes) => bytes.CopyTo(Reserve(bytes.Length));

    // @helper WriteLength: Error, WriteUnsigned, WriteVarint
    /// <summary>A length in so many bytes, or as a varint if that is 0.</summary>
    public void WriteLength(int length, int width = 0, bool bigEndian = false)
    {
        if (width > 0 && (long)length >> (8 * width) != 0)
        {
            string reason = $"length {length} is too long for a u{8 * width} prefix";
            throw Error(FlagpackErrorKind.BadLength, reason);
        }
        if (width == 0) WriteVarint((ulong)length);
        else WriteUnsigned((ulong)length, width, bigEndian);
    }

    // @helper BeginFrame: Reserve
    public int BeginFrame(int width)
    {
        Reserve(width);
        return Position;
    }

    // @helper EndFrame: Reserve, WriteLength
    /// <summary>Puts the length of the bytes since the start before them.</summary>
    public void EndFrame(int start, int width = 0, bool bigEndian = false)
    {
        int length = Position - start;
        HasEnded = false;
        if (width == 0 && length >= 0x80)
        {
            for (int rest = length >> 7; rest > 0; rest >>= 7) Reserve(1);
            output.Slice(start, length).CopyTo(output.Slice(Position - length));
        }
        Position = start - Math.Max(width, 1);
        WriteLength(length, width, bigEndian);
        Position += length;
    }

    // @helper End
    public void End() => HasEnded = true;
}
