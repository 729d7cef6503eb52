//! The helpers' source, and the names of all that is private to a header.

use std::collections::BTreeSet;

use super::Printer;
use crate::plan::Kind;
use crate::print::{Case, Text};

/// The types that every header shares. A change to them needs a new number in their guard, and
/// new names, since headers from two versions may be included together.
pub const COMMON: &str = include_str!("helpers/common.h");

/// The same, for the headers that have a sender and a receiver.
pub const COMMON_SYNC: &str = include_str!("helpers/common_sync.h");

/// The same, for those that have a replica.
pub const COMMON_REPLICA: &str = include_str!("helpers/common_replica.h");

/// The same, for those that test a `context`.
pub const COMMON_CONTEXT: &str = include_str!("helpers/common_context.h");

/// Each part uses only those before it. `xyz` is a placeholder for the export's private prefix.
const PARTS: [&str; 15] = [
    include_str!("helpers/platform.h"),
    include_str!("helpers/fault.h"),
    include_str!("helpers/cursor.h"),
    include_str!("helpers/values.h"),
    include_str!("helpers/sort.h"),
    include_str!("helpers/memory.h"),
    include_str!("helpers/reader.h"),
    include_str!("helpers/writer.h"),
    include_str!("helpers/arithmetic.h"),
    include_str!("helpers/scale.h"),
    include_str!("helpers/rotation.h"),
    include_str!("helpers/history.h"),
    include_str!("helpers/sender.h"),
    include_str!("helpers/receiver.h"),
    include_str!("helpers/replica.h"),
];

const PLACEHOLDERS: [(&str, Case); 3] =
    [("xyz_", Case::Snake), ("Xyz", Case::Pascal), ("XYZ_", Case::Upper)];

/// Splits `source` into words and the text between them, so that placeholders can be renamed.
fn tokens(source: &str) -> impl Iterator<Item = &str> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let runs = source.as_bytes().chunk_by(move |a, b| is_word(a) == is_word(b));
    runs.map(|run| std::str::from_utf8(run).expect("it is cut only beside ASCII"))
}

impl Printer<'_> {
    /// A new name for a part of the implementation. C has no private names, so `fp` is added to
    /// avoid clashes with the game's own, such as `net_open` or `GameFrame`.
    pub fn private(&mut self, case: Case, words: &str) -> String {
        self.names.claim(case, &format!("fp {words}"))
    }

    /// The bits get private names later, so the names that they start with can go to enumerators.
    pub fn free_bit_names(&mut self) {
        for (constant, name) in self.plan.constants.iter().zip(&self.names.constants) {
            if let Kind::Mask(_) = constant.value.kind {
                self.names.scope.release(name);
            }
        }
    }

    pub fn name_implementation(&mut self) {
        for (id, function) in self.plan.functions.iter().enumerate() {
            let subject = function.subject.map_or("", |ty| &self.names.stems[ty]);
            let words = format!("{} {subject}", function.verb);
            self.names.functions[id] = self.private(Case::Snake, &words);
        }
        for (id, constant) in self.plan.constants.iter().enumerate() {
            self.names.constants[id] = self.private(Case::Upper, &constant.name);
        }
        for (id, scaling) in self.plan.scales.iter().enumerate() {
            self.names.scales[id] = self.private(Case::Upper, &scaling.name);
        }
        for token in PARTS.into_iter().flat_map(tokens).collect::<BTreeSet<_>>() {
            for (placeholder, case) in PLACEHOLDERS {
                if let Some(words) = token.strip_prefix(placeholder) {
                    let name = self.private(case, words);
                    self.lang.helper_names.insert(token, name);
                }
            }
        }
    }

    /// The name in this file of the helpers' type or constant `name`.
    pub fn renamed(&self, name: &str) -> &str {
        &self.lang.helper_names[name]
    }

    /// A call of the helper `xyz_name`.
    pub fn helper(&self, name: &str, args: impl IntoIterator<Item = Text>) -> Text {
        self.helpers.add(name);
        Text::call(self.renamed(&format!("xyz_{name}")), args)
    }

    /// [`helper`](Self::helper), with the cursor first.
    pub fn with_cursor(&self, name: &str, args: impl IntoIterator<Item = Text>) -> Text {
        self.helper(name, [Text::atom(self.cursor())].into_iter().chain(args))
    }

    /// The source of the helpers that the code so far uses, under this file's names.
    pub fn used_helpers(&self) -> String {
        let source = self.helpers.select(&PARTS.join("\n"));
        tokens(&source)
            .map(|token| self.lang.helper_names.get(token).map_or(token, String::as_str))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn helpers_declare_what_they_need() {
        crate::print::assert_needs_are_declared(&super::PARTS.join("\n"), "xyz_");
    }
}
