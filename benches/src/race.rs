//! The timed loops for one value a call. Each checks the round trip, then prints its score.
//!
//! The check runs the same loop that is timed. A program thus calls its encoder and its decoder
//! from one place each, which is when the compiler is most willing to inline them.

use std::fmt::Debug;
use std::hint::black_box;

use bytes::BytesMut;
use harness::{Score, keep, time};

use crate::contender::Contender;

/// More than any contender needs for one value.
const ROOM: usize = 512;

/// Packets back to back, so that reading them misses no cache.
#[derive(Default)]
pub struct Packets {
    pub bytes: Vec<u8>,
    pub lens: Vec<usize>,
}

impl Packets {
    /// Collects what `encode` writes for each item.
    pub fn new<T>(items: &[T], mut encode: impl FnMut(&T, &mut [u8]) -> usize) -> Self {
        let (mut packets, mut out) = (Self::default(), [0; ROOM]);
        for item in items {
            let len = encode(item, &mut out);
            packets.push(&out[..len]);
        }
        packets
    }

    pub fn push(&mut self, packet: &[u8]) {
        self.bytes.extend(packet);
        self.lens.push(packet.len());
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.lens.iter().scan(&self.bytes[..], |rest, &len| rest.split_off(..len))
    }
}

/// Keeps a decoded item, and compares it with `expected` if there is one. A timed pass has none.
#[inline(always)]
pub fn check<T: PartialEq + Debug>(item: &T, expected: Option<&T>) {
    #[cold]
    #[inline(never)]
    fn compare<T: PartialEq + Debug>(item: &T, expected: &T) {
        assert_eq!(item, expected, "the value did not come back");
    }

    keep(item);
    if let Some(expected) = expected {
        compare(item, expected);
    }
}

/// Values back to back in one reused buffer, with each call free to be inlined.
pub fn stream<V, C: Contender<V>>(values: &[V]) {
    #[inline(never)]
    fn encode_all<V, C: Contender<V>>(codec: &mut C, items: &[C::Item], out: &mut [u8]) -> usize {
        let mut end = 0;
        for item in items {
            end += codec.encode(item, &mut out[end..]);
        }
        end
    }

    /// Returns the bytes that are left.
    #[inline(never)]
    fn decode_all<'a, V, C: Contender<V>>(
        codec: &mut C,
        mut rest: &'a [u8],
        lens: &[usize],
        expected: Option<&C::Item>,
    ) -> &'a [u8] {
        for &len in lens {
            codec.decode(&mut rest, len, |item| check(item, expected));
        }
        rest
    }

    let (codec, items) = (&mut C::default(), values.iter().map(C::item).collect::<Vec<_>>());
    let Packets { bytes, lens } =
        Packets::new(&items, |item, out| encode_all(codec, std::slice::from_ref(item), out));
    let mut rest = &bytes[..];
    for (item, &len) in items.iter().zip(&lens) {
        rest = decode_all(codec, rest, &[len], Some(item));
    }
    assert!(rest.is_empty());

    let mut out = vec![0; bytes.len() + ROOM];
    let encode = time(items.len(), &mut || keep(&encode_all(codec, &items, black_box(&mut out))));
    let decode = time(items.len(), &mut || keep(&decode_all(codec, &bytes, &lens, None)));
    Score::new(&bytes, items.len(), Some(encode), Some(decode)).print();
}

/// Each packet in a slice of exactly its size, behind a call that is not inlined.
pub fn datagrams<V, C: Contender<V>>(values: &[V]) {
    #[inline(never)]
    fn send<V, C: Contender<V>>(codec: &mut C, item: &C::Item, out: &mut [u8]) -> usize {
        codec.encode(item, out)
    }

    #[inline(never)]
    fn receive<V, C: Contender<V>>(codec: &mut C, packet: &[u8], expected: Option<&C::Item>) {
        codec.decode_exact(packet, |item| check(item, expected));
    }

    let (codec, items) = (&mut C::default(), values.iter().map(C::item).collect::<Vec<_>>());
    let packets = Packets::new(&items, |item, out| send(codec, item, out));
    for (item, packet) in items.iter().zip(packets.iter()) {
        receive(codec, packet, Some(item));
    }

    let mut out = [0; ROOM];
    let encode = time(items.len(), &mut || {
        for (item, &len) in items.iter().zip(&packets.lens) {
            black_box(send(codec, item, &mut out[..len]));
        }
    });
    let decode = time(items.len(), &mut || {
        for packet in packets.iter() {
            receive(codec, packet, None);
        }
    });
    Score::new(&packets.bytes, items.len(), Some(encode), Some(decode)).print();
}

/// Values appended to one reused `BytesMut`.
pub fn buffered<V>(values: &[V], put: impl Fn(&V, &mut BytesMut)) {
    let mut buf = BytesMut::new();
    let encode = time(values.len(), &mut || {
        buf.clear();
        for value in values {
            put(value, &mut buf);
        }
        keep(&buf);
    });
    Score::new(&buf, values.len(), Some(encode), None).print();
}
