using System;

namespace Driver
{
    /// <summary>Bytes as the harness writes them.</summary>
    internal static class Hex
    {
        public static byte[] Parse(string text) => Convert.FromHexString(text.Trim('-'));

        public static string Of(ReadOnlySpan<byte> bytes) =>
            bytes.IsEmpty ? "-" : Convert.ToHexString(bytes).ToLowerInvariant();
    }
}
