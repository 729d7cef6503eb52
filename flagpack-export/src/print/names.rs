//! Gives everything in a plan an identifier that clashes with no keyword and no other name.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::Case;
use crate::plan::{Plan, Root};

/// A language's conventions. Each list holds names with spaces between them.
#[derive(Clone, Copy)]
pub struct Naming {
    /// Words that cannot be used as any name.
    pub keywords: &'static str,
    /// Names that the language or the helpers declare. Only a member or a variant may reuse one.
    pub globals: &'static str,
    /// Further names that a member or a variant cannot have.
    pub reserved_members: &'static str,
    /// Whether every name at the top level starts with the name of the export.
    pub prefixed: bool,
    pub types: Case,
    pub variants: Case,
    pub members: Case,
    pub functions: Case,
    pub constants: Case,
    pub locals: Case,
}

/// The names in use in one scope.
#[derive(Clone, Default)]
pub struct Scope {
    /// The names from before [`share`](Self::share), which a clone does not copy.
    shared: Rc<NameSets>,
    own: NameSets,
    /// The highest number that each repeated name has been given, by its form with the number 2.
    last_numbers: BTreeMap<String, usize>,
}

#[derive(Clone, Default)]
struct NameSets {
    reserved: BTreeSet<String>,
    claimed: BTreeSet<String>,
}

impl Scope {
    /// Reserves each of these names, which are separated by spaces.
    pub fn reserve(&mut self, names: &str) {
        self.own.reserved.extend(names.split_whitespace().map(str::to_owned));
    }

    /// Makes cloning cheap, however many names there are so far. Each block clones its scope.
    pub fn share(&mut self) {
        let NameSets { reserved, claimed } = std::mem::take(&mut self.own);
        if !reserved.is_empty() || !claimed.is_empty() {
            let shared = Rc::make_mut(&mut self.shared);
            shared.reserved.extend(reserved);
            shared.claimed.extend(claimed);
        }
        self.last_numbers.clear();
    }

    /// A new name from `words`. A reserved one gains an underscore, and a repeated one a number.
    pub fn claim(&mut self, case: Case, words: &str) -> String {
        let mut name = case.apply(words);
        if self.is_reserved(&name) {
            name.push('_');
        }
        if self.is_taken(&name) {
            let numbered = |number: usize| case.apply(&format!("{words} {number}"));
            let series = numbered(2);
            let mut number = self.last_numbers.get(&series).copied().unwrap_or(1);
            while self.is_taken(&name) {
                number += 1;
                name = numbered(number);
            }
            self.last_numbers.insert(series, number);
        }
        self.own.claimed.insert(name.clone());
        name
    }

    /// Gives up a name that was claimed since the last [`share`](Self::share).
    pub fn release(&mut self, name: &str) {
        self.own.claimed.remove(name);
    }

    fn is_reserved(&self, name: &str) -> bool {
        self.own.reserved.contains(name) || self.shared.reserved.contains(name)
    }

    fn is_taken(&self, name: &str) -> bool {
        self.is_reserved(name)
            || self.own.claimed.contains(name)
            || self.shared.claimed.contains(name)
    }
}

/// The public names of a [`Root`]. Those about deltas are empty if it has none.
#[derive(Default)]
pub struct Api {
    pub encode: String,
    pub decode: String,
    pub take: String,
    pub max_len: String,
    pub encode_delta: String,
    pub decode_delta: String,
    pub take_delta: String,
    pub changed: String,
}

/// The identifiers of a plan's items. Each list has the same indices as the plan's.
pub struct Names {
    /// The top level. A back end claims any further names here, before it prints a function.
    pub scope: Scope,
    /// For each type, a unique base for derived names, such as `Tile` in `encodeTile`.
    pub stems: Vec<String>,
    pub types: Vec<String>,
    /// By type and case. They differ within a type, and from the name of the type.
    pub variants: Vec<Vec<String>>,
    /// By type, case and member. They differ within a case, and from its name and its type's.
    pub members: Vec<Vec<Vec<String>>>,
    pub roots: Vec<Api>,
    pub functions: Vec<String>,
    pub constants: Vec<String>,
    pub scales: Vec<String>,
    prefix: String,
}

impl Names {
    pub fn new(plan: &Plan, naming: &Naming) -> Self {
        let mut names = Self {
            scope: Scope::default(),
            stems: stems(plan),
            types: Vec::new(),
            variants: Vec::new(),
            members: Vec::new(),
            roots: Vec::new(),
            functions: Vec::new(),
            constants: Vec::new(),
            scales: Vec::new(),
            prefix: if naming.prefixed { plan.name.clone() } else { String::new() },
        };
        names.scope.reserve(naming.keywords);
        names.scope.reserve(naming.globals);
        names.types = names.claim_all(naming.types, names.stems.clone());
        names.name_parts(plan, naming);
        names.name_roots(plan, naming);
        let functions = plan.functions.iter().map(|function| {
            format!("{} {}", function.verb, function.subject.map_or("", |ty| &names.stems[ty]))
        });
        names.functions = names.claim_all(naming.functions, functions.collect());
        let constants = plan.constants.iter().map(|constant| constant.name.clone());
        names.constants = names.claim_all(naming.constants, constants.collect());
        let scales = plan.scales.iter().map(|scaling| scaling.name.clone());
        names.scales = names.claim_all(naming.constants, scales.collect());
        names
    }

    /// A new name at the top level.
    pub fn claim(&mut self, case: Case, words: &str) -> String {
        self.scope.claim(case, &format!("{} {words}", self.prefix))
    }

    fn claim_all(&mut self, case: Case, all: Vec<String>) -> Vec<String> {
        all.iter().map(|words| self.claim(case, words)).collect()
    }

    fn name_parts(&mut self, plan: &Plan, naming: &Naming) {
        for (def, name) in plan.types.iter().zip(&self.types) {
            let mut inside = Scope::default();
            for names in [naming.keywords, naming.reserved_members, name] {
                inside.reserve(names);
            }
            inside.share();
            let (mut scope, mut variants, mut members) = (inside.clone(), Vec::new(), Vec::new());
            for case in &def.cases {
                let variant = def.is_enum.then(|| scope.claim(naming.variants, case.name));
                let (variant, mut scope) = (variant.unwrap_or_default(), inside.clone());
                scope.reserve(&variant);
                let names = case.members.iter().map(|m| scope.claim(naming.members, m.name));
                members.push(names.collect());
                variants.push(variant);
            }
            self.variants.push(variants);
            self.members.push(members);
        }
    }

    fn name_roots(&mut self, plan: &Plan, naming: &Naming) {
        let stem = |root: &Root| format!("{} {}", root.prefix, self.stems[root.ty]);
        let stems: Vec<_> = plan.roots.iter().map(stem).collect();
        for stem in &stems {
            let [encode, decode, take] = ["encode", "decode", "take"]
                .map(|verb| self.claim(naming.functions, &format!("{verb} {stem}")));
            let max_len = self.claim(naming.constants, &format!("{stem} max len"));
            self.roots.push(Api { encode, decode, take, max_len, ..Api::default() });
        }
        // These come second, so that a type named `TileDelta` keeps its own.
        for (i, stem) in stems.iter().enumerate().filter(|(i, _)| plan.roots[*i].delta.is_some()) {
            let names = ["encode", "decode", "take"]
                .map(|verb| self.claim(naming.functions, &format!("{verb} {stem} delta")));
            let changed = self.claim(naming.functions, &format!("{stem} changed"));
            let api = &mut self.roots[i];
            [api.encode_delta, api.decode_delta, api.take_delta] = names;
            api.changed = changed;
        }
    }
}

/// Each type's name in Pascal case, where there are no keywords to avoid.
pub fn type_names(plan: &Plan) -> Vec<String> {
    stems(plan).iter().map(|stem| Case::Pascal.apply(stem)).collect()
}

/// Each type's name, after enough of its modules to differ from earlier types. Added types
/// count as earliest, so that their names do not depend on what they contain.
fn stems(plan: &Plan) -> Vec<String> {
    let mut stems = vec![String::new(); plan.types.len()];
    let mut taken = BTreeSet::new();
    for id in plan.roots.iter().map(|root| root.ty).chain(0..plan.types.len()) {
        let def = &plan.types[id];
        let qualified = (0..=def.modules.len()).rev();
        let qualified = qualified.map(|i| format!("{} {}", def.modules[i..].join(" "), def.name));
        let mut candidates = qualified.chain((2..).map(|n| format!("{} {n}", def.name)));
        if stems[id].is_empty() {
            let is_new = |stem: &String| taken.insert(Case::Pascal.apply(stem).to_lowercase());
            stems[id] = candidates.find(is_new).expect("the numbers never end");
        }
    }
    stems
}
