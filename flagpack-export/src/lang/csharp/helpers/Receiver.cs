/// <summary>
/// Turns a sender's packets back into states, each newer than the last. The states that it keeps as
/// baselines take at most <see cref="FlagpackOptions.MaxAlloc"/>, or 1 MiB if that is more.
/// </summary>
public sealed class Receiver<T>
{
    private const long LeastHistoryBytes = 1 << 20;
    private const int RememberedPackets = 128;

    private readonly Wire.IStateCodec<T> codec;
    private readonly Wire.History<T> history;
    private readonly FlagpackOptions options;
    private readonly T initial;

    /// <summary>Which of the latest packets were accepted, by number modulo the length.</summary>
    private readonly bool[] accepted = new bool[RememberedPackets];

    internal Receiver(Wire.IStateCodec<T> codec, byte history, FlagpackOptions? options)
    {
        this.codec = codec;
        this.history = new Wire.History<T>(history);
        this.options = options ?? FlagpackOptions.Default;
        initial = codec.CreateDefault();
        State = codec.CreateDefault();
    }

    /// <summary>Whether any packet has been accepted.</summary>
    public bool HasState { get; private set; }

    /// <summary>The newest state, or the default before any. Changing it does no harm.</summary>
    public T State { get; private set; }

    /// <summary>The number of the newest packet, which is the acknowledgement to send.</summary>
    public uint Sequence { get; private set; }

    /// <summary>Why the last packet was invalid, if it was.</summary>
    public FlagpackException? Error { get; private set; }

    /// <summary>Applies a packet. One that is not accepted leaves the states as they are.</summary>
    public FlagpackReceipt Receive(ReadOnlySpan<byte> packet)
    {
        // @needs Lacks, ReadU32, ReadU8, Finish
        var reader = new Wire.Reader(packet, options);
        Error = null;
        if (packet.Length < Wire.Header.Length)
        {
            Error = reader.Lacks(Wire.Header.Length).Under("header");
            return FlagpackReceipt.Invalid;
        }
        uint sequence = reader.ReadU32();
        byte age = reader.ReadU8();
        int lead = HasState ? unchecked((int)(sequence - Sequence)) : 1;
        if (lead <= 0)
        {
            bool wasSeen = lead > -RememberedPackets && accepted[sequence % RememberedPackets];
            return wasSeen ? FlagpackReceipt.Duplicate : FlagpackReceipt.Stale;
        }

        uint number = unchecked(sequence - age);
        T baseline = initial, state;
        bool isRead;
        if (age == 0 || history.TryGet(number, out baseline))
        {
            isRead = codec.ReadDelta(ref reader, baseline, out state);
        }
        else if (age == 1 && Wire.Header.HasMarker(packet))
        {
            reader.Position += Wire.Header.FullMarker.Length;
            isRead = codec.Read(ref reader, out state);
        }
        else
        {
            return FlagpackReceipt.UnknownBaseline;
        }
        if (!isRead || !reader.Finish())
        {
            Error = reader.Error.Under(codec.Name);
            return FlagpackReceipt.Invalid;
        }

        State = codec.Clone(state);
        long bytes = options.MaxAlloc - reader.Budget + codec.Size;
        history.ForgetBefore(number);
        history.ShrinkTo(global::System.Math.Max(options.MaxAlloc, LeastHistoryBytes) - bytes);
        history.Push(sequence, state, bytes);
        for (uint back = 0; back < lead && back < RememberedPackets; back++)
        {
            accepted[unchecked(sequence - back) % RememberedPackets] = back == 0;
        }
        Sequence = sequence;
        HasState = true;
        return FlagpackReceipt.Accepted;
    }
}
