//! The public functions and constants of a root.

use super::{Printer, literal};
use crate::plan::{Root, Ty};
use crate::print::{Case, Text};

const OPTIONS: &str = "options: FlagpackOptions = null";
const BYTES: &str = "bytes: PackedByteArray";

/// The full form or the delta, as the public functions see it.
struct Form<'a> {
    /// The parameter for the baseline, if there is one.
    base: &'a [&'a str],
    write: usize,
    read: usize,
    /// The names of the functions that encode, decode and take, and what each one's docs say.
    functions: [(&'a str, &'a str); 3],
}

impl Printer<'_> {
    pub fn api(&mut self, id: usize) {
        let (root, api) = (&self.plan.roots[id], std::mem::take(&mut self.names.roots[id]));
        self.root_constants(root, &api.max_len);
        self.result_class(id);
        let functions = [
            (&api.encode[..], "The bytes of `value`."),
            (&api.decode, "The value that is all of `bytes`."),
            (&api.take, "The value that starts at `offset` in `bytes`, which may go on after it."),
        ];
        self.form(id, &Form { base: &[], write: root.write, read: root.read, functions });
        let Some(delta) = &root.delta else { return };
        let functions = [
            (&api.encode_delta[..], "The bytes that turn `base` into `value`."),
            (
                &api.decode_delta,
                "The new value that `bytes` make of `base`, which is left as it is.",
            ),
            (
                &api.take_delta,
                "The new value that the delta at `offset` in `bytes` makes of `base`.",
            ),
        ];
        self.form(id, &Form { base: &["base"], write: delta.write, read: delta.read, functions });
        self.changed(root, &api.changed, delta.changed);
        if let Some(key) = root.replica {
            self.replica(root, delta, key);
        }
        if let Some(state) = &root.state {
            self.state(root, delta, state);
        }
    }

    fn root_constants(&mut self, root: &Root, max_len: &str) {
        let ty = self.public_ty(&Ty::Named(root.ty));
        if let Some(max) = root.max_len.filter(|&max| i64::try_from(max).is_ok()) {
            let docs = format!("The most bytes that one `{ty}` takes in full.");
            self.lang.public_constants.push(format!("## {docs}\nconst {max_len}: int = {max}"));
        }
        if let Some(bits) = root.fingerprint.map(literal::bits) {
            let words = format!("{} fingerprint", self.names.stems[root.ty]);
            let name = self.names.claim(Case::Upper, &words);
            let docs = format!("The 64 bits of Rust's `flagpack::fingerprint` for `{ty}`.");
            self.lang.public_constants.push(format!("## {docs}\nconst {name}: int = {bits}"));
        }
    }

    /// Declares the class that the root's decoders return.
    fn result_class(&mut self, id: usize) {
        let ty = Ty::Named(self.plan.roots[id].ty);
        self.gap();
        self.code.docs(&[&format!(
            "The `{}` that was read, or the reason that there is none.",
            self.public_ty(&ty)
        )]);
        self.code.open(format!("class {}", self.lang.results[id]));
        self.code.line("extends Decoded");
        self.code.docs(&["It is set only after a success."]);
        self.code.line(format!("var value: {}{}", self.ty(&ty), self.required_initialiser(&ty)));
        self.code.close();
    }

    fn form(&mut self, id: usize, form: &Form<'_>) {
        let root = &self.plan.roots[id];
        let suffix = if form.base.is_empty() { "" } else { "delta" };
        let words = format!("append {} {} {suffix}", root.prefix, self.names.stems[root.ty]);
        let append = self.names.claim(Case::Snake, &words);
        self.encoder(root, form, &append);
        self.appender(root, form, &append);
        self.decoder(id, form, false);
        self.decoder(id, form, true);
    }

    /// Starts a function. Each of `params` that has no type is a value of the root's.
    fn signature(
        &mut self,
        root: &Root,
        (name, docs): (&str, &str),
        params: &[&str],
        returns: &str,
    ) {
        let ty = &self.names.types[root.ty];
        let params = params.iter().chain(&[OPTIONS]).map(|&param| match param.contains(':') {
            true => param.to_owned(),
            false => format!("{param}: {ty}"),
        });
        let signature = Text::call(name, params);
        self.gap();
        self.code.docs(&[docs]);
        self.code.open(format!("static func {signature} -> {returns}"));
    }

    /// Declares `depth`, from what `limit` makes of the options if there are any.
    fn depth(&mut self, limit: &str, args: &[&str]) {
        let limit = self.helpers.call(limit, args.iter().copied().map(Text::atom));
        self.code.line(format!("var depth: int = {limit} if options else 100"));
    }

    /// Checks a value from the user. This limit on depth only stops a cyclic value.
    pub fn admit(&self, root: &Root, value: &str, depth: &str) -> Text {
        let Some(validator) = root.validate else { return Text::atom("null") };
        Text::call(&self.names.functions[validator], [value, &format!("{depth} + 100")])
    }

    fn line_if(&mut self, condition: impl AsRef<str>, line: impl AsRef<str>) {
        self.code.open(format!("if {}", condition.as_ref()));
        self.code.line(line);
        self.code.close();
    }

    fn encoder(&mut self, root: &Root, form: &Form<'_>, append: &str) {
        let values = [form.base, &["value"]].concat();
        self.signature(root, form.functions[0], &values, "Encoded");
        let args = [&["result.bytes"], &values[..], &["options"]].concat();
        self.code.line("var result: Encoded = Encoded.new()");
        self.code.line(format!("result.error = {}", Text::call(append, args)));
        self.code.line("return result");
        self.code.close();
    }

    fn appender(&mut self, root: &Root, form: &Form<'_>, name: &str) {
        let values = [form.base, &["value"]].concat();
        let docs = format!(
            "Adds what `{}` gives to the end of `bytes`, and returns null.\n\
            A failure returns the error, and leaves `bytes` as they were.",
            form.functions[0].0
        );
        self.signature(root, (name, &docs), &[&[BYTES], &values[..]].concat(), "FlagpackError");
        self.depth("_Fail.depth_limit", &["options"]);
        self.code.line("var start: int = bytes.size()");
        let mut steps: Vec<_> = values.iter().map(|it| self.admit(root, it, "depth")).collect();
        steps.push(self.start_writing(
            form.write,
            "options.context if options else null",
            &[&values[..], &["depth"]].concat(),
        ));
        self.code.line(format!("var error: FlagpackError = {}", steps[0]));
        steps[1..].iter().for_each(|step| self.line_if("not error", format!("error = {step}")));
        let args = ["bytes", "start", Text::string(root.label).as_ref(), "error"].map(Text::atom);
        let undo = self.helpers.call("_Write.undo", args);
        self.code.line(format!("return {undo} if error else null"));
        self.code.close();
    }

    /// Prints `take` if it has an offset, and otherwise `decode`.
    fn decoder(&mut self, id: usize, form: &Form<'_>, has_offset: bool) {
        let (root, result) = (&self.plan.roots[id], self.lang.results[id].clone());
        let (function, offset, start, end) = match has_offset {
            true => (form.functions[2], &["offset: int = 0"][..], "offset", "0"),
            false => (form.functions[1], &[][..], "0", "bytes.size()"),
        };
        let (ty, label) = (Ty::Named(root.ty), Text::string(root.label));
        self.signature(root, function, &[form.base, &[BYTES], offset].concat(), &result);
        self.code.line(format!("var reader: {result} = {result}.new()"));
        self.depth("_Read.configure", &["reader", "options"]);
        for base in form.base {
            self.code.line(format!("reader.error = {}", self.admit(root, base, "depth")));
        }
        if has_offset {
            let refusal = self.helpers.call("_Read.bad_offset", ["reader", start].map(Text::atom));
            self.line_if("offset < 0 or offset > bytes.size()", refusal);
        }
        if has_offset || !form.base.is_empty() {
            self.code.open("if reader.error");
            self.code
                .line(self.helpers.call("_Read.within", [Text::atom("reader"), label.clone()]));
            self.code.line("return reader");
            self.code.close();
        }
        let read = self.start_reading(form.read, start, &[form.base, &["depth"]].concat());
        self.code.line(format!("var value: {} = {read}", self.ty(&ty)));
        let args = ["reader", label.as_ref(), start, end].map(Text::atom);
        self.line_if(self.helpers.call("_Read.finish", args), "reader.value = value");
        self.code.line("return reader");
        self.code.close();
    }

    fn changed(&mut self, root: &Root, name: &str, function: usize) {
        let docs = "Whether a delta from `base` to `value` has anything to say. It is true if \
                    either\n\
            is not a valid value, so that encoding the delta gives the error.";
        self.signature(root, (name, docs), &["base", "value"], "bool");
        self.depth("_Fail.depth_limit", &["options"]);
        let errors = ["base", "value"].map(|value| self.admit(root, value, "depth"));
        self.line_if(Text::chain("or", errors), "return true");
        self.code.line(format!("return {}(base, value)", self.names.functions[function]));
        self.code.close();
    }
}
