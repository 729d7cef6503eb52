//! Declaring a struct or a variant: its fields and its constructors.

use super::{KEYWORDS, Printer};
use crate::plan::{Expr, Ty};
use crate::print::{Case, Scope, Text};

/// The name, as an identifier even if it is a keyword.
fn escaped(name: String) -> String {
    if KEYWORDS.split_whitespace().any(|word| word == name) { format!("@{name}") } else { name }
}

impl Printer<'_> {
    /// Names the only member of a one-element tuple `Value`, unless the type has that name.
    pub fn name_lone_members(&mut self) {
        for (id, def) in self.plan.types.iter().enumerate() {
            for (i, case) in def.cases.iter().enumerate() {
                let is_lone = matches!(&case.members[..], [member] if member.name == "0");
                if is_lone && self.record_name(id, i) != "Value" {
                    self.names.members[id][i][0] = "Value".to_owned();
                }
            }
        }
    }

    /// The name of a struct, or of a variant inside its enum.
    fn record_name(&self, id: usize, case: usize) -> String {
        match self.plan.types[id].is_enum {
            true => self.names.variants[id][case].clone(),
            false => self.names.types[id].clone(),
        }
    }

    pub fn record(&mut self, id: usize, case: usize) {
        let (def, name) = (&self.plan.types[id], self.record_name(id, case));
        let is_class = self.is_reference(&Ty::Named(id));
        let is_subclass = is_class && def.is_enum;
        let mut head =
            format!("public {} {name}", if is_class { "sealed class" } else { "struct" });
        if is_subclass {
            head = format!("{head} : {}", self.ty(&Ty::Named(id)));
        }
        self.code.open(head);
        let names = self.names.members[id][case].clone();
        let outer = self.lang.hidden.members.len();
        self.lang.hidden.members.extend(names.iter().cloned());
        for (member, name) in def.cases[case].members.iter().zip(&names) {
            let is_inherited = is_subclass && self.lang.hidden.enum_members.contains(name);
            let modifier = if is_inherited { "new " } else { "" };
            let flags = self.bitflags_docs(member);
            let docs: Vec<_> = member.docs.iter().copied().chain(flags.as_deref()).collect();
            if !docs.is_empty() {
                self.code.blank();
            }
            self.code.docs(&docs);
            self.code.statement(format!("public {modifier}{} {name}", self.ty(&member.ty)));
            if !docs.is_empty() {
                self.code.blank();
            }
        }
        let base = is_subclass.then(|| format!(" : base({})", self.variant_kind(id, case)));
        let base = base.unwrap_or_default();
        if is_class {
            self.blank_constructor(id, case, &base);
        }
        if !names.is_empty() {
            self.full_constructor(id, case, &base);
        }
        if !is_class && !names.is_empty() && def.definition.is_some() {
            self.maker(id, case);
        }
        self.lang.hidden.members.truncate(outer);
        self.code.close();
    }

    /// `Name = value` for each member that does not start as zero. `None` if one has no value.
    fn initial_values(&self, id: usize, case: usize) -> Option<Vec<String>> {
        let members = self.plan.types[id].cases[case].members.iter();
        let values: Vec<Expr> =
            members.map(|m| self.plan.initial_member(m)).collect::<Option<_>>()?;
        let named = self.names.members[id][case].iter().zip(&values);
        let needed = named.filter(|(_, value)| !self.is_zero(value));
        Some(needed.map(|(name, value)| format!("{name} = {}", self.expr(value))).collect())
    }

    fn blank_constructor(&mut self, id: usize, case: usize, base: &str) {
        let Some(values) = self.initial_values(id, case) else { return };
        let head = format!("public {}(){base}", self.record_name(id, case));
        self.code.blank();
        if !self.names.members[id][case].is_empty() {
            self.code.docs(&["One whose fields are absent, zero or empty."]);
        }
        if values.is_empty() {
            return self.code.verbatim(head + " { }");
        }
        self.code.open(head);
        values.iter().for_each(|value| self.code.statement(value));
        self.code.close();
    }

    fn full_constructor(&mut self, id: usize, case: usize, base: &str) {
        let (members, names) =
            (&self.plan.types[id].cases[case].members, self.names.members[id][case].clone());
        let mut scope = Scope::default();
        // In an alphabet without capitals, a parameter would otherwise have its field's name.
        names.iter().for_each(|name| scope.reserve(name));
        let params: Vec<_> =
            names.iter().map(|name| escaped(scope.claim(Case::Camel, name))).collect();
        let typed = members.iter().zip(&params).map(|(m, name)| self.parameter(&m.ty, name));
        let head = format!("public {}", Text::call(self.record_name(id, case), typed));
        self.code.blank();
        self.code.line(head);
        if !base.is_empty() {
            self.code.verbatim(format!("   {base}"));
        }
        self.code.verbatim("{");
        self.code.indent();
        for (name, param) in names.iter().zip(params) {
            self.code.statement(format!("{name} = {param}"));
        }
        self.code.close();
    }

    /// `Create()`, since a struct's own `new` can only make zeros.
    fn maker(&mut self, id: usize, case: usize) {
        let (name, mut scope) = (self.record_name(id, case), Scope::default());
        self.names.members[id][case].iter().chain([&name]).for_each(|name| scope.reserve(name));
        let method = scope.claim(Case::Pascal, "create");
        let head = format!("public static {name} {method}() =>");
        self.lang.hidden.members.push(method);
        let Some(values) = self.initial_values(id, case) else { return };
        self.code.blank();
        if values.is_empty() {
            self.code.docs(&["One whose fields are absent or zero."]);
            return self.code.statement(format!("{head} default"));
        }
        self.code
            .docs(&["One whose fields are absent. `new` gives zeros, which differ from that."]);
        self.code.open(format!("{head} new {name}"));
        values.iter().for_each(|value| self.code.line(format!("{value},")));
        self.code.close_with(";");
    }
}
