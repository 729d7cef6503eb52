//! Where bytes go and come from.

use bytes::{Buf, BufMut, BytesMut};
use flagpack::ErrorKind::{BufferFull, OutOfRange, Truncated};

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
