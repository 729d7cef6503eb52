//! Length prefixes around derived types, and the position that a hand-written codec sees.

use std::cell::Cell;

use bytes::{Buf, BytesMut};
use flagpack::ErrorKind::{BadLength, BufferFull, Invalid};
use flagpack::{Codec, Decode, Encode, Fail, Sink, Source, Value, delta};
use tokio_util::codec::{Decoder, Encoder};

use crate::{fails, hex, packets, unwritable};

thread_local!(pub static ENCODES: Cell<usize> = const { Cell::new(0) });

/// A byte that counts how often it is encoded.
#[derive(Clone, Debug, PartialEq)]
pub struct Probe;

impl Encode for Probe {
    type Kind = Value;

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        ENCODES.set(ENCODES.get() + 1);
        sink.put(&[7])
    }
}

impl<'de> Decode<'de> for Probe {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        source.array::<1>().map(|_| Self)
    }
}

/// A byte, after as many zeros as put it at a multiple of four.
#[derive(Clone, Debug, PartialEq)]
struct Aligned(u8);

impl Encode for Aligned {
    type Kind = Value;

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        sink.put(&[0; 3][..sink.position().wrapping_neg() % 4])?;
        sink.put(&[self.0])
    }
}

impl<'de> Decode<'de> for Aligned {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        source.fill(&mut [0; 3][..source.position().wrapping_neg() % 4])?;
        source.array().map(|[byte]| Self(byte))
    }
}

/// Every way to encode `value` gives `bytes`, and every way to decode them gives `value`.
#[track_caller]
pub fn on_every_path<T>(value: T, bytes: &[u8])
where
    T: for<'de> Decode<'de> + Clone + std::fmt::Debug + PartialEq,
{
    assert_eq!(flagpack::to_vec(&value).as_deref(), Ok(bytes));
    assert_eq!(flagpack::encoded_len(&value), Ok(bytes.len()));
    let mut exact = vec![0xaa; bytes.len()];
    assert_eq!(flagpack::to_slice(&value, &mut exact), Ok(bytes.len()));
    assert_eq!(exact, bytes);
    assert_eq!(flagpack::to_slice(&value, &mut exact[1..]).unwrap_err().kind(), BufferFull);

    let (mut codec, mut stream) = (Codec::<T>::new(), BytesMut::new());
    flagpack::to_buf(&value, &mut stream).unwrap();
    codec.encode(value.clone(), &mut stream).unwrap();
    assert_eq!(stream, [bytes, bytes].concat());

    assert_eq!(flagpack::from_slice(bytes).as_ref(), Ok(&value));
    assert_eq!(flagpack::from_buf(&mut bytes[..1].chain(&bytes[1..])).as_ref(), Ok(&value));
    assert_eq!(codec.decode(&mut stream).unwrap().as_ref(), Some(&value));
    assert_eq!(codec.decode(&mut stream).unwrap().as_ref(), Some(&value));
    for (index, byte) in bytes.iter().enumerate() {
        stream.extend([byte]);
        assert_eq!(
            codec.decode(&mut stream).unwrap().as_ref(),
            (index + 1 == bytes.len()).then_some(&value)
        );
    }
    assert_eq!(
        flagpack::from_reader(&mut bytes.chain(&[9][..]).reader()).ok().as_ref(),
        Some(&value)
    );
    assert!(!flagpack::explain::<T>(bytes).contains("error"));
}

#[test]
fn a_codec_sees_the_offset_from_the_start_of_the_value() {
    packets! {
        struct Inner(u8, Aligned);
        struct Outer(u8, Aligned, #[wire(len = u16)] Inner, #[wire(len = varint)] Inner, Aligned);
    }
    let value = Outer(1, Aligned(2), Inner(3, Aligned(4)), Inner(5, Aligned(6)), Aligned(7));
    on_every_path(value, hex("01 000000 02  0200 03 04  03 05 00 06  000000 07"));
}

#[test]
fn a_codec_sees_the_true_offset_after_a_prefix_that_grows() {
    packets! {
        struct Inner(#[wire(len = u16)] Vec<u8>, Aligned);
        struct Outer(#[wire(len = varint)] Inner);
    }
    // Two bytes of prefix, two of length and 201 of list come to 205, so three zeros follow.
    let bytes = [hex("cf01 c900"), &[9; 201], hex("000000 05")].concat();
    on_every_path(Outer(Inner(vec![9; 201], Aligned(5))), &bytes);
}

#[test]
fn a_prefix_with_no_width_that_fits_is_an_error() {
    packets! {
        struct Inner([u8; 124], Aligned);
        struct Unsettled(#[wire(len = varint)] Inner);
    }
    // After a prefix of one byte it takes 128, which needs two. After two it takes 127.
    unwritable(Unsettled(Inner([0; 124], Aligned(0))), Invalid, "Unsettled.0 at byte 0");
}

#[test]
fn a_delta_counts_from_its_own_start() {
    packets! {
        #[flagpack(delta)]
        struct P(#[flag(bit = 0)] Option<Aligned>);
    }
    let (base, new) = (P(None), P(Some(Aligned(9))));
    assert_eq!(delta::to_vec(&base, &new).unwrap(), hex("01 01 0000 09"));
    assert_eq!(delta::from_slice(&base, hex("01 01 0000 09")), Ok(new));
}

#[test]
fn a_varint_prefix_takes_the_bytes_that_it_needs() {
    packets! {
        struct Inner(#[wire(len = rest)] Vec<u8>);
        struct Outer(u8, #[wire(len = varint)] Inner, u8);
    }
    for (len, prefix) in [(0, "00"), (127, "7f"), (128, "8001"), (5000, "8827"), (20_000, "a09c01")]
    {
        let body: Vec<u8> = (0..len).map(|i| (i % 251) as u8).collect();
        on_every_path(Outer(1, Inner(body.clone()), 2), &[&[1], hex(prefix), &body, &[2]].concat());
    }
}

#[test]
fn a_window_too_long_for_its_prefix_names_its_field() {
    packets! {
        struct Inner([u8; 256]);
        struct Middle(u8, #[wire(len = u8)] Inner);
        struct Outer(#[wire(len = u16)] Middle);
    }
    let value = Outer(Middle(0, Inner([0; 256])));
    fails(flagpack::to_slice(&value, &mut [0; 300]), BadLength, "Outer.0.1 at byte 3");
    unwritable(value, BadLength, "Outer.0.1 at byte 3");
}

#[test]
fn nested_windows_encode_each_value_once() {
    packets! { struct Chain(Vec<Probe>, #[wire(len = varint)] Option<Box<Chain>>); }
    let link = |next: Option<Chain>, _| Some(Chain(vec![Probe; 10], next.map(Box::new)));
    let chain = (0..50).fold(None, link).unwrap();
    ENCODES.set(0);
    let bytes = flagpack::to_vec(&chain).unwrap();
    assert_eq!(ENCODES.get(), 500);
    assert_eq!(flagpack::from_slice(&bytes), Ok(chain));
}

#[test]
fn windows_that_are_written_again_do_not_take_exponential_time() {
    packets! { struct Chain(Aligned, Vec<Probe>, #[wire(len = varint)] Option<Box<Chain>>); }
    let chain = |depth| {
        let last = Chain(Aligned(1), vec![Probe; 200], None);
        (0..depth).fold(last, |next, _| Chain(Aligned(1), vec![], Some(Box::new(next))))
    };
    assert_eq!(flagpack::from_slice(&flagpack::to_vec(&chain(8)).unwrap()), Ok(chain(8)));

    ENCODES.set(0);
    let error = flagpack::to_vec(&chain(40)).unwrap_err();
    assert!(error.to_string().ends_with("give `len` a fixed width"), "{error}");
    assert!(ENCODES.get() < 40 * 512 * 200, "{} encodes", ENCODES.get());
}
