//! The names that Godot reserves, and those that this back end adds.

use super::Printer;
use super::types::native;
use crate::plan::Ty;
use crate::print::{Case, Naming};

pub const NAMING: Naming = Naming {
    keywords: concat!(
        "and as assert await bool break breakpoint class class_name const continue elif else enum
        extends false float for func if in int is match namespace new not null or pass preload
        return self signal static super trait true var void when while yield INF NAN PI TAU ",
        include_str!("reserved/object.txt"),
    ),
    globals: concat!(
        "Decoded Encoded FlagpackError FlagpackOptions at bytes end ending error given strict ",
        include_str!("reserved/classes.txt"),
        include_str!("reserved/functions.txt"),
    ),
    reserved_members: "",
    prefixed: false,
    types: Case::Pascal,
    variants: Case::Upper,
    members: Case::Snake,
    functions: Case::Snake,
    constants: Case::Upper,
    locals: Case::Snake,
};

/// The helpers' private classes, without their leading underscore.
const HELPER_CLASSES: [&str; 14] = [
    "Arrays",
    "Check",
    "Ending",
    "Fail",
    "Floats",
    "History",
    "Read",
    "Receiver",
    "Replica",
    "Rotations",
    "Scale",
    "Sender",
    "Values",
    "Write",
];

/// The name of a type inside the script. Godot refuses an inner class with the name of one of the
/// project's own, such as `Player`, but lets a constant have it.
fn private(public: &str) -> String {
    let is_helper = HELPER_CLASSES.contains(&public);
    format!("_{public}{}", if is_helper { "_" } else { "" })
}

impl Printer<'_> {
    /// Names the file and its further classes, and marks what is private. A name that is claimed
    /// later gives way to one that is claimed earlier, so the order is part of the interface.
    pub fn name_extras(&mut self) {
        self.lang.script = self.name_script();
        for (id, def) in self.plan.types.iter().enumerate() {
            let name = match native(def) {
                Some(name) => name.to_owned(),
                None => self.alias(self.names.types[id].clone()),
            };
            let classes = def.cases.iter().map(|case| {
                if !def.is_enum || def.is_plain_enum() {
                    return name.clone();
                }
                let words = format!("{} {}", self.names.stems[id], case.name);
                self.claim_alias(&words)
            });
            let classes = classes.collect();
            self.lang.classes.push(classes);
            self.names.types[id] = name;
        }
        for root in &self.plan.roots {
            let words = format!("decoded {} {}", root.prefix, self.names.stems[root.ty]);
            self.lang.results.push(self.names.claim(Case::Pascal, &words));
        }
        for set in &self.plan.bitflags {
            let name = self.claim_alias(&set.name);
            self.lang.bitflags.push(name);
        }
        let names = &mut self.names;
        for name in names.functions.iter_mut().chain(&mut names.constants).chain(&mut names.scales)
        {
            name.insert(0, '_');
        }
    }

    /// The private name of a new class or enum, whose public name is made from `words`.
    pub fn claim_alias(&mut self, words: &str) -> String {
        let public = self.names.claim(Case::Pascal, words);
        self.alias(public)
    }

    /// The private name of a type that users know as `public`.
    fn alias(&mut self, public: String) -> String {
        let name = private(&public);
        self.lang.public_names.insert(name.clone(), public.clone());
        self.lang.aliases.push((public, name.clone()));
        name
    }

    /// A type as users know it.
    pub fn public_ty(&self, ty: &Ty) -> String {
        let name = self.ty(ty);
        self.lang.public_names.get(&name).cloned().unwrap_or(name)
    }

    /// The name of the export. A type of the same name is renamed, as it would hide the script.
    fn name_script(&mut self) -> String {
        let (names, wanted) = (&mut self.names, Case::Pascal.apply(&self.plan.name));
        let Some(id) = names.types.iter().position(|name| *name == wanted) else {
            return names.claim(Case::Pascal, &wanted);
        };
        names.scope.reserve(&wanted);
        names.types[id] = names.claim(Case::Pascal, &wanted);
        wanted
    }
}
