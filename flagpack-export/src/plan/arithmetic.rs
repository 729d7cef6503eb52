//! Functions that build arithmetic. Those on sizes fold constants.

use flagpack::schema::Comparison::Gt;
use flagpack::schema::Int;

use super::{Builtin, Expr, Operator, Ty};

impl Expr {
    pub fn plus(self, other: Self) -> Self {
        match (self.as_size(), other.as_size()) {
            (Some(left), Some(right)) => Self::size(left + right),
            (Some(0), _) => other,
            (_, Some(0)) => self,
            _ => Self::operator(Ty::Size, Operator::Add { left: self.into(), right: other.into() }),
        }
    }

    /// [`plus`](Self::plus), for sizes from the input, whose sum may saturate.
    pub fn sum(self, other: Self) -> Self {
        Self::builtin(Ty::Size, Builtin::Sum { left: self.into(), right: other.into() })
    }

    pub fn minus(self, other: Self) -> Self {
        match (self.as_size(), other.as_size()) {
            (Some(left), Some(right)) => Self::size(left - right),
            (_, Some(0)) => self,
            _ => Self::operator(
                Ty::Size,
                Operator::Subtract { left: self.into(), right: other.into() },
            ),
        }
    }

    pub fn times(self, factor: usize) -> Self {
        match self.as_size() {
            _ if factor == 1 => self,
            Some(size) => Self::size(size.saturating_mul(factor)),
            None => self.product(Self::size(factor)),
        }
    }

    pub fn divided(self, by: usize) -> Self {
        match self.as_size() {
            Some(size) => Self::size(size / by),
            None => Self::operator(Ty::Size, Operator::Divide { size: self.into(), by }),
        }
    }

    pub fn remainder(self, by: usize) -> Self {
        match self.as_size() {
            Some(size) => Self::size(size % by),
            None => Self::operator(Ty::Size, Operator::Remainder { size: self.into(), by }),
        }
    }

    pub fn divided_up(self, by: usize) -> Self {
        let has_rest = self.clone().remainder(by).versus(Gt, 0);
        self.divided(by).plus(has_rest.choose(Self::size(1), Self::size(0)))
    }

    /// The low `bits` bits of the sum, as an `int`.
    pub fn wrapping_add(self, other: Self, bits: u32, int: Int) -> Self {
        self.wrapped(false, other, bits, int)
    }

    pub fn wrapping_sub(self, other: Self, bits: u32, int: Int) -> Self {
        self.wrapped(true, other, bits, int)
    }

    fn wrapped(self, subtracts: bool, other: Self, bits: u32, int: Int) -> Self {
        let (left, right) = (self.into(), other.into());
        Self::builtin(Ty::Int(int), Builtin::Wrapped { left, subtracts, right, bits, int })
    }
}
