/// <summary>
/// The entities that a replicator sends. Do not change its values: later packets build on them.
/// <see cref="FlagpackOptions.MaxAlloc"/> limits all that it shows together, and again the older
/// values that it keeps.
/// </summary>
public abstract class Replica<TKey, T>
    where TKey : struct
{
    private const int Covered = 33;
    private const int MostKept = 128;

    private readonly string name;
    private readonly int size;
    private readonly ulong lowest;
    private readonly ulong highest;
    private readonly int maxEntities;
    private readonly FlagpackOptions options;

    /// <summary>The values of each entity, oldest first. The last is the one that is shown.</summary>
    private readonly global::System.Collections.Generic.Dictionary<TKey, global::System.Collections.Generic.List<Version>> entities = new();
    private readonly global::System.Collections.Generic.List<(TKey Key, Version? Version)> updates = new();
    private readonly global::System.Collections.Generic.List<TKey> added = new(), changed = new(), removed = new();

    /// <summary>The digest of each recent packet that was accepted, from the newest back.</summary>
    private readonly uint?[] digests = new uint?[Covered];
    private long newest;
    private long shownBytes;
    private long keptBytes;

    private protected Replica(
        string name, int size, ulong lowest, ulong highest, int maxEntities, FlagpackOptions? options)
    {
        this.name = name;
        this.size = size;
        this.lowest = lowest;
        this.highest = highest;
        this.maxEntities = maxEntities;
        this.options = options ?? FlagpackOptions.Default;
    }

    /// <summary>The key of each entity, in no particular order.</summary>
    public global::System.Collections.Generic.IReadOnlyCollection<TKey> Keys => entities.Keys;

    /// <summary>The keys that the last accepted packet added.</summary>
    public global::System.Collections.Generic.IReadOnlyList<TKey> Added => added;

    /// <summary>The keys whose values it changed.</summary>
    public global::System.Collections.Generic.IReadOnlyList<TKey> Changed => changed;

    /// <summary>The keys that it removed.</summary>
    public global::System.Collections.Generic.IReadOnlyList<TKey> Removed => removed;

    /// <summary>Why the last packet was invalid, if it was.</summary>
    public FlagpackException? Error { get; private set; }

    /// <summary>Gives the value for a key, if there is one.</summary>
    public bool TryGet(TKey key, out T value)
    {
        Version? shown = AsOf(key, newest);
        value = shown.HasValue ? shown.Value.Value : default!;
        return shown.HasValue;
    }

    /// <summary>The 12 bytes to send back, which Rust decodes as an <c>Ack</c>.</summary>
    public byte[] Ack()
    {
        Span<long> words = stackalloc long[] { newest & 0xffffff, 0, 0 };
        for (int age = 0; age < Covered; age++)
        {
            if (digests[age] != null) words[1] |= 1L << age >> 1;
            words[2] += digests[age] ?? 0;
        }
        var bytes = new byte[12];
        for (int i = 0; i < bytes.Length; i++) bytes[i] = (byte)((words[i / 4] >> (i % 4 * 8)) & 0xff);
        return bytes;
    }

    /// <summary>Applies a packet. One that is not accepted changes nothing but the error.</summary>
    public FlagpackReceipt Receive(ReadOnlySpan<byte> packet)
    {
        // @needs Lacks, ReadU32, Finish
        var reader = new Wire.Reader(packet, options);
        Error = packet.Length < 4 ? reader.Lacks(4).Under("header") : null;
        if (Error != null) return FlagpackReceipt.Invalid;
        long number = reader.ReadU32() & 0xffffff;
        long lead = newest == 0 ? (1L << 32) + number : (number - newest) << 40 >> 40;
        if (lead <= 0)
        {
            bool wasSeen = lead > -Covered && digests[-lead] != null;
            return wasSeen ? FlagpackReceipt.Duplicate : FlagpackReceipt.Stale;
        }
        FlagpackReceipt receipt = ReadEntries(ref reader, newest + lead, packet[3]);
        if (receipt == FlagpackReceipt.UnknownBaseline) return receipt;
        bool isRead = receipt == FlagpackReceipt.Accepted && reader.Finish();
        Error = isRead ? CheckLimits() : reader.Error.Under(name);
        if (Error != null) return FlagpackReceipt.Invalid;

        uint digest = 0x811c9dc5;
        foreach (byte part in packet) digest = unchecked((digest ^ part) * 0x1000193);
        for (int age = Covered - 1; age > 0; age--) digests[age] = age < lead ? null : digests[age - lead];
        digests[0] = digest;
        newest += lead;
        added.Clear();
        changed.Clear();
        removed.Clear();
        foreach (var (key, version) in updates) Update(key, version);
        if (keptBytes > options.MaxAlloc)
        {
            foreach (var versions in entities.Values) versions.RemoveRange(0, versions.Count - 1);
            keptBytes = 0;
        }
        return FlagpackReceipt.Accepted;
    }

    private protected abstract TKey KeyOf(ulong code);

    private protected abstract bool Differs(in T baseline, in T value);

    private protected abstract bool Parse(ref Wire.Reader reader, out T value);

    private protected abstract bool Parse(ref Wire.Reader reader, in T baseline, out T value);

    private Version? AsOf(TKey key, long sequence)
    {
        if (!entities.TryGetValue(key, out var versions)) return null;
        int index = versions.Count - 1;
        while (index >= 0 && versions[index].Sequence > sequence) index--;
        return index < 0 ? null : versions[index];
    }

    private FlagpackReceipt ReadEntries(ref Wire.Reader reader, long sequence, byte usualAge)
    {
        // @needs ReadLength, Claim, Charge, ReadVarint
        updates.Clear();
        if (!reader.ReadLength(out int count) || !reader.Claim(count, 0, 1)) return FlagpackReceipt.Invalid;
        ulong code = 0;
        for (int i = 0; i < count; i++)
        {
            int start = reader.Position;
            long budget = reader.Budget;
            ulong age = usualAge;
            if (!ReadHead(ref reader, i == 0, ref code, out int head)
                || (head >= 170 && !reader.ReadVarint(out age))
                || ((head < 170 || age > 0) && !reader.Charge(size)))
            {
                reader.Error.From(start).At("[]", i);
                return FlagpackReceipt.Invalid;
            }
            TKey key = KeyOf(code);
            if (head >= 170 && age == 0)
            {
                updates.Add((key, null));
                continue;
            }
            bool isFull = head / 85 == 1;
            Version? old = isFull || age == 0 || age > (ulong)sequence ? null : AsOf(key, sequence - (long)age);
            if (!isFull && old == null) return FlagpackReceipt.UnknownBaseline;
            if (!(isFull ? Parse(ref reader, out T value) : Parse(ref reader, old!.Value.Value, out value)))
            {
                reader.Error.At("[]", i);
                return FlagpackReceipt.Invalid;
            }
            updates.Add((key, new Version(value, sequence, old?.Sequence ?? 0, budget - reader.Budget)));
        }
        return FlagpackReceipt.Accepted;
    }

    /// <summary>Reads an entry's first byte and the rest of its gap, and moves on to its code.</summary>
    private bool ReadHead(ref Wire.Reader reader, bool isFirst, ref ulong code, out int head)
    {
        // @needs ReadLength, ReadVarint, Fail
        ulong rest = 0;
        if (!reader.ReadLength(out head, width: 1)) return false;
        if (head == 255) return reader.Fail(FlagpackErrorKind.BadTag, "unknown tag 255").At("");
        if (head % 85 == 84 && !reader.ReadVarint(out rest)) return false;
        ulong step = (ulong)((head % 85) + (isFirst ? 0 : 1)), room = highest - code;
        if (step > room || rest > room - step || code + step + rest < lowest)
        {
            return reader.Fail(FlagpackErrorKind.OutOfRange, "the key is not a value of its type").At("");
        }
        code += step + rest;
        return true;
    }

    private FlagpackException? CheckLimits()
    {
        long count = entities.Count, bytes = shownBytes;
        foreach (var (key, version) in updates)
        {
            Version? old = AsOf(key, newest);
            count += (version == null ? 0 : 1) - (old == null ? 0 : 1);
            bytes += (version?.Bytes ?? 0) - (old?.Bytes ?? 0);
        }
        if (count <= maxEntities && bytes <= options.MaxAlloc) return null;
        string reason = $"they would pass `{(count > maxEntities ? "maxEntities" : "MaxAlloc")}`";
        return new FlagpackException(FlagpackErrorKind.AllocLimit, 4, reason).Under("entries");
    }

    private void Update(TKey key, Version? version)
    {
        Version? old = AsOf(key, newest);
        if (old == null && version == null) return;
        if (!entities.TryGetValue(key, out var versions)) entities[key] = versions = new();
        shownBytes += (version?.Bytes ?? 0) - (old?.Bytes ?? 0);
        keptBytes += old?.Bytes ?? 0;
        // A replicator never goes back to an older baseline.
        long baseline = version?.Baseline ?? newest;
        while (versions.Count > MostKept || (versions.Count > 0 && versions[0].Sequence < baseline))
        {
            keptBytes -= versions[0].Bytes;
            versions.RemoveAt(0);
        }
        if (version is not { } shown)
        {
            entities.Remove(key);
            removed.Add(key);
            return;
        }
        versions.Add(shown);
        if (old == null) added.Add(key);
        else if (Differs(old.Value.Value, shown.Value)) changed.Add(key);
    }

    /// <summary>A value, the packet that it came in, that of its baseline, and its memory.</summary>
    private readonly struct Version
    {
        public Version(T value, long sequence, long baseline, long bytes) =>
            (Value, Sequence, Baseline, Bytes) = (value, sequence, baseline, bytes);

        public T Value { get; }

        public long Sequence { get; }

        public long Baseline { get; }

        public long Bytes { get; }
    }
}
