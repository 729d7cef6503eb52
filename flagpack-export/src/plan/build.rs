//! Functions that build expressions. They fold constants, so that lowering can state a rule in
//! general and still get short code.

use flagpack::schema::Comparison;

use super::{Builtin, Expr, Kind, New, Operator, Read, Ty};

impl Expr {
    pub fn new(ty: Ty, kind: Kind) -> Self {
        Self { ty, kind, site: None }
    }

    pub fn bool(value: bool) -> Self {
        Self::new(Ty::Bool, Kind::Bool(value))
    }

    pub fn int(ty: &Ty, value: i128) -> Self {
        Self::new(ty.clone(), Kind::Int { negative: value < 0, magnitude: value.unsigned_abs() })
    }

    pub fn size(value: usize) -> Self {
        Self::int(&Ty::Size, value.min(i32::MAX as usize) as i128)
    }

    pub fn mask(ty: &Ty, bits: u128) -> Self {
        Self::new(ty.clone(), Kind::Mask(bits))
    }

    pub fn operator(ty: Ty, operator: Operator) -> Self {
        Self::new(ty, Kind::Operator(operator))
    }

    pub fn read(ty: Ty, read: Read) -> Self {
        Self::new(ty, Kind::Read(read))
    }

    pub fn is_strict() -> Self {
        Self::read(Ty::Bool, Read::IsStrict)
    }

    pub fn builtin(ty: Ty, builtin: Builtin) -> Self {
        Self::new(ty, Kind::Builtin(builtin))
    }

    pub fn construct(ty: Ty, new: New) -> Self {
        Self::new(ty, Kind::New(new))
    }

    pub fn record(ty: Ty, case: usize, members: impl IntoIterator<Item = Self>) -> Self {
        Self::construct(ty, New::Record { case, members: members.into_iter().collect() })
    }

    pub fn wrap(ty: Ty, contents: Self) -> Self {
        Self::construct(ty, New::Wrap(contents.into()))
    }

    pub fn blank(ty: Ty, len: Self) -> Self {
        Self::construct(ty, New::Blank { len: len.into() })
    }

    pub fn product(self, other: Self) -> Self {
        Self::builtin(Ty::Size, Builtin::Product { left: self.into(), right: other.into() })
    }

    pub fn negated(self) -> Self {
        use Comparison::{Eq, Ge, Gt, Le, Lt, Ne};
        match self.kind {
            Kind::Bool(value) => Self::bool(!value),
            Kind::Operator(Operator::Not(inner)) => *inner,
            Kind::Operator(Operator::And(terms)) => Self::or(terms.into_iter().map(Self::negated)),
            Kind::Operator(Operator::Or(terms)) => Self::and(terms.into_iter().map(Self::negated)),
            // Not for floats: with NaN, both a comparison and its opposite are false.
            Kind::Operator(Operator::Compare { left, op, right })
                if !matches!(left.ty, Ty::Float(_)) =>
            {
                left.compare([Ne, Eq, Ge, Gt, Le, Lt][op as usize], *right)
            }
            _ => Self::operator(Ty::Bool, Operator::Not(self.into())),
        }
    }

    pub fn and(terms: impl IntoIterator<Item = Self>) -> Self {
        Self::join(true, terms)
    }

    pub fn or(terms: impl IntoIterator<Item = Self>) -> Self {
        Self::join(false, terms)
    }

    /// Joins `terms` with the operator whose identity is `neutral`: `And` for true, `Or` for false.
    fn join(neutral: bool, terms: impl IntoIterator<Item = Self>) -> Self {
        let flat = terms.into_iter().flat_map(|term| match term.kind {
            Kind::Operator(Operator::And(inner)) if neutral => inner,
            Kind::Operator(Operator::Or(inner)) if !neutral => inner,
            _ => vec![term],
        });
        let mut kept: Vec<Self> = Vec::new();
        for term in flat {
            if term.is(!neutral) || kept.contains(&term.clone().negated()) {
                return Self::bool(!neutral);
            } else if !term.is(neutral) && !kept.contains(&term) {
                kept.push(term);
            }
        }
        match kept.len() {
            0 => Self::bool(neutral),
            1 => kept.remove(0),
            _ if neutral => Self::operator(Ty::Bool, Operator::And(kept)),
            _ => Self::operator(Ty::Bool, Operator::Or(kept)),
        }
    }

    /// Whether one of two conditions holds and the other does not.
    pub fn differs(self, other: Self) -> Self {
        match other.kind {
            Kind::Bool(true) => self.negated(),
            Kind::Bool(false) => self,
            _ if self == other => Self::bool(false),
            _ if matches!(self.kind, Kind::Bool(_)) => other.differs(self),
            _ if matches!(self.kind, Kind::Operator(Operator::Not(_))) => {
                self.negated().compare(Comparison::Eq, other)
            }
            _ => self.compare(Comparison::Ne, other),
        }
    }

    pub fn compare(self, op: Comparison, other: Self) -> Self {
        if let Some((left, right)) = self.as_integer().zip(other.as_integer()) {
            return Self::bool(match op {
                Comparison::Eq => left == right,
                Comparison::Ne => left != right,
                Comparison::Lt => left < right,
                Comparison::Le => left <= right,
                Comparison::Gt => left > right,
                Comparison::Ge => left >= right,
            });
        }
        Self::operator(Ty::Bool, Operator::Compare { left: self.into(), op, right: other.into() })
    }

    fn as_integer(&self) -> Option<i128> {
        let Kind::Int { negative, magnitude } = self.kind else { return None };
        i128::try_from(magnitude).ok().map(|number| if negative { -number } else { number })
    }

    /// Compares with a number of the same type.
    pub fn versus(self, op: Comparison, number: i128) -> Self {
        let (min, max) = match self.ty {
            Ty::Int(int) if int.bytes < 16 || int.signed => (int.min(), Some(int.max())),
            _ => (0, None),
        };
        match op {
            Comparison::Lt | Comparison::Ge if number <= min => Self::bool(op == Comparison::Ge),
            Comparison::Gt | Comparison::Le if max.is_some_and(|max| number >= max) => {
                Self::bool(op == Comparison::Le)
            }
            _ => {
                let number = Self::int(&self.ty, number);
                self.compare(op, number)
            }
        }
    }

    pub fn cast(self, ty: &Ty) -> Self {
        match self.kind {
            _ if self.ty == *ty => self,
            Kind::Int { .. } => Self { ty: ty.clone(), ..self },
            _ => Self::new(ty.clone(), Kind::Cast(self.into())),
        }
    }

    pub fn choose(self, then: Self, otherwise: Self) -> Self {
        match self.kind {
            Kind::Bool(value) => return if value { then } else { otherwise },
            _ if then.is(true) && otherwise.is(false) => return self,
            _ => {}
        }
        let (condition, ty) = (self.into(), then.ty.clone());
        Self::new(ty, Kind::Choose { condition, then: then.into(), otherwise: otherwise.into() })
    }

    pub fn at(&self, index: &Self) -> Self {
        if let (Kind::New(New::Items(items)), Some(index)) = (&self.kind, index.as_size()) {
            return items[index].clone();
        }
        let kind = Kind::Index { items: self.clone().into(), index: index.clone().into() };
        Self::new(self.ty.inner().clone(), kind)
    }

    pub fn len(&self) -> Self {
        match self.ty {
            Ty::Array(_, len) => Self::size(len),
            _ => Self::new(Ty::Size, Kind::Len(self.clone().into())),
        }
    }

    pub fn is_some(&self) -> Self {
        match self.kind {
            Kind::New(New::None) => Self::bool(false),
            Kind::New(New::Wrap(_)) => Self::bool(true),
            _ => Self::new(Ty::Bool, Kind::IsSome(self.clone().into())),
        }
    }

    pub fn is_variant(&self, case: usize) -> Self {
        Self::new(Ty::Bool, Kind::IsVariant { value: self.clone().into(), case })
    }

    pub fn contents(&self) -> Self {
        match &self.kind {
            Kind::New(New::Wrap(contents)) => (**contents).clone(),
            _ => Self::new(self.ty.inner().clone(), Kind::Contents(self.clone().into())),
        }
    }

    pub fn bits(&self, low: u8, len: u8) -> Self {
        Self::operator(self.ty.clone(), Operator::Bits { word: self.clone().into(), low, len })
    }
}
