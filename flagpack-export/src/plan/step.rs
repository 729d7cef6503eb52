//! Functions and their statements.

use flagpack::ErrorKind;

use super::{Expr, Kind, Ty};

/// The cursor that a function takes before its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Reader,
    Writer,
    /// None, so the function cannot fail.
    Pure,
}

#[derive(Debug)]
pub struct Function {
    /// What it does, which starts its name.
    pub verb: String,
    /// The type whose name ends its name, if there is one.
    pub subject: Option<usize>,
    pub side: Side,
    /// How many of the first `locals` are parameters. Those are never assigned to.
    pub params: usize,
    pub locals: Vec<Local>,
    /// Never an array.
    pub returns: Ty,
    pub body: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Local {
    /// A name to start from.
    pub hint: String,
    pub ty: Ty,
}

/// A statement.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Declares a local. With no value, every path sets it before it is read.
    Let(usize, Option<Expr>),
    /// Assigns to a local, or to an element of a `Blank` one. Those are set in order from 0.
    Set(Expr, Expr),
    /// Appends to a local list that began as a `Blank` of length 0.
    Push(Expr, Expr),
    /// Sets the bit with this index in an unsigned local.
    SetBit(Expr, Expr),
    /// `local |= value << low`. Both have the same unsigned type.
    SetBits {
        local: Expr,
        low: u8,
        value: Expr,
    },
    /// Calls a helper or a function, and drops any result.
    Do(Expr),
    If(Expr, Vec<Step>, Vec<Step>),
    /// Runs the body with a new local from 0 up to the count.
    Repeat(usize, Expr, Vec<Step>),
    While(Expr, Vec<Step>),
    /// Leaves the innermost loop. It is never inside a `Switch`.
    Break,
    /// Runs the arm for an integer or, if the value is an enum, for the index of its variant.
    /// An enum here is a parameter, and the last list runs when it holds no valid variant.
    Switch(Expr, Vec<(i128, Vec<Step>)>, Vec<Step>),
    Return(Expr),
    /// Fails and leaves the function. The integer, if any, replaces `{}` in the message.
    Fail(ErrorKind, String, Option<Expr>),
    /// Leaves the function, with any value, if the cursor has failed. Where failures are thrown
    /// it is nothing. It follows each call, and whatever else it is unsafe to go on after.
    Bail,
}

impl Step {
    /// The expressions in the step itself.
    pub fn exprs(&self) -> Vec<&Expr> {
        match self {
            Self::Let(_, value) | Self::Fail(_, _, value) => value.iter().collect(),
            Self::Set(a, b) | Self::Push(a, b) | Self::SetBit(a, b) => vec![a, b],
            Self::SetBits { local, value, .. } => vec![local, value],
            Self::Do(a) | Self::Return(a) | Self::If(a, ..) | Self::While(a, _) => vec![a],
            Self::Repeat(_, a, _) | Self::Switch(a, ..) => vec![a],
            Self::Break | Self::Bail => vec![],
        }
    }

    /// The blocks inside it.
    pub fn blocks(&self) -> Vec<&[Step]> {
        match self {
            Self::If(_, then, otherwise) => vec![then, otherwise],
            Self::Repeat(_, _, body) | Self::While(_, body) => vec![body],
            Self::Switch(_, arms, otherwise) => {
                arms.iter().map(|(_, arm)| &arm[..]).chain([&otherwise[..]]).collect()
            }
            _ => vec![],
        }
    }

    /// Whether `test` holds for it or for a step inside it.
    pub fn any(&self, test: &dyn Fn(&Step) -> bool) -> bool {
        test(self) || self.blocks().into_iter().flatten().any(|step| step.any(test))
    }

    /// Whether the step after it is never reached.
    pub fn diverges(&self) -> bool {
        match self {
            Self::Return(_) | Self::Fail(..) | Self::Break => true,
            Self::If(..) | Self::Switch(..) => {
                self.blocks().iter().all(|block| block.last().is_some_and(Self::diverges))
            }
            _ => false,
        }
    }
}

impl Function {
    fn any(&self, test: &dyn Fn(&Step) -> bool) -> bool {
        self.body.iter().any(|step| step.any(test))
    }

    /// Whether `test` holds for any part of any expression.
    pub fn mentions(&self, test: &dyn Fn(&Expr) -> bool) -> bool {
        self.any(&|step| step.exprs().iter().any(|expr| expr.any(test)))
    }

    /// Whether anything names the local. Only a parameter can go unused.
    pub fn uses(&self, local: usize) -> bool {
        self.mentions(&|expr| expr.kind == Kind::Local(local))
    }

    /// Whether the local itself is assigned to after its `Let`.
    pub fn assigns(&self, local: usize) -> bool {
        self.any(&|step| match step {
            Step::Set(target, _)
            | Step::SetBit(target, _)
            | Step::SetBits { local: target, .. } => target.kind == Kind::Local(local),
            _ => false,
        })
    }
}
