//! Functions and statements.

use super::Printer;
use super::expr::shift;
use super::types::{DISCRIMINANT, is_big};
use crate::plan::{Expr, Kind, Op, Side, Step, Ty};
use crate::print::{Text, join, quoted};

impl Printer<'_> {
    pub fn define(&mut self, id: usize) {
        let function = self.begin(id);
        self.lang.checks = function.mentions(&|expr| expr.kind == Kind::Cursor(Op::Admit));
        // An underscore tells the compiler that a parameter is meant to go unused.
        let param = |used: bool, name: &str, ty: &str| {
            format!("{}{name}: {ty}", if used { "" } else { "_" })
        };
        let class = match function.side {
            Side::Pure => None,
            Side::Reader => Some("Reader"),
            Side::Writer => Some(if self.lang.checks { "Checker" } else { "Writer" }),
        };
        let cursor = class.map(|class| param(true, self.receiver(), class));
        let params = (0..function.params)
            .map(|i| param(function.uses(i), &self.locals[i], &self.ty(&function.locals[i].ty)));
        let params = join(cursor.into_iter().chain(params), ", ");
        let head = format!(
            "function {}({params}): {}",
            self.names.functions[id],
            self.ty(&function.returns)
        );
        self.code.blank();
        self.block(head, &function.body);
    }

    /// The name of the current function's cursor.
    pub fn receiver(&self) -> &'static str {
        if self.lang.checks { "checker" } else { self.cursor() }
    }

    pub fn step(&mut self, step: &Step) {
        match step {
            Step::Bail => {}
            Step::Repeat(index, count, body) => {
                let i = &self.locals[*index];
                self.block(format!("for (let {i} = 0; {i} < {}; {i}++)", self.expr(count)), body);
            }
            Step::Switch(value, arms, otherwise) => self.switch(value, arms, otherwise),
            Step::If(test, then, otherwise)
                if otherwise.is_empty() && matches!(then[..], [_] | [_, Step::Bail]) =>
            {
                let line = self
                    .simple(&then[0])
                    .map(|then| format!("if ({}) {then}", self.unasserted(test)));
                match line.filter(|line| line.len() <= 88) {
                    Some(line) => self.code.statement(line),
                    None => self.common_step(step),
                }
            }
            _ => match self.simple(step) {
                Some(statement) => self.code.statement(statement),
                None => self.common_step(step),
            },
        }
    }

    /// The step, if it is one statement with no block.
    fn simple(&self, step: &Step) -> Option<String> {
        Some(match step {
            Step::Let(id, value) => self.declaration(*id, value.as_ref()),
            Step::Set(target, value) => {
                format!("{} = {}", self.unasserted(target), self.expr(value))
            }
            Step::Push(list, item) => format!("{}.push({})", self.expr(list), self.expr(item)),
            Step::SetBit(word, index) => {
                let [one, index] = [Expr::mask(&word.ty, 1), index.clone().cast(&word.ty)];
                format!(
                    "{} |= {}",
                    self.expr(word),
                    self.expr(&one).binary("<<", self.expr(&index))
                )
            }
            Step::SetBits { local, low, value } => {
                let (name, bits) =
                    (self.expr(local), shift(self.expr(value), &local.ty, "<<", *low));
                // Bit 31 is the sign of what a bitwise operator gives.
                let is_top =
                    |part: &Expr| matches!(part.kind, Kind::Bits(_, len) if low + len == 32);
                if !is_big(&local.ty) && value.any(&is_top) {
                    format!(
                        "{name} = {}",
                        name.clone().binary("|", bits).binary(">>>", Text::atom("0"))
                    )
                } else {
                    format!("{name} |= {bits}")
                }
            }
            Step::Do(call) => self.expr(call).to_string(),
            Step::Break => "break".to_owned(),
            Step::Return(value) => format!("return {}", self.expr(value)),
            Step::Fail(kind, message, number) => {
                let message = match number {
                    Some(n) => {
                        format!("`{}`", message.replace("{}", &format!("${{{}}}", self.expr(n))))
                    }
                    None => quoted(message),
                };
                format!("throw {}.error(\"{kind:?}\", {message})", self.receiver())
            }
            _ => return None,
        })
    }

    fn declaration(&self, id: usize, value: Option<&Expr>) -> String {
        let (name, ty) = (&self.locals[id], self.ty(&self.function().locals[id].ty));
        let Some(value) = value else { return format!("let {name}: {ty}") };
        let keyword = if self.function().assigns(id) { "let" } else { "const" };
        let is_clear = value.ty.is_scalar() || !value.is_constructor();
        let ty = if is_clear { String::new() } else { format!(": {ty}") };
        format!("{keyword} {name}{ty} = {}", self.expr(value))
    }

    fn switch(&mut self, value: &Expr, arms: &[(i128, Vec<Step>)], otherwise: &[Step]) {
        let subject = match value.ty {
            Ty::Named(id) if !self.plan.types[id].is_plain_enum() => {
                self.expr(value).then(format!(".{DISCRIMINANT}"))
            }
            _ => self.expr(value),
        };
        let label = |this: &Self, key: i128| match value.ty {
            Ty::Named(id) => this.variant(id, key as usize),
            _ => this.expr(&Expr::int(&value.ty, key)).to_string(),
        };
        self.common_switch(subject, label, arms, otherwise);
    }
}
