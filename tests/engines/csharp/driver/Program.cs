// Answers vectors.txt and script.txt with the generated file.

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
            AnswerFile("vectors.txt", "results.txt", Request);
            AnswerFile("script.txt", "answers.txt", Step);
            // A generated batch has no `Tile`, and need not have any struct.
            bool hasStructs = Ports.ByName.ContainsKey("Tile");
            Check.That(!hasStructs || Check.CallsWithNoAllocation > 0, "some types are structs");
            Console.WriteLine($"{Check.CallsWithNoAllocation} calls on structs allocated nothing");
            Storage.Test();
            Sync.Test();
            Replicas.Test();
        }

        /// <summary>From the columns `strict`, `max_alloc`, `max_depth` and `context`.</summary>
        public static FlagpackOptions Options(string[] columns)
        {
            var options = new FlagpackOptions
            {
                Strict = columns[0] == "1",
                MaxAlloc = (long)Limit(columns[1], long.MaxValue),
                MaxDepth = (int)Limit(columns[2], int.MaxValue),
            };
            // Only an export that has a use for it has this property.
            if (columns[3] != "-")
            {
                long context = long.Parse(columns[3], CultureInfo.InvariantCulture);
                typeof(FlagpackOptions).GetProperty("Context")!.SetValue(options, context);
            }
            return options;
        }

        private static string Request(string[] columns)
        {
            int Number(int at) => at < columns.Length ? (int)Limit(columns[at], int.MaxValue) : 0;
            var request = new Request(
                columns[1], Options(columns[2..]), columns[6], columns[7], Number(8), Number(9));
            return $"ok\t{Ports.ByName[columns[0]].Run(request)}";
        }

        private static string Step(string[] columns) => Ports.ByName[columns[0]].Step(columns[1..]);

        private static void AnswerFile(string questions, string answers, Func<string[], string> answer) =>
            File.WriteAllLines(answers, File.ReadLines(questions).Select(line => Answer(line, answer)));

        private static string Answer(string line, Func<string[], string> answer)
        {
            try
            {
                return answer(line.Split('\t'));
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

        public static ulong Limit(string text, ulong largest) =>
            Math.Min(ulong.Parse(text, CultureInfo.InvariantCulture), largest);
    }
}
