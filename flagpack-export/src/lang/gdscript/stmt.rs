//! Functions and statements.

use super::Printer;
use super::types::is_array;
use crate::plan::{Expr, FunctionRole, Kind, Local, Read, Stmt, Switch, Ty};
use crate::print::{Case, Text, quoted};

impl Printer<'_> {
    pub fn define(&mut self, id: usize) {
        let function = self.begin(id);
        self.lang.untyped = (0..function.params).collect();
        let cursor = match function.role {
            FunctionRole::Read => Some("reader: _Reader"),
            FunctionRole::Write => Some("writer: _Writer"),
            FunctionRole::Validate => Some("checker: _Checker"),
            FunctionRole::Pure => None,
        };
        let params = (0..function.params).map(|i| {
            if function.role == FunctionRole::Validate {
                return "given: Variant".to_owned();
            }
            let Local { ty, usage, .. } = &function.locals[i];
            // An underscore tells the compiler that a parameter is meant to go unused.
            let unused = if usage.is_used { "" } else { "_" };
            format!("{unused}{}: {}", self.locals[i], self.outer_ty(ty))
        });
        let params = cursor.map(str::to_owned).into_iter().chain(params);
        let signature = Text::call(&self.names.functions[id], params);
        let head = format!("static func {signature} -> {}", self.ty(&function.returns));
        self.gap();
        self.block(head, &function.body);
    }

    pub fn stmt(&mut self, stmt: &Stmt) {
        let line: String = match stmt {
            Stmt::Let { local, value } => self.declaration(*local, value.as_ref()),
            // The elements of a new array are set in order, so each is appended.
            Stmt::Set { target: Expr { kind: Kind::Index { items, .. }, .. }, value } => {
                self.append(items, value)
            }
            Stmt::Set { target, value } => {
                format!("{} = {}", self.expr(target), self.declared(value))
            }
            Stmt::Push { list, item } => self.append(list, item),
            Stmt::SetBit { word, index } => self.set_bit(word, index),
            Stmt::SetBits { word, low, value } => self.set_bits(word, *low, value),
            Stmt::Do(call) => self.expr(call).into(),
            Stmt::Track(track) => self.track(track).into(),
            Stmt::Require(require, _) => self.require(require).into(),
            Stmt::Write(write, _) => self.write(write).into(),
            &Stmt::Validate(Expr { kind: Kind::Local(id), .. }, _) => {
                return self.validate_parameter(id);
            }
            Stmt::Validate(value, _) => self.validate(self.uncast(value), &value.ty).into(),
            Stmt::Break => "break".to_owned(),
            Stmt::Return(value) => format!("return {}", self.expr(value)),
            Stmt::Fail { kind, message, number, .. } => {
                let kind =
                    format!("FlagpackError.Kind.{}", Case::Upper.apply(&format!("{kind:?}")));
                let args = [kind, self.reason(message, number.as_ref())].map(Text::atom);
                self.code.line(self.method("fail", args));
                self.early_return()
            }
            Stmt::ReturnIfFailed => return self.return_if(&format!("{}.error", self.cursor())),
            Stmt::If { condition, then, otherwise } => {
                return self.if_else(condition, then, otherwise);
            }
            Stmt::Repeat { index, count, body } => {
                let head = format!("for {}: int in {}", self.locals[*index], self.expr(count));
                return self.block(head, body);
            }
            Stmt::While { condition, body, .. } => return self.while_loop(condition, body),
            Stmt::Switch(switch) if self.is_object(&switch.value.ty) => {
                return self.switch_on_class(switch);
            }
            Stmt::Switch(switch) => return self.switch(switch),
        };
        self.code.line(line);
    }

    /// The message of a failure, with `number` in place of its `{}`.
    fn reason(&self, message: &str, number: Option<&Expr>) -> String {
        let Some(number) = number else { return quoted(message) };
        // A tag of 64 bits is held with its top bit as the sign.
        let (placeholder, argument) = match number.ty == Ty::unsigned(8) {
            true => ("%s", Text::call("String.num_uint64", [self.expr(number)])),
            false => ("%d", self.expr(number).then("")),
        };
        format!("{} % {argument}", quoted(&message.replace("{}", placeholder)))
    }

    /// The statement that leaves the function after a failure.
    fn early_return(&self) -> String {
        let ty = &self.function().returns;
        if *ty == Ty::Void {
            "return".to_owned()
        } else {
            format!("return {}", self.placeholder(ty))
        }
    }

    fn return_if(&mut self, condition: &str) {
        self.code.open(format!("if {condition}"));
        self.code.line(self.early_return());
        self.code.close();
    }

    fn append(&self, array: &Expr, item: &Expr) -> String {
        self.expr(array).method("append", [self.expr(item)]).into()
    }

    fn declaration(&mut self, id: usize, value: Option<&Expr>) -> String {
        let Local { ty, usage, .. } = &self.function().locals[id];
        let is_untyped = is_array(ty) && value.is_some_and(|value| !self.is_typed(value));
        self.lang.untyped.extend(is_untyped.then_some(id));
        let declared = if is_untyped { self.outer_ty(ty) } else { self.ty(ty) };
        let value = match value {
            // In a flags word or a tag, bit 63 is allowed like any other.
            Some(&Expr { kind: Kind::Read(Read::Int(format)), .. }) if usage.is_bit_pattern => {
                format!(" = {}", self.read_bits(format))
            }
            Some(value) => format!(" = {}", self.declared(value)),
            None => self.required_initialiser(ty),
        };
        format!("var {}: {declared}{value}", self.locals[id])
    }

    /// The parameter arrives as `given: Variant`. This checks its type, and only then assigns it
    /// to a typed variable, since assigning the wrong type would stop the script.
    fn validate_parameter(&mut self, id: usize) {
        let Local { ty, usage, .. } = &self.function().locals[id];
        self.return_if(&format!("not {}", self.validate(Text::atom("given"), ty)));
        if usage.is_used {
            self.code.line(format!("var {}: {} = given", self.locals[id], self.ty(ty)));
        }
    }

    fn switch(&mut self, Switch { value, arms, otherwise }: &Switch) {
        self.code.open(format!("match {}", self.expr(value)));
        for alike in arms.chunk_by(|a, b| a.body == b.body) {
            let labels = alike.iter().map(|arm| match value.ty.named() {
                Some(id) => self.variant(id, arm.key as usize),
                None => arm.key.to_string(),
            });
            self.block(Text::commas(labels), &alike[0].body);
        }
        self.block("_", otherwise);
        self.code.close();
    }

    fn switch_on_class(&mut self, Switch { value, arms, otherwise }: &Switch) {
        let (subject, id) = (self.expr(value), value.ty.id());
        for (i, arm) in arms.iter().enumerate() {
            let case = arm.key as usize;
            let class = self.lang.classes[id][case].clone();
            self.code.open(format!("{} {subject} is {class}", if i == 0 { "if" } else { "elif" }));
            let outer = self.scope.clone();
            if arm.uses_members {
                let name = self.scope.claim(Case::Snake, self.plan.types[id].cases[case].name);
                self.code.line(format!("var {name}: {class} = {subject}"));
                self.lang.downcast = Some((value.clone(), name));
            }
            self.stmts(&arm.body);
            (self.scope, self.lang.downcast) = (outer, None);
            self.code.close();
        }
        self.block("else", otherwise);
    }
}
