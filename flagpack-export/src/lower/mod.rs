//! From the schema to the plan. Outside the derive, the layout rules are here and nowhere else.

mod admit;
mod builder;
mod carry;
mod compare;
mod constant;
mod derived;
mod field;
mod length;
mod memory;
#[cfg(feature = "probes")]
mod probe;

mod read;
mod read_record;
mod types;
mod word;
mod write;
mod write_record;

use std::collections::HashMap;

use flagpack::schema::{Form, Fresh, Int, Shape};

use self::builder::Draft;
pub use self::field::{group, has_baseline, is_nested};
use self::length::Count;
#[cfg(feature = "probes")]
pub use self::types::is_byte;
pub use self::types::is_optional;
use crate::plan::{Delta, Expr, Plan, Root};
use crate::{Error, Export};

/// What lowering needs to know about a language.
#[derive(Clone, Copy)]
pub struct Target {
    /// Its name, for errors.
    pub name: &'static str,
    /// Whether it can hold an integer of this Rust type, of which the wire carries values with
    /// this many bits besides any sign.
    pub holds: fn(Int, u32) -> bool,
    /// The widest flags word that it can work with.
    pub word_bits: u32,
    /// Whether its types let in values that Rust's would not, so that roots need `admit`.
    pub loosely_typed: bool,
}

struct Lower {
    plan: Plan,
    target: Target,
    /// The function being written.
    body: Draft,
    /// The plan's types and functions, by what tells them apart.
    type_ids: HashMap<String, usize>,
    function_ids: HashMap<String, usize>,
    /// The type or field being declared, and the first that could not be.
    place: String,
    error: Option<Error>,
}

/// What reaches a value from the field that holds it.
#[derive(Clone, Default)]
struct Context {
    /// A name for locals.
    hint: &'static str,
    count: Option<Count>,
    /// In a nested delta, the baseline.
    base: Option<Expr>,
    /// The baselines of what the real one lacks.
    fresh: Option<&'static Fresh>,
}

pub fn lower(export: &Export, target: Target) -> Result<Plan, Error> {
    let plan = Plan {
        name: export.name.clone(),
        types: Vec::new(),
        roots: Vec::new(),
        functions: Vec::new(),
        constants: Vec::new(),
        scales: Vec::new(),
    };
    let mut lower = Lower {
        plan,
        target,
        body: Draft::default(),
        type_ids: HashMap::new(),
        function_ids: HashMap::new(),
        place: String::new(),
        error: None,
    };
    for &(name, shape) in &export.roots {
        let Shape::Derived(definition) = shape else {
            return Err(Error::new(name, "only a type that derives `FlagPack` can be added"));
        };
        let ty = lower.ty(Form::plain(shape)).id();
        if let Some(error) = lower.error {
            return Err(error);
        }
        if lower.plan.roots.iter().all(|root| root.ty != ty) {
            let root = Root {
                ty,
                prefix: "",
                label: definition.name,
                max_len: lower.plan.types[ty].size.max,
                validate: target.loosely_typed.then(|| lower.admitter(ty)),
                write: lower.writer(ty, false),
                read: lower.reader(ty, false),
                delta: definition.delta.then(|| Delta {
                    write: lower.writer(ty, true),
                    read: lower.reader(ty, true),
                    changed: lower.changed(ty),
                }),
            };
            lower.plan.roots.push(root);
            #[cfg(feature = "probes")]
            if export.probes {
                lower.add_probe(ty);
            }
        }
    }
    lower.fill_in_defaults();

    Ok(lower.plan)
}
