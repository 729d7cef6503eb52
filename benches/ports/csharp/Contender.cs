using System;
using System.Diagnostics;
using System.IO;

namespace Timing;

/// <summary>Each method returns a length, or -1. A full form ignores the baseline.</summary>
internal interface ICodec<T>
{
    static abstract int Write(in T baseline, in T value, Span<byte> output);

    static abstract int Read(in T baseline, ReadOnlySpan<byte> input, out T value);
}

/// <summary>One codec on one workload, and its fastest times.</summary>
internal abstract class Contender(string workload, string name, int count)
{
    private double encodeNs = double.MaxValue;
    private double decodeNs = double.MaxValue;

    public string Row => $"{workload}\t{name}\t{encodeNs:F1}\t{decodeNs:F1}";

    /// <summary>What Rust wrote.</summary>
    protected byte[] Expected { get; } = File.ReadAllBytes($"{workload}.bin");

    /// <summary>Throws unless it writes Rust's bytes, and reads the values back from them.</summary>
    public void Check()
    {
        if (!Agrees()) throw new InvalidDataException($"{name} is wrong on {workload}");
    }

    public void TimeOnce()
    {
        long start = Stopwatch.GetTimestamp();
        Encode();
        long middle = Stopwatch.GetTimestamp();
        Decode();
        double nsPerTick = 1e9 / Stopwatch.Frequency;
        decodeNs = Math.Min(decodeNs, (Stopwatch.GetTimestamp() - middle) * nsPerTick / count);
        encodeNs = Math.Min(encodeNs, (middle - start) * nsPerTick / count);
    }

    protected abstract bool Agrees();

    protected abstract void Encode();

    protected abstract void Decode();
}

/// <summary>The codec is a struct, so that the JIT makes a direct call of it.</summary>
internal sealed class Contender<T, TCodec>(string workload, string name, T[] baselines, T[] values)
    : Contender(workload, name, values.Length)
    where T : struct
    where TCodec : struct, ICodec<T>
{
    private readonly byte[] output = new byte[4 << 20];

    /// <summary>Few enough to stay in the cache, so that only the codec is timed.</summary>
    private readonly T[] decoded = new T[16];

    protected override bool Agrees()
    {
        ReadOnlySpan<byte> rest = Expected;
        for (int i = 0; i < values.Length; i++)
        {
            int length = TCodec.Read(baselines[i], rest, out T value);
            foreach (T each in new[] { values[i], value })
            {
                Span<byte> written = output.AsSpan(0, TCodec.Write(baselines[i], each, output));
                if (!written.SequenceEqual(rest[..length])) return false;
            }
            rest = rest[length..];
        }
        return rest.IsEmpty;
    }

    protected override void Encode()
    {
        (T[] olds, T[] news) = (baselines, values);
        Span<byte> rest = output;
        for (int i = 0; i < news.Length; i++) rest = rest[TCodec.Write(olds[i], news[i], rest)..];
    }

    protected override void Decode()
    {
        (T[] olds, T[] results) = (baselines, decoded);
        ReadOnlySpan<byte> rest = Expected;
        for (int i = 0; !rest.IsEmpty; i++)
        {
            rest = rest[TCodec.Read(olds[i], rest, out results[i & 15])..];
        }
    }
}
