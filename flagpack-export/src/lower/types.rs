//! Declaring the types, and refusing what cannot be exported.

use std::fmt::Write;

use flagpack::schema::{Body, Definition, Field, Form, Int, Record, Repr, Role, Shape, Size, View};

use super::Lower;
use crate::Error;
use crate::plan::{Case, Expr, Kind, Member, New, Ty, TypeDef};

pub const BYTE: Int = Int { bytes: 1, signed: false };

/// The fields of a struct, or of each variant.
pub fn records(definition: &'static Definition) -> Vec<&'static Record> {
    match &definition.body {
        Body::Struct(record) => vec![record],
        Body::Enum(_, variants) => variants.iter().map(|variant| &variant.record).collect(),
    }
}

/// The name and the modules in a full Rust name. `a::Pair<u8, b::Exit>` is `Pair u8 Exit` in `a`.
fn split_name(id: &str) -> (String, Vec<String>) {
    let (head, arguments) = id.split_once('<').filter(|_| id.ends_with('>')).unwrap_or((id, ""));
    let mut modules: Vec<_> = head.split("::").map(str::to_owned).collect();
    let mut name = modules.pop().unwrap_or_default();
    let paths = arguments.split(|c: char| !c.is_alphanumeric() && !"_:'".contains(c));
    for path in paths.filter(|path| !path.is_empty() && !path.starts_with('\'')) {
        let _ = write!(name, " {}", path.rsplit("::").next().unwrap_or(path));
    }
    (name, modules)
}

impl Lower {
    fn reject(&mut self, reason: impl Into<String>) {
        self.error.get_or_insert_with(|| Error::new(&self.place, reason));
    }

    /// Refuses an integer that the target cannot hold, given its `bits` on the wire.
    fn require(&mut self, int: Int, bits: u32) {
        if !(self.target.holds)(int, bits.min(int.bits() - u32::from(int.signed))) {
            self.reject(format!("{int} is too wide for {}", self.target.name));
        }
    }

    pub fn definition(&self, ty: usize) -> &'static Definition {
        self.plan.types[ty].definition.expect("only a derived type has a codec of its own")
    }

    pub fn declare(&mut self, definition: &'static Definition) -> usize {
        // Types in two blocks of one function have the same full name, so the fields count too.
        let mut key = (definition.id)().to_owned();
        for field in records(definition).iter().flat_map(|record| record.fields) {
            let _ = write!(key, "{:?}", (field.name, field.bits, field.form.spec, field.size()));
        }
        if let Some(&id) = self.type_ids.get(&key) {
            return id;
        }
        let (name, modules) = split_name((definition.id)());
        let (docs, is_enum) = (definition.docs, matches!(definition.body, Body::Enum(..)));
        let def = TypeDef {
            name,
            modules,
            docs,
            definition: Some(definition),
            size: Size::UNKNOWN,
            is_enum,
            cases: vec![],
        };
        let id = self.add_type(key, def);
        let outer = std::mem::replace(&mut self.place, definition.name.to_owned());
        self.plan.types[id].cases = match &definition.body {
            Body::Struct(record) => vec![Case { members: self.members(record), ..Case::default() }],
            Body::Enum(tag, variants) => {
                let largest = variants.iter().map(|variant| variant.tag.max(0)).max().unwrap_or(0);
                self.require(super::derived::tag_type(*tag).int, 128 - largest.leading_zeros());
                let cases = variants.iter().map(|variant| {
                    self.place = format!("{}.{}", definition.name, variant.name);
                    let members = self.members(&variant.record);
                    Case {
                        name: variant.name,
                        docs: variant.docs,
                        tag: variant.tag,
                        members,
                        ..Case::default()
                    }
                });
                cases.collect()
            }
        };
        self.place = outer;
        id
    }

    fn add_type(&mut self, key: String, def: TypeDef) -> usize {
        *self.type_ids.entry(key).or_insert_with(|| {
            self.plan.types.push(def);
            self.plan.types.len() - 1
        })
    }

    fn members(&mut self, record: &'static Record) -> Vec<Member> {
        let owner = self.place.clone();
        if let Some(word) = &record.word {
            let bits = super::word::word_type(word).bits();
            if bits > self.target.word_bits {
                let top = record.fields.iter().max_by_key(|field| field.bits.iter().max());
                self.place = format!("{owner}.{}", top.map_or("", |field| field.name));
                let name = self.target.name;
                self.reject(format!("its flags word of {bits} bits is too wide for {name}"));
            }
        }
        let members = record.fields.iter().map(|field| {
            self.place = format!("{owner}.{}", field.name);
            let ty = self.field_type(field);
            Member::new(field.name, field.docs, ty)
        });
        members.collect()
    }

    fn field_type(&mut self, field: &'static Field) -> Ty {
        match (&field.role, field.units().0.shape) {
            (Role::InWord, &Shape::Int(int)) => self.require(int, field.bits.len() as u32),
            (Role::Presence(presence), _) => {
                self.check(field.form);
                let path = presence.predicate.map_or(&[][..], |predicate| predicate.path);
                if super::compare::tested(field.form, path).is_none() {
                    self.reject("its `present_if` tests something that is not on the wire");
                }
            }
            _ => self.check(field.form),
        }
        self.ty(field.form)
    }

    /// Refuses what the target cannot hold, down to the next derived type.
    fn check(&mut self, form: Form) {
        let magnitude = |int: Int| int.bits() - u32::from(int.signed);
        match form.view() {
            View::Int(int, Repr::Fixed(wire)) => self.require(int, magnitude(wire)),
            View::Int(int, Repr::Varint) => self.require(int, u32::MAX),
            View::Scaled(_, scale, _) => self.require(scale.range, u32::MAX),
            View::Option(inner) | View::Array(inner, _) => self.check(inner),
            View::Boxed(edge) => self.check(form.with(edge())),
            View::List(edge, _) => self.check(form.element(edge())),
            View::Tuple(tuple) => tuple.members.iter().for_each(|m| self.check(form.with(m.1))),
            View::Opaque(..) => self.reject(
                "it has a hand-written codec, from `with` or its own impl, which exists only in Rust",
            ),
            View::Bool | View::Float(_) | View::Text(_) | View::Derived(..) => {}
        }
    }

    pub fn ty(&mut self, form: Form) -> Ty {
        match form.view() {
            View::Bool => Ty::Bool,
            View::Int(int, _) => Ty::Int(int),
            View::Float(bytes) | View::Scaled(bytes, ..) => Ty::Float(bytes),
            View::Text(_) => Ty::Text,
            View::Option(inner) => {
                let mut ty = self.ty(inner);
                if is_optional(inner.shape) {
                    ty =
                        self.synthetic(format!("Some {}", self.describe(&ty)), vec![("value", ty)]);
                }
                Ty::Option(ty.into())
            }
            View::Array(element, len) => Ty::Array(self.ty(element).into(), len),
            View::Tuple(tuple) => {
                let members: Vec<_> =
                    tuple.members.iter().map(|m| (m.0, self.ty(form.with(m.1)))).collect();
                let parts: Vec<_> = members.iter().map(|(_, ty)| self.describe(ty)).collect();
                let name = match tuple.name {
                    Some(name) => name.to_owned(),
                    None if parts.is_empty() => "Unit".to_owned(),
                    None => format!("Tuple {}", parts.join(" ")),
                };
                self.synthetic(name, members)
            }
            View::Boxed(edge) => Ty::Boxed(self.ty(form.with(edge())).into()),
            View::List(edge, _) if is_byte(form.element(edge())) => Ty::Bytes,
            View::List(edge, _) => Ty::List(self.ty(form.element(edge())).into()),
            View::Derived(definition, _) => {
                let id = self.declare(definition);
                self.plan.types[id].size = Form::plain(form.shape).size();
                Ty::Named(id)
            }
            View::Opaque(..) => Ty::Void,
        }
    }

    /// A struct that has no codec of its own.
    fn synthetic(&mut self, name: String, members: Vec<(&'static str, Ty)>) -> Ty {
        let key = format!("{name} {members:?}");
        let members = members.into_iter().map(|(name, ty)| Member::new(name, &[], ty));
        let cases = vec![Case { members: members.collect(), ..Case::default() }];
        let def = TypeDef {
            name,
            modules: vec![],
            docs: &[],
            definition: None,
            size: Size::UNKNOWN,
            is_enum: false,
            cases,
        };
        Ty::Named(self.add_type(key, def))
    }

    /// Words for a type, to go in a name.
    pub fn describe(&self, ty: &Ty) -> String {
        match ty {
            Ty::Int(int) => int.to_string(),
            Ty::Float(bytes) => format!("f{}", bytes * 8),
            Ty::Option(inner) => format!("Option {}", self.describe(inner)),
            Ty::Array(inner, len) => format!("{} Array{len}", self.describe(inner)),
            Ty::List(inner) => format!("{} List", self.describe(inner)),
            Ty::Boxed(inner) => self.describe(inner),
            Ty::Named(id) => self.plan.types[*id].name.clone(),
            _ => format!("{ty:?}"),
        }
    }

    /// The member `index` of this case of `value`.
    pub fn member(&self, value: &Expr, case: usize, index: usize) -> Expr {
        if let Kind::New(New::Record { members, .. }) = &value.kind {
            return members[index].clone();
        }
        let ty = self.plan.types[value.ty.id()].cases[case].members[index].ty.clone();
        Expr::new(ty, Kind::Member { record: value.clone().into(), case, index })
    }

    /// What an option holds, which has the form `inner`.
    pub fn unwrap(&self, inner: Form, option: &Expr) -> Expr {
        let contents = option.contents();
        if is_optional(inner.shape) { self.member(&contents, 0, 0) } else { contents }
    }

    /// `Some(value)`, as an option of the type `ty`.
    pub fn some(ty: &Ty, mut value: Expr) -> Expr {
        if value.ty != *ty.inner() {
            value = Expr::record(ty.inner().clone(), 0, [value]);
        }
        Expr::wrap(ty.clone(), value)
    }
}

/// Whether it is an option, perhaps in a box. Inside another option it needs a wrapper.
pub fn is_optional(shape: &Shape) -> bool {
    match shape {
        Shape::Option(_) => true,
        Shape::Boxed(edge) => is_optional(edge()),
        _ => false,
    }
}

/// Whether a list of these is a plain run of bytes.
pub fn is_byte(form: Form) -> bool {
    matches!(form.view(), View::Int(BYTE, Repr::Fixed(BYTE)))
}
