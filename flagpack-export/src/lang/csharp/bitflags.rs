//! The names of `bitflags!` values. Each set is a class of constants inside the codec's class,
//! where it cannot clash with an enum that the project wrote for the same flags.

use super::types::integer;
use super::{Printer, RESERVED_MEMBERS};
use crate::plan::Member;
use crate::print::{self, Case, Scope};

impl Printer<'_> {
    pub fn name_bitflags(&mut self) {
        let sets = self.plan.bitflags.iter();
        self.lang.bitflags = sets.map(|set| self.names.claim(Case::Pascal, &set.name)).collect();
    }

    /// A line for the docs of a member that holds flags.
    pub fn bitflags_docs(&self, member: &Member) -> Option<String> {
        let class = |&id: &usize| format!("`{}.{}`", self.lang.codec, self.lang.bitflags[id]);
        let classes = print::join(member.bitflags.iter().map(class), " and ");
        (!classes.is_empty()).then(|| format!(" Its bits are named in {classes}."))
    }

    pub fn declare_bitflags(&mut self) {
        for (set, class) in self.plan.bitflags.iter().zip(self.lang.bitflags.clone()) {
            let mut scope = Scope::default();
            scope.reserve(RESERVED_MEMBERS);
            scope.reserve(&class);
            self.code.blank();
            self.code.docs(&["Flags, to combine with `|` and test with `&`."]);
            self.code.open(format!("public static class {class}"));
            for (name, value) in &set.flags {
                // Pascal case would keep the capitals of `DOUBLE_JUMP`.
                let name = scope.claim(Case::Pascal, &Case::Snake.apply(name));
                let (ty, value) = (integer(set.int), self.expr(value));
                self.code.statement(format!("public const {ty} {name} = {value}"));
            }
            self.code.close();
        }
    }
}
