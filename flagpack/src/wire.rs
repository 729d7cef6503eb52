//! The wire traits.
//!
//! Each has one method that users write. The hidden ones are how built-in types take part in
//! `#[wire]` and `#[flag]` keys; their defaults are right for any type that writes its own
//! contents. None takes `self`, so none can shadow a method of the user's.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use crate::cause::Cause;
use crate::cursor::Fail;
use crate::format::Format;
use crate::kind::Kind;
use crate::level::{self, Whole};
use crate::path::Name;
use crate::replay;
use crate::schema::{Reach, Scale, Shape, Token};
use crate::sink::Sink;
use crate::source::Source;
use crate::types::{array, list};

/// The codec of a field that has no `#[wire(with = …)]`.
#[derive(Debug)]
pub enum Plain {}

/// A type that can be written. `C` is the codec that `#[wire(with = C)]` selects.
///
/// Derive it with [`FlagPack`](macro@crate::FlagPack), or write it by hand together with [`Decode`]:
///
/// ```
/// use flagpack::{Decode, Encode, Fail, Sink, Source, Value};
///
/// /// 0 to 99 as two decimal digits in one byte.
/// #[derive(Debug, PartialEq)]
/// struct Bcd(u8);
///
/// impl Encode for Bcd {
///     type Kind = Value;
///     const MAX_LEN: Option<usize> = Some(1);
///
///     fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
///         if self.0 > 99 {
///             return Err(sink.invalid("more than two digits"));
///         }
///         sink.put(&[self.0 / 10 * 16 + self.0 % 10])
///     }
/// }
///
/// impl<'de> Decode<'de> for Bcd {
///     fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
///         let [byte] = source.array()?;
///         match (byte / 16, byte % 16) {
///             (tens @ 0..=9, ones @ 0..=9) => Ok(Bcd(tens * 10 + ones)),
///             _ => Err(source.invalid("not a decimal digit")),
///         }
///     }
/// }
///
/// assert_eq!(flagpack::to_vec(&Bcd(42))?, [0x42]);
/// assert_eq!(flagpack::from_slice::<Bcd>(&[0x42])?, Bcd(42));
/// # Ok::<(), flagpack::Error>(())
/// ```
///
/// Both methods may run more than once for one value, and must do the same each time: a failure
/// is run again to find its path, and two values are compared by what they write.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no wire form",
    label = "flagpack cannot write this type with the codec `{C}`",
    note = "derive `FlagPack` for it, give the field a codec with `#[wire(with = ...)]`, or leave \
            it out with `#[wire(skip)]`"
)]
pub trait Encode<C = Plain>: Sized {
    /// How `#[flag]` treats the type. In a hand-written impl it is [`Value`](crate::Value).
    type Kind: Kind<Self, C>;

    /// The most bytes that a hand-written impl writes, if it has a limit.
    /// To ask this of any type, call [`max_len`](crate::max_len).
    const MAX_LEN: Option<usize> = None;

    /// Writes the value.
    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail>;

    #[doc(hidden)]
    const SHAPE: &'static Shape = &Shape::Opaque(Self::MAX_LEN);

    #[doc(hidden)]
    const REACH: Reach = Reach::LEVEL;

    /// Writes the value under a field's `#[wire]` keys.
    #[doc(hidden)]
    #[inline]
    fn write_as<F: Format, S: Sink>(this: &Self, _: F, sink: &mut S) -> Result<(), Fail> {
        level::write::<F, _, _>(&Whole::<Self, C>::new(this), sink)
    }

    /// Writes what a set bit leaves unsaid.
    #[doc(hidden)]
    #[inline(always)]
    fn write_present<F: Format, S: Sink>(this: &Self, format: F, sink: &mut S) -> Result<(), Fail> {
        Self::write_as(this, format, sink)
    }

    /// Writes a list of these.
    #[doc(hidden)]
    #[inline(always)]
    fn write_list<F: Format, S: Sink>(items: &[Self], format: F, sink: &mut S) -> Result<(), Fail> {
        list::write_plain::<Self, C, F, S>(items, format, sink)
    }

    /// Writes an array of these.
    #[doc(hidden)]
    #[inline(always)]
    fn write_array<F: Format, S: Sink, const N: usize>(
        items: &[Self; N],
        format: F,
        sink: &mut S,
    ) -> Result<(), Fail> {
        array::write::<Self, C, F, S, N>(items, format, sink)
    }

    /// For a type that lives in the word: its bits there.
    #[doc(hidden)]
    #[inline(always)]
    fn to_word(_this: &Self) -> u128 {
        0
    }

    /// For a type that lives in the word: writes the rest of it.
    #[doc(hidden)]
    #[inline(always)]
    fn write_body<S: Sink>(_this: &Self, _sink: &mut S) -> Result<(), Fail> {
        Ok(())
    }

    /// Whether this is the integer zero, which ends a `len = nul` list.
    #[doc(hidden)]
    #[inline(always)]
    fn is_terminator(_this: &Self) -> bool {
        false
    }

    /// Whether both would be written the same.
    #[doc(hidden)]
    #[inline]
    fn same_as(this: &Self, other: &Self, _scale: Option<Scale>) -> bool {
        replay::same::<Self, C>(this, other)
    }

    /// Whether both arrays of these would be written the same.
    #[doc(hidden)]
    #[inline(always)]
    fn same_arrays<const N: usize>(a: &[Self; N], b: &[Self; N], scale: Option<Scale>) -> bool {
        list::same_elements::<Self, C>(a, b, scale)
    }

    /// Describes the value.
    #[doc(hidden)]
    #[inline]
    fn reflect_to<V: FnMut(Token<'_>)>(this: &Self, visit: &mut V) {
        replay::reflect::<Self, C>(this, visit);
    }
}

/// A type that can be read, perhaps borrowing from input that lives for `'de`.
///
/// [`Encode`] shows a hand-written impl.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no wire form",
    label = "flagpack cannot read this type with the codec `{C}`",
    note = "derive `FlagPack` for it, give the field a codec with `#[wire(with = ...)]`, or leave \
            it out with `#[wire(skip)]`"
)]
pub trait Decode<'de, C = Plain>: Encode<C> {
    /// Reads one value.
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail>;

    /// Reads a value under a field's `#[wire]` keys.
    #[doc(hidden)]
    #[inline]
    fn read_as<F: Format, S: Source<'de>>(_: F, source: &mut S) -> Result<Self, Fail> {
        level::read_whole::<Self, C, F, S>(source)
    }

    /// Reads what a set bit leaves unsaid.
    #[doc(hidden)]
    #[inline(always)]
    fn read_present<F: Format, S: Source<'de>>(format: F, source: &mut S) -> Result<Self, Fail> {
        Self::read_as(format, source)
    }

    /// Reads a list of these.
    #[doc(hidden)]
    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn read_list<F: Format, S: Source<'de>>(format: F, source: &mut S) -> Result<Vec<Self>, Fail> {
        crate::types::vec::read_plain::<Self, C, F, S>(format, source)
    }

    /// For a type that lives in the word: rebuilds it from its bits there, and reads the rest.
    #[doc(hidden)]
    #[inline(always)]
    fn from_word<S: Source<'de>>(_bits: u128, source: &mut S) -> Result<Self, Fail> {
        Err(source.fail(Cause::Invalid("this type cannot live in the flags word")))
    }

    /// A value that costs nothing to make, so that an array can be filled in place.
    #[doc(hidden)]
    #[inline(always)]
    fn placeholder() -> Option<Self> {
        None
    }

    /// Copies a baseline's value as a round trip would leave it. Nothing is read from `source`,
    /// which is there for its limits and its errors.
    #[doc(hidden)]
    #[inline]
    fn carry_over<S: Source<'de>>(
        this: &Self,
        _scale: Option<Scale>,
        source: &mut S,
    ) -> Result<Self, Fail> {
        replay::round_trip::<Self, C, S>(this, source)
    }
}

/// The shape of `T`, as a function, for an [`Edge`](crate::schema::Edge).
pub(crate) fn shape_of<T: Encode<C>, C>() -> &'static Shape {
    T::SHAPE
}

/// The name that the path of an error in a `T` starts with. It is a constant of its own, since a
/// pointer into the schema would keep all of the schema in the program.
#[inline(always)]
pub(crate) fn root<T: Encode<C>, C>() -> Name {
    const { &T::SHAPE.name() }
}
