//! What the coders of derived and hand-written types share. Such a type has an `encode` and a
//! `decode` of its own, counts as a level of nesting, and can be put in a window by a `len`.

use super::{Decode, Describe, Encode, ReadValue, WriteValue};
use crate::error::Scope;
use crate::format::Format;
use crate::io::{Cursor, Event, Fail, Input, Output, Reader, Writer, window};
use crate::schema::Shape;

/// Above this many bytes, a value's copies on the stack of a debug build are worth avoiding.
pub(crate) const LARGE_VALUE: usize = 1024;

/// Writes `value`, after its length if `F` has a prefix.
#[inline]
pub(super) fn write<T: Encode<C>, C, F: Format, O: Output>(
    value: &T,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    if const { F::KEYS.len.is_some() } {
        window::write::<F, O>(&WriteValue::<T, C>::new(value), writer)
    } else {
        write_contents::<T, C, O>(value, writer)
    }
}

#[inline(always)]
pub(super) fn write_contents<T: Encode<C>, C, O: Output>(
    value: &T,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    let Ok(outer) = writer.enter_level() else { return Err(Fail(())) };
    let result = value.encode(writer);
    writer.leave_level(outer, matches!(result, Err(Fail(()))));
    result
}

/// Reads what [`write`] wrote. `W` is the coder of `T`.
#[inline]
pub(super) fn read<'de, T: Decode<'de, C>, C, W: Describe<T>, F: Format, I: Input<'de>>(
    reader: &mut Reader<'de, I>,
) -> Result<T, Fail> {
    if const { F::KEYS.len.is_some() } {
        window::read::<F, _, I>(&ReadValue::<T, C>::NEW, reader)
    } else {
        read_contents::<T, C, W, I>(reader)
    }
}

#[inline(always)]
pub(super) fn read_contents<'de, T: Decode<'de, C>, C, W: Describe<T>, I: Input<'de>>(
    reader: &mut Reader<'de, I>,
) -> Result<T, Fail> {
    read_in_level::<T, W, I>(
        reader,
        #[inline(always)]
        |reader| T::decode(reader),
    )
}

/// Leaves a level when it is dropped. A result can then go straight to the caller, where a debug
/// build would otherwise keep a copy of it on the stack in order to look at it first.
struct LeaveLevel<'a, 'de, I: Input<'de>> {
    reader: &'a mut Reader<'de, I>,
    outer: Option<Scope>,
}

impl<'de, I: Input<'de>> Drop for LeaveLevel<'_, 'de, I> {
    fn drop(&mut self) {
        let failed = self.reader.trail().is_some_and(|trail| trail.is_failing);
        self.reader.leave_level(self.outer, failed);
    }
}

/// Runs `read` one level further in.
#[inline(always)]
pub(crate) fn read_in_level<'de, T, W: Describe<T>, I: Input<'de>>(
    reader: &mut Reader<'de, I>,
    read: impl FnOnce(&mut Reader<'de, I>) -> Result<T, Fail>,
) -> Result<T, Fail> {
    let Ok(outer) = enter::<T, W, I>(reader) else { return Err(Fail(())) };
    // Only a derived type is sure to have failed if the trail says so.
    if const { size_of::<T>() > LARGE_VALUE && matches!(W::SHAPE, Shape::Derived(_)) } {
        let leave = LeaveLevel { reader, outer };
        return read(leave.reader);
    }
    let result = read(reader);
    reader.leave_level(outer, matches!(result, Err(Fail(()))));
    result
}

/// Enters a level in order to read a `T`, and tells `explain` which type it is.
#[inline(always)]
fn enter<'de, T, W: Describe<T>, I: Input<'de>>(
    reader: &mut Reader<'de, I>,
) -> Result<Option<Scope>, Fail> {
    if const { !I::EXPLAINS } {
        return reader.enter_level();
    }
    reader.enter_level().inspect(|_| reader.explain(Event::Type(shape_by::<T, W>())))
}

/// The shape that the coder `W` gives `T`, as a function, for a type that may contain itself.
pub(crate) fn shape_by<T, W: Describe<T>>() -> &'static Shape {
    W::SHAPE
}
