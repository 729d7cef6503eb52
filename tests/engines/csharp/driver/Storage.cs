// What the vectors cannot reach: values that only C# can make, and the extra exports for C#.

using System;
using System.IO;
using System.Linq;
using System.Threading;
using Studio.Other;
using static Studio.Other.OtherCodec;

namespace Driver
{
    internal static class Storage
    {
        public static void Test()
        {
            LongArraysAreInline();
            HugeArraysAreChecked();
            VariantsOverlap();
            ReferencesAreChecked();
            BoxesKeepListsSmall();
            var thread = new Thread(TheStackNeverOverflows, 512 << 10);
            thread.Start();
            thread.Join();
        }

        private static void Fails(FlagpackErrorKind kind, string? path, Action action)
        {
            var error = Check.Throws<FlagpackException>(action);
            Check.That(error.Kind == kind && error.Path == (path ?? error.Path), error.Message);
        }

        private static void LongArraysAreInline()
        {
            byte[] expected = File.ReadAllBytes("chunk.bin"), bytes = new byte[ChunkMaxLen];
            var chunk = Chunk.Create();
            for (int i = 0; i < 4096; i++) chunk.Blocks[i] = (ushort)i;
            for (int i = 0; i < 35 * 17; i++) chunk.Odd.At(i / 17)[i % 17] = (sbyte)(i / 17 - i % 17);
            chunk.Event = new Event.Level(Level.High, Level.Low);
            Check.That(EncodeChunk(chunk).SequenceEqual(expected), "a chunk has Rust's bytes");

            Chunk RoundTrip() => DecodeChunk(bytes.AsSpan(0, EncodeChunk(chunk, bytes)));
            Check.AllocatesNothing(() => RoundTrip(), "a chunk");
            Chunk back = RoundTrip();
            Check.That(back.Blocks.Select(n => (int)n).SequenceEqual(Enumerable.Range(0, 4096)), "blocks");
            Check.That(back.Odd[34][16] == 18 && back.Ramp.Value[18] == 18, "tails are read");
            Check.Throws<ArgumentOutOfRangeException>(() => back.Odd[35] = default);
            Check.Throws<ArgumentOutOfRangeException>(() => _ = back.Blocks[-1]);
            Check.Throws<ArgumentException>(() => Array3<int>.From(new int[2]));
        }

        private static void HugeArraysAreChecked()
        {
            byte[] expected = File.ReadAllBytes("region.bin");
            var region = new Region();
            for (int i = 0; i < region.Heights.Length; i++) region.Heights[i] = (byte)i;
            Check.That(EncodeRegion(region).SequenceEqual(expected), "a region has Rust's bytes");
            Check.That(DecodeRegion(expected).Lights[4999][2] == -1, "its default is filled in");
            region.Heights = new byte[3];
            Fails(FlagpackErrorKind.BadLength, "Region.heights", () => EncodeRegion(region));
        }

        private static void VariantsOverlap()
        {
            var spot = Event.Spot.Create_();
            spot.Level = ulong.MaxValue;
            spot.Create[2] = 9;
            Event back = DecodeEvent(EncodeEvent(spot));
            Check.That(back.Kind == EventKind.Spot && back.AsSpot.Other == Level.High, "its default");
            Check.That(back.AsSpot.Level == ulong.MaxValue && back.AsSpot.Create[2] == 9, "its fields");
            Check.Throws<InvalidCastException>(() => _ = back.AsLevel);
            Check.That(EncodeEvent(default).SequenceEqual(new byte[1]), "zero is the first variant");
            Fails(FlagpackErrorKind.BadTag, "Event.Level.0", () => EncodeEvent(new Event.Level()));
        }

        private static void ReferencesAreChecked()
        {
            var node = new Node();
            Check.That(!ReferenceEquals(node.Wire[0], node.Wire[1]), "elements share nothing");
            node.Wire[1] = new Note.Text { Text_ = null! };
            Fails(FlagpackErrorKind.Invalid, "Node.wire[1].Text.text", () => EncodeNode(node));
            node.Names[1] = "\ud83e";
            Fails(FlagpackErrorKind.BadUtf8, "Node.names[1]", () => EncodeNode(node));
            Fails(FlagpackErrorKind.Invalid, "Node", () => EncodeNode(null!));
            Fails(FlagpackErrorKind.Invalid, "Node.rows[0]", () => EncodeNode(new Node { Rows = default }));
            node = new Node();
            node.Next = node;
            Fails(FlagpackErrorKind.DepthLimit, null, () => EncodeNode(node));
        }

        private static void BoxesKeepListsSmall()
        {
            byte[] bytes = EncodeNode(new Node { Array = new Box<Chunk>?[100_000] });
            long before = GC.GetAllocatedBytesForCurrentThread();
            Check.That(DecodeNode(bytes).Array.Length == 100_000, "every element is read");
            long used = GC.GetAllocatedBytesForCurrentThread() - before;
            Check.That(used < 2_000_000, "an absent box takes no room for its contents");
        }

        private static void TheStackNeverOverflows()
        {
            byte[] link = EncodeNode(new Node());
            link[^1] = 1;
            byte[] chain = Enumerable.Repeat(link, 100_000).SelectMany(bytes => bytes).ToArray();
            var options = new FlagpackOptions { MaxDepth = int.MaxValue };
            Fails(FlagpackErrorKind.DepthLimit, null, () => DecodeNode(chain, options));
        }
    }
}
