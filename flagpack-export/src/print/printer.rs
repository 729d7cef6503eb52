//! The state that a back end prints with, and the naming of locals.

use std::borrow::Borrow;

use super::{Code, Names, Naming, Scope, Style, Text, UsedHelpers};
use crate::plan::{Expr, Function, FunctionRole, Plan, Stmt};

/// What a back end supplies. `expr` and `stmt` match every variant by name, and may hand the ones
/// that they spell in the usual way to the methods in `syntax.rs`.
pub trait Language: Sized {
    const STYLE: Style;
    const NAMING: Naming;

    fn expr(printer: &Printer<'_, Self>, expr: &Expr) -> Text;

    fn stmt(printer: &mut Printer<'_, Self>, stmt: &Stmt);

    /// Prints one branch of an `if` or a `switch`.
    fn branch(printer: &mut Printer<'_, Self>, body: &[Stmt]) {
        printer.stmts(body);
    }
}

/// A file being written in the language `L`.
pub struct Printer<'a, L> {
    pub plan: &'a Plan,
    pub names: Names,
    pub code: Code,
    /// The helpers that the code so far calls.
    pub helpers: UsedHelpers,
    /// The back end's own state.
    pub lang: L,
    /// The names of the current function's locals, parameters first.
    pub locals: Vec<String>,
    /// The names in use in the current block. A back end claims its own temporaries here.
    pub scope: Scope,
    function: Option<&'a Function>,
}

impl<'a, L: Language> Printer<'a, L> {
    pub fn new(plan: &'a Plan, lang: L) -> Self {
        let helpers = UsedHelpers::default();
        if plan.takes_context() {
            helpers.add("context");
        }
        Self {
            plan,
            names: Names::new(plan, &L::NAMING),
            code: Code::new(L::STYLE),
            helpers,
            lang,
            locals: Vec::new(),
            scope: Scope::default(),
            function: None,
        }
    }

    /// Makes the plan's function `id` the current one, and names its parameters.
    pub fn begin(&mut self, id: usize) -> &'a Function {
        let function = &self.plan.functions[id];
        self.function = Some(function);
        // The last function's scope goes first, or sharing new names would copy all the old ones.
        self.scope = Scope::default();
        self.names.scope.share();
        self.scope = self.names.scope.clone();
        self.scope.reserve("reader writer");
        self.locals = vec![String::new(); function.locals.len()];
        (0..function.params).for_each(|local| self.name_local(local));
        function
    }

    fn name_local(&mut self, local: usize) {
        let hint = &self.function().locals[local].hint;
        self.locals[local] = self.scope.claim(L::NAMING.locals, hint);
    }

    pub fn function(&self) -> &'a Function {
        self.function.expect("a function has begun")
    }

    /// The name of the current function's cursor.
    pub fn cursor(&self) -> &'static str {
        match self.function().role {
            FunctionRole::Read => "reader",
            FunctionRole::Write => "writer",
            FunctionRole::Validate => "checker",
            FunctionRole::Pure => unreachable!("a pure function has no cursor"),
        }
    }

    /// Calls a helper that is a method of the current function's cursor.
    pub fn method(&self, name: &str, args: impl IntoIterator<Item = Text>) -> Text {
        self.helpers.call(&format!("{}.{name}", self.cursor()), args)
    }

    pub fn expr(&self, expr: &Expr) -> Text {
        L::expr(self, expr)
    }

    pub fn exprs<'e, E: Borrow<Expr> + 'e>(
        &self,
        exprs: impl IntoIterator<Item = &'e E>,
    ) -> Vec<Text> {
        exprs.into_iter().map(|expr| self.expr(expr.borrow())).collect()
    }

    /// Prints the statements of one block, and names its locals.
    ///
    /// C# forbids a local to share its name with one in an enclosing block, even one declared
    /// later, so a block's locals are all named first. Sibling blocks reuse names.
    pub fn stmts(&mut self, body: &[Stmt]) {
        let outer = self.scope.clone();
        for stmt in body {
            if let Stmt::Let { local, .. } = stmt {
                self.name_local(*local);
            }
        }
        for stmt in body {
            let Stmt::Repeat { index, .. } = stmt else {
                L::stmt(self, stmt);
                continue;
            };
            let around = self.scope.clone();
            self.name_local(*index);
            L::stmt(self, stmt);
            self.scope = around;
        }
        self.scope = outer;
    }

    /// Prints `body` as a block under `head`.
    pub fn block(&mut self, head: impl AsRef<str>, body: &[Stmt]) {
        self.code.open(head);
        self.stmts(body);
        self.code.close();
    }
}
