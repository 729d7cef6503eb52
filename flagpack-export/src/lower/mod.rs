//! From the registry to the plan. Outside the derive, the layout rules are here and nowhere else.
//!
//! | Part | Job |
//! |---|---|
//! | `state`, `builder` | the plan so far, and adding statements to it |
//! | `values` | reading, writing, comparing and copying a value of any type |
//! | `records` | the same for the fields of a derived type, and that type's functions |
//! | `declare`, `portability` | the plan's types, and refusing what a language cannot hold |
//! | `passes` | what is added besides the codecs |
//!
//! Each part imports only from those above it. Methods do call back down, because types nest: a
//! value of a derived type asks `records` for that type's function.
//!
//! In these files `wire` is a type from the registry, which says how it is written, and `ty` is a
//! type in the plan, which says only how a port holds it.

mod builder;
mod declare;
mod passes;
mod portability;
mod records;
mod state;
#[cfg(test)]
mod tests;
mod values;

use std::collections::HashSet;

use flagpack::schema::registry::{Registry, Type};

use self::portability::replica_key;
use self::state::Lower;
pub use self::state::Target;
#[cfg(feature = "probes")]
pub use self::values::constant::case_of;
use crate::plan::{Delta, Plan, Root, State};
use crate::{Error, Export};

/// The plan for the roots of `registry`, which are all derived types.
pub fn lower(export: &Export, registry: &Registry, target: Target) -> Result<Plan, Error> {
    let mut lower = Lower::new(&export.name, registry, target);
    let mut added = HashSet::new();
    let roots: Vec<_> = registry.roots.iter().flat_map(Type::mentions).zip(&export.roots).collect();
    for &(derived, root) in &roots {
        let (ty, definition) = (lower.declare(derived), &registry[derived]);
        lower.place = definition.name.to_owned();
        lower.check_constants(&root.default);
        if let Some(error) = lower.error {
            return Err(error);
        }
        if added.insert(ty) {
            // A type may be given to both `add` and `state`.
            let default =
                roots.iter().filter(|it| it.0 == derived).find_map(|it| it.1.default.as_ref());
            let keys = roots.iter().filter(|it| it.0 == derived).filter_map(|it| it.1.key);
            let replica = replica_key(definition.name, keys)?;
            let root = Root {
                replica,
                ty,
                prefix: "",
                label: definition.name,
                max_len: registry.const_sizes().derived(derived).max,
                validate: target.loosely_typed.then(|| lower.validator(ty)),
                takes_context: lower.takes_context(ty),
                write: lower.root_writer(ty, false),
                read: lower.root_reader(ty, false),
                delta: definition.delta.then(|| Delta {
                    write: lower.root_writer(ty, true),
                    read: lower.root_reader(ty, true),
                    changed: lower.changed(ty),
                }),
                fingerprint: Some((root.fingerprint)()),
                state: default
                    .map(|it| State { default: lower.literal(&Type::Derived(derived, None), it) }),
            };
            lower.plan.roots.push(root);
            #[cfg(feature = "probes")]
            if export.probes {
                lower.add_probe(ty);
            }
        }
    }
    lower.fill_in_defaults();
    lower.fill_in_memory();
    lower.name_bitflags();

    Ok(lower.plan)
}
