//! How each type is named and spelled.

use std::collections::HashMap;

use super::{NO_MAPS, Printer, reserved};
use crate::plan::{self, Ty};
use crate::print::{Case, Scope};

/// A struct or an enum that the header declares.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Item {
    /// A named type, a list, an option, or an array that is pointed to.
    Of(Ty),
    /// The members of this case of this enum.
    Variant(usize, usize),
}

/// The names for one variant.
pub struct Variant {
    pub enumerator: String,
    /// Its member of the union.
    pub member: String,
}

#[derive(Default)]
pub struct Types {
    items: HashMap<Item, String>,
    /// By type: whether an `int` holds every tag.
    pub has_small_tags: Vec<bool>,
    /// By type: the C enum of its variants.
    pub kinds: Vec<String>,
    /// By type and case.
    pub variants: Vec<Vec<Variant>>,
}

/// Whether it is an option that is held as a pointer, with null for `None`.
pub fn is_nullable(ty: &Ty) -> bool {
    matches!(ty, Ty::Option(inner) if matches!(**inner, Ty::Boxed(_)))
}

/// Whether a variant has one unnamed member, which goes in the union with no struct around it.
pub fn is_newtype(case: &plan::Case) -> bool {
    matches!(&case.members[..], [only] if only.name == "0")
}

impl Printer<'_> {
    pub fn name_types(&mut self) {
        for (id, def) in self.plan.types.iter().enumerate() {
            let (stem, mut kind) = (self.names.stems[id].clone(), self.names.types[id].clone());
            self.lang.types.items.insert(Item::Of(Ty::Named(id)), kind.clone());
            let has_small_tags = def.cases.iter().all(|case| i32::try_from(case.tag).is_ok());
            self.lang.types.has_small_tags.push(has_small_tags);
            if def.is_enum && !def.is_plain_enum() {
                kind = self.names.claim(Case::Pascal, &format!("{stem} kind"));
            }
            let (mut union, mut variants) = (Scope::default(), Vec::new());
            union.reserve(reserved::KEYWORDS);
            for (i, case) in def.cases.iter().enumerate().filter(|_| def.is_enum) {
                let words = format!("{stem} {}", case.name);
                let enumerator = self.names.claim(Case::Upper, &words);
                variants.push(Variant { enumerator, member: union.claim(Case::Snake, case.name) });
                if !case.members.is_empty() && !is_newtype(case) {
                    let name = self.names.claim(Case::Pascal, &words);
                    self.lang.types.items.insert(Item::Variant(id, i), name);
                }
            }
            self.lang.types.kinds.push(kind);
            self.lang.types.variants.push(variants);
        }
        let cases = self.plan.types.iter().flat_map(|def| &def.cases);
        cases.flat_map(|case| &case.members).for_each(|m| self.name_containers(&m.ty, false));
    }

    fn name_containers(&mut self, ty: &Ty, is_pointed_to: bool) {
        let is_struct = match ty {
            Ty::Option(_) => !is_nullable(ty),
            Ty::Array(..) => is_pointed_to,
            Ty::List(_) => true,
            Ty::Boxed(_) => false,
            Ty::Map(..) => unreachable!("{NO_MAPS}"),
            Ty::Void
            | Ty::Bool
            | Ty::Int(_)
            | Ty::Size
            | Ty::Float(_)
            | Ty::Text
            | Ty::Bytes
            | Ty::Named(_) => return,
        };
        self.name_containers(ty.inner(), matches!(ty, Ty::List(_) | Ty::Boxed(_)));
        let item = Item::Of(ty.clone());
        if is_struct && !self.lang.types.items.contains_key(&item) {
            let name = self.names.claim(Case::Pascal, &self.describe(ty));
            self.lang.types.items.insert(item, name);
        }
    }

    /// Describes a type in words, for use in an identifier.
    pub fn describe(&self, ty: &Ty) -> String {
        match ty {
            Ty::Int(int) => int.to_string(),
            Ty::Float(bytes) => format!("f{}", bytes * 8),
            Ty::Option(inner) => format!("{} option", self.describe(inner)),
            Ty::Array(inner, len) => format!("{} array{len}", self.describe(inner)),
            Ty::List(inner) => format!("{} list", self.describe(inner)),
            Ty::Boxed(inner) => format!("{} box", self.describe(inner)),
            Ty::Map(..) => unreachable!("{NO_MAPS}"),
            Ty::Named(id) => self.names.stems[*id].clone(),
            Ty::Void | Ty::Bool | Ty::Size | Ty::Text | Ty::Bytes => format!("{ty:?}"),
        }
    }

    pub fn item_name(&self, item: &Item) -> &str {
        self.lang.types.items.get(item).expect("every type is part of some member's")
    }

    /// Whether it is a named type that is a C struct, and not a C enum.
    pub fn is_record(&self, ty: &Ty) -> bool {
        matches!(ty, Ty::Named(id) if !self.plan.types[*id].is_plain_enum())
    }

    /// The value of a variant's enumerator: its tag or, unless an `int` holds all, its index.
    pub fn enumerator_value(&self, id: usize, case: usize) -> i128 {
        let def = &self.plan.types[id];
        if self.lang.types.has_small_tags[id] { def.cases[case].tag } else { case as i128 }
    }

    /// Declares `name` as a `ty`. With no name, it is the type alone.
    pub fn declarator(&self, ty: &Ty, name: &str, is_const: bool) -> String {
        match ty {
            Ty::Option(inner) if is_nullable(ty) => self.declarator(inner, name, is_const),
            Ty::Map(..) => unreachable!("{NO_MAPS}"),
            // C has no empty array.
            Ty::Array(inner, len) => {
                self.declarator(inner, &format!("{name}[{}]", len.max(&1)), is_const)
            }
            Ty::Boxed(inner) => {
                let name = format!("*{}{name}", if is_const { "const " } else { "" });
                self.pointee(inner, &name, true)
            }
            Ty::Void
            | Ty::Bool
            | Ty::Int(_)
            | Ty::Size
            | Ty::Float(_)
            | Ty::Text
            | Ty::Bytes
            | Ty::Option(_)
            | Ty::List(_)
            | Ty::Named(_) => self.simple(ty, name, is_const),
        }
    }

    /// [`declarator`](Self::declarator), for what a list or a box points to. There an array is in a
    /// struct, since C cannot point to an array of the type that it is still declaring.
    pub fn pointee(&self, ty: &Ty, name: &str, is_const: bool) -> String {
        if let Ty::Array(..) = ty {
            self.simple(ty, name, is_const)
        } else {
            self.declarator(ty, name, is_const)
        }
    }

    fn simple(&self, ty: &Ty, name: &str, is_const: bool) -> String {
        let base = match ty {
            Ty::Void => "void",
            Ty::Bool => "bool",
            Ty::Int(int) => {
                let sign = if int.signed { "" } else { "u" };
                &format!("{sign}int{}_t", int.bits().next_power_of_two())
            }
            Ty::Map(..) => unreachable!("{NO_MAPS}"),
            Ty::Size => "size_t",
            Ty::Float(4) => "float",
            Ty::Float(_) => "double",
            Ty::Text => "FlagpackText",
            Ty::Bytes => "FlagpackBytes",
            Ty::Option(_) | Ty::Array(..) | Ty::List(_) | Ty::Boxed(_) | Ty::Named(_) => {
                self.item_name(&Item::Of(ty.clone()))
            }
        };
        format!("{}{base} {name}", if is_const { "const " } else { "" }).trim_end().to_owned()
    }
}
