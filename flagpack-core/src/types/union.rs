//! Built-in enums of two variants, such as `Result`: a byte that says which, and then its value.

use core::any::type_name;
use core::marker::PhantomData;

use crate::codec::{CoderOf, Compare, Describe, NotAnArray, Read, RoundTrip, Write, level};
use crate::error::{Cause, Mark, Name};
use crate::format::{Format, Keys};
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Cursor, Fail, Input, Output, Reader, Sink, Source, Writer};
use crate::schema::{self, KeyTargets, Shape, Token};

/// An enum whose two variants hold one value each.
pub trait Union {
    /// What the first variant holds.
    type First;
    /// What the second holds.
    type Second;

    /// The type's name.
    const NAME: &'static str;
    /// The name and the tag of each variant.
    const VARIANTS: [(Name, u8); 2];

    /// Its contents, as `Ok` for the first variant.
    fn split(&self) -> Result<&Self::First, &Self::Second>;

    /// The reverse.
    fn join(contents: Result<Self::First, Self::Second>) -> Self;
}

/// Implements [`Union`].
macro_rules! union {
    (
        [$($params:tt)*] $ty:ty, $name:literal,
        $a:ident($first:ty) = $a_tag:literal,
        $b:ident($second:ty) = $b_tag:literal
    ) => {
        impl<$($params)*> $crate::types::union::Union for $ty {
            type First = $first;
            type Second = $second;
            const NAME: &'static str = $name;
            const VARIANTS: [($crate::error::Name, u8); 2] =
                [(&stringify!($a), $a_tag), (&stringify!($b), $b_tag)];

            #[inline(always)]
            fn split(&self) -> Result<&$first, &$second> {
                match self {
                    Self::$a(first) => Ok(first),
                    Self::$b(second) => Err(second),
                }
            }

            #[inline(always)]
            fn join(contents: Result<$first, $second>) -> Self {
                contents.map_or_else(Self::$b, Self::$a)
            }
        }
    };
}

pub(super) use union;

union!([T, E] Result<T, E>, "Result", Ok(T) = 0, Err(E) = 1);
wire_form!([T, E] [] Result<T, E> => UnionOf<CoderOf<T>, CoderOf<E>>);

/// The coder of a [`Union`] whose contents have the coders `A` and `B`. Like a derived enum, it
/// counts as a level of nesting.
pub struct UnionOf<A, B>(PhantomData<(A, B)>);

impl<A, B> NotAnArray for UnionOf<A, B> {}

#[inline(always)]
fn variant<U: Union>(is_second: bool) -> (Name, u8) {
    U::VARIANTS[usize::from(is_second)]
}

#[inline(always)]
fn start_contents(variant: Name, cursor: &mut impl Cursor) {
    cursor.mark(Mark::Variant(variant));
    cursor.start_field(&"0");
}

/// Reads the tag, and says whether it is that of the second variant.
#[inline(always)]
fn read_is_second<'de, U: Union, I: Input<'de>>(reader: &mut Reader<'de, I>) -> Result<bool, Fail> {
    reader.mark(Mark::Header);
    let [tag] = reader.array()?;
    reader.explain_value(Token::Tag(tag.into()));
    let is_second = tag == variant::<U>(true).1;
    if tag != variant::<U>(is_second).1 {
        return Err(reader.fail(Cause::tag(tag.into())));
    }
    start_contents(variant::<U>(is_second).0, reader);
    Ok(is_second)
}

impl<U: Union, A: Describe<U::First>, B: Describe<U::Second>> Describe<U> for UnionOf<A, B> {
    const SHAPE: &'static Shape = &Shape::Union(
        &const {
            schema::Union {
                name: U::NAME,
                id: type_name::<U>,
                variants: [
                    (U::VARIANTS[0].0, U::VARIANTS[0].1, A::SHAPE),
                    (U::VARIANTS[1].0, U::VARIANTS[1].1, B::SHAPE),
                ],
            }
        },
    );
    const KEY_TARGETS: KeyTargets = A::KEY_TARGETS.or(B::KEY_TARGETS);
    const UNSTATED_ORDER: bool = A::UNSTATED_ORDER || B::UNSTATED_ORDER;

    fn reflect<V: FnMut(Token<'_>)>(value: &U, visit: &mut V) {
        visit(Token::Tag(variant::<U>(value.split().is_err()).1.into()));
        match value.split() {
            Ok(first) => A::reflect(first, visit),
            Err(second) => B::reflect(second, visit),
        }
    }
}

impl<U: Union, A: Compare<U::First>, B: Compare<U::Second>> Compare<U> for UnionOf<A, B> {
    #[inline]
    fn same(a: &U, b: &U, keys: &Keys) -> bool {
        match (a.split(), b.split()) {
            (Ok(a), Ok(b)) => A::same(a, b, keys),
            (Err(a), Err(b)) => B::same(a, b, keys),
            _ => false,
        }
    }
}

impl<U: Union, A: Write<U::First>, B: Write<U::Second>> Write<U> for UnionOf<A, B> {
    #[inline]
    fn write<F: Format, O: Output>(value: &U, _: F, writer: &mut Writer<O>) -> Result<(), Fail> {
        let outer = writer.enter_level()?;
        let (name, tag) = variant::<U>(value.split().is_err());
        writer.mark(Mark::Header);
        let result = writer.put(&[tag]).and_then(|()| {
            start_contents(name, writer);
            match value.split() {
                Ok(first) => A::write(first, F::Elements::NEW, writer),
                Err(second) => B::write(second, F::Elements::NEW, writer),
            }
        });
        writer.leave_level(outer, result.is_err());
        result
    }
}

impl<'de, U: Union, A: Read<'de, U::First>, B: Read<'de, U::Second>> Read<'de, U>
    for UnionOf<A, B>
{
    #[inline]
    fn read<F: Format, I: Input<'de>>(_: F, reader: &mut Reader<'de, I>) -> Result<U, Fail> {
        level::read_in_level::<U, Self, I>(reader, |reader| {
            Ok(U::join(match read_is_second::<U, I>(reader)? {
                false => Ok(A::read(F::Elements::NEW, reader)?),
                true => Err(B::read(F::Elements::NEW, reader)?),
            }))
        })
    }

    #[cfg(feature = "tokio")]
    fn scan<F: Format>(_: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        crate::io::scan::level(reader, |reader| match read_is_second::<U, _>(reader)? {
            false => A::scan(F::Elements::NEW, reader),
            true => B::scan(F::Elements::NEW, reader),
        })
    }
}

impl<'de, U: Union, A: RoundTrip<'de, U::First>, B: RoundTrip<'de, U::Second>> RoundTrip<'de, U>
    for UnionOf<A, B>
{
    #[inline]
    fn round_trip<I: Input<'de>>(
        value: &U,
        keys: &Keys,
        reader: &mut Reader<'de, I>,
    ) -> Result<U, Fail> {
        let outer = reader.enter_level()?;
        reader.start_field(&"0");
        let contents = match value.split() {
            Ok(first) => A::round_trip(first, keys, reader).map(Ok),
            Err(second) => B::round_trip(second, keys, reader).map(Err),
        };
        reader.leave_level(outer, contents.is_err());
        contents.map(U::join)
    }
}
