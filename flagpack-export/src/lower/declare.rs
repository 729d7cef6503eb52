//! Declaring the plan's types, and reaching into their values.

use flagpack::schema::MapKind;
use flagpack::schema::registry::{Body, Definition, Record, Type, TypeId};

use super::state::Lower;
use super::values::coding::raw_type;
use crate::plan::{Case, Expr, KeyClass, Kind, Member, New, Ty, TypeDef};
use crate::type_name;

impl<'r> Lower<'r> {
    /// The schema of the plan's type `ty`.
    pub fn definition(&self, ty: usize) -> &'r Definition {
        &self.registry[self.registry_ids[&ty]]
    }

    pub fn record(&self, ty: usize, case: usize) -> &'r Record {
        self.definition(ty).record(case)
    }

    /// The plan's type for a derived type. The first call declares it and all that it contains.
    pub fn declare(&mut self, derived: TypeId) -> usize {
        if let Some(&id) = self.derived_types.get(&derived) {
            return id;
        }
        let (id, definition) = (self.plan.types.len(), &self.registry[derived]);
        let (name, modules) = type_name::split(definition.full_name);
        self.plan.types.push(TypeDef {
            name,
            modules,
            docs: definition.docs,
            definition: Some(definition.clone()),
            is_enum: matches!(definition.body, Body::Enum(..)),
            has_members: false,
            memory: 0,
            cases: Vec::new(),
        });
        self.derived_types.insert(derived, id);
        self.registry_ids.insert(id, derived);
        let outer = std::mem::replace(&mut self.place, definition.name.to_owned());
        self.plan.types[id].cases = match &definition.body {
            Body::Struct(record) => vec![Case { members: self.members(record), ..Case::default() }],
            Body::Enum(tag, variants) => {
                let largest = variants.iter().map(|variant| variant.tag.max(0)).max().unwrap_or(0);
                self.check_int(raw_type(*tag), 128 - largest.leading_zeros());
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
        let def = &mut self.plan.types[id];
        def.has_members = def.cases.iter().any(|case| !case.members.is_empty());
        self.place = outer;
        id
    }

    fn members(&mut self, record: &Record) -> Vec<Member> {
        let owner = self.place.clone();
        self.check_word(record);
        let members = record.fields.iter().map(|field| {
            self.place = format!("{owner}.{}", field.name);
            self.check_field(field);
            let ty = self.plan_type(&field.ty);
            Member::new(field.name, field.docs, ty)
        });
        members.collect()
    }

    /// The type that a port uses for values of `wire`.
    pub fn plan_type(&mut self, wire: &Type) -> Ty {
        match wire {
            Type::Bool => Ty::Bool,
            Type::Int(integer) => Ty::Int(integer.int),
            Type::Float(bytes, _) | Type::Scaled(bytes, ..) => Ty::Float(*bytes),
            Type::Text(_) => Ty::Text,
            Type::Option(inner) => {
                let mut ty = self.plan_type(inner);
                if is_optional(inner) {
                    ty = self
                        .struct_for(format!("Some {}", self.describe(&ty)), vec![("value", ty)]);
                }
                Ty::Option(ty.into())
            }
            Type::Array(element, len) => Ty::Array(self.plan_type(element).into(), *len),
            Type::Tuple(name, members) => {
                let members: Vec<_> = members.iter().map(|m| (m.0, self.plan_type(&m.1))).collect();
                let parts: Vec<_> = members.iter().map(|(_, ty)| self.describe(ty)).collect();
                let name = match *name {
                    Some("Entry") => format!("{} Entry", parts.join(" ")),
                    Some(name @ ("Range" | "RangeInclusive")) => format!("{name} {}", parts[0]),
                    Some(name) => name.to_owned(),
                    None if parts.is_empty() => "Unit".to_owned(),
                    None => format!("Tuple {}", parts.join(" ")),
                };
                self.struct_for(name, members)
            }
            Type::Boxed(contents) => Ty::Boxed(self.plan_type(contents).into()),
            Type::List(element, _) if element.is_byte() => Ty::Bytes,
            Type::List(element, _) => Ty::List(self.plan_type(element).into()),
            Type::Map(entry, _, kind) => self.map_type(entry, *kind),
            Type::Sentinel(inner, _)
            | Type::Whole(inner)
            | Type::Rotation(inner, ..)
            | Type::Masked(inner, ..)
            | Type::MaskedMap(inner, _)
            | Type::Trailing(inner) => self.plan_type(inner),
            Type::Derived(derived, _) => Ty::Named(self.declare(*derived)),
            Type::HandWritten(..) => Ty::Void,
        }
    }

    /// The language's own map or set if it can look up such keys, and otherwise a list of entries.
    fn map_type(&mut self, entry: &Type, kind: MapKind) -> Ty {
        let key = entry.key(kind);
        if !self.key_class(key).is_some_and(|class| self.target.dialect.map_keys.contains(&class)) {
            return Ty::List(self.plan_type(entry).into());
        }
        let key = self.plan_type(key);
        Ty::Map(key.into(), entry.value(kind).map_or(Ty::Void, |it| self.plan_type(it)).into())
    }

    fn key_class(&self, key: &Type) -> Option<KeyClass> {
        const SMALL: usize = 256;
        match key {
            Type::Bool | Type::Int(_) | Type::Text(_) => Some(KeyClass::Primitive),
            Type::Derived(id, _)
                if !self.registry[*id].variants().is_empty()
                    && self.registry[*id].fields().next().is_none() =>
            {
                Some(KeyClass::Primitive)
            }
            Type::Tuple(Some("IVec2" | "IVec3" | "IVec4"), _) => Some(KeyClass::IntVector),
            Type::Option(_) => None,
            _ => {
                let is_small =
                    self.registry.const_sizes().of(key).max.is_some_and(|it| it <= SMALL);
                (is_small && !self.allocates(key)).then_some(KeyClass::Inline)
            }
        }
    }

    fn allocates(&self, wire: &Type) -> bool {
        self.registry.any_within(wire, |it| {
            matches!(it, Type::Text(_) | Type::List(..) | Type::Map(..) | Type::Boxed(_))
        })
    }

    /// The struct that stands for a tuple, or wraps an option inside another. It has no codec of
    /// its own: it is read and written where it is used.
    fn struct_for(&mut self, name: String, members: Vec<(&'static str, Ty)>) -> Ty {
        let key = format!("{name} {members:?}");
        let has_members = !members.is_empty();
        let members = members.into_iter().map(|(name, ty)| Member::new(name, &[], ty));
        let cases = vec![Case { members: members.collect(), ..Case::default() }];
        let def = TypeDef { name, has_members, cases, ..TypeDef::default() };
        Ty::Named(*self.tuple_types.entry(key).or_insert_with(|| {
            self.plan.types.push(def);
            self.plan.types.len() - 1
        }))
    }

    /// Words for a type, to go in a name.
    pub fn describe(&self, ty: &Ty) -> String {
        match ty {
            Ty::Int(int) => int.to_string(),
            Ty::Float(bytes) => format!("f{}", bytes * 8),
            Ty::Option(inner) => format!("Option {}", self.describe(inner)),
            Ty::Array(inner, len) => format!("{} Array{len}", self.describe(inner)),
            Ty::List(inner) => format!("{} List", self.describe(inner)),
            Ty::Map(key, value) if **value == Ty::Void => format!("{} Set", self.describe(key)),
            Ty::Map(key, value) => format!("{} {} Map", self.describe(key), self.describe(value)),
            Ty::Boxed(inner) => self.describe(inner),
            Ty::Named(id) => self.plan.types[*id].name.clone(),
            _ => format!("{ty:?}"),
        }
    }

    /// The member `index` of this case of `value`.
    pub fn member(&self, value: &Expr, case: usize, index: usize) -> Expr {
        if let Kind::New(New::Record { members, .. } | New::Items(members)) = &value.kind {
            return members[index].clone();
        }
        let ty = self.plan.types[value.ty.id()].cases[case].members[index].ty.clone();
        Expr::new(ty, Kind::Member { record: value.clone().into(), case, index })
    }

    /// The contents of `option`, whose type is `inner`.
    pub fn unwrap(&self, inner: &Type, option: &Expr) -> Expr {
        let contents = option.contents();
        if is_optional(inner) { self.member(&contents, 0, 0) } else { contents }
    }

    /// `Some(value)`, as an option of the type `ty`.
    pub fn some(ty: &Ty, mut value: Expr) -> Expr {
        if value.ty != *ty.inner() {
            value = Expr::record(ty.inner().clone(), 0, [value]);
        }
        Expr::wrap(ty.clone(), value)
    }
}

/// Whether it is an option, perhaps in a box. Ports use null for `None`, so inside another option
/// it needs a wrapper.
pub fn is_optional(wire: &Type) -> bool {
    match wire {
        Type::Boxed(contents) | Type::Trailing(contents) => is_optional(contents),
        _ => matches!(wire, Type::Option(_)),
    }
}
