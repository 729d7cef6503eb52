//! The limits of a decode, as it goes.

use super::Options;

/// What a decode may still do.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// The bytes that may still be allocated.
    pub(crate) budget: usize,
    pub(crate) levels_left: usize,
    pub(crate) context: Option<i64>,
    pub(crate) strict: bool,
    /// False for a `Buf` or a stream, even where its bytes happen to be in one piece. A codec that
    /// borrows then fails however the input is split.
    pub(crate) may_borrow: bool,
    pub(crate) end: End,
}

impl Limits {
    /// The limits at the start of a slice.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn new(options: &Options) -> Self {
        Self {
            budget: options.max_alloc,
            levels_left: options.max_depth,
            context: options.context,
            strict: options.strict,
            may_borrow: true,
            end: End::Input,
        }
    }
}

/// What the end of the readable bytes means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    /// It is the end of the input. A value that passes it is incomplete.
    Input,
    /// More input may follow, so `len = rest` has no meaning.
    Unknown,
    /// It is the end of a window. A value that passes it is invalid, since more bytes cannot help.
    Window,
}
