/// <summary>Helpers that cannot fail.</summary>
internal static class Wire
{
    public static readonly System.Text.Encoding StrictUtf8 =
        new System.Text.UTF8Encoding(false, throwOnInvalidBytes: true);

    // @helper Utf8
    public static byte[] Utf8(string text) => StrictUtf8.GetBytes(text);

    // @helper Utf8Length
    public static int Utf8Length(string text) => StrictUtf8.GetByteCount(text);

    // @helper HasNul
    public static bool HasNul(ReadOnlySpan<byte> bytes) => bytes.IndexOf((byte)0) >= 0;

    // @helper SameBytes
    public static bool SameBytes(ReadOnlySpan<byte> a, ReadOnlySpan<byte> b) => a.SequenceEqual(b);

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
}
