//! An array with a bit for each element.

use core::hint::black_box;
use core::marker::PhantomData;

use super::{Held, Place, ReadSlot, Slot};
use crate::cursor::Fail;
use crate::delta::{DeltaSlot, ReadDeltaSlot};
use crate::kind::{Array, Packable};
use crate::schema::Role;
use crate::sink::Sink;
use crate::source::Source;
use crate::types::array;

/// Each element goes through the slot `M`.
pub struct Each<M>(PhantomData<M>);

/// Chooses the slot of a field with `bits`, by the kind of its type: `Each<M>` or `W`.
#[diagnostic::on_unimplemented(
    message = "`bits` needs an array, an unsigned integer or a derived enum",
    label = "this type cannot be spread over several bits",
    note = "use `bit = N` to say whether a value is present"
)]
pub trait Spread<M, W> {
    /// The slot.
    type Slot;
}

impl<M, W> Spread<M, W> for Array {
    type Slot = Each<M>;
}

impl<M, W> Spread<M, W> for Packable {
    type Slot = W;
}

/// Runs `step` on each index below `N`, until one fails.
///
/// The first few are spelled out, since the optimiser will not unroll a loop that can fail, and
/// each element should have a branch of its own to predict.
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

#[inline(always)]
fn gather<const N: usize>(bit: impl Fn(usize) -> u128) -> u128 {
    (0..N).fold(
        0,
        #[inline(always)]
        |bits, i| bits | bit(i) << i,
    )
}

/// Writes each element under its index.
#[inline(always)]
fn write_each<const N: usize, S: Sink>(
    sink: &mut S,
    mut write: impl FnMut(usize, &mut S) -> Result<(), Fail>,
) -> Result<(), Fail> {
    if const { S::TRACED } {
        return array::each(&[(); N], sink, |i, (), sink| write(i, sink));
    }
    unrolled::<N>(
        #[inline(always)]
        |i| write(i, sink),
    )
}

#[inline(always)]
fn nth<T, const N: usize>(array: Held<'_, [T; N]>, i: usize) -> Held<'_, T> {
    Held(&array.0[i], false)
}

impl<T, M: Slot<T>, const N: usize> Slot<[T; N]> for Each<M> {
    type Format = M::Format;
    const ROLE: Role = M::ROLE;
    const EACH: bool = true;

    #[inline(always)]
    fn bits(array: &[T; N]) -> u128 {
        gather::<N>(
            #[inline(always)]
            |i| M::bits(&array[i]),
        )
    }

    #[inline(always)]
    fn write<S: Sink>(
        array: Held<'_, [T; N]>,
        format: M::Format,
        mut place: Place<'_>,
        sink: &mut S,
    ) -> Result<(), Fail> {
        if !S::TRACED && M::are_blank(array.0) {
            return Ok(());
        }
        // Hides the elements that the test loaded. Kept for reuse, they would not fit in registers,
        // and the test would not be a vector one.
        let array = if const { size_of::<[T; N]>() > 32 } {
            Held(black_box(array.0), false)
        } else {
            array
        };
        write_each::<N, S>(
            sink,
            #[inline(always)]
            |i, sink| M::write(nth(array, i), format, place.nth(i), sink),
        )
    }

    #[inline(always)]
    fn same(a: Held<'_, [T; N]>, b: Held<'_, [T; N]>) -> bool {
        (0..N).all(
            #[inline(always)]
            |i| M::same(nth(a, i), nth(b, i)),
        )
    }
}

impl<'de, T, M: ReadSlot<'de, T>, const N: usize> ReadSlot<'de, [T; N]> for Each<M> {
    #[inline(always)]
    fn read<S: Source<'de>>(bits: u128, format: M::Format, source: &mut S) -> Result<[T; N], Fail> {
        if !S::TRACED && !source.is_strict() {
            if let Some(mut array) = array::filled::<T, N>(M::skipped) {
                if bits != 0 {
                    for (i, item) in array.iter_mut().enumerate() {
                        if bits >> i & 1 != 0 {
                            *item = M::read(1, format, source)?;
                        }
                    }
                }
                return Ok(array);
            }
        }
        array::build(
            M::skipped,
            source,
            #[inline(always)]
            |i, source| M::read(bits >> i & 1, format, source),
        )
    }

    #[inline(always)]
    fn carry<S: Source<'de>>(array: Held<'_, [T; N]>, source: &mut S) -> Result<[T; N], Fail> {
        array::build(
            M::skipped,
            source,
            #[inline(always)]
            |i, source| M::carry(nth(array, i), source),
        )
    }
}

impl<T, M: DeltaSlot<T, P>, P, const N: usize> DeltaSlot<[T; N], P> for Each<M> {
    #[inline(always)]
    fn delta_bits(base: Option<Held<'_, [T; N]>>, new: Held<'_, [T; N]>) -> u128 {
        gather::<N>(
            #[inline(always)]
            |i| M::delta_bits(base.map(|base| nth(base, i)), nth(new, i)),
        )
    }

    #[inline(always)]
    fn write_delta<S: Sink>(
        base: Option<Held<'_, [T; N]>>,
        new: Held<'_, [T; N]>,
        _: bool,
        format: M::Format,
        mut place: Place<'_>,
        sink: &mut S,
    ) -> Result<(), Fail> {
        write_each::<N, S>(
            sink,
            #[inline(always)]
            |i, sink| {
                M::write_delta(
                    base.map(|base| nth(base, i)),
                    nth(new, i),
                    false,
                    format,
                    place.nth(i),
                    sink,
                )
            },
        )
    }

    #[inline(always)]
    fn has_event(array: Held<'_, [T; N]>) -> bool {
        (0..N).any(
            #[inline(always)]
            |i| M::has_event(nth(array, i)),
        )
    }
}

impl<'de, T, M: ReadDeltaSlot<'de, T, P>, P, const N: usize> ReadDeltaSlot<'de, [T; N], P>
    for Each<M>
{
    #[inline(always)]
    fn read_delta<S: Source<'de>>(
        base: Option<Held<'_, [T; N]>>,
        bits: u128,
        format: M::Format,
        source: &mut S,
    ) -> Result<[T; N], Fail> {
        array::build(
            M::skipped,
            source,
            #[inline(always)]
            |i, source| M::read_delta(base.map(|base| nth(base, i)), bits >> i & 1, format, source),
        )
    }
}
