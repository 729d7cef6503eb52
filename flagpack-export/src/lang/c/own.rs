//! Functions that point a value at its own copies of its strings, lists and boxes.
//!
//! A sender keeps each state as a baseline while the caller goes on changing the original. Unlike
//! the plan's copies, these are exact: they round nothing, and have no limit but their memory.

use std::collections::{BTreeMap, HashMap};

use super::place::Place;
use super::types::is_nullable;
use super::{NO_MAPS, Printer};
use crate::plan::Ty;
use crate::print::{Case, Scope, Text};

#[derive(Default)]
pub struct Owners {
    /// The function of each type that needs one.
    pub functions: BTreeMap<usize, String>,
    /// Whether each type seen so far points to anything.
    has_pointers: HashMap<usize, bool>,
}

/// Where a part is in its record, with a `[]` for each index.
#[derive(Clone)]
struct Path {
    text: String,
    indices: Vec<Text>,
}

impl Printer<'_> {
    /// Whether a `ty` points to anything. Names a function for each named type in it that does.
    pub fn name_owners(&mut self, ty: &Ty) -> bool {
        match ty {
            Ty::Void | Ty::Bool | Ty::Int(_) | Ty::Size | Ty::Float(_) | Ty::Array(_, 0) => false,
            Ty::Map(..) => unreachable!("{NO_MAPS}"),
            Ty::Text | Ty::Bytes => true,
            Ty::Option(inner) | Ty::Array(inner, _) => self.name_owners(inner),
            Ty::List(inner) | Ty::Boxed(inner) => {
                self.name_owners(inner);
                true
            }
            &Ty::Named(id) => {
                if let Some(&known) = self.lang.owners.has_pointers.get(&id) {
                    return known;
                }
                // A type that is met again on the way down holds itself, through a pointer.
                self.lang.owners.has_pointers.insert(id, true);
                let mut has_pointers = false;
                for member in self.plan.types[id].cases.iter().flat_map(|case| &case.members) {
                    has_pointers |= self.name_owners(&member.ty);
                }
                self.lang.owners.has_pointers.insert(id, has_pointers);
                if has_pointers {
                    let name = self.private(Case::Snake, &format!("own {}", self.names.stems[id]));
                    self.lang.owners.functions.insert(id, name);
                }
                has_pointers
            }
        }
    }

    pub fn owners(&mut self) {
        let (cursor, functions) = (self.renamed("XyzCursor"), &self.lang.owners.functions);
        let params = [format!("{cursor} *cursor"), "void *place".to_owned()];
        let head = |name| format!("static inline bool {}", Text::call(name, &params));
        let heads: Vec<_> = functions.iter().map(|(&id, name)| (id, head(name))).collect();
        self.code.blank();
        heads.iter().for_each(|(_, head)| self.code.statement(head));
        for (id, head) in heads {
            self.code.blank();
            self.code.open(head);
            self.code.statement(format!("{0} *value = ({0} *)place", self.names.types[id]));
            self.own_record(id);
            self.code.statement("return true");
            self.code.close();
        }
    }

    fn own_record(&mut self, id: usize) {
        let (def, value) = (&self.plan.types[id], Place::Behind(Text::atom("value")));
        self.scope = Scope::default();
        for (i, case) in def.cases.iter().enumerate() {
            if !case.members.iter().any(|member| self.name_owners(&member.ty)) {
                continue;
            }
            let variant = if def.is_enum { format!(".{}", case.name) } else { String::new() };
            if def.is_enum {
                let enumerator = self.enumerator(&Ty::Named(id), i);
                self.code.open(format!("if (value->kind == {enumerator})"));
            }
            for (index, member) in case.members.iter().enumerate() {
                let path = Path { text: format!("{variant}.{}", member.name), indices: Vec::new() };
                self.own(&self.member(&value, id, i, index), &member.ty, &path);
            }
            if def.is_enum {
                self.code.close();
            }
        }
    }

    fn own(&mut self, place: &Place, ty: &Ty, path: &Path) {
        if !self.name_owners(ty) {
            return;
        }
        let cursor = Text::atom("cursor");
        match ty {
            Ty::Void | Ty::Bool | Ty::Int(_) | Ty::Size | Ty::Float(_) => {}
            Ty::Map(..) => unreachable!("{NO_MAPS}"),
            Ty::Text | Ty::Bytes => {
                let name = if *ty == Ty::Text { "copy_text" } else { "copy_bytes" };
                let call = self.helper(name, [cursor, place.value(), place.address()]);
                self.give_up_if(call.after("!"), path);
            }
            Ty::Named(id) => {
                let call = Text::call(&self.lang.owners.functions[id], [cursor, place.address()]);
                self.give_up_if(call.after("!"), path);
            }
            Ty::Option(inner) => {
                let flag = if is_nullable(ty) { place.clone() } else { place.member("present") };
                self.code.open(format!("if {}", flag.value().parenthesized()));
                self.own(&place.contents(ty), inner, path);
                self.code.close();
            }
            Ty::Array(_, len) => self.own_elements(place, ty, Text::number(len), path),
            Ty::List(inner) => {
                let (items, length) = (place.member("items"), place.member("length").value());
                self.assign(&items, self.duplicate(&items, length.clone(), inner));
                let has_elements = length.clone().binary(">", Text::number(0));
                self.give_up_if(items.value().after("!").binary("&&", has_elements), path);
                self.own_elements(place, ty, length, path);
            }
            Ty::Boxed(inner) => {
                let pointer = Text::atom(self.scope.claim(Case::Snake, "box"));
                let variable = self.pointee(inner, &format!("*{pointer}"), false);
                let copy = self.duplicate(place, Text::number(1), inner);
                self.code.statement(format!("{variable} = {copy}"));
                self.give_up_if(pointer.after("!"), path);
                self.assign(place, &pointer);
                self.own(&Place::Direct(pointer).contents(ty), inner, path);
            }
        }
    }

    fn own_elements(&mut self, place: &Place, ty: &Ty, length: Text, path: &Path) {
        if !self.name_owners(ty.inner()) {
            return;
        }
        let (outer, mut path) = (self.scope.clone(), path.clone());
        let i = Text::atom(self.scope.claim(Case::Snake, "i"));
        path.text += "[]";
        path.indices.push(i.clone());
        self.code.open(format!("for (size_t {i} = 0; {i} < {length}; {i}++)"));
        self.own(&place.at(ty, &i), ty.inner(), &path);
        self.code.close();
        self.scope = outer;
    }

    /// A copy of the `count` values of the type `ty` that `pointer` points to.
    fn duplicate(&self, pointer: &Place, count: Text, ty: &Ty) -> Text {
        let pointer = pointer.value();
        let args = [Text::atom("cursor"), pointer.clone(), count, pointer.after("sizeof *")];
        self.helper("duplicate", args).after(format!("({})", self.pointee(ty, "*", false)))
    }

    fn give_up_if(&mut self, condition: Text, path: &Path) {
        self.return_if(
            condition,
            self.failure_at("cursor", None, &path.text, path.indices.clone()),
        );
    }
}
