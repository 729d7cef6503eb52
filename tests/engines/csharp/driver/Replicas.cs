// Answers replica-packets.txt as harness/src/replicas.rs does.

using System;
using System.IO;
using System.Linq;
using Army;
using static Army.ArmyCodec;

namespace Driver
{
    internal static class Replicas
    {
        private static readonly FlagpackOptions Options = new() { Context = 3 };

        public static void Test()
        {
            using StreamWriter results = File.CreateText("replica-results.txt");
            Func<string, string> answer = null!;
            foreach (string line in File.ReadLines("replica-packets.txt"))
            {
                if (char.IsUpper(line[0])) answer = Follow(line);
                else results.WriteLine(answer(line));
            }
        }

        /// <summary>What answers each packet, with a new replica of the type.</summary>
        private static Func<string, string> Follow(string type) => type switch
        {
            "Unit" => Follow(CreateUnitReplica(12), it => EncodeUnit(it)),
            "Journal" => Follow(CreateJournalReplica(12, Options), it => EncodeJournal(it, Options)),
            "PlayerV1" => Follow(CreatePlayerV1Replica(12), it => EncodePlayerV1(it)),
            "PlayerV2" => Follow(CreatePlayerV2Replica(12), it => EncodePlayerV2(it)),
            _ => Follow(CreatePlayerV3Replica(12), it => EncodePlayerV3(it)),
        };

        private static Func<string, string> Follow<T>(Replica<long, T> replica, Func<T, byte[]> encode) => packet =>
        {
            static string Digits(byte[] bytes) => string.Concat(bytes.Select(part => $"{part:x2}"));
            int receipt = (int)replica.Receive(Convert.FromHexString(packet));
            var sums = new[] { replica.Added, replica.Changed, replica.Removed }
                .Select(keys => receipt == 0 ? keys.Sum(key => (key % 1000) + 1000) : 0);
            var shown = replica.Keys.OrderBy(key => key)
                .Select(key => replica.TryGet(key, out T value) ? $" {key}={Digits(encode(value))}" : "");
            return $"{receipt} {string.Join(' ', sums)} {Digits(replica.Ack())}{string.Concat(shown)}";
        };
    }
}
