//! Seeing the bytes: a trace of a decode, and the layout of a type as text and as a hash.

mod canonical;
mod explain;
mod fingerprint;
mod layout;
mod numbers;
mod recorder;
mod rows;
mod text;

pub use self::explain::{explain, explain_delta};
pub use self::fingerprint::fingerprint;
pub use self::layout::layout;
