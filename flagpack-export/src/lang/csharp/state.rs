//! What `Export::state` adds: the Rust default, and what makes a sender and a receiver.

use super::Printer;
use super::api::OPTIONS;
use super::clone::Cloners;
use crate::plan::{Root, Ty};
use crate::print::{Case, Text};

const HISTORY: &str = "byte history = 64";

/// The analyzer would have a constant array be shared, but the caller may change it.
const NEW_ARRAYS: &str = r#"[SuppressMessage("Performance", "CA1861")]"#;

impl Printer<'_> {
    /// `check` names the function that validates a value, if there is one.
    pub fn state(&mut self, root: &Root, check: Option<&str>, cloners: &mut Cloners) {
        let Some(state) = &root.state else { return };
        let (ty, stem) = (self.names.types[root.ty].clone(), self.names.stems[root.ty].clone());
        let [default, sender, receiver, adapter] =
            ["{} default", "create {} sender", "create {} receiver", "{} state codec"]
                .map(|words| self.names.claim(Case::Pascal, &words.replace("{}", &stem)));

        self.code.blank();
        self.code
            .docs(&["Rust's `Default`, which is the first baseline of a sender and a receiver."]);
        self.code.line(NEW_ARRAYS);
        let value = self.expr(&state.default);
        self.expression_body(&format!("public static {ty} {default}() =>"), value.as_ref());

        self.code.blank();
        self.code.docs(&[
            "A sender that keeps the last `history` states. The receiver must keep as many.",
        ]);
        let params = [HISTORY, "uint firstSequence = 0", OPTIONS];
        self.code.open(format!("public static Sender<{ty}> {}", Text::call(sender, params)));
        let args = [&format!("new {adapter}()"), "history", "firstSequence", "options"];
        self.code.statement(format!("return {}", Text::call(format!("new Sender<{ty}>"), args)));
        self.code.close();

        self.code.blank();
        self.code
            .docs(&["A receiver that keeps up to `history` states, no fewer than the sender."]);
        self.code.open(format!(
            "public static Receiver<{ty}> {}",
            Text::call(receiver, [HISTORY, OPTIONS])
        ));
        let args = [&format!("new {adapter}()"), "history", "options"];
        self.code.statement(format!("return {}", Text::call(format!("new Receiver<{ty}>"), args)));
        self.code.close();

        self.code.blank();
        self.code.open(format!("private sealed class {adapter} : Wire.IStateCodec<{ty}>"));
        let copy = self.deep_copy(Text::atom("value"), &Ty::Named(root.ty), cloners);
        for (returns, member, body) in self.state_members(root, &default, check, copy) {
            // Explicit members hide none of the codec's own names.
            self.code.blank();
            self.expression_body(
                &format!("{returns} Wire.IStateCodec<{ty}>.{member} =>"),
                body.as_ref(),
            );
        }
        self.code.close();
    }

    /// The type, the head and the body of each member of `IStateCodec`.
    fn state_members(
        &self,
        root: &Root,
        default: &str,
        check: Option<&str>,
        copy: Text,
    ) -> Vec<(String, Text, Text)> {
        let delta = root.delta.as_ref().expect("a state has deltas");
        let (ty, size) = (&self.names.types[root.ty], self.plan.types[root.ty].memory);
        let (value, baseline) = (&*format!("in {ty} value"), &*format!("in {ty} baseline"));
        let (writer, reader) = ("ref Wire.Writer writer", "ref Wire.Reader reader");
        let out = &*format!("out {ty} value");
        let check = check.map_or(Text::atom("null"), |name| Text::call(name, ["value", "options"]));
        let members = [
            ("string", Text::atom("Name"), Text::string(root.label)),
            ("int", Text::atom("Size"), Text::number(size.min(i32::MAX as usize))),
            (ty, Text::atom("CreateDefault()"), Text::atom(format!("{default}()"))),
            (ty, Text::call("Clone", [value]), copy),
            ("FlagpackException?", Text::call("Check", [value, "FlagpackOptions? options"]), check),
            ("bool", Text::call("Write", [writer, value]), self.write_root(root.write, &["value"])),
            (
                "bool",
                Text::call("WriteDelta", [writer, baseline, value]),
                self.write_root(delta.write, &["baseline", "value"]),
            ),
            ("bool", Text::call("Read", [reader, out]), self.read_root(root.read, &[], "value")),
            (
                "bool",
                Text::call("ReadDelta", [reader, baseline, out]),
                self.read_root(delta.read, &["baseline"], "value"),
            ),
        ];
        members.into_iter().map(|(returns, head, body)| (returns.to_owned(), head, body)).collect()
    }
}
