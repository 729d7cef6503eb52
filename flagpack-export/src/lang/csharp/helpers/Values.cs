/// <summary>Helpers that cannot fail.</summary>
internal static class Values
{
    // @helper ByteCount
    public static string ByteCount(long count) => count == 1 ? "1 byte" : $"{count} bytes";

    // @helper TryGetText
    /// <summary>Decodes UTF-8. A strict decoder would throw at a fault, which is slow.</summary>
    public static bool TryGetText(ReadOnlySpan<byte> bytes, out string text)
    {
        text = Encoding.UTF8.GetString(bytes);
        // A fault becomes U+FFFD, which valid text may hold too.
        return !text.Contains('\ufffd') || bytes.SequenceEqual(Encoding.UTF8.GetBytes(text));
    }

    // @helper Utf8
    public static Utf8Text Utf8(string text) => new Utf8Text(text);

    // @helper HasStack
    /// <summary>Whether there is stack to go deeper. The first few levels do not ask.</summary>
    public static bool HasStack(int levels) =>
        levels < 8 || RuntimeHelpers.TryEnsureSufficientExecutionStack();

    // @helper TextHasNul: Utf8
    public static bool TextHasNul(Utf8Text text) => text.Chars.Contains('\0');

    // @helper HasNul
    public static bool HasNul(ReadOnlySpan<byte> bytes) => bytes.IndexOf((byte)0) >= 0;

    // @helper SameBytes
    public static bool SameBytes(ReadOnlySpan<byte> a, ReadOnlySpan<byte> b) => a.SequenceEqual(b);

    // @helper OrderBytes
    public static int OrderBytes(ReadOnlySpan<byte> a, ReadOnlySpan<byte> b) =>
        a.SequenceCompareTo(b);

    // @helper OrderText
    /// <summary>The order of UTF-8, where a surrogate pair sorts above any other character.</summary>
    public static int OrderText(string a, string b)
    {
        static int Rank(char unit) => char.IsSurrogate(unit) ? unit + 0x10000 : unit;
        for (int i = 0; i < a.Length && i < b.Length; i++)
        {
            if (a[i] != b[i]) return Rank(a[i]) - Rank(b[i]);
        }
        return a.Length - b.Length;
    }

    // @helper Listed
    public static T[] Listed<T>(ICollection<T> items)
    {
        var listed = new T[items.Count];
        items.CopyTo(listed, 0);
        return listed;
    }

    // @helper SameFloat
    public static bool SameFloat(float a, float b) =>
        BitConverter.SingleToInt32Bits(a) == BitConverter.SingleToInt32Bits(b);

    // @helper SameDouble
    public static bool SameDouble(double a, double b) =>
        BitConverter.DoubleToInt64Bits(a) == BitConverter.DoubleToInt64Bits(b);

    // @helper ToSize
    public static int ToSize(ulong number) => (int)Math.Min(number, int.MaxValue);

    // @helper ToSize
    public static int ToSize(long number) => (int)Math.Clamp(number, 0, int.MaxValue);

    // @helper LowBits
    public static ulong LowBits(ulong bits, int count) => bits & (ulong.MaxValue >> (64 - count));

    // @helper SignedBits
    public static long SignedBits(ulong bits, int count) =>
        unchecked((long)bits) << (64 - count) >> (64 - count);

    // @helper Sum: ToSize
    public static int Sum(long a, long b) => ToSize(a + b);

    // @helper Product: ToSize
    public static int Product(long a, long b) => ToSize(a * b);

    // @helper MakeArray
    /// <summary>An array whose elements are made one by one, so that they share nothing.</summary>
    public static T[] MakeArray<T>(int length, Func<T> element)
    {
        var items = new T[length];
        for (int i = 0; i < length; i++) items[i] = element();
        return items;
    }

    // @helper CloneEach
    public static T[] CloneEach<T>(IReadOnlyList<T> items, Func<T, T> clone)
    {
        // A copy of a deep tree may need more stack than its decoding did.
        RuntimeHelpers.EnsureSufficientExecutionStack();
        var clones = new T[items.Count];
        for (int i = 0; i < clones.Length; i++) clones[i] = clone(items[i]);
        return clones;
    }

    // @helper CloneValues
    public static Dictionary<TKey, T> CloneValues<TKey, T>(Dictionary<TKey, T> map, Func<T, T> clone)
        where TKey : notnull
    {
        RuntimeHelpers.EnsureSufficientExecutionStack();
        var clones = new Dictionary<TKey, T>(map.Count);
        foreach (var entry in map) clones.Add(entry.Key, clone(entry.Value));
        return clones;
    }
}

// @helper Utf8
/// <summary>A string and its length in UTF-8, which stand in for a copy of its bytes.</summary>
internal readonly struct Utf8Text
{
    public Utf8Text(string chars)
    {
        Chars = chars;
        Length = Encoding.UTF8.GetByteCount(chars);
    }

    public string Chars { get; }

    public int Length { get; }
}
