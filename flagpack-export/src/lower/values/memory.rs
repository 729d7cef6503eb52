//! What a value costs against `max_alloc`.
//!
//! Rust charges `size_of`. A port charges about what it allocates itself: the sum of the footprints
//! that its back end gives for the parts. An option counts as `Some` and an enum as its largest
//! variant, so the charge for an element also covers any default or copy that it comes to hold.

use crate::lower::state::Lower;
use crate::plan::{Expr, Kind, New, Require, Ty};

impl Lower<'_> {
    /// The bytes that a value takes in a list or a box.
    pub fn memory(&self, ty: &Ty) -> usize {
        let parts = match ty {
            Ty::Option(inner) => self.memory(inner),
            Ty::Array(element, len) => self.memory(element).saturating_mul(*len),
            Ty::Named(id) => self.memory_of_members(*id),
            _ => 0,
        };
        parts.saturating_add((self.target.dialect.footprint)(&self.plan, ty))
    }

    /// The result is kept, or a type that holds another twice would take exponential time.
    fn memory_of_members(&self, id: usize) -> usize {
        if let Some(&bytes) = self.memory_sizes.borrow().get(&id) {
            return bytes;
        }
        let def = &self.plan.types[id];
        let cases = def.cases.iter().map(|case| {
            case.members.iter().map(|m| self.memory(&m.ty)).fold(0, usize::saturating_add)
        });
        let bytes = cases.max().unwrap_or(0);
        self.memory_sizes.borrow_mut().insert(id, bytes);
        bytes
    }

    /// Sets each type's `memory`, once all are declared.
    pub fn fill_in_memory(&mut self) {
        for id in 0..self.plan.types.len() {
            self.plan.types[id].memory = self.memory(&Ty::Named(id));
        }
    }

    /// The bytes that a constant owns.
    fn heap(&self, value: &Expr) -> usize {
        let parts: usize = value.operands().into_iter().map(|part| self.heap(part)).sum();
        match (&value.kind, &value.ty) {
            (Kind::Text(text), _) => text.len(),
            (Kind::Bytes(bytes), _) => bytes.len(),
            (Kind::New(New::Fill { len, .. }), _) => parts.saturating_mul(*len),
            (_, Ty::List(inner) | Ty::Boxed(inner)) => {
                parts + value.operands().len() * self.memory(inner)
            }
            (Kind::New(New::Map { keys, .. }), ty) => parts + keys.len() * self.entry_memory(ty),
            _ => parts,
        }
    }

    /// Takes `bytes` from the memory budget.
    pub fn charge(&mut self, bytes: usize) {
        if bytes > 0 {
            self.push(Require::Memory { bytes: Expr::size(bytes) });
        }
    }

    /// Charges for the memory that a constant owns, and returns the constant.
    pub fn charged(&mut self, value: Expr) -> Expr {
        self.charge(self.heap(&value));
        value
    }
}
