//! Expressions, and builders that fold what is constant.

use flagpack::schema::Op as Comparison;

use super::{Op, Pure, Ty};

/// A value with its type.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub ty: Ty,
    pub kind: Kind,
    /// The operands, which each [`Kind`] lists.
    pub args: Vec<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Bool(bool),
    /// An integer or a size: whether it is negative, and its magnitude.
    Int(bool, u128),
    /// An unsigned integer that reads best in hexadecimal.
    Mask(u128),
    /// The bits of a float, at the width of its type.
    Float(u64),
    Text(String),
    Bytes(Vec<u8>),
    /// A name for the path of an error.
    Label(&'static str),
    /// One of the plan's scales.
    Scale(usize),
    /// One of the plan's constants.
    Constant(usize),
    Local(usize),

    /// `(record)`: the member with the second index, of the case with the first.
    Member(usize, usize),
    /// `(array or list, index)`.
    Index,
    /// `(array, list or bytes) -> Size`.
    Len,
    /// `(option) -> Bool`.
    IsSome,
    /// `(option or box)`: what it holds.
    Contents,
    /// `(enum) -> Bool`: whether it is this variant.
    Is(usize),

    Not,
    /// Two or more operands, from left to right, only as far as needed.
    And,
    Or,
    /// Two integers, sizes or floats of the same type.
    Compare(Comparison),
    /// Two sizes.
    Add,
    Subtract,
    /// Two unsigned integers of the same type.
    Xor,
    /// `(unsigned, index) -> Bool`.
    Bit,
    /// `(unsigned)`: shifted right by the first number, and cut to as many bits as the second.
    Bits(u8, u8),
    /// To an integer that holds the value; to a size, saturating; or from an `f32` to itself, which
    /// rounds it where it is kept in something wider.
    Cast,
    /// `(condition, then, otherwise)`. Unless its type is scalar, it counts as a constructor.
    Choose,

    /// A function of the plan, given the cursor too if it takes one.
    Call(usize),
    Cursor(Op),
    Pure(Pure),

    // Constructors make a new value. One is always the whole value of a `Let`, a `Set`, a `Push`,
    // a `Return` or a constant, or an operand of another constructor.
    /// `(members..)`: this case of a named type.
    Record(usize),
    None,
    /// `(contents)`: a `Some`, or a box.
    Wrap,
    /// `(elements..)`: an array or a list.
    Items,
    /// `(element)`: an array, with the operand made anew for each element.
    Fill,
    /// `(length)`: an array or a list whose elements are set next.
    Blank,
    /// `(text or bytes)`: a copy that shares no memory with it.
    Copy,
}

impl Expr {
    pub fn new(ty: Ty, kind: Kind, args: impl IntoIterator<Item = Self>) -> Self {
        Self { ty, kind, args: args.into_iter().collect() }
    }

    pub fn leaf(ty: Ty, kind: Kind) -> Self {
        Self::new(ty, kind, [])
    }

    pub fn bool(value: bool) -> Self {
        Self::leaf(Ty::Bool, Kind::Bool(value))
    }

    pub fn int(ty: &Ty, value: i128) -> Self {
        Self::leaf(ty.clone(), Kind::Int(value < 0, value.unsigned_abs()))
    }

    pub fn size(value: usize) -> Self {
        Self::int(&Ty::Size, value.min(i32::MAX as usize) as i128)
    }

    pub fn mask(ty: &Ty, bits: u128) -> Self {
        Self::leaf(ty.clone(), Kind::Mask(bits))
    }

    pub fn cursor(ty: Ty, op: Op, args: impl IntoIterator<Item = Self>) -> Self {
        Self::new(ty, Kind::Cursor(op), args)
    }

    pub fn pure(ty: Ty, helper: Pure, args: impl IntoIterator<Item = Self>) -> Self {
        Self::new(ty, Kind::Pure(helper), args)
    }

    pub fn is(&self, value: bool) -> bool {
        self.kind == Kind::Bool(value)
    }

    pub fn negated(mut self) -> Self {
        use Comparison::{Eq, Ge, Gt, Le, Lt, Ne};
        match self.kind {
            Kind::Bool(value) => Self::bool(!value),
            Kind::Not => self.args.remove(0),
            Kind::And => Self::or(self.args.into_iter().map(Self::negated)),
            Kind::Or => Self::and(self.args.into_iter().map(Self::negated)),
            // NaN fails a comparison and its opposite.
            Kind::Compare(op) if !matches!(self.args[0].ty, Ty::Float(_)) => {
                Self { kind: Kind::Compare([Ne, Eq, Ge, Gt, Le, Lt][op as usize]), ..self }
            }
            _ => Self::new(Ty::Bool, Kind::Not, [self]),
        }
    }

    pub fn and(terms: impl IntoIterator<Item = Self>) -> Self {
        Self::join(Kind::And, true, terms)
    }

    pub fn or(terms: impl IntoIterator<Item = Self>) -> Self {
        Self::join(Kind::Or, false, terms)
    }

    fn join(kind: Kind, neutral: bool, terms: impl IntoIterator<Item = Self>) -> Self {
        let mut args: Vec<Self> = Vec::new();
        let flat = terms.into_iter().flat_map(|t| if t.kind == kind { t.args } else { vec![t] });
        for term in flat {
            if term.is(!neutral) || args.contains(&term.clone().negated()) {
                return Self::bool(!neutral);
            } else if !term.is(neutral) && !args.contains(&term) {
                args.push(term);
            }
        }
        match args.len() {
            0 => Self::bool(neutral),
            1 => args.remove(0),
            _ => Self::new(Ty::Bool, kind, args),
        }
    }

    /// Whether one of two conditions holds and the other does not.
    pub fn differs(self, other: Self) -> Self {
        match other.kind {
            Kind::Bool(true) => self.negated(),
            Kind::Bool(false) => self,
            _ if self == other => Self::bool(false),
            _ if matches!(self.kind, Kind::Bool(_)) => other.differs(self),
            _ if self.kind == Kind::Not => self.negated().compare(Comparison::Eq, other),
            _ => self.compare(Comparison::Ne, other),
        }
    }

    pub fn compare(self, op: Comparison, other: Self) -> Self {
        Self::new(Ty::Bool, Kind::Compare(op), [self, other])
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
            Kind::Int(..) => Self { ty: ty.clone(), ..self },
            _ => Self::new(ty.clone(), Kind::Cast, [self]),
        }
    }

    pub fn choose(self, then: Self, otherwise: Self) -> Self {
        match self.kind {
            Kind::Bool(value) => return if value { then } else { otherwise },
            _ if then.is(true) && otherwise.is(false) => return self,
            _ => {}
        }
        Self::new(then.ty.clone(), Kind::Choose, [self, then, otherwise])
    }

    pub fn at(&self, index: &Self) -> Self {
        Self::new(self.ty.inner().clone(), Kind::Index, [self.clone(), index.clone()])
    }

    pub fn len(&self) -> Self {
        match self.ty {
            Ty::Array(_, len) => Self::size(len),
            _ => Self::new(Ty::Size, Kind::Len, [self.clone()]),
        }
    }

    pub fn is_some(&self) -> Self {
        match self.kind {
            Kind::None => Self::bool(false),
            Kind::Wrap => Self::bool(true),
            _ => Self::new(Ty::Bool, Kind::IsSome, [self.clone()]),
        }
    }

    pub fn contents(&self) -> Self {
        match self.kind {
            Kind::Wrap => self.args[0].clone(),
            _ => Self::new(self.ty.inner().clone(), Kind::Contents, [self.clone()]),
        }
    }

    pub fn bits(&self, low: u8, len: u8) -> Self {
        Self::new(self.ty.clone(), Kind::Bits(low, len), [self.clone()])
    }

    /// The value of a [`Kind::Float`].
    pub fn float(&self) -> f64 {
        match (&self.kind, &self.ty) {
            (&Kind::Float(bits), Ty::Float(4)) => f32::from_bits(bits as u32).into(),
            (&Kind::Float(bits), _) => f64::from_bits(bits),
            _ => unreachable!("{self:?} is not a float literal"),
        }
    }

    pub fn is_constructor(&self) -> bool {
        use Kind::{Blank, Choose, Copy, Fill, Items, None, Record, Wrap};
        matches!(self.kind, Record(_) | None | Wrap | Items | Fill | Blank | Copy)
            || self.kind == Choose && !self.ty.is_scalar()
    }

    /// Whether `test` holds for it or for any part of it.
    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.args.iter().any(|arg| arg.any(test))
    }
}
