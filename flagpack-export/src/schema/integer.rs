//! Integers in the schema file: how they are written, and which values they have.

use std::fmt;
use std::ops::RangeInclusive;

use flagpack::schema::Span;
use serde::{Deserialize, Serialize};

use super::is_default;

/// A number of bits from 1 to 128, with or without a sign. In the file it is like `u24`.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Width(pub Span);

/// The bytes that stand for a number. In the file it is the text that it displays.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Coding {
    Fixed { width: Width, big: bool },
    Varint { signed: bool },
    Uvarint(Width),
    Escape { markers: Vec<(u8, Width)>, big: bool },
    InWord(Width),
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Integer {
    /// The Rust type.
    #[serde(rename = "type")]
    pub own: Width,
    /// It is `None` for `own` itself, in little-endian order.
    #[serde(rename = "as", default, skip_serializing_if = "is_default")]
    pub written_as: Option<Coding>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: i128,
    #[serde(default, skip_serializing_if = "is_default")]
    pub clamp: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: Option<Domain>,
}

/// Which values of its integer a type can have.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Domain {
    NonZero,
    Char,
    AtMost(u64),
    Seconds,
}

const BIG: &str = " big-endian";

impl Width {
    pub const BYTE: Self = Self(Span { bits: 8, signed: false });
}

impl Coding {
    pub const BYTE: Self = Self::Fixed { width: Width::BYTE, big: false };

    /// The numbers that it can hold. A varint holds 64 bits, unless its type has more.
    pub fn span(&self, own_bits: u32) -> Span {
        match self {
            Self::Fixed { width, .. } | Self::Uvarint(width) | Self::InWord(width) => width.0,
            Self::Varint { signed } => Span { bits: own_bits.max(64), signed: *signed },
            Self::Escape { markers, .. } => markers.last().map_or(Width::BYTE, |last| last.1).0,
        }
    }

    /// Whether each number that both can hold has the same bits in both.
    pub fn agrees_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::InWord(a), Self::InWord(b)) => a == b || !(a.0.signed || b.0.signed),
            _ => self == other || self.is_leb128() && other.is_leb128(),
        }
    }

    /// The same, for only the numbers from 0 to `highest`.
    pub fn agrees_up_to(&self, other: &Self, highest: u128) -> bool {
        let is_one_byte = |it: &Self| highest < 128 && (it.is_leb128() || *it == Self::BYTE);
        self.agrees_with(other) || is_one_byte(self) && is_one_byte(other)
    }

    fn is_leb128(&self) -> bool {
        matches!(
            self,
            Self::Varint { signed: false } | Self::Uvarint(Width(Span { signed: false, .. }))
        )
    }
}

impl Integer {
    pub fn coding(&self) -> Coding {
        self.written_as.clone().unwrap_or(Coding::Fixed { width: self.own, big: false })
    }

    /// From the least to the greatest value that both the Rust type and the wire can hold.
    pub fn range(&self) -> RangeInclusive<i128> {
        let (own, wire) = (self.own.0, self.coding().span(self.own.0.bits));
        let greatest = match self.only {
            Some(Domain::AtMost(most)) => most.into(),
            Some(Domain::Char) => u32::from(char::MAX).into(),
            _ => i128::MAX,
        };
        let least = own.min().max(wire.min().saturating_add(self.offset));
        least..=greatest.min(own.max()).min(wire.max().saturating_add(self.offset))
    }

    /// Whether it can read every value that `writer` can write, if their bytes agree.
    pub fn holds_all_of(&self, writer: &Self) -> bool {
        let (read, written) = (self.range(), writer.range());
        let is_in_domain = self.only == writer.only
            || match self.only {
                None | Some(Domain::AtMost(_)) => true,
                Some(Domain::NonZero) => !written.contains(&0),
                Some(Domain::Char) => *written.end() < 0xd800,
                Some(Domain::Seconds) => false,
            };
        let is_in_range = read.contains(written.start()) && read.contains(written.end());
        self == writer || is_in_domain && is_in_range
    }
}

impl fmt::Display for Width {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.0.signed { 'i' } else { 'u' }, self.0.bits)
    }
}

impl fmt::Display for Coding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let order = |big: &bool| if *big { BIG } else { "" };
        match self {
            Self::Fixed { width, big } => write!(f, "{width}{}", order(big)),
            Self::Varint { signed: false } => f.write_str("varint"),
            Self::Varint { signed: true } => f.write_str("signed varint"),
            Self::Uvarint(width) => write!(f, "{width} uvarint"),
            Self::InWord(width) => write!(f, "{width} in the word"),
            Self::Escape { markers, big } => {
                let markers: Vec<_> =
                    markers.iter().map(|(byte, width)| format!("{byte} => {width}")).collect();
                write!(f, "escape({}){}", markers.join(", "), order(big))
            }
        }
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.only {
            None | Some(Domain::Seconds) => write!(f, "{}", self.own),
            Some(Domain::NonZero) => write!(f, "non-zero {}", self.own),
            Some(Domain::Char) => f.write_str("char"),
            Some(Domain::AtMost(most)) => write!(f, "{} up to {most}", self.own),
        }?;
        self.written_as.iter().try_for_each(|coding| write!(f, " as {coding}"))
    }
}

fn parse_width(text: &str) -> Option<Width> {
    let bits =
        text.strip_prefix(['i', 'u'])?.parse().ok().filter(|bits| (1..=128).contains(bits))?;
    Some(Width(Span { bits, signed: text.starts_with('i') }))
}

fn parse_coding(text: &str) -> Option<Coding> {
    let (bare, big) = text.strip_suffix(BIG).map_or((text, false), |bare| (bare, true));
    if let Some(markers) = bare.strip_prefix("escape(") {
        let markers = markers.strip_suffix(')')?.split(", ").map(|entry| {
            let (byte, width) = entry.split_once(" => ")?;
            Some((byte.parse().ok()?, parse_width(width)?))
        });
        return Some(Coding::Escape { markers: markers.collect::<Option<_>>()?, big });
    }
    Some(match text.split_once(' ') {
        None if text == "varint" => Coding::Varint { signed: false },
        Some(("signed", "varint")) => Coding::Varint { signed: true },
        Some((width, "uvarint")) => Coding::Uvarint(parse_width(width)?),
        Some((width, "in the word")) => Coding::InWord(parse_width(width)?),
        _ => Coding::Fixed { width: parse_width(bare)?, big },
    })
}

impl TryFrom<String> for Width {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        parse_width(&text).ok_or_else(|| format!("{text:?} is not a type of integer"))
    }
}

impl TryFrom<String> for Coding {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        parse_coding(&text).ok_or_else(|| format!("{text:?} is not a way to write a number"))
    }
}

impl From<Width> for String {
    fn from(width: Width) -> Self {
        width.to_string()
    }
}

impl From<Coding> for String {
    fn from(coding: Coding) -> Self {
        coding.to_string()
    }
}
