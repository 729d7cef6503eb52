//! Declaring the types, each after those that it holds.

use std::collections::{HashSet, VecDeque};

use super::types::{Item, is_newtype, is_nullable};
use super::{NO_MAPS, Printer};
use crate::plan::Ty;

/// The state of the depth-first walk that orders the declarations.
#[derive(Default)]
struct Progress {
    /// Items that are waiting for their members' types to be declared.
    open: HashSet<Item>,
    /// Items that are fully declared.
    done: HashSet<Item>,
    /// Items with a forward declaration, which recursive types need.
    forward_declared: HashSet<Item>,
    /// The same items in order, until they are fully declared at the end.
    postponed: VecDeque<Item>,
}

/// The item that a member of the type `ty` needs, and whether the member only points to it.
fn needs(ty: &Ty, is_pointed_to: bool) -> Option<(Item, bool)> {
    match ty {
        Ty::Boxed(inner) => needs(inner, true),
        Ty::Option(inner) if is_nullable(ty) => needs(inner, true),
        Ty::Array(inner, _) if !is_pointed_to => needs(inner, false),
        Ty::Array(..) | Ty::Option(_) | Ty::List(_) | Ty::Named(_) => {
            Some((Item::Of(ty.clone()), is_pointed_to))
        }
        Ty::Map(..) => unreachable!("{NO_MAPS}"),
        Ty::Void | Ty::Bool | Ty::Int(_) | Ty::Size | Ty::Float(_) | Ty::Text | Ty::Bytes => None,
    }
}

impl Printer<'_> {
    pub fn declare_types(&mut self) {
        let mut progress = Progress::default();
        for id in 0..self.plan.types.len() {
            self.declare(&Item::Of(Ty::Named(id)), &mut progress);
        }
        while let Some(item) = progress.postponed.pop_front() {
            self.declare(&item, &mut progress);
        }
    }

    /// What each member of `item` needs.
    fn parts(&self, item: &Item) -> Vec<(Item, bool)> {
        let members = |id: usize, case: usize| {
            let members = &self.plan.types[id].cases[case].members;
            members.iter().filter_map(|member| needs(&member.ty, false)).collect()
        };
        match item {
            &Item::Of(Ty::Named(id)) if self.plan.types[id].is_enum => {
                let part = |case| match is_newtype(&self.plan.types[id].cases[case]) {
                    true => members(id, case),
                    false => vec![(Item::Variant(id, case), false)],
                };
                self.union_cases(id).into_iter().flat_map(part).collect()
            }
            &Item::Of(Ty::Named(id)) => members(id, 0),
            &Item::Variant(id, case) => members(id, case),
            Item::Of(ty) => Vec::from_iter(needs(ty.inner(), matches!(ty, Ty::List(_)))),
        }
    }

    /// The variants that have members, in the order of the union. Before C++20 only the first can
    /// be initialised, so those that constants hold come first.
    pub fn union_cases(&self, id: usize) -> Vec<usize> {
        let cases = &self.plan.types[id].cases;
        let mut order: Vec<_> =
            (0..cases.len()).filter(|&i| !cases[i].members.is_empty()).collect();
        order.sort_by_key(|&i| !cases[i].is_in_constant);
        order
    }

    /// Whether `item` cannot be declared yet, because it is or contains an open item.
    fn must_wait(&self, item: &Item, progress: &Progress) -> bool {
        let (mut pending, mut seen) = (vec![item.clone()], HashSet::new());
        while let Some(item) = pending.pop() {
            if progress.open.contains(&item) {
                return true;
            }
            if !progress.done.contains(&item) && seen.insert(item.clone()) {
                let held = self.parts(&item).into_iter().filter(|(_, is_pointer)| !is_pointer);
                pending.extend(held.map(|(part, _)| part));
            }
        }
        false
    }

    fn declare(&mut self, item: &Item, progress: &mut Progress) {
        if progress.done.contains(item) {
            return;
        }
        progress.open.insert(item.clone());
        for (part, is_pointer) in self.parts(item) {
            if !is_pointer || !self.must_wait(&part, progress) {
                self.declare(&part, progress);
            } else if !progress.forward_declared.contains(&part) {
                self.code.blank();
                self.code.statement(format!("typedef struct {0} {0}", self.item_name(&part)));
                progress.forward_declared.insert(part.clone());
                progress.postponed.push_back(part);
            }
        }
        progress.done.extend(progress.open.take(item));
        if let &Item::Of(Ty::Named(id)) = item {
            let def = &self.plan.types[id];
            if def.is_enum {
                self.enumeration(id);
            }
            if def.is_plain_enum() {
                return;
            }
        }
        self.structure(item, progress.forward_declared.contains(item));
    }

    fn enumeration(&mut self, id: usize) {
        let (def, name) = (&self.plan.types[id], self.lang.types.kinds[id].clone());
        self.code.blank();
        match def.is_plain_enum() {
            true => self.code.docs(def.docs),
            false => self.code.docs(&[&format!("The variants of `{}`.", self.names.types[id])]),
        }
        self.code.open(format!("typedef enum {name}"));
        for (i, case) in def.cases.iter().enumerate() {
            let enumerator = &self.lang.types.variants[id][i].enumerator;
            let comma = if i + 1 < def.cases.len() { "," } else { "" };
            self.code.docs(case.docs);
            let tag = if self.lang.types.has_small_tags[id] {
                format!(" = {}", case.tag)
            } else {
                String::new()
            };
            self.code.verbatim(format!("{enumerator}{tag}{comma}"));
        }
        self.code.close_with(&format!(" {name};"));
    }

    fn structure(&mut self, item: &Item, is_forward_declared: bool) {
        let name = self.item_name(item).to_owned();
        self.code.blank();
        match *item {
            Item::Of(Ty::Named(id)) => self.code.docs(self.plan.types[id].docs),
            Item::Variant(id, case) => self.code.docs(self.plan.types[id].cases[case].docs),
            Item::Of(_) => {}
        }
        self.code
            .open(format!("{}struct {name}", if is_forward_declared { "" } else { "typedef " }));
        match item {
            &Item::Of(Ty::Named(id)) if self.plan.types[id].is_enum => self.union(id),
            &Item::Of(Ty::Named(id)) => self.members(id, 0),
            &Item::Variant(id, case) => self.members(id, case),
            Item::Of(Ty::Option(inner)) => {
                self.code.statement("bool present");
                self.code.statement(self.declarator(inner, "value", false));
            }
            Item::Of(Ty::List(inner)) => {
                self.code.statement(self.pointee(inner, "*items", false));
                self.code.statement("size_t length");
            }
            Item::Of(array) => self.code.statement(self.declarator(array, "at", false)),
        }
        self.code.close_with(&if is_forward_declared {
            ";".to_owned()
        } else {
            format!(" {name};")
        });
    }

    fn members(&mut self, id: usize, case: usize) {
        let members = &self.plan.types[id].cases[case].members;
        if members.is_empty() {
            self.code.docs(&["C has no empty struct."]);
            self.code.statement("char unused");
        }
        for (i, member) in members.iter().enumerate() {
            self.member_docs(member);
            let name = &self.names.members[id][case][i];
            self.code.statement(self.declarator(&member.ty, name, false));
        }
    }

    fn union(&mut self, id: usize) {
        self.code.statement(format!("{} kind", self.lang.types.kinds[id]));
        self.code.open("union");
        for i in self.union_cases(id) {
            let (case, name) =
                (&self.plan.types[id].cases[i], &self.lang.types.variants[id][i].member.clone());
            if is_newtype(case) {
                self.member_docs(&case.members[0]);
                self.code.statement(self.declarator(&case.members[0].ty, name, false));
            } else {
                self.code.statement(format!("{} {name}", self.item_name(&Item::Variant(id, i))));
            }
        }
        self.code.close_with(" as;");
    }
}
