//! binrw and deku, for any workload. `T` is the struct that their users would declare.

use std::fmt::Debug;
use std::io::Cursor;
use std::marker::PhantomData;

use binrw::{BinRead, BinWrite};
use deku::{DekuContainerRead, DekuContainerWrite};

use crate::contender::Contender;
use crate::unwrapped;

pub struct Binrw<T>(PhantomData<T>);

impl<T> Default for Binrw<T> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<V, T> Contender<V> for Binrw<T>
where
    T: for<'a> From<&'a V> + PartialEq + Debug,
    T: for<'a> BinRead<Args<'a> = ()> + for<'a> BinWrite<Args<'a> = ()>,
{
    type Item = T;

    fn item(value: &V) -> T {
        value.into()
    }

    #[inline(always)]
    fn encode(&mut self, item: &T, out: &mut [u8]) -> usize {
        let mut cursor = Cursor::new(out);
        item.write_le(&mut cursor).unwrap();
        cursor.position() as usize
    }

    #[inline(always)]
    fn decode(&mut self, rest: &mut &[u8], _: usize, keep: impl FnOnce(&T)) {
        let mut cursor = Cursor::new(*rest);
        keep(unwrapped!(T::read_le(&mut cursor)));
        *rest = &rest[cursor.position() as usize..];
    }
}

pub struct Deku<T>(PhantomData<T>);

impl<T> Default for Deku<T> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<V, T> Contender<V> for Deku<T>
where
    T: for<'a> From<&'a V> + PartialEq + Debug,
    T: for<'a> DekuContainerRead<'a> + DekuContainerWrite,
{
    type Item = T;

    fn item(value: &V) -> T {
        value.into()
    }

    #[inline(always)]
    fn encode(&mut self, item: &T, out: &mut [u8]) -> usize {
        item.to_slice(out).unwrap()
    }

    #[inline(always)]
    fn decode(&mut self, rest: &mut &[u8], _: usize, keep: impl FnOnce(&T)) {
        let result = T::from_bytes((*rest, 0));
        let ((after, _), item) = unwrapped!(result);
        *rest = after;
        keep(item);
    }
}
