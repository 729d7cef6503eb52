//! A shape with its keys, and which of the keys reach what.

use super::{Body, Definition, Edge, Int, Len, Record, Repr, Role, Scale, Shape, Spec, Tuple};

/// A type together with the `#[wire]` keys that reach it.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// The type.
    pub shape: &'static Shape,
    /// The keys. `spec.big` is the byte order of its numbers and prefixes, and `spec.max` the
    /// limit on a string, a list or a framed type.
    pub spec: Spec,
}

/// The outermost layer of a [`Form`], with its keys resolved.
#[derive(Clone, Copy, Debug)]
pub enum View {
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
    Option(Form),
    /// This many values.
    Array(Form, usize),
    /// Each member in turn. [`Form::with`] gives their forms.
    Tuple(&'static Tuple),
    /// The value in the box. [`Form::with`] gives its form.
    Boxed(Edge),
    /// A list. [`Form::element`] gives the form of its elements.
    List(Edge, Len),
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
    pub(super) form: Form,
    pub(super) role: &'static Role,
}

impl Form {
    /// A type with no keys.
    pub const fn plain(shape: &'static Shape) -> Self {
        Self { shape, spec: Spec::PLAIN }
    }

    /// A part of this value that the same keys reach.
    pub const fn with(self, shape: &'static Shape) -> Self {
        Self { shape, spec: self.spec }
    }

    /// An element of this list.
    pub const fn element(self, shape: &'static Shape) -> Self {
        Self { shape, spec: self.spec.elements() }
    }

    /// How the outermost layer is written.
    pub const fn view(self) -> View {
        let spec = self.spec;
        let frame = match spec.len {
            Some(Len::Prefix(repr)) => Some(repr),
            _ => None,
        };
        match *self.shape {
            Shape::Bool => View::Bool,
            Shape::Int(int) => match spec.repr {
                Some(repr) => View::Int(int, repr),
                None => View::Int(int, Repr::Fixed(int)),
            },
            Shape::Float(bytes) => match (spec.scale, spec.repr) {
                (Some(scale), Some(repr)) => View::Scaled(bytes, scale, repr),
                _ => View::Float(bytes),
            },
            Shape::Text => View::Text(spec.list_len()),
            Shape::Option(inner) => View::Option(self.with(inner)),
            Shape::Array(element, len) => View::Array(self.with(element), len),
            Shape::Tuple(ref tuple) => View::Tuple(tuple),
            Shape::Boxed(edge) => View::Boxed(edge),
            Shape::List(edge) => View::List(edge, spec.list_len()),
            Shape::Derived(definition) => View::Derived(definition, frame),
            Shape::Opaque(max) => View::Opaque(max, frame),
        }
    }

    /// The innermost element that a predicate with this path compares, unless the way there
    /// leads through a box or a hand-written codec.
    pub const fn member(self, path: &[&str]) -> Option<Self> {
        let [name, path @ ..] = path else {
            return Some(self.with(self.shape.leaf()));
        };
        match self.part(name) {
            Some(part) => part.form.member(path),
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
                        let form = self.with(members[i].1);
                        return Some(Part { index: i, form, role: &Role::Always });
                    }
                    i += 1;
                }
            }
            Shape::Derived(Definition { body: Body::Struct(Record { fields, .. }), .. }) => {
                while i < fields.len() {
                    if equal(fields[i].name, name) {
                        return Some(Part {
                            index: i,
                            form: fields[i].form,
                            role: &fields[i].role,
                        });
                    }
                    i += 1;
                }
            }
            _ => {}
        }
        None
    }

    /// The scale of [`Self::member`].
    pub const fn member_scale(self, path: &[&str]) -> Option<Scale> {
        match self.member(path) {
            Some(member) => member.spec.scale,
            None => None,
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
