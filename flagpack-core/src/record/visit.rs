//! The jobs that look at each field of a derived value, and neither write nor read.
//!
//! They share one generated function, since each that the derive emits adds to every user's build.

use super::{Group, Slot};
use crate::codec::Describe;
use crate::schema::Token;

/// A derived struct or enum.
pub trait Fields {
    /// Hands `visitor` each field of `new` beside the same field of `base`, for as long as it
    /// returns true. It is false at once if they are different variants.
    fn visit<V: Visitor>(base: &Self, new: &Self, visitor: &mut V) -> bool;
}

/// A job that is done on each field.
pub trait Visitor {
    /// Does it on a field whose slot is `S`, and returns whether to go on.
    fn field<T, S: Slot<T>>(&mut self, base: &T, new: &T, group: Group) -> bool;
}

/// See `Compare::same`.
#[inline(always)]
pub fn same_fields<T: Fields>(base: &T, new: &T) -> bool {
    T::visit(base, new, &mut Same)
}

struct Same;

impl Visitor for Same {
    #[inline(always)]
    fn field<T, S: Slot<T>>(&mut self, base: &T, new: &T, group: Group) -> bool {
        S::same(base, new, group)
    }
}

/// See [`Describe::reflect`].
#[inline]
pub fn reflect_fields<T: Fields, V: FnMut(Token<'_>)>(value: &T, visit: &mut V) {
    T::visit(value, value, &mut Reflect(visit));
}

struct Reflect<'a, V>(&'a mut V);

impl<V: FnMut(Token<'_>)> Visitor for Reflect<'_, V> {
    #[inline]
    fn field<T, S: Slot<T>>(&mut self, _: &T, value: &T, _: Group) -> bool {
        S::Coder::reflect(value, self.0);
        true
    }
}
