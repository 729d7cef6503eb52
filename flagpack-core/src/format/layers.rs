//! The keys of `#[wire]`, as types.
//!
//! The derive wraps one type around another for each key, as in `Max<As<Little, 3, false>, 64>`.
//! The keys are then constants in generic code, so the compiler keeps only the branches that a
//! field uses, and fields with the same keys share their code.

use core::marker::PhantomData;

use super::{Domain, Escapes, Keys, Len, Offset, Repr, Scale, Terminator};

/// A [`Keys`] as a type.
pub trait Format: Copy {
    /// The keys.
    const KEYS: Keys;
    /// The value of this type.
    const NEW: Self;
    /// The format of a list's elements: the type of [`Keys::elements`].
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
        $name:ident<$($base:ident)? $(; $other:ident)? $(, const $param:ident: $ty:ty)*>,
        elements: $elements:ty,
        keys: $keys:expr
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<$($base,)? $($other,)? $(const $param: $ty),*>(
            PhantomData<($($base,)? $($other,)?)>
        );

        impl<$($base: Format,)? $($other: Format,)? $(const $param: $ty),*> Format
            for $name<$($base,)? $($other,)? $($param),*>
        {
            const KEYS: Keys = $keys;
            const NEW: Self = Self(PhantomData);
            type Elements = $elements;
        }
    };
}

layer! {
    /// `endian = little`, the default.
    Little<>, elements: Self, keys: Keys::PLAIN
}
layer! {
    /// `endian = big`.
    Big<>, elements: Self, keys: Keys { big: true, type_is_big: true, ..Keys::PLAIN }
}
layer! {
    /// `endian` on a field, over the type's.
    Endian<F, const BIG: bool>,
    elements: Self,
    keys: Keys { big: BIG, states_order: true, ..F::KEYS }
}
layer! {
    /// `as`, in the form of [`Repr::new`].
    As<F, const BYTES: u8, const SIGNED: bool>,
    elements: Self,
    keys: Keys { repr: Some(Repr::new(BYTES, SIGNED)), ..F::KEYS }
}
layer! {
    /// `as = uvarint`.
    AsUvarint<F>, elements: Self, keys: Keys { repr: Some(Repr::Uvarint), ..F::KEYS }
}
layer! {
    /// `as = escape(...)`, in the form of [`Escapes`].
    AsEscape<F, const ESCAPES: u64>, elements: Self,
    keys: Keys { repr: Some(Repr::Escape(Escapes(ESCAPES))), ..F::KEYS }
}
layer! {
    /// `scale`, over an [`As`]. `STEP` is the bits of an `f64`.
    Scaled<F, const STEP: u64, const TRUNC: bool, const WRAP: bool>,
    elements: Self,
    keys: Keys { scale: Some(Scale::new(STEP, TRUNC, WRAP, F::KEYS.repr)), ..F::KEYS }
}
layer! {
    /// `offset`. `FLOAT` is the bits of an `f64`.
    OffsetBy<F, const WHOLE: i128, const FLOAT: u64>,
    elements: Self,
    keys: Keys { offset: Some(Offset { whole: WHOLE, float: f64::from_bits(FLOAT) }), ..F::KEYS }
        .with_scale_updated()
}
layer! {
    /// `clamp`.
    Clamped<F>, elements: Self, keys: Keys { clamp: true, ..F::KEYS }.with_scale_updated()
}
layer! {
    /// The format of a number that lives in `BITS` bits of the word.
    InBits<F, const BITS: u32>,
    elements: Self,
    keys: Keys { word_bits: Some(BITS), ..F::KEYS }.with_scale_updated()
}
layer! {
    /// `none`.
    NoneAs<F, const NONE: i128>, elements: Self, keys: Keys { none: Some(NONE), ..F::KEYS }
}
layer! {
    /// `len` with a prefix, which is written as the `as` of `P` says.
    Prefixed<F; P>, elements: F::Elements,
    keys: Keys { len: Some(Len::Prefix(P::KEYS.repr.unwrap())), ..F::KEYS }
}
layer! {
    /// `len = 32`.
    Padded<F, const BYTES: usize>, elements: F::Elements,
    keys: Keys { len: Some(Len::Padded(BYTES)), ..F::KEYS }
}
layer! {
    /// `until`: the first `LEN` bytes of a little-endian number.
    Until<F, const BYTES: u128, const LEN: u8>, elements: F::Elements,
    keys: Keys { len: Some(Len::Until(Terminator::new(BYTES, LEN))), ..F::KEYS }
}
layer! {
    /// `len = nul`.
    Nul<F>, elements: F::Elements, keys: Keys { len: Some(Len::Nul), ..F::KEYS }
}
layer! {
    /// `len = rest`.
    Rest<F>, elements: F::Elements, keys: Keys { len: Some(Len::Rest), ..F::KEYS }
}
layer! {
    /// `max`.
    Max<F, const MAX: usize>, elements: F::Elements, keys: Keys { max: Some(MAX), ..F::KEYS }
}
layer! {
    /// The format of the length prefix of a value in the format `F`.
    PrefixOf<F>,
    elements: Self,
    keys: Keys {
        big: F::KEYS.big,
        repr: match F::KEYS.list_len() {
            Len::Prefix(repr) => Some(repr),
            _ => None,
        },
        ..Keys::PLAIN
    }
}

layer! {
    /// The defaults of a `NonZero`.
    NotZero<>, elements: Self, keys: Keys { domain: Domain::NonZero, ..Keys::PLAIN }
}
layer! {
    /// The defaults of a `char`.
    Unicode<>, elements: Self, keys: Keys { domain: Domain::Char, ..Keys::PLAIN }
}
layer! {
    /// The defaults of an integer that has a limit.
    AtMost<F, const MOST: u64>, elements: Self,
    keys: Keys { domain: Domain::AtMost(MOST), ..F::KEYS }
}
#[cfg(any(feature = "arrayvec", feature = "heapless"))]
layer! {
    /// The defaults of a string or a list that is held inline.
    Capacity<F, const N: usize>, elements: F::Elements, keys: Keys { capacity: Some(N), ..F::KEYS }
}
layer! {
    /// The defaults of a value that no key of its field reaches.
    Sealed<>, elements: Self, keys: Keys { is_sealed: true, ..Keys::PLAIN }
}

/// The format `F`, with the keys of `D` for any that it lacks.
#[derive(Clone, Copy)]
pub struct WithDefaults<F, D>(pub(crate) F, pub(crate) PhantomData<D>);

impl<F: Format, D: Format> Format for WithDefaults<F, D> {
    const KEYS: Keys = F::KEYS.over(D::KEYS);
    const NEW: Self = Self(F::NEW, PhantomData);
    type Elements = WithDefaults<F::Elements, D::Elements>;

    #[inline(always)]
    fn count(self) -> Option<u64> {
        self.0.count()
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
    const KEYS: Keys = Keys { len: Some(Len::Count), ..F::KEYS };
    const NEW: Self = Self(None, PhantomData);
    type Elements = F::Elements;

    #[inline(always)]
    fn count(self) -> Option<u64> {
        self.0
    }
}

/// The format `F` of a list whose elements are deltas. Those could start with any bytes, so a
/// prefix takes the place of `until`.
#[derive(Clone, Copy)]
pub struct InDelta<F>(pub(crate) F);

impl<F: Format> Format for InDelta<F> {
    const KEYS: Keys = match F::KEYS.len {
        Some(Len::Until(_)) => Keys { len: None, ..F::KEYS },
        _ => F::KEYS,
    };
    const NEW: Self = Self(F::NEW);
    type Elements = F::Elements;

    #[inline(always)]
    fn count(self) -> Option<u64> {
        self.0.count()
    }
}
