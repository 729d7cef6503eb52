//! The spellings that most languages share. A back end picks the ones that suit it.

use std::fmt::Display;

use super::wrap::IN_CONDITIONAL;
use super::{Binding, Blocks, Language, Printer, Text};
use crate::plan::{Expr, Kind, Operator, Stmt, Switch};

impl<L: Language> Printer<'_, L> {
    /// Whether the language looks like Python: `and`, `not`, `elif`, and `a if test else b`.
    const USES_WORDS: bool = matches!(L::STYLE.blocks, Blocks::Indented);

    pub fn local(&self, id: usize) -> Text {
        Text::atom(&self.locals[id])
    }

    pub fn constant_name(&self, id: usize) -> Text {
        Text::atom(&self.names.constants[id])
    }

    pub fn scale_name(&self, id: usize) -> Text {
        Text::atom(&self.names.scales[id])
    }

    /// `.name`, for a member of `record`.
    pub fn dot_member(&self, record: &Expr, case: usize, index: usize) -> String {
        format!(".{}", self.names.members[record.ty.id()][case][index])
    }

    /// `items[index]`.
    pub fn element(&self, items: &Expr, index: &Expr) -> Text {
        self.expr(items).at(&self.expr(index))
    }

    /// Calls one of the plan's functions, passing the cursor first if it takes one.
    pub fn call_function(&self, id: usize, args: impl IntoIterator<Item = Text>) -> Text {
        let cursor = self.plan.functions[id].role.can_fail().then(|| Text::atom(self.cursor()));
        Text::call(&self.names.functions[id], cursor.into_iter().chain(args))
    }

    pub fn operator(&self, operator: &Operator) -> Text {
        let logic = |word, symbol| if Self::USES_WORDS { word } else { symbol };
        match operator {
            Operator::Not(inner) => self.not(inner),
            Operator::And(terms) => Text::chain(logic("and", "&&"), self.exprs(terms)),
            Operator::Or(terms) => Text::chain(logic("or", "||"), self.exprs(terms)),
            Operator::Compare { left, op, right } => self.binary(left, op.symbol(), right),
            Operator::Subtract { left, right } => self.binary(left, "-", right),
            Operator::Add { left, right } => self.binary(left, "+", right),
            Operator::Divide { size, by } => self.by_number(size, "/", *by),
            Operator::Remainder { size, by } => self.by_number(size, "%", *by),
            Operator::Xor { left, right } => self.binary(left, "^", right),
            Operator::HasBit { word, mask } => self.mask_test(word, mask, "!="),
            Operator::Shift { mask, by } => self.binary(mask, "<<", by),
            Operator::Bits { word, low, len } => {
                shifted(self.expr(word), ">>", *low).binary("&", self.low_mask(word, *len))
            }
        }
    }

    pub fn binary(&self, left: &Expr, op: &str, right: &Expr) -> Text {
        self.expr(left).binary(op, self.expr(right))
    }

    pub fn by_number(&self, size: &Expr, op: &str, by: usize) -> Text {
        Text::new(Binding::Sum, format!("{} {op} {by}", self.expr(size).at_least(Binding::Prefix)))
    }

    /// A mask of the lowest `len` bits, with the type of `word`.
    pub fn low_mask(&self, word: &Expr, len: u8) -> Text {
        self.expr(&Expr::mask(&word.ty, u128::MAX >> (128 - len)))
    }

    /// The opposite of `condition`.
    pub fn not(&self, condition: &Expr) -> Text {
        if let Kind::Operator(Operator::HasBit { word, mask }) = &condition.kind {
            self.mask_test(word, mask, "==")
        } else if Self::USES_WORDS {
            let operand = self.expr(condition).at_least(Binding::Prefix);
            Text::new(Binding::Negation, format!("not {operand}"))
        } else {
            self.expr(condition).after("!")
        }
    }

    pub fn conditional(&self, condition: Text, then: Text, otherwise: Text) -> Text {
        let [condition, then, otherwise] =
            [condition, then, otherwise].map(|part| part.at_least(Binding::Logic));
        let code = match Self::USES_WORDS {
            true => format!("{then} if {condition} else {otherwise}"),
            false => format!("{condition} ? {IN_CONDITIONAL}{then} : {IN_CONDITIONAL}{otherwise}"),
        };
        Text::new(Binding::Loose, code)
    }

    /// `(word & mask) op 0`.
    fn mask_test(&self, word: &Expr, mask: &Expr, op: &str) -> Text {
        self.binary(word, "&", mask).binary(op, Text::atom("0"))
    }

    /// `word |= value << low`.
    pub fn set_bits(&self, word: &Expr, low: u8, value: &Expr) -> String {
        format!("{} |= {}", self.expr(word), shifted(self.expr(value), "<<", low))
    }

    fn head(&self, keyword: &str, condition: &Expr) -> String {
        match Self::USES_WORDS {
            true => format!("{keyword} {}", self.expr(condition)),
            false => format!("{keyword} {}", self.expr(condition).parenthesized()),
        }
    }

    pub fn while_loop(&mut self, condition: &Expr, body: &[Stmt]) {
        self.block(self.head("while", condition), body);
    }

    pub fn if_else(&mut self, condition: &Expr, then: &[Stmt], otherwise: &[Stmt]) {
        self.code.open(self.head("if", condition));
        self.branches(then, otherwise);
    }

    /// Finishes an `if` whose head has been printed.
    pub fn branches(&mut self, then: &[Stmt], otherwise: &[Stmt]) {
        L::branch(self, then);
        if let [Stmt::If { condition, then, otherwise }] = otherwise {
            let keyword = if Self::USES_WORDS { "elif" } else { "else if" };
            self.code.reopen(self.head(keyword, condition));
            return self.branches(then, otherwise);
        }
        if !otherwise.is_empty() {
            self.code.reopen("else");
            L::branch(self, otherwise);
        }
        self.code.close();
    }

    /// Prints a C-style `switch` on `subject`. `label` gives the constant for an arm's key.
    pub fn c_style_switch(
        &mut self,
        subject: impl Display,
        label: impl Fn(&Self, i128) -> String,
        Switch { arms, otherwise, .. }: &Switch,
    ) {
        self.code.open(format!("switch ({subject})"));
        for (i, arm) in arms.iter().enumerate() {
            let head = format!("case {}:", label(self, arm.key));
            if arm.body.is_empty() && arms.get(i + 1).is_some_and(|next| next.body.is_empty()) {
                self.code.line(head);
            } else {
                self.case(&head, &arm.body);
            }
        }
        self.case("default:", otherwise);
        self.code.close();
    }

    fn case(&mut self, head: &str, body: &[Stmt]) {
        let needs_braces = body.iter().any(|stmt| matches!(stmt, Stmt::Let { .. }));
        if needs_braces {
            self.code.open(head);
        } else {
            self.code.line(head);
            self.code.indent();
        }
        L::branch(self, body);
        if !body.last().is_some_and(Stmt::diverges) {
            self.code.statement("break");
        }
        if needs_braces { self.code.close() } else { self.code.dedent() }
    }
}

fn shifted(value: Text, op: &str, by: u8) -> Text {
    if by == 0 { value } else { value.binary(op, Text::number(by)) }
}
