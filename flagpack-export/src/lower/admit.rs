//! For loosely typed languages: refusing a value that the Rust type could not hold.

use super::Lower;
use super::derived::{head, no_variant};
use crate::plan::{Expr, FunctionRole, Stmt, Track, Ty};

impl Lower {
    /// `(checker, value)`.
    pub fn admitter(&mut self, ty: usize) -> usize {
        self.function(
            head("admit", ty, FunctionRole::Validate, &["value"], Ty::Void),
            |this, params| {
                let def = &this.plan.types[ty];
                let is_enum = def.is_enum;
                this.push(Stmt::Validate(params[0].clone()));
                this.push(Track::Enter);
                this.cases(ty, &params[0], no_variant(), &mut |this, case| {
                    let def = &this.plan.types[ty].cases[case];
                    let names: Vec<_> = def.members.iter().map(|member| member.name).collect();
                    if is_enum && !names.is_empty() {
                        this.push(Track::Variant(def.name));
                    }
                    for (i, name) in names.into_iter().enumerate() {
                        this.named(name, |this| this.admit(&this.member(&params[0], case, i)));
                    }
                });
                this.push(Track::Leave);
            },
        )
    }

    fn admit(&mut self, value: &Expr) {
        match value.ty {
            Ty::Option(_) => self.when(value.is_some(), |this| this.admit(&value.contents())),
            Ty::Boxed(_) => self.admit(&value.contents()),
            Ty::Array(..) | Ty::List(_) => {
                self.push(Stmt::Validate(value.clone()));
                self.push(Stmt::ReturnIfFailed);
                self.elements(value.len(), |this, i| this.admit(&value.at(i)));
            }
            Ty::Named(ty) => {
                let function = self.admitter(ty);
                self.run(function, [value.clone()]);
            }
            _ => self.push(Stmt::Validate(value.clone())),
        }
    }
}
