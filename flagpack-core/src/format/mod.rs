//! How a value is written: the keys of `#[wire]`, and the arithmetic behind them. It does no I/O.

mod extend;
mod int;
mod keys;
mod layers;
pub(crate) mod rotation;
mod scale;
mod span;
pub(crate) mod varint;

pub(crate) use self::extend::announce;
pub use self::int::Int;
pub(crate) use self::keys::lower_limit;
pub use self::keys::{Domain, Keys, Len, Offset, Repr};
pub use self::layers::*;
pub use self::rotation::rotation_bytes;
pub use self::scale::Scale;
pub use self::span::Span;
