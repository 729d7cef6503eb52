//! The names that Godot has taken, and those that this back end adds.

use super::Printer;
use super::types::native;
use crate::print::{Case, Naming};

/// The functions that every script can call.
const FUNCTIONS: &str = include_str!("reserved/functions.txt");

pub const NAMING: Naming = Naming {
    keywords: concat!(
        "and as assert await bool break breakpoint class class_name const continue elif else enum
        extends false float for func if in int is match namespace new not null or pass preload
        return self signal static super trait true var void when while yield INF NAN PI TAU ",
        include_str!("reserved/object.txt"),
    ),
    globals: concat!(
        "Decoded Encoded FlagpackError FlagpackOptions checker ",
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

/// Whether a member with this name hides a global function, which is harmless but warned of.
pub fn shadows(name: &str) -> bool {
    FUNCTIONS.split_whitespace().any(|function| function == name)
}

impl Printer<'_> {
    /// Names the class of each variant, marks what is private, and returns the file's own name.
    pub fn name_extras(&mut self) -> String {
        let script = self.name_script();
        for (id, def) in self.plan.types.iter().enumerate() {
            if let Some((name, _)) = native(def) {
                name.clone_into(&mut self.names.types[id]);
            }
            let classes = def.cases.iter().map(|case| match def.is_enum && !def.is_plain_enum() {
                true => {
                    let words = format!("{} {}", self.names.stems[id], case.name);
                    self.names.claim(Case::Pascal, &words)
                }
                false => self.names.types[id].clone(),
            });
            self.lang.classes.push(classes.collect());
        }
        let names = &mut self.names;
        for name in names.functions.iter_mut().chain(&mut names.constants).chain(&mut names.scales)
        {
            name.insert(0, '_');
        }
        script
    }

    /// The name of the export. A type of the same name gives way, since it would hide the script.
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
