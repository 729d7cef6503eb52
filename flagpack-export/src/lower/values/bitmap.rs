//! Words with a bit for each element. A reader looks at them where they are in the input, so it
//! needs no memory for them.

use flagpack::ErrorKind::UnclaimedBit;
use flagpack::schema::Comparison::Lt;
use flagpack::schema::Int;

use super::int::{BYTE, read_fixed};
use super::length::position;
use crate::lower::records::word::{bit, set_bit, unsigned_for};
use crate::lower::state::Lower;
use crate::plan::{Expr, Operator, Read, Require, Stmt, Ty};

/// The width and the byte order of the words.
#[derive(Clone, Copy)]
pub struct Words {
    pub int: Int,
    pub big: bool,
}

impl Words {
    pub const BYTES: Self = Self { int: BYTE, big: false };

    fn count(self, len: &Expr) -> Expr {
        len.clone().divided_up(self.int.bits() as usize)
    }

    /// How many it takes to hold the bit `highest`.
    pub fn up_to(self, highest: Expr) -> Expr {
        highest.divided(self.int.bits() as usize).plus(Expr::size(1))
    }

    /// The bytes that the bits of `len` elements take.
    pub fn size(self, len: &Expr) -> Expr {
        self.count(len).times(self.int.bytes.into())
    }
}

/// Words that have been read, and the position where they start.
pub struct Bitmap {
    pub words: Words,
    pub start: Expr,
}

pub fn byte_at(position: Expr) -> Expr {
    Expr::read(Ty::unsigned(4), Read::ByteAt { position: position.into() })
}

impl Lower<'_> {
    pub fn nth_bit(&mut self, ty: &Ty, by: Expr) -> Expr {
        let mask = self.constant(format!("lowest {} bit", self.describe(ty)), Expr::mask(ty, 1));
        Expr::operator(ty.clone(), Operator::Shift { mask: mask.into(), by: by.into() })
    }

    /// Writes a bit for each index below `len`.
    pub fn write_bitmap(
        &mut self,
        words: Words,
        len: &Expr,
        is_set: impl FnOnce(&mut Self, &Expr) -> Expr,
    ) {
        let (ty, bits) = (Ty::Int(unsigned_for(words.int.bits())), words.int.bits() as usize);
        self.repeat(words.count(len), |this, number| {
            let word = this.variable("word", Expr::mask(&ty, 0));
            this.repeat(Expr::size(bits), |this, place| {
                let index = this.variable("index", number.clone().times(bits).plus(place.clone()));
                this.when(index.clone().compare(Lt, len.clone()), |this| {
                    let (is_set, mask) = (is_set(this, &index), this.nth_bit(&ty, place.clone()));
                    this.when(is_set, |this| this.push(set_bit(&word, mask)));
                });
            });
            this.write_fixed(word, words.int, words.big);
        });
    }

    /// Passes over the bits of `len` elements. `pay` runs once they are known to be there.
    pub fn read_bitmap(&mut self, words: Words, len: &Expr, pay: impl FnOnce(&mut Self)) -> Bitmap {
        let size = self.bind("mask size", words.size(len));
        self.push(Require::Input { len: size.clone() });
        pay(self);
        let bitmap = Bitmap { words, start: self.variable("mask at", position()) };
        self.repeat(size.clone(), |this, _| this.push(Stmt::Do(read_fixed(BYTE, false))));
        let spare = self.bind("spare bits", size.times(8).minus(len.clone()));
        self.repeat(spare, |this, i| {
            let is_set = this.bit_of(&bitmap, &len.clone().plus(i.clone()));
            this.fail_if(is_set, UnclaimedBit, "its mask has a bit set past the last element");
        });
        bitmap
    }

    pub fn bit_of(&mut self, bitmap: &Bitmap, index: &Expr) -> Expr {
        let (mut byte, width) = (index.clone().divided(8), usize::from(bitmap.words.int.bytes));
        if bitmap.words.big && width > 1 {
            let last = byte.clone().divided(width).times(width).plus(Expr::size(width - 1));
            byte = last.minus(byte.remainder(width));
        }
        let byte = byte_at(bitmap.start.clone().plus(byte));
        bit(&byte, &self.nth_bit(&byte.ty, index.clone().remainder(8)))
    }
}
