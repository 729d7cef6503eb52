//! The fields of a struct or a variant, and the flags word, the magic and the tag before them.
//!
//! The derive turns each field's `#[flag]` keys into a *slot*: a type that says how the field and
//! its bits are written. Generated code then makes about one call for each field.

mod always;
pub(crate) mod bit;
#[allow(dead_code, reason = "only the `glam` features have vectors")]
pub(crate) mod components;
mod context;
pub(crate) mod each;
mod header;
mod in_word;
pub(crate) mod mask;
mod narrow;
pub(crate) mod presence;
mod rule;
mod slot;
mod word;

pub use self::always::Always;
pub use self::bit::{Bit, check_shared_bit, fine_steps_read};
pub use self::context::{FieldContext, Group};
pub use self::each::{Each, Spread};
pub use self::header::{read_magic, read_tag, start_variant, unknown_tag, write_magic, write_tag};
pub use self::in_word::InWord;
pub use self::mask::{Masks, WithMask};
pub use self::narrow::Narrow;
pub use self::rule::{
    HasDefault, Literal, Rule, TypeDefault, compare, equal, fraction, integer, member,
    reflect_constant, whole_leaf,
};
pub use self::slot::{ReadSlot, Slot};
pub use self::word::FlagsWord;
