//! The conditions of `when`, and the names in them.

use core::fmt;

use super::Comparison;

/// What a `when` tests, or a `context` takes its value from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The `context` around the record.
    Context,
    /// The field at this position in the record. It is an earlier one that is always sent, or any
    /// that lives in a word that was already read: an integer, a `bool` or an enum.
    Field(usize),
}

/// How a subject's number is tested against a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    /// `NAME OP CONST`. `NAME` alone is `!= 0`, and `!NAME` is `== 0`.
    Compare(Comparison),
    /// `NAME & MASK`.
    AnyBit,
}

/// One part of a condition, which holds if all of them do. `C` is the constant, or in the static
/// schema a function that gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term<C = i128> {
    /// The left side.
    pub subject: Subject,
    /// The operator.
    pub test: Test,
    /// The right side.
    pub constant: C,
}

impl Term {
    /// Whether it holds when the subject is `number`.
    #[inline(always)]
    pub const fn holds(&self, number: i128) -> bool {
        self.test.holds(number, self.constant)
    }
}

impl Test {
    /// Whether it holds between the two.
    #[inline(always)]
    pub const fn holds(self, number: i128, constant: i128) -> bool {
        match self {
            Self::Compare(Comparison::Eq) => number == constant,
            Self::Compare(Comparison::Ne) => number != constant,
            Self::Compare(Comparison::Lt) => number < constant,
            Self::Compare(Comparison::Le) => number <= constant,
            Self::Compare(Comparison::Gt) => number > constant,
            Self::Compare(Comparison::Ge) => number >= constant,
            Self::AnyBit => number & constant != 0,
        }
    }
}

/// The operator as it is written.
impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if let Self::Compare(op) = self { op.symbol() } else { "&" })
    }
}
