//! The keys of `#[wire]`, as data ([`Spec`]) and as types ([`Format`]).
//!
//! The derive stacks one layer a key, as in `Prefixed<As<Little, 3, false>, 1>`. Each layer's
//! `SPEC` is a constant, so the compiler keeps only the branch that a field uses, and fields
//! with the same keys share their code.

use core::marker::PhantomData;

use crate::scale::Scale;

/// A fixed-width integer: a Rust type, or its form on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Int {
    /// The width in bytes.
    pub bytes: u8,
    /// Whether it is in two's complement.
    pub signed: bool,
}

impl Int {
    /// The width in bits.
    #[inline(always)]
    pub const fn bits(self) -> u32 {
        self.bytes as u32 * 8
    }

    /// The smallest value.
    #[inline(always)]
    pub const fn min(self) -> i128 {
        if self.signed { -self.max() - 1 } else { 0 }
    }

    /// The largest value, or `i128::MAX` for a `u128`.
    #[inline(always)]
    pub const fn max(self) -> i128 {
        let magnitude = self.bits() - self.signed as u32;
        i128::MAX >> 127u32.saturating_sub(magnitude)
    }

    /// Whether `value` is in range.
    #[inline(always)]
    pub const fn holds(self, value: i128) -> bool {
        self.min() <= value && value <= self.max()
    }

    /// The value in range that has the same low bits as `value`.
    #[inline(always)]
    pub const fn wrap(self, value: i128) -> i128 {
        let unused = 128 - self.bits();
        if self.signed {
            (value << unused) >> unused
        } else {
            ((value as u128) << unused >> unused) as i128
        }
    }
}

/// How an integer is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repr {
    /// At a fixed width.
    Fixed(Int),
    /// As LEB128, after zigzag when the value's type is signed.
    Varint,
}

impl Repr {
    /// From the form that the derive passes, where a width of 0 stands for a varint.
    pub const fn new(bytes: u8, signed: bool) -> Self {
        if bytes == 0 { Self::Varint } else { Self::Fixed(Int { bytes, signed }) }
    }
}

/// How the end of a string, a list or a framed struct is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Len {
    /// A leading length.
    Prefix(Repr),
    /// A trailing zero.
    Nul,
    /// The end of the input.
    Rest,
    /// A product of earlier fields.
    Count,
}

/// The `#[wire]` keys in force for a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spec {
    /// `endian = big`, given or inherited.
    pub big: bool,
    /// `as`.
    pub repr: Option<Repr>,
    /// `scale`, `round` and `wrap`.
    pub scale: Option<Scale>,
    /// `len` or `count`.
    pub len: Option<Len>,
    /// `max`.
    pub max: Option<usize>,
}

impl Spec {
    /// No keys.
    pub const PLAIN: Self = Self { big: false, repr: None, scale: None, len: None, max: None };

    /// The `len` of a string or a list.
    pub const fn list_len(self) -> Len {
        match self.len {
            Some(len) => len,
            None => Len::Prefix(Repr::Varint),
        }
    }

    /// The keys that reach the elements of a list.
    pub const fn elements(self) -> Self {
        Self { len: None, max: None, ..self }
    }
}

/// A [`Spec`] as a type.
pub trait Format: Copy {
    /// The keys.
    const SPEC: Spec;
    /// The value of this type.
    const NEW: Self;
    /// The format of a list's elements: the type of [`Spec::elements`].
    type Elements: Format;

    /// What `count` came to, unless a factor was negative.
    #[inline(always)]
    fn count(self) -> Option<u64> {
        None
    }
}

macro_rules! layer {
    (
        $(#[$doc:meta])*
        $name:ident<$($base:ident)? $(, const $param:ident: $ty:ty)*>,
        elements: $elements:ty,
        spec: $spec:expr
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<$($base,)? $(const $param: $ty),*>(PhantomData<($($base,)?)>);

        impl<$($base: Format,)? $(const $param: $ty),*> Format for $name<$($base,)? $($param),*> {
            const SPEC: Spec = $spec;
            const NEW: Self = Self(PhantomData);
            type Elements = $elements;
        }
    };
}

layer! {
    /// `endian = little`, the default.
    Little<>, elements: Self, spec: Spec::PLAIN
}
layer! {
    /// `endian = big`.
    Big<>, elements: Self, spec: Spec { big: true, ..Spec::PLAIN }
}
layer! {
    /// `as`, in the form of [`Repr::new`].
    As<F, const BYTES: u8, const SIGNED: bool>,
    elements: Self,
    spec: Spec { repr: Some(Repr::new(BYTES, SIGNED)), ..F::SPEC }
}
layer! {
    /// `scale`, over an [`As`]. `STEP` is the bits of an `f64`.
    Scaled<F, const STEP: u64, const TRUNC: bool, const WRAP: bool>,
    elements: Self,
    spec: Spec { scale: Some(Scale::new(STEP, TRUNC, WRAP, F::SPEC.repr)), ..F::SPEC }
}
layer! {
    /// `len` with a prefix, in the form of [`Repr::new`].
    Prefixed<F, const BYTES: u8>,
    elements: F::Elements,
    spec: Spec { len: Some(Len::Prefix(Repr::new(BYTES, false))), ..F::SPEC }
}
layer! {
    /// `len = nul`.
    Nul<F>, elements: F::Elements, spec: Spec { len: Some(Len::Nul), ..F::SPEC }
}
layer! {
    /// `len = rest`.
    Rest<F>, elements: F::Elements, spec: Spec { len: Some(Len::Rest), ..F::SPEC }
}
layer! {
    /// `max`.
    Max<F, const MAX: usize>, elements: F::Elements, spec: Spec { max: Some(MAX), ..F::SPEC }
}
layer! {
    /// The format of the length prefix of a value in the format `F`.
    PrefixOf<F>,
    elements: Self,
    spec: Spec {
        big: F::SPEC.big,
        repr: match F::SPEC.list_len() {
            Len::Prefix(repr) => Some(repr),
            _ => None,
        },
        ..Spec::PLAIN
    }
}

/// `count`: the outermost layer, and the only one that carries a value.
#[derive(Clone, Copy)]
pub struct Counted<F>(Option<u64>, PhantomData<F>);

impl<F> Counted<F> {
    /// The product of `factors`. It saturates, and no list is that long.
    #[inline(always)]
    pub fn new(factors: &[i128]) -> Self {
        let product = factors.iter().try_fold(1u64, |product, &factor| {
            let factor = u128::try_from(factor).ok()?;
            Some(product.saturating_mul(u64::try_from(factor).unwrap_or(u64::MAX)))
        });
        Self(product, PhantomData)
    }
}

impl<F: Format> Format for Counted<F> {
    const SPEC: Spec = Spec { len: Some(Len::Count), ..F::SPEC };
    const NEW: Self = Self(None, PhantomData);
    type Elements = F::Elements;

    #[inline(always)]
    fn count(self) -> Option<u64> {
        self.0
    }
}
