//! The public methods of each root.

use super::Printer;
use super::clone::Cloners;
use crate::plan::{Root, Ty};
use crate::print::{self, Case, Text};

pub const OPTIONS: &str = "FlagpackOptions? options = null";

/// The bytes on the stack that an encoder fills before it needs an array.
const FIRST_BUFFER: usize = 256;

/// The full form or the delta form of one root.
struct Form<'a> {
    root: &'a Root,
    /// The method that validates a value from the user, if one is needed.
    check: Option<&'a str>,
    /// The parameter `baseline`, if it is the delta form.
    baseline: &'a [&'a str],
    /// What the docs call its bytes.
    noun: &'a str,
}

/// What a `Try` form does.
struct Attempt<'a> {
    cursor: &'a str,
    constructor: &'a str,
    call: Text,
    /// The value of each `out` parameter besides the error.
    on_success: Vec<(&'a str, &'a str)>,
    on_failure: Vec<(&'a str, &'a str)>,
}

impl Printer<'_> {
    pub fn api(&mut self, id: usize, cloners: &mut Cloners) {
        let (root, api) = (&self.plan.roots[id], std::mem::take(&mut self.names.roots[id]));
        let (ty, stem) = (self.names.types[root.ty].clone(), self.names.stems[root.ty].clone());
        if let Some(max) = root.max_len.filter(|&max| i32::try_from(max).is_ok()) {
            self.code.blank();
            self.code.docs(&[&format!("The most bytes that one `{ty}` takes in full.")]);
            self.code.statement(format!("public const int {} = {max}", api.max_len));
        }
        if let Some(fingerprint) = root.fingerprint {
            let name = self.names.claim(Case::Pascal, &format!("{stem} fingerprint"));
            self.code.blank();
            self.code.docs(&[&format!("What `flagpack::fingerprint` gives for `{ty}`.")]);
            self.code.statement(format!("public const ulong {name} = {fingerprint:#018x}UL"));
        }
        let words = format!("check {} {stem}", root.prefix);
        let check = root.validate.map(|_| self.names.claim(Case::Pascal, &words));
        let full = Form { root, check: check.as_deref(), baseline: &[], noun: "the value" };
        self.encoders(&full, &api.encode, root.write);
        self.decoder(&full, &api.decode, root.read, false);
        self.decoder(&full, &api.take, root.read, true);
        if let Some(delta) = &root.delta {
            let form = Form { baseline: &["baseline"], noun: "a delta from the baseline", ..full };
            self.encoders(&form, &api.encode_delta, delta.write);
            self.decoder(&form, &api.decode_delta, delta.read, false);
            self.decoder(&form, &api.take_delta, delta.read, true);
            self.changed(&form, &api.changed, delta.changed);
        }
        self.state(root, full.check, cloners);
        self.replica(root);
        if let Some((name, admit)) = full.check.zip(root.validate) {
            self.check(root, name, admit);
        }
    }

    /// The call of a root's function that writes these `values`.
    pub fn write_root(&self, function: usize, values: &[&str]) -> Text {
        let args = [&["ref writer"], values, &["writer.MaxDepth"]].concat();
        Text::call(&self.names.functions[function], args)
    }

    /// The call of a root's function that reads into `target`.
    pub fn read_root(&self, function: usize, baseline: &[&str], target: &str) -> Text {
        let out = format!("out {target}");
        let args = [&["ref reader"], baseline, &["reader.MaxDepth", &out]].concat();
        Text::call(&self.names.functions[function], args)
    }

    /// Opens a public method that takes these `values` of the root's type, and then `others`.
    fn open_method(
        &mut self,
        form: &Form<'_>,
        docs: &str,
        head: &str,
        values: &[&str],
        others: &[&str],
    ) {
        let typed = values.iter().map(|name| self.parameter(&Ty::Named(form.root.ty), name));
        let rest = others.iter().chain([&OPTIONS]).map(|&param| param.to_owned());
        let signature = Text::call(head, typed.chain(rest));
        self.code.blank();
        self.code.docs(&[docs]);
        self.code.open(format!("public static {signature}"));
    }

    /// The condition that one of `values` is not valid, which names its error `invalid`.
    fn is_invalid(form: &Form<'_>, values: &[&str]) -> Option<Text> {
        let check = form.check.filter(|_| !values.is_empty())?;
        let errors = print::join(values.iter().map(|it| format!("{check}({it}, options)")), " ?? ");
        let error = if values.len() > 1 { format!("({errors})") } else { errors };
        Some(Text::atom(format!("{error} is {{ }} invalid")))
    }

    fn throw_if_invalid(&mut self, form: &Form<'_>, values: &[&str]) {
        if let Some(condition) = Self::is_invalid(form, values) {
            self.short_if(&condition, "throw invalid");
        }
    }

    /// Assigns to `out` parameters, and returns whether all went well.
    fn finish_try(&mut self, outs: &[(&str, &str)], error: Option<&str>) {
        for (name, value) in outs.iter().chain([&("error", error.unwrap_or("null"))]) {
            self.code.statement(format!("{name} = {value}"));
        }
        self.code.statement(format!("return {}", error.is_none()));
    }

    /// The body of a `Try` form. It validates `values` first.
    fn try_body(&mut self, form: &Form<'_>, values: &[&str], attempt: &Attempt<'_>) {
        if let Some(condition) = Self::is_invalid(form, values) {
            self.code.open(format!("if ({condition})"));
            self.finish_try(&attempt.on_failure, Some("invalid"));
            self.code.close();
        }
        let Attempt { cursor, constructor, call, .. } = attempt;
        self.code.statement(format!("var {cursor} = {constructor}"));
        self.code.open(format!("if {}", call.parenthesized()));
        self.finish_try(&attempt.on_success, None);
        self.code.close();
        let error = format!("{cursor}.Error.Under({})", Text::string(form.root.label));
        self.finish_try(&attempt.on_failure, Some(&error));
        self.code.close();
    }

    fn error_parameter(&self) -> String {
        format!("{} out FlagpackException? error", self.on_failure("NotNullWhen"))
    }

    /// The body of a method that returns `result` if `call`, a `Try` form, succeeds.
    fn throwing_body(&mut self, call: Text, result: &str) {
        self.short_if(&call, &format!("return {result}"));
        self.code.statement("throw error");
        self.code.close();
    }

    fn encoders(&mut self, form: &Form<'_>, name: &str, write: usize) {
        let (values, noun) = ([form.baseline, &["value"]].concat(), form.noun);
        let call = self.write_root(write, &values);
        self.open_method(
            form,
            &format!("The bytes of {noun}."),
            &format!("byte[] {name}"),
            &values,
            &[],
        );
        self.throw_if_invalid(form, &values);
        self.code.statement(format!("Span<byte> buffer = stackalloc byte[{FIRST_BUFFER}]"));
        self.code.statement("var writer = new Wire.Writer(buffer, grows: true, options)");
        self.short_if(&call, "return writer.Written.ToArray()");
        self.code.statement(format!("throw writer.Error.Under({})", Text::string(form.root.label)));
        self.code.close();

        let try_name = self.names.claim(Case::Pascal, &format!("try {name}"));
        let (docs, span) =
            (format!("Writes {noun}, and returns its length."), "Span<byte> destination");
        self.open_method(form, &docs, &format!("int {name}"), &values, &[span]);
        let args = [&values[..], &["destination", "out int length", "out var error", "options"]];
        self.throwing_body(Text::call(&try_name, args.concat()), "length");

        let params = [span, "out int length", &self.error_parameter()];
        let docs = format!("Writes {noun}, or gives the error.");
        self.open_method(form, &docs, &format!("bool {try_name}"), &values, &params);
        let attempt = Attempt {
            cursor: "writer",
            constructor: "new Wire.Writer(destination, grows: false, options)",
            call,
            on_success: vec![("length", "writer.Position")],
            on_failure: vec![("length", "0")],
        };
        self.try_body(form, &values, &attempt);
    }

    /// A method that reads all the bytes, or with `takes` the start of them, and its `Try` form.
    fn decoder(&mut self, form: &Form<'_>, name: &str, read: usize, takes: bool) {
        let (root_ty, is_delta) = (Ty::Named(form.root.ty), !form.baseline.is_empty());
        let (ty, try_name) =
            (self.ty(&root_ty), self.names.claim(Case::Pascal, &format!("try {name}")));
        let extent = if takes { "that starts the bytes" } else { "that is all of the bytes" };
        let docs = format!("Reads {} {extent}", form.noun);
        let (bytes, length) =
            ("ReadOnlySpan<byte> bytes", Vec::from_iter(takes.then_some("out int length")));
        let params = [&[bytes], &length[..]].concat();
        self.open_method(
            form,
            &format!("{docs}."),
            &format!("{ty} {name}"),
            form.baseline,
            &params,
        );
        let args = [form.baseline, &["bytes", "out var value"]].concat().into_iter();
        let args = args.chain(takes.then_some("out length")).chain(["out var error", "options"]);
        self.throwing_body(Text::call(&try_name, args), "value");

        let mut value = format!("out {ty} value");
        if self.is_reference(&root_ty) && !is_delta {
            value = format!("{} {value}", self.on_failure("MaybeNullWhen"));
        }
        let error = self.error_parameter();
        let params = [&[bytes, &value], &length[..], &[&error]].concat();
        let docs = format!("{docs}, or gives the error.");
        self.open_method(form, &docs, &format!("bool {try_name}"), form.baseline, &params);
        let old = if is_delta { &["old"][..] } else { &[] };
        if is_delta {
            self.code
                .line("// The caller may pass one variable as both the baseline and the value.");
            self.code.statement(format!("{ty} old = baseline"));
        }
        let mut call = self.read_root(read, old, "value");
        if !takes {
            call = call.binary("&&", self.helpers.call("reader.Finish", []));
        }
        let mut attempt = Attempt {
            cursor: "reader",
            constructor: "new Wire.Reader(bytes, options)",
            call,
            on_success: Vec::new(),
            on_failure: vec![("value", if is_delta { "old" } else { "default" })],
        };
        attempt.on_success.extend(takes.then_some(("length", "reader.Position")));
        attempt.on_failure.extend(takes.then_some(("length", "0")));
        self.try_body(form, old, &attempt);
    }

    fn changed(&mut self, form: &Form<'_>, name: &str, changed: usize) {
        let docs = "Whether a delta from the baseline to the value has anything to say.";
        let values = ["baseline", "value"];
        self.open_method(form, docs, &format!("bool {name}"), &values, &[]);
        self.throw_if_invalid(form, &values);
        self.code
            .statement(format!("return {}", Text::call(&self.names.functions[changed], values)));
        self.code.close();
    }

    /// The private method that gives the error of a value that the Rust type could not hold.
    fn check(&mut self, root: &Root, name: &str, admit: usize) {
        let params = [&self.parameter(&Ty::Named(root.ty), "value"), "FlagpackOptions? options"];
        let call =
            Text::call(&self.names.functions[admit], ["ref checker", "value", "checker.MaxDepth"]);
        self.code.blank();
        self.code.open(format!("private static FlagpackException? {}", Text::call(name, params)));
        self.code.statement("var checker = new Wire.Checker(options)");
        self.short_if(&call, "return null");
        self.code.statement(format!("return checker.Error.Under({})", Text::string(root.label)));
        self.code.close();
    }
}
