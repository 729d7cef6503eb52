// Takes the steps of a recorded run with the sender and the receiver of one type.

using System;
using Game;

namespace Driver
{
    internal sealed record State<T>(
        Func<T> Default,
        Func<byte, uint, FlagpackOptions?, Sender<T>> CreateSender,
        Func<byte, FlagpackOptions?, Receiver<T>> CreateReceiver)
    {
        private Sender<T> sender = null!;
        private Receiver<T> receiver = null!;

        public string Step(string[] columns, Func<string, T> load, Func<T, string> dump)
        {
            uint Number(int index) => (uint)Program.Limit(columns[2 + index], uint.MaxValue);
            string Latest() => $"ok\t{receiver.Sequence}\t{dump(receiver.State)}";
            switch (columns[0], columns[1])
            {
                case ("sender", "new"):
                    FlagpackOptions options = Program.Options(columns[4..]);
                    sender = CreateSender((byte)Number(0), Number(1), options);
                    return "ok";
                case ("sender", "send"):
                    byte[] packet = sender.Send(load(columns[2]));
                    return $"ok\t{sender.Sequence}\t{Hex.Of(packet)}";
                case ("sender", "acknowledge"):
                    sender.Acknowledge(Number(0));
                    return "ok";
                case ("receiver", "new"):
                    receiver = CreateReceiver((byte)Number(0), Program.Options(columns[3..]));
                    return "ok";
                case ("receiver", "receive"):
                    return receiver.Receive(Hex.Parse(columns[2])) switch
                    {
                        FlagpackReceipt.Accepted => Latest(),
                        FlagpackReceipt.Invalid => throw receiver.Error!,
                        FlagpackReceipt other => $"rejected\t{other}",
                    };
                default:
                    return receiver.HasState ? Latest() : "none";
            }
        }
    }
}
