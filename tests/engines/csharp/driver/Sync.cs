// What the recorded runs cannot see: shared memory, the history's limit, and thrown exceptions.

using System;
using System.Linq;
using Party;
using static Party.PartyCodec;

namespace Driver
{
    internal static class Sync
    {
        public static void Test()
        {
            TheFirstBaselineIsRustsDefault();
            NeitherEndSharesAStateWithItsCaller();
            MaxAllocLimitsTheHistory();
            AShortStreamThrowsNothing();
            Check.That(Powers.DoubleJump == 2 && Powers.Fly == 0x80000000, "flags have names");
        }

        // docs/netcode.md gives the header: a u32 sequence number, then the age of the baseline.
        private static void TheFirstBaselineIsRustsDefault()
        {
            var receiver = CreateHeroReceiver();
            Check.That(receiver.Receive(new byte[6]) == FlagpackReceipt.Accepted, "it is accepted");
            Check.That(new Hero().Hp == 100 && receiver.State.Hp == 0, "an unchanged hp is 0");
        }

        private static void NeitherEndSharesAStateWithItsCaller()
        {
            var (sender, receiver) = (CreateHeroSender(), CreateHeroReceiver());
            var hero = new Hero { Hp = 0, Items = new ushort[] { 1 } };
            receiver.Receive(sender.Send(hero));
            sender.Acknowledge(receiver.Sequence);
            receiver.State.Items[0] = 5;
            receiver.Receive(sender.Send(hero));
            Check.That(receiver.State.Items[0] == 1, "the receiver kept its own baseline");

            hero.Items[0] = 9;
            var error = Check.Throws<FlagpackException>(() => sender.Send(hero, new byte[8]));
            Check.That(error.Kind == FlagpackErrorKind.BufferFull, error.Message);
            var packet = new byte[9];
            Check.That(sender.Send(hero, packet) == 9, "it fits exactly");
            Check.That(Hex.Of(packet) == "020000000202010900", "the sender kept its own baseline");
        }

        // Three states of 400,000 bytes are over the 1 MiB that a history always has. Two are not.
        private static void MaxAllocLimitsTheHistory()
        {
            var receiver = CreateHeroReceiver(options: new FlagpackOptions { MaxAlloc = 500_000 });
            byte[] packet = Hex.Parse("00000000000480b518").Concat(new byte[400_000]).ToArray();
            for (packet[0] = 0; packet[0] < 3; packet[0]++) receiver.Receive(packet);
            var fromFirst = receiver.Receive(Hex.Parse("030000000300"));
            Check.That(fromFirst == FlagpackReceipt.UnknownBaseline, "the oldest is dropped");
            var fromSecond = receiver.Receive(Hex.Parse("030000000200"));
            Check.That(fromSecond == FlagpackReceipt.Accepted, "the next is kept");
        }

        private static void AShortStreamThrowsNothing()
        {
            int thrown = 0;
            AppDomain.CurrentDomain.FirstChanceException += (_, _) => thrown++;
            byte[] bytes = Hex.Parse("03070201000200");
            for (int length = 0; length < bytes.Length; length++)
            {
                TryTakeHero(bytes.AsSpan(0, length), out _, out _, out var error);
                Check.That(error?.Kind == FlagpackErrorKind.Truncated, "it waits for more");
            }
            Check.That(TryTakeHero(bytes, out var hero, out _, out _) && hero.Hp == 7, "it is read");
            Check.That(thrown == 0, "nothing was thrown");
        }
    }
}
