//! What lowering keeps track of. The other files of this folder each add methods to [`Lower`].

use std::cell::RefCell;
use std::collections::HashMap;

use flagpack::schema::Int;
use flagpack::schema::registry::{Registry, TypeId};

use crate::Error;
use crate::plan::{Dialect, Local, Plan, Stmt, Ty};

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
    /// Whether its types let in values that Rust's would not, so that roots need `validate`.
    pub loosely_typed: bool,
    pub dialect: Dialect,
}

/// A plan that is being built from a registry.
pub struct Lower<'r> {
    pub registry: &'r Registry,
    pub target: Target,
    pub plan: Plan,
    pub body: Draft,
    /// The index in the plan of each derived type that has been declared, and the reverse.
    pub derived_types: HashMap<TypeId, usize>,
    pub registry_ids: HashMap<usize, TypeId>,
    /// The index of each struct that stands for a tuple, by its name and members.
    pub tuple_types: HashMap<String, usize>,
    /// The index of each function, by its signature.
    pub function_ids: HashMap<String, usize>,
    /// The index of each helper function, constant and scale, by its `Debug` text.
    pub helper_ids: HashMap<String, usize>,
    pub constant_ids: HashMap<String, usize>,
    pub scale_ids: HashMap<String, usize>,
    /// The function that orders the items of each type of map.
    pub key_orders: HashMap<Ty, usize>,
    /// What each of the plan's types costs against `max_alloc`, once that has been worked out.
    pub memory_sizes: RefCell<HashMap<usize, usize>>,
    /// The name of the type or field that is being declared, for an error.
    pub place: String,
    /// The first reason why the export fails.
    pub error: Option<Error>,
}

/// The function that is being written.
#[derive(Default)]
pub struct Draft {
    pub locals: Vec<Local>,
    pub steps: Vec<Stmt>,
    pub loops: usize,
    /// The struct or variant whose fields are being read or written, for the names of their bits.
    pub owner: String,
}

impl<'r> Lower<'r> {
    pub fn new(name: &str, registry: &'r Registry, target: Target) -> Self {
        let plan = Plan { name: name.to_owned(), ..Plan::default() };
        Self {
            registry,
            target,
            plan,
            body: Draft::default(),
            derived_types: HashMap::new(),
            registry_ids: HashMap::new(),
            tuple_types: HashMap::new(),
            function_ids: HashMap::new(),
            helper_ids: HashMap::new(),
            constant_ids: HashMap::new(),
            scale_ids: HashMap::new(),
            key_orders: HashMap::new(),
            memory_sizes: RefCell::default(),
            place: String::new(),
            error: None,
        }
    }
}
