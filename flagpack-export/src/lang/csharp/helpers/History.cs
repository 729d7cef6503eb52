/// <summary>What a sender and a receiver need of the type that they carry.</summary>
internal interface IStateCodec<T>
{
    /// <summary>What the path in an error starts with.</summary>
    string Name { get; }

    /// <summary>The bytes of one value, apart from what a decode charges for.</summary>
    int Size { get; }

    T CreateDefault();

    /// <summary>A copy that shares nothing mutable.</summary>
    T Clone(in T value);

    /// <summary>Why the Rust type could not hold the value, if it could not.</summary>
    FlagpackException? Check(in T value, FlagpackOptions? options);

    bool Write(ref Writer writer, in T value);

    bool WriteDelta(ref Writer writer, in T baseline, in T value);

    bool Read(ref Reader reader, out T value);

    bool ReadDelta(ref Reader reader, in T baseline, out T value);
}

/// <summary>A packet starts with its sequence number and the age of its baseline.</summary>
internal static class Header
{
    public const int Length = 5;

    /// <summary>Follows the header in a packet that holds a full form, and not a delta.</summary>
    public static readonly byte[] FullMarker = { 0xff, 0x46, 0x55, 0x4c, 0x4c, 0xfe, 0x00, 0xfd };

    public static bool HasMarker(ReadOnlySpan<byte> packet) =>
        packet.Slice(Length).StartsWith(FullMarker);
}

/// <summary>The states that may yet serve as a baseline, oldest first, in a ring.</summary>
internal sealed class History<T>
{
    private readonly (uint Sequence, T State, long Bytes)[] ring;
    private int first;
    private int count;
    private long totalBytes;

    public History(byte span) => ring = new (uint, T, long)[Math.Max((int)span, 1)];

    public bool TryGet(uint sequence, out T state)
    {
        int index = IndexOf(sequence);
        state = index < 0 ? default! : ring[Slot(index)].State;
        return index >= 0;
    }

    /// <summary>Adds the newest state, and forgets those too old for a packet to name.</summary>
    public void Push(uint sequence, in T state, long bytes)
    {
        while (count > 0 && unchecked(sequence - ring[first].Sequence) >= ring.Length)
        {
            ForgetOldest();
        }
        ring[Slot(count++)] = (sequence, state, bytes);
        totalBytes += bytes;
    }

    public void ShrinkTo(long maxBytes)
    {
        while (count > 0 && totalBytes > maxBytes) ForgetOldest();
    }

    /// <summary>Forgets the states before this one, if it is held.</summary>
    public bool ForgetBefore(uint sequence)
    {
        int index = IndexOf(sequence);
        for (int i = 0; i < index; i++) ForgetOldest();
        return index >= 0;
    }

    private int Slot(int index) => (first + index) % ring.Length;

    private int IndexOf(uint sequence)
    {
        for (int i = 0; i < count; i++)
        {
            if (ring[Slot(i)].Sequence == sequence) return i;
        }
        return -1;
    }

    private void ForgetOldest()
    {
        totalBytes -= ring[first].Bytes;
        ring[first] = default;
        first = Slot(1);
        count--;
    }
}
