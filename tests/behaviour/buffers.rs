//! Where bytes go and come from.

use std::io;

use bytes::{Buf, BufMut, BytesMut};
use flagpack::ErrorKind::{BufferFull, DepthLimit, OutOfRange, Truncated};
use flagpack::Options;

use crate::{fails, hex, packets};

packets! {
    struct P { body: Vec<u8>, #[wire(as = u8)] last: u16 }
}

/// Lengths of `body` for a small packet and for a large one, with the offset of `last` in each.
const SIZES: [(usize, usize); 2] = [(3, 4), (5000, 5002)];

#[test]
fn to_buf_appends() {
    let mut buf = BytesMut::from(&b"\xaa"[..]);
    flagpack::to_buf(&P { body: vec![1], last: 2 }, &mut buf).unwrap();
    assert_eq!(buf, hex("aa 01 01 02"));
}

#[test]
fn a_failed_to_buf_leaves_the_buffer_as_it_was() {
    for (len, offset) in SIZES {
        let mut buf = vec![0xaa];
        let result = flagpack::to_buf(&P { body: vec![1; len], last: 256 }, &mut buf);
        fails(result, OutOfRange, &format!("P.last at byte {offset}"));
        assert_eq!(buf, [0xaa]);
    }
}

#[test]
fn lack_of_room_is_an_error() {
    for (len, offset) in SIZES {
        let (value, place) =
            (P { body: vec![1; len], last: 2 }, format!("P.last at byte {offset}"));
        let mut buf = Vec::new().limit(offset);
        fails(flagpack::to_buf(&value, &mut buf), BufferFull, &place);
        assert_eq!(buf.get_ref(), &[]);
        fails(flagpack::to_slice(&value, &mut vec![0; offset]), BufferFull, &place);
        fails(flagpack::to_slice(&value, &mut [0; 3]), BufferFull, "P.body at byte 0");
    }
}

#[test]
fn take_moves_on_only_after_a_success() {
    let mut rest = hex("01 07 08  02 09");
    assert_eq!(flagpack::take(&mut rest), Ok(P { body: vec![7], last: 8 }));
    fails(flagpack::take::<P>(&mut rest), Truncated, "P.body at byte 0");
    assert_eq!(rest, [2, 9]);
}

#[test]
fn from_buf_takes_one_value_and_rest_runs_across_chunks() {
    packets! { struct Tail(#[wire(len = rest)] String); }
    let mut buf = hex("01 07").chain(hex("08 61 c3")).chain(hex("a9"));
    assert_eq!(flagpack::from_buf(&mut buf), Ok(P { body: vec![7], last: 8 }));
    assert_eq!(flagpack::from_buf(&mut buf), Ok(Tail("aé".into())));
    assert!(!buf.has_remaining());
}

#[test]
fn to_writer_writes_all_of_a_value_or_nothing() {
    let mut out = vec![0xaa];
    flagpack::to_writer(&P { body: vec![1], last: 2 }, &mut out).unwrap();
    for (len, offset) in SIZES {
        let writer: &mut dyn io::Write = &mut out;
        let error = flagpack::to_writer(&P { body: vec![1; len], last: 256 }, writer).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::InvalidData);
        fails::<()>(
            Err(error.downcast().unwrap()),
            OutOfRange,
            &format!("P.last at byte {offset}"),
        );
    }
    assert_eq!(out, hex("aa 01 01 02"));

    let full = flagpack::to_writer(&7u16, &mut &mut [0u8][..]);
    assert_eq!(full.unwrap_err().kind(), io::ErrorKind::WriteZero);
}

#[test]
fn each_encoder_of_options_obeys_max_depth() {
    packets! {
        struct Inner(u8);
        #[flagpack(delta)]
        struct Outer(#[flag(bit = 0)] u8, Inner);
    }
    let (base, new) = (Outer(3, Inner(1)), Outer(3, Inner(2)));
    let (deep, shallow) = (Options::new().max_depth(2), Options::new().max_depth(1));
    let (mut out, mut slice) = (Vec::new(), [0; 2]);

    fails(shallow.encoded_len(&new), DepthLimit, "Outer.1 at byte 2");
    fails(shallow.to_buf(&new, &mut out), DepthLimit, "Outer.1 at byte 2");
    assert!(shallow.to_writer(&new, &mut out).is_err());
    fails(shallow.delta_to_buf(&base, &new, &mut out), DepthLimit, "Outer.1 at byte 1");
    fails(shallow.delta_to_slice(&base, &new, &mut slice), DepthLimit, "Outer.1 at byte 1");

    assert_eq!(deep.encoded_len(&new), Ok(3));
    deep.to_buf(&new, &mut out).unwrap();
    deep.to_writer(&new, &mut out).unwrap();
    deep.delta_to_buf(&base, &new, &mut out).unwrap();
    assert_eq!(out, hex("01 03 02  01 03 02  00 02"));
    assert_eq!((deep.delta_to_slice(&base, &new, &mut slice), slice), (Ok(2), [0, 2]));
}

#[test]
fn the_heap_of_a_skipped_default_is_outside_the_budget() {
    packets! { struct Cached(u8, #[wire(skip)] Box<[u8; 32]>); }
    let options = Options::new().max_alloc(2 * size_of::<Cached>());
    let list = options.from_slice::<Vec<Cached>>(&[2, 7, 8]);
    assert_eq!(list, Ok(vec![Cached(7, Box::default()), Cached(8, Box::default())]));
}
