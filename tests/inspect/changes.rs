//! Each change to the wire changes both the fingerprint and the text of the layout.

use std::collections::BTreeMap;

use flagpack::{FlagPack, fingerprint, layout};

/// Checks that no two of these groups of items give the same results for their type `T`.
macro_rules! all_differ {
    ($({ $($item:item)+ })+) => {
        let (mut hashes, mut texts) = (BTreeMap::new(), BTreeMap::new());
        $({
            $(#[derive(FlagPack, Default)] $item)+
            let source = stringify!($($item)+);
            assert_eq!(hashes.insert(fingerprint::<T>(), source), None, "fingerprint of {source}");
            assert_eq!(texts.insert(layout::<T>(), source), None, "layout of {source}");
        })+
    };
}

#[test]
fn numbers() {
    all_differ! {
        { struct T(u16); }
        { struct T(i16); }
        { struct T(u32); }
        { struct T(f32); }
        { struct T(bool); }
        { struct T(u16, u8); }
        { struct T(u8, u16); }
        { struct T([u16; 2]); }
        { struct T([u16; 3]); }
        { struct T(Option<u16>); }
        { struct T(#[wire(endian = big)] u16); }
        { struct T(#[wire(endian = big)] f32); }
        { struct T(#[wire(as = u8)] u16); }
        { struct T(#[wire(as = i8)] u16); }
        { struct T(#[wire(as = varint)] u16); }
        { struct T(#[wire(as = varint)] i16); }
        { struct T(#[wire(as = u8, scale = 0.5)] f32); }
        { struct T(#[wire(as = u16, scale = 0.5)] f32); }
        { struct T(#[wire(as = u8, scale = 0.25)] f32); }
        { struct T(#[wire(as = u8, scale = 0.5, wrap)] f32); }
        { struct T(#[wire(as = u8, scale = 0.5, round = trunc)] f32); }
    }
}

#[test]
fn lengths() {
    all_differ! {
        { struct T(String); }
        { struct T(Vec<u8>); }
        { struct T(Vec<i8>); }
        { struct T(#[wire(max = 9)] String); }
        { struct T(#[wire(max = 10)] String); }
        { struct T(#[wire(len = u8)] String); }
        { struct T(#[wire(len = u16)] String); }
        { struct T(#[wire(len = u16, endian = big)] String); }
        { struct T(#[wire(len = nul)] String); }
        { struct T(#[wire(len = rest)] String); }
        { struct T { a: u8, b: u8, #[wire(count = "a")] c: String } }
        { struct T { a: u8, b: u8, #[wire(count = "b")] c: String } }
        { struct T { a: u8, b: u8, #[wire(count = "a * b")] c: String } }
        { struct T(U); struct U(u8); }
        { struct T(#[wire(len = u8)] U); struct U(u8); }
        { struct T(#[wire(len = u8, max = 9)] U); struct U(u8); }
    }
}

#[test]
fn words() {
    all_differ! {
        { struct T { a: u8, b: u8 } }
        { struct T { a: u8, #[flag(bit = 0)] b: u8 } }
        { struct T { a: u8, #[flag(bit = 1)] b: u8 } }
        { struct T { #[flag(bit = 0)] a: u8, b: u8 } }
        { #[flagpack(flags_after = a)] struct T { a: u8, #[flag(bit = 0)] b: u8 } }
        { #[flagpack(flags = u16)] struct T(#[flag(bit = 0)] u8); }
        { #[flagpack(flags = varint)] struct T(#[flag(bit = 0)] u8); }
        { #[flagpack(flags = u16, endian = big)] struct T(#[flag(bit = 0)] u8); }
        { #[flagpack(flags = u16, extend = [1])] struct T(#[flag(bit = 0)] u8); }
        { #[flagpack(flags = u16, extend = [2])] struct T(#[flag(bit = 0)] u8); }
        { #[flagpack(flags = u16, always = [1])] struct T(#[flag(bit = 0)] u8); }
        { #[flagpack(flags = u16, always = [2])] struct T(#[flag(bit = 0)] u8); }
        { #[flagpack(magic = b"a")] struct T(u8); }
        { #[flagpack(magic = b"b")] struct T(u8); }
    }
}

#[test]
fn roles() {
    all_differ! {
        { struct T(#[flag(bit = 0)] u32); }
        { struct T(#[flag(bit = 0)] Option<u32>); }
        { struct T(#[flag(bit = 0, inverted)] u32); }
        { struct T(#[flag(bit = 0, default = 1)] u32); }
        { struct T(#[flag(bit = 0, present_if = "> 0")] u32); }
        { struct T(#[flag(bit = 0, present_if = "> 1")] u32); }
        { struct T(#[flag(bit = 0, present_if = ">= 1")] u32); }
        { struct T(#[flag(bit = 0, present_if = "> 1", lossy)] u32); }
        { struct T(#[flag(bit = 0, present_if = ".0 > 0")] U); struct U(u8, u8); }
        { struct T(#[flag(bit = 0, present_if = ".1 > 0")] U); struct U(u8, u8); }
        { struct T(#[flag(bit = 0)] f32); }
        { struct T(#[flag(bit = 0, default = -0.0)] f32); }
        { struct T(#[flag(bit = 0, narrow = u8)] u32); }
        { struct T(#[flag(bit = 0, narrow = u16)] u32); }
        { struct T(#[flag(bit = 0, narrow = u16)] #[wire(as = varint)] u32); }
        { #[flagpack(endian = big)] struct T(#[flag(bit = 0, narrow = u16)] #[wire(as = varint)] u32); }
        { struct T(#[flag(bits = [0])] u32); }
        { struct T(#[flag(bits = [0, 1])] u32); }
        { struct T(#[flag(bits = [1, 0])] u32); }
        { struct T(#[flag(bit = 0)] [u8; 2]); }
        { struct T(#[flag(bits = [0, 1])] [u8; 2]); }
        { struct T(#[flag(bit = 0)] u8, #[flag(bit = 1)] u8); }
        { struct T(#[flag(bit = 0, shared)] u8, #[flag(bit = 0, shared)] u8); }
    }
}

#[test]
fn enums() {
    all_differ! {
        { enum T { #[default] A, B } }
        { enum T { #[default] A, B = 2 } }
        { enum T { #[default] A, B, C } }
        { enum T { #[default] A, B(u8) } }
        { enum T { A(u8), #[default] B } }
        { enum T { #[default] A, #[flagpack(magic = b"a")] B } }
        { #[flagpack(magic = b"a")] enum T { #[default] A, B } }
        { #[flagpack(tag = u16)] enum T { #[default] A, B } }
        { #[flagpack(tag = u16, endian = big)] enum T { #[default] A, B } }
        { #[flagpack(tag = varint)] enum T { #[default] A, B } }
        { #[flagpack(tag = varint)] #[repr(i8)] enum T { #[default] A, B } }
        { struct T(#[flag(bits = [0])] U); enum U { #[default] A, B } }
        { struct T(#[flag(bit = 0)] U); enum U { #[default] A, B } }
        { struct T(#[flag(bit = 0)] U); enum U { A, #[default] B } }
    }
}

#[test]
fn deltas_and_nested_types() {
    all_differ! {
        { struct T(#[flag(bit = 0)] u8); }
        { #[flagpack(delta)] struct T(#[flag(bit = 0)] u8); }
        { #[flagpack(delta)] struct T(#[flag(bit = 0, transient)] u8); }
        { #[flagpack(delta)] struct T(#[flag(bit = 0)] U); #[flagpack(delta)] struct U(u8); }
        { #[flagpack(delta)] struct T(#[flag(bit = 0, delta)] U); #[flagpack(delta)] struct U(u8); }
        { struct T(Vec<U>); struct U(Box<V>); struct V(u8); }
        { struct T(Vec<U>); struct U(Box<V>); struct V(i8); }
        { struct T(u8, Vec<U>); struct U(i8, Vec<T>); }
        { struct T(u8, Vec<U>); struct U(i8, Vec<U>); }
    }
}

/// A new element of a list is a delta against the `Default`, so that is part of the wire.
#[test]
fn the_default_that_a_new_element_starts_from() {
    #[derive(FlagPack)]
    #[flagpack(delta)]
    struct Unit<const HEALTH: u8>(#[flag(bit = 0)] u8);
    impl<const HEALTH: u8> Default for Unit<HEALTH> {
        fn default() -> Self {
            Self(HEALTH)
        }
    }
    #[derive(FlagPack)]
    #[flagpack(delta)]
    struct Army<const HEALTH: u8>(#[flag(delta)] Vec<Unit<HEALTH>>);
    assert_ne!(fingerprint::<Army<0>>(), fingerprint::<Army<100>>());
    assert_ne!(layout::<Army<0>>(), layout::<Army<100>>());
}

#[test]
fn codings_and_endings() {
    all_differ! {
        { struct T(#[wire(as = varint)] i32); }
        { struct T(#[wire(as = uvarint)] i32); }
        { struct T(#[wire(as = uvarint)] i64); }
        { struct T(#[wire(as = escape(254 => u16))] u32); }
        { struct T(#[wire(as = escape(255 => u16))] u32); }
        { struct T(#[wire(as = escape(254 => u24))] u32); }
        { struct T(#[wire(as = escape(254 => u16), endian = big)] u32); }
        { struct T(#[wire(as = escape(254 => u16, 255 => u32))] u32); }
        { struct T(#[wire(len = escape(254 => u16))] String); }
        { struct T(#[wire(len = 8)] String); }
        { struct T(#[wire(len = 9)] String); }
        { struct T(#[wire(until = b"a")] String); }
        { struct T(#[wire(until = b"b")] String); }
        { struct T(Option<u8>); }
        { struct T(#[wire(len = rest)] Option<u8>); }
        { struct T(BTreeMap<u8, u8>); }
        { struct T(#[wire(mask = u8)] BTreeMap<u8, u8>); }
        { struct T(#[wire(mask = u32)] BTreeMap<u8, u8>); }
        { struct T(u8, u8); }
        { struct T(u8, #[wire(align = 2)] u8); }
        { struct T(u8, #[wire(align = 4)] u8); }
    }
}

#[test]
fn sizes_and_conditions() {
    all_differ! {
        { struct T { a: u8 } }
        { #[flagpack(size = u8)] struct T { a: u8 } }
        { #[flagpack(size = u16)] struct T { a: u8 } }
        { #[flagpack(size = u8, size_after = a)] struct T { a: u8 } }
        { #[flagpack(size = u8, size_counts = all)] struct T { a: u8 } }
        { #[flagpack(size = varint, flags = varint)] struct T { #[flag(bit = 0)] a: u8 } }
        { #[flagpack(extensible)] struct T { #[flag(bit = 0)] a: u8 } }
        { enum T { #[default] A, B(u8) } }
        { enum T { #[default] A, #[flagpack(other)] B(u8) } }
        { #[flagpack(size = u8)] enum T { #[default] A, B(u8) } }
        { #[flagpack(size = u8, size_after = tag)] enum T { #[default] A, B(u8) } }
        { struct T { a: u8, b: u8, #[flag(when = "a > 0")] c: u8 } }
        { struct T { a: u8, b: u8, #[flag(when = "b > 0")] c: u8 } }
        { struct T { a: u8, b: u8, #[flag(when = "a > 1")] c: u8 } }
        { struct T { a: u8, b: u8, #[flag(when = "a & 1")] c: u8 } }
        { struct T { a: u8, b: u8, #[flag(when = "a > 0 && b > 0")] c: u8 } }
        { struct T { a: u8, b: u8, #[flag(when = "a > 0", default = 1)] c: u8 } }
        { struct T { a: u8, b: u8, #[flag(when = "context > 0")] c: u8 } }
        { struct T { a: u8, b: u8, #[wire(context = a)] c: U } struct U(#[flag(when = "context")] u8); }
        { struct T { a: u8, b: u8, #[wire(context = b)] c: U } struct U(#[flag(when = "context")] u8); }
    }
}
