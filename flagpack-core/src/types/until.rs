//! The key `until`: making sure that a decoder finds the terminator only where the list ends.

use core::marker::PhantomData;

use crate::codec::Write;
use crate::error::Cause;
use crate::format::{Format, Len, Terminator};
use crate::io::{Cursor, Fail, Output, WriteTask, Writer, piece};

/// The bytes of the `until` in `F`, or none.
pub(crate) const fn terminator<F: Format>() -> &'static [u8] {
    match const { &F::KEYS.len } {
        Some(Len::Until(terminator)) => terminator.bytes(),
        _ => &[],
    }
}

/// Follows the bytes of a list in the format `F`. A terminator can be longer than an element, so
/// one that starts in an element may end in a later one, or in the real terminator.
pub(super) struct Lookout<F> {
    /// Bit `n` is set if the last `n` bytes start both an element and the terminator.
    matched: u32,
    format: PhantomData<F>,
}

impl<F: Format> Lookout<F> {
    pub(super) const NEW: Self = Self { matched: 0, format: PhantomData };

    #[inline(always)]
    fn see(&mut self, bytes: &[u8], cursor: &mut impl Cursor) -> Result<(), Fail> {
        let terminator = terminator::<F>();
        for byte in bytes {
            let places =
                terminator.iter().rev().fold(0, |bits, it| bits << 1 | u32::from(it == byte));
            self.matched = (self.matched & places) << 1;
            if self.matched >> terminator.len() != 0 {
                return Err(cursor.fail(Cause::EarlyEnd));
            }
        }
        Ok(())
    }

    /// Takes an element's first bytes: all of them, or as many as the terminator has.
    #[inline(always)]
    pub(super) fn element(&mut self, head: &[u8], cursor: &mut impl Cursor) -> Result<(), Fail> {
        self.matched |= u32::from(!head.is_empty());
        self.see(head, cursor)
    }

    /// Takes the element that is about to be written. Few outputs can be read back, so it is first
    /// encoded on the side, as far as is needed.
    #[inline(always)]
    pub(super) fn next<T, W: Write<T>, O: Output>(
        &mut self,
        item: &T,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        if const { O::IS_PROBE } {
            return Ok(());
        }
        let head = &mut [0; Terminator::MAX_LEN][..terminator::<F>().len()];
        let task = Element::<T, W, F>(item, PhantomData);
        self.element(piece::first_bytes(&task, writer.offset(), writer.inherited(), head), writer)
    }

    /// Takes the terminator itself.
    #[inline(always)]
    pub(super) fn end(mut self, cursor: &mut impl Cursor) -> Result<(), Fail> {
        self.see(terminator::<F>(), cursor)
    }
}

struct Element<'a, T, W, F>(&'a T, PhantomData<(W, F)>);

impl<T, W: Write<T>, F: Format> WriteTask for Element<'_, T, W, F> {
    #[inline(always)]
    fn write<O: Output>(&self, writer: &mut Writer<O>) -> Result<(), Fail> {
        W::write(self.0, F::Elements::NEW, writer)
    }
}
