/// <summary>
/// Turns a series of states into packets that survive loss, reordering and duplication. Each is a
/// delta against the newest state that the receiver has acknowledged. Use one for each connection.
/// </summary>
public sealed class Sender<T>
{
    private readonly Wire.IStateCodec<T> codec;
    private readonly Wire.History<T> history;
    private readonly FlagpackOptions? options;
    private readonly T initial;
    private byte[] buffer = new byte[256];
    private uint? acknowledged;

    internal Sender(Wire.IStateCodec<T> codec, byte history, uint first, FlagpackOptions? options)
    {
        this.codec = codec;
        this.history = new Wire.History<T>(history);
        this.options = options;
        initial = codec.CreateDefault();
        Sequence = unchecked(first - 1);
    }

    /// <summary>The sequence number of the packet that was made last.</summary>
    public uint Sequence { get; private set; }

    /// <summary>Notes that a packet was accepted. An old or unknown number is ignored.</summary>
    public void Acknowledge(uint sequence)
    {
        if (history.ForgetBefore(sequence)) acknowledged = sequence;
    }

    /// <summary>The next packet, which carries the state. A failure changes nothing.</summary>
    public byte[] Send(in T state)
    {
        byte[] packet = Encode(state, out uint sequence).ToArray();
        Remember(sequence, state);
        return packet;
    }

    /// <summary>Writes the next packet, and returns its length. A failure changes nothing.</summary>
    public int Send(in T state, Span<byte> destination)
    {
        ReadOnlySpan<byte> packet = Encode(state, out uint sequence);
        if (!packet.TryCopyTo(destination))
        {
            string reason = $"the packet takes {packet.Length} bytes, and they do not fit";
            throw new FlagpackException(FlagpackErrorKind.BufferFull, 0, reason).Under(codec.Name);
        }
        Remember(sequence, state);
        return packet.Length;
    }

    private void Remember(uint sequence, in T state)
    {
        history.Push(sequence, codec.Clone(state), bytes: 0);
        Sequence = sequence;
    }

    /// <summary>
    /// The first of these that encodes: the delta against the acknowledged state, the delta against
    /// the default, and the full form.
    /// </summary>
    private ReadOnlySpan<byte> Encode(in T state, out uint sequence)
    {
        // @needs WriteBytes
        if (codec.Check(state, options) is { } invalid) throw invalid;
        sequence = unchecked(Sequence + 1);
        Wire.Writer writer;
        if (acknowledged is uint number && history.TryGet(number, out T baseline))
        {
            writer = Begin(sequence, unchecked((byte)(sequence - number)));
            // A receiver that lost the baseline would take a delta that starts with the marker for
            // a full form.
            if (codec.WriteDelta(ref writer, baseline, state)
                && !Wire.Header.HasMarker(writer.Written))
            {
                return Fitted(writer.Written);
            }
        }
        acknowledged = acknowledged is uint old && history.TryGet(old, out _) ? old : (uint?)null;
        writer = Begin(sequence, age: 0);
        if (codec.WriteDelta(ref writer, initial, state)) return Fitted(writer.Written);
        FlagpackException delta = writer.Error.Under(codec.Name);

        // The number that is skipped here is the baseline that no receiver holds.
        sequence = unchecked(sequence + 1);
        writer = Begin(sequence, age: 1);
        writer.WriteBytes(Wire.Header.FullMarker);
        if (codec.Write(ref writer, state)) return Fitted(writer.Written);
        FlagpackException full = writer.Error.Under(codec.Name);
        // A fault that both forms have gets its offset in the usual packet, the delta.
        throw full.Path == delta.Path && full.Reason == delta.Reason ? delta : full;
    }

    private Wire.Writer Begin(uint sequence, byte age)
    {
        // @needs WriteU32, WriteU8
        var writer = new Wire.Writer(buffer, grows: true, options);
        writer.WriteU32(sequence);
        writer.WriteU8(age);
        return writer;
    }

    /// <summary>Enlarges the buffer, so that the next such packet allocates nothing.</summary>
    private ReadOnlySpan<byte> Fitted(ReadOnlySpan<byte> packet)
    {
        if (packet.Length > buffer.Length) buffer = packet.ToArray();
        return packet;
    }
}
