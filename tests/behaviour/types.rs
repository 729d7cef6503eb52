//! The built-in types, and the shapes of type that derive.

use bytes::Bytes;
use flagpack::ErrorKind::{BadMagic, BadTag};
use flagpack::max_len;

use crate::{both_ways, hex, packets, unreadable};

#[test]
fn built_in_types_have_no_padding_and_no_tags() {
    both_ways((1u8, -2i16, 3u32, -4i64), "01 feff 03000000 fcffffffffffffff");
    both_ways(-2i128, "feffffffffffffff ffffffffffffffff");
    both_ways((1.5f32, -2.0f64), "0000c03f 00000000000000c0");
    both_ways((true, [None, Some(7u8)], Box::new(1u16), ()), "01 00 0107 0100");
    both_ways((String::from("hi"), Bytes::from_static(&[9]), vec![1i16]), "02 6869 01 09 01 0100");
}

#[test]
fn borrowed_fields_point_into_the_input() {
    packets! { struct P<'a>(&'a str, #[flag(bit = 0)] &'a [u8]); }
    both_ways(P("hi", &[7]), "01 02 6869 01 07");
    let bytes = hex("01 02 6869 01 07");
    let value: P = flagpack::from_slice(bytes).unwrap();
    assert!(std::ptr::eq(value.0.as_bytes(), &bytes[2..4]) && std::ptr::eq(value.1, &bytes[5..]));
}

#[test]
fn unit_and_generic_structs_derive() {
    packets! {
        struct Unit;
        struct P<T, const N: usize> { #[flag(bit = 0)] first: Option<T>, others: [T; N] }
    }
    both_ways(Unit, "");
    both_ways(P { first: Some(1u16), others: [2, 3] }, "01 0100 0200 0300");
    both_ways(P { first: Some(Unit), others: [] }, "01");
}

#[test]
fn a_tag_is_the_discriminant_in_its_repr() {
    packets! {
        enum Plain { A, B(u8) }
        #[repr(i16)]
        enum Signed { A = -2, B }
        #[flagpack(tag = u24, endian = big)]
        enum Big { A = 0x01_0203 }
        #[flagpack(tag = varint)]
        enum Varint { A = 300 }
        #[flagpack(tag = varint)]
        #[repr(i8)]
        enum Zigzag { A = -2 }
    }
    both_ways([Plain::A, Plain::B(7)], "00 01 07");
    both_ways([Signed::A, Signed::B], "feff ffff");
    both_ways((Big::A, Varint::A, Zigzag::A), "010203 ac02 03");
    assert!(unreadable::<Signed>("fdff", BadTag, "Signed at byte 0").contains("-3"));
    unreadable::<Varint>("2c", BadTag, "Varint at byte 0");
}

#[test]
fn a_variant_has_its_own_word_and_inherits_the_keys_of_its_enum() {
    packets! {
        #[flagpack(magic = b"E", flags = u16, endian = big)]
        enum P {
            A(#[flag(bit = 0)] u16),
            #[flagpack(magic = b"V", flags = u8, endian = little)]
            B(#[flag(bit = 0)] u16),
        }
    }
    both_ways(P::A(2), "45 00 0001 0002");
    both_ways(P::B(2), "45 01 56 01 0200");
    unreadable::<P>("45 02", BadTag, "P at byte 1");
    unreadable::<P>("45 01 57 00", BadMagic, "P.B at byte 2");
}

#[test]
fn max_len_is_the_size_with_everything_present() {
    packets! {
        #[flagpack(magic = b"ab", flags = u24, extend = [0, 8])]
        struct P(
            #[flag(bit = 1)] Option<u32>,
            #[flag(bit = 2)] bool,
            #[flag(bit = 16, narrow = u8)] u16,
            #[wire(as = varint)] u32,
            Option<u8>,
            #[wire(skip)] String,
        );
        enum E { A, B(P) }
    }
    const LEN: Option<usize> = max_len::<P>();
    assert_eq!((LEN, max_len::<[E; 2]>()), (Some(2 + 3 + 4 + 2 + 5 + 2), Some(38)));
    let largest = P(Some(0), true, 256, u32::MAX, Some(0), String::new());
    assert_eq!(flagpack::encoded_len(&largest).ok(), LEN);
    assert_eq!([max_len::<Box<u8>>(), max_len::<Vec<u8>>(), max_len::<&str>()], [None; 3]);
}
