//! What a field's bits in the flags word mean.

use super::{Int, Presence, Size};

/// What a field's bits mean. `P` describes a presence test: the static schema and the registry
/// each have their own form of that, and share the rest.
#[derive(Clone, Debug, PartialEq)]
pub enum Role<P = Presence> {
    /// It has no bits, and is always sent.
    Always,
    /// The bit says whether it is present. A `bool` has no payload, and an `Option` no 0 or 1 byte.
    Presence(P),
    /// The bit is clear when the integer is written as this narrower one.
    Narrow(Int),
    /// The bits hold an unsigned integer, or the tag of an enum.
    InWord,
    /// It has no bits, and is sent when its condition holds. An `Option` has no 0 or 1 byte. Of
    /// the presence test only the default applies.
    When(P),
    /// It holds the tag of an `other` variant, and has no bits and no payload.
    Tag,
}

impl<P> Role<P> {
    /// The bytes that a value takes outside the word. `payload` is its size when it is sent in
    /// full, without the part that the bits replace.
    pub const fn size(&self, payload: Size) -> Size {
        match self {
            Self::Always | Self::InWord => payload,
            Self::Presence(_) => payload.or(Size::ZERO),
            Self::When(_) => Size { has_condition: true, ..payload.or(Size::ZERO) },
            Self::Tag => Size::ZERO,
            Self::Narrow(small) => payload.or(Size::exactly(small.bytes as usize)),
        }
    }

    /// The same role, with its presence test converted.
    pub fn map<Q>(&self, convert: impl FnOnce(&P) -> Q) -> Role<Q> {
        match self {
            Self::Always => Role::Always,
            Self::Presence(presence) => Role::Presence(convert(presence)),
            Self::Narrow(small) => Role::Narrow(*small),
            Self::InWord => Role::InWord,
            Self::When(presence) => Role::When(convert(presence)),
            Self::Tag => Role::Tag,
        }
    }
}

impl Role {
    /// Whether it has a presence bit with `lossy`, so that a value may not arrive as it is.
    pub(super) const fn is_lossy(&self) -> bool {
        matches!(self, Self::Presence(presence) if presence.lossy)
    }
}
