//! The slot of an array with a bit for each element.

use core::hint::black_box;
use core::marker::PhantomData;

#[cfg(feature = "tokio")]
use super::IntoContext;
use super::{FieldContext, Group, ReadSlot, Slot};
use crate::codec::{NotAnArray, WriteBits};
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Fail, Input, Output, Reader, Source, Writer};
use crate::schema::Role;
use crate::types::array::{self, ArrayOf};

/// Each element goes through the slot `M`.
pub struct Each<M>(PhantomData<M>);

/// Lets the coder of a `T` choose the slot for `bits`, since the derive cannot see what `T` is.
#[diagnostic::on_unimplemented(
    message = "`bits` needs an array, a vector, a number or a derived enum",
    label = "this type cannot be spread over several bits",
    note = "use `bit = N` to say whether a value is present"
)]
pub trait Spread<T, ElementSlot, WordSlot> {
    /// `Each<ElementSlot>` for an array, and `WordSlot` for a value that lives in the word.
    type Slot;
}

impl<T, W, ElementSlot, WordSlot, const N: usize> Spread<[T; N], ElementSlot, WordSlot>
    for ArrayOf<W>
{
    type Slot = Each<ElementSlot>;
}

impl<T, W: NotAnArray + WriteBits<T>, ElementSlot, WordSlot> Spread<T, ElementSlot, WordSlot>
    for W
{
    type Slot = WordSlot;
}

/// Runs `step` on each index below `N`, until one fails.
///
/// A short array is unrolled by hand. The optimiser will not unroll a loop that can fail, and the
/// processor predicts better when each element has a branch of its own.
#[inline(always)]
fn unrolled<const N: usize>(mut step: impl FnMut(usize) -> Result<(), Fail>) -> Result<(), Fail> {
    macro_rules! steps {
        ($($i:literal)*) => {$(
            if const { $i < N && N <= 8 } && step($i).is_err() {
                return Err(Fail(()));
            }
        )*};
    }
    steps!(0 1 2 3 4 5 6 7);
    if const { N > 8 } {
        for i in 0..N {
            step(i)?;
        }
    }
    Ok(())
}

/// The number whose bit `i` is `bit(i)`.
#[inline(always)]
pub(crate) fn gather_bits<const N: usize>(bit: impl Fn(usize) -> u128) -> u128 {
    (0..N).fold(
        0,
        #[inline(always)]
        |bits, i| bits | bit(i) << i,
    )
}

/// Runs `write` on each index, which goes in the path of any error.
#[inline(always)]
pub(crate) fn write_each<const N: usize, O: Output>(
    writer: &mut Writer<O>,
    mut write: impl FnMut(usize, &mut Writer<O>) -> Result<(), Fail>,
) -> Result<(), Fail> {
    if const { O::TRACED } {
        return array::write_each(&[(); N], writer, |i, (), writer| write(i, writer));
    }
    unrolled::<N>(
        #[inline(always)]
        |i| write(i, writer),
    )
}

impl<T, M: Slot<T>, const N: usize> Slot<[T; N]> for Each<M> {
    type Format = M::Format;
    type Coder = ArrayOf<M::Coder>;
    const ROLE: Role = M::ROLE;
    const EACH: bool = true;

    #[inline(always)]
    fn bits(array: &[T; N]) -> u128 {
        if M::are_all_absent(array) {
            return 0;
        }
        // As in `write`.
        let array = if const { size_of::<[T; N]>() > 32 } { black_box(array) } else { array };
        gather_bits::<N>(
            #[inline(always)]
            |i| M::bits(&array[i]),
        )
    }

    #[inline(always)]
    fn same(base: &[T; N], new: &[T; N], _: Group) -> bool {
        (0..N).all(
            #[inline(always)]
            |i| M::same(&base[i], &new[i], Group::NONE),
        )
    }

    #[inline(always)]
    fn write<O: Output>(
        array: &[T; N],
        field: FieldContext<M::Format>,
        word: &mut u128,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        if const { !O::TRACED } && M::are_all_absent(array) {
            return Ok(());
        }
        // Without `black_box` the optimiser keeps each element that the test above loaded, for use
        // below. They do not fit in registers, and the test is no longer one vector operation.
        let array = if const { size_of::<[T; N]>() > 32 } { black_box(array) } else { array };
        write_each::<N, O>(
            writer,
            #[inline(always)]
            |i, writer| M::write(&array[i], field.of_element(i), word, writer),
        )
    }
}

impl<'de, T, M: ReadSlot<'de, T>, const N: usize> ReadSlot<'de, [T; N]> for Each<M> {
    #[inline(always)]
    fn read<I: Input<'de>>(
        field: FieldContext<M::Format>,
        word: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<[T; N], Fail> {
        // Start from all absent where that is cheap, and visit only the bits that are set.
        if const { !I::TRACED } && !reader.is_strict() {
            if let Ok(mut array) = array::filled::<T, N>(M::cheap_absent) {
                let bits = field.bits(word, N as u32);
                if bits != 0 {
                    for (i, item) in array.iter_mut().enumerate() {
                        if bits >> i & 1 != 0 {
                            *item = M::read(field, u128::MAX, reader)?;
                        }
                    }
                }
                return Ok(array);
            }
        }
        array::read_each(
            || array::filled(M::cheap_absent),
            reader,
            #[inline(always)]
            |i, reader| M::read(field.of_element(i), word, reader),
        )
    }

    #[inline(always)]
    fn round_trip<I: Input<'de>>(
        array: &[T; N],
        _: Group,
        reader: &mut Reader<'de, I>,
    ) -> Result<[T; N], Fail> {
        array::read_each(
            || array::filled(M::cheap_absent),
            reader,
            #[inline(always)]
            |i, reader| M::round_trip(&array[i], Group::NONE, reader),
        )
    }

    #[cfg(feature = "tokio")]
    #[inline(never)]
    fn scan_field(
        field: impl IntoContext<M::Format>,
        word: u128,
        reader: &mut Scanner<'de, '_>,
    ) -> Result<(), Fail> {
        let field = field.into_context();
        (0..N).try_for_each(|i| M::scan_field(field.of_element(i), word, reader))
    }
}
