// Answers each request in vectors.txt with the generated file.

using System;
using System.Globalization;
using System.IO;
using System.Linq;
using Game;

namespace Driver
{
    internal static class Program
    {
        private static void Main()
        {
            File.WriteAllLines("results.txt", File.ReadLines("vectors.txt").Select(Answer));
            // A generated batch has no `Tile`, and need not have any struct.
            bool hasStructs = Ports.ByName.ContainsKey("Tile");
            Check.That(!hasStructs || Check.CallsWithNoAllocation > 0, "some types are structs");
            Console.WriteLine($"{Check.CallsWithNoAllocation} calls on structs allocated nothing");
            Storage.Test();
        }

        private static string Answer(string line)
        {
            string[] columns = line.Split('\t');
            var options = new FlagpackOptions
            {
                Strict = columns[2] == "1",
                MaxAlloc = (long)Limit(columns[3], long.MaxValue),
                MaxDepth = (int)Limit(columns[4], int.MaxValue),
            };
            var request = new Request(columns[1], options, columns[5], columns[6]);
            try
            {
                return $"ok\t{Ports.ByName[columns[0]].Run(request)}";
            }
            catch (FlagpackException error)
            {
                return $"error\t{error.Kind}\t{error.Path}\t{error.Offset}";
            }
            catch (System.Exception error)
            {
                return $"thrown\t{error.ToString().ReplaceLineEndings(" ")}";
            }
        }

        private static ulong Limit(string text, ulong largest) =>
            Math.Min(ulong.Parse(text, CultureInfo.InvariantCulture), largest);
    }
}
