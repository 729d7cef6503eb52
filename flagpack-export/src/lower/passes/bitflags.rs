//! Tells back ends the names that `bitflags!` types give to the values of integers.

use std::collections::HashSet;

use flagpack::schema::Repr;
use flagpack::schema::registry::{self, Integer, Type};

use crate::lower::state::Lower;
use crate::plan::Bitflags;
use crate::type_name;

impl Lower<'_> {
    /// Fills `Plan::bitflags`, and points each member at the sets that it holds.
    pub fn name_bitflags(&mut self) {
        let mut sets: Vec<&registry::Bitflags> = Vec::new();
        for ty in 0..self.plan.types.len() {
            if self.plan.types[ty].definition.is_none() {
                continue;
            }
            let records = self.definition(ty).records();
            for (case, record) in self.plan.types[ty].cases.iter_mut().zip(records) {
                for (member, field) in case.members.iter_mut().zip(&record.fields) {
                    for set in &field.bitflags {
                        let known = sets.iter().position(|other| *other == set);
                        member.bitflags.push(known.unwrap_or(sets.len()));
                        sets.extend(known.is_none().then_some(set));
                    }
                }
            }
        }

        let mut taken = self.plan.types.iter().map(|def| letters(&def.name)).collect();
        for &registry::Bitflags { full_name, int, ref flags } in sets {
            let wire = Type::Int(Integer::new(int, Repr::Fixed(int), false));
            let flags =
                flags.iter().map(|(name, value)| (*name, self.literal(&wire, value))).collect();
            self.plan.bitflags.push(Bitflags {
                name: free_name(full_name, &mut taken),
                int,
                flags,
            });
        }
    }
}

/// The first of these that is not taken: the type's own name, that name after its module's, and
/// that name with a number.
///
/// The types keep their names, so that a set of flags never renames what a program already uses.
fn free_name(full_name: &str, taken: &mut HashSet<String>) -> String {
    let (name, modules) = type_name::split(full_name);
    let qualified = modules.last().map(|module| format!("{module} {name}"));
    let numbered = (2..).map(|number| format!("{name} {number}"));
    let mut candidates = [name.clone()].into_iter().chain(qualified).chain(numbered);
    candidates.find(|it| taken.insert(letters(it))).expect("the numbers do not end")
}

/// What is left of a name in any case convention.
fn letters(name: &str) -> String {
    name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
