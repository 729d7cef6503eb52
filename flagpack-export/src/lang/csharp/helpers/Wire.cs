/// <summary>Helpers that cannot fail.</summary>
internal static class Wire
{
    public static readonly System.Text.Encoding StrictUtf8 =
        new System.Text.UTF8Encoding(false, throwOnInvalidBytes: true);

    public static byte[] Utf8(string text) => StrictUtf8.GetBytes(text);

    public static int Utf8Length(string text) => StrictUtf8.GetByteCount(text);

    public static bool HasNul(ReadOnlySpan<byte> bytes) => bytes.IndexOf((byte)0) >= 0;

    public static bool SameBytes(ReadOnlySpan<byte> a, ReadOnlySpan<byte> b) => a.SequenceEqual(b);

    public static bool SameFloat(float a, float b) =>
        BitConverter.SingleToInt32Bits(a) == BitConverter.SingleToInt32Bits(b);

    public static bool SameDouble(double a, double b) =>
        BitConverter.DoubleToInt64Bits(a) == BitConverter.DoubleToInt64Bits(b);

    public static int ToSize(ulong number) => (int)Math.Min(number, int.MaxValue);

    public static int ToSize(long number) => (int)Math.Clamp(number, 0, int.MaxValue);

    public static int Product(long a, long b) => ToSize(a * b);

    /// <summary>An array whose elements are made one by one, so that they share nothing.</summary>
    public static T[] MakeArray<T>(int length, Func<T> element)
    {
        var items = new T[length];
        for (int i = 0; i < length; i++) items[i] = element();
        return items;
    }
}
