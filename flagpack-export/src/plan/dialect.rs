//! The shape of plan that a back end asks for.

use super::{Expr, FunctionRole, Plan, Ty};

/// What a language can express, what can fail in it, and what is worth its while.
#[derive(Clone, Copy)]
pub struct Dialect {
    /// Whether a read that can fail may be anywhere in an expression, because it throws.
    ///
    /// If not, a fixed-width number is checked by a `Require::Input` before it, and has no site.
    /// Every read is then the whole value of a `Let`, a `Set` or a `Do`, except that such a number
    /// may be inside a `Cast`.
    pub nests_reads: bool,
    /// Whether a call that can fail may be anywhere in an expression. If not, it is the whole value
    /// of a `Let`, a `Set` or a `Do`.
    pub nests_calls: bool,
    /// Whether any write can fail, because the output can be full.
    pub writes_can_fail: bool,
    /// Whether a reader can fail to make a list, a box, a string or bytes. Their constructors and
    /// the list of a `Push` then have sites, and a call may stay inside the box that it fills.
    pub allocation_can_fail: bool,
    /// Whether a `u64` may be too large for the language. A read of one then always has a site, and
    /// is treated as a varint is.
    pub wide_reads_can_fail: bool,
    /// Whether a varint flags word of under 32 bits is held in a `u32`. The `Cast` of its read must
    /// then keep a larger number, for `Require::Word` to refuse.
    pub narrows_varint_words: bool,
    /// Whether a run of fixed-width reads gets one bounds check, which is faster but longer.
    pub merges_checks: bool,
    /// Whether assigning a short array of integers copies it.
    pub assigns_arrays: bool,
    /// The keys that its own maps and sets can look up. With any other, a map is a list of entries.
    pub map_keys: &'static [KeyClass],
    /// Whether a caller keeps such a list in the order of its keys, since sorting it would take
    /// memory.
    pub takes_sorted_entries: bool,
    /// Whether to unroll a loop with a small body.
    pub unrolls: fn(ShortLoop) -> bool,
    /// The bytes that a value takes apart from its members, elements and contents: its slot, and
    /// its header if it is an object. Charges against `max_alloc` are sums of these.
    pub footprint: fn(&Plan, &Ty) -> usize,
}

/// The kinds of key that some language compares by value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyClass {
    /// A `bool`, an integer, a string, or an enum with no fields.
    Primitive,
    /// `IVec2`, `IVec3` or `IVec4`.
    IntVector,
    /// Any other small struct, tuple, array or enum that holds no string, list or box.
    Inline,
}

/// A loop whose number of rounds is known.
#[derive(Clone, Copy)]
pub struct ShortLoop {
    pub rounds: usize,
    pub statements: usize,
    /// The role of the function that it is in.
    pub role: FunctionRole,
}

impl Dialect {
    /// One operation to a statement, and values that are as large as in Rust.
    pub const PLAIN: Self = Self {
        nests_reads: false,
        nests_calls: false,
        writes_can_fail: false,
        allocation_can_fail: false,
        wide_reads_can_fail: false,
        narrows_varint_words: false,
        merges_checks: false,
        assigns_arrays: false,
        map_keys: &[],
        takes_sorted_entries: false,
        unrolls: |_| false,
        footprint: footprint_in_rust,
    };

    /// The bytes that `expr` takes, if it is a read that can fail only for lack of them.
    pub(super) fn plain_read_width(&self, expr: &Expr) -> Option<usize> {
        let is_too_wide = self.wide_reads_can_fail && expr.ty == Ty::unsigned(8);
        expr.width().filter(|_| expr.is_fixed_number() && !is_too_wide)
    }
}

/// As a 64-bit Rust has it, without padding, which is close and the same for every compiler.
fn footprint_in_rust(plan: &Plan, ty: &Ty) -> usize {
    match ty {
        Ty::Void | Ty::Array(..) => 0,
        Ty::Bool | Ty::Option(_) => 1,
        Ty::Int(int) => int.bytes.into(),
        Ty::Float(bytes) => (*bytes).into(),
        Ty::Size | Ty::Boxed(_) => 8,
        Ty::Text | Ty::Bytes | Ty::List(_) => 24,
        Ty::Map(..) => 48,
        Ty::Named(id) => plan.types[*id].is_enum.into(),
    }
}
