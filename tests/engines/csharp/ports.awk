# Makes the driver's table of types from states.txt and types.txt, in that order.

function emit(text) {
    gsub(/@/, $1, text)
    print text
}

# `suffix` ends the names of the form's methods, and `base` is their argument for the baseline.
function form(suffix, base,    name, read) {
    name = "@" suffix "(" base
    read = "(Game.@ b, ReadOnlySpan<byte> bytes, out Game.@ v, out int n, out FlagpackException? e,"
    emit("  new((b, v, o) => Encode" name "v, o), (b, v, to, o) => Encode" name "v, to, o),")
    emit("    (b, bytes, o) => Decode" name "bytes, o),")
    emit("    (Game.@ b, ReadOnlySpan<byte> bytes, out int n, FlagpackOptions? o) =>")
    emit("      Take" name "bytes, out n, o),")
    emit("    " read " FlagpackOptions? o) => TryTake" name "bytes, out v!, out n, out e, o))")
}

BEGIN {
    print "using System;"
    print "using System.Collections.Generic;"
    print "using Game;"
    print "using static Game.GameCodec;"
    print "namespace Driver { internal static class Ports {"
    print "public static readonly Dictionary<string, IPort> ByName = new() {"
}

FILENAME == "states.txt" {
    is_state[$1] = 1
    next
}

{
    emit("[\"@\"] = new Port<Game.@>(bytes => DecodeProbe@(bytes), value => EncodeProbe@(value),")
    emit("  @Fingerprint,")
    form("", "")
    if ($3 == "delta") {
        print ","
        form("Delta", "b, ")
        emit(", (b, v) => @Changed(b, v)")
    }
    if ($1 in is_state) emit(", new(@Default, Create@Sender, Create@Receiver)")
    print "),"
}

END { print "}; } }" }
