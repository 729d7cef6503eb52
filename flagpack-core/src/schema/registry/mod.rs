//! The schema in the form that tools read: plain data, with everything worked out.
//!
//! A static [`Shape`] suits the compiler, but is awkward to read: it holds function pointers, its
//! keys still have to be applied, and one type can appear at several addresses. [`Registry::new`]
//! walks it once. `layout`, `fingerprint` and `flagpack-export` then read only the result.

mod bits;
mod build;
mod classes;
mod definition;
mod sizes;
mod types;
mod value;
pub mod wording;

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Index;

pub use self::bits::{Bits, Claim, Owner, Run, Word};
pub(crate) use self::classes::{group_equal, split_by_mentions};
pub use self::definition::{
    Bitflags, Body, Definition, Field, PathStep, Predicate, Presence, Record, Role, Variant,
};
pub use self::sizes::Sizes;
use self::sizes::{DerivedSize, Precision};
pub use self::types::{Integer, Length, Type, TypeId};
pub use self::value::Value;
use super::Shape;

/// Some types, and every derived type that they contain.
#[derive(Clone, Debug)]
pub struct Registry {
    /// The types that it was built from, in the order given.
    pub roots: Vec<Type>,
    /// Each derived type, once. A [`TypeId`] is an index into this list.
    pub definitions: Vec<Definition>,
    tight_sizes: Vec<DerivedSize>,
    const_sizes: Vec<DerivedSize>,
}

impl Registry {
    /// Resolves `roots` and all that they contain.
    pub fn new(roots: impl IntoIterator<Item = &'static Shape>) -> Self {
        let (roots, definitions) = build::resolve(roots);
        let mut registry =
            Self { roots, definitions, tight_sizes: Vec::new(), const_sizes: Vec::new() };
        let innermost_first = registry.depth_first().left;
        registry.tight_sizes = sizes::solve(&registry, &innermost_first, Precision::Tight);
        registry.const_sizes = sizes::solve(&registry, &innermost_first, Precision::Const);
        registry
    }

    /// The sizes to show to a person. They follow boxes and lists, and respect `max`.
    pub fn sizes(&self) -> Sizes<'_> {
        Sizes::new(self, &self.tight_sizes, Precision::Tight)
    }

    /// The looser sizes that the compiler can work out, which the codecs and `max_len` use.
    pub fn const_sizes(&self) -> Sizes<'_> {
        Sizes::new(self, &self.const_sizes, Precision::Const)
    }

    /// Every derived type in reading order: each root, followed by the types first used in it.
    pub fn reading_order(&self) -> Vec<TypeId> {
        self.depth_first().entered
    }

    /// Whether `test` holds for `ty` or any type within it, through derived types too. Each of
    /// those is entered once.
    pub fn any_within(&self, ty: &Type, test: impl Fn(&Type) -> bool) -> bool {
        let (mut pending, mut seen, mut found) = (vec![ty], BTreeSet::new(), false);
        while let (Some(ty), false) = (pending.pop(), found) {
            ty.visit(&mut |part| {
                found |= test(part);
                match *part {
                    Type::Derived(id, _) if seen.insert(id) => {
                        pending.extend(self[id].fields().map(|field| &field.ty))
                    }
                    _ => {}
                }
            });
        }
        found
    }

    /// Whether a delta sends a value of a map that has this type as a delta of its own.
    pub fn has_delta_form(&self, ty: &Type) -> bool {
        ty.layers().any(|layer| match layer {
            Type::Derived(id, _) => self[*id].delta,
            _ => matches!(layer, Type::Map(..)),
        })
    }

    /// The type of the member at `index` in a tuple or a derived struct.
    pub fn member<'a>(&'a self, ty: &'a Type, index: usize) -> Option<&'a Type> {
        match ty {
            Type::Tuple(_, members) => Some(&members.get(index)?.1),
            Type::Derived(id, _) => Some(&self[*id].record(0).fields.get(index)?.ty),
            _ => None,
        }
    }

    /// What `predicate` compares in a field of the type `ty`, unless that is not on the wire.
    pub fn tested_type<'a>(&'a self, ty: &'a Type, predicate: &Predicate) -> Option<&'a Type> {
        let mut tested = ty.innermost();
        for step in &predicate.path {
            while let Type::Boxed(contents) = tested {
                tested = contents.innermost();
            }
            tested = self.member(tested, step.index?)?.innermost();
        }
        Some(tested)
    }

    fn depth_first(&self) -> Walk {
        let seen = vec![false; self.definitions.len()];
        let mut walk = Walk { seen, entered: Vec::new(), left: Vec::new() };
        self.roots.iter().flat_map(Type::mentions).for_each(|id| walk.visit(self, id));
        walk
    }
}

impl Index<TypeId> for Registry {
    type Output = Definition;

    fn index(&self, id: TypeId) -> &Definition {
        &self.definitions[id.0]
    }
}

/// A depth-first walk, with the order in which it entered and left the derived types.
struct Walk {
    seen: Vec<bool>,
    entered: Vec<TypeId>,
    left: Vec<TypeId>,
}

impl Walk {
    fn visit(&mut self, registry: &Registry, id: TypeId) {
        if !core::mem::replace(&mut self.seen[id.0], true) {
            self.entered.push(id);
            registry[id].mentions().into_iter().for_each(|inner| self.visit(registry, inner));
            self.left.push(id);
        }
    }
}
