//! The plan: types and functions in no particular language.
//!
//! Every layout rule has been applied by the time a plan exists. A back end only declares its types
//! and spells its [`Stmt`]s and [`Expr`]s. It matches on them with no wildcard, so adding an
//! operation here gives a compile error in each back end that has yet to spell it.

mod arithmetic;
mod build;
mod cursor;
mod dialect;
mod expr;
mod function;
mod initial;
pub mod passes;
mod site;
mod stmt;
mod walk;

use std::hash::{Hash, Hasher};

use flagpack::schema::registry::Definition;
use flagpack::schema::{Int, Repr, Scale};

pub use self::cursor::{FloatFormat, IntFormat, Read, Require, Track, Write};
pub use self::dialect::{Dialect, KeyClass, ShortLoop};
pub use self::expr::{Builtin, Expr, Kind, NO_ROTATION, New, Operator, float_value};
pub use self::function::{Function, FunctionRole, Local, Usage};
pub use self::site::{Offset, Site, Step};
pub use self::stmt::{Arm, Stmt, Switch};

/// Everything that one file holds. The rest of the plan refers to items by their index here.
#[derive(Default)]
pub struct Plan {
    /// The name given to `Export::new`.
    pub name: String,
    pub types: Vec<TypeDef>,
    pub roots: Vec<Root>,
    pub functions: Vec<Function>,
    /// Each is made of literals and constructors only.
    pub constants: Vec<Constant>,
    pub scales: Vec<Scaling>,
    /// Filled in by `passes`: whether any function has a `Write::End`.
    pub ends_output: bool,
    pub bitflags: Vec<Bitflags>,
}

impl Plan {
    /// Whether a caller has any use for setting a `context`.
    pub fn takes_context(&self) -> bool {
        self.roots.iter().any(|root| root.takes_context)
    }
}

/// The type of a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ty {
    /// The result of a function that returns nothing.
    Void,
    Bool,
    /// A member is 1, 2, 4, 8 or 16 bytes wide. A temporary may have any width, such as 3.
    Int(Int),
    /// A length, an index or a position. It is never negative, and it saturates at a bound of the
    /// back end's choice, 2^31 - 1 or more.
    Size,
    /// A float of 4 or 8 bytes.
    Float(u8),
    Text,
    /// A list of `u8`, handled only as a whole.
    Bytes,
    /// An option inside another is wrapped in a struct, so that null can always mean `None`.
    Option(Box<Ty>),
    Array(Box<Ty>, usize),
    List(Box<Ty>),
    /// The language's own map, from keys to values. With `Void` for its values it is a set.
    Map(Box<Ty>, Box<Ty>),
    Boxed(Box<Ty>),
    Named(usize),
}

impl Hash for Ty {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        match self {
            Self::Void | Self::Bool | Self::Size | Self::Text | Self::Bytes => {}
            Self::Int(Int { bytes, .. }) | Self::Float(bytes) => bytes.hash(state),
            Self::Option(inner) | Self::List(inner) | Self::Boxed(inner) => inner.hash(state),
            Self::Array(inner, len) => (inner, len).hash(state),
            Self::Map(key, value) => (key, value).hash(state),
            Self::Named(id) => id.hash(state),
        }
    }
}

impl Ty {
    pub const fn unsigned(bytes: u8) -> Self {
        Self::Int(Int { bytes, signed: false })
    }

    /// The type inside an option, an array, a list or a box, or that of a map's values.
    pub fn inner(&self) -> &Self {
        match self {
            Self::Option(ty) | Self::Array(ty, _) | Self::List(ty) | Self::Boxed(ty) => ty,
            Self::Map(_, value) => value,
            _ => unreachable!("{self:?} is not a container"),
        }
    }

    /// The types directly inside it, which for a named type is none.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Option(ty) | Self::Array(ty, _) | Self::List(ty) | Self::Boxed(ty) => vec![ty],
            Self::Map(key, value) => vec![key, value],
            _ => Vec::new(),
        }
    }

    /// The named types that it is or holds, without their members.
    pub fn mentions(&self) -> Vec<usize> {
        self.named().into_iter().chain(self.parts().into_iter().flat_map(Self::mentions)).collect()
    }

    /// Its index in `Plan::types`, if it is a named type.
    pub fn named(&self) -> Option<usize> {
        if let Self::Named(id) = self { Some(*id) } else { None }
    }

    /// The index in `Plan::types` of a type that is known to be named.
    pub fn id(&self) -> usize {
        self.named().unwrap_or_else(|| panic!("{self:?} is not a named type"))
    }

    /// Whether it is a `bool` or a number.
    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::Bool | Self::Int(_) | Self::Size | Self::Float(_))
    }
}

/// A derived type, a tuple, a vector, or the wrapper of an option inside another.
#[derive(Default)]
pub struct TypeDef {
    /// Its name with its generic arguments, in no particular case.
    pub name: String,
    /// The modules around it, outermost first, to distinguish it from types of the same name.
    pub modules: Vec<String>,
    pub docs: &'static [&'static str],
    /// Its schema, if it is derived.
    pub definition: Option<Definition>,
    pub is_enum: bool,
    /// Whether any of its cases has a member.
    pub has_members: bool,
    /// What one value is charged against `max_alloc`, apart from its lists, boxes and strings.
    pub memory: usize,
    /// The variants of an enum. A struct has exactly one.
    pub cases: Vec<Case>,
}

impl TypeDef {
    /// Whether it is an enum with no member in any variant.
    pub fn is_plain_enum(&self) -> bool {
        self.is_enum && !self.has_members
    }
}

/// A variant, or the body of a struct.
#[derive(Default)]
pub struct Case {
    pub name: &'static str,
    pub docs: &'static [&'static str],
    /// The discriminant.
    pub tag: i128,
    pub members: Vec<Member>,
    /// Filled in by `passes`: whether any of the plan's constants holds this case.
    pub is_in_constant: bool,
}

pub struct Member {
    /// Its Rust name, or its index in a tuple.
    pub name: &'static str,
    pub docs: &'static [&'static str],
    pub ty: Ty,
    /// The value that it has when its flag bit is clear, as literals and constructors.
    pub absent: Option<Expr>,
    /// The constant in its `present_if`.
    pub threshold: Option<Expr>,
    /// The `bitflags!` types among its integers, as indices in `Plan::bitflags`.
    pub bitflags: Vec<usize>,
}

impl Member {
    pub fn new(name: &'static str, docs: &'static [&'static str], ty: Ty) -> Self {
        Self { name, docs, ty, absent: None, threshold: None, bitflags: Vec::new() }
    }
}

/// A type that gets public functions, and the plan's functions that they call.
pub struct Root {
    pub ty: usize,
    /// What goes before the type's name in the names of the public functions. It is usually empty.
    pub prefix: &'static str,
    /// What the path in an error starts with.
    pub label: &'static str,
    /// The most bytes that the full form takes, if there is a limit.
    pub max_len: Option<usize>,
    /// `(checker, value)`: fails if the Rust type could not hold the value. Every value from the
    /// user goes through it first, unless the language's own types already make sure. The checker
    /// allows 100 extra levels of nesting: it only has to stop a cyclic value, and the writer
    /// enforces the real limit.
    pub validate: Option<usize>,
    /// Whether its functions look at the `context` that the caller sets.
    pub takes_context: bool,
    /// `(writer, value)`.
    pub write: usize,
    /// `(reader) -> value`.
    pub read: usize,
    pub delta: Option<Delta>,
    /// What `flagpack::fingerprint` gives. The root of a probe has none.
    pub fingerprint: Option<u64>,
    /// Set if it gets a sender and a receiver. It then has a `delta` too.
    pub state: Option<State>,
    /// Set if it gets a replica. It then has a `delta` too.
    pub replica: Option<Key>,
}

/// The key of a replica. A packet holds its *code*: the key itself, or its zigzag if it has a sign.
#[derive(Clone, Copy, PartialEq)]
pub struct Key {
    pub int: Int,
    /// The codes that stand for a key.
    pub lowest: u64,
    pub highest: u64,
}

/// What a sender and a receiver need besides the codecs.
pub struct State {
    /// The Rust `Default`, as literals and constructors. It is the first baseline, and may be a
    /// value that does not encode.
    pub default: Expr,
}

/// Names for values of an integer. The members that hold one are plain integers all the same.
pub struct Bitflags {
    /// In no particular case. No type and no other set of flags has the same words.
    pub name: String,
    pub int: Int,
    /// The Rust name of each flag, and its value as a literal.
    pub flags: Vec<(&'static str, Expr)>,
}

pub struct Delta {
    /// `(writer, base, value)`.
    pub write: usize,
    /// `(reader, base) -> value`. The value shares nothing with the baseline.
    pub read: usize,
    /// `(base, value) -> bool`.
    pub changed: usize,
}

/// A named constant, such as a default that needs constructing. It is never changed.
pub struct Constant {
    pub name: String,
    pub value: Expr,
}

/// How a scaled float is written.
#[derive(Debug)]
pub struct Scaling {
    /// The basis of its constant's name: its integer type and its step.
    pub name: String,
    pub scale: Scale,
    pub repr: Repr,
    pub big: bool,
    /// Whether the float is an `f32`, so that a language with only doubles must round it.
    pub single: bool,
}
