//! One entry of a map or a set.

use core::marker::PhantomData;

use crate::codec::{Coder, Compare, Decoder, Describe, Read, RoundTrip};
use crate::format::{Format, Keys, Sealed};
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Cursor, Fail, Input, Output, Reader, Writer};
use crate::schema::{KeyTargets, KeyedShape, MapKind, Shape, Token, Tuple};
use crate::types::convert::{Converted, Same};
use crate::types::rank::name_key;

/// The coder of an entry. Reading takes the pair `(K, V)`; these functions take its two halves.
pub trait Entry<K, V>: Describe<(K, V)> {
    /// The coder of a key.
    type KeyCoder: Coder<K>;

    /// Whether it belongs to a map or to a set.
    const KIND: MapKind;

    /// What the keys of a field reach in a whole map of these.
    const MAP_TARGETS: KeyTargets;

    /// See `Describe::reflect`.
    fn reflect_value<R: FnMut(Token<'_>)>(value: &V, visit: &mut R);

    /// See `Compare::same`.
    fn same_values(a: &V, b: &V, keys: &Keys) -> bool;

    /// Writes the value alone.
    fn write_value<F: Format, O: Output>(
        value: &V,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail>;

    /// Writes the entry.
    fn write<F: Format, O: Output>(
        key: &K,
        value: &V,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail>;
}

/// The part of [`Entry`] that needs the key and the value to be decodable.
pub trait ReadEntry<'de, K, V>: Entry<K, V> + Read<'de, (K, V)> {
    /// Reads the value alone.
    fn read_value<F: Format, I: Input<'de>>(
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<V, Fail>;

    /// See `Read::scan`.
    #[cfg(feature = "tokio")]
    fn scan_value<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail>;

    /// See `RoundTrip::round_trip`.
    fn round_trip<I: Input<'de>>(
        key: &K,
        value: &V,
        keys: &Keys,
        reader: &mut Reader<'de, I>,
    ) -> Result<(K, V), Fail>;
}

/// Stops the build if the key that the coder `W` writes in the format `F` has no sure order.
pub(super) const fn assert_is_key<K, W: Describe<K>, F: Format>() {
    assert!(
        KeyedShape { shape: W::SHAPE, keys: F::KEYS }.is_key(),
        "the key of a map or a set cannot hold a float, a `scale`, a `clamp` or a `lossy` field, \
         since two keys might be written the same; use integers"
    );
}

/// The entry of a map, whose key has the coder `KW` and whose value has `VW`.
pub struct Pair<KW, VW>(PhantomData<(KW, VW)>);

/// No key of the field reaches the key of a map.
type KeyOf<KW> = Converted<Same<KW>, Sealed>;

impl<K, V, KW: Coder<K>, VW: Coder<V>> Describe<(K, V)> for Pair<KW, VW> {
    const SHAPE: &'static Shape = &Shape::Tuple(Tuple {
        name: Some("Entry"),
        members: &[("key", <KeyOf<KW> as Describe<K>>::SHAPE), ("value", VW::SHAPE)],
    });
    const UNSTATED_ORDER: bool = KW::UNSTATED_ORDER || VW::UNSTATED_ORDER;

    fn reflect<R: FnMut(Token<'_>)>((key, value): &(K, V), visit: &mut R) {
        KW::reflect(key, visit);
        VW::reflect(value, visit);
    }
}

impl<K, V, KW: Coder<K>, VW: Coder<V>> Compare<(K, V)> for Pair<KW, VW> {
    fn same(a: &(K, V), b: &(K, V), keys: &Keys) -> bool {
        KW::same(&a.0, &b.0, &Keys::PLAIN) && VW::same(&a.1, &b.1, keys)
    }
}

impl<K, V, KW: Coder<K>, VW: Coder<V>> Entry<K, V> for Pair<KW, VW> {
    type KeyCoder = KeyOf<KW>;
    const KIND: MapKind = MapKind::Map;
    const MAP_TARGETS: KeyTargets = VW::KEY_TARGETS.mapped(Some(KW::KEY_TARGETS));

    #[inline]
    fn reflect_value<R: FnMut(Token<'_>)>(value: &V, visit: &mut R) {
        VW::reflect(value, visit);
    }

    #[inline]
    fn same_values(a: &V, b: &V, keys: &Keys) -> bool {
        VW::same(a, b, keys)
    }

    #[inline]
    fn write_value<F: Format, O: Output>(
        value: &V,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        VW::write(value, format, writer)
    }

    #[inline]
    fn write<F: Format, O: Output>(
        key: &K,
        value: &V,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        writer.with_parts(|writer| {
            writer.start_field(&"key");
            <KeyOf<KW> as crate::codec::Write<K>>::write(key, format, writer)?;
            writer.start_field(&"value");
            VW::write(value, format, writer)
        })
    }
}

impl<'de, K, V, KW: Decoder<'de, K>, VW: Decoder<'de, V>> Read<'de, (K, V)> for Pair<KW, VW> {
    #[inline]
    fn read<F: Format, I: Input<'de>>(
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<(K, V), Fail> {
        reader.with_parts(|reader| {
            reader.start_field(&"key");
            let key = KeyOf::<KW>::read(format, reader)?;
            reader.start_field(&"value");
            match VW::read(format, reader) {
                Ok(value) => Ok((key, value)),
                Err(fail) => Err(name_key::<K, KW, _>(&key, reader, fail)),
            }
        })
    }

    #[cfg(feature = "tokio")]
    fn scan<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        <KeyOf<KW> as Read<K>>::scan(format, reader)?;
        VW::scan(format, reader)
    }
}

impl<'de, K, V, KW: Decoder<'de, K>, VW: Decoder<'de, V>> ReadEntry<'de, K, V> for Pair<KW, VW> {
    #[inline]
    fn read_value<F: Format, I: Input<'de>>(
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<V, Fail> {
        VW::read(format, reader)
    }

    #[cfg(feature = "tokio")]
    fn scan_value<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        VW::scan(format, reader)
    }

    #[inline]
    fn round_trip<I: Input<'de>>(
        key: &K,
        value: &V,
        keys: &Keys,
        reader: &mut Reader<'de, I>,
    ) -> Result<(K, V), Fail> {
        Ok((
            KeyOf::<KW>::round_trip(key, &Keys::PLAIN, reader)?,
            VW::round_trip(value, keys, reader)?,
        ))
    }
}

/// The entry of a set, whose elements have the coder `W`.
pub struct Member<W>(PhantomData<W>);

impl<K, W: Coder<K>> Describe<(K, ())> for Member<W> {
    const SHAPE: &'static Shape = W::SHAPE;
    const UNSTATED_ORDER: bool = W::UNSTATED_ORDER;

    fn reflect<R: FnMut(Token<'_>)>((key, ()): &(K, ()), visit: &mut R) {
        W::reflect(key, visit);
    }
}

impl<K, W: Coder<K>> Compare<(K, ())> for Member<W> {
    fn same(a: &(K, ()), b: &(K, ()), _: &Keys) -> bool {
        W::same(&a.0, &b.0, &Keys::PLAIN)
    }
}

impl<K, W: Coder<K>> Entry<K, ()> for Member<W> {
    type KeyCoder = W;
    const KIND: MapKind = MapKind::Set;
    const MAP_TARGETS: KeyTargets = W::KEY_TARGETS.mapped(None);

    fn reflect_value<R: FnMut(Token<'_>)>((): &(), _: &mut R) {}

    fn same_values((): &(), (): &(), _: &Keys) -> bool {
        true
    }

    fn write_value<F: Format, O: Output>((): &(), _: F, _: &mut Writer<O>) -> Result<(), Fail> {
        Ok(())
    }

    #[inline]
    fn write<F: Format, O: Output>(
        key: &K,
        (): &(),
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        W::write(key, format, writer)
    }
}

impl<'de, K, W: Decoder<'de, K>> Read<'de, (K, ())> for Member<W> {
    #[inline]
    fn read<F: Format, I: Input<'de>>(
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<(K, ()), Fail> {
        Ok((W::read(format, reader)?, ()))
    }

    #[cfg(feature = "tokio")]
    fn scan<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        W::scan(format, reader)
    }
}

impl<'de, K, W: Decoder<'de, K>> ReadEntry<'de, K, ()> for Member<W> {
    fn read_value<F: Format, I: Input<'de>>(_: F, _: &mut Reader<'de, I>) -> Result<(), Fail> {
        Ok(())
    }

    #[cfg(feature = "tokio")]
    fn scan_value<F: Format>(_: F, _: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        Ok(())
    }

    #[inline]
    fn round_trip<I: Input<'de>>(
        key: &K,
        (): &(),
        _: &Keys,
        reader: &mut Reader<'de, I>,
    ) -> Result<(K, ()), Fail> {
        Ok((W::round_trip(key, &Keys::PLAIN, reader)?, ()))
    }
}
