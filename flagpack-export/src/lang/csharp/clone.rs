//! Deep copies, so that a program that changes a state does not change a baseline with it.

use std::collections::BTreeMap;

use super::Printer;
use crate::plan::Ty;
use crate::print::{Case, Text};

/// The functions that copy classes.
#[derive(Default)]
pub struct Cloners {
    /// The name of each, by the index of its type.
    names: BTreeMap<usize, String>,
    /// The types whose function has yet to be printed.
    pending: Vec<usize>,
}

impl Printer<'_> {
    /// Whether a plain copy would share something that can be changed.
    fn is_shared(&self, ty: &Ty) -> bool {
        match ty {
            Ty::Option(inner) | Ty::Boxed(inner) => self.is_shared(inner),
            Ty::Array(element, _) => self.is_reference(ty) || self.is_shared(element),
            Ty::Bytes | Ty::List(_) | Ty::Map(..) | Ty::Named(_) => self.is_reference(ty),
            Ty::Void | Ty::Bool | Ty::Int(_) | Ty::Size | Ty::Float(_) | Ty::Text => false,
        }
    }

    /// A copy of `value` that shares nothing mutable with it.
    pub fn deep_copy(&mut self, value: Text, ty: &Ty, cloners: &mut Cloners) -> Text {
        if !self.is_shared(ty) {
            return value;
        }
        let name = self.ty(ty);
        match ty {
            Ty::Option(inner) => {
                let contents = value.then(if self.is_reference(inner) { "" } else { ".Value" });
                let (null, copy) = (Text::atom("null"), self.deep_copy(contents, inner, cloners));
                self.conditional(value.binary("==", null.clone()), null, copy)
            }
            Ty::Boxed(inner) if self.is_box(ty) => Text::call(
                format!("new {name}"),
                [self.deep_copy(value.then(".Value"), inner, cloners)],
            ),
            Ty::Boxed(inner) => self.deep_copy(value, inner, cloners),
            Ty::Array(element, _) | Ty::List(element) if self.is_shared(element) => {
                let each = self.deep_copy(Text::atom("item"), element, cloners).lambda("item => ");
                self.helpers.add("CloneEach");
                let function = format!("Wire.Values.CloneEach<{}>", self.ty(element));
                let items = Text::call(function, [value, each]);
                if self.is_reference(ty) {
                    items
                } else {
                    Text::call(format!("{name}.From"), [items])
                }
            }
            Ty::Array(..) | Ty::List(_) | Ty::Bytes => {
                value.then(".Clone()").after(format!("({name})"))
            }
            Ty::Map(key, values) if self.is_shared(values) => {
                let each = self.deep_copy(Text::atom("item"), values, cloners).lambda("item => ");
                self.helpers.add("CloneValues");
                Text::call(
                    format!("Wire.Values.CloneValues<{}, {}>", self.ty(key), self.ty(values)),
                    [value, each],
                )
            }
            Ty::Map(..) => Text::call(format!("new {name}"), [value]),
            &Ty::Named(id) => {
                let function = cloners.names.entry(id).or_insert_with(|| {
                    cloners.pending.push(id);
                    let words = format!("clone {}", self.names.stems[id]);
                    self.names.claim(Case::Pascal, &words)
                });
                Text::call(function, [value])
            }
            Ty::Void | Ty::Bool | Ty::Int(_) | Ty::Size | Ty::Float(_) | Ty::Text => value,
        }
    }

    /// Prints the functions that the copies so far call, and those that they call.
    pub fn define_cloners(&mut self, mut cloners: Cloners) {
        while let Some(id) = cloners.pending.pop() {
            let (def, ty) = (&self.plan.types[id], self.names.types[id].clone());
            let head = format!("private static {ty} {}({ty} value) =>", cloners.names[&id]);
            self.code.blank();
            if !def.is_enum {
                let copy = self.copy_case(id, 0, &ty, "value", &mut cloners);
                self.expression_body(&head, copy.as_ref());
                continue;
            }
            self.code.open(format!("{head} value switch"));
            for (case, variant) in def.cases.iter().enumerate() {
                if !variant.members.is_empty() {
                    let class = format!("{ty}.{}", self.names.variants[id][case]);
                    let copy = self.copy_case(id, case, &class, "variant", &mut cloners);
                    self.code.line(format!("{class} variant => {copy},"));
                }
            }
            self.code.line("_ => value,");
            self.code.close_with(";");
        }
    }

    /// A new `class` with a copy of each member of `source`.
    fn copy_case(
        &mut self,
        id: usize,
        case: usize,
        class: &str,
        source: &str,
        cloners: &mut Cloners,
    ) -> Text {
        let names = self.names.members[id][case].clone();
        let members = self.plan.types[id].cases[case].members.iter().zip(names);
        let copies = members.map(|(member, name)| {
            self.deep_copy(Text::atom(format!("{source}.{name}")), &member.ty, cloners)
        });
        Text::call(format!("new {class}"), copies)
    }
}
