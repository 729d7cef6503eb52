// The vbGORE tile by hand. Each method checks its bounds once: a writer asks for room for the
// longest tile, and a reader works out the length from the flags.

using System;
using System.Runtime.CompilerServices;
using static Timing.HandBytes;

namespace Timing;

[InlineArray(6)]
internal struct Six<T>
{
    private T first;
}

internal record struct Light(int A, int B, int C, int D)
{
    public readonly bool IsOff => (A & B & C & D) == -1;
}

internal struct HandTile
{
    public const int BlockedBit = 1 << 0, GraphicsBit = 1 << 1, LightsBit = 1 << 7;
    public const int MailboxBit = 1 << 13, ShadowsBit = 1 << 14, SoundBit = 1 << 20;
    public const int BlocksAttacksBit = 1 << 21, SignBit = 1 << 22, WarpBit = 1 << 23;

    public Six<int> Graphics;
    public Six<Light> Lights;
    public Six<bool> Shadows;
    public short Sound, Sign;
    public byte Blocked;
    public bool Mailbox, BlocksAttacks, Warp;

    /// <summary>Adds the bools to the flags, and writes those and the fields that they name.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly int Write(int flags, Span<byte> output)
    {
        if (output.Length < 129 || (Sound | Sign) < 0) return -1;
        if (Mailbox) flags |= MailboxBit;
        if (BlocksAttacks) flags |= BlocksAttacksBit;
        if (Warp) flags |= WarpBit;
        int at = 4;
        if ((flags & BlockedBit) != 0) output[at++] = Blocked;
        for (int i = 0; i < 6; i++)
        {
            if (Shadows[i]) flags |= ShadowsBit << i;
            if (Graphics[i] < 0) return -1;
            if ((flags & (GraphicsBit << i)) != 0) at = Put(output, at, Graphics[i]);
        }
        for (int i = 0, rest = (flags / LightsBit) & 63; rest != 0; i++, rest >>= 1)
        {
            if ((rest & 1) == 0) continue;
            ref readonly Light light = ref Lights[i];
            at = Put(output, Put(output, at, light.A), light.B);
            at = Put(output, Put(output, at, light.C), light.D);
        }
        if ((flags & SoundBit) != 0) at = Put(output, at, Sound);
        if ((flags & SignBit) != 0) at = Put(output, at, Sign);
        Put(output, 0, flags);
        return at;
    }

    /// <summary>Overwrites the bools, and the fields that the flags name.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public int Read(ReadOnlySpan<byte> input)
    {
        if (input.Length < 4) return -1;
        int at = 0, flags = GetInt(input, ref at);
        int length = 4 + (flags & BlockedBit) + 2 * Count(flags & (SoundBit | SignBit))
            + 4 * Count(flags & (63 * GraphicsBit)) + 16 * Count(flags & (63 * LightsBit));
        if (flags >> 24 != 0 || input.Length < length) return -1;
        if ((flags & BlockedBit) != 0) Blocked = input[at++];
        for (int i = 0; i < 6; i++)
        {
            Shadows[i] = (flags & (ShadowsBit << i)) != 0;
            if ((flags & (GraphicsBit << i)) != 0) Graphics[i] = GetInt(input, ref at);
        }
        for (int i = 0, rest = (flags / LightsBit) & 63; rest != 0; i++, rest >>= 1)
        {
            if ((rest & 1) == 0) continue;
            ref Light light = ref Lights[i];
            light.A = GetInt(input, ref at);
            light.B = GetInt(input, ref at);
            light.C = GetInt(input, ref at);
            light.D = GetInt(input, ref at);
        }
        if ((flags & SoundBit) != 0) Sound = GetShort(input, ref at);
        if ((flags & SignBit) != 0) Sign = GetShort(input, ref at);
        Mailbox = (flags & MailboxBit) != 0;
        BlocksAttacks = (flags & BlocksAttacksBit) != 0;
        Warp = (flags & WarpBit) != 0;
        return at;
    }
}

internal struct HandTiles : ICodec<HandTile>
{
    public static int Write(in HandTile baseline, in HandTile value, Span<byte> output)
    {
        int flags = value.Blocked > 0 ? HandTile.BlockedBit : 0;
        for (int i = 0; i < 6; i++)
        {
            if (value.Graphics[i] > 0) flags |= HandTile.GraphicsBit << i;
            if (!value.Lights[i].IsOff) flags |= HandTile.LightsBit << i;
        }
        if (value.Sound > 0) flags |= HandTile.SoundBit;
        if (value.Sign > 0) flags |= HandTile.SignBit;
        return value.Write(flags, output);
    }

    public static int Read(in HandTile baseline, ReadOnlySpan<byte> input, out HandTile value)
    {
        value = default;
        for (int i = 0; i < 6; i++) value.Lights[i] = new Light(-1, -1, -1, -1);
        return value.Read(input);
    }
}

internal struct HandTileDeltas : ICodec<HandTile>
{
    public static int Write(in HandTile baseline, in HandTile value, Span<byte> output)
    {
        int flags = value.Blocked != baseline.Blocked ? HandTile.BlockedBit : 0;
        for (int i = 0; i < 6; i++)
        {
            if (value.Graphics[i] != baseline.Graphics[i]) flags |= HandTile.GraphicsBit << i;
            ref readonly Light x = ref value.Lights[i], y = ref baseline.Lights[i];
            int difference = (x.A ^ y.A) | (x.B ^ y.B) | (x.C ^ y.C) | (x.D ^ y.D);
            if (difference != 0) flags |= HandTile.LightsBit << i;
        }
        if (value.Sound != baseline.Sound) flags |= HandTile.SoundBit;
        if (value.Sign != baseline.Sign) flags |= HandTile.SignBit;
        return value.Write(flags, output);
    }

    public static int Read(in HandTile baseline, ReadOnlySpan<byte> input, out HandTile value)
    {
        value = baseline;
        return value.Read(input);
    }
}
