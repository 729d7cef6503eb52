//! The type of a field in the schema file. A pointer or a wrapper appears as its contents.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Coding, Constant, Integer, Role, is_default};

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Type {
    Bool,
    Int(Integer),
    Float {
        bits: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        big: bool,
    },
    Scaled(Scaled),
    Quaternion {
        bits: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        big: bool,
    },
    Text(Length),
    Option {
        of: Box<Type>,
        #[serde(default, skip_serializing_if = "is_default")]
        none: Option<i128>,
        /// `len = rest`.
        #[serde(default, skip_serializing_if = "is_default")]
        trailing: bool,
        /// What a nested delta of new contents starts from.
        #[serde(default, skip_serializing_if = "is_default")]
        baseline: Option<Constant>,
    },
    Array {
        of: Box<Type>,
        len: u64,
    },
    Tuple {
        #[serde(default, skip_serializing_if = "is_default")]
        name: Option<String>,
        members: Vec<Type>,
    },
    List {
        of: Box<Type>,
        length: Length,
        /// What a nested delta of a new element starts from.
        #[serde(default, skip_serializing_if = "is_default")]
        baseline: Option<Constant>,
    },
    Map {
        key: Box<Type>,
        /// A set has none.
        #[serde(default, skip_serializing_if = "is_default")]
        value: Option<Box<Type>>,
        length: Length,
    },
    Masked {
        of: Box<Type>,
        word: Coding,
        /// What the bit of an element means. In a map it is `Always`.
        #[serde(default, skip_serializing_if = "is_default")]
        role: Box<Role>,
    },
    Named {
        name: String,
        #[serde(default, skip_serializing_if = "is_default")]
        frame: Option<Length>,
    },
    HandWritten {
        #[serde(default, skip_serializing_if = "is_default")]
        max_len: Option<u64>,
        #[serde(default, skip_serializing_if = "is_default")]
        frame: Option<Length>,
    },
}

/// A float that is written as whole steps. Its own floats are text, which no parser rounds.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scaled {
    pub bits: u8,
    pub scale: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub trunc: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wrap: bool,
    pub steps: Integer,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Length {
    pub end: End,
    #[serde(default, skip_serializing_if = "is_default")]
    pub max: Option<u64>,
}

/// How the end of a string, a list or a frame is found.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum End {
    Prefix(Coding),
    Nul,
    Rest,
    Count,
    Padded(u64),
    /// In hexadecimal.
    Until(String),
}

impl Type {
    /// The types directly inside this one. It does not enter a derived type.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Option { of, .. }
            | Self::Array { of, .. }
            | Self::List { of, .. }
            | Self::Masked { of, .. } => vec![of],
            Self::Tuple { members, .. } => members.iter().collect(),
            Self::Map { key, value, .. } => [&**key].into_iter().chain(value.as_deref()).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether it reads the end of the input as `None`, or as empty.
    pub fn may_be_cut_off(&self) -> bool {
        match self {
            Self::Option { trailing, .. } => *trailing,
            Self::Text(length) | Self::List { length, .. } => length.end == End::Rest,
            _ => false,
        }
    }

    /// Whether `test` holds for this type, or for one at any depth of its [`parts`](Self::parts).
    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().into_iter().any(|part| part.any(test))
    }
}

impl Length {
    /// The greatest length that can be written.
    pub fn greatest(&self) -> u64 {
        let most = match &self.end {
            End::Prefix(coding) => u64::try_from(coding.span(64).max()).unwrap_or(u64::MAX),
            End::Padded(bytes) => *bytes,
            _ => u64::MAX,
        };
        most.min(self.max.unwrap_or(u64::MAX))
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Prefix(coding) => write!(f, "len = {coding}"),
            Self::Nul => f.write_str("len = nul"),
            Self::Rest => f.write_str("len = rest"),
            Self::Count => f.write_str("a count"),
            Self::Padded(bytes) => write!(f, "len = {bytes}"),
            Self::Until(bytes) => write!(f, "until {bytes}"),
        }
    }
}

/// An outline, without the keys that a report gives a line of their own.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let order = |big: &bool| if *big { " big-endian" } else { "" };
        match self {
            Self::Bool => f.write_str("bool"),
            Self::Int(integer) => write!(f, "{integer}"),
            Self::Float { bits, big } => write!(f, "f{bits}{}", order(big)),
            Self::Scaled(it) => write!(f, "f{} as {}", it.bits, it.steps.coding()),
            Self::Quaternion { bits, big } => write!(f, "smallest_three = {bits}{}", order(big)),
            Self::Text(_) => f.write_str("string"),
            Self::Option { of, .. } => write!(f, "Option<{of}>"),
            Self::Array { of, len } => write!(f, "[{of}; {len}]"),
            Self::Tuple { name, members } => {
                let members: Vec<_> = members.iter().map(Self::to_string).collect();
                write!(f, "{}({})", name.as_deref().unwrap_or(""), members.join(", "))
            }
            Self::List { of, .. } => write!(f, "[{of}]"),
            Self::Map { key, value: Some(value), .. } => write!(f, "{{{key}: {value}}}"),
            Self::Map { key, value: None, .. } => write!(f, "{{{key}}}"),
            Self::Masked { of, .. } => write!(f, "{of} with a mask"),
            Self::Named { name, .. } => f.write_str(name),
            Self::HandWritten { .. } => f.write_str("hand-written"),
        }
    }
}
