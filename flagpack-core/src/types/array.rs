//! Arrays: each element in turn, with no length.

use core::marker::PhantomData;

use super::placeholder::{Repeat, Times};
use crate::codec::{CoderOf, Compare, Decode, Describe, Encode, Leaves, Read, RoundTrip, Write};
use crate::format::{Format, Keys};
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Cursor, Fail, Input, Output, Reader, Writer};
use crate::schema::{KeyTargets, KeyedShape, Outermost, Shape, Token};

/// The coder of an array whose elements have the coder `W`.
pub struct ArrayOf<W>(PhantomData<W>);

impl<T: Encode<C>, C, const N: usize> Encode<C> for [T; N] {
    encode_with!(ArrayOf<CoderOf<T, C>>);
}

impl<'de, T: Decode<'de, C>, C, const N: usize> Decode<'de, C> for [T; N] {
    decode_with_coder!('de, C);
}

container!([T, const N: usize] [T; N], T => ArrayOf<W>);

/// Runs `write` on each element, with its index in the path of any error.
#[inline(always)]
pub(crate) fn write_each<T, O: Output, const N: usize>(
    array: &[T; N],
    writer: &mut Writer<O>,
    mut write: impl FnMut(usize, &T, &mut Writer<O>) -> Result<(), Fail>,
) -> Result<(), Fail> {
    writer.with_parts(
        #[inline(always)]
        |writer| {
            for (i, item) in array.iter().enumerate() {
                writer.start_element(i);
                write(i, item, writer)?;
            }
            Ok(())
        },
    )
}

/// Writes each element in the same format.
#[inline(always)]
pub(crate) fn write_elements<T, W: Write<T>, F: Format, O: Output, const N: usize>(
    array: &[T; N],
    format: F,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    // One check of the room lets the optimiser drop those of the elements.
    if !writer.has_room(const { size_of_numbers::<T, W, F, N>() }) {
        return Err(Fail(()));
    }
    write_each(
        array,
        writer,
        #[inline(always)]
        |_, item, writer| W::write(item, format, writer),
    )
}

/// Builds an array by running `read` on each index. Safe Rust cannot leave elements unset, so they
/// start as `placeholders` where the type has them.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_each<'de, T, I: Input<'de>, const N: usize>(
    placeholders: impl FnOnce() -> Result<[T; N], Fail>,
    reader: &mut Reader<'de, I>,
    mut read: impl FnMut(usize, &mut Reader<'de, I>) -> Result<T, Fail>,
) -> Result<[T; N], Fail> {
    let mut array = placeholders();
    let Ok(items) = &mut array else { return read_without_placeholders(reader, read) };
    overwrite(
        items,
        reader,
        #[inline(always)]
        |i, item, reader| read(i, reader).map(|read| *item = read),
    )?;
    array
}

/// Builds an array by way of an array of options.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_without_placeholders<'de, T, I: Input<'de>, const N: usize>(
    reader: &mut Reader<'de, I>,
    mut read: impl FnMut(usize, &mut Reader<'de, I>) -> Result<T, Fail>,
) -> Result<[T; N], Fail> {
    let mut array = [const { None }; N];
    overwrite(
        &mut array,
        reader,
        #[inline(always)]
        |i, item, reader| read(i, reader).map(|read| *item = Some(read)),
    )?;
    Ok(core::array::from_fn(|i| array[i].take().expect("the loop set every element")))
}

/// Runs `read` on each element, with its index in the path of any error.
#[inline(always)]
fn overwrite<'de, T, I: Input<'de>, const N: usize>(
    array: &mut [T; N],
    reader: &mut Reader<'de, I>,
    mut read: impl FnMut(usize, &mut T, &mut Reader<'de, I>) -> Result<(), Fail>,
) -> Result<(), Fail> {
    reader.with_parts(
        #[inline(always)]
        |reader| {
            // An iterator would be several calls for each element in a debug build.
            let mut i = 0;
            while i < N {
                reader.start_element(i);
                let Ok(()) = read(i, &mut array[i], reader) else { return Err(Fail(())) };
                i += 1;
            }
            Ok(())
        },
    )
}

/// An array of what `element` returns, which must be always `Some`, or always `None` for a failure.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn filled<T, const N: usize>(element: impl Fn() -> Option<T>) -> Result<[T; N], Fail> {
    element().ok_or(Fail(()))?;
    Ok(core::array::from_fn(
        #[inline(always)]
        |_| element().expect("it returned `Some` before"),
    ))
}

/// The bytes that `N` numbers of a fixed width take, or 0 for any other elements.
const fn size_of_numbers<T, W: Describe<T>, F: Format, const N: usize>() -> u64 {
    let keyed = KeyedShape { shape: W::SHAPE, keys: F::KEYS };
    let size = keyed.size();
    match (keyed.outermost(), size.max) {
        (Outermost::Int(..) | Outermost::Float(_) | Outermost::Scaled(..), Some(max))
            if max == size.min =>
        {
            max as u64 * N as u64
        }
        _ => 0,
    }
}

impl<T, W: Describe<T>, const N: usize> Describe<[T; N]> for ArrayOf<W> {
    const SHAPE: &'static Shape = &Shape::Array(W::SHAPE, N);
    const KEY_TARGETS: KeyTargets = W::KEY_TARGETS.wrapped();
    const UNSTATED_ORDER: bool = W::UNSTATED_ORDER;

    #[inline]
    fn reflect<V: FnMut(Token<'_>)>(array: &[T; N], visit: &mut V) {
        array.iter().for_each(|item| W::reflect(item, visit));
    }
}

impl<T, W: Compare<T>, const N: usize> Compare<[T; N]> for ArrayOf<W> {
    #[inline(always)]
    fn same(a: &[T; N], b: &[T; N], keys: &Keys) -> bool {
        W::same_arrays(a, b, keys)
    }
}

impl<T, W: Leaves<T>, const N: usize> Leaves<[T; N]> for ArrayOf<W> {
    type Leaf = W::Leaf;
    type LeafCoder = W::LeafCoder;
    type Element = T;
    type ElementCoder = W;

    #[inline(always)]
    fn any_leaf(array: &[T; N], test: impl Fn(&Self::Leaf) -> bool + Copy) -> bool {
        // No early exit, so that the comparisons become one vector operation.
        let mut any = false;
        for element in array {
            any |= W::any_leaf(element, test);
        }
        any
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn repeat_leaf(leaf: impl Fn() -> Self::Leaf + Copy) -> [T; N] {
        core::array::from_fn(
            #[inline(always)]
            |_| W::repeat_leaf(leaf),
        )
    }
}

impl<T, W: Write<T>, const N: usize> Write<[T; N]> for ArrayOf<W> {
    #[inline(always)]
    fn write<F: Format, O: Output>(
        array: &[T; N],
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        W::write_array(array, format, writer)
    }
}

/// Reads each element over the one that is there.
#[inline(always)]
pub(crate) fn read_elements_into<
    'de,
    T,
    W: Read<'de, T>,
    F: Format,
    I: Input<'de>,
    const N: usize,
>(
    array: &mut [T; N],
    format: F,
    reader: &mut Reader<'de, I>,
) -> Result<(), Fail> {
    overwrite(
        array,
        reader,
        #[inline(always)]
        |_, item, reader| W::read_into(item, format, reader),
    )
}

impl<'de, T, W: Read<'de, T>, const N: usize> Read<'de, [T; N]> for ArrayOf<W> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<F: Format, I: Input<'de>>(
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<[T; N], Fail> {
        let mut array = W::placeholder::<Times<N>>();
        let Ok(items) = &mut array else {
            reader.require(const { size_of_numbers::<T, W, F, N>() })?;
            return read_without_placeholders(reader, |_, reader| W::read(format, reader));
        };
        let Ok(()) = Self::read_into(items, format, reader) else { return Err(Fail(())) };
        array
    }

    #[inline(always)]
    fn read_into<F: Format, I: Input<'de>>(
        array: &mut [T; N],
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<(), Fail> {
        if const { size_of_numbers::<T, W, F, N>() > 0 } {
            let Ok(()) = reader.require(const { size_of_numbers::<T, W, F, N>() }) else {
                return Err(Fail(()));
            };
        }
        W::read_array_into(array, format, reader)
    }

    #[inline(always)]
    fn placeholder<R: Repeat<[T; N]>>() -> Result<R::Output, Fail> {
        W::placeholder::<Times<N, R>>()
    }

    #[cfg(feature = "tokio")]
    fn scan<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        let size = const { size_of_numbers::<T, W, F, N>() };
        if size == 0 {
            return super::scan_list::array::<T, W, F>(format, N, reader);
        }
        crate::io::scan::once(reader, &|reader| {
            reader.require(size)?;
            (0..N).try_for_each(|_| W::scan(format, reader))
        })
    }
}

impl<'de, T, W: Read<'de, T> + RoundTrip<'de, T>, const N: usize> RoundTrip<'de, [T; N]>
    for ArrayOf<W>
{
    #[inline(always)]
    fn round_trip<I: Input<'de>>(
        array: &[T; N],
        keys: &Keys,
        reader: &mut Reader<'de, I>,
    ) -> Result<[T; N], Fail> {
        read_each(
            W::placeholder::<Times<N>>,
            reader,
            #[inline(always)]
            |i, reader| W::round_trip(&array[i], keys, reader),
        )
    }
}
