//! The type of a field, with its `#[wire]` keys applied.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::Presence;
use crate::schema::{Domain, Int, Keys, Len, MapKind, Repr, Scale, Span};

/// The position of a derived type in [`Registry::definitions`](super::Registry::definitions).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(pub usize);

/// A type and how it is written. Each key sits on the part that it affects.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// A byte, 0 or 1.
    Bool,
    /// An integer.
    Int(Integer),
    /// An IEEE 754 float: its width in bytes, and whether it is big-endian.
    Float(u8, bool),
    /// A float of this width, written as a whole number of steps.
    Scaled(u8, Scale, Integer),
    /// UTF-8.
    Text(Length),
    /// A byte, 0 or 1, then the value.
    Option(Box<Type>),
    /// This many values.
    Array(Box<Type>, usize),
    /// Named members, one after another. A vector of `glam` has a name of its own too.
    Tuple(Option<&'static str>, Vec<(&'static str, Type)>),
    /// A `Box`, which is written as its contents.
    Boxed(Box<Type>),
    /// A list of these elements.
    List(Box<Type>, Length),
    /// These entries, in the order of their keys. That of a map is a tuple of a key and a value.
    Map(Box<Type>, Length, MapKind),
    /// A number in an `Option` that has no 0 or 1 byte, and the wire value that stands for `None`.
    Sentinel(Box<Type>, i128),
    /// A value in an `Option` that has no 0 or 1 byte, and is `Some` if any byte remains.
    Trailing(Box<Type>),
    /// A newtype that is written as this, but is one value: an array whose elements get no
    /// `default` of their own, or a byte whose lists are not runs of bytes.
    Whole(Box<Type>),
    /// A quaternion of this type, as three components of this many bits, and whether the integer
    /// that holds them is big-endian.
    Rotation(Box<Type>, u8, bool),
    /// This array or list, as words of this integer with a bit for each element, and then the
    /// elements that are present.
    Masked(Box<Type>, Integer, Box<Presence>),
    /// This map or set, as words of this integer with a bit for each key, and then its values. Its
    /// [`Length`] counts the words.
    MaskedMap(Box<Type>, Integer),
    /// A derived type, after its length in bytes if it has a prefix.
    Derived(TypeId, Option<Length>),
    /// A hand-written codec with its `MAX_LEN`, after its length in bytes if it has a prefix.
    HandWritten(Option<usize>, Option<Length>),
}

/// An integer and how it is written. Tags and flags words are described by it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Integer {
    /// The Rust type.
    pub int: Int,
    /// Its form on the wire.
    pub repr: Repr,
    /// `endian = big`.
    pub big: bool,
    /// The values that it may have.
    pub domain: Domain,
    /// What is taken from it before it is written.
    pub offset: i128,
    /// `clamp`.
    pub clamp: bool,
    /// What the wire can hold. It follows from `repr`, unless the integer lives in the word.
    pub span: Span,
}

impl Integer {
    /// One that may have any value.
    pub fn new(int: Int, repr: Repr, big: bool) -> Self {
        let span = Keys { repr: Some(repr), ..Keys::PLAIN }.span(int);
        Self { int, repr, big, domain: Domain::Any, offset: 0, clamp: false, span }
    }

    /// The same integer, written at the fixed width of `wire`.
    pub fn written_as(self, wire: Int) -> Self {
        Self { repr: Repr::Fixed(wire), span: Span::of(wire), ..self }
    }
}

/// How the end of a string, a list or a length-prefixed type is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Length {
    /// `len`, `count` or `until`.
    pub len: Len,
    /// Whether a prefix is big-endian.
    pub big: bool,
    /// `max`.
    pub max: Option<usize>,
}

impl Type {
    /// The innermost element of nested arrays. Any other type is its own innermost element.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::Array(element, _) => element.innermost(),
            _ => self,
        }
    }

    /// What a nested delta looks into next: the values of a map, or any other contents.
    pub fn delta_contents(&self) -> Option<&Self> {
        match self {
            Self::Map(entry, _, kind) => entry.value(*kind),
            Self::Masked(container, ..) => container.contents(),
            Self::MaskedMap(map, _) => map.delta_contents(),
            _ => self.contents(),
        }
    }

    /// Whether this is `bool`.
    pub fn is_bool(&self) -> bool {
        matches!(self, Self::Bool)
    }

    /// Whether this is a `bool` or an `Option`, whose bit needs no default or `present_if`.
    pub fn is_bool_or_option(&self) -> bool {
        matches!(self, Self::Bool | Self::Option(_))
    }

    /// Whether this is a `u8` written as itself, so that a list of them is a run of bytes.
    pub fn is_byte(&self) -> bool {
        const BYTE: Int = Int { bytes: 1, signed: false };
        matches!(
            self,
            Self::Int(Integer {
                int: BYTE,
                repr: Repr::Fixed(BYTE),
                domain: Domain::Any,
                offset: 0,
                ..
            })
        )
    }

    /// Whether this is an integer under `endian = big`.
    pub fn is_big_endian_int(&self) -> bool {
        matches!(self, Self::Int(Integer { big: true, .. }))
    }

    /// What an option, an array, a box, a list, a map or a wrapper holds.
    pub fn contents(&self) -> Option<&Self> {
        match self {
            Self::Option(inner)
            | Self::Array(inner, _)
            | Self::Boxed(inner)
            | Self::Map(inner, ..)
            | Self::Sentinel(inner, _)
            | Self::Whole(inner)
            | Self::Masked(inner, ..)
            | Self::MaskedMap(inner, _)
            | Self::Trailing(inner)
            | Self::List(inner, _) => Some(inner),
            _ => None,
        }
    }

    /// The key of this entry of a map or a set.
    pub fn key(&self, kind: MapKind) -> &Self {
        match (kind, self) {
            (MapKind::Map, Self::Tuple(_, members)) => &members[0].1,
            _ => self,
        }
    }

    /// The value of this entry, which that of a set lacks.
    pub fn value(&self, kind: MapKind) -> Option<&Self> {
        match (kind, self) {
            (MapKind::Map, Self::Tuple(_, members)) => Some(&members[1].1),
            _ => None,
        }
    }

    /// This type, its [`contents`](Self::contents), their contents, and so on.
    pub fn layers(&self) -> impl Iterator<Item = &Self> {
        core::iter::successors(Some(self), |ty| ty.contents())
    }

    /// Calls `visit` on this type and then on each type within it. It does not enter derived types.
    pub fn visit<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Tuple(_, members) => members.iter().for_each(|(_, ty)| ty.visit(visit)),
            _ => self.contents().into_iter().for_each(|ty| ty.visit(visit)),
        }
    }

    /// [`visit`](Self::visit), for changing the types.
    pub fn visit_mut(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        visit(self);
        match self {
            Self::Option(inner)
            | Self::Array(inner, _)
            | Self::Boxed(inner)
            | Self::Map(inner, ..)
            | Self::Sentinel(inner, _)
            | Self::Whole(inner)
            | Self::Masked(inner, ..)
            | Self::MaskedMap(inner, _)
            | Self::Trailing(inner)
            | Self::List(inner, _) => inner.visit_mut(visit),
            Self::Tuple(_, members) => members.iter_mut().for_each(|(_, ty)| ty.visit_mut(visit)),
            _ => {}
        }
    }

    /// The derived types that it names, in wire order.
    pub fn mentions(&self) -> Vec<TypeId> {
        let mut ids = Vec::new();
        self.visit(&mut |ty| {
            if let Self::Derived(id, _) = ty {
                ids.push(*id);
            }
        });
        ids
    }

    pub(super) fn renumber(&mut self, new_id: &dyn Fn(TypeId) -> TypeId) {
        self.visit_mut(&mut |ty| {
            if let Self::Derived(id, _) = ty {
                *id = new_id(*id);
            }
        });
    }
}
