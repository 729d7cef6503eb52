//! Declaring enums, constants and classes.

use super::names::NAMING;
use super::types::{native, unboxed};
use super::{Printer, Use, refuse, sync};
use crate::plan::{Expr, Kind, Member, New, Ty};
use crate::print::{Case, Scope, Text, join};

const ABOUT_ALIASES: &str = "# The names to use. Unlike a class, a constant may share its \
                             name with a class of the project.";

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
        (0..self.plan.bitflags.len()).for_each(|id| self.bitflags(id));
    }

    /// Declares the names of a `bitflags` type, apart from any that an `int` cannot hold.
    fn bitflags(&mut self, id: usize) {
        let mut scope = Scope::default();
        scope.reserve(NAMING.keywords);
        self.code.blank();
        self.code.docs(&["Flags, to combine with `|` and to test with `&`."]);
        self.code.line(format!("enum {} {{", self.lang.bitflags[id]));
        self.code.indent();
        for (name, value) in &self.plan.bitflags[id].flags {
            if refuse::unheld(&value.kind).is_none() {
                let name = scope.claim(Case::Upper, name);
                self.code.verbatim(format!("{name} = {},", self.expr(value)));
            }
        }
        self.code.dedent();
        self.code.line("}");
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
        self.code.verbatim(std::mem::take(&mut self.lang.public_constants).join("\n"));
        self.code.blank();
        let constants = self.plan.constants.iter().enumerate();
        let constants = constants.filter(|&(id, _)| self.is_used(Use::Constant(id)));
        let (bits, others): (Vec<_>, Vec<_>) =
            constants.partition(|(_, it)| matches!(it.value.kind, Kind::Mask(_)));
        for (id, bit) in bits {
            let name = &self.names.constants[id];
            self.code.line(format!("const {name}: int = {}", self.expr(&bit.value)));
        }
        self.code.blank();
        for (id, scaling) in self.plan.scales.iter().enumerate() {
            if self.is_used(Use::Scale(id)) {
                let (name, scale) = (&self.names.scales[id], self.new_scale(scaling));
                self.code.line(format!("static var {name}: _Scale = {scale}"));
            }
        }
        for (id, constant) in others {
            let (name, value) = (&self.names.constants[id], &constant.value);
            // A constant is faster to read, but may hold only literals.
            let is_literal = |item: &&Expr| matches!(item.kind, Kind::Int { .. } | Kind::Bool(_));
            let is_constant = matches!(value.kind, Kind::New(New::Items(_)))
                && value.operands().iter().all(is_literal);
            let keyword = if is_constant { "const" } else { "static var" };
            let (ty, value) = (self.ty(&value.ty), self.declared(value));
            self.code.line(format!("{keyword} {name}: {ty} = {value}"));
        }
        // Cancels the pending blank line, since the next declaration adds two of its own.
        self.code.indent();
        self.code.dedent();
    }

    /// Declares a class for each struct, and for each enum with fields and each of its variants.
    pub fn classes(&mut self) {
        let cloned = sync::cloned_types(self.plan);
        for (id, def) in self.plan.types.iter().enumerate() {
            if def.is_plain_enum() || native(def).is_some() {
                continue;
            }
            let name = self.names.types[id].clone();
            self.gap();
            self.code.docs(def.docs);
            self.code.open(format!("class {name}"));
            if !def.is_enum {
                self.members(id, 0, cloned.contains(&id));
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
                self.members(id, i, cloned.contains(&id));
            }
        }
    }

    /// Finishes a class with its members, and a constructor whose arguments are all optional.
    fn members(&mut self, id: usize, case: usize, is_cloned: bool) {
        let (members, names) =
            (&self.plan.types[id].cases[case].members, self.names.members[id][case].clone());
        let (mut scope, mut params, mut body) = (Scope::default(), Vec::new(), Vec::new());
        scope.reserve(&names.join(" "));
        for (member, name) in members.iter().zip(&names) {
            let (ty, initialiser) = (self.ty(&member.ty), self.required_initialiser(&member.ty));
            let remark = self.comment_on(member).map_or(String::new(), |it| format!("  # {it}"));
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
        if is_cloned {
            self.clone_method(id, case);
        }
        self.code.close();
    }

    /// What the member's GDScript type leaves unsaid.
    fn comment_on(&self, member: &Member) -> Option<String> {
        let remark = self.remark(&member.ty)?;
        let sets =
            member.bitflags.iter().map(|&id| &self.lang.public_names[&self.lang.bitflags[id]]);
        Some(match member.bitflags.is_empty() {
            true => remark,
            false => format!("{remark}: flags of {}", join(sets, ", ")),
        })
    }

    /// ` = value` for an enum, which would otherwise start as a 0 that may be none of its variants.
    pub fn required_initialiser(&self, ty: &Ty) -> String {
        let is_enum = unboxed(ty).named().is_some_and(|id| self.plan.types[id].is_plain_enum());
        if is_enum { format!(" = {}", self.placeholder(ty)) } else { String::new() }
    }
}
