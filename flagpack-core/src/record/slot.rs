//! The traits of a slot.

use super::{FieldContext, Group, IntoContext, Visitor};
use crate::codec::Describe;
use crate::format::Format;
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Cursor, Fail, Input, Output, Reader, Writer};
use crate::schema::{Field, KeyedShape, Role, SlotShape};

/// Writes a field of type `T`.
///
/// Generated code calls the functions that end in `_field`. A debug build does not inline those,
/// because it would give each inlined copy stack of its own, and a recursive type could then run
/// out of stack within `max_depth`.
///
/// The functions that end in `_outlined` are never inlined, so all fields with the same type and
/// keys share one copy. The traced run uses them, and so does a large enum, to keep its build
/// short.
pub trait Slot<T>: Sized {
    /// The field's `#[wire]` keys.
    type Format: Format;

    /// The coder of the field's type.
    type Coder: Describe<T>;

    /// What its bits mean.
    const ROLE: Role;

    /// Whether `ROLE` applies to each element of an array.
    const EACH: bool = false;

    /// The field's schema. The derive fills in what a slot does not know, such as its name.
    const FIELD: Field = Field::new(
        const {
            &SlotShape::new(
                KeyedShape { shape: Self::Coder::SHAPE, keys: Self::Format::KEYS },
                Self::Coder::KEY_TARGETS,
                Self::EACH,
                Self::ROLE,
            )
        },
    );

    /// The bits that the value sets, from bit 0 up. Another field may set a shared bit for it.
    fn bits(value: &T) -> u128;

    /// Whether a round trip would leave both values the same.
    fn same(base: &T, new: &T, group: Group) -> bool;

    /// Hands both values to `visitor`.
    #[inline(always)]
    fn visit<V: Visitor>(base: &T, new: &T, group: Group, visitor: &mut V) -> bool {
        visitor.field::<T, Self>(base, new, group)
    }

    /// Checks the value, adds its bits to `word`, and writes its payload.
    fn write<O: Output>(
        value: &T,
        field: FieldContext<Self::Format>,
        word: &mut u128,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail>;

    /// [`write`](Self::write), with the field's name in the path of any error.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_field<O: Output>(
        value: &T,
        field: impl IntoContext<Self::Format>,
        word: &mut u128,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        if const { O::TRACED } {
            Self::write_outlined(value, field, word, writer)
        } else {
            Self::write(value, field.into_context(), word, writer)
        }
    }

    /// [`write_field`](Self::write_field), as a real call.
    #[inline(never)]
    fn write_outlined<O: Output>(
        value: &T,
        field: impl IntoContext<Self::Format>,
        word: &mut u128,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        let field = field.into_context();
        writer.start_field(field.name);
        Self::write(value, field, word, writer)
    }

    /// A quick test of a whole array: true if no element sets a bit or needs a check.
    #[inline(always)]
    fn are_all_absent<const LEN: usize>(_values: &[T; LEN]) -> bool {
        false
    }

    /// Whether the encoder would send this value as it is, and neither refuse nor drop it.
    #[inline(always)]
    fn is_canonical(_value: &T, _group: Group) -> bool {
        true
    }
}

/// Reads a field of type `T`.
pub trait ReadSlot<'de, T>: Slot<T> {
    /// Reads the field, whose bits are in `word`.
    fn read<I: Input<'de>>(
        field: FieldContext<Self::Format>,
        word: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail>;

    /// What the value would be after it was encoded and decoded.
    fn round_trip<I: Input<'de>>(
        value: &T,
        group: Group,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail>;

    /// [`read`](Self::read), with the field's name in the path of any error.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_field<I: Input<'de>>(
        field: impl IntoContext<Self::Format>,
        word: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        if const { I::TRACED } {
            Self::read_outlined(field, word, reader)
        } else {
            Self::read(field.into_context(), word, reader)
        }
    }

    /// [`read_field`](Self::read_field), as a real call.
    #[inline(never)]
    fn read_outlined<I: Input<'de>>(
        field: impl IntoContext<Self::Format>,
        word: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        let field = field.into_context();
        reader.start_field(field.name);
        Self::read(field, word, reader)
    }

    /// [`round_trip`](Self::round_trip), with the field's name in the path of any error.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn round_trip_field<I: Input<'de>>(
        value: &T,
        field: impl IntoContext<Self::Format>,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        let field = field.into_context();
        reader.start_field(field.name);
        Self::round_trip(value, field.group, reader)
    }

    /// The value that a clear bit stands for, if making it costs nothing and needs no check.
    #[inline(always)]
    fn cheap_absent() -> Option<T> {
        None
    }

    /// Passes over the field in a stream. See `Read::scan`. Like the traced run, it is never
    /// inlined.
    #[cfg(feature = "tokio")]
    #[inline(never)]
    fn scan_field(
        field: impl IntoContext<Self::Format>,
        word: u128,
        reader: &mut Scanner<'de, '_>,
    ) -> Result<(), Fail> {
        Self::read(field.into_context(), word, reader).map(drop)
    }
}
