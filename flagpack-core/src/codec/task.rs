//! Writing and reading a whole value, as tasks that can run on any output or input.

use core::marker::PhantomData;

use super::{CoderOf, Decode, Describe, Encode, Plain, Read, Write};
use crate::error::Name;
use crate::format::{Format, Little};
use crate::io::{Fail, Input, Output, ReadTask, Reader, WriteTask, Writer};
use crate::schema::KeyedShape;

/// The name that the path of an error in a `T` starts with. It is a constant of its own, since a
/// pointer into the schema would keep all of the schema in the program.
pub(crate) const fn root_name<T: Encode<C>, C>() -> Name {
    const { &CoderOf::<T, C>::SHAPE.name() }
}

/// Writes a value in its plain form.
pub(crate) struct WriteValue<'a, T, C = Plain>(&'a T, PhantomData<C>);

impl<'a, T, C> WriteValue<'a, T, C> {
    #[inline(always)]
    pub(crate) fn new(value: &'a T) -> Self {
        Self(value, PhantomData)
    }
}

impl<T: Encode<C>, C> WriteTask for WriteValue<'_, T, C> {
    const ROOT: Name = root_name::<T, C>();
    const SIZE_HINT: Option<usize> = KeyedShape::plain(CoderOf::<T, C>::SHAPE).size().max;

    #[inline(always)]
    fn write<O: Output>(&self, writer: &mut Writer<O>) -> Result<(), Fail> {
        CoderOf::<T, C>::write_inline(self.0, Little::NEW, writer)
    }
}

/// Reads a value in its plain form.
pub(crate) struct ReadValue<T, C = Plain>(PhantomData<(T, C)>);

impl<T, C> ReadValue<T, C> {
    pub(crate) const NEW: Self = Self(PhantomData);
}

impl<'de, T: Decode<'de, C>, C> ReadTask<'de> for ReadValue<T, C> {
    type Value = T;
    const ROOT: Name = root_name::<T, C>();

    #[inline(always)]
    fn read<I: Input<'de>>(&self, reader: &mut Reader<'de, I>) -> Result<T, Fail> {
        CoderOf::<T, C>::read_inline(Little::NEW, reader)
    }
}
