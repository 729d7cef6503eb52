//! Arrays: each element in turn, with no length.

use super::list::suspend_elements;
use crate::cursor::{Fail, element, parts};
use crate::format::{Format, Len};
use crate::kind::Array;
use crate::schema::{Form, Reach, Scale, Shape, Token};
use crate::sink::Sink;
use crate::source::{Source, need};
use crate::wire::{Decode, Encode};

/// Runs `write` on each element, under its index.
#[inline(always)]
pub(crate) fn each<T, S: Sink, const N: usize>(
    array: &[T; N],
    sink: &mut S,
    mut write: impl FnMut(usize, &T, &mut S) -> Result<(), Fail>,
) -> Result<(), Fail> {
    parts(
        sink,
        #[inline(always)]
        |sink| {
            for (i, item) in array.iter().enumerate() {
                element(sink, i);
                write(i, item, sink)?;
            }
            Ok(())
        },
    )
}

/// Writes each element in the same format.
#[inline(always)]
pub(crate) fn write<T: Encode<C>, C, F: Format, S: Sink, const N: usize>(
    array: &[T; N],
    format: F,
    sink: &mut S,
) -> Result<(), Fail> {
    // One check of the room lets the compiler drop those of the elements.
    if const { !S::TRACED && numbers_size::<T, C, F, N>() > 0 } {
        sink.expect(const { numbers_size::<T, C, F, N>() })?;
    }
    each(
        array,
        sink,
        #[inline(always)]
        |_, item, sink| T::write_as(item, format, sink),
    )
}

/// Builds an array from `read` of each index. Safe Rust cannot leave elements unset, so they start
/// as a placeholder where the type has one, and otherwise as `None`.
#[inline(always)]
pub(crate) fn build<'de, T, S: Source<'de>, const N: usize>(
    placeholder: impl Fn() -> Option<T>,
    source: &mut S,
    mut read: impl FnMut(usize, &mut S) -> Result<T, Fail>,
) -> Result<[T; N], Fail> {
    parts(
        source,
        #[inline(always)]
        |source| {
            if let Some(mut array) = filled::<T, N>(placeholder) {
                for (i, item) in array.iter_mut().enumerate() {
                    element(source, i);
                    *item = read(i, source)?;
                }
                return Ok(array);
            }
            let mut array = [const { None }; N];
            for (i, item) in array.iter_mut().enumerate() {
                element(source, i);
                *item = Some(read(i, source)?);
            }
            Ok(array.map(|item| item.expect("the loop set every element")))
        },
    )
}

/// An array of what `element` gives, which is always `Some` or always `None`.
#[inline(always)]
pub(crate) fn filled<T, const N: usize>(element: impl Fn() -> Option<T>) -> Option<[T; N]> {
    element()?;
    Some(core::array::from_fn(
        #[inline(always)]
        |_| element().expect("it just gave one"),
    ))
}

/// The size of `N` numbers of a fixed width, or 0 for any other elements.
const fn numbers_size<T: Encode<C>, C, F: Format, const N: usize>() -> u64 {
    let size = Form { shape: T::SHAPE, spec: F::SPEC }.size();
    match (T::SHAPE, size.max) {
        (Shape::Int(_) | Shape::Float(_), Some(max)) if max == size.min => max as u64 * N as u64,
        _ => 0,
    }
}

impl<T: Encode<C>, C, const N: usize> Encode<C> for [T; N] {
    type Kind = Array;
    const SHAPE: &'static Shape = &Shape::Array(T::SHAPE, N);
    const REACH: Reach = T::REACH.wrapped();

    encode_plainly!(C);

    #[inline(always)]
    fn write_as<F: Format, S: Sink>(this: &Self, format: F, sink: &mut S) -> Result<(), Fail> {
        T::write_array(this, format, sink)
    }

    #[inline(always)]
    fn same_as(this: &Self, other: &Self, scale: Option<Scale>) -> bool {
        T::same_arrays(this, other, scale)
    }

    #[inline]
    fn reflect_to<V: FnMut(Token<'_>)>(this: &Self, visit: &mut V) {
        this.iter().for_each(|item| T::reflect_to(item, visit));
    }
}

impl<'de, T: Decode<'de, C>, C, const N: usize> Decode<'de, C> for [T; N] {
    decode_plainly!('de, C);

    #[inline(always)]
    fn read_as<F: Format, S: Source<'de>>(format: F, source: &mut S) -> Result<Self, Fail> {
        if const { numbers_size::<T, C, F, N>() > 0 } {
            need(source, const { numbers_size::<T, C, F, N>() })?;
        }
        build(
            T::placeholder,
            source,
            #[inline(always)]
            |i, source| {
                let position = source.position();
                let result = T::read_as(format, source);
                if const { S::RESUMES && !matches!(F::SPEC.len, Some(Len::Count)) }
                    && result.is_err()
                {
                    suspend_elements::<T, C, F, S>(position, N - i, false, source);
                }
                result
            },
        )
    }

    #[inline(always)]
    fn placeholder() -> Option<Self> {
        filled(T::placeholder)
    }

    #[inline(always)]
    fn carry_over<S: Source<'de>>(
        this: &Self,
        scale: Option<Scale>,
        source: &mut S,
    ) -> Result<Self, Fail> {
        build(
            T::placeholder,
            source,
            #[inline(always)]
            |i, source| T::carry_over(&this[i], scale, source),
        )
    }
}
