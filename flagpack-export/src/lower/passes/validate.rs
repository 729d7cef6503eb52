//! For loosely typed languages: refusing a value that the Rust type could not hold.

use crate::lower::builder::{no_variant, signature};
use crate::lower::state::Lower;
use crate::plan::{Builtin, Expr, FunctionRole, Stmt, Track, Ty};

impl Lower<'_> {
    /// `(checker, value)`.
    pub fn validator(&mut self, ty: usize) -> usize {
        self.function(
            signature("admit", ty, FunctionRole::Validate, &["value"], Ty::Void),
            |this, params| {
                let def = &this.plan.types[ty];
                let is_enum = def.is_enum;
                this.push(Stmt::validate(params[0].clone()));
                this.push(Track::Enter);
                this.cases(ty, &params[0], no_variant(), &mut |this, case| {
                    let def = &this.plan.types[ty].cases[case];
                    let names: Vec<_> = def.members.iter().map(|member| member.name).collect();
                    if is_enum && !names.is_empty() {
                        this.push(Track::Variant(def.name));
                    }
                    for (i, name) in names.into_iter().enumerate() {
                        this.in_field(name, |this| {
                            this.validate(&this.member(&params[0], case, i))
                        });
                    }
                });
                this.push(Track::Leave);
            },
        )
    }

    fn validate(&mut self, value: &Expr) {
        match value.ty {
            Ty::Option(_) => self.when(value.is_some(), |this| this.validate(&value.contents())),
            Ty::Boxed(_) => self.validate(&value.contents()),
            Ty::Array(..) | Ty::List(_) => {
                self.push(Stmt::validate(value.clone()));
                self.elements(value.len(), |this, i| this.validate(&value.at(i)));
            }
            Ty::Map(ref key, ref values) => {
                self.push(Stmt::validate(value.clone()));
                let keys = Builtin::Listed(value.clone().into());
                let keys = self.variable("keys", Expr::builtin(Ty::List(key.clone()), keys));
                self.elements(keys.len(), |this, i| match **values {
                    Ty::Void => this.validate(&keys.at(i)),
                    _ => this.in_subpath(|this| {
                        this.in_field("key", |this| this.validate(&keys.at(i)));
                        this.in_field("value", |this| this.validate(&value.at(&keys.at(i))));
                    }),
                });
            }
            Ty::Named(ty) => {
                let function = self.validator(ty);
                self.run(function, [value.clone()]);
            }
            _ => self.push(Stmt::validate(value.clone())),
        }
    }
}
