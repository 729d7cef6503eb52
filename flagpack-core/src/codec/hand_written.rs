//! The coder of a hand-written impl. All that flagpack knows of such a value is the bytes that it
//! writes, so it is compared, described and copied through those.

use core::marker::PhantomData;

use super::{
    Compare, Decode, Describe, Encode, NotAnArray, Read, ReadValue, RoundTrip, Write, WriteValue,
    level, root_name,
};
use crate::format::{Format, Keys};
use crate::io::{
    Cursor, End, Fail, Inherited, Input, Limits, Output, Reader, Replay, Source, TracedInput,
    Writer,
};
#[cfg(feature = "tokio")]
use crate::io::{Scanner, scan};
use crate::schema::{Shape, Token};

/// The coder of a hand-written impl of `Encode<C>`.
pub struct HandWritten<C>(PhantomData<C>);

impl<C> NotAnArray for HandWritten<C> {}

impl<T: Encode<C>, C> Write<T> for HandWritten<C> {
    #[inline(always)]
    fn write<F: Format, O: Output>(value: &T, _: F, writer: &mut Writer<O>) -> Result<(), Fail> {
        level::write::<T, C, F, O>(value, writer)
    }

    #[inline(always)]
    fn write_inline<F: Format, O: Output>(
        value: &T,
        _: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        level::write_contents::<T, C, O>(value, writer)
    }
}

impl<'de, T: Decode<'de, C>, C> Read<'de, T> for HandWritten<C> {
    #[inline(always)]
    fn read<F: Format, I: Input<'de>>(_: F, reader: &mut Reader<'de, I>) -> Result<T, Fail> {
        level::read::<T, C, Self, F, I>(reader)
    }

    #[inline(always)]
    fn read_inline<F: Format, I: Input<'de>>(_: F, reader: &mut Reader<'de, I>) -> Result<T, Fail> {
        level::read_contents::<T, C, Self, I>(reader)
    }

    #[cfg(feature = "tokio")]
    fn scan<F: Format>(_: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        scan::hand_written(reader, |reader| level::read::<T, C, Self, F, _>(reader).map(drop))
    }
}

/// The bytes of a value. Most fit in one piece, which is on the stack.
type Encoded<'a, 'value, T, C> = Replay<'a, WriteValue<'value, T, C>, 256>;

impl<T: Encode<C>, C> Describe<T> for HandWritten<C> {
    const SHAPE: &'static Shape = &Shape::Opaque(T::MAX_LEN);

    /// A value that cannot be written has no bytes to describe it.
    fn reflect<V: FnMut(Token<'_>)>(value: &T, visit: &mut V) {
        let task = WriteValue::new(value);
        let mut encoded = Encoded::<T, C>::new(&task, Inherited::DEFAULT);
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
    fn same(a: &T, b: &T, _: &Keys) -> bool {
        let (a, b) = (WriteValue::new(a), WriteValue::new(b));
        let mut a = Encoded::<T, C>::new(&a, Inherited::DEFAULT);
        let mut b = Encoded::<T, C>::new(&b, Inherited::DEFAULT);
        matches!((a.start(), b.start()), (Ok(a_len), Ok(b_len)) if a_len == b_len)
            && a.all_pieces(|offset, piece| piece == b.bytes_from(offset))
    }
}

impl<'de, T: Decode<'de, C>, C> RoundTrip<'de, T> for HandWritten<C> {
    fn round_trip<I: Input<'de>>(
        value: &T,
        _: &Keys,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        let task = WriteValue::new(value);
        let mut encoded = Encoded::<T, C>::new(&task, reader.inherited());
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
