//! A shape with its keys, and which of the keys reach what.

use super::{
    Body, Definition, Edge, Int, Keys, Len, MapKind, Masked, Record, Repr, Role, Scale, Shape,
    Tuple, Union,
};

/// A type together with the `#[wire]` keys that reach it.
#[derive(Clone, Copy, Debug)]
pub struct KeyedShape {
    /// The type.
    pub shape: &'static Shape,
    /// The keys. `keys.big` is the byte order of its numbers and prefixes, and `keys.max` the
    /// limit on a string, a list or a framed type.
    pub keys: Keys,
}

/// The outermost layer of a [`KeyedShape`], with its keys resolved.
#[derive(Clone, Copy, Debug)]
pub enum Outermost {
    /// A byte, 0 or 1.
    Bool,
    /// An integer of this Rust type, written in this way.
    Int(Int, Repr),
    /// An IEEE 754 float of this many bytes.
    Float(u8),
    /// A float of this many bytes, written as a number of steps.
    Scaled(u8, Scale, Repr),
    /// UTF-8.
    Text(Len),
    /// A byte, 0 or 1, then the value.
    Option(KeyedShape),
    /// The value if any byte remains.
    Trailing(KeyedShape),
    /// This many values.
    Array(KeyedShape, usize),
    /// Each member in turn. [`KeyedShape::with`] gives them these keys.
    Tuple(&'static Tuple),
    /// The value in the box. [`KeyedShape::with`] gives it these keys.
    Boxed(Edge),
    /// A list. [`KeyedShape::element`] gives its elements their keys.
    List(Edge, Len),
    /// A map or a set. [`KeyedShape::element`] gives its entries their keys.
    Map(Edge, Len, MapKind),
    /// A byte, then one of two values. [`KeyedShape::element`] gives those their keys.
    Union(&'static Union),
    /// A quaternion of this shape, with this many bits for each of three components.
    Rotation(&'static Shape, u8),
    /// An array or a list with a bit for each element. [`KeyedShape::with`] gives it these keys.
    Masked(&'static Masked),
    /// This map or set, as words of this many bytes with a bit for each key, and then its values.
    MaskedMap(KeyedShape, u8),
    /// A derived type, after its length in bytes if there is a prefix.
    Derived(&'static Definition, Option<Repr>),
    /// A hand-written codec with its largest size, after its length if there is a prefix.
    Opaque(Option<usize>, Option<Repr>),
}

/// A member of a tuple or a derived struct.
#[derive(Clone, Copy)]
pub(super) struct Part {
    /// Its position among the members that are on the wire.
    #[cfg_attr(not(feature = "alloc"), expect(dead_code, reason = "only the registry reads it"))]
    pub(super) index: usize,
    pub(super) keyed: KeyedShape,
    pub(super) role: &'static Role,
}

impl KeyedShape {
    /// A type with no keys.
    pub const fn plain(shape: &'static Shape) -> Self {
        Self { shape, keys: Keys::PLAIN }
    }

    /// What it is written as, with the defaults of any aliases among its keys.
    pub const fn resolved(self) -> Self {
        match self.shape {
            Shape::Alias(alias) => {
                Self { shape: alias.shape, keys: self.keys.over(alias.defaults) }.resolved()
            }
            _ => self,
        }
    }

    /// The innermost element of nested arrays, or the type itself.
    pub const fn leaf(self) -> Self {
        Self { shape: self.shape.leaf(), keys: self.keys }
    }

    /// A part of this value that the same keys reach.
    pub const fn with(self, shape: &'static Shape) -> Self {
        Self { shape, keys: self.resolved().keys }
    }

    /// An element of this list.
    pub const fn element(self, shape: &'static Shape) -> Self {
        Self { shape, keys: self.resolved().keys.elements() }
    }

    /// How the outermost layer is written.
    pub const fn outermost(self) -> Outermost {
        let Self { shape, keys } = self.resolved();
        let frame = match keys.len {
            Some(Len::Prefix(repr)) => Some(repr),
            _ => None,
        };
        match *shape {
            Shape::Bool => Outermost::Bool,
            Shape::Int(int, _) => match keys.repr {
                Some(repr) => Outermost::Int(int, repr),
                None => Outermost::Int(int, Repr::Fixed(int)),
            },
            Shape::Float(bytes) => match (keys.scale, keys.repr) {
                (Some(scale), Some(repr)) => Outermost::Scaled(bytes, scale, repr),
                (Some(scale), None) => Outermost::Scaled(bytes, scale, Repr::Fixed(scale.range)),
                _ => Outermost::Float(bytes),
            },
            Shape::Seconds(parts) => match (keys.scale, keys.repr) {
                (Some(scale), Some(repr)) => Outermost::Scaled(8, scale, repr),
                _ => Outermost::Tuple(parts),
            },
            Shape::Text => Outermost::Text(keys.list_len()),
            Shape::Option(inner, false) if matches!(keys.len, Some(Len::Rest)) => {
                Outermost::Trailing(self.element(inner))
            }
            Shape::Option(inner, _) => Outermost::Option(self.with(inner)),
            Shape::Array(element, len) => Outermost::Array(self.with(element), len),
            Shape::Tuple(ref tuple) => Outermost::Tuple(tuple),
            Shape::Boxed(edge) => Outermost::Boxed(edge),
            Shape::List(edge) => Outermost::List(edge, keys.list_len()),
            Shape::Map(edge, kind) => Outermost::Map(edge, keys.list_len(), kind),
            Shape::Union(union) => Outermost::Union(union),
            Shape::Rotation(quaternion, bits) => Outermost::Rotation(quaternion, bits),
            Shape::Masked(masked) => Outermost::Masked(masked),
            Shape::MaskedMap(map, bytes) => Outermost::MaskedMap(self.with(map), bytes),
            Shape::Alias(_) => unreachable!(),
            Shape::Derived(definition) => Outermost::Derived(definition, frame),
            Shape::Opaque(max) => Outermost::Opaque(max, frame),
        }
    }

    /// The innermost element that a predicate with this path compares, unless the way there
    /// leads through a box, an alias or a hand-written codec.
    pub const fn member(self, path: &[&str]) -> Option<Self> {
        let [name, path @ ..] = path else {
            return Some(self.leaf().resolved());
        };
        match self.part(name) {
            Some(part) => part.keyed.member(path),
            None => None,
        }
    }

    /// Finds the member `name` of a tuple or a derived struct, looking through any arrays.
    pub(super) const fn part(self, name: &str) -> Option<Part> {
        let mut i = 0;
        match self.shape.leaf() {
            Shape::Tuple(Tuple { members, .. }) => {
                while i < members.len() {
                    if equal(members[i].0, name) {
                        let keyed = self.with(members[i].1);
                        return Some(Part { index: i, keyed, role: &Role::Always });
                    }
                    i += 1;
                }
            }
            Shape::Derived(Definition { body: Body::Struct(Record { fields, .. }), .. }) => {
                while i < fields.len() {
                    if equal(fields[i].name, name) {
                        return Some(Part {
                            index: i,
                            keyed: fields[i].slot.keyed,
                            role: &fields[i].slot.role,
                        });
                    }
                    i += 1;
                }
            }
            _ => {}
        }
        None
    }

    /// The keys of [`Self::member`].
    pub const fn member_keys(self, path: &[&str]) -> Keys {
        match self.member(path) {
            Some(member) => member.keys,
            None => Keys::PLAIN,
        }
    }
}

/// `==` on strings is not `const`.
const fn equal(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b) {
        if *x != *y {
            return false;
        }
        (a, b) = (a_rest, b_rest);
    }
    a.is_empty() && b.is_empty()
}
