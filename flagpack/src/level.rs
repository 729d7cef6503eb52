//! Derived and hand-written types. Each is a level of nesting, and may have a length prefix.

use core::marker::PhantomData;

use crate::cause::Cause;
use crate::cursor::{Fail, ascend, descend};
use crate::format::Format;
use crate::length;
use crate::sink::{Count, Emit, Sink, Writer, check_end};
use crate::source::{Event, Parse, Resume, Source};
use crate::wire::{Decode, Encode};

/// Writes a value in its full form.
pub(crate) struct Whole<'a, T, C>(&'a T, PhantomData<C>);

impl<'a, T, C> Whole<'a, T, C> {
    #[inline(always)]
    pub(crate) fn new(value: &'a T) -> Self {
        Self(value, PhantomData)
    }
}

impl<T: Encode<C>, C> Emit for Whole<'_, T, C> {
    #[inline(always)]
    fn emit<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        if const { !T::SHAPE.is_level() } {
            return self.0.encode(sink);
        }
        let outer = descend(sink)?;
        let result = self.0.encode(sink);
        ascend(sink, outer, result.is_err());
        result
    }
}

/// Reads a value in its full form.
pub(crate) struct Full<C>(pub(crate) PhantomData<C>);

impl<'de, T: Decode<'de, C>, C> Parse<'de, T> for Full<C> {
    #[inline(always)]
    fn parse<S: Source<'de>>(&self, source: &mut S) -> Result<T, Fail> {
        if const { !T::SHAPE.is_level() } {
            return T::decode(source);
        }
        let outer = enter::<T, C, S>(source)?;
        let result = T::decode(source);
        ascend(source, outer, result.is_err());
        result
    }
}

/// Enters a level in order to read a `T`.
#[inline(always)]
pub(crate) fn enter<'de, T: Encode<C>, C, S: Source<'de>>(
    source: &mut S,
) -> Result<Option<crate::cursor::Frame>, Fail> {
    let outer = descend(source)?;
    if S::EXPLAINS {
        source.note(Event::Type(T::SHAPE));
    }
    Ok(outer)
}

/// Writes `value`, after its length if `F` has a prefix.
#[inline(always)]
pub(crate) fn write<F: Format, E: Emit, S: Sink>(value: &E, sink: &mut S) -> Result<(), Fail> {
    if const { F::SPEC.len.is_none() } {
        return value.emit(sink);
    }
    // A counting sink takes the prefix last. Measuring first would double the work at each level.
    if !S::COUNTS {
        match Writer::run(Count(0), *sink.levels(), value) {
            Ok(len) => length::write(F::NEW, len, sink)?,
            // Go on, so that the field at fault is named.
            Err(_) if S::TRACED => length::write(F::NEW, 0, sink)?,
            Err(fail) => return Err(fail),
        }
    }
    let (start, ended) = (sink.position(), sink.ended().take());
    value.emit(sink)?;
    check_end(sink)?;
    *sink.ended() = ended;
    if S::COUNTS {
        length::write(F::NEW, sink.position() - start, sink)?;
    }
    Ok(())
}

/// Runs `parse`, on as many bytes as the prefix says if `F` has one.
#[inline(always)]
pub(crate) fn read<'de, T, F: Format, S: Source<'de>>(
    parse: &impl Parse<'de, T>,
    source: &mut S,
) -> Result<T, Fail> {
    if const { F::SPEC.len.is_none() } {
        return parse.parse(source);
    }
    let len = length::read(F::NEW, source)?;
    let len = length::claim(len, 0, 1, source)?;
    source.within(len, |source| {
        let value = parse.parse(source)?;
        match source.remaining() {
            0 => Ok(value),
            extra => Err(source.fail(Cause::Trailing(extra))),
        }
    })
}

#[inline(always)]
pub(crate) fn read_whole<'de, T: Decode<'de, C>, C, F: Format, S: Source<'de>>(
    source: &mut S,
) -> Result<T, Fail> {
    if const { S::RESUMES && F::SPEC.len.is_none() } {
        let (position, levels) = (source.position(), *source.levels());
        let step =
            |source: &mut S| Parse::<T>::parse(&Full::<C>(PhantomData), source).map(|_| false);
        let result = Full::<C>(PhantomData).parse(source);
        return result.inspect_err(|_| source.suspend(Resume { position, left: 1, levels, step }));
    }
    read::<T, F, S>(&Full::<C>(PhantomData), source)
}

/// Copies a derived value with `copy`, as one level.
#[inline(always)]
pub fn carry_level<'de, T, S: Source<'de>>(
    source: &mut S,
    copy: impl FnOnce(&mut S) -> Result<T, Fail>,
) -> Result<T, Fail> {
    let outer = descend(source)?;
    let result = copy(source);
    ascend(source, outer, result.is_err());
    result
}
