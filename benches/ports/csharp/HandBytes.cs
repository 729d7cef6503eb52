using System;
using System.Buffers.Binary;
using System.Numerics;
using System.Runtime.CompilerServices;

namespace Timing;

/// <summary>What the hand-written codecs share.</summary>
internal static class HandBytes
{
    public static int Count(int bits) => BitOperations.PopCount((uint)bits);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int Put(Span<byte> output, int at, short value)
    {
        BinaryPrimitives.WriteInt16LittleEndian(output.Slice(at, 2), value);
        return at + 2;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int Put(Span<byte> output, int at, int value)
    {
        BinaryPrimitives.WriteInt32LittleEndian(output.Slice(at, 4), value);
        return at + 4;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static short GetShort(ReadOnlySpan<byte> input, ref int at)
    {
        at += 2;
        return BinaryPrimitives.ReadInt16LittleEndian(input.Slice(at - 2, 2));
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int GetInt(ReadOnlySpan<byte> input, ref int at)
    {
        at += 4;
        return BinaryPrimitives.ReadInt32LittleEndian(input.Slice(at - 4, 4));
    }
}
