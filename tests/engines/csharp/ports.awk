# Makes the driver's table of types from types.txt.

function emit(text) {
    gsub(/@/, $1, text)
    print text
}

BEGIN {
    print "using System;"
    print "using System.Collections.Generic;"
    print "using Game;"
    print "using static Game.GameCodec;"
    print "namespace Driver { internal static class Ports {"
    print "public static readonly Dictionary<string, IPort> ByName = new() {"
}

{
    emit("[\"@\"] = new Port<Game.@>(bytes => DecodeProbe@(bytes), value => EncodeProbe@(value),")
    emit("  new((_, v, o) => Encode@(v, o), (_, v, to, o) => Encode@(v, to, o),")
    emit("    (_, bytes, o) => Decode@(bytes, o),")
    emit("    (Game.@ _, ReadOnlySpan<byte> bytes, out int n, FlagpackOptions? o) =>")
    emit("      Take@(bytes, out n, o))")
    if ($3 == "delta") {
        emit(", new((b, v, o) => Encode@Delta(b, v, o), (b, v, to, o) => Encode@Delta(b, v, to, o),")
        emit("    (b, bytes, o) => Decode@Delta(b, bytes, o),")
        emit("    (Game.@ b, ReadOnlySpan<byte> bytes, out int n, FlagpackOptions? o) =>")
        emit("      Take@Delta(b, bytes, out n, o)),")
        emit("  (b, v) => @Changed(b, v)")
    }
    print "),"
}

END { print "}; } }" }
