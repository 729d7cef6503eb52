//! The exported functions of a root.

use super::Printer;
use crate::plan::Root;
use crate::print::Text;

const OPTIONS: &str = "options: Options = {}";

impl Printer<'_> {
    pub fn api(&mut self, id: usize) {
        let (root, api) = (&self.plan.roots[id], std::mem::take(&mut self.names.roots[id]));
        let ty = self.names.types[root.ty].clone();
        if let Some(max) = root.max_len {
            self.code.blank();
            self.code.docs(&[&format!("The most bytes that one `{ty}` takes in full.")]);
            self.code.statement(format!("export const {} = {max}", api.max_len));
        }
        let docs = "The bytes of `value`. Throws a `FlagpackError` if it cannot be written.";
        self.encoder(root, docs, &api.encode, root.write, &["value"]);
        let docs = [
            "The value that is all of `bytes`. Throws a `FlagpackError` if they are not one.",
            "The value at the start of `bytes`, and its length.",
        ];
        self.decoders(root, docs, [&api.decode, &api.take], root.read, &[]);
        let Some(delta) = &root.delta else { return };
        let docs = "The bytes that turn `base` into `value`.";
        self.encoder(root, docs, &api.encode_delta, delta.write, &["base", "value"]);
        let docs = [
            "The new value that `bytes` make of `base`, which is left as it is.",
            "The new value that the start of `bytes` makes of `base`, and the delta's length.",
        ];
        self.decoders(root, docs, [&api.decode_delta, &api.take_delta], delta.read, &["base"]);
        let docs = "Whether a delta from `base` to `value` has anything to say.";
        self.signature(root, docs, &api.changed, &["base", "value"], &[OPTIONS], "boolean");
        self.code.statement(format!("return {}(base, value)", self.names.functions[delta.changed]));
        self.code.close();
    }

    /// Opens a function, and checks its `values`.
    fn signature(
        &mut self,
        root: &Root,
        docs: &str,
        name: &str,
        values: &[&str],
        rest: &[&str],
        returns: &str,
    ) {
        let ty = &self.names.types[root.ty];
        let params = values.iter().map(|name| format!("{name}: {ty}"));
        let signature = Text::call(name, params.chain(rest.iter().map(|&param| param.to_owned())));
        self.code.blank();
        self.code.docs(&[docs]);
        self.code.open(format!("export function {signature}: {returns}"));
        for (value, admit) in values.iter().filter_map(|value| Some((value, root.validate?))) {
            let checker =
                Text::call("new Checker", [Text::string(root.label), Text::atom("options")]);
            self.code
                .statement(Text::call(&self.names.functions[admit], [checker, Text::atom(*value)]));
        }
    }

    fn encoder(&mut self, root: &Root, docs: &str, name: &str, write: usize, values: &[&str]) {
        self.signature(root, docs, name, values, &[OPTIONS], "Encoded");
        self.code.statement(format!("const writer = new Writer(\"{}\", options)", root.label));
        let write = &self.names.functions[write];
        self.code.statement(format!("{write}(writer, {})", values.join(", ")));
        self.code.statement(format!("return {}", self.helpers.call("writer.finish", [])));
        self.code.close();
    }

    fn decoders(
        &mut self,
        root: &Root,
        docs: [&str; 2],
        names: [&str; 2],
        read: usize,
        base: &[&str],
    ) {
        let ty = self.names.types[root.ty].clone();
        let call = Text::call(&self.names.functions[read], [&["reader"], base].concat());
        for (i, (finish, returns)) in
            [("whole", ty.clone()), ("taken", format!("Taken<{ty}>"))].iter().enumerate()
        {
            self.signature(root, docs[i], names[i], base, &["bytes: Uint8Array", OPTIONS], returns);
            self.code.statement(format!(
                "const reader = new Reader(\"{}\", bytes, options)",
                root.label
            ));
            let result = self.helpers.call(&format!("reader.{finish}"), [call.clone()]);
            self.code.statement(format!("return {result}"));
            self.code.close();
        }
    }
}
