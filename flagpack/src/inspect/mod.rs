//! Seeing the bytes: a trace of a decode, and the layout of a type as text and as a hash.

mod bits;
mod canonical;
mod describe;
mod explain;
mod fingerprint;
mod layout;
mod recorder;
mod rows;
mod sizes;
mod text;
mod types;

pub use self::explain::{explain, explain_delta};
pub use self::fingerprint::fingerprint;
pub use self::layout::layout;
