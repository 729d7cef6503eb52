//! Which values are held inline, and which on the heap.

use std::cell::OnceCell;

use super::Printer;
use crate::plan::{Expr, Plan, Ty};

/// The most bytes in a struct. Larger ones could overflow the stack, and the runtime refuses an
/// array whose elements pass 64 KiB.
const MAX_INLINE: usize = 16 << 10;

/// How a value is held in a field or a local.
#[derive(Clone, Copy)]
pub struct Storage {
    is_reference: bool,
    /// Whether it is a reference or holds one.
    has_reference: bool,
    size: usize,
    align: usize,
}

const REFERENCE: Storage = Storage { is_reference: true, has_reference: true, size: 8, align: 8 };

impl Storage {
    fn plain(size: usize) -> Self {
        Self { is_reference: false, has_reference: false, size, align: size }
    }

    /// A struct of these parts, in this order.
    fn fields(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut all = Self { size: 0, ..Self::plain(1) };
        for part in parts {
            all.has_reference |= part.has_reference;
            all.size = all.size.next_multiple_of(part.align) + part.size;
            all.align = all.align.max(part.align);
        }
        Self { size: all.size.max(1).next_multiple_of(all.align), ..all }
    }

    /// How `ty` is held, given how each named type is.
    fn of(ty: &Ty, named: &dyn Fn(usize) -> Self) -> Self {
        match ty {
            Ty::Void | Ty::Bool => Self::plain(1),
            Ty::Size => Self::plain(4),
            Ty::Int(int) => Self::plain(usize::from(int.bytes).next_power_of_two()),
            Ty::Float(bytes) => Self::plain((*bytes).into()),
            Ty::Text | Ty::Bytes | Ty::List(_) | Ty::Map(..) | Ty::Boxed(_) => REFERENCE,
            Ty::Option(inner) => match Self::of(inner, named) {
                inner if inner.is_reference => inner,
                inner => Self::fields([Self::plain(1), inner]),
            },
            Ty::Array(element, len) => {
                let element = Self::of(element, named);
                match element.size.saturating_mul(*len) {
                    size @ ..=MAX_INLINE => Self::fields([Self { size, ..element }]),
                    _ => REFERENCE,
                }
            }
            Ty::Named(id) => named(*id),
        }
    }

    /// A named type is a class if it holds a reference or is large. The recursion ends because a
    /// type can contain itself only through a list or a box, and those are not followed.
    fn of_named(plan: &Plan, id: usize, known: &[OnceCell<Self>]) -> Self {
        *known[id].get_or_init(|| Self::work_out(plan, id, known))
    }

    fn work_out(plan: &Plan, id: usize, known: &[OnceCell<Self>]) -> Self {
        let def = &plan.types[id];
        if def.is_plain_enum() {
            return Self::plain(super::enums::underlying(def).bytes.into());
        }
        let cases = def.cases.iter().map(|case| {
            let members = case.members.iter();
            Self::fields(members.map(|m| Self::of(&m.ty, &|id| Self::of_named(plan, id, known))))
        });
        let largest = cases.max_by_key(|case| (case.has_reference, case.size));
        let kind = def.is_enum.then(|| Self::plain(super::enums::PAYLOAD_OFFSET));
        let all = Self::fields(kind.into_iter().chain(largest));
        if all.has_reference || all.size > MAX_INLINE { REFERENCE } else { all }
    }
}

pub fn of_types(plan: &Plan) -> Vec<Storage> {
    let known = vec![OnceCell::new(); plan.types.len()];
    (0..plan.types.len()).map(|id| Storage::of_named(plan, id, &known)).collect()
}

/// Only a reference can hold what Rust cannot: null, a broken string, or the wrong length.
pub fn needs_check(plan: &Plan) -> impl Fn(&Expr) -> bool + use<> {
    let named = of_types(plan);
    move |value| Storage::of(unwrapped(&value.ty), &|id| named[id]).is_reference
}

/// The type inside any options and boxes.
fn unwrapped(ty: &Ty) -> &Ty {
    if let Ty::Boxed(inner) | Ty::Option(inner) = ty { unwrapped(inner) } else { ty }
}

impl Printer<'_> {
    fn storage(&self, ty: &Ty) -> Storage {
        Storage::of(ty, &|id| self.lang.storage[id])
    }

    /// Whether it is a `Box<T>`. A box around a reference is just that reference.
    pub fn is_box(&self, ty: &Ty) -> bool {
        matches!(ty, Ty::Boxed(inner) if !self.is_reference(inner))
    }

    /// Whether C# has it as a reference type. A `Box<T>` is a struct around one.
    pub fn is_reference(&self, ty: &Ty) -> bool {
        self.storage(unwrapped(ty)).is_reference
    }

    /// Whether it is or holds a reference that the user can reach, so that copies would share it.
    pub fn holds_reference(&self, ty: &Ty) -> bool {
        self.is_reference(ty)
            || matches!(unwrapped(ty), Ty::Array(element, _) if self.holds_reference(element))
    }

    pub fn has_boxes(&self) -> bool {
        let cases = self.plan.types.iter().flat_map(|def| &def.cases);
        cases.flat_map(|case| &case.members).any(|member| self.holds_box(&member.ty))
    }

    fn holds_box(&self, ty: &Ty) -> bool {
        self.is_box(ty) || ty.parts().into_iter().any(|part| self.holds_box(part))
    }
}
