//! The coder of a hand-written impl. All that flagpack knows of such a value is the bytes that it
//! writes, so it is compared, described and copied through those.

use super::level::Level;
use super::{Compare, Decode, Describe, Encode, ReadValue, RoundTrip, WriteValue, root_name};
use crate::format::Scale;
use crate::io::{
    Cursor, DEFAULT_DEPTH, End, Fail, Input, Limits, Reader, Replay, Source, TracedInput,
};
use crate::schema::{KeyTargets, Shape, Token};

/// The coder of a hand-written impl of `Encode<C>`.
pub type HandWritten<C> = Level<C, ByHand>;

/// Says that a user wrote the impls.
pub enum ByHand {}

/// The bytes of a value. Most fit in one piece, which is on the stack.
type Encoded<'a, 'value, T, C> = Replay<'a, WriteValue<'value, T, C>, 256>;

impl<T: Encode<C>, C> Describe<T> for HandWritten<C> {
    const SHAPE: &'static Shape = &Shape::Opaque(T::MAX_LEN);
    const KEY_TARGETS: KeyTargets = KeyTargets::LEVEL;

    /// A value that cannot be written has no bytes to describe it.
    fn reflect<V: FnMut(Token<'_>)>(value: &T, visit: &mut V) {
        let task = WriteValue::new(value);
        let mut encoded = Encoded::<T, C>::new(&task, DEFAULT_DEPTH);
        if encoded.start().is_ok() {
            encoded.all_pieces(|_, piece| {
                visit(Token::Bytes(piece));
                true
            });
        }
    }
}

impl<T: Encode<C>, C> Compare<T> for HandWritten<C> {
    /// A value that cannot be written differs from all others, so it is sent and its error is seen.
    #[inline]
    fn same(a: &T, b: &T, _: Option<Scale>) -> bool {
        let (a, b) = (WriteValue::new(a), WriteValue::new(b));
        let mut a = Encoded::<T, C>::new(&a, DEFAULT_DEPTH);
        let mut b = Encoded::<T, C>::new(&b, DEFAULT_DEPTH);
        matches!((a.start(), b.start()), (Ok(a_len), Ok(b_len)) if a_len == b_len)
            && a.all_pieces(|offset, piece| piece == b.bytes_from(offset))
    }
}

impl<'de, T: Decode<'de, C>, C> RoundTrip<'de, T> for HandWritten<C> {
    fn round_trip<I: Input<'de>>(
        value: &T,
        _: Option<Scale>,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        let task = WriteValue::new(value);
        let mut encoded = Encoded::<T, C>::new(&task, DEFAULT_DEPTH);
        let Ok(len) = encoded.start() else {
            return Err(reader.invalid("the baseline's value cannot be encoded"));
        };
        let limits = Limits { end: End::Window, ..reader.limits };
        let mut replay = Reader::<TracedInput<'_, '_, false>>::traced(
            &mut encoded,
            len,
            limits,
            root_name::<T, C>(),
        );
        let result = replay.run(&ReadValue::<T, C>::NEW);
        reader.limits.budget = replay.limits.budget;
        result.map_err(|error| reader.fail(error.cause))
    }
}
