//! Expressions. The functions that build them are in `build.rs`.

use flagpack::schema::{Comparison, Int};

use super::{Read, Site, Ty};

/// What [`Builtin::PackRotation`] gives for a quaternion that is far from unit length.
pub const NO_ROTATION: i128 = 1 << 62;

/// A value with its type.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub ty: Ty,
    pub kind: Kind,
    /// Filled in by `passes`, if evaluating it can fail apart from its operands.
    pub site: Option<Box<Site>>,
}

/// What an [`Expr`] computes.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Bool(bool),
    /// An integer or a size. The sign is separate so that both `i128` and `u128` fit.
    Int {
        negative: bool,
        magnitude: u128,
    },
    /// An unsigned integer that reads best in hexadecimal.
    Mask(u128),
    /// The bits of a float, at the width of its type.
    Float(u64),
    Text(String),
    Bytes(Vec<u8>),
    /// An index into `Plan::constants`.
    Constant(usize),
    /// An index into `Function::locals`.
    Local(usize),

    /// A member of a struct, or of an enum that is known to be the variant `case`.
    Member {
        record: Box<Expr>,
        case: usize,
        index: usize,
    },
    /// An element of an array or a list, or the value for a key that a map is known to have.
    Index {
        items: Box<Expr>,
        index: Box<Expr>,
    },
    /// The length of a list, a map or bytes.
    Len(Box<Expr>),
    IsSome(Box<Expr>),
    /// The value inside a box, or inside an option that is known to be `Some`.
    Contents(Box<Expr>),
    IsVariant {
        value: Box<Expr>,
        case: usize,
    },

    Operator(Operator),
    /// Converts an integer to another that can hold it, or to a size, saturating. From `f32` to
    /// `f32`, it rounds the value in languages that store it in a double.
    Cast(Box<Expr>),
    /// A conditional expression. Unless its type is scalar, it counts as a constructor.
    Choose {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },

    /// Calls one of `Plan::functions`. The cursor is passed implicitly, if the function takes one.
    Call {
        function: usize,
        args: Vec<Expr>,
    },
    Builtin(Builtin),
    New(New),

    /// The number of bytes read or written so far.
    Position,
    Read(Read),
    /// Reserves `width` bytes of output for a length prefix, and returns the position after them.
    /// `Write::EndPrefix` or `Write::FillPrefix` fills them in.
    BeginPrefix {
        width: u8,
    },
}

/// An operator that most languages spell alike, so `print` has a default spelling for it.
#[derive(Clone, Debug, PartialEq)]
pub enum Operator {
    Not(Box<Expr>),
    /// Two or more conditions, short-circuiting from left to right.
    And(Vec<Expr>),
    Or(Vec<Expr>),
    /// Compares two scalars of the same type.
    Compare {
        left: Box<Expr>,
        op: Comparison,
        right: Box<Expr>,
    },
    /// Takes two sizes.
    Subtract {
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// Takes two sizes whose sum is known to be one.
    Add {
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// Divides a size, rounding down.
    Divide {
        size: Box<Expr>,
        by: usize,
    },
    Remainder {
        size: Box<Expr>,
        by: usize,
    },
    /// Takes two unsigned integers of the same type.
    Xor {
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// Whether any bit of `mask` is set in an unsigned integer of the same type.
    HasBit {
        word: Box<Expr>,
        mask: Box<Expr>,
    },
    /// `mask << by`, where `by` is a size.
    Shift {
        mask: Box<Expr>,
        by: Box<Expr>,
    },
    /// The `len` bits of an unsigned integer that start at bit `low`.
    Bits {
        word: Box<Expr>,
        low: u8,
        len: u8,
    },
}

/// A function that each language supplies. It needs no cursor and cannot fail.
///
/// A `scale` is an index into `Plan::scales`.
#[derive(Clone, Debug, PartialEq)]
pub enum Builtin {
    /// The bytes of a string.
    Utf8(Box<Expr>),
    /// Whether some bytes include a zero.
    HasNul(Box<Expr>),
    SameText {
        left: Box<Expr>,
        right: Box<Expr>,
    },
    SameBytes {
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// Whether two floats have the same bits, at the width of their type.
    SameFloat {
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// Whether two floats have the same bits, or scale to the same integer, in range or not.
    SameScaled {
        left: Box<Expr>,
        right: Box<Expr>,
        scale: usize,
    },
    /// The float that encoding and decoding would give. One that cannot be encoded is unchanged.
    Quantize {
        value: Box<Expr>,
        scale: usize,
    },
    /// Whether a float can be written.
    CanScale {
        value: Box<Expr>,
        scale: usize,
    },
    /// The integer that a float is written as, or 0 if it cannot be.
    ToSteps {
        value: Box<Expr>,
        scale: usize,
    },
    /// The float that an integer stands for.
    FromSteps {
        steps: Box<Expr>,
        scale: usize,
    },
    /// An `i32` below, at or above zero, as the first string's UTF-8 sorts with the second's.
    OrderText {
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// The same for bytes.
    OrderBytes {
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// A new list of the keys of a map, or of the elements of a list.
    Listed(Box<Expr>),
    /// The low `bits` bits of the sum or the difference of any two integers. They are in two's
    /// complement if `int`, the type of the result, is signed.
    Wrapped {
        left: Box<Expr>,
        subtracts: bool,
        right: Box<Expr>,
        bits: u32,
        int: Int,
    },
    /// The `u64` that `smallest_three` makes of four `f32`s, or [`NO_ROTATION`].
    PackRotation {
        parts: Vec<Expr>,
        bits: u8,
    },
    /// Whether a `u64` stands for a quaternion.
    IsRotation {
        packed: Box<Expr>,
        bits: u8,
    },
    /// One component of that quaternion.
    RotationPart {
        packed: Box<Expr>,
        bits: u8,
        index: usize,
    },
    /// Adds two sizes, saturating.
    Sum {
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// Multiplies two sizes, saturating.
    Product {
        left: Box<Expr>,
        right: Box<Expr>,
    },
}

/// A constructor.
///
/// C cannot build a struct inside an expression. So a constructor is always the whole value of a
/// `Let`, a `Set`, a `Push`, a `Return` or a constant, or an operand of another constructor.
#[derive(Clone, Debug, PartialEq)]
pub enum New {
    /// A struct, or the variant `case` of an enum.
    Record {
        case: usize,
        members: Vec<Expr>,
    },
    None,
    /// A `Some` or a box, according to the expression's type.
    Wrap(Box<Expr>),
    /// An array or a list with these elements.
    Items(Vec<Expr>),
    /// An array of `len` elements. `element` is evaluated for each, so that they share nothing.
    Fill {
        element: Box<Expr>,
        len: usize,
    },
    /// An array or a list whose elements are set by the statements that follow.
    Blank {
        len: Box<Expr>,
    },
    /// A map with these keys and values, or a set with these keys.
    Map {
        keys: Vec<Expr>,
        values: Vec<Expr>,
    },
    /// A copy of a string or of bytes, which shares no memory with the original.
    Copy(Box<Expr>),
}

/// The operands of a `&Kind` or a `&mut Kind`, in the order of their evaluation.
macro_rules! operands {
    ($kind:expr) => {
        match $kind {
            Kind::Bool(_) | Kind::Int { .. } | Kind::Mask(_) | Kind::Float(_) => vec![],
            Kind::Text(_) | Kind::Bytes(_) | Kind::Constant(_) | Kind::Local(_) => vec![],
            Kind::Position | Kind::BeginPrefix { .. } | Kind::New(New::None) => vec![],
            Kind::Read(read) => match read {
                Read::Bool | Read::Int(_) | Read::Float(_) | Read::Scaled { .. } => vec![],
                Read::Length(_) | Read::IsStrict | Read::Remaining => vec![],
                Read::Bytes { len } | Read::Text { len } | Read::BeginWindow { len } => vec![len],
                Read::HasContext | Read::Context => vec![],
                Read::Skip { len } => vec![len],
                Read::FindNul { max } => vec![max],
                Read::ByteAt { position } => vec![position],
            },
            Kind::Member { record: only, .. }
            | Kind::Len(only)
            | Kind::IsSome(only)
            | Kind::Contents(only)
            | Kind::IsVariant { value: only, .. }
            | Kind::Cast(only)
            | Kind::Operator(Operator::Not(only) | Operator::Bits { word: only, .. })
            | Kind::Operator(
                Operator::Divide { size: only, .. } | Operator::Remainder { size: only, .. },
            )
            | Kind::Builtin(
                Builtin::IsRotation { packed: only, .. }
                | Builtin::RotationPart { packed: only, .. },
            )
            | Kind::Builtin(Builtin::Utf8(only) | Builtin::HasNul(only))
            | Kind::Builtin(
                Builtin::Quantize { value: only, .. }
                | Builtin::CanScale { value: only, .. }
                | Builtin::ToSteps { value: only, .. }
                | Builtin::FromSteps { steps: only, .. }
                | Builtin::Listed(only),
            )
            | Kind::New(New::Wrap(only) | New::Copy(only))
            | Kind::New(New::Fill { element: only, .. } | New::Blank { len: only }) => vec![only],
            Kind::Index { items: left, index: right }
            | Kind::Operator(
                Operator::Compare { left, right, .. }
                | Operator::Subtract { left, right }
                | Operator::Add { left, right }
                | Operator::Xor { left, right }
                | Operator::HasBit { word: left, mask: right }
                | Operator::Shift { mask: left, by: right },
            )
            | Kind::Builtin(
                Builtin::SameText { left, right }
                | Builtin::SameBytes { left, right }
                | Builtin::SameFloat { left, right }
                | Builtin::SameScaled { left, right, .. }
                | Builtin::OrderText { left, right }
                | Builtin::OrderBytes { left, right }
                | Builtin::Wrapped { left, right, .. }
                | Builtin::Sum { left, right }
                | Builtin::Product { left, right },
            ) => vec![left, right],
            Kind::New(New::Map { keys, values }) => keys.into_iter().chain(values).collect(),
            Kind::Choose { condition, then, otherwise } => vec![condition, then, otherwise],
            Kind::Call { args: all, .. }
            | Kind::Builtin(Builtin::PackRotation { parts: all, .. })
            | Kind::Operator(Operator::And(all) | Operator::Or(all))
            | Kind::New(New::Record { members: all, .. } | New::Items(all)) => Vec::from_iter(all),
        }
    };
}

impl Expr {
    /// Its direct operands, for code that treats every kind alike.
    pub fn operands(&self) -> Vec<&Self> {
        operands!(&self.kind)
    }

    pub fn operands_mut(&mut self) -> Vec<&mut Self> {
        operands!(&mut self.kind)
    }

    /// Whether `test` holds for it or for any expression inside it.
    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.operands().into_iter().any(|operand| operand.any(test))
    }

    /// Calls `visit` on it, and then on every expression inside it.
    pub fn visit(&self, visit: &mut dyn FnMut(&Self)) {
        visit(self);
        self.operands().into_iter().for_each(|operand| operand.visit(visit));
    }

    /// Calls `change` on every expression inside it, and then on it.
    pub(super) fn rewrite(&mut self, change: &mut dyn FnMut(&mut Self)) {
        self.operands_mut().into_iter().for_each(|operand| operand.rewrite(change));
        change(self);
    }

    /// Its value, if it is a size that is known.
    pub fn as_size(&self) -> Option<usize> {
        match (&self.ty, &self.kind) {
            (Ty::Size, &Kind::Int { magnitude, .. }) => magnitude.try_into().ok(),
            _ => None,
        }
    }

    pub(super) fn is_conjunction(&self) -> bool {
        matches!(self.kind, Kind::Operator(Operator::And(_)))
    }

    /// Whether it reads a number of a fixed width, which can fail only for lack of bytes.
    pub fn is_fixed_number(&self) -> bool {
        matches!(self.kind, Kind::Read(Read::Int(_) | Read::Float(_))) && self.width().is_some()
    }

    /// Whether it moves the position or the end, apart from its operands and what it calls.
    pub(super) fn changes_cursor(&self) -> bool {
        self.width() != Some(0) || matches!(self.kind, Kind::Read(Read::BeginWindow { .. }))
    }

    /// Whether it is this `bool` literal.
    pub fn is(&self, value: bool) -> bool {
        self.kind == Kind::Bool(value)
    }

    /// Whether it is the literal `false`, 0 or +0.0.
    pub fn is_zero_scalar(&self) -> bool {
        matches!(self.kind, Kind::Bool(false) | Kind::Int { magnitude: 0, .. } | Kind::Float(0))
    }

    pub fn is_constructor(&self) -> bool {
        matches!(self.kind, Kind::New(_))
            || matches!(self.kind, Kind::Choose { .. }) && !self.ty.is_scalar()
    }

    /// The bytes that it moves the position by, apart from its operands and any function that it
    /// calls. `None` if that varies.
    pub fn width(&self) -> Option<usize> {
        let bytes = match &self.kind {
            Kind::Read(Read::Bool) => 1,
            Kind::Read(Read::Int(format) | Read::Length(format)) => format.width()?,
            Kind::Read(Read::Float(format)) => format.bytes,
            Kind::Read(Read::Scaled { .. } | Read::Bytes { .. } | Read::Text { .. }) => {
                return None;
            }
            Kind::Read(Read::Skip { len }) => return len.as_size(),
            Kind::BeginPrefix { width } => *width,
            _ => 0,
        };
        Some(bytes.into())
    }

    /// Whether evaluating it, apart from its operands, touches the reader or the writer.
    pub fn uses_cursor(&self) -> bool {
        matches!(self.kind, Kind::Position | Kind::Read(_) | Kind::BeginPrefix { .. })
    }
}

/// The value of a [`Kind::Float`] with these bits and this type.
pub fn float_value(bits: u64, ty: &Ty) -> f64 {
    if *ty == Ty::Float(4) { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) }
}
