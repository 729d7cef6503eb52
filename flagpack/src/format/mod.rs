//! How a value is written: the keys of `#[wire]`, and the arithmetic behind them. It does no I/O.

mod extend;
mod int;
mod keys;
mod layers;
mod scale;
pub(crate) mod varint;

pub(crate) use self::extend::announce;
pub use self::int::Int;
pub use self::keys::{Keys, Len, Repr};
pub(crate) use self::layers::PrefixOf;
pub use self::layers::{As, Big, Counted, Format, Little, Max, Nul, Prefixed, Rest, Scaled};
pub use self::scale::Scale;
