//! The codec of the probe form, which [`crate::probe`] describes.

use flagpack::schema::{Int, Repr};

use crate::lower::builder::{no_variant, signature};
use crate::lower::state::Lower;
use crate::lower::values::int::read_int;
use crate::lower::values::length::utf8;
use crate::plan::{
    Arm, Builtin, Expr, FloatFormat, FunctionRole, IntFormat, Kind, New, Read, Root, Stmt, Switch,
    Track, Ty, Write,
};

const TAG: Int = Int { bytes: 8, signed: true };

fn varint(int: Int) -> IntFormat {
    IntFormat::new(int, Repr::Varint, false)
}

fn write_varint(value: Expr, int: Int) -> Write {
    Write::Int { value: value.cast(&Ty::Int(varint(int).int)), format: varint(int) }
}

fn write_length(items: &Expr) -> Write {
    Write::Length { len: items.len(), format: IntFormat::length(Repr::Varint, false) }
}

impl Lower<'_> {
    pub fn add_probe(&mut self, ty: usize) {
        let (write, read) = (self.dumper(ty), self.loader(ty));
        let (prefix, label) = ("probe", "probe");
        self.plan.roots.push(Root {
            ty,
            prefix,
            label,
            max_len: None,
            validate: None,
            takes_context: false,
            write,
            read,
            delta: None,
            fingerprint: None,
            state: None,
            replica: None,
        });
    }

    fn dumper(&mut self, ty: usize) -> usize {
        self.function(
            signature("dump", ty, FunctionRole::Write, &["value"], Ty::Void),
            |this, params| {
                this.push(Track::Mark);
                this.cases(ty, &params[0], no_variant(), &mut |this, case| {
                    let def = &this.plan.types[ty];
                    let members = def.cases[case].members.len();
                    if def.is_enum {
                        this.push(write_varint(Expr::int(&Ty::Int(TAG), case as i128), TAG));
                    }
                    (0..members).for_each(|i| this.dump(&this.member(&params[0], case, i)));
                });
            },
        )
    }

    fn dump(&mut self, value: &Expr) {
        match value.ty {
            Ty::Bool => self.push(Write::Bool(value.clone())),
            Ty::Int(int) => self.push(write_varint(value.clone(), int)),
            Ty::Float(bytes) => self.push(Write::Float {
                value: value.clone(),
                format: FloatFormat { bytes, big_endian: false },
            }),
            Ty::Text => self.dump(&utf8(value)),
            Ty::Bytes => {
                self.push(write_length(value));
                self.push(Write::Bytes(value.clone()));
            }
            Ty::Option(_) => {
                self.push(Write::Bool(value.is_some()));
                self.when(value.is_some(), |this| this.dump(&value.contents()));
            }
            Ty::Array(..) | Ty::List(_) => {
                self.push(write_length(value));
                self.repeat(value.len(), |this, i| this.dump(&value.at(i)));
            }
            Ty::Map(ref key, ref values) => {
                let keys = Builtin::Listed(value.clone().into());
                let keys = self.variable("keys", Expr::builtin(Ty::List(key.clone()), keys));
                self.push(Stmt::Sort { list: keys.clone(), order: self.key_orders[&value.ty] });
                self.push(write_length(&keys));
                self.repeat(keys.len(), |this, i| {
                    this.dump(&keys.at(i));
                    if **values != Ty::Void {
                        this.dump(&value.at(&keys.at(i)));
                    }
                });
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
        self.function(signature("load", ty, FunctionRole::Read, &[], Ty::Named(ty)), |this, _| {
            let variant = |this: &mut Self, case: usize| {
                let members = &this.plan.types[ty].cases[case].members;
                let members: Vec<_> = members.iter().map(|m| (m.name, m.ty.clone())).collect();
                let values = members.into_iter().map(|(name, ty)| {
                    let value = this.load(ty);
                    this.bind(name, value)
                });
                let value = Expr::record(Ty::Named(ty), case, values);
                this.push(Stmt::Return(value));
            };
            this.push(Track::Mark);
            if !this.plan.types[ty].is_enum {
                return variant(this, 0);
            }
            let index = this.variable("index", read_int(varint(TAG)));
            let cases = 0..this.plan.types[ty].cases.len();
            let arms = cases
                .map(|case| Arm::new(case as i128, this.block(|this| variant(this, case)).0))
                .collect();
            this.push(Stmt::Switch(Switch { value: index, arms, otherwise: vec![no_variant()] }));
        })
    }

    fn load(&mut self, ty: Ty) -> Expr {
        let length = Expr::read(Ty::Size, Read::Length(IntFormat::length(Repr::Varint, false)));
        match ty.clone() {
            Ty::Bool => Expr::read(ty, Read::Bool),
            Ty::Int(int) => read_int(varint(int)).cast(&ty),
            Ty::Float(bytes) => {
                Expr::read(ty, Read::Float(FloatFormat { bytes, big_endian: false }))
            }
            Ty::Text => Expr::read(ty, Read::Text { len: self.variable("length", length).into() }),
            Ty::Bytes => {
                Expr::read(ty, Read::Bytes { len: self.variable("length", length).into() })
            }
            Ty::Option(inner) => {
                let some = |this: &mut Self| Expr::wrap(ty.clone(), this.load(*inner));
                self.select("option", Expr::read(Ty::Bool, Read::Bool), some, |_| {
                    Expr::new(ty.clone(), Kind::New(New::None))
                })
            }
            Ty::Array(element, len) => {
                self.push(Stmt::Do(length));
                self.collect("items", ty, Expr::size(len), |this, _| this.load(*element))
            }
            Ty::List(element) => {
                let length = self.variable("length", length);
                self.collect("items", ty, length, |this, _| this.load(*element))
            }
            Ty::Map(key, value) => {
                let length = self.variable("length", length);
                let empty = Expr::construct(ty, New::Map { keys: Vec::new(), values: Vec::new() });
                let map = self.variable("map", empty);
                self.repeat(length, |this, _| {
                    let mut part = |hint, ty| {
                        let part = this.load(ty);
                        this.bind(hint, part)
                    };
                    let (key, value) =
                        (part("key", *key), (*value != Ty::Void).then(|| part("item", *value)));
                    this.push(Stmt::Insert { map: map.clone(), key, value });
                });
                map
            }
            Ty::Boxed(inner) => Expr::wrap(ty, self.load(*inner)),
            Ty::Named(id) => {
                let function = self.loader(id);
                self.call(function, [])
            }
            Ty::Void | Ty::Size => unreachable!("no member has this type"),
        }
    }
}
