//! For loosely typed languages: refusing a value that the Rust type could not hold.

use super::Lower;
use super::derived::{head, no_variant};
use crate::plan::{Expr, Kind, Op, Side, Step, Ty};

impl Lower {
    /// `(writer, value)`.
    pub fn admitter(&mut self, ty: usize) -> usize {
        self.function(head("admit", ty, Side::Writer, &["value"], Ty::Void), |this, params| {
            let def = &this.plan.types[ty];
            let is_enum = def.is_enum;
            this.op(Op::Admit, [params[0].clone()]);
            this.op(Op::Enter, []);
            this.cases(ty, &params[0], no_variant(), &mut |this, case| {
                let def = &this.plan.types[ty].cases[case];
                let names: Vec<_> = def.members.iter().map(|member| member.name).collect();
                if is_enum && !names.is_empty() {
                    this.op(Op::Variant, [Expr::leaf(Ty::Void, Kind::Label(def.name))]);
                }
                for (i, name) in names.into_iter().enumerate() {
                    this.named(name, |this| this.admit(&this.member(&params[0], case, i)));
                }
            });
            this.op(Op::Leave, []);
        })
    }

    fn admit(&mut self, value: &Expr) {
        match value.ty {
            Ty::Option(_) => self.when(value.is_some(), |this| this.admit(&value.contents())),
            Ty::Boxed(_) => self.admit(&value.contents()),
            Ty::Array(..) | Ty::List(_) => {
                self.op(Op::Admit, [value.clone()]);
                self.push(Step::Bail);
                self.elements(value.len(), |this, i| this.admit(&value.at(i)));
            }
            Ty::Named(ty) => {
                let function = self.admitter(ty);
                self.run(function, [value.clone()]);
            }
            _ => self.op(Op::Admit, [value.clone()]),
        }
    }
}
