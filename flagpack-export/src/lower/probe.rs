//! The codec of the probe form, which [`crate::probe`] describes.

use flagpack::schema::{Int, Repr};

use super::Lower;
use super::derived::{head, no_variant};
use super::length::utf8;
use super::write::carrier;
use crate::plan::{Expr, Kind, Op, Root, Side, Step, Ty};

const VARINT: Op = Op::Int(Repr::Varint, false);
const LENGTH: Op = Op::Length(Repr::Varint, false);
const TAG: Int = Int { bytes: 8, signed: true };

impl Lower {
    pub fn add_probe(&mut self, ty: usize) {
        let (write, read) = (self.dumper(ty), self.loader(ty));
        let (prefix, label) = ("probe", "probe");
        self.plan.roots.push(Root {
            ty,
            prefix,
            label,
            max_len: None,
            admit: None,
            write,
            read,
            delta: None,
        });
    }

    fn dumper(&mut self, ty: usize) -> usize {
        self.function(head("dump", ty, Side::Writer, &["value"], Ty::Void), |this, params| {
            this.op(Op::Mark, []);
            this.cases(ty, &params[0], no_variant(), &mut |this, case| {
                let def = &this.plan.types[ty];
                let members = def.cases[case].members.len();
                if def.is_enum {
                    this.op(VARINT, [Expr::int(&Ty::Int(TAG), case as i128)]);
                }
                (0..members).for_each(|i| this.dump(&this.member(&params[0], case, i)));
            });
        })
    }

    fn dump(&mut self, value: &Expr) {
        match value.ty {
            Ty::Bool => self.op(Op::Bool, [value.clone()]),
            Ty::Int(int) => {
                self.op(VARINT, [value.clone().cast(&Ty::Int(carrier(int, Repr::Varint)))])
            }
            Ty::Float(_) => self.op(Op::Float(false), [value.clone()]),
            Ty::Text => self.dump(&utf8(value)),
            Ty::Bytes => {
                self.op(LENGTH, [value.len()]);
                self.op(Op::Bytes, [value.clone()]);
            }
            Ty::Option(_) => {
                self.op(Op::Bool, [value.is_some()]);
                self.when(value.is_some(), |this| this.dump(&value.contents()));
            }
            Ty::Array(..) | Ty::List(_) => {
                self.op(LENGTH, [value.len()]);
                self.repeat(value.len(), |this, i| this.dump(&value.at(i)));
            }
            Ty::Boxed(_) => self.dump(&value.contents()),
            Ty::Named(ty) => {
                let function = self.dumper(ty);
                self.run(function, [value.clone()]);
            }
            Ty::Void | Ty::Size => unreachable!("no member has this type"),
        }
    }

    fn loader(&mut self, ty: usize) -> usize {
        self.function(head("load", ty, Side::Reader, &[], Ty::Named(ty)), |this, _| {
            let variant = |this: &mut Self, case: usize| {
                let members = &this.plan.types[ty].cases[case].members;
                let members: Vec<_> = members.iter().map(|m| (m.name, m.ty.clone())).collect();
                let values = members.into_iter().map(|(name, ty)| {
                    let value = this.load(ty);
                    this.bind(name, value)
                });
                let value = Expr::new(Ty::Named(ty), Kind::Record(case), values);
                this.push(Step::Return(value));
            };
            this.op(Op::Mark, []);
            if !this.plan.types[ty].is_enum {
                return variant(this, 0);
            }
            let index = this.variable("index", Expr::cursor(Ty::Int(TAG), VARINT, []));
            let cases = 0..this.plan.types[ty].cases.len();
            let arms = cases
                .map(|case| (case as i128, this.block(|this| variant(this, case)).0))
                .collect();
            this.push(Step::Switch(index, arms, vec![no_variant()]));
        })
    }

    fn load(&mut self, ty: Ty) -> Expr {
        let length = Expr::cursor(Ty::Size, LENGTH, []);
        match ty.clone() {
            Ty::Bool => Expr::cursor(ty, Op::Bool, []),
            Ty::Int(int) => Expr::cursor(Ty::Int(carrier(int, Repr::Varint)), VARINT, []).cast(&ty),
            Ty::Float(_) => Expr::cursor(ty, Op::Float(false), []),
            Ty::Text => Expr::cursor(ty, Op::Text, [self.variable("length", length)]),
            Ty::Bytes => Expr::cursor(ty, Op::Bytes, [self.variable("length", length)]),
            Ty::Option(inner) => {
                let some = |this: &mut Self| Expr::new(ty.clone(), Kind::Wrap, [this.load(*inner)]);
                self.select("option", Expr::cursor(Ty::Bool, Op::Bool, []), some, |_| {
                    Expr::leaf(ty.clone(), Kind::None)
                })
            }
            Ty::Array(element, len) => {
                self.push(Step::Do(length));
                self.collect("items", ty, Expr::size(len), |this, _| this.load(*element))
            }
            Ty::List(element) => {
                let length = self.variable("length", length);
                self.collect("items", ty, length, |this, _| this.load(*element))
            }
            Ty::Boxed(inner) => Expr::new(ty, Kind::Wrap, [self.load(*inner)]),
            Ty::Named(id) => {
                let function = self.loader(id);
                self.call(function, [])
            }
            Ty::Void | Ty::Size => unreachable!("no member has this type"),
        }
    }
}
