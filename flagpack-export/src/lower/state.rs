//! What lowering keeps track of. The other files of this folder each add methods to [`Lower`].

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use flagpack::schema::registry::{Field, Registry, TypeId};
use flagpack::schema::{Int, Subject};

use crate::Error;
use crate::plan::{Dialect, Expr, Local, Plan, Stmt, Ty};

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
    /// The derived types whose codecs look at the `context` around them.
    pub context_users: HashSet<TypeId>,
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
    /// The position of that type's first byte, if its `align` or its `size` counts from there.
    pub first_byte: Option<Expr>,
    /// The tag that was read, while the `other` variant is.
    pub other_tag: Option<Expr>,
    /// The `context` of a condition, if it has been set or passed in.
    pub wire_context: Option<WireContext>,
}

/// The value of the key `context`. A function is given it in two parameters, if it has a use for
/// it.
#[derive(Clone)]
pub struct WireContext {
    pub is_set: Expr,
    /// An `i64`, which is 0 if it is not set.
    pub number: Expr,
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
            context_users: context_users(registry),
            place: String::new(),
            error: None,
        }
    }
}

/// The types that test `context`, or hold one that does in a field that does not set it.
fn context_users(registry: &Registry) -> HashSet<TypeId> {
    let (mut users, all) = (HashSet::new(), registry.reading_order());
    loop {
        let uses = |field: &Field| {
            let mut subjects = field.condition.iter().map(|term| term.subject).chain(field.context);
            subjects.any(|subject| subject == Subject::Context)
                || field.context.is_none()
                    && field.ty.mentions().iter().any(|id| users.contains(id))
        };
        let found: HashSet<_> =
            all.iter().copied().filter(|&id| registry[id].fields().any(uses)).collect();
        if found.len() == users.len() {
            return users;
        }
        users = found;
    }
}
