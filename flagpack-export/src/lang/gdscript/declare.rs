//! Declaring enums, constants and classes.

use flagpack::schema::Repr;

use super::types::{native, unboxed};
use super::{Printer, literal};
use crate::plan::{Scaling, Ty};
use crate::print::{Case, Scope, Text, UsedHelpers, join};

const ABOUT_ALIASES: &str = "# The names to use. Unlike a class, a constant may share its name with a class of the project.";

impl Printer<'_> {
    /// Declares each enum that has no fields, with its discriminants.
    pub fn enums(&mut self) {
        for (id, def) in self.plan.types.iter().enumerate().filter(|(_, def)| def.is_plain_enum()) {
            self.code.blank();
            self.code.docs(def.docs);
            self.code.line(format!("enum {} {{", self.names.types[id]));
            self.code.indent();
            for (case, name) in def.cases.iter().zip(&self.names.variants[id]) {
                self.code.docs(case.docs);
                self.code.verbatim(format!("{name} = {},", case.tag));
            }
            self.code.dedent();
            self.code.line("}");
        }
    }

    pub fn constants(&mut self) {
        self.code.blank();
        if !self.lang.aliases.is_empty() {
            self.code.verbatim(ABOUT_ALIASES);
        }
        for (public, private) in &self.lang.aliases {
            self.code.line(format!("const {public} = {private}"));
        }
        self.code.blank();
        for (root, api) in self.plan.roots.iter().zip(&self.names.roots) {
            let Some(max) = root.max_len.filter(|&max| i64::try_from(max).is_ok()) else {
                continue;
            };
            let ty = self.public_ty(&Ty::Named(root.ty));
            self.code.docs(&[&format!("The most bytes that one `{ty}` takes in full.")]);
            self.code.line(format!("const {}: int = {max}", api.max_len));
        }
        self.code.blank();
        for (name, scaling) in self.names.scales.iter().zip(&self.plan.scales) {
            self.code
                .line(format!("static var {name}: _Scale = {}", scale(scaling, &self.helpers)));
        }
        for (id, constant) in self.plan.constants.iter().enumerate() {
            let (name, value) = (&self.names.constants[id], &constant.value);
            let line =
                format!("static var {name}: {} = {}", self.ty(&value.ty), self.declared(value));
            self.code.line(line);
        }
        // Cancels the pending blank line, since the next declaration adds two of its own.
        self.code.indent();
        self.code.dedent();
    }

    /// Declares a class for each struct, and for each enum with fields and each of its variants.
    pub fn classes(&mut self) {
        for (id, def) in self.plan.types.iter().enumerate() {
            if def.is_plain_enum() || native(def).is_some() {
                continue;
            }
            let name = self.names.types[id].clone();
            self.gap();
            self.code.docs(def.docs);
            self.code.open(format!("class {name}"));
            if !def.is_enum {
                self.members(id, 0);
                continue;
            }
            self.code.verbatim("# A value is one of the classes that extend this.");
            self.code.line("pass");
            self.code.close();
            for (i, case) in def.cases.iter().enumerate() {
                self.gap();
                self.code.docs(case.docs);
                self.code.open(format!("class {}", self.lang.classes[id][i]));
                self.code.line(format!("extends {name}"));
                self.code.blank();
                self.members(id, i);
            }
        }
    }

    /// Finishes a class with its members, and a constructor whose arguments are all optional.
    fn members(&mut self, id: usize, case: usize) {
        let (members, names) =
            (&self.plan.types[id].cases[case].members, self.names.members[id][case].clone());
        let (mut scope, mut params, mut body) = (Scope::default(), Vec::new(), Vec::new());
        scope.reserve(&names.join(" "));
        for (member, name) in members.iter().zip(&names) {
            let (ty, initialiser) = (self.ty(&member.ty), self.required_initialiser(&member.ty));
            let remark =
                self.remark(&member.ty).map_or(String::new(), |text| format!("  # {text}"));
            self.code.docs(member.docs);
            self.code.verbatim(format!("var {name}: {ty}{initialiser}{remark}"));
            let param = scope.claim(Case::Snake, &format!("p {name}"));
            let initial = match self.plan.initial_member(member) {
                Some(value) => self.declared(&value).to_string(),
                None => self.placeholder(&member.ty),
            };
            params.push(format!("{param}: {ty} = {initial}"));
            body.push(format!("{name} = {param}"));
        }
        if !members.is_empty() {
            self.code.blank();
            self.code.open(format!("func {} -> void", Text::call("_init", params)));
            self.code.verbatim(body.join("\n"));
            self.code.close();
        }
        self.code.close();
    }

    /// ` = value` for an enum, which would otherwise start as a 0 that may be none of its variants.
    pub fn required_initialiser(&self, ty: &Ty) -> String {
        let is_enum = unboxed(ty).named().is_some_and(|id| self.plan.types[id].is_plain_enum());
        if is_enum { format!(" = {}", self.placeholder(ty)) } else { String::new() }
    }
}

fn scale(&Scaling { scale, repr, big, single, .. }: &Scaling, helpers: &UsedHelpers) -> String {
    let traits = [
        (scale.range.signed, "SIGNED"),
        (repr == Repr::Varint, "VARINT"),
        (big, "BIG"),
        (scale.trunc, "TRUNC"),
        (scale.wrap, "WRAP"),
        (single, "F32"),
    ];
    let traits = traits.iter().filter(|(has, _)| *has).map(|(_, name)| format!("_Scale.{name}"));
    let traits = Some(join(traits, " | ")).filter(|traits| !traits.is_empty());
    let (step, width) = (literal::double(scale.step, helpers), scale.range.bytes);
    let traits = Text::atom(traits.as_deref().unwrap_or("0"));
    Text::call("_Scale.new", [step, Text::number(width), traits]).into()
}
