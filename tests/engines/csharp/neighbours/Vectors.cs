// Exports that use a library's vectors. Those of the two engines are stand-ins.

internal static class Vectors
{
    public static bool AreTheLibrarysOwn()
    {
        byte[] bytes = { 7, 2, 4, 6, 0, 2, 0, 0, 5, 0xff };
        var unity = WithUnity.WithUnityCodec.DecodeBody(bytes);
        var godot = WithGodot.WithGodotCodec.DecodeBody(bytes);
        var numerics = WithNumerics.WithNumericsCodec.DecodeBody(bytes);
        godot.Marks[new Godot.Vector3I(1, 2, 3)] = new Godot.Vector2(4, 5);
        godot = WithGodot.WithGodotCodec.DecodeBody(WithGodot.WithGodotCodec.EncodeBody(godot));
        return unity.At.z == 3 && unity.Cell!.Value.y == -1
            && godot.Marks[new Godot.Vector3I(1, 2, 3)].Y == 5
            && numerics.Turn == new System.Numerics.Quaternion(0, 1, 0, 0)
            && System.MemoryExtensions.SequenceEqual<byte>(bytes, WithUnity.WithUnityCodec.EncodeBody(unity));
    }
}

namespace UnityEngine
{
    public record struct Vector2(float x, float y);
    public record struct Vector3(float x, float y, float z);
    public record struct Quaternion(float x, float y, float z, float w);
    public record struct Vector2Int(int x, int y);
    public record struct Vector3Int(int x, int y, int z);
}

namespace Godot
{
    public record struct Vector2(float X, float Y);
    public record struct Vector3(float X, float Y, float Z);
    public record struct Quaternion(float X, float Y, float Z, float W);
    public record struct Vector2I(int X, int Y);
    public record struct Vector3I(int X, int Y, int Z);
}
