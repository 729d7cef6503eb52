//! The keys of `#[wire]`, as types.
//!
//! The derive wraps one type around another for each key, as in `Prefixed<As<Little, 3, false>, 1>`.
//! The keys are then constants in generic code, so the compiler keeps only the branches that a
//! field uses, and fields with the same keys share their code.

use core::marker::PhantomData;

use super::{Len, Repr, Scale, Spec};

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
