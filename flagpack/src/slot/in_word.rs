//! An unsigned integer, or the tag of an enum, held in the word itself.

use super::{Held, Place, ReadSlot, Slot};
use crate::cause::Cause;
use crate::cursor::{Fail, ascend, descend};
use crate::delta::{DeltaSlot, ReadDeltaSlot};
use crate::format::Little;
use crate::level;
use crate::schema::{Role, Token};
use crate::sink::Sink;
use crate::source::{Source, show};
use crate::wire::{Decode, Encode, Plain};

/// Held in `WIDTH` bits.
pub struct InWord<const WIDTH: u32>;

impl<const WIDTH: u32> InWord<WIDTH> {
    const MASK: u128 = u128::MAX >> (128 - WIDTH);
}

impl<T: Encode, const WIDTH: u32> Slot<T> for InWord<WIDTH> {
    type Format = Little;
    const ROLE: Role = Role::InWord;

    #[inline(always)]
    fn bits(value: &T) -> u128 {
        T::to_word(value) & Self::MASK
    }

    #[inline(always)]
    fn write<S: Sink>(
        Held(value, _): Held<'_, T>,
        _: Little,
        place: Place<'_>,
        sink: &mut S,
    ) -> Result<(), Fail> {
        let bits = T::to_word(value);
        if bits > Self::MASK {
            return Err(sink.fail_in_word(Cause::WordRange(WIDTH)));
        }
        place.set(bits);
        if const { !T::SHAPE.is_level() } {
            return Ok(());
        }
        sink.point_at_word();
        let outer = descend(sink)?;
        let result = T::write_body(value, sink);
        ascend(sink, outer, result.is_err());
        result
    }

    #[inline(always)]
    fn same(a: Held<'_, T>, b: Held<'_, T>) -> bool {
        T::same_as(a.0, b.0, None)
    }
}

impl<'de, T: Decode<'de>, const WIDTH: u32> ReadSlot<'de, T> for InWord<WIDTH> {
    #[inline(always)]
    fn read<S: Source<'de>>(bits: u128, _: Little, source: &mut S) -> Result<T, Fail> {
        if const { !T::SHAPE.is_level() } {
            return T::from_word(bits, source);
        }
        source.point_at_word();
        let outer = level::enter::<T, Plain, S>(source)?;
        show(source, Token::Tag(bits as i128));
        let result = T::from_word(bits, source);
        ascend(source, outer, result.is_err());
        result
    }

    #[inline(always)]
    fn carry<S: Source<'de>>(value: Held<'_, T>, source: &mut S) -> Result<T, Fail> {
        T::carry_over(value.0, None, source)
    }
}

impl<T: Encode, P, const WIDTH: u32> DeltaSlot<T, P> for InWord<WIDTH> {}

impl<'de, T: Decode<'de>, P, const WIDTH: u32> ReadDeltaSlot<'de, T, P> for InWord<WIDTH> {}
