//! The width and the place of the word, and the values that live in it.

use flagpack::ErrorKind::{BadMagic, BadTag, MissingBit, OutOfRange, Truncated, UnclaimedBit};

use crate::{both_ways, packets, unreadable, unwritable};

#[test]
fn the_word_is_the_smallest_that_holds_the_highest_bit() {
    packets! {
        struct A(#[flag(bit = 7)] bool);
        struct B(#[flag(bit = 8)] bool);
        struct C(#[flag(bit = 16)] bool);
        struct D(#[flag(bit = 32)] bool);
        struct E(#[flag(bit = 64)] bool);
    }
    both_ways((A(true), B(true), C(true)), "80 0001 00000100");
    both_ways((D(true), E(true)), "00000000 01000000  0000000000000000 0100000000000000");
}

#[test]
fn the_word_takes_the_width_and_the_byte_order_of_its_type() {
    packets! {
        #[flagpack(flags = u24, endian = big)]
        struct A(#[flag(bit = 1)] u16, #[flag(bit = 23)] bool);
        #[flagpack(flags = u48)]
        struct B(#[flag(bit = 47)] bool);
    }
    both_ways((A(0x0102, true), B(true)), "800002 0102  000000000080");
}

#[test]
fn a_varint_word_grows_with_its_highest_set_bit() {
    packets! {
        #[flagpack(flags = varint)]
        struct P(#[flag(bits = [6, 7, 127])] [bool; 3]);
    }
    both_ways(P([true, false, false]), "40");
    both_ways(P([false, true, false]), "80 01");
    both_ways(P([false, false, true]), &format!("{} 02", "80".repeat(18)));
    unreadable::<P>("80 02", UnclaimedBit, "P at byte 0");
    unreadable::<P>(&format!("{} 04", "80".repeat(18)), OutOfRange, "P at byte 0");
}

#[test]
fn magic_and_earlier_fields_come_before_the_word() {
    packets! {
        #[flagpack(magic = b"ID", flags_after = y)]
        struct P { x: u8, y: u8, #[flag(bit = 1)] z: u8 }
    }
    both_ways(P { x: 1, y: 2, z: 3 }, "4944 01 02 02 03");
    unreadable::<P>("4944 01 02 01", UnclaimedBit, "P at byte 4");
    unreadable::<P>("4945 01 02 00", BadMagic, "P at byte 0");
    unreadable::<P>("49", Truncated, "P at byte 0");
    // No further byte could mend this one.
    unreadable::<P>("4a", BadMagic, "P at byte 0");
}

#[test]
fn an_extension_byte_is_sent_only_when_it_is_needed() {
    packets! {
        #[flagpack(flags = u32, extend = [0, 15, 23])]
        struct Chain(#[flag(bits = [1, 8, 16, 31])] u8);
        #[flagpack(flags = u24, extend = [0, 1])]
        struct Fan(#[flag(bits = [8, 16])] u8);
    }
    both_ways(Chain(0b0001), "02");
    both_ways(Chain(0b0010), "01 01");
    both_ways(Chain(0b0100), "01 80 01");
    both_ways(Chain(0b1001), "03 80 80 80");
    both_ways(Fan(0b10), "02 01");
    both_ways(Fan(0b11), "03 01 01");
    unreadable::<Chain>("01 80", Truncated, "Chain at byte 0");
    unreadable::<Chain>("01 02", UnclaimedBit, "Chain at byte 0");
}

#[test]
fn an_always_bit_is_written_and_required() {
    packets! {
        #[flagpack(flags = u16, extend = [0], always = [7, 9])]
        struct P(#[flag(bit = 1)] bool);
    }
    both_ways(P(false), "81 02");
    assert!(unreadable::<P>("01 02", MissingBit, "P at byte 0").contains("bit 7"));
    assert!(unreadable::<P>("80", MissingBit, "P at byte 0").contains("bit 9"));
}

#[test]
fn an_integer_in_the_word_goes_low_bit_first_and_never_spills() {
    packets! {
        struct P { #[flag(bits = 1..4)] run: u8, #[flag(bits = [7, 0])] list: usize, #[flag(bit = 4)] next: bool }
        struct Whole(#[flag(bits = 0..128)] u128);
    }
    both_ways(P { run: 0b110, list: 0b01, next: false }, "8c");
    both_ways(P { run: 7, list: 0b10, next: true }, "1f");
    both_ways(Whole(u128::MAX), &"ff".repeat(16));
    unwritable(P { run: 8, list: 0, next: false }, OutOfRange, "P.run at byte 0");
    unwritable(P { run: 0, list: 4, next: false }, OutOfRange, "P.list at byte 0");
}

#[test]
fn an_enum_in_the_word_leaves_its_fields_at_its_place() {
    packets! {
        #[repr(u8)]
        enum Size { None, Short(u8), Long { len: u16 } = 3 }
        struct P { id: u8, #[flag(bits = 4..=5)] size: Size, end: u8 }
    }
    let packet = |size| P { id: 0xa, size, end: 0xe };
    both_ways(packet(Size::None), "00 0a 0e");
    both_ways(packet(Size::Short(1)), "10 0a 01 0e");
    both_ways(packet(Size::Long { len: 2 }), "30 0a 0200 0e");
    unreadable::<P>("20 0a 0e", BadTag, "P.size at byte 0");
    unreadable::<P>("30 0a 02", Truncated, "P.size.Long.len at byte 2");
}

#[test]
fn a_narrow_integer_is_wide_only_when_it_has_to_be() {
    packets! {
        struct P(#[flag(bit = 0, narrow = u8)] u16, #[flag(bit = 1, narrow = i8, inverted)] i16);
        #[flagpack(endian = big)]
        struct Each(#[flag(bits = 0..2, narrow = u16)] #[wire(as = u24)] [u32; 2]);
        struct Signed(#[flag(bit = 0, narrow = u8)] i16);
    }
    both_ways(P(0, 0), "02 00 00");
    both_ways(P(255, -128), "02 ff 80");
    both_ways(P(256, 128), "01 0001 8000");
    both_ways(Each([0xffff, 0x01_0002]), "02 ffff 010002");
    both_ways((Signed(200), Signed(-1)), "00 c8  01 ffff");
    unwritable(Each([0, 1 << 24]), OutOfRange, "Each.0[1] at byte 3");
}
