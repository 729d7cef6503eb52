//! The `context` under which the value that is being rolled will be written.

use std::cell::Cell;

thread_local! {
    static CONTEXT: Cell<i64> = const { Cell::new(0) };
}

/// The number that the innermost [`with_context`] gave.
pub fn context() -> i64 {
    CONTEXT.get()
}

/// Rolls a field that has the key `context`.
pub fn with_context(context: i64, roll: impl FnOnce()) {
    let outer = CONTEXT.replace(context);
    roll();
    CONTEXT.set(outer);
}
