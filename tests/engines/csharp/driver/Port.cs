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

    internal delegate bool TryTake<T>(
        T baseline,
        ReadOnlySpan<byte> bytes,
        out T value,
        out int length,
        out FlagpackException? error,
        FlagpackOptions? options);

    /// <summary>The full form, which ignores the baseline, or the delta form.</summary>
    internal sealed record Form<T>(
        Encode<T> Encode, EncodeInto<T> EncodeInto, Decode<T> Decode, Take<T> Take, TryTake<T> TryTake);

    internal sealed record Request(
        string Operation, FlagpackOptions Options, string Baseline, string Input, int Offset, int Room);

    internal interface IPort
    {
        string Run(Request request);

        /// <summary>Takes a step of a recorded run, given without its type.</summary>
        string Step(string[] columns);
    }

    internal sealed record Port<T>(
        Func<byte[], T> Load,
        Func<T, byte[]> Dump,
        ulong Fingerprint,
        Form<T> Full,
        Form<T>? Delta = null,
        Func<T, T, bool>? Changed = null,
        State<T>? State = null) : IPort
    {
        public string Step(string[] columns) =>
            State!.Step(columns, text => Load(Hex.Parse(text)), value => Hex.Of(Dump(value)));

        public string Run(Request request)
        {
            var (operation, options, _, input, offset, room) = request;
            bool isDelta = operation.EndsWith("_delta", StringComparison.Ordinal);
            Form<T> form = isDelta ? Delta! : Full;
            T baseline = isDelta || operation == "changed" ? Load(Hex.Parse(request.Baseline)) : default!;
            switch (operation.Split('_')[0])
            {
                case "encode":
                    return Hex.Of(Encode(form, baseline, Load(Hex.Parse(input)), options));
                case "decode":
                    return Hex.Of(Dump(Decode(form, baseline, Hex.Parse(input), options)));
                case "take":
                    T value = form.Take(baseline, Hex.Parse(input), out int length, options);
                    return $"{Hex.Of(Dump(value))}\t{length}";
                case "into":
                    return EncodeInto(form, baseline, Load(Hex.Parse(input)), offset, room, options);
                case "at":
                    var rest = Hex.Parse(input).AsSpan(offset);
                    if (!form.TryTake(baseline, rest, out value, out length, out var error, options))
                    {
                        throw error!;
                    }
                    return $"{Hex.Of(Dump(value))}\t{length}";
                case "fingerprint":
                    return $"{Fingerprint:x16}";
                case "default":
                    return Hex.Of(Dump(State!.Default()));
                case "changed":
                    return Changed!(baseline, Load(Hex.Parse(input))) ? "1" : "0";
                default:
                    return Rewrite(File.ReadAllBytes(input));
            }
        }

        /// <summary>Also checks a span of the exact size, and one that is a byte short.</summary>
        private static byte[] Encode(Form<T> form, T baseline, T value, FlagpackOptions options)
        {
            byte[] bytes = form.Encode(baseline, value, options);
            var exact = new byte[bytes.Length];
            RefuseAllocation(() => form.EncodeInto(baseline, value, exact, options));
            exact.AsSpan().Fill(0xa5);
            int length = form.EncodeInto(baseline, value, exact, options);
            Check.That(length == bytes.Length && exact.AsSpan().SequenceEqual(bytes), "same bytes");
            if (length > 0)
            {
                var error = Check.Throws<FlagpackException>(
                    () => form.EncodeInto(baseline, value, exact.AsSpan(1), options));
                Check.That(error.Kind == FlagpackErrorKind.BufferFull, error.Message);
            }
            return bytes;
        }

        private static string EncodeInto(
            Form<T> form, T baseline, T value, int offset, int room, FlagpackOptions options)
        {
            var buffer = new byte[offset + room + 8];
            Array.Fill(buffer, (byte)0xa5);
            try
            {
                int length = form.EncodeInto(baseline, value, buffer.AsSpan(offset, room), options);
                return Hex.Of(buffer.AsSpan(offset, length));
            }
            finally
            {
                buffer.AsSpan(offset, room).Fill(0xa5);
                Check.That(Array.TrueForAll(buffer, it => it == 0xa5), "only the room is written");
            }
        }

        private static T Decode(Form<T> form, T baseline, byte[] bytes, FlagpackOptions options)
        {
            RefuseAllocation(() => form.Decode(baseline, bytes, options));
            return form.Decode(baseline, bytes, options);
        }

        private static void RefuseAllocation(Action call)
        {
            if (!typeof(T).IsValueType) return;
            Check.AllocatesNothing(call, "a struct");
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
            return $"{Hex.Of(written.WrittenSpan)}\t{Hex.Of(values.WrittenSpan)}";
        }
    }
}
