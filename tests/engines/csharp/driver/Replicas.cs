// Answers replica-packets.txt as harness/src/replicas.rs does.

using System;
using System.IO;
using System.Linq;
using Army;

namespace Driver
{
    internal static class Replicas
    {
        public static void Test()
        {
            var replica = ArmyCodec.CreateUnitReplica(maxEntities: 12);
            File.WriteAllLines("replica-results.txt", File.ReadLines("replica-packets.txt").Select(line => Answer(replica, line)));
        }

        private static string Answer(Replica<long, Unit> replica, string packet)
        {
            static string Digits(byte[] bytes) => string.Concat(bytes.Select(part => $"{part:x2}"));
            int receipt = (int)replica.Receive(Convert.FromHexString(packet));
            var sums = new[] { replica.Added, replica.Changed, replica.Removed }
                .Select(keys => receipt == 0 ? keys.Sum(key => (key % 1000) + 1000) : 0);
            var shown = replica.Keys.OrderBy(key => key)
                .Select(key => replica.TryGet(key, out Unit unit) ? $" {key}={Digits(ArmyCodec.EncodeUnit(unit))}" : "");
            return $"{receipt} {string.Join(' ', sums)} {Digits(replica.Ack())}{string.Concat(shown)}";
        }
    }
}
