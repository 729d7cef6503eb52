//! Defining the plan's functions, and calling them.

use super::{Printer, Use};
use crate::plan::{FunctionRole, Stmt, Ty};
use crate::print::{Case, Text};

/// A variable that holds a value while it is checked. One that several statements use is declared
/// at the top, since Godot warns of a name that an enclosing block declares further down.
pub struct Temporary {
    hint: &'static str,
    ty: Ty,
    name: String,
    is_shared: bool,
}

impl Printer<'_> {
    /// The text of the function `id`.
    pub fn define(&mut self, id: usize) -> String {
        // The first printing only finds out which variables are used.
        self.lang.temporaries.clear();
        self.section(|this| this.body(id));
        let head = self.signature_of(id);
        self.section(|this| {
            this.gap();
            this.code.open(head);
            for (name, rest) in [("strict", "bool = reader._strict"), ("error", "FlagpackError")] {
                if this.is_used(Use::Variable(id, name)) {
                    this.code.line(format!("var {name}: {rest}"));
                }
            }
            this.body(id);
            this.code.close();
        })
    }

    fn body(&mut self, id: usize) {
        let function = self.begin(id);
        (self.lang.function, self.lang.untyped) = (id, (0..function.params).collect());
        self.declare_temporaries();
        self.stmts(&function.body);
        if self.returns_error() && !function.body.last().is_some_and(Stmt::diverges) {
            self.code.line("return null");
        }
    }

    fn declare_temporaries(&mut self) {
        let mut temporaries = std::mem::take(&mut self.lang.temporaries);
        for Temporary { hint, ty, name, is_shared } in &mut temporaries {
            let underscore = if hint.starts_with('_') { "_" } else { "" };
            *name = format!("{underscore}{}", self.scope.claim(Case::Snake, hint));
            if *is_shared {
                let initialiser = self.required_initialiser(ty);
                self.code.line(format!("var {name}: {}{initialiser}", self.ty(ty)));
            }
        }
        self.lang.temporaries = temporaries;
    }

    /// Puts `value` in a variable, where it stays until the next call with this `hint`.
    pub fn temporary(&mut self, hint: &'static str, ty: &Ty, value: Text) -> Text {
        let spelled = self.ty(ty);
        let is_same = |it: &Temporary| it.hint == hint && self.ty(&it.ty) == spelled;
        let Some(index) = self.lang.temporaries.iter().position(is_same) else {
            let (ty, name) = (ty.clone(), String::new());
            self.lang.temporaries.push(Temporary { hint, ty, name, is_shared: false });
            return Text::atom(hint);
        };
        let Temporary { name, is_shared, .. } = &mut self.lang.temporaries[index];
        // It has no name yet in the first printing, which is thus meeting it again.
        *is_shared |= name.is_empty();
        self.code.line(match is_shared {
            true => format!("{name} = {value}"),
            false => format!("var {name}: {spelled} = {value}"),
        });
        Text::atom(&*name)
    }

    fn returns_error(&self) -> bool {
        matches!(self.function().role, FunctionRole::Write | FunctionRole::Validate)
    }

    fn signature_of(&self, id: usize) -> String {
        let function = self.function();
        // An underscore tells the compiler that a parameter is meant to go unused.
        let param = |what, name: &str, ty: &str| {
            format!("{}{name}: {ty}", if self.is_used(what) { "" } else { "_" })
        };
        let cursor = self.cursor_of(id).into_iter();
        let cursor = cursor.map(|(name, ty)| param(Use::Variable(id, name), name, ty));
        let own = (0..function.params).map(|i| match (function.role, i) {
            (FunctionRole::Validate, 0) => "given: Variant".to_owned(),
            _ => param(Use::Local(id, i), &self.locals[i], &self.outer_ty(&function.locals[i].ty)),
        });
        let returns = match self.returns_error() {
            true => "FlagpackError".to_owned(),
            false => self.ty(&function.returns),
        };
        let signature = Text::call(&self.names.functions[id], cursor.chain(own));
        format!("static func {signature} -> {returns}")
    }

    /// The names and types of the parameters that go before the plan's own.
    fn cursor_of(&self, id: usize) -> Vec<(&'static str, &'static str)> {
        const BYTES: (&str, &str) = ("bytes", "PackedByteArray");
        match self.plan.functions[id].role {
            FunctionRole::Read => vec![("reader", "Decoded"), BYTES, ("at", "int"), ("end", "int")],
            FunctionRole::Write => {
                let ending = self.lang.flow.takes_ending[id].then_some(("ending", "_Ending"));
                let context = self.lang.flow.takes_context[id].then_some(("_context", "Variant"));
                [BYTES].into_iter().chain(ending).chain(context).collect()
            }
            FunctionRole::Validate | FunctionRole::Pure => Vec::new(),
        }
    }

    /// Calls the function `id` from the current one.
    pub fn call(&self, id: usize, args: impl IntoIterator<Item = Text>) -> Text {
        let cursor = self.cursor_of(id).into_iter().map(|(name, _)| self.var(name));
        Text::call(&self.names.functions[id], cursor.chain(args))
    }

    /// Calls the writer `id` from outside any other, to append to `bytes`. It is given `context`
    /// if it takes one.
    pub fn start_writing(&self, id: usize, context: &str, args: &[&str]) -> Text {
        let ending = self.lang.flow.takes_ending[id].then(|| {
            self.helpers.add("Ending");
            "_Ending.new()"
        });
        let context = self.lang.flow.takes_context[id].then_some(context);
        let args = ["bytes"].into_iter().chain(ending).chain(context).chain(args.iter().copied());
        Text::call(&self.names.functions[id], args)
    }

    /// Calls the reader `id` from outside any other, to read `bytes` from `at` on.
    pub fn start_reading(&self, id: usize, at: &str, args: &[&str]) -> Text {
        let cursor = ["reader", "bytes", at, "bytes.size()"];
        Text::call(&self.names.functions[id], cursor.iter().chain(args))
    }
}
