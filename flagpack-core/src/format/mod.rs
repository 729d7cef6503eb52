//! How a value is written: the keys of `#[wire]`, and the arithmetic behind them. It does no I/O.

mod escapes;
mod extend;
mod int;
mod keys;
mod layers;
pub(crate) mod rotation;
mod scale;
mod span;
mod terminator;
pub(crate) mod varint;

pub use self::escapes::Escapes;
pub(crate) use self::extend::announce;
pub use self::int::Int;
pub(crate) use self::keys::lower_limit;
pub use self::keys::{Domain, Keys, Len, Offset, Repr};
pub use self::layers::*;
pub use self::rotation::rotation_bytes;
pub use self::scale::Scale;
pub use self::span::Span;
pub use self::terminator::Terminator;
