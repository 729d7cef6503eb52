//! The derive in unfriendly surroundings, and on declarations that are unusual but valid.
//!
//! The crate is `no_std` and never names `alloc`, so generated code can use neither.

#![no_std]
#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, unused_qualifications, unused_results, trivial_casts)]
#![deny(rust_2018_idioms, clippy::pedantic)]

extern crate flagpack as renamed;

/// Declares types that use every key, and a test of their bytes. It names nothing from the prelude,
/// and its own tokens see whatever the module that calls it has shadowed.
macro_rules! every_key {
    ($($krate:tt)+) => {
        #[derive($($krate)+::FlagPack, Clone, Debug, Default, PartialEq)]
        #[flagpack(crate = $($krate)+, delta, tag = u8)]
        #[repr(u8)]
        enum Mode {
            #[default]
            Idle,
            #[flagpack(magic = b"!")]
            Run(#[flag(bit = 0)] crate::real::u8) = 2,
        }

        #[derive($($krate)+::FlagPack, Clone, Debug, Default, PartialEq)]
        #[flagpack(crate = $($krate)+, delta)]
        struct Spot<T> {
            #[flag(bit = 0)]
            map: T,
        }

        $($krate)+::impl_bitflags!(Sides);

        #[derive($($krate)+::FlagPack, Clone, Debug, Default, PartialEq)]
        #[flagpack(crate = $($krate)+, delta, magic = b"M", flags_after = size)]
        #[flagpack(flags = u16, extend = [0], always = [7], endian = little)]
        struct All<'a> {
            size: crate::real::u8,
            #[flag(bit = 1, narrow = u8)]
            id: crate::real::u16,
            #[flag(bits = 2..=3)]
            mode: Mode,
            #[flag(bits = [4, 5], present_if = "> 0", lossy)]
            #[wire(as = i16, scale = 1.0 / 8.0, round = trunc, wrap, endian = big)]
            at: [crate::real::f32; 2],
            #[flag(bit = 6, present_if = ".map != 0", delta)]
            spot: Spot<crate::real::u8>,
            #[flag(bit = 8, shared)]
            #[wire(len = nul, max = 4)]
            name: crate::real::Option<&'a crate::real::str>,
            #[flag(bit = 8, shared, default = 9)]
            rank: crate::real::u8,
            #[flag(bit = 9, inverted, transient)]
            calm: crate::real::bool,
            #[flag(bits = 10..=11)]
            sides: Sides,
            #[wire(count = "size")]
            data: &'a [crate::real::u8],
            #[wire(with = crate::Doubled)]
            coded: crate::real::u8,
            #[wire(skip)]
            cache: crate::real::u8,
        }

        #[::core::prelude::v1::test]
        fn bytes() {
            let base = All {
                size: 1,
                id: 300,
                mode: Mode::Run(5),
                at: [0.0, 1.5],
                spot: Spot { map: 6 },
                name: crate::real::Option::Some("a"),
                rank: 9,
                calm: false,
                sides: Sides(2),
                data: &[0xdd],
                coded: 4,
                cache: 0,
            };
            crate::check(&base, b"M\x01\xeb\x0b\x2c\x01!\x01\x05\x00\x0c\x01\x06a\0\x09\xdd\x08");

            let new = All { id: 7, mode: Mode::Idle, spot: Spot { map: 8 }, calm: true, ..base };
            crate::check_delta(&base, &new, b"M\x01\xc1\x08\x07\x01\x08\xdd\x08");
        }

        #[derive($($krate)+::FlagPack, Clone, Debug, PartialEq)]
        #[flagpack(crate = $($krate)+, delta, extensible)]
        enum Message<T> {
            Gated(#[flag(when = "context > 1")] crate::real::Option<T>),
            #[flagpack(other)]
            Unknown(crate::real::u8),
        }

        #[derive($($krate)+::FlagPack, Clone, Debug, PartialEq)]
        #[flagpack(crate = $($krate)+, delta, flags_after = version)]
        #[flagpack(size = u8, size_after = version, size_counts = all)]
        struct Framed<'a, T> {
            #[wire(as = uvarint)]
            version: crate::real::u8,
            #[flag(bits = 0..=1)]
            count: crate::real::u8,
            #[wire(context = version, align = 4)]
            messages: [Message<T>; 2],
            #[flag(when = "version & 2 && count != 0", default = 3)]
            #[wire(as = escape(254 => u16))]
            wide: crate::real::u16,
            #[wire(count = "count")]
            data: &'a [crate::real::u8],
            #[wire(len = 2)]
            name: &'a crate::real::str,
            #[wire(until = b";")]
            line: &'a crate::real::str,
            #[wire(len = rest)]
            more: crate::real::Option<T>,
        }

        #[::core::prelude::v1::test]
        fn sizes_and_conditions() {
            let framed = Framed::<crate::real::u8> {
                version: 2,
                count: 1,
                messages: [Message::Gated(crate::real::Option::Some(5)), Message::Unknown(9)],
                wide: 256,
                data: &[0xdd],
                name: "a",
                line: "b",
                more: crate::real::Option::Some(6),
            };
            let bytes = b"\x02\x13\x01\0\x03\0\0\x05\x01\x09\xfe\0\x01\xdda\0b;\x06";
            crate::check(&framed, bytes);
            crate::check_delta(&framed, &framed, bytes);
        }

        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        struct Sides(crate::real::u8);

        impl ::bitflags::Flags for Sides {
            const FLAGS: &'static [::bitflags::Flag<Self>] = &[];
            type Bits = crate::real::u8;

            fn bits(&self) -> Self::Bits {
                self.0
            }

            fn from_bits_retain(raw: Self::Bits) -> Self {
                Self(raw)
            }
        }
    };
}

mod declarations;
mod generics;
mod macros;
mod names;
mod surroundings;

use core::fmt::Debug;

use flagpack::delta::{self, DecodeDelta};
use flagpack::{Decode, Encode, Fail, Sink, Source, Value};

/// The real types, for modules that shadow them.
mod real {
    pub use core::option::Option;
    pub use core::primitive::{bool, f32, str, u8, u16};
}

/// A codec that writes twice the value.
enum Doubled {}

impl Encode<Doubled> for u8 {
    type Kind = Value;

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        sink.put(&[self * 2])
    }
}

impl<'de> Decode<'de, Doubled> for u8 {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        source.array().map(|[byte]| byte / 2)
    }
}

#[track_caller]
fn check<'de, T: Decode<'de> + Debug + PartialEq>(value: &T, bytes: &'de [u8]) {
    let mut out = [0; 64];
    let len = flagpack::to_slice(value, &mut out).unwrap();
    assert_eq!(&out[..len], bytes);
    assert_eq!(&flagpack::from_slice::<T>(bytes).unwrap(), value);
}

#[track_caller]
fn check_delta<'de, T: DecodeDelta<'de> + Debug + PartialEq>(base: &T, new: &T, bytes: &'de [u8]) {
    let mut out = [0; 64];
    let len = delta::to_slice(base, new, &mut out).unwrap();
    assert_eq!(&out[..len], bytes);
    assert_eq!(&delta::from_slice(base, bytes).unwrap(), new);
}
