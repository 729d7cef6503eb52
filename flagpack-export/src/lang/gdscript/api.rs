//! The public functions of a root.

use super::Printer;
use crate::plan::{Root, Ty};
use crate::print::{Case, Text};

const OPTIONS: &str = "options: FlagpackOptions = null";

impl Printer<'_> {
    pub fn api(&mut self, id: usize) {
        let (root, api) = (&self.plan.roots[id], std::mem::take(&mut self.names.roots[id]));
        let result = self.result_class(root);
        self.encoder(root, "The bytes of `value`.", &api.encode, root.write, &["value"]);
        let docs = [
            "The value that is all of `bytes`.",
            "The value that starts at `offset` in `bytes`, which may go on after it.",
        ];
        self.decoders(root, &result, docs, [&api.decode, &api.take], root.read, &[]);
        let Some(delta) = &root.delta else { return };
        let docs = "The bytes that turn `base` into `value`.";
        self.encoder(root, docs, &api.encode_delta, delta.write, &["base", "value"]);
        let docs = [
            "The new value that `bytes` make of `base`, which is left as it is.",
            "The new value that the delta at `offset` in `bytes` makes of `base`.",
        ];
        let names = [&api.decode_delta[..], &api.take_delta];
        self.decoders(root, &result, docs, names, delta.read, &["base"]);
        let docs = "Whether a delta from `base` to `value` has anything to say. It is true if either\n\
            is not a valid value, so that encoding the delta gives the error.";
        self.signature(root, docs, &api.changed, &["base", "value"], &[OPTIONS], "bool");
        self.check(root, "checker", &["base", "value"]);
        let changed = &self.names.functions[delta.changed];
        self.code.line(format!("return checker.error != null or {changed}(base, value)"));
        self.code.close();
    }

    /// Declares the class that the root's decoders return.
    fn result_class(&mut self, root: &Root) -> String {
        let words = format!("decoded {} {}", root.prefix, self.names.stems[root.ty]);
        let (name, ty) = (self.names.claim(Case::Pascal, &words), Ty::Named(root.ty));
        self.gap();
        self.code.docs(&[&format!(
            "The `{}` that was read, or the reason that there is none.",
            self.public_ty(&ty)
        )]);
        self.code.open(format!("class {name}"));
        self.code.line("extends Decoded");
        self.code.docs(&["It is set only after a success."]);
        self.code.line(format!("var value: {}{}", self.ty(&ty), self.required_initialiser(&ty)));
        self.code.close();
        name
    }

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
        self.gap();
        self.code.docs(&[docs]);
        self.code.open(format!("static func {signature} -> {returns}"));
    }

    /// Checks the user's `values`, and leaves any failure with `cursor`.
    fn check(&mut self, root: &Root, cursor: &str, values: &[&str]) {
        if root.validate.is_some() || cursor == "checker" {
            let checker = format!("_Checker.new(\"{}\", options)", root.label);
            self.code.line(format!("var checker: _Checker = {checker}"));
        }
        let Some(admit) = root.validate else { return };
        for value in values {
            self.code.line(format!("{}(checker, {value})", self.names.functions[admit]));
        }
        if cursor != "checker" {
            self.code.line(format!("{cursor}.error = checker.error"));
        }
    }

    fn encoder(&mut self, root: &Root, docs: &str, name: &str, write: usize, values: &[&str]) {
        self.signature(root, docs, name, values, &[OPTIONS], "Encoded");
        self.code.line(format!("var writer: _Writer = _Writer.new(\"{}\", options)", root.label));
        self.check(root, "writer", values);
        self.code.open("if not writer.error");
        self.code.line(format!("{}(writer, {})", self.names.functions[write], values.join(", ")));
        self.code.close();
        self.code.line(format!("return {}", self.helpers.call("writer.result", [])));
        self.code.close();
    }

    fn decoders(
        &mut self,
        root: &Root,
        result: &str,
        docs: [&str; 2],
        names: [&str; 2],
        read: usize,
        base: &[&str],
    ) {
        let ty = self.names.types[root.ty].clone();
        let call = Text::call(&self.names.functions[read], [&["reader"], base].concat());
        for (i, (param, offset)) in
            [(&[][..], "0"), (&["offset: int = 0"], "offset")].iter().enumerate()
        {
            let params = [&["bytes: PackedByteArray"], *param, &[OPTIONS]].concat();
            self.signature(root, docs[i], names[i], base, &params, result);
            let reader = Text::call(
                "_Reader.new",
                [Text::string(root.label).as_ref(), "bytes", offset, "options"],
            );
            self.code.line(format!("var reader: _Reader = {reader}"));
            if !base.is_empty() {
                self.check(root, "reader", base);
            }
            self.code.line(format!("var value: {ty} = {call}"));
            self.code.line(format!("var result: {result} = {result}.new()"));
            let args = [Text::atom("result"), Text::atom((i == 0).to_string())];
            self.code.open(format!("if {}", self.helpers.call("reader.finish", args)));
            self.code.line("result.value = value");
            self.code.close();
            self.code.line("return result");
            self.code.close();
        }
    }
}
