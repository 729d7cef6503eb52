//! The hand-written C# that follows the generated code.

use super::Printer;
use crate::print::{self, Case};

const ERRORS: &str = include_str!("helpers/Errors.cs");
const BOX: &str = include_str!("helpers/Box.cs");
const SENDER: &str = include_str!("helpers/Sender.cs");
const RECEIPT: &str = include_str!("helpers/Receipt.cs");
const REPLICA: &str = include_str!("helpers/Replica.cs");
const RECEIVER: &str = include_str!("helpers/Receiver.cs");

const READER: &str = include_str!("helpers/Reader.cs");
const WRITER: &str = include_str!("helpers/Writer.cs");
const CHECKER: &str = include_str!("helpers/Checker.cs");
const SCALE: &str = include_str!("helpers/Scale.cs");
const ROTATIONS: &str = include_str!("helpers/Rotations.cs");
const HISTORY: &str = include_str!("helpers/History.cs");
const VALUES: &str = include_str!("helpers/Values.cs");

/// The internal helpers have a namespace of their own. So their names clash with no exported type,
/// and these take priority over whatever the export's namespace holds.
const USINGS: &str = "\
using global::System;
using global::System.Buffers.Binary;
using global::System.Collections.Generic;
using global::System.Runtime.CompilerServices;
using global::System.Text;
";

fn chosen<const N: usize>(sources: [(&str, bool); N]) -> String {
    print::join(sources.into_iter().filter(|(_, is_used)| *is_used).map(|(text, _)| text), "\n")
}

impl Printer<'_> {
    /// Adds the helpers that the code so far uses.
    pub fn add_helpers(&mut self) {
        if self.plan.takes_context() {
            self.helpers.add("SetContext");
        }
        let roots = &self.plan.roots;
        let has_state = roots.iter().any(|root| root.state.is_some());
        let has_replica = roots.iter().any(|root| root.replica.is_some());
        let receipt = self.names.claim(Case::Pascal, "flagpack receipt");
        let public = chosen([
            (ERRORS, true),
            (BOX, self.has_boxes()),
            (SENDER, has_state),
            (RECEIPT, has_state || has_replica),
            (RECEIVER, has_state),
            (REPLICA, has_replica),
        ])
        .replace("FlagpackReceipt", &receipt);
        let internal = chosen([
            (USINGS, true),
            (READER, true),
            (WRITER, true),
            (CHECKER, roots.iter().any(|root| root.validate.is_some())),
            (SCALE, !self.plan.scales.is_empty()),
            (HISTORY, has_state),
            (VALUES, true),
            (ROTATIONS, true),
        ]);
        let indented = internal.lines().map(|line| format!("    {line}").trim_end().to_owned());
        let source = format!("{public}\nnamespace Wire\n{{\n{}\n}}", print::join(indented, "\n"));
        self.code.blank();
        self.code.verbatim(self.helpers.select(&source));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn helpers_declare_what_they_need() {
        let all =
            [SENDER, RECEIVER, REPLICA, READER, WRITER, CHECKER, SCALE, HISTORY, VALUES, ROTATIONS];
        print::assert_needs_are_declared(&all.join("\n"), "");
    }
}
