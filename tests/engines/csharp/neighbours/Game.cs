// The code in docs/engines/csharp.md.

using System;
using Protocol;

internal static class Game
{
    private static readonly Receiver<Player> receiver = ProtocolCodec.CreatePlayerReceiver();
    private static string log = "";

    private static void Main()
    {
        byte[] bytes = ProtocolCodec.EncodePlayer(new Player { Id = 7, X = 12.5f, Name = "Ada" });
        byte[] stream = { bytes[0], bytes[1], bytes[2], bytes[3] };
        Expect(ReadPlayers(stream) == 0 && ReadPlayers(bytes) == bytes.Length);

        var sender = ProtocolCodec.CreatePlayerSender();
        OnDatagram(sender.Send(ProtocolCodec.DecodePlayer(bytes)));
        Expect(log == "Ada ack 0 Ada ");

        try
        {
            Party.PartyCodec.DecodeHero(Array.Empty<byte>());
        }
        catch (Party.FlagpackException error)
        {
            log = error.Path;
        }
        Expect(log == "Hero");
        Expect(Vectors.AreTheLibrarysOwn());
    }

    private static int ReadPlayers(ReadOnlySpan<byte> received)
    {
        int used = 0;
        FlagpackException? error;
        while (ProtocolCodec.TryTakePlayer(received[used..], out var player, out int length, out error))
        {
            Show(player);
            used += length;
        }
        if (error.Kind != FlagpackErrorKind.Truncated) throw error;
        return used;
    }

    private static void OnDatagram(byte[] packet)
    {
        if (receiver.Receive(packet) != FlagpackReceipt.Accepted) return;
        SendAcknowledgement(receiver.Sequence);
        Show(receiver.State);
    }

    private static void Show(Player player) => log += $"{player.Name} ";

    private static void SendAcknowledgement(uint sequence) => log += $"ack {sequence} ";

    private static void Expect(bool holds)
    {
        if (!holds) throw new InvalidOperationException($"unexpected, after: {log}");
    }
}
