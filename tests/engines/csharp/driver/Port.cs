// Answers one request with the generated methods of one type.

using System;
using System.Buffers;
using System.IO;
using Game;

namespace Driver
{
    internal delegate byte[] Encode<T>(T baseline, T value, FlagpackOptions? options);

    internal delegate int EncodeInto<T>(T baseline, T value, Span<byte> to, FlagpackOptions? options);

    internal delegate T Decode<T>(T baseline, ReadOnlySpan<byte> bytes, FlagpackOptions? options);

    internal delegate T Take<T>(
        T baseline, ReadOnlySpan<byte> bytes, out int length, FlagpackOptions? options);

    /// <summary>The full form, which ignores the baseline, or the delta form.</summary>
    internal sealed record Form<T>(
        Encode<T> Encode, EncodeInto<T> EncodeInto, Decode<T> Decode, Take<T> Take);

    internal sealed record Request(
        string Operation, FlagpackOptions Options, string Baseline, string Input);

    internal interface IPort
    {
        string Run(Request request);
    }

    internal sealed record Port<T>(
        Func<byte[], T> Load,
        Func<T, byte[]> Dump,
        Form<T> Full,
        Form<T>? Delta = null,
        Func<T, T, bool>? Changed = null) : IPort
    {
        public string Run(Request request)
        {
            var (operation, options, _, input) = request;
            bool isDelta = operation.EndsWith("_delta", StringComparison.Ordinal);
            Form<T> form = isDelta ? Delta! : Full;
            T baseline = isDelta || operation == "changed" ? Load(FromHex(request.Baseline)) : default!;
            switch (operation.Split('_')[0])
            {
                case "encode":
                    return ToHex(Encode(form, baseline, Load(FromHex(input)), options));
                case "decode":
                    return ToHex(Dump(Decode(form, baseline, FromHex(input), options)));
                case "take":
                    T value = form.Take(baseline, FromHex(input), out int length, options);
                    return $"{ToHex(Dump(value))}\t{length}";
                case "changed":
                    return Changed!(baseline, Load(FromHex(input))) ? "1" : "0";
                default:
                    return Rewrite(File.ReadAllBytes(input));
            }
        }

        /// <summary>Also checks a span of the exact size, and one that is a byte short.</summary>
        private static byte[] Encode(Form<T> form, T baseline, T value, FlagpackOptions options)
        {
            byte[] bytes = form.Encode(baseline, value, options);
            var exact = new byte[bytes.Length];
            form.EncodeInto(baseline, value, exact, options);
            exact.AsSpan().Fill(0xa5);
            long before = GC.GetAllocatedBytesForCurrentThread();
            int length = form.EncodeInto(baseline, value, exact, options);
            RefuseAllocation(GC.GetAllocatedBytesForCurrentThread() - before);
            Check.That(length == bytes.Length && exact.AsSpan().SequenceEqual(bytes), "same bytes");
            if (length > 0)
            {
                var error = Check.Throws<FlagpackException>(
                    () => form.EncodeInto(baseline, value, exact.AsSpan(1), options));
                Check.That(error.Kind == FlagpackErrorKind.BufferFull, error.Message);
            }
            return bytes;
        }

        private static T Decode(Form<T> form, T baseline, byte[] bytes, FlagpackOptions options)
        {
            form.Decode(baseline, bytes, options);
            long before = GC.GetAllocatedBytesForCurrentThread();
            T value = form.Decode(baseline, bytes, options);
            RefuseAllocation(GC.GetAllocatedBytesForCurrentThread() - before);
            return value;
        }

        /// <summary>For a second call: the first may set up the thread and the constants.</summary>
        private static void RefuseAllocation(long bytes)
        {
            if (!typeof(T).IsValueType) return;
            Check.That(bytes == 0, "a struct never allocates");
            Check.CallsWithNoAllocation++;
        }

        private string Rewrite(ReadOnlySpan<byte> rest)
        {
            var (written, values) = (new ArrayBufferWriter<byte>(), new ArrayBufferWriter<byte>());
            while (!rest.IsEmpty)
            {
                T value = Full.Take(default!, rest, out int length, null);
                written.Write(Full.Encode(default!, value, null));
                values.Write(Dump(value));
                rest = rest[length..];
            }
            return $"{ToHex(written.WrittenSpan)}\t{ToHex(values.WrittenSpan)}";
        }

        private static byte[] FromHex(string text) => Convert.FromHexString(text.Trim('-'));

        private static string ToHex(ReadOnlySpan<byte> bytes) =>
            bytes.IsEmpty ? "-" : Convert.ToHexString(bytes).ToLowerInvariant();
    }
}
