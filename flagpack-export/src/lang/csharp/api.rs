//! The class of the codec, and its public methods.

use flagpack::schema::Repr;

use super::Printer;
use crate::plan::{Root, Scaling, Ty};
use crate::print::{Case, Text};

const OPTIONS: &str = "FlagpackOptions? options = null";

/// The bytes on the stack that an encoder fills before it needs an array.
const FIRST_BUFFER: usize = 256;

/// The declaration of a scale.
fn scale(name: &str, scaling: &Scaling) -> [String; 2] {
    let Scaling { scale, repr, big, single, .. } = *scaling;
    let width = if let Repr::Fixed(int) = repr { int.bytes } else { 0 };
    let switches = [
        ("isSigned", scale.range.signed),
        ("isSingle", single),
        ("bigEndian", big && width > 1),
        ("truncates", scale.trunc),
        ("wraps", scale.wrap),
    ];
    let switches = switches.iter().filter(|(_, on)| *on).map(|(name, _)| format!("{name}: true"));
    let args = [format!("{:?}", scale.step), format!("width: {width}")];
    let value = Text::call("new WireScale", args.into_iter().chain(switches)).into();
    [format!("private static readonly WireScale {name} ="), value]
}

impl Printer<'_> {
    pub fn codec(&mut self) {
        let product = self.lang.namespace.rsplit('.').next().unwrap_or_default();
        let name = self.names.claim(Case::Pascal, &format!("{product} codec"));
        self.code.blank();
        self.code.docs(&["Encodes and decodes. Every failure is a `FlagpackException`."]);
        self.code.open(format!("public static class {name}"));
        (0..self.plan.roots.len()).for_each(|id| self.api(id));
        for (id, constant) in self.plan.constants.iter().enumerate() {
            let (ty, value) = (self.ty(&constant.value.ty), self.expr(&constant.value));
            let head = format!("private static readonly {ty} {} =", self.names.constants[id]);
            self.code.blank();
            self.expression_body(&head, value.as_ref());
        }
        for (id, scaling) in self.plan.scales.iter().enumerate() {
            let [head, value] = scale(&self.names.scales[id], scaling);
            self.code.blank();
            self.expression_body(&head, &value);
        }
        (0..self.plan.functions.len()).for_each(|id| self.define(id));
        self.code.close();
    }

    fn api(&mut self, id: usize) {
        let (root, api) = (&self.plan.roots[id], std::mem::take(&mut self.names.roots[id]));
        if let Some(max) = root.max_len.filter(|&max| i32::try_from(max).is_ok()) {
            let ty = &self.names.types[root.ty];
            self.code.blank();
            self.code.docs(&[&format!("The most bytes that one `{ty}` takes in full.")]);
            self.code.statement(format!("public const int {} = {max}", api.max_len));
        }
        let docs = ["The bytes of a value.", "Writes a value, and returns how many bytes it took."];
        self.encoders(root, docs, &api.encode, root.write, &["value"]);
        let docs = [
            "The value that is all of the bytes.",
            "The value at the start of the bytes, and how many of them it took.",
        ];
        self.decoders(root, docs, [&api.decode, &api.take], root.read, &[]);
        let Some(delta) = &root.delta else { return };
        let docs = [
            "The bytes that turn the baseline into the value.",
            "Writes the delta from the baseline to the value, and returns its length.",
        ];
        let pair = ["baseline", "value"];
        self.encoders(root, docs, &api.encode_delta, delta.write, &pair);
        let docs = [
            "The new value that a delta makes of the baseline, which is left as it is.",
            "The new value from the delta that starts the bytes, and its length.",
        ];
        self.decoders(root, docs, [&api.decode_delta, &api.take_delta], delta.read, &pair[..1]);
        let docs = "Whether a delta from the baseline to the value has anything to say.";
        self.method_head(root, docs, &format!("bool {}", api.changed), &pair, &[]);
        let changed = &self.names.functions[delta.changed];
        self.code.statement(format!("return {changed}(baseline, value)"));
        self.code.close();
    }

    /// Opens a method that takes these `values` and `others`, and checks the values.
    fn method_head(
        &mut self,
        root: &Root,
        docs: &str,
        head: &str,
        values: &[&str],
        others: &[&str],
    ) {
        let typed = values.iter().map(|name| self.parameter(&Ty::Named(root.ty), name));
        let rest = others.iter().chain([&OPTIONS]).map(|&param| param.to_owned());
        let signature = Text::call(head, typed.chain(rest));
        self.code.blank();
        self.code.docs(&[docs]);
        self.code.open(format!("public static {signature}"));
        if let Some(admit) = root.validate.filter(|_| !values.is_empty()) {
            let (admit, label) = (&self.names.functions[admit], root.label);
            let checker =
                Text::call("WireCursor.Checker", [Text::string(label), Text::atom("options")]);
            self.code.statement(format!("var checker = {checker}"));
            for value in values {
                self.code.statement(format!("{admit}(ref checker, {value})"));
            }
        }
    }

    fn encoders(
        &mut self,
        root: &Root,
        docs: [&str; 2],
        name: &str,
        write: usize,
        values: &[&str],
    ) {
        let call = format!("{}(ref writer, {})", self.names.functions[write], values.join(", "));
        let finish = |this: &mut Self, output: &str, grows: bool, result: &str| {
            let args = [
                Text::string(root.label).into(),
                output.to_owned(),
                format!("grows: {grows}"),
                "options".to_owned(),
            ];
            this.code.statement(format!("var writer = {}", Text::call("WireCursor.Writer", args)));
            this.code.statement(&call);
            this.code.statement(format!("return writer.{result}"));
            this.code.close();
        };
        self.method_head(root, docs[0], &format!("byte[] {name}"), values, &[]);
        self.code.statement(format!("Span<byte> buffer = stackalloc byte[{FIRST_BUFFER}]"));
        finish(self, "buffer", true, "Written()");
        self.method_head(
            root,
            docs[1],
            &format!("int {name}"),
            values,
            &["Span<byte> destination"],
        );
        finish(self, "destination", false, "Position");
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
        let args = [&["ref reader"], base].concat();
        self.helpers.add("Finish");
        let params = ["ReadOnlySpan<byte> bytes", "out int length"];
        for (i, finish) in ["reader.Finish()", "length = reader.Position"].into_iter().enumerate() {
            self.method_head(root, docs[i], &format!("{ty} {}", names[i]), base, &params[..=i]);
            let (label, read) = (root.label, &self.names.functions[read]);
            self.code.statement(format!(
                "var reader = {}",
                Text::call("WireCursor.Reader", [Text::string(label).as_ref(), "bytes", "options"])
            ));
            self.code.statement(format!("{ty} value = {}", Text::call(read, &args)));
            self.code.statement(finish);
            self.code.statement("return value");
            self.code.close();
        }
    }
}
