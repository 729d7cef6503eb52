//! The tokio codec.

use std::cell::Cell;
use std::fmt::Debug;
use std::io;

use bytes::BytesMut;
use flagpack::ErrorKind::{AllocLimit, BadFrame, BadTag, Truncated};
use flagpack::{Codec, Decode, Encode, Error, Fail, Options, Sink, Source, Value};
use futures_util::{SinkExt, StreamExt};
use tokio_util::codec::{Decoder, Encoder, FramedRead, FramedWrite};

use crate::{fails, hex, packets};

packets! {
    enum Packet { Ping, Say(String), Move(#[flag(bit = 0)] u16) }
}

fn cause<T>(result: io::Result<T>) -> Result<T, Error> {
    result.map_err(|error| error.downcast().unwrap())
}

fn decode<T: for<'de> Decode<'de>>(mut codec: Codec<T>, bytes: &str) -> Result<Option<T>, Error> {
    cause(codec.decode(&mut hex(bytes).into()))
}

#[test]
fn values_go_back_to_back_with_no_framing() {
    let (mut codec, mut stream) = (Codec::<Packet>::new(), BytesMut::new());
    for packet in [Packet::Say("hi".into()), Packet::Ping, Packet::Move(1)] {
        codec.encode(packet, &mut stream).unwrap();
    }
    assert_eq!(stream, hex("01 02 6869  00  02 01 0100"));
}

#[tokio::test]
async fn packets_cross_a_pipe_narrower_than_they_are() {
    let packets = [Packet::Say("é".repeat(200)), Packet::Ping, Packet::Move(1)];
    let (near, far) = tokio::io::duplex(3);
    let write = async {
        let mut writer = FramedWrite::new(near, Codec::<Packet>::new());
        for packet in packets.clone() {
            writer.send(packet).await.unwrap();
        }
    };
    let read = FramedRead::new(far, Codec::<Packet>::new()).map(Result::unwrap).collect::<Vec<_>>();
    assert_eq!(tokio::join!(write, read).1, packets);
}

#[test]
fn the_end_of_a_stream_is_an_error_only_inside_a_value() {
    let (mut codec, mut stream) = (Codec::<Packet>::new(), BytesMut::from(hex("00  01 02 68")));
    assert_eq!(cause(codec.decode_eof(&mut stream)), Ok(Some(Packet::Ping)));
    assert_eq!(cause(codec.decode(&mut stream)), Ok(None));
    fails(cause(codec.decode_eof(&mut stream)), Truncated, "Packet.Say.0 at byte 1");
    assert_eq!(cause(codec.decode_eof(&mut BytesMut::new())), Ok(None));
}

#[test]
fn bad_data_and_the_limits_are_errors_at_once() {
    fails(decode(Codec::<Packet>::new(), "07"), BadTag, "Packet at byte 0");
    let tight = Codec::<Packet>::new().options(Options::new().max_alloc(4));
    fails(decode(tight, "01 05"), AllocLimit, "Packet.Say.0 at byte 1");
}

#[test]
fn max_frame_holds_in_both_directions() {
    packets! { struct Nul(#[wire(len = nul)] String); }
    let codec = || Codec::<Packet>::new().max_frame(4);
    assert_eq!(decode(codec(), "01 02 6869 00 00"), Ok(Some(Packet::Say("hi".into()))));
    for bytes in ["01 03", "01 03 686868"] {
        let message = fails(decode(codec(), bytes), BadFrame, "Packet.Say.0 at byte 1");
        assert!(message.contains("max_frame"), "{message}");
    }
    assert_eq!(decode(Codec::<Nul>::new().max_frame(4), "616161"), Ok(None));
    fails(decode(Codec::<Nul>::new().max_frame(4), "61616161"), BadFrame, "Nul.0 at byte 0");
    let mut stream = BytesMut::new();
    fails(
        cause(codec().encode(Packet::Say("hey".into()), &mut stream)),
        BadFrame,
        "Packet at byte 0",
    );
    assert!(stream.is_empty());
}

#[test]
fn rest_can_be_streamed_only_inside_a_length() {
    packets! {
        struct Tail(#[wire(len = rest)] Vec<u8>);
        struct Framed(#[wire(len = u8)] Tail);
        struct Boxed(Box<Tail>);
        struct Empty;
    }
    assert_eq!(decode(Codec::new(), "01 07 01"), Ok(Some(Framed(Tail(vec![7])))));
    let message = fails(decode(Codec::<Boxed>::new(), "07"), BadFrame, "Boxed.0.0 at byte 0");
    assert!(message.contains("len = rest"), "{message}");
    let sent = Codec::<Framed>::new().encode(Tail(vec![7]), &mut BytesMut::new());
    fails(cause(sent), BadFrame, "Tail at byte 0");
    fails(decode(Codec::<Empty>::new(), "07"), BadFrame, "Empty at byte 0");
}

thread_local!(static DECODES: Cell<usize> = const { Cell::new(0) });

/// Two bytes that count how often they are decoded.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Probe;

impl Encode for Probe {
    type Kind = Value;

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        sink.put(&[1, 2])
    }
}

impl<'de> Decode<'de> for Probe {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        DECODES.set(DECODES.get() + 1);
        source.array::<2>().map(|_| Self)
    }
}

/// How many probes are decoded while `value` is fed to a codec a byte at a time.
#[track_caller]
fn decodes<T: for<'de> Decode<'de> + Debug + PartialEq>(value: T) -> usize {
    let (mut codec, mut stream, mut decoded) = (Codec::<T>::new(), BytesMut::new(), None);
    DECODES.set(0);
    for byte in flagpack::to_vec(&value).unwrap() {
        assert_eq!(decoded, None);
        stream.extend([byte]);
        decoded = codec.decode(&mut stream).unwrap();
    }
    assert_eq!(decoded, Some(value));
    DECODES.get()
}

/// Starting over at each byte would decode each of the `probes` in `value` hundreds of times.
#[track_caller]
fn costs_linear_time<T: for<'de> Decode<'de> + Debug + PartialEq>(value: T, probes: usize) {
    let decodes = decodes(value);
    assert!(decodes <= 20 * probes, "{decodes} decodes of {probes} probes");
}

#[test]
fn a_long_list_in_small_pieces_costs_linear_time() {
    packets! {
        struct Row { #[flag(bit = 0)] id: u8, cells: Vec<Probe> }
        struct Framed(#[wire(len = u16)] Row);
    }
    let row = |len| Row { id: 1, cells: vec![Probe; len] };
    costs_linear_time(vec![Probe; 1000], 1000);
    costs_linear_time(vec![vec![Probe; 2]; 500], 1000);
    costs_linear_time(vec![vec![vec![Probe; 100]; 5]; 2], 1000);
    costs_linear_time(vec![row(10); 100], 1000);
    costs_linear_time(Framed(row(1000)), 1000);
}

#[test]
fn a_long_array_in_small_pieces_costs_linear_time() {
    costs_linear_time([Probe; 1000], 1000);
    costs_linear_time(std::array::from_fn::<_, 500, _>(|_| Some(vec![Probe; 2])), 1000);
}

#[test]
fn what_follows_a_list_does_not_decode_it_again_and_again() {
    packets! {
        struct P {
            list: Vec<Probe>,
            text: String,
            #[wire(len = nul)] nul: String,
            #[wire(len = nul, as = varint)] numbers: Vec<u32>,
            names: Vec<String>,
        }
    }
    let followed_by = |len| P {
        list: vec![Probe; 100],
        text: "a".repeat(len),
        nul: "a".repeat(len),
        numbers: vec![300; len],
        names: vec!["ab".into(); len],
    };
    assert_eq!(decodes(followed_by(200)), decodes(followed_by(2000)));
}

#[test]
fn a_deep_value_in_small_pieces_costs_linear_time() {
    packets! { struct Chain(Vec<Probe>, Option<Box<Chain>>, u8); }
    let link = |next: Option<Chain>, _| Some(Chain(vec![Probe; 10], next.map(Box::new), 0));
    costs_linear_time((0..8).fold(None, link), 80);
}

#[test]
fn fields_after_a_deep_child_do_not_decode_it_again() {
    packets! {
        struct Node { kids: Vec<Node>, probes: Vec<Probe>, name: String, tail: (u8, Option<u8>, u8) }
        enum Tree { Leaf(Probe), Pair(Box<Tree>, Box<Tree>, u8), Wrap(Box<Tree>, u8, u8) }
        enum Inner { Leaf(Vec<Probe>), Wrap(Box<InWord>, u8) }
        struct InWord(#[flag(bits = [0])] Inner, u8);
    }
    let node = |kids, probes| Node { kids, probes, name: "ab".into(), tail: (1, Some(2), 3) };
    let leaf = node(vec![], vec![Probe; 1000]);
    costs_linear_time((0..97).fold(leaf, |kid, _| node(vec![kid], vec![])), 1000);

    let pair = |tree: Tree, _| Tree::Pair(tree.clone().into(), tree.into(), 0);
    let bush = (0..10).fold(Tree::Leaf(Probe), pair);
    costs_linear_time((0..80).fold(bush, |tree, _| Tree::Wrap(tree.into(), 0, 0)), 1024);

    let leaf = InWord(Inner::Leaf(vec![Probe; 1000]), 0);
    costs_linear_time((0..45).fold(leaf, |inner, _| InWord(Inner::Wrap(inner.into(), 0), 0)), 1000);
}

#[test]
fn the_budget_covers_the_whole_frame_while_it_arrives() {
    packets! { struct Chunk(#[flag(bit = 0)] [u8; 4096], Probe); }
    let bytes = flagpack::to_vec(&vec![vec![Chunk([0; 4096], Probe); 10]; 100]).unwrap();
    let options = Options::new().max_alloc(100_000);
    let (mut codec, mut stream) =
        (Codec::<Vec<Vec<Chunk>>>::new().options(options), BytesMut::new());
    stream.extend(&bytes[..1]);
    assert_eq!(cause(codec.decode(&mut stream)), Ok(None));
    stream.extend(&bytes[1..bytes.len() - 1]);
    DECODES.set(0);
    fails(cause(codec.decode(&mut stream)), AllocLimit, "value[2] at byte 63");
    assert!(DECODES.get() <= 60, "{} decodes", DECODES.get());
}

/// Probes, each after a 1, and then a 0.
#[derive(Clone, Debug, PartialEq)]
struct Looped(usize);

impl Encode for Looped {
    type Kind = Value;

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        (0..self.0).try_for_each(|_| Some(Probe).encode(sink))?;
        None::<Probe>.encode(sink)
    }
}

impl<'de> Decode<'de> for Looped {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        let mut count = 0;
        while Option::<Probe>::decode(source)?.is_some() {
            count += 1;
        }
        Ok(Self(count))
    }
}

fn in_segments<T: for<'de> Decode<'de>>(value: &T) -> Result<T, Error> {
    let (mut codec, mut stream) = (Codec::<T>::new(), BytesMut::new());
    DECODES.set(0);
    let mut segments = flagpack::to_vec(value).unwrap().leak().chunks(1460);
    loop {
        stream.extend(segments.next().unwrap());
        if let Some(value) = cause(codec.decode(&mut stream))? {
            return Ok(value);
        }
    }
}

#[test]
fn a_long_hand_written_loop_is_refused_unless_it_has_a_prefix() {
    packets! {
        struct Bare(u8, Looped);
        struct Prefixed(#[wire(len = u32)] Looped);
    }
    assert_eq!(in_segments(&Bare(0, Looped(10_000))), Ok(Bare(0, Looped(10_000))));

    let message = fails(in_segments(&Bare(0, Looped(330_000))), BadFrame, "Bare.1 at byte 1");
    assert!(message.contains("len = u32"), "{message}");
    assert!(DECODES.get() < 6 * 330_000, "{} decodes", DECODES.get());

    assert_eq!(in_segments(&Prefixed(Looped(330_000))), Ok(Prefixed(Looped(330_000))));
    assert!(DECODES.get() <= 2 * 330_000, "{} decodes", DECODES.get());
}

#[test]
fn a_hand_written_codec_can_stream_a_long_list() {
    #[derive(Debug, PartialEq)]
    struct Wrapper(Vec<(String, Vec<Probe>)>);

    impl Encode for Wrapper {
        type Kind = Value;

        fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
            self.0.encode(sink)
        }
    }

    impl<'de> Decode<'de> for Wrapper {
        fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
            Vec::decode(source).map(Self)
        }
    }

    costs_linear_time(Wrapper(vec![("ab".into(), vec![Probe; 5]); 200]), 1000);
}

#[tokio::test]
async fn a_bad_datagram_is_one_error() {
    let bind = || tokio::net::UdpSocket::bind("127.0.0.1:0");
    let (sender, receiver) = (bind().await.unwrap(), bind().await.unwrap());
    for datagram in ["09", "01 05 68", "00"] {
        sender.send_to(hex(datagram), receiver.local_addr().unwrap()).await.unwrap();
    }
    let mut packets = tokio_util::udp::UdpFramed::new(receiver, Codec::<Packet>::new());
    fails(cause(packets.next().await.unwrap()), BadTag, "Packet at byte 0");
    fails(cause(packets.next().await.unwrap()), Truncated, "Packet.Say.0 at byte 1");
    assert_eq!(packets.next().await.unwrap().unwrap().0, Packet::Ping);
}

#[test]
fn a_buffer_that_was_cleared_starts_a_new_frame() {
    for (whole, packet) in [("00", Packet::Ping), ("01 03 616263", Packet::Say("abc".into()))] {
        let (mut codec, mut stream) = (Codec::<Packet>::new(), BytesMut::from(hex("01 40 6162")));
        assert_eq!(cause(codec.decode(&mut stream)), Ok(None));
        stream.clear();
        stream.extend(hex(whole));
        assert_eq!(cause(codec.decode(&mut stream)), Ok(Some(packet)));
    }
}
