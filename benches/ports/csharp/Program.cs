// Prints the rows that ../README.md describes. The argument is the number of rounds.

using System;
using System.Globalization;
using System.IO;
using System.Linq;
using Bench;

namespace Timing;

internal static class Program
{
    private static void Main(string[] args)
    {
        int rounds = int.Parse(args[0], CultureInfo.InvariantCulture);
        Tile[] tiles = Load<Tile, Tiles>("tiles");
        HandTile[] handTiles = Load<HandTile, HandTiles>("tiles");
        Update[] updates = Load<Update, Updates>("updates");
        State[] pairs = Load<State, States>("states");
        State[] olds = pairs.Where((_, i) => i % 2 == 0).ToArray();
        State[] news = pairs.Where((_, i) => i % 2 == 1).ToArray();
        Contender[] contenders =
        [
            new Contender<Tile, Tiles>("tiles", "flagpack", tiles, tiles),
            new Contender<HandTile, HandTiles>("tiles", "by hand", handTiles, handTiles),
            new Contender<Tile, TileDeltas>("tile-deltas", "flagpack", tiles, tiles[1..]),
            new Contender<HandTile, HandTileDeltas>(
                "tile-deltas", "by hand", handTiles, handTiles[1..]),
            new Contender<Update, Updates>("updates", "flagpack", updates, updates),
            new Contender<Update, HandUpdates>("updates", "by hand", updates, updates),
            new Contender<State, StateDeltas>("state-deltas", "flagpack", olds, news),
            new Contender<State, HandStateDeltas>("state-deltas", "by hand", olds, news),
        ];
        foreach (Contender contender in contenders) contender.Check();
        // The first rounds also let the JIT reach its last tier.
        for (int round = 0; round < rounds; round++)
        {
            foreach (Contender contender in contenders) contender.TimeOnce();
        }
        foreach (Contender contender in contenders) Console.WriteLine(contender.Row);
    }

    private static T[] Load<T, TCodec>(string name)
        where T : struct
        where TCodec : struct, ICodec<T>
    {
        var values = new System.Collections.Generic.List<T>();
        for (ReadOnlySpan<byte> rest = File.ReadAllBytes($"{name}.bin"); !rest.IsEmpty;)
        {
            rest = rest[TCodec.Read(default, rest, out T value)..];
            values.Add(value);
        }
        return [.. values];
    }
}
