/// <summary>
/// A place in the output. A method that fails sets <see cref="Error"/> and returns false.
/// </summary>
internal ref partial struct Writer
{
    private Span<byte> output;

    /// <summary>How far the output may be written: its end, or where a value ended it.</summary>
    private int end;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Writer(Span<byte> buffer, bool grows, FlagpackOptions? options)
    {
        this = default;
        output = buffer;
        end = buffer.Length;
        Grows = grows;
        MaxDepth = (options ?? FlagpackOptions.Default).MaxDepth;
        // @if context
        Context = options?.Context;
    }

    public int Position { get; private set; }

    public int MaxDepth { get; }
    // @if context
    public long? Context { get; }

    public FlagpackException Error { get; private set; }

    public readonly Span<byte> Written => output.Slice(0, Position);

    private readonly int Room => end - Position;

    /// <summary>Whether a larger array takes the place of the output when that is full.</summary>
    private bool Grows { get; }

    /// <summary>Whether a field with <c>len = rest</c> has been written.</summary>
    private bool HasEnded { get; set; }

    // @helper Fail
    public FlagpackException Fail(FlagpackErrorKind kind, string reason) =>
        Error = new FlagpackException(kind, Position, reason);

    // @helper Refuse: Fail
    private bool Refuse(FlagpackErrorKind kind, string reason)
    {
        Fail(kind, reason);
        return false;
    }

    // @helper CanRecurse: TooDeep, HasStack, Refuse
    /// <summary>Checks the limit and the stack, whose overflow would end the process.</summary>
    public bool CanRecurse(int depth, int needed)
    {
        if (depth < needed) return TooDeep().At("");
        return Values.HasStack(MaxDepth - depth)
            || Refuse(FlagpackErrorKind.DepthLimit, "nested too deeply for this thread's stack");
    }

    // @helper TooDeep: Fail
    public FlagpackException TooDeep() =>
        Fail(FlagpackErrorKind.DepthLimit, "nested too deeply; raise the limit with `MaxDepth`");

    // @helper MakeRoom: Refuse, ByteCount
    private bool MakeRoom(int length)
    {
        const int LargestArray = 0x7fffffc7;
        if (HasEnded)
        {
            const string Reason = "nothing may be written after a field with `len = rest`";
            return Refuse(FlagpackErrorKind.BadLength, Reason);
        }
        int left = (Grows ? LargestArray : output.Length) - Position;
        if (length > left)
        {
            string reason = $"needs {Values.ByteCount(length)}, {left} left in the output";
            return Refuse(FlagpackErrorKind.BufferFull, reason);
        }
        Span<byte> larger = new byte[Math.Min(2L * (Position + length), LargestArray)];
        Written.CopyTo(larger);
        output = larger;
        end = larger.Length;
        return true;
    }

    // @helper Put
    /// <summary>Moves past so many bytes, for which there is room, and returns them.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private Span<byte> Put(int length)
    {
        Span<byte> bytes = output.Slice(Position, length);
        Position += length;
        return bytes;
    }

    // @helper WriteU8: MakeRoom
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool WriteU8(byte value)
    {
        if (Room < 1 && !MakeRoom(1)) return false;
        output[Position++] = value;
        return true;
    }

    // @helper WriteI8: WriteU8
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool WriteI8(sbyte value) => WriteU8(unchecked((byte)value));

    // @helper WriteBool: WriteU8
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool WriteBool(bool value) => WriteU8(value ? (byte)1 : (byte)0);

    // @helper WriteU16: MakeRoom, Put
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool WriteU16(ushort value)
    {
        if (Room < 2 && !MakeRoom(2)) return false;
        BinaryPrimitives.WriteUInt16LittleEndian(Put(2), value);
        return true;
    }

    // @helper WriteU16Be: MakeRoom, Put
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool WriteU16Be(ushort value)
    {
        if (Room < 2 && !MakeRoom(2)) return false;
        BinaryPrimitives.WriteUInt16BigEndian(Put(2), value);
        return true;
    }

    // @helper WriteI16: MakeRoom, Put
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool WriteI16(short value)
    {
        if (Room < 2 && !MakeRoom(2)) return false;
        BinaryPrimitives.WriteInt16LittleEndian(Put(2), value);
        return true;
    }

    // @helper WriteI16Be: MakeRoom, Put
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool WriteI16Be(short value)
    {
        if (Room < 2 && !MakeRoom(2)) return false;
        BinaryPrimitives.WriteInt16BigEndian(Put(2), value);
        return true;
    }

    // @helper WriteU32: MakeRoom, Put
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool WriteU32(uint value)
    {
        if (Room < 4 && !MakeRoom(4)) return false;
        BinaryPrimitives.WriteUInt32LittleEndian(Put(4), value);
        return true;
    }

    // @helper WriteU32Be: MakeRoom, Put
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool WriteU32Be(uint value)
    {
        if (Room < 4 && !MakeRoom(4)) return false;
        BinaryPrimitives.WriteUInt32BigEndian(Put(4), value);
        return true;
    }

    // @helper WriteI32: MakeRoom, Put
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool WriteI32(int value)
    {
        if (Room < 4 && !MakeRoom(4)) return false;
        BinaryPrimitives.WriteInt32LittleEndian(Put(4), value);
        return true;
    }

    // @helper WriteI32Be: MakeRoom, Put
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool WriteI32Be(int value)
    {
        if (Room < 4 && !MakeRoom(4)) return false;
        BinaryPrimitives.WriteInt32BigEndian(Put(4), value);
        return true;
    }

    // @helper WriteU64: MakeRoom, Put
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool WriteU64(ulong value)
    {
        if (Room < 8 && !MakeRoom(8)) return false;
        BinaryPrimitives.WriteUInt64LittleEndian(Put(8), value);
        return true;
    }

    // @helper WriteU64Be: MakeRoom, Put
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool WriteU64Be(ulong value)
    {
        if (Room < 8 && !MakeRoom(8)) return false;
        BinaryPrimitives.WriteUInt64BigEndian(Put(8), value);
        return true;
    }

    // @helper WriteI64: MakeRoom, Put
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool WriteI64(long value)
    {
        if (Room < 8 && !MakeRoom(8)) return false;
        BinaryPrimitives.WriteInt64LittleEndian(Put(8), value);
        return true;
    }

    // @helper WriteI64Be: MakeRoom, Put
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool WriteI64Be(long value)
    {
        if (Room < 8 && !MakeRoom(8)) return false;
        BinaryPrimitives.WriteInt64BigEndian(Put(8), value);
        return true;
    }

    // @helper WriteF32: WriteI32
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool WriteF32(float value) => WriteI32(BitConverter.SingleToInt32Bits(value));

    // @helper WriteF32Be: WriteI32Be
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool WriteF32Be(float value) => WriteI32Be(BitConverter.SingleToInt32Bits(value));

    // @helper WriteF64: WriteI64
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool WriteF64(double value) => WriteI64(BitConverter.DoubleToInt64Bits(value));

    // @helper WriteF64Be: WriteI64Be
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool WriteF64Be(double value) => WriteI64Be(BitConverter.DoubleToInt64Bits(value));

    // @helper WriteUnsigned: MakeRoom, Put
    public bool WriteUnsigned(ulong value, int width, bool bigEndian = false)
    {
        if (Room < width && !MakeRoom(width)) return false;
        Span<byte> bytes = Put(width);
        for (int i = 0; i < width; i++, value >>= 8)
        {
            bytes[bigEndian ? width - 1 - i : i] = unchecked((byte)value);
        }
        return true;
    }

    // @helper WriteSigned: WriteUnsigned
    public bool WriteSigned(long value, int width, bool bigEndian = false) =>
        WriteUnsigned(unchecked((ulong)value), width, bigEndian);

    // @helper WriteVarint: MakeRoom, VarintLength
    public bool WriteVarint(ulong value)
    {
        int length = VarintLength(value);
        if (Room < length && !MakeRoom(length)) return false;
        for (; value >= 0x80; value >>= 7) output[Position++] = (byte)((value & 0x7f) | 0x80);
        output[Position++] = (byte)value;
        return true;
    }

    // @helper VarintLength
    private static int VarintLength(ulong value)
    {
        int length = 1;
        for (; value >= 0x80; value >>= 7) length++;
        return length;
    }

    // @helper WriteZigzag: WriteVarint
    public bool WriteZigzag(long value) =>
        WriteVarint(unchecked((ulong)((value << 1) ^ (value >> 63))));

    // @helper WriteBytes: MakeRoom, Put
    public bool WriteBytes(ReadOnlySpan<byte> bytes)
    {
        if (Room < bytes.Length && !MakeRoom(bytes.Length)) return false;
        bytes.CopyTo(Put(bytes.Length));
        return true;
    }

    // @helper WriteText: MakeRoom, Put, Utf8
    public bool WriteText(Utf8Text text)
    {
        if (Room < text.Length && !MakeRoom(text.Length)) return false;
        Encoding.UTF8.GetBytes(text.Chars.AsSpan(), Put(text.Length));
        return true;
    }

    // @helper WriteLength: RefuseLength, WriteUnsigned, WriteVarint
    /// <summary>A length in so many bytes, or as a varint if that is 0.</summary>
    public bool WriteLength(int length, int width = 0, bool bigEndian = false)
    {
        if (width == 0) return WriteVarint((ulong)length);
        if (width < 4 && length >> (8 * width) != 0) return RefuseLength(length, width);
        return WriteUnsigned((ulong)length, width, bigEndian);
    }

    // @helper RefuseLength: Refuse
    private bool RefuseLength(int length, int width) => Refuse(
        FlagpackErrorKind.BadLength, $"length {length} is too long for a u{8 * width} prefix");

    // @helper BeginFrame: MakeRoom
    /// <summary>Leaves room for a length, and gives the position after it.</summary>
    public bool BeginFrame(int width, out int start)
    {
        start = 0;
        if (Room < width && !MakeRoom(width)) return false;
        start = Position += width;
        return true;
    }

    // @helper EndFrame: MakeRoom, VarintLength, WriteLength
    /// <summary>Puts the length of the bytes since the start before them.</summary>
    public bool EndFrame(int start, int width = 0, bool bigEndian = false)
    {
        int stop = Position, length = stop - start;
        int extra = width == 0 ? VarintLength((ulong)length) - 1 : 0;
        HasEnded = false;
        end = output.Length;
        if (Room < extra && !MakeRoom(extra)) return false;
        if (extra > 0) output.Slice(start, length).CopyTo(output.Slice(start + extra));
        Position = start - Math.Max(width, 1);
        bool fits = WriteLength(length, width, bigEndian);
        Position = stop + extra;
        if (!fits) Error.From(stop);
        return fits;
    }

    // @helper FillPrefix: WriteUnsigned
    /// <summary>Puts a number that fits in the bytes before the start.</summary>
    public void FillPrefix(int start, int number, int width, bool bigEndian = false)
    {
        int stop = Position;
        HasEnded = false;
        end = output.Length;
        Position = start - width;
        WriteUnsigned((ulong)number, width, bigEndian);
        Position = stop;
    }

    // @helper WidenPrefix: MakeRoom
    /// <summary>Moves up the bytes since the start.</summary>
    public bool WidenPrefix(int start, int extra)
    {
        HasEnded = false;
        end = output.Length;
        if (Room < extra && !MakeRoom(extra)) return false;
        Written.Slice(start).CopyTo(output.Slice(start + extra));
        Position += extra;
        return true;
    }

    // @helper ByteAt
    public readonly uint ByteAt(int position) => output[position];

    // @helper End
    /// <summary>Leaves no room, so that any further write fails.</summary>
    public void End()
    {
        HasEnded = true;
        end = Position;
    }
}
