// Quake's updates by hand. The generated structs are what a person would declare, so these use them.
// Each method checks its bounds once: a writer asks for room for the longest value, and a reader
// works out the length from the flags.

using System;
using Bench;
using static Timing.HandBytes;

namespace Timing;

internal struct HandUpdates : ICodec<Update>
{
    private const int More = 1 << 0, NoLerp = 1 << 5, Signal = 1 << 7, LongEntity = 1 << 14;
    private const int X = 1 << 1;
    private const int Y = 1 << 2;
    private const int Z = 1 << 3;
    private const int Yaw = 1 << 4;
    private const int Frame = 1 << 6;
    private const int Pitch = 1 << 8;
    private const int Roll = 1 << 9;
    private const int Model = 1 << 10;
    private const int Colormap = 1 << 11;
    private const int Skin = 1 << 12;
    private const int Effects = 1 << 13;
    private const int Bytes = Model | Frame | Colormap | Skin | Effects | Pitch | Yaw | Roll;

    public static int Write(in Update baseline, in Update value, Span<byte> output)
    {
        if (output.Length < 18) return -1;
        int flags = Signal;
        if (value.Entity > 0xff) flags |= LongEntity;
        if (value.Model.HasValue) flags |= Model;
        if (value.Frame.HasValue) flags |= Frame;
        if (value.Colormap.HasValue) flags |= Colormap;
        if (value.Skin.HasValue) flags |= Skin;
        if (value.Effects.HasValue) flags |= Effects;
        if (value.X.HasValue) flags |= X;
        if (value.Pitch.HasValue) flags |= Pitch;
        if (value.Y.HasValue) flags |= Y;
        if (value.Yaw.HasValue) flags |= Yaw;
        if (value.Z.HasValue) flags |= Z;
        if (value.Roll.HasValue) flags |= Roll;
        if (value.NoLerp) flags |= NoLerp;
        if (flags > 0xff) flags |= More;
        int at = 0;
        output[at++] = (byte)flags;
        if (flags > 0xff) output[at++] = (byte)(flags >> 8);
        output[at++] = (byte)value.Entity;
        if ((flags & LongEntity) != 0) output[at++] = (byte)(value.Entity >> 8);
        if ((flags & Model) != 0) output[at++] = value.Model.GetValueOrDefault();
        if ((flags & Frame) != 0) output[at++] = value.Frame.GetValueOrDefault();
        if ((flags & Colormap) != 0) output[at++] = value.Colormap.GetValueOrDefault();
        if ((flags & Skin) != 0) output[at++] = value.Skin.GetValueOrDefault();
        if ((flags & Effects) != 0) output[at++] = value.Effects.GetValueOrDefault();
        if ((flags & X) != 0) at = Put(output, at, value.X.GetValueOrDefault());
        if ((flags & Pitch) != 0) output[at++] = (byte)value.Pitch.GetValueOrDefault();
        if ((flags & Y) != 0) at = Put(output, at, value.Y.GetValueOrDefault());
        if ((flags & Yaw) != 0) output[at++] = (byte)value.Yaw.GetValueOrDefault();
        if ((flags & Z) != 0) at = Put(output, at, value.Z.GetValueOrDefault());
        if ((flags & Roll) != 0) output[at++] = (byte)value.Roll.GetValueOrDefault();
        return at;
    }

    public static int Read(in Update baseline, ReadOnlySpan<byte> input, out Update value)
    {
        value = default;
        if (input.IsEmpty) return -1;
        int at = 1, flags = input[0];
        if ((flags & More) != 0)
        {
            if (input.Length < 2) return -1;
            flags |= input[at++] << 8;
        }
        if ((flags & (0x8000 | Signal)) != Signal) return -1;
        int length = 1 + Count(flags & (Bytes | LongEntity)) + 2 * Count(flags & (X | Y | Z));
        if (input.Length - at < length) return -1;
        value.Entity = (flags & LongEntity) != 0 ? (ushort)GetShort(input, ref at) : input[at++];
        if ((flags & Model) != 0) value.Model = input[at++];
        if ((flags & Frame) != 0) value.Frame = input[at++];
        if ((flags & Colormap) != 0) value.Colormap = input[at++];
        if ((flags & Skin) != 0) value.Skin = input[at++];
        if ((flags & Effects) != 0) value.Effects = input[at++];
        if ((flags & X) != 0) value.X = GetShort(input, ref at);
        if ((flags & Pitch) != 0) value.Pitch = (sbyte)input[at++];
        if ((flags & Y) != 0) value.Y = GetShort(input, ref at);
        if ((flags & Yaw) != 0) value.Yaw = (sbyte)input[at++];
        if ((flags & Z) != 0) value.Z = GetShort(input, ref at);
        if ((flags & Roll) != 0) value.Roll = (sbyte)input[at++];
        value.NoLerp = (flags & NoLerp) != 0;
        return at;
    }
}

internal struct HandStateDeltas : ICodec<State>
{
    private const int More = 1 << 0, NoLerp = 1 << 5;
    private const int X = 1 << 1;
    private const int Y = 1 << 2;
    private const int Z = 1 << 3;
    private const int Yaw = 1 << 4;
    private const int Frame = 1 << 6;
    private const int Pitch = 1 << 7;
    private const int Roll = 1 << 8;
    private const int Model = 1 << 9;
    private const int Colormap = 1 << 10;
    private const int Skin = 1 << 11;
    private const int Effects = 1 << 12;
    private const int Bytes = Model | Frame | Colormap | Skin | Effects | Pitch | Yaw | Roll;

    public static int Write(in State baseline, in State value, Span<byte> output)
    {
        if (output.Length < 16) return -1;
        int flags = value.NoLerp ? NoLerp : 0;
        if (value.Model != baseline.Model) flags |= Model;
        if (value.Frame != baseline.Frame) flags |= Frame;
        if (value.Colormap != baseline.Colormap) flags |= Colormap;
        if (value.Skin != baseline.Skin) flags |= Skin;
        if (value.Effects != baseline.Effects) flags |= Effects;
        if (value.X != baseline.X) flags |= X;
        if (value.Pitch != baseline.Pitch) flags |= Pitch;
        if (value.Y != baseline.Y) flags |= Y;
        if (value.Yaw != baseline.Yaw) flags |= Yaw;
        if (value.Z != baseline.Z) flags |= Z;
        if (value.Roll != baseline.Roll) flags |= Roll;
        if (flags > 0xff) flags |= More;
        int at = 0;
        output[at++] = (byte)flags;
        if (flags > 0xff) output[at++] = (byte)(flags >> 8);
        if ((flags & Model) != 0) output[at++] = value.Model;
        if ((flags & Frame) != 0) output[at++] = value.Frame;
        if ((flags & Colormap) != 0) output[at++] = value.Colormap;
        if ((flags & Skin) != 0) output[at++] = value.Skin;
        if ((flags & Effects) != 0) output[at++] = value.Effects;
        if ((flags & X) != 0) at = Put(output, at, value.X);
        if ((flags & Pitch) != 0) output[at++] = (byte)value.Pitch;
        if ((flags & Y) != 0) at = Put(output, at, value.Y);
        if ((flags & Yaw) != 0) output[at++] = (byte)value.Yaw;
        if ((flags & Z) != 0) at = Put(output, at, value.Z);
        if ((flags & Roll) != 0) output[at++] = (byte)value.Roll;
        return at;
    }

    public static int Read(in State baseline, ReadOnlySpan<byte> input, out State value)
    {
        value = baseline;
        if (input.IsEmpty) return -1;
        int at = 1, flags = input[0];
        if ((flags & More) != 0)
        {
            if (input.Length < 2) return -1;
            flags |= input[at++] << 8;
        }
        if (flags > 0x1fff) return -1;
        if (input.Length - at < Count(flags & Bytes) + 2 * Count(flags & (X | Y | Z))) return -1;
        if ((flags & Model) != 0) value.Model = input[at++];
        if ((flags & Frame) != 0) value.Frame = input[at++];
        if ((flags & Colormap) != 0) value.Colormap = input[at++];
        if ((flags & Skin) != 0) value.Skin = input[at++];
        if ((flags & Effects) != 0) value.Effects = input[at++];
        if ((flags & X) != 0) value.X = GetShort(input, ref at);
        if ((flags & Pitch) != 0) value.Pitch = (sbyte)input[at++];
        if ((flags & Y) != 0) value.Y = GetShort(input, ref at);
        if ((flags & Yaw) != 0) value.Yaw = (sbyte)input[at++];
        if ((flags & Z) != 0) value.Z = GetShort(input, ref at);
        if ((flags & Roll) != 0) value.Roll = (sbyte)input[at++];
        value.NoLerp = (flags & NoLerp) != 0;
        return at;
    }
}
