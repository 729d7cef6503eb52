//! What derived and hand-written types share. Each has an `encode` and a `decode` of its own, counts
//! as a level of nesting, and can be put in a window by a `len` on its field.

use core::marker::PhantomData;

use super::{Compare, Decode, Describe, Encode, NotAnArray, Read, ReadValue, Write, WriteValue};
use crate::error::Scope;
use crate::format::{Format, Little};
use crate::io::{Cursor, Event, Fail, Input, Output, Reader, Resume, Writer, window};
use crate::schema::Shape;

/// The coder of a type that implements `Encode<C>` itself. `Author` says whether the derive or a
/// user wrote that, which decides how the other jobs are done.
pub struct Level<C, Author>(PhantomData<(C, Author)>);

impl<C, Author> NotAnArray for Level<C, Author> {}

impl<T: Encode<C>, C, Author> Write<T> for Level<C, Author>
where
    Self: Describe<T> + Compare<T>,
{
    #[inline]
    fn write<F: Format, O: Output>(
        value: &T,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        if const { F::KEYS.len.is_some() } {
            window::write::<F, O>(&WriteValue::<T, C>::new(value), writer)
        } else {
            Self::write_inline(value, format, writer)
        }
    }

    #[inline(always)]
    fn write_inline<F: Format, O: Output>(
        value: &T,
        _: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        let Ok(outer) = writer.enter_level() else { return Err(Fail(())) };
        let result = value.encode(writer);
        writer.leave_level(outer, result.is_err());
        result
    }
}

impl<'de, T: Decode<'de, C>, C, Author> Read<'de, T> for Level<C, Author>
where
    Self: Describe<T> + Compare<T>,
{
    #[inline]
    fn read<F: Format, I: Input<'de>>(format: F, reader: &mut Reader<'de, I>) -> Result<T, Fail> {
        if const { F::KEYS.len.is_some() } {
            return window::read::<F, _, I>(&ReadValue::<T, C>::NEW, reader);
        }
        if const { !I::RESUMES } {
            return Self::read_inline(format, reader);
        }
        let (offset, levels_left) = (reader.offset(), *reader.levels_left());
        Self::read_inline(format, reader).inspect_err(|_| {
            reader.input.suspend(Resume {
                offset,
                steps_left: 1,
                levels_left,
                step: |reader| Self::read_inline(Little::NEW, reader).map(|_: T| false),
            });
        })
    }

    #[inline(always)]
    fn read_inline<F: Format, I: Input<'de>>(_: F, reader: &mut Reader<'de, I>) -> Result<T, Fail> {
        let Ok(outer) = enter::<T, Self, I>(reader) else { return Err(Fail(())) };
        let result = T::decode(reader);
        reader.leave_level(outer, result.is_err());
        result
    }
}

/// Enters a level in order to read a `T`, and tells `explain` which type it is.
#[inline(always)]
pub(crate) fn enter<'de, T, W: Describe<T>, I: Input<'de>>(
    reader: &mut Reader<'de, I>,
) -> Result<Option<Scope>, Fail> {
    let outer = reader.enter_level();
    if const { I::EXPLAINS } && outer.is_ok() {
        reader.explain(Event::Type(shape_by::<T, W>()));
    }
    outer
}

/// The shape that the coder `W` gives `T`, as a function, for a type that may contain itself.
pub(crate) fn shape_by<T, W: Describe<T>>() -> &'static Shape {
    W::SHAPE
}
