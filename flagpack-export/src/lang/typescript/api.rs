//! The exported functions of a root.

use super::Printer;
use crate::plan::Root;
use crate::print::Text;

const OPTIONS: &str = "options: Options = {}";

/// A function that is exported.
struct Entry<'a> {
    docs: &'a str,
    name: &'a str,
}

impl Printer<'_> {
    pub fn api(&mut self, id: usize) {
        let (root, api) = (&self.plan.roots[id], std::mem::take(&mut self.names.roots[id]));
        let (ty, extra) = (self.names.types[root.ty].clone(), self.lang.extras.roots[id].clone());
        if let Some(max) = root.max_len {
            self.code.blank();
            self.code.docs(&[&format!("The most bytes that one `{ty}` takes in full.")]);
            self.code.statement(format!("export const {} = {max}", api.max_len));
        }
        if let Some(hash) = root.fingerprint {
            self.code.blank();
            self.code.docs(&[&format!("A hash of the layout of `{ty}`, as Rust's `fingerprint`.")]);
            self.code.statement(format!("export const {} = {hash:#018x}n", extra.fingerprint));
        }
        let entry = |name, docs| Entry { docs, name };
        let encoders = [
            entry(&api.encode, "The bytes of `value`. Throws a `FlagpackError` if it has none."),
            entry(&extra.encode_into, "Writes `value` at `offset`, and returns its length."),
        ];
        self.encoders(root, encoders, root.write, &["value"]);
        let decoders = [
            entry(
                &api.decode,
                "The value that is all of `bytes`. Throws a `FlagpackError` if not.",
            ),
            entry(&api.take, "The value at the start of `bytes`, and its length."),
            entry(&extra.take_at, "The value at `offset`, and its length."),
        ];
        self.decoders(root, decoders, root.read, &[]);

        let Some(delta) = &root.delta else { return };
        let encoders = [
            entry(&api.encode_delta, "The bytes that turn `base` into `value`."),
            entry(
                &extra.encode_delta_into,
                "Writes the delta at `offset`, and returns its length.",
            ),
        ];
        self.encoders(root, encoders, delta.write, &["base", "value"]);
        let decoders = [
            entry(&api.decode_delta, "The new value that `bytes` make of `base`, which is kept."),
            entry(&api.take_delta, "The new value and length of the delta that starts `bytes`."),
            entry(&extra.take_delta_at, "The new value and length of the delta at `offset`."),
        ];
        self.decoders(root, decoders, delta.read, &["base"]);
        let changed = entry(&api.changed, "Whether a delta from `base` to `value` says anything.");
        self.changed(root, changed, delta.changed);
        self.state_api(root, &extra);
        self.replica_api(root, delta, &extra.new_replica);
    }

    fn encoders(
        &mut self,
        root: &Root,
        [new, into]: [Entry<'_>; 2],
        write: usize,
        values: &[&str],
    ) {
        let label = Text::string(root.label);
        self.open_entry(root, new, values, &[], "Encoded");
        let writer = self.helpers.call("Writer.growing", [label.clone(), Text::atom("options")]);
        self.run_writer(root, writer, write, values);
        self.close_entry(self.helpers.call("writer.finish", []));

        self.open_entry(root, into, values, &["bytes: Uint8Array", "offset: number"], "number");
        let writer = Text::call("new Writer", [label.as_ref(), "bytes", "offset", "options"]);
        self.run_writer(root, writer, write, values);
        self.close_entry(Text::atom("writer.position - offset"));
    }

    fn run_writer(&mut self, root: &Root, writer: Text, write: usize, values: &[&str]) {
        self.open_cursor(root, "writer", writer, values);
        let args = [&["writer"], values, &["writer.maxDepth"]].concat();
        self.code.statement(Text::call(&self.names.functions[write], args));
    }

    fn decoders(&mut self, root: &Root, entries: [Entry<'_>; 3], read: usize, base: &[&str]) {
        let [whole, take, take_at] = entries;
        let ty = self.names.types[root.ty].clone();
        let taken = format!("Taken<{ty}>");
        let args = [&["reader"], base, &["reader.maxDepth"]].concat();
        let value = Text::call(&self.names.functions[read], args);
        let label = Text::string(root.label);
        let reader =
            |offset| Text::call("new Reader", [label.as_ref(), "bytes", offset, "options"]);

        self.open_entry(root, whole, base, &["bytes: Uint8Array"], &ty);
        self.open_cursor(root, "reader", reader("0"), base);
        self.close_entry(self.helpers.call("reader.whole", [value.clone()]));

        let at_start = Text::call(take_at.name, [base, &["bytes", "0", "options"]].concat());
        self.open_entry(root, take, base, &["bytes: Uint8Array"], &taken);
        self.close_entry(at_start);

        self.open_entry(root, take_at, base, &["bytes: Uint8Array", "offset: number"], &taken);
        self.open_cursor(root, "reader", reader("offset"), base);
        self.close_entry(self.helpers.call("reader.taken", [value]));
    }

    fn changed(&mut self, root: &Root, entry: Entry<'_>, changed: usize) {
        let (values, label) = (["base", "value"], Text::string(root.label));
        self.open_entry(root, entry, &values, &[], "boolean");
        self.helpers.add("NO_BYTES");
        let checker = Text::call("new Cursor", [label.as_ref(), "NO_BYTES", "0", "options"]);
        self.open_cursor(root, "checker", checker, &values);
        self.close_entry(Text::call(&self.names.functions[changed], values));
    }

    /// Opens a function that takes `values` of the root's type, then `rest`, then the options.
    fn open_entry(
        &mut self,
        root: &Root,
        entry: Entry<'_>,
        values: &[&str],
        rest: &[&str],
        returns: &str,
    ) {
        let ty = &self.names.types[root.ty];
        let values = values.iter().map(|name| format!("{name}: {ty}"));
        let rest = rest.iter().chain([&OPTIONS]).map(|&param| param.to_owned());
        let signature = Text::call(entry.name, values.chain(rest));
        self.code.blank();
        self.code.docs(&[entry.docs]);
        self.code.open(format!("export function {signature}: {returns}"));
    }

    /// Declares the cursor `name`, and checks the caller's `values` with it.
    fn open_cursor(&mut self, root: &Root, name: &str, cursor: Text, values: &[&str]) {
        self.code.statement(format!("const {name} = {cursor}"));
        let Some(admit) = root.validate else { return };
        let depth = format!("{name}.maxDepth + 100");
        for value in values {
            self.code.statement(Text::call(&self.names.functions[admit], [name, value, &depth]));
        }
    }

    pub fn close_entry(&mut self, result: Text) {
        self.code.statement(format!("return {result}"));
        self.code.close();
    }
}
