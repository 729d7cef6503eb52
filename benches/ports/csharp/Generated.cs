// The generated codec, with every check and the default limits.

using System;
using Bench;
using static Bench.BenchCodec;

namespace Timing;

internal struct Tiles : ICodec<Tile>
{
    public static int Write(in Tile baseline, in Tile value, Span<byte> output) =>
        TryEncodeTile(value, output, out int length, out _) ? length : -1;

    public static int Read(in Tile baseline, ReadOnlySpan<byte> input, out Tile value) =>
        TryTakeTile(input, out value, out int length, out _) ? length : -1;
}

internal struct TileDeltas : ICodec<Tile>
{
    public static int Write(in Tile baseline, in Tile value, Span<byte> output) =>
        TryEncodeTileDelta(baseline, value, output, out int length, out _) ? length : -1;

    public static int Read(in Tile baseline, ReadOnlySpan<byte> input, out Tile value) =>
        TryTakeTileDelta(baseline, input, out value, out int length, out _) ? length : -1;
}

internal struct Updates : ICodec<Update>
{
    public static int Write(in Update baseline, in Update value, Span<byte> output) =>
        TryEncodeUpdate(value, output, out int length, out _) ? length : -1;

    public static int Read(in Update baseline, ReadOnlySpan<byte> input, out Update value) =>
        TryTakeUpdate(input, out value, out int length, out _) ? length : -1;
}

internal struct States : ICodec<State>
{
    public static int Write(in State baseline, in State value, Span<byte> output) =>
        TryEncodeState(value, output, out int length, out _) ? length : -1;

    public static int Read(in State baseline, ReadOnlySpan<byte> input, out State value) =>
        TryTakeState(input, out value, out int length, out _) ? length : -1;
}

internal struct StateDeltas : ICodec<State>
{
    public static int Write(in State baseline, in State value, Span<byte> output) =>
        TryEncodeStateDelta(baseline, value, output, out int length, out _) ? length : -1;

    public static int Read(in State baseline, ReadOnlySpan<byte> input, out State value) =>
        TryTakeStateDelta(baseline, input, out value, out int length, out _) ? length : -1;
}
