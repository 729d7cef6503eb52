using System;
using Game;

namespace Manual
{
    internal static class Program
    {
        private static void Main()
        {
            byte[] bytes = Send();
            Expect(Convert.ToHexString(bytes), "070009640003416461");
            Expect(Printed(bytes), "Ada is at 12.5");
            Expect(Printed(bytes[..4]), "Player.x at byte 3: needs 2 bytes, 1 left");
            Expect(Convert.ToHexString(SendTile()), "20000000" + "2C01");
            Expect(Describe(GameCodec.EncodePacket(new Packet.Chat(7, "hi"))), "7: hi");
        }

        private static byte[] Send()
        {
            byte[] bytes = GameCodec.EncodePlayer(new Player { Id = 7, X = 12.5f, Name = "Ada" });
            return bytes;
        }

        private static void Receive(byte[] bytes)
        {
            try
            {
                Player player = GameCodec.DecodePlayer(bytes);
                Console.WriteLine($"{player.Name} is at {player.X}");
            }
            catch (FlagpackException error)
            {
                Console.WriteLine(error.Message);
            }
        }

        private static byte[] SendTile()
        {
            var tile = TileUpdate.Create();
            tile.Graphics[0] = 300;
            Span<byte> buffer = stackalloc byte[GameCodec.TileUpdateMaxLen];
            int length = GameCodec.EncodeTileUpdate(tile, buffer);
            return buffer[..length].ToArray();
        }

        private static string Describe(byte[] bytes)
        {
            Packet packet = GameCodec.DecodePacket(bytes);
            return packet.Kind switch
            {
                PacketKind.Joined => $"{packet.AsJoined.Value.Name} joined",
                PacketKind.Chat => $"{packet.AsChat.From}: {packet.AsChat.Text}",
                _ => "ping",
            };
        }

        private static string Printed(byte[] bytes)
        {
            using var output = new System.IO.StringWriter();
            Console.SetOut(output);
            Receive(bytes);
            return output.ToString().TrimEnd();
        }

        private static void Expect(string found, string expected)
        {
            if (found != expected) throw new InvalidOperationException($"{found} is not {expected}");
        }
    }
}
