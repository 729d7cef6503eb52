//! The fields of a struct or a variant, and the flags word, the magic, the size and the tag.
//!
//! The derive turns each field's `#[flag]` keys into a *slot*: a type that says how the field and
//! its bits are written. Generated code then makes about one call for each field.

mod align;
mod always;
pub(crate) mod bit;
#[allow(dead_code, reason = "only the `glam` features have vectors")]
pub(crate) mod components;
mod condition;
mod context;
pub(crate) mod each;
mod header;
mod in_word;
pub(crate) mod mask;
#[cfg(feature = "alloc")]
pub(crate) mod masked_map;
mod narrow;
mod other;
pub(crate) mod presence;
mod rule;
mod size;
mod slot;
mod visit;
mod when;
mod word;

pub use self::align::{offset, read_padding, write_padding};
pub use self::always::Always;
pub use self::bit::{Bit, check_shared_bit, fine_steps_read};
#[cfg(feature = "tokio")]
pub use self::condition::scan_number;
pub use self::condition::{
    context, enter_context, leave_context, number, number_in_word, number_of,
};
pub use self::context::{FieldContext, Group, IntoContext};
pub use self::each::{Each, Spread};
pub use self::header::{read_magic, read_tag, start_variant, unknown_tag, write_magic, write_tag};
pub use self::in_word::InWord;
pub use self::mask::{Maskable, Masks, WithMask};
pub use self::narrow::Narrow;
pub use self::other::{OtherTag, check_tag};
pub use self::rule::{
    HasDefault, Literal, Rule, TypeDefault, compare, equal, fraction, integer, member,
    reflect_constant, whole_leaf,
};
pub use self::size::{Measured, skip_rest};
pub use self::slot::{ReadSlot, Slot};
pub use self::visit::{Fields, Visitor, reflect_fields, same_fields};
pub use self::when::When;
pub use self::word::FlagsWord;
