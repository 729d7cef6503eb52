//! Names for numbers: each added type's fingerprint, and the flags of `bitflags!` types.

use super::Printer;
use crate::plan::{Expr, Kind, Member, Ty};
use crate::print::{Case, Text, join};

/// The macros of a header. Each list has the same indices as the plan's.
#[derive(Default)]
pub struct Macros {
    /// By root.
    pub fingerprints: Vec<Option<String>>,
    /// By set of flags, and flag.
    flags: Vec<Vec<String>>,
}

impl Printer<'_> {
    pub fn name_macros(&mut self) {
        for root in &self.plan.roots {
            let words = format!("{} fingerprint", self.names.stems[root.ty]);
            let name = root.fingerprint.map(|_| self.names.claim(Case::Upper, &words));
            self.lang.macros.fingerprints.push(name);
        }
        for set in &self.plan.bitflags {
            let words = set.flags.iter().map(|(flag, _)| format!("{} {flag}", set.name));
            let names = words.map(|words| self.names.claim(Case::Upper, &words)).collect();
            self.lang.macros.flags.push(names);
        }
    }

    /// They are macros because an enumerator holds only an `int`, and a `case` needs a constant.
    pub fn declare_bitflags(&mut self) {
        for (id, set) in self.plan.bitflags.iter().enumerate() {
            if set.flags.is_empty() {
                continue;
            }
            self.code.blank();
            self.code.docs(&[&format!("The flags of `{}`.", Case::Pascal.apply(&set.name))]);
            for (i, (_, value)) in set.flags.iter().enumerate() {
                let value = self.converted(self.in_hex(value), &Ty::Int(set.int));
                let name = &self.lang.macros.flags[id][i];
                self.code.verbatim(format!("#define {name} ({value})"));
            }
        }
    }

    fn in_hex(&self, literal: &Expr) -> Text {
        let Kind::Int { negative: false, magnitude } = literal.kind else {
            return self.expr(literal);
        };
        self.expr(&Expr::mask(&literal.ty, magnitude))
    }

    /// Prints a member's docs, and says which named flags it holds.
    pub fn member_docs(&mut self, member: &Member) {
        let sets = member.bitflags.iter().map(|&set| &self.plan.bitflags[set].name);
        let sets = join(sets.map(|name| format!("`{}`", Case::Pascal.apply(name))), " and ");
        // A Rust doc comment starts with a space.
        let note = (!sets.is_empty()).then(|| format!(" Holds the flags of {sets}."));
        let lines: Vec<_> = member.docs.iter().copied().chain(note.as_deref()).collect();
        self.code.docs(&lines);
    }
}
