//! `Box`: its contents, charged to the allocation budget.

use alloc::boxed::Box;

use crate::cursor::Fail;
use crate::format::Format;
use crate::kind::Value;
use crate::schema::{Reach, Scale, Shape, Token};
use crate::sink::Sink;
use crate::source::Source;
use crate::wire::{Decode, Encode, shape_of};

#[inline]
pub(crate) fn build<'de, T, S: Source<'de>>(
    source: &mut S,
    contents: impl FnOnce(&mut S) -> Result<T, Fail>,
) -> Result<Box<T>, Fail> {
    source.charge(size_of::<T>())?;
    contents(source).map(Box::new)
}

impl<T: Encode<C>, C> Encode<C> for Box<T> {
    type Kind = Value;
    const SHAPE: &'static Shape = &Shape::Boxed(shape_of::<T, C>);
    const REACH: Reach = T::REACH.wrapped();

    encode_plainly!(C);

    #[inline]
    fn write_as<F: Format, S: Sink>(this: &Self, format: F, sink: &mut S) -> Result<(), Fail> {
        T::write_as(this, format, sink)
    }

    #[inline]
    fn same_as(this: &Self, other: &Self, scale: Option<Scale>) -> bool {
        T::same_as(this, other, scale)
    }

    fn reflect_to<V: FnMut(Token<'_>)>(this: &Self, visit: &mut V) {
        visit(Token::Heap(size_of::<T>()));
        T::reflect_to(this, visit);
    }
}

impl<'de, T: Decode<'de, C>, C> Decode<'de, C> for Box<T> {
    decode_plainly!('de, C);

    #[inline]
    fn read_as<F: Format, S: Source<'de>>(format: F, source: &mut S) -> Result<Self, Fail> {
        build(source, |source| T::read_as(format, source))
    }

    fn carry_over<S: Source<'de>>(
        this: &Self,
        scale: Option<Scale>,
        source: &mut S,
    ) -> Result<Self, Fail> {
        build(source, |source| T::carry_over(this, scale, source))
    }
}
