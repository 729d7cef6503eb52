//! The types that a field can have, and what each allows.

use std::fmt::{self, Display};
use std::rc::Rc;

/// An integer type, or a width of `as`.
#[derive(Clone, Copy, PartialEq)]
pub struct Int {
    pub is_signed: bool,
    pub bits: u32,
}

impl Int {
    pub const fn unsigned(bits: u32) -> Self {
        Self { is_signed: false, bits }
    }

    pub const fn signed(bits: u32) -> Self {
        Self { is_signed: true, bits }
    }

    /// Every fixed width of `as`, `narrow` and `tag`.
    pub fn widths() -> Vec<Self> {
        [8, 16, 24, 32, 48, 64].map(|bits| [Self::unsigned(bits), Self::signed(bits)]).concat()
    }

    /// The least and the greatest value, for up to 64 bits.
    pub fn range(self) -> (i128, i128) {
        let end = 1 << (self.bits.min(64) - u32::from(self.is_signed));
        (if self.is_signed { -end } else { 0 }, end - 1)
    }
}

impl Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_signed { 'i' } else { 'u' }, self.bits)
    }
}

/// What a field needs to know about a derived type.
#[derive(Default)]
pub struct Derived {
    /// With its generic arguments.
    pub spelling: String,
    pub has_delta: bool,
    /// Whether it ends in `len = rest`.
    pub is_open: bool,
    /// Whether a value can take no bytes.
    pub may_be_empty: bool,
    /// Whether it is still being declared, so that a field of this type leads back to itself.
    pub is_recursive: bool,
    /// Whether it tests a `context` that it does not set.
    pub reads_context: bool,
    /// For an enum that can live in a word, how many bits it needs there.
    pub tag_bits: Option<usize>,
    /// The path of a variant that has no fields.
    pub constant: Option<String>,
    /// An integer field that a `present_if` can test, and its value in the `Default`.
    pub member: Option<(String, u8)>,
}

#[derive(Clone)]
pub enum Type {
    Int(Int),
    /// `usize` or `isize`.
    Size(Int),
    /// With its bits.
    Float(u32),
    Bool,
    /// `()` or `PhantomData`, as spelled.
    Nothing(&'static str),
    /// `String` or `&str`, as spelled.
    Text(&'static str),
    /// `Bytes` or `&[u8]`, as spelled.
    Bytes(&'static str),
    /// A `glam` type: its name, how many components it has, and their type.
    Vector(String, usize, Box<Type>),
    /// The kit's `bitflags` type.
    Flags,
    /// The kit's type with a hand-written codec.
    HandWritten,
    /// A type that needs `with`.
    Foreign,
    /// A type that needs `via`.
    Converted,
    /// A type that takes no keys and rolls itself, as spelled.
    Opaque(&'static str),
    /// A `BTreeMap`: its key as spelled, and its value.
    Map(&'static str, Box<Type>),
    /// A transparent struct.
    Newtype(Box<Type>),
    Derived(Rc<Derived>),
    Option(Box<Type>),
    Boxed(Box<Type>),
    Vec(Box<Type>),
    Array(Box<Type>, usize),
    Tuple(Vec<Type>),
}

impl Type {
    /// The type as source code. `replace` can give any part of it another spelling.
    pub fn spell(&self, replace: &mut dyn FnMut(&Self) -> Option<String>) -> String {
        if let Some(spelling) = replace(self) {
            return spelling;
        }
        match self {
            Self::Int(int) => int.to_string(),
            Self::Size(int) => if int.is_signed { "isize" } else { "usize" }.into(),
            Self::Float(bits) => format!("f{bits}"),
            Self::Bool => "bool".into(),
            Self::Nothing(name) | Self::Text(name) | Self::Bytes(name) => (*name).into(),
            Self::Vector(name, ..) => format!("glam::{name}"),
            Self::Flags => "Sides".into(),
            Self::HandWritten => "Bcd".into(),
            Self::Foreign => "Duration".into(),
            Self::Converted => "Celsius".into(),
            Self::Opaque(name) => (*name).into(),
            Self::Map(key, value) => format!("BTreeMap<{key}, {}>", value.spell(replace)),
            Self::Newtype(inner) => format!("Newtype<{}>", inner.spell(replace)),
            Self::Derived(derived) => derived.spelling.clone(),
            Self::Option(inner) => format!("Option<{}>", inner.spell(replace)),
            Self::Boxed(inner) => format!("Box<{}>", inner.spell(replace)),
            Self::Vec(inner) => format!("Vec<{}>", inner.spell(replace)),
            Self::Array(inner, len) => format!("[{}; {len}]", inner.spell(replace)),
            Self::Tuple(members) => {
                let members: Vec<_> = members.iter().map(|member| member.spell(replace)).collect();
                format!("({},)", members.join(", "))
            }
        }
    }

    /// The innermost element of an array. Any other type is its own leaf.
    pub fn leaf(&self) -> &Self {
        match self {
            Self::Array(inner, _) => inner.leaf(),
            _ => self,
        }
    }

    /// The values that `as`, `scale` and `endian` reach.
    pub fn innermost(&self) -> Vec<&Self> {
        match self {
            Self::Option(inner)
            | Self::Boxed(inner)
            | Self::Vec(inner)
            | Self::Array(inner, _)
            | Self::Map(_, inner)
            | Self::Newtype(inner)
            | Self::Vector(_, _, inner) => inner.innermost(),
            Self::Tuple(members) => members.iter().flat_map(Self::innermost).collect(),
            _ => vec![self],
        }
    }

    /// The values that `len`, `count` and `max` reach.
    pub fn outermost(&self) -> Vec<&Self> {
        match self {
            Self::Option(inner)
            | Self::Boxed(inner)
            | Self::Newtype(inner)
            | Self::Array(inner, _) => inner.outermost(),
            Self::Tuple(members) => members.iter().flat_map(Self::outermost).collect(),
            _ => vec![self],
        }
    }

    pub fn int(&self) -> Option<Int> {
        match self {
            Self::Int(int) | Self::Size(int) => Some(*int),
            _ => None,
        }
    }

    pub fn derived(&self) -> Option<&Derived> {
        match self {
            Self::Derived(derived) => Some(derived),
            _ => None,
        }
    }

    pub fn is_float(&self) -> bool {
        matches!(self, Self::Float(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::Text(_) | Self::Bytes(_) | Self::Vec(_))
    }

    pub fn is_map(&self) -> bool {
        matches!(self, Self::Map(..))
    }

    /// The number in it, if that is directly inside an `Option`.
    pub fn optional_number(&self) -> Option<&Self> {
        match self {
            Self::Option(inner) if inner.int().is_some() || inner.is_float() => Some(inner),
            Self::Vec(inner) | Self::Array(inner, _) | Self::Map(_, inner) => {
                inner.optional_number()
            }
            _ => None,
        }
    }

    pub fn is_open(&self) -> bool {
        self.derived().is_some_and(|derived| derived.is_open)
    }

    pub fn reads_context(&self) -> bool {
        self.innermost().into_iter().filter_map(Self::derived).any(|derived| derived.reads_context)
    }

    pub fn takes_nul(&self) -> bool {
        match self {
            Self::Vec(element) => element.int().is_some(),
            _ => self.is_list(),
        }
    }

    pub fn takes_delta(&self) -> bool {
        match self {
            Self::Option(inner)
            | Self::Boxed(inner)
            | Self::Vec(inner)
            | Self::Newtype(inner)
            | Self::Array(inner, _) => inner.takes_delta(),
            _ => self.derived().is_some_and(|derived| derived.has_delta),
        }
    }

    /// Whether its plain form can take no bytes, which a list's element must not.
    pub fn may_be_empty(&self) -> bool {
        match self {
            Self::Nothing(_) | Self::Array(_, 0) => true,
            Self::Boxed(inner) | Self::Newtype(inner) | Self::Array(inner, _) => {
                inner.may_be_empty()
            }
            Self::Tuple(members) => members.iter().all(Self::may_be_empty),
            _ => self.derived().is_some_and(|derived| derived.may_be_empty),
        }
    }
}
