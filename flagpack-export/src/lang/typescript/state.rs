//! What `Export::state` adds: the Rust `Default`, and what the sender and the receiver need.

use std::collections::BTreeSet;

use super::Printer;
use super::names::RootNames;
use super::types::DISCRIMINANT;
use crate::plan::{Root, Ty};
use crate::print::Text;

impl Printer<'_> {
    pub fn state_api(&mut self, root: &Root, names: &RootNames) {
        let Some(state) = &root.state else { return };
        let ty = self.names.types[root.ty].clone();
        self.code.blank();
        self.code.docs(&[&format!("Rust's `Default` for `{ty}`, which is the first baseline.")]);
        self.code.open(format!("export function {}(): {ty}", names.default));
        self.close_entry(self.expr(&state.default));

        let options = format!("options: {} = {{}}", self.lang.extras.helper_type("SyncOptions"));
        for (name, class, docs) in [
            (&names.new_sender, "Sender", "The sending end of one connection."),
            (&names.new_receiver, "Receiver", "The receiving end of one connection."),
        ] {
            let class = self.lang.extras.helper_type(class).to_owned();
            self.code.blank();
            self.code.docs(&[docs]);
            self.code
                .open(format!("export function {}: {class}<{ty}>", Text::call(name, [&options])));
            self.close_entry(Text::call(format!("new {class}"), [&names.codec, "options"]));
        }
    }

    /// Prints a `StateCodec` for each state, and the functions that copy one.
    pub fn state_codecs(&mut self) {
        for (root, names) in self.plan.roots.iter().zip(self.lang.extras.roots.clone()) {
            self.state_codec(root, &names);
        }
        for (id, name) in self.lang.extras.cloners.clone() {
            self.cloner(id, &name);
        }
    }

    fn state_codec(&mut self, root: &Root, names: &RootNames) {
        let Root { state: Some(_), delta: Some(delta), validate: Some(admit), .. } = root else {
            return;
        };
        let function = |id: usize| self.names.functions[id].clone();
        let clone = self.lang.extras.cloners.get(&root.ty).map_or("(value) => value", |it| it);
        let properties = [
            ("root", Text::string(root.label).into()),
            ("footprint", self.plan.types[root.ty].memory.to_string()),
            ("initial", names.default.clone()),
            ("clone", clone.to_owned()),
            ("admit", function(*admit)),
            ("write", function(root.write)),
            ("read", function(root.read)),
            ("writeDelta", function(delta.write)),
            ("readDelta", function(delta.read)),
        ];
        let (codec, ty) = (self.lang.extras.helper_type("StateCodec"), &self.names.types[root.ty]);
        self.code.blank();
        self.code.open(format!("const {}: {codec}<{ty}> =", names.codec));
        for (key, value) in properties {
            self.code.line(format!("{key}: {value},"));
        }
        self.code.close_with(";");
    }

    /// The types inside a state whose values are objects.
    pub fn cloned_types(&self) -> BTreeSet<usize> {
        let states = self.plan.roots.iter().filter(|root| root.state.is_some());
        let (mut pending, mut found) = (Vec::from_iter(states.map(|it| it.ty)), BTreeSet::new());
        while let Some(id) = pending.pop() {
            let def = &self.plan.types[id];
            if !def.is_plain_enum() && found.insert(id) {
                let members = def.cases.iter().flat_map(|case| &case.members);
                pending.extend(members.flat_map(|member| member.ty.mentions()));
            }
        }
        found
    }

    /// A deep copy of the declared members only, since a game's objects often have others.
    fn cloner(&mut self, id: usize, name: &str) {
        let (def, ty) = (&self.plan.types[id], self.names.types[id].clone());
        let is_empty = !def.is_enum && def.cases[0].members.is_empty();
        let param = if is_empty { "_value" } else { "value" };
        self.code.blank();
        self.code.open(format!("function {name}({param}: {ty}): {ty}"));
        if !def.is_enum {
            return self.close_entry(self.cloned_case(id, 0));
        }
        self.code.open(format!("switch (value.{DISCRIMINANT})"));
        for case in 0..def.cases.len() {
            self.code.line(format!("case {}:", self.variant(id, case)));
            self.code.indent();
            self.code.statement(format!("return {}", self.cloned_case(id, case)));
            self.code.dedent();
        }
        self.code.close();
        self.code.close();
    }

    fn cloned_case(&self, id: usize, case: usize) -> Text {
        let members = self.plan.types[id].cases[case].members.iter();
        let values = members.zip(&self.names.members[id][case]).map(|(member, name)| {
            let value = Text::atom(format!("value.{name}"));
            self.cloned(&member.ty, &value).unwrap_or(value)
        });
        self.object(id, case, values)
    }

    /// A copy of `value`, or `None` if it is immutable and needs none.
    fn cloned(&self, ty: &Ty, value: &Text) -> Option<Text> {
        match ty {
            Ty::Void | Ty::Bool | Ty::Int(_) | Ty::Size | Ty::Float(_) | Ty::Text => None,
            Ty::Bytes => Some(Text::call("new Uint8Array", [value])),
            Ty::Boxed(inner) => self.cloned(inner, value),
            Ty::Option(inner) => Some(value.clone().binary("&&", self.cloned(inner, value)?)),
            Ty::Array(inner, _) | Ty::List(inner) => {
                Some(match self.cloned(inner, &Text::atom("item")) {
                    Some(item) => value.method("map", [item.lambda("(item) => ")]),
                    None => value.then(".slice()"),
                })
            }
            Ty::Map(_, values) => {
                let entries = match self.cloned(values, &Text::atom("item")) {
                    Some(item) => {
                        let entry = Text::list("[", [Text::atom("key"), item], "] as const");
                        Text::call("Array.from", [value.clone(), entry.lambda("([key, item]) => ")])
                    }
                    None => value.clone(),
                };
                Some(Text::call(format!("new {}", self.ty(ty)), [entries]))
            }
            Ty::Named(id) => Some(Text::call(self.lang.extras.cloners.get(id)?, [value])),
        }
    }
}
