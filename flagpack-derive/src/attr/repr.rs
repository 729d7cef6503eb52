//! The ways to write an integer: the values of `as`, `len`, `size`, `tag` and `flags`.

use proc_macro2::Span;
use syn::parse::ParseStream;
use syn::{Error, Ident, LitInt, Result, Token, parenthesized};

use super::value::one_of;

/// The width of an integer. As in the runtime, 0 bytes stands for a varint.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Width {
    pub bytes: u8,
    pub signed: bool,
}

impl Width {
    pub const VARINT: Self = Self::unsigned(0);

    pub const fn unsigned(bytes: u8) -> Self {
        Self { bytes, signed: false }
    }

    /// From `u24`, `i8` or `varint`.
    pub fn named(name: &str) -> Option<Self> {
        if name == "varint" {
            return Some(Self::VARINT);
        }
        let bits = name.strip_prefix(['u', 'i'])?.parse::<u8>().ok()?;
        Some(Self { bytes: bits / 8, signed: name.starts_with('i') })
    }

    /// How many bits a word of this width has.
    pub fn word_bits(self) -> u32 {
        if self == Self::VARINT { 128 } else { u32::from(self.bytes) * 8 }
    }
}

/// How an integer is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repr {
    Width(Width),
    Uvarint,
    /// The number that the runtime's `Escapes` holds, and the last of its integers.
    Escape(u64, Width),
}

impl Repr {
    pub const VARINT: Self = Self::Width(Width::VARINT);

    /// Whether it is a `varint` or a `uvarint`, which have no range and no byte order.
    pub fn is_varint(self) -> bool {
        matches!(self, Self::VARINT | Self::Uvarint)
    }

    /// Whether every number takes as many bytes.
    pub fn is_fixed(self) -> bool {
        matches!(self, Self::Width(Width { bytes: 1.., .. }))
    }
}

const FIXED: &str = "u8 u16 u24 u32 u40 u48 u56 u64 i8 i16 i24 i32 i40 i48 i56 i64";
const UNSIGNED: &str = "u8 u16 u24 u32 u40 u48 u56 u64";
const PREFIXES: &str = "u8 u16 u24 u32 varint escape(...)";

fn width(input: ParseStream<'_>, names: &str) -> Result<Width> {
    one_of(input, names).map(|name| Width::named(&name).expect("every name listed is a width"))
}

/// Takes the word `name`, if it is next.
pub(super) fn take(input: ParseStream<'_>, name: &str) -> bool {
    input.fork().parse::<Ident>().is_ok_and(|ident| ident == name) && input.parse::<Ident>().is_ok()
}

pub fn repr(input: ParseStream<'_>) -> Result<Repr> {
    let span = input.span();
    if take(input, "uvarint") {
        Ok(Repr::Uvarint)
    } else if take(input, "escape") {
        escapes(input, span)
    } else {
        width(input, &format!("{FIXED} varint uvarint escape(...)")).map(Repr::Width)
    }
}

/// A length prefix. `others` are the other values of its key, for the error.
pub(super) fn prefix(input: ParseStream<'_>, others: &str) -> Result<Repr> {
    let span = input.span();
    // A length has no sign, so the two varints are the same.
    if take(input, "uvarint") {
        Ok(Repr::VARINT)
    } else if take(input, "escape") {
        escapes(input, span)
    } else {
        width(input, &format!("{PREFIXES}{others}")).map(Repr::Width)
    }
}

pub fn size(input: ParseStream<'_>) -> Result<Repr> {
    prefix(input, "")
}

pub fn fixed(input: ParseStream<'_>) -> Result<Width> {
    width(input, FIXED)
}

pub fn word(input: ParseStream<'_>) -> Result<Width> {
    width(input, &format!("{UNSIGNED} u128 varint"))
}

pub fn mask(input: ParseStream<'_>) -> Result<Width> {
    width(input, UNSIGNED)
}

/// `(126 => u16, 127 => u64)`, after the word `escape` at `span`.
fn escapes(input: ParseStream<'_>, span: Span) -> Result<Repr> {
    let expected = |span| {
        Error::new(
            span,
            "expected one to four markers below 256, each with its integer, as in `escape(254 => \
             u24)`",
        )
    };
    if !input.peek(syn::token::Paren) {
        return Err(expected(span));
    }
    let list;
    parenthesized!(list in input);
    let (mut packed, mut count, mut last) = (0, 0, None::<(u8, Width)>);
    while !list.is_empty() {
        let span = list.span();
        let marker = list.parse::<LitInt>().and_then(|it| it.base10_parse::<u8>());
        let (Ok(marker), Ok(_), 0..4) = (marker, list.parse::<Token![=>]>(), count) else {
            return Err(expected(span));
        };
        let int = width(&list, UNSIGNED)?;
        if last.is_some_and(|last| marker <= last.0 || int.bytes <= last.1.bytes) {
            return Err(Error::new(
                span,
                "each marker must be higher than the one before it, and its integer wider",
            ));
        }
        packed |= u64::from(u16::from_le_bytes([marker, int.bytes])) << (16 * count);
        (count, last) = (count + 1, Some((marker, int)));
        if !list.is_empty() {
            list.parse::<Token![,]>()?;
        }
    }
    last.map(|(_, widest)| Repr::Escape(packed, widest)).ok_or_else(|| expected(span))
}
