//! Printing functions, with the spellings that most languages share.

use std::fmt::Display;

use flagpack::schema::{Op as Comparison, Repr};

use super::{Binding, Blocks, Code, Names, Naming, Scope, Style, Text, quoted};
use crate::plan::{Expr, Function, Kind, Op, Plan, Side, Step, Ty};

/// A back end's spellings. Each method matches what is its own, and hands the rest to the
/// printer's `common_` one.
pub trait Language: Sized {
    const STYLE: Style;
    const NAMING: Naming;

    fn expr(printer: &Printer<'_, Self>, expr: &Expr) -> Text;

    fn step(printer: &mut Printer<'_, Self>, step: &Step);

    /// Prints one branch of an `if` or a `switch`.
    fn branch(printer: &mut Printer<'_, Self>, steps: &[Step]) {
        printer.steps(steps);
    }
}

/// A file being written in the language `L`.
pub struct Printer<'a, L> {
    pub plan: &'a Plan,
    pub names: Names,
    pub code: Code,
    /// Whatever else the back end keeps.
    pub lang: L,
    /// The names of the current function's locals, parameters first.
    pub locals: Vec<String>,
    /// What is taken in the current block. A back end claims its own temporaries here.
    pub scope: Scope,
    function: Option<&'a Function>,
}

impl<'a, L: Language> Printer<'a, L> {
    pub fn new(plan: &'a Plan, lang: L) -> Self {
        let (names, code) = (Names::new(plan, &L::NAMING), Code::new(L::STYLE));
        Self { plan, names, code, lang, locals: vec![], scope: Scope::default(), function: None }
    }

    /// Moves on to the plan's function `id`, and names its parameters.
    pub fn begin(&mut self, id: usize) -> &'a Function {
        let function = &self.plan.functions[id];
        self.function = Some(function);
        self.scope = self.names.scope.clone();
        self.scope.reserve("reader writer");
        self.locals = vec![String::new(); function.locals.len()];
        (0..function.params).for_each(|local| self.name(local));
        function
    }

    fn name(&mut self, local: usize) {
        let hint = &self.function().locals[local].hint;
        self.locals[local] = self.scope.claim(L::NAMING.locals, hint);
    }

    pub fn function(&self) -> &'a Function {
        self.function.expect("a function has begun")
    }

    /// The name of the current function's cursor.
    pub fn cursor(&self) -> &'static str {
        if self.function().side == Side::Reader { "reader" } else { "writer" }
    }

    pub fn expr(&self, expr: &Expr) -> Text {
        L::expr(self, expr)
    }

    pub fn args(&self, expr: &Expr) -> Vec<Text> {
        expr.args.iter().map(|arg| self.expr(arg)).collect()
    }

    /// Prints a block, and names its locals. None has the name of a local in a block around it,
    /// even of a later one, but blocks side by side use the same names.
    pub fn steps(&mut self, steps: &[Step]) {
        let outer = self.scope.clone();
        for step in steps {
            if let Step::Let(local, _) = step {
                self.name(*local);
            }
        }
        for step in steps {
            let Step::Repeat(index, ..) = step else {
                L::step(self, step);
                continue;
            };
            let around = self.scope.clone();
            self.name(*index);
            L::step(self, step);
            self.scope = around;
        }
        self.scope = outer;
    }

    /// Prints `steps` as a block under `head`.
    pub fn block(&mut self, head: impl AsRef<str>, steps: &[Step]) {
        self.code.open(head);
        self.steps(steps);
        self.code.close();
    }

    /// The words that name the helper of a [`Kind::Cursor`], such as `field`, `u24 be`, `f32`,
    /// `varint i64` or `length u16`.
    pub fn helper(expr: &Expr) -> String {
        let Kind::Cursor(op) = expr.kind else { unreachable!("only a cursor has such helpers") };
        let order = |big: bool, bytes: u8| if big && bytes > 1 { " be" } else { "" };
        let wire = |repr, big| match repr {
            Repr::Fixed(int) => format!("{int}{}", order(big, int.bytes)),
            Repr::Varint => "varint".to_owned(),
        };
        match (op, &expr.args.first().unwrap_or(expr).ty) {
            (Op::Int(Repr::Varint, _), Ty::Int(int)) => format!("varint {int}"),
            (Op::Int(repr, big), _) => wire(repr, big),
            (Op::Float(big), &Ty::Float(bytes)) => format!("f{}{}", bytes * 8, order(big, bytes)),
            (Op::Length(repr, big) | Op::EndFrame(repr, big), _) => {
                format!("{} {}", op.name(), wire(repr, big))
            }
            _ => op.name().to_owned(),
        }
    }

    /// Spells `Bool`, `Int`, `Mask`, `Text`, `Label`, `Scale`, `Constant`, `Local`, `Member`,
    /// `Index`, `Not` to `Bits`, `Choose`, `Call`, `Cursor` (as a method) and `Pure`.
    pub fn common_expr(&self, expr: &Expr) -> Text {
        let wordy = L::STYLE.blocks == Blocks::Indented;
        let arg = |i: usize| self.expr(&expr.args[i]);
        let chain = |op: &str| Text::chain(op, self.args(expr));
        match &expr.kind {
            Kind::Bool(value) => Text::atom(value.to_string()),
            Kind::Int(true, magnitude) => Text::atom(format!("-{magnitude}")),
            Kind::Int(false, number) | Kind::Mask(number @ ..10) => Text::atom(number.to_string()),
            Kind::Mask(bits) => Text::atom(format!("{bits:#x}")),
            Kind::Text(text) => Text::atom(quoted(text)),
            Kind::Label(text) => Text::atom(quoted(text)),
            Kind::Scale(id) => Text::atom(&self.names.scales[*id]),
            Kind::Constant(id) => Text::atom(&self.names.constants[*id]),
            Kind::Local(id) => Text::atom(&self.locals[*id]),
            Kind::Member(case, index) => {
                let members = &self.names.members[expr.args[0].ty.id()];
                arg(0).then(format!(".{}", members[*case][*index]))
            }
            Kind::Index => arg(0).then(format!("[{}]", arg(1))),
            Kind::Not if expr.args[0].kind == Kind::Bit => self.bit(&expr.args[0], Comparison::Eq),
            Kind::Not if wordy => {
                Text::new(Binding::Negation, format!("not {}", arg(0).at_least(Binding::Prefix)))
            }
            Kind::Not => arg(0).after("!"),
            Kind::And => chain(if wordy { "and" } else { "&&" }),
            Kind::Or => chain(if wordy { "or" } else { "||" }),
            Kind::Compare(op) => chain(op.symbol()),
            Kind::Add => chain("+"),
            Kind::Subtract => chain("-"),
            Kind::Xor => chain("^"),
            Kind::Bit => self.bit(expr, Comparison::Ne),
            Kind::Bits(low, len) => {
                let mask = self.expr(&Expr::mask(&expr.ty, u128::MAX >> (128 - len)));
                shifted(arg(0), ">>", *low).binary("&", mask)
            }
            Kind::Choose => {
                let [test, then, otherwise] = [0, 1, 2].map(|i| arg(i).at_least(Binding::Logic));
                let code = match wordy {
                    true => format!("{then} if {test} else {otherwise}"),
                    false => format!("{test} ? {then} : {otherwise}"),
                };
                Text::new(Binding::Loose, code)
            }
            Kind::Call(id) => {
                let has_cursor = self.plan.functions[*id].side != Side::Pure;
                let cursor = has_cursor.then(|| Text::atom(self.cursor()));
                Text::call(&self.names.functions[*id], cursor.into_iter().chain(self.args(expr)))
            }
            Kind::Cursor(_) => {
                let method = L::NAMING.functions.apply(&Self::helper(expr));
                Text::call(format!("{}.{method}", self.cursor()), self.args(expr))
            }
            Kind::Pure(helper) => {
                Text::call(L::NAMING.functions.apply(helper.name()), self.args(expr))
            }
            kind => unreachable!("{kind:?} has no common spelling"),
        }
    }

    /// `1 << index`, where the 1 has the type of `word`.
    fn one_at(&self, word: &Expr, index: &Expr) -> Text {
        self.expr(&Expr::mask(&word.ty, 1)).binary("<<", self.expr(index))
    }

    fn bit(&self, test: &Expr, op: Comparison) -> Text {
        let masked =
            self.expr(&test.args[0]).binary("&", self.one_at(&test.args[0], &test.args[1]));
        masked.binary(op.symbol(), Text::atom("0"))
    }

    /// Spells `Set`, `SetBit`, `SetBits`, `Do`, `If`, `While`, `Break` and `Return`.
    pub fn common_step(&mut self, step: &Step) {
        let statement = match step {
            Step::Set(target, value) => format!("{} = {}", self.expr(target), self.expr(value)),
            Step::SetBit(word, index) => {
                format!("{} |= {}", self.expr(word), self.one_at(word, index))
            }
            Step::SetBits { local, low, value } => {
                format!("{} |= {}", self.expr(local), shifted(self.expr(value), "<<", *low))
            }
            Step::Do(call) => self.expr(call).to_string(),
            Step::Break => "break".to_owned(),
            Step::Return(value) => format!("return {}", self.expr(value)),
            Step::While(test, body) => return self.block(self.head("while", test), body),
            Step::If(test, then, otherwise) => {
                self.code.open(self.head("if", test));
                return self.branches(then, otherwise);
            }
            step => unreachable!("{step:?} has no common spelling"),
        };
        self.code.statement(statement);
    }

    fn head(&self, keyword: &str, test: &Expr) -> String {
        match L::STYLE.blocks {
            Blocks::Indented => format!("{keyword} {}", self.expr(test)),
            _ => format!("{keyword} ({})", self.expr(test)),
        }
    }

    /// Finishes an `if` whose head is open.
    fn branches(&mut self, then: &[Step], otherwise: &[Step]) {
        L::branch(self, then);
        if let [Step::If(test, then, otherwise)] = otherwise {
            let keyword = if L::STYLE.blocks == Blocks::Indented { "elif" } else { "else if" };
            self.code.reopen(self.head(keyword, test));
            return self.branches(then, otherwise);
        }
        if !otherwise.is_empty() {
            self.code.reopen("else");
            L::branch(self, otherwise);
        }
        self.code.close();
    }

    /// Spells `Switch` as C and its kin do. `label` gives the constant for an arm's key.
    pub fn common_switch(
        &mut self,
        subject: impl Display,
        label: impl Fn(&Self, i128) -> String,
        arms: &[(i128, Vec<Step>)],
        otherwise: &[Step],
    ) {
        self.code.open(format!("switch ({subject})"));
        for (i, (key, steps)) in arms.iter().enumerate() {
            let head = format!("case {}:", label(self, *key));
            if steps.is_empty() && arms.get(i + 1).is_some_and(|next| next.1.is_empty()) {
                self.code.line(head);
            } else {
                self.case(&head, steps);
            }
        }
        self.case("default:", otherwise);
        self.code.close();
    }

    fn case(&mut self, head: &str, steps: &[Step]) {
        let has_scope = steps.iter().any(|step| matches!(step, Step::Let(..)));
        if has_scope {
            self.code.open(head);
        } else {
            self.code.line(head);
            self.code.indent();
        }
        L::branch(self, steps);
        if !steps.last().is_some_and(Step::diverges) {
            self.code.statement("break");
        }
        if has_scope { self.code.close() } else { self.code.dedent() }
    }
}

fn shifted(value: Text, op: &str, by: u8) -> Text {
    if by == 0 { value } else { value.binary(op, Text::atom(by.to_string())) }
}
