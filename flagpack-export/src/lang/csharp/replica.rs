//! What `Export::replica` adds: a subclass of the helpers' replica, and a method that makes one.

use super::Printer;
use super::api::OPTIONS;
use super::types::integer;
use crate::plan::{Key, Root};
use crate::print::{Case, Text};

impl Printer<'_> {
    pub fn replica(&mut self, root: &Root) {
        let (Some(Key { int, lowest, highest }), Some(delta)) = (root.replica, &root.delta) else {
            return;
        };
        let (ty, stem) = (self.names.types[root.ty].clone(), self.names.stems[root.ty].clone());
        let [create, class] = ["create {} replica", "{} replica codec"]
            .map(|words| self.names.claim(Case::Pascal, &words.replace("{}", &stem)));
        let (key, params) = (integer(int), ["int maxEntities = 65536", OPTIONS]);
        let base = format!("Replica<{key}, {ty}>");
        self.code.blank();
        self.code.docs(&["The entities that one Rust `Replicator` sends."]);
        self.code.open(format!("public static {base} {}", Text::call(create, params)));
        self.code.statement(format!("return new {class}(maxEntities, options)"));
        self.code.close();

        let size = self.plan.types[root.ty].memory.min(i32::MAX as usize);
        self.code.blank();
        self.code.open(format!("private sealed class {class} : {base}"));
        self.code.line(format!("public {}", Text::call(&class, params)));
        self.code.open(format!(
            "    : base({}, {size}, {lowest}, {highest}, maxEntities, options)",
            Text::string(root.label)
        ));
        self.code.close();
        let number = if int.signed { "((long)(code >> 1) ^ -(long)(code & 1))" } else { "code" };
        let [reader, baseline, out] =
            ["ref Wire.Reader reader", &format!("in {ty} baseline"), &format!("out {ty} value")]
                .map(str::to_owned);
        let members = [
            (format!("{key} KeyOf(ulong code)"), Text::atom(format!("({key}){number}"))),
            (
                format!("bool Differs({baseline}, in {ty} value)"),
                Text::call(&self.names.functions[delta.changed], ["baseline", "value"]),
            ),
            (format!("bool Parse({reader}, {out})"), self.read_root(root.read, &[], "value")),
            (
                format!("bool Parse({reader}, {baseline}, {out})"),
                self.read_root(delta.read, &["baseline"], "value"),
            ),
        ];
        for (head, body) in members {
            self.code.blank();
            self.expression_body(&format!("private protected override {head} =>"), body.as_ref());
        }
        self.code.close();
    }
}
