/// <summary>
/// A place in the input. A method that fails sets <see cref="Error"/> and returns false. One that
/// returns a number of fixed width relies on its caller to check <see cref="Remaining"/>.
/// </summary>
internal ref partial struct Reader
{
    private readonly ReadOnlySpan<byte> input;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Reader(ReadOnlySpan<byte> bytes, FlagpackOptions? options)
    {
        options ??= FlagpackOptions.Default;
        this = default;
        input = bytes;
        End = bytes.Length;
        MaxDepth = options.MaxDepth;
        Budget = options.MaxAlloc;
        IsStrict = options.Strict;
        // @if context
        Context = options.Context;
    }

    public int Position { get; set; }

    public int MaxDepth { get; }
    // @if context
    public long? Context { get; }

    public bool IsStrict { get; }

    /// <summary>The bytes that the decode may still allocate.</summary>
    public long Budget { get; private set; }

    public FlagpackException Error { get; private set; }

    public readonly int Remaining => End - Position;

    /// <summary>The end of the input, or of the nearest length prefix.</summary>
    private int End { get; set; }

    /// <summary>How many length prefixes are around the position.</summary>
    private int Prefixes { get; set; }

    // @helper Fail
    public FlagpackException Fail(FlagpackErrorKind kind, string reason) =>
        Error = new FlagpackException(kind, Position, reason);

    // @helper WrongBit: NonCanonical
    public FlagpackException WrongBit() => NonCanonical("a bit unsuited to the value");

    // @helper NonCanonical: Fail
    public FlagpackException NonCanonical(string form) =>
        Fail(FlagpackErrorKind.NonCanonical, "strict decoding refuses " + form);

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

    // @helper Lacks: Fail, ByteCount
    public FlagpackException Lacks(long length)
    {
        if (Prefixes == 0) return Error = new FlagpackException(Position, length, Remaining);
        string reason = $"needs {Values.ByteCount(length)}, {Remaining} left";
        return Fail(FlagpackErrorKind.BadLength, reason + " of the enclosing length");
    }

    // @helper Need: Lacks
    private bool Need(long length)
    {
        if (length <= Remaining) return true;
        Lacks(length);
        return false;
    }

    // @helper Finish: RefuseTrailing
    /// <summary>Refuses any bytes that are left.</summary>
    public bool Finish() => Remaining == 0 || RefuseTrailing();

    // @helper RefuseTrailing: Refuse, ByteCount
    private bool RefuseTrailing()
    {
        string reason = $"{Values.ByteCount(Remaining)} trailing after the value";
        return Refuse(FlagpackErrorKind.TrailingBytes, reason);
    }

    // @helper Charge: RefuseMemory
    public bool Charge(long bytes)
    {
        if (bytes > Budget) return RefuseMemory(bytes);
        Budget -= bytes;
        return true;
    }

    // @helper RefuseMemory: Refuse, ByteCount
    private bool RefuseMemory(long bytes)
    {
        string reason = $"needs {Values.ByteCount(bytes)} of memory, {Budget} left under the limit";
        return Refuse(FlagpackErrorKind.AllocLimit, reason + "; raise it with `MaxAlloc`");
    }

    // @helper Claim: Need, Charge
    public bool Claim(int count, long memory, long wire) =>
        Charge(count * memory) && Need(count * wire);

    // @helper BeginWindow
    public int BeginWindow(int length)
    {
        int outer = End;
        End = Position + length;
        Prefixes++;
        return outer;
    }

    // @helper EndWindow: Finish
    public bool EndWindow(int outer)
    {
        if (!Finish()) return false;
        End = outer;
        Prefixes--;
        return true;
    }

    // @helper Take
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private ReadOnlySpan<byte> Take(int length)
    {
        ReadOnlySpan<byte> bytes = input.Slice(Position, length);
        Position += length;
        return bytes;
    }

    // @helper ByteAt
    public readonly uint ByteAt(int position) => input[position];

    // @helper ReadU8
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public byte ReadU8() => input[Position++];

    // @helper ReadI8: ReadU8
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public sbyte ReadI8() => unchecked((sbyte)ReadU8());

    // @helper ReadU16: Take
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public ushort ReadU16() => BinaryPrimitives.ReadUInt16LittleEndian(Take(2));

    // @helper ReadU16Be: Take
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public ushort ReadU16Be() => BinaryPrimitives.ReadUInt16BigEndian(Take(2));

    // @helper ReadI16: Take
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public short ReadI16() => BinaryPrimitives.ReadInt16LittleEndian(Take(2));

    // @helper ReadI16Be: Take
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public short ReadI16Be() => BinaryPrimitives.ReadInt16BigEndian(Take(2));

    // @helper ReadU32: Take
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public uint ReadU32() => BinaryPrimitives.ReadUInt32LittleEndian(Take(4));

    // @helper ReadU32Be: Take
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public uint ReadU32Be() => BinaryPrimitives.ReadUInt32BigEndian(Take(4));

    // @helper ReadI32: Take
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public int ReadI32() => BinaryPrimitives.ReadInt32LittleEndian(Take(4));

    // @helper ReadI32Be: Take
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public int ReadI32Be() => BinaryPrimitives.ReadInt32BigEndian(Take(4));

    // @helper ReadU64: Take
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public ulong ReadU64() => BinaryPrimitives.ReadUInt64LittleEndian(Take(8));

    // @helper ReadU64Be: Take
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public ulong ReadU64Be() => BinaryPrimitives.ReadUInt64BigEndian(Take(8));

    // @helper ReadI64: Take
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public long ReadI64() => BinaryPrimitives.ReadInt64LittleEndian(Take(8));

    // @helper ReadI64Be: Take
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public long ReadI64Be() => BinaryPrimitives.ReadInt64BigEndian(Take(8));

    // @helper ReadF32: ReadI32
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public float ReadF32() => BitConverter.Int32BitsToSingle(ReadI32());

    // @helper ReadF32Be: ReadI32Be
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public float ReadF32Be() => BitConverter.Int32BitsToSingle(ReadI32Be());

    // @helper ReadF64: ReadI64
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public double ReadF64() => BitConverter.Int64BitsToDouble(ReadI64());

    // @helper ReadF64Be: ReadI64Be
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public double ReadF64Be() => BitConverter.Int64BitsToDouble(ReadI64Be());

    // @helper ReadUnsigned: Take
    public ulong ReadUnsigned(int width, bool bigEndian = false)
    {
        ReadOnlySpan<byte> bytes = Take(width);
        ulong value = 0;
        for (int i = 0; i < width; i++) value = (value << 8) | bytes[bigEndian ? i : width - 1 - i];
        return value;
    }

    // @helper ReadSigned: ReadUnsigned
    public long ReadSigned(int width, bool bigEndian = false)
    {
        int unused = 64 - 8 * width;
        return unchecked((long)ReadUnsigned(width, bigEndian)) << unused >> unused;
    }

    // @helper ReadVarint: Need, Refuse, NonCanonical, ReadU8
    public bool ReadVarint(out ulong value)
    {
        int start = Position;
        value = 0;
        for (int shift = 0; Need(1); shift += 7)
        {
            ulong part = ReadU8();
            if (shift == 63 && part > 1)
            {
                Refuse(FlagpackErrorKind.OutOfRange, "the varint is too long for its type");
                break;
            }
            if (IsStrict && shift > 0 && part == 0)
            {
                NonCanonical("a padded varint");
                break;
            }
            value |= (part & 0x7f) << shift;
            if (part < 0x80) return true;
        }
        Error.From(start);
        return false;
    }

    // @helper ReadZigzag: ReadVarint
    public bool ReadZigzag(out long value)
    {
        bool isRead = ReadVarint(out ulong bits);
        value = (long)(bits >> 1) ^ -(long)(bits & 1);
        return isRead;
    }

    // @helper ReadBool: Need, RefuseBool, ReadU8
    public bool ReadBool(out bool value)
    {
        value = false;
        if (!Need(1)) return false;
        if (input[Position] > 1) return RefuseBool();
        value = ReadU8() == 1;
        return true;
    }

    // @helper RefuseBool: Refuse
    private bool RefuseBool()
    {
        string reason = $"expected 0 or 1 for a bool or an option, found {input[Position]}";
        return Refuse(FlagpackErrorKind.BadBool, reason);
    }

    // @helper ReadLength: Need, ReadUnsigned, ReadVarint, ToSize
    /// <summary>A length in so many bytes, or as a varint if that is 0.</summary>
    public bool ReadLength(out int length, int width = 0, bool bigEndian = false)
    {
        ulong number = 0;
        bool isRead = width == 0 ? ReadVarint(out number) : Need(width);
        if (isRead && width > 0) number = ReadUnsigned(width, bigEndian);
        length = Values.ToSize(number);
        return isRead;
    }

    // @helper ReadBytes: Need, Take
    public bool ReadBytes(int length, out byte[] bytes)
    {
        bool isThere = Need(length);
        bytes = isThere ? Take(length).ToArray() : Array.Empty<byte>();
        return isThere;
    }

    // @helper ReadText: Need, Refuse, TryGetText
    public bool ReadText(int length, out string text)
    {
        text = "";
        if (!Need(length)) return false;
        if (!Values.TryGetText(input.Slice(Position, length), out text))
        {
            return Refuse(FlagpackErrorKind.BadUtf8, "invalid UTF-8");
        }
        Position += length;
        return true;
    }

    // @helper FindNul: Refuse
    public bool FindNul(int max, out int length)
    {
        const string NoZero = "no terminating zero comes before the end";
        bool passesMax = Remaining > max;
        length = input.Slice(Position, passesMax ? max + 1 : Remaining).IndexOf((byte)0);
        if (length >= 0) return true;
        if (passesMax)
        {
            return Refuse(FlagpackErrorKind.BadLength, $"the length is over the max of {max}");
        }
        return Prefixes == 0
            ? Refuse(FlagpackErrorKind.Truncated, NoZero)
            : Refuse(FlagpackErrorKind.BadLength, NoZero + " of the enclosing length");
    }

    // @helper ReadMagic: Need, Refuse
    public bool ReadMagic(ReadOnlySpan<byte> magic)
    {
        if (!magic.StartsWith(input.Slice(Position, Math.Min(magic.Length, Remaining))))
        {
            string reason = $"expected the magic bytes {BitConverter.ToString(magic.ToArray())}";
            return Refuse(FlagpackErrorKind.BadMagic, reason);
        }
        if (!Need(magic.Length)) return false;
        Position += magic.Length;
        return true;
    }

    // @helper BadWord: Fail
    /// <summary>Names the lowest bit that is unclaimed, or else missing.</summary>
    public FlagpackException BadWord(ulong word, ulong claimed, ulong always)
    {
        ulong unclaimed = word & ~claimed, wrong = unclaimed != 0 ? unclaimed : always & ~word;
        int index = 0;
        while (((wrong >> index) & 1) == 0) index++;
        string bit = $"bit {index} of the flags";
        return unclaimed != 0
            ? Fail(FlagpackErrorKind.UnclaimedBit, $"{bit} is set, but no field claims it")
            : Fail(FlagpackErrorKind.MissingBit, $"{bit} is clear, but must always be set");
    }
}
