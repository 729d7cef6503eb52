//! `len`, `count` and `max`.

use flagpack::ErrorKind::{BadLength, TrailingBytes, Truncated};

use crate::{both_ways, packets, unreadable, unwritable};

#[test]
fn a_prefix_counts_the_bytes_of_a_string_and_the_elements_of_a_list() {
    packets! {
        struct P(
            #[wire(len = u8)] String,
            #[wire(len = u16)] Vec<u16>,
            #[wire(len = u24, endian = big)] String,
            #[wire(len = u32)] Option<Vec<String>>,
        );
    }
    let value = P("é".into(), vec![7], "a".into(), Some(vec!["b".into()]));
    both_ways(value, "02 c3a9  0100 0700  000001 61  01 01000000 01 62");
    both_ways(vec![0u8; 128], &format!("8001 {}", "00".repeat(128)));
}

#[test]
fn a_list_too_long_for_its_prefix_is_an_error() {
    packets! { struct P(u8, #[wire(len = u8)] Vec<bool>); }
    both_ways(P(0, vec![true; 255]), &format!("00 ff {}", "01".repeat(255)));
    assert!(unwritable(P(0, vec![true; 256]), BadLength, "P.1 at byte 1").contains("256"));
}

#[test]
fn nul_ends_at_a_zero_and_allows_none_inside() {
    packets! { struct P<'a>(#[wire(len = nul)] &'a str, #[wire(len = nul)] Vec<u16>); }
    both_ways(P("hi", vec![0x0100, 1]), "6869 00  0001 0100 0000");
    both_ways(P("", vec![]), "00 0000");
    unwritable(P("a\0b", vec![]), BadLength, "P.0 at byte 0");
    unwritable(P("", vec![1, 0]), BadLength, "P.1 at byte 1");
    unreadable::<P>("6869", Truncated, "P.0 at byte 0");
    unreadable::<P>("00 0100 00", Truncated, "P.1[1] at byte 3");
}

#[test]
fn rest_takes_all_that_is_left() {
    packets! { struct P(u8, #[wire(len = rest)] Vec<u16>); }
    both_ways(P(1, vec![]), "01");
    both_ways(P(1, vec![2, 3]), "01 0200 0300");
    unreadable::<P>("01 0200 03", BadLength, "P.1[1] at byte 3");
}

#[test]
fn nothing_may_be_written_after_rest() {
    packets! { struct Tail(u8, #[wire(len = rest)] String); }
    let tail = || Tail(1, String::new());
    both_ways(vec![tail()], "01 01");
    for error in [flagpack::to_vec(&vec![tail(), tail()]), flagpack::to_vec(&(tail(), 0u8))] {
        assert_eq!(error.unwrap_err().kind(), BadLength);
    }
}

#[test]
fn a_prefix_on_a_derived_type_holds_its_length_in_bytes() {
    packets! {
        struct Fixed(u16);
        struct Tail(#[wire(len = rest)] String);
        struct P(#[wire(len = u8)] Fixed, #[wire(len = u16, endian = big)] Tail, u8);
    }
    both_ways(P(Fixed(1), Tail("ab".into()), 9), "02 0100  0002 6162  09");
    unreadable::<P>("01 0100  0000 09", BadLength, "P.0.0 at byte 1");
    unreadable::<P>("03 010000  0000 09", TrailingBytes, "P.0 at byte 0");
    unreadable::<P>("02 0100  0003 6162", Truncated, "P.1 at byte 3");
    unwritable(P(Fixed(1), Tail("a".repeat(65_536)), 9), BadLength, "P.1 at byte 3");
}

#[test]
fn count_is_a_product_of_earlier_fields() {
    packets! {
        struct P { w: u8, h: i8, #[wire(count = "w * h")] cells: Vec<u8>, #[wire(count = "w")] name: String }
    }
    let grid = |w, h, cells: &[u8]| P { w, h, cells: cells.to_vec(), name: "é".into() };
    both_ways(grid(2, 2, &[5, 6, 7, 8]), "02 02 05060708 c3a9");
    unwritable(grid(2, 2, &[5, 6, 7]), BadLength, "P.cells at byte 2");
    unwritable(grid(1, 0, &[]), BadLength, "P.name at byte 2");
    unwritable(grid(2, -1, &[]), BadLength, "P.cells at byte 2");
    unreadable::<P>("02 ff 0000", BadLength, "P.cells at byte 2");
}

#[test]
fn max_is_checked_both_ways_for_every_kind_of_length() {
    packets! {
        struct Prefix(#[wire(max = 2)] Vec<u16>);
        struct Nul(#[wire(len = nul, max = 2)] String);
        struct Rest(#[wire(len = rest, max = 2)] Vec<u16>);
        struct Count { n: u8, #[wire(count = "n", max = 2)] list: Vec<u8> }
        struct Framed(#[wire(len = u8, max = 3)] Nul, #[wire(len = u8, max = 2)] Nul);
    }
    both_ways(
        (Prefix(vec![1, 2]), Nul("ab".into()), Rest(vec![1, 2])),
        "02 01000200 616200 01000200",
    );
    unwritable(Prefix(vec![1; 3]), BadLength, "Prefix.0 at byte 0");
    unwritable(Nul("abc".into()), BadLength, "Nul.0 at byte 0");
    unwritable(Rest(vec![1; 3]), BadLength, "Rest.0 at byte 0");
    unwritable(Count { n: 3, list: vec![1; 3] }, BadLength, "Count.list at byte 1");
    unwritable(Framed(Nul("ab".into()), Nul("ab".into())), BadLength, "Framed.1 at byte 4");
    // Each is refused at once, without waiting for bytes that could not help.
    unreadable::<Prefix>("03", BadLength, "Prefix.0 at byte 0");
    unreadable::<Nul>("616263", BadLength, "Nul.0 at byte 0");
    unreadable::<Rest>("010001000100", BadLength, "Rest.0 at byte 0");
    unreadable::<Count>("03", BadLength, "Count.list at byte 1");
    unreadable::<Framed>("04", BadLength, "Framed.0 at byte 0");
}
