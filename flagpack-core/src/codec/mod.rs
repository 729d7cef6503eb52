//! The public wire traits, and how flagpack gets from them to the code for a type.
//!
//! [`Encode`] and [`Decode`] hold only what a user writes. All else that flagpack does with a type
//! is the work of its *coder*: a type that is never made, with one trait for each job (see
//! [`coder`]). [`CoderOf`] finds it through [`Encode::Kind`]. Coders nest as types do, so the coder
//! of `Option<Vec<u8>>` is `OptionOf<ListOf<Primitive>>`.

mod coder;
mod derived;
mod hand_written;
mod leaves;
pub(crate) mod level;
mod numeric;
mod task;

use core::marker::PhantomData;

pub use self::coder::{
    Coder, Compare, Decoder, Describe, Read, ReadBits, RoundTrip, Write, WriteBits,
};
pub use self::derived::{Derived, ReadDerived, ReadVariants, Variants, other_variant, variants_of};
pub(crate) use self::hand_written::HandWritten;
pub use self::leaves::{Element, ElementCoder, Leaf, LeafCoder, Leaves, NotAnArray};
pub use self::numeric::{Integral, Numeric, Testable};
pub(crate) use self::task::{ReadValue, WriteValue, root_name};
use crate::io::{Fail, Sink, Source};
use crate::schema::{Shape, Token};

/// The codec of a field that has no `#[wire(with = …)]`.
#[derive(Debug)]
pub enum Plain {}

/// The [`Encode::Kind`] of every hand-written impl.
#[derive(Debug)]
pub enum Value {}

/// A type that can be written. `C` is the codec that `#[wire(with = C)]` selects.
///
/// Derive it with `#[derive(FlagPack)]`, or write it by hand together with [`Decode`]:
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
    note = "for a type of yours, add `#[derive(FlagPack)]`",
    note = "for a type of another crate, write it as one that has a wire form with \
            `#[wire(via = ...)]`, or give the field a codec with `#[wire(with = ...)]`",
    note = "some crates need only a feature of flagpack: `uuid`, `smallvec`, `arrayvec`, \
            `heapless`, `bitflags`, and the one for your version of glam (`glam` for 0.34, \
            `glam033`, `glam032` or `glam027`)",
    note = "or leave the field out with `#[wire(skip)]`"
)]
pub trait Encode<C = Plain>: Sized {
    /// What sort of impl this is. In a hand-written one it is [`Value`](crate::Value).
    type Kind: Kind<Self, C>;

    /// The most bytes that a hand-written impl writes, if it has a limit.
    /// To ask this of any type, call [`max_len`](crate::max_len).
    const MAX_LEN: Option<usize> = None;

    /// Writes the value.
    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail>;
}

/// A type that can be read, perhaps borrowing from input that lives for `'de`.
///
/// [`Encode`] shows a hand-written impl. The bound on `Kind` holds for any such impl.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no wire form",
    label = "flagpack cannot read this type with the codec `{C}`",
    note = "for a type of yours, add `#[derive(FlagPack)]`",
    note = "for a type of another crate, write it as one that has a wire form with \
            `#[wire(via = ...)]`, or give the field a codec with `#[wire(with = ...)]`",
    note = "some crates need only a feature of flagpack: `uuid`, `smallvec`, `arrayvec`, \
            `heapless`, `bitflags`, and the one for your version of glam (`glam` for 0.34, \
            `glam033`, `glam032` or `glam027`)",
    note = "or leave the field out with `#[wire(skip)]`"
)]
pub trait Decode<'de, C = Plain>:
    Encode<C, Kind: Kind<Self, C, Coder: Decoder<'de, Self>>>
{
    /// The derive names this once for a field's type, so that one with no wire form gives one
    /// error.
    #[doc(hidden)]
    const HAS_WIRE_FORM: () = ();

    /// Reads one value.
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail>;
}

/// Leads from an impl of `Encode<C>` for `T` to its coder.
pub trait Kind<T, C> {
    /// The coder.
    type Coder: Coder<T>;
}

impl<T: Encode<C>, C> Kind<T, C> for Value {
    type Coder = HandWritten<C>;
}

/// The [`Encode::Kind`] of a built-in or derived type, whose coder is `W`.
pub struct CodedBy<W>(PhantomData<W>);

impl<T, C, W: Coder<T>> Kind<T, C> for CodedBy<W> {
    type Coder = W;
}

/// The coder of `T` under the codec `C`.
pub type CoderOf<T, C = Plain> = <<T as Encode<C>>::Kind as Kind<T, C>>::Coder;

/// The type `T`, as constant data.
pub const fn shape_of<T: Encode>() -> &'static Shape {
    CoderOf::<T>::SHAPE
}

/// Hands the pieces of `value` to `visit`.
pub fn reflect<T: Encode>(value: &T, mut visit: impl FnMut(Token<'_>)) {
    CoderOf::<T>::reflect(value, &mut visit);
}
