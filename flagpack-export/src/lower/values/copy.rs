//! Copying a value from a baseline, as encoding and decoding it would leave it.

use flagpack::schema::registry::{Integer, Type};

use super::length::utf8;
use crate::lower::state::Lower;
use crate::plan::{Expr, Kind, New, Require, Stmt, Ty};

/// The longest array that `Dialect::assigns_arrays` is about.
const SHORT_ARRAY: usize = 16;

impl Lower<'_> {
    /// A copy of `base` that shares no memory with it, with scaled floats rounded.
    pub fn copy(&mut self, wire: &Type, base: &Expr, hint: &str) -> Expr {
        let ty = base.ty.clone();
        match wire {
            &Type::Rotation(_, bits, _) => self.copy_rotation(bits, base),
            Type::Masked(..) => self.copy_masked(wire, base, hint),
            Type::Bool | Type::Int(..) | Type::Float(..) | Type::Scaled(..) => {
                self.rounded(wire, base)
            }
            Type::Text(_) | Type::List(..) if matches!(ty, Ty::Text | Ty::Bytes) => {
                self.push(Require::Memory {
                    bytes: if ty == Ty::Text { utf8(base).len() } else { base.len() },
                });
                Expr::construct(ty, New::Copy(base.clone().into()))
            }
            Type::Option(inner) => {
                let some = |this: &mut Self| {
                    Self::some(&ty, this.copy(inner, &this.unwrap(inner, base), hint))
                };
                self.select(hint, base.is_some(), some, |_| {
                    Expr::new(ty.clone(), Kind::New(New::None))
                })
            }
            Type::Array(element, ..=SHORT_ARRAY)
                if self.target.dialect.assigns_arrays
                    && matches!(**element, Type::Int(Integer { clamp: false, .. })) =>
            {
                base.clone()
            }
            Type::Array(element, _) => self
                .collect(hint, ty, base.len(), |this, i| this.copy(element, &base.at(i), "item")),
            Type::Tuple(_, members) => {
                let members = members.iter().enumerate().map(|(i, (name, member_type))| {
                    let hint = format!("{hint} {name}");
                    let value = self.copy(member_type, &self.member(base, 0, i), &hint);
                    self.bind(&hint, value)
                });
                Expr::record(ty, 0, members)
            }
            Type::Boxed(contents) => {
                self.charge(self.memory(ty.inner()));
                Expr::wrap(ty, self.copy(contents, &base.contents(), hint))
            }
            Type::Map(..) if matches!(ty, Ty::Map(..)) => {
                let map = self.map(wire);
                self.copy_map(&map, base, hint)
            }
            Type::Sentinel(inner, _)
            | Type::Whole(inner)
            | Type::MaskedMap(inner, _)
            | Type::Trailing(inner) => self.copy(inner, base, hint),
            Type::List(element, _) | Type::Map(element, ..) => {
                let each = Expr::size(self.memory(ty.inner()));
                self.push(Require::Memory { bytes: base.len().product(each) });
                let items = self.variable(hint, Expr::blank(ty, base.len()));
                self.repeat(base.len(), |this, i| {
                    let item = this.copy(element, &base.at(i), "item");
                    this.push(Stmt::Set { target: items.at(i), value: item });
                });
                items
            }
            Type::Derived(derived, _) => {
                let id = self.declare(*derived);
                let function = self.copier(id);
                self.call(function, [base.clone()])
            }
            Type::Text(_) | Type::HandWritten(..) => unreachable!("handled above, or refused"),
        }
    }
}
