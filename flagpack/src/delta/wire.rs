//! The delta traits.

use crate::cursor::{Fail, ascend, descend};
use crate::format::Format;
use crate::level;
use crate::schema::Fresh;
use crate::sink::{Emit, Sink};
use crate::source::{Parse, Source};
use crate::wire::{Decode, Encode, Plain};

/// A type that can be written as a delta. `#[flagpack(delta)]` implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no delta form",
    label = "a delta needs a derived type, or a `Vec`, `Option`, `Box` or array of one",
    note = "add `#[flagpack(delta)]` to the type"
)]
pub trait EncodeDelta: Encode {
    #[doc(hidden)]
    const FRESH: Option<&'static Fresh> = None;

    /// Whether a `transient` field is present in it.
    #[doc(hidden)]
    fn holds_event(this: &Self) -> bool;

    #[doc(hidden)]
    fn encode_delta<S: Sink>(base: &Self, new: &Self, sink: &mut S) -> Result<(), Fail>;

    /// Writes the delta under a field's `#[wire]` keys.
    #[doc(hidden)]
    #[inline]
    fn write_delta_as<F: Format, S: Sink>(
        base: &Self,
        new: &Self,
        _: F,
        sink: &mut S,
    ) -> Result<(), Fail> {
        level::write::<F, _, _>(&Change { base, new }, sink)
    }
}

/// A type that can be read from a delta. `#[flagpack(delta)]` implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no delta form",
    label = "a delta needs a derived type, or a `Vec`, `Option`, `Box` or array of one",
    note = "add `#[flagpack(delta)]` to the type"
)]
pub trait DecodeDelta<'de>: EncodeDelta + Decode<'de> {
    #[doc(hidden)]
    fn decode_delta<S: Source<'de>>(base: &Self, source: &mut S) -> Result<Self, Fail>;

    /// Reads the delta under a field's `#[wire]` keys.
    #[doc(hidden)]
    #[inline]
    fn read_delta_as<F: Format, S: Source<'de>>(
        base: &Self,
        _: F,
        source: &mut S,
    ) -> Result<Self, Fail> {
        level::read::<Self, F, S>(&Against(base), source)
    }
}

/// Writes a delta.
pub(crate) struct Change<'a, T> {
    pub(crate) base: &'a T,
    pub(crate) new: &'a T,
}

impl<T: EncodeDelta> Emit for Change<'_, T> {
    #[inline(always)]
    fn emit<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        if const { !T::SHAPE.is_level() } {
            return T::encode_delta(self.base, self.new, sink);
        }
        let outer = descend(sink)?;
        let result = T::encode_delta(self.base, self.new, sink);
        ascend(sink, outer, result.is_err());
        result
    }
}

/// Reads a delta against this baseline.
pub(crate) struct Against<'a, T>(pub(crate) &'a T);

impl<'de, T: DecodeDelta<'de>> Parse<'de, T> for Against<'_, T> {
    #[inline(always)]
    fn parse<S: Source<'de>>(&self, source: &mut S) -> Result<T, Fail> {
        if const { !T::SHAPE.is_level() } {
            return T::decode_delta(self.0, source);
        }
        let outer = level::enter::<T, Plain, S>(source)?;
        let result = T::decode_delta(self.0, source);
        ascend(source, outer, result.is_err());
        result
    }
}
