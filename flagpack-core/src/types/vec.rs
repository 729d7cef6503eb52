//! The lists that allocate: `Vec`, and those that are read by way of one.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::rc::Rc;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::boxed::COUNTS;
use super::collect::{Collect, OwnedList};
use super::list::{Elements, List, ListOf, slice_list};
use crate::codec::CoderOf;
use crate::error::Cause;
use crate::io::{Cursor, Fail, Input, Reader};

pub(super) fn out_of_memory<T>(items: usize, cursor: &mut impl Cursor) -> Fail {
    cursor.fail(Cause::OutOfMemory(items.saturating_mul(size_of::<T>())))
}

impl<T> Collect<T> for Vec<T> {
    const MEMORY_EACH: usize = size_of::<T>();

    #[inline]
    fn reserve_paid<'de, I: Input<'de>>(
        &mut self,
        more: usize,
        reader: &mut Reader<'de, I>,
    ) -> Result<(), Fail> {
        self.try_reserve_exact(more).map_err(|_| out_of_memory::<T>(more, reader))
    }

    /// Spare capacity is charged too, so the list doubles only as far as half of the budget allows.
    #[inline]
    fn grow<'de, I: Input<'de>>(
        &mut self,
        more: usize,
        reader: &mut Reader<'de, I>,
    ) -> Result<(), Fail> {
        let spare = self.capacity() - self.len();
        if more <= spare {
            return Ok(());
        }
        let affordable = reader.limits.budget / 2 / size_of::<T>().max(1);
        // A traced input may have more to come than it shows.
        let most_to_come = if const { I::TRACED } { usize::MAX } else { reader.remaining() };
        let extra = self.len().min(affordable).min(most_to_come).max(more - spare);
        reader.charge_u64((extra as u64).saturating_mul(size_of::<T>() as u64))?;
        self.reserve_paid(spare + extra, reader)
    }

    #[inline]
    fn shrink<'de, I: Input<'de>>(&mut self, reader: &mut Reader<'de, I>) {
        let budget = &mut reader.limits.budget;
        *budget = budget.saturating_add((self.capacity() - self.len()) * size_of::<T>());
        self.shrink_to_fit();
    }

    #[inline(always)]
    fn add(&mut self, item: T) {
        self.push(item);
    }

    #[inline(always)]
    fn add_all(&mut self, items: &[T])
    where
        T: Copy,
    {
        self.extend_from_slice(items);
    }
}

/// The rest of what a [`List`] of `T` needs, if it is made from a `Vec`.
macro_rules! from_vec {
    ($ty:ty $(, $bound:path)? $(; $header:expr)?) => {
        impl<T $(: $bound)?> OwnedList for $ty {
            type Builder = Vec<T>;
            $(const HEADER: usize = $header;)?
        }

        wire_form!([T $(: $bound)?] [] $ty => ListOf<CoderOf<T>>);
        container!([T $(: $bound)?] $ty, T => ListOf<W>);
    };
}

slice_list!([T] Vec<T>, T, |list| list.capacity() * size_of::<T>());
from_vec!(Vec<T>);

slice_list!([T] Box<[T]>, T, |list| size_of_val::<[T]>(list));
from_vec!(Box<[T]>);

slice_list!([T] Rc<[T]>, T, |list| COUNTS + size_of_val::<[T]>(list));
from_vec!(Rc<[T]>; COUNTS);

#[cfg(target_has_atomic = "ptr")]
slice_list!([T] Arc<[T]>, T, |list| COUNTS + size_of_val::<[T]>(list));
#[cfg(target_has_atomic = "ptr")]
from_vec!(Arc<[T]>; COUNTS);

slice_list!([T: Clone] Cow<'_, [T]>, T, |list| size_of_val::<[T]>(list));
from_vec!(Cow<'_, [T]>, Clone);

impl<T> List for VecDeque<T> {
    type Item = T;

    #[inline(always)]
    fn items(&self) -> impl Elements<'_, T> {
        self.iter()
    }

    #[inline(always)]
    fn as_slice(&self) -> Option<&[T]> {
        let (front, back) = self.as_slices();
        back.is_empty().then_some(front)
    }

    fn heap_bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

from_vec!(VecDeque<T>);

#[cfg(feature = "bytes")]
mod shared_bytes {
    use bytes::Bytes;

    use super::{ListOf, OwnedList, Vec, slice_list};

    slice_list!([] Bytes, u8, Bytes::len);
    wire_form!(Bytes => ListOf<crate::types::Primitive>);

    impl OwnedList for Bytes {
        type Builder = Vec<u8>;

        #[inline]
        fn shared_copy(&self) -> Option<Self> {
            Some(self.clone())
        }
    }
}

#[cfg(feature = "smallvec")]
mod small_vec {
    use smallvec::{Array, SmallVec};

    use super::{
        CoderOf, Collect, Fail, Input, ListOf, OwnedList, Reader, out_of_memory, slice_list,
    };

    impl<A: Array> Collect<A::Item> for SmallVec<A> {
        const MEMORY_EACH: usize = size_of::<A::Item>();

        #[inline]
        fn reserve_paid<'de, I: Input<'de>>(
            &mut self,
            more: usize,
            reader: &mut Reader<'de, I>,
        ) -> Result<(), Fail> {
            self.try_reserve_exact(more).map_err(|_| out_of_memory::<A::Item>(more, reader))
        }

        #[inline]
        fn shrink<'de, I: Input<'de>>(&mut self, _: &mut Reader<'de, I>) {
            self.shrink_to_fit();
        }

        #[inline(always)]
        fn add(&mut self, item: A::Item) {
            self.push(item);
        }
    }

    impl<A: Array> OwnedList for SmallVec<A> {
        type Builder = Self;
    }

    slice_list!([A: Array] SmallVec<A>, A::Item, |list| size_of_val::<[A::Item]>(list));
    wire_form!([T] [A: Array<Item = T>] SmallVec<A> => ListOf<CoderOf<T>>);
    container!([A: Array] SmallVec<A>, A::Item => ListOf<W>);
}
