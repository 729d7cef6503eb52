//! The flags word: reading it, writing it, and a field's bits in it.

use flagpack::schema::Comparison::{Eq, Ne};
use flagpack::schema::Int;
use flagpack::schema::registry::{Field, Record, Run, Word};

use crate::lower::state::Lower;
use crate::lower::values::int::{BYTE, int_format, read_fixed, read_int};
use crate::plan::{Expr, IntFormat, Operator, Require, Stmt, Track, Ty, Write};

/// The unsigned integer of 32, 64 or 128 bits that holds `bits` bits.
pub fn unsigned_for(bits: u32) -> Int {
    Int { bytes: (bits.next_power_of_two().max(32) / 8) as u8, signed: false }
}

/// The type of the local that holds the word.
pub fn word_type(word: &Word) -> Int {
    unsigned_for(int_format(word.integer).int.bits())
}

pub fn bit(word: &Expr, index: &Expr) -> Expr {
    Expr::operator(
        Ty::Bool,
        Operator::Bit { word: word.clone().into(), index: index.clone().into() },
    )
}

/// The word with its `inverted` bits flipped.
fn flipped(record: &Record, word: &Expr) -> Option<Expr> {
    let bits =
        record.fields.iter().filter(|field| field.inverted).flat_map(|field| field.bits.iter());
    let mask = Expr::mask(&word.ty, bits.map(|bit| 1 << bit).reduce(|a, b| a | b)?);
    Some(Expr::operator(
        word.ty.clone(),
        Operator::Xor { left: word.clone().into(), right: mask.into() },
    ))
}

/// The bytes that `extend` makes optional: the bit that announces each, and its lowest bit.
fn extensions(word: &Word) -> impl DoubleEndedIterator<Item = (Expr, u8)> {
    let first = int_format(word.integer).int.bytes - word.extend.len() as u8;
    let place = move |(i, &bit): (usize, &u8)| (Expr::size(bit.into()), 8 * (first + i as u8));
    word.extend.iter().enumerate().map(place)
}

impl Lower<'_> {
    /// Runs `body` on each bit of a field that is not held in the word, with the index of its
    /// element if each has one. With `marked`, that index is in the path of an error.
    pub fn each_bit(
        &mut self,
        field: &Field,
        marked: bool,
        body: &mut dyn FnMut(&mut Self, Option<&Expr>, Expr),
    ) {
        let number = |bit: u8| Expr::size(bit.into());
        if !field.each {
            return body(self, None, number(field.bits[0]));
        }
        let mut element = |this: &mut Self, index: &Expr, bit| {
            if marked {
                this.marked(Track::Element(index.clone()), |this| body(this, Some(index), bit));
            } else {
                body(this, Some(index), bit);
            }
        };
        self.in_subpath(|this| match field.bits.runs()[..] {
            [Run { in_word: low, len, .. }] => this.repeat(number(len), |this, i| {
                let sum = Expr::operator(
                    Ty::Size,
                    Operator::Add { left: number(low).into(), right: i.clone().into() },
                );
                element(this, i, if low == 0 { i.clone() } else { sum });
            }),
            _ => {
                for (i, &bit) in field.bits.iter().enumerate() {
                    element(this, &Expr::size(i), number(bit));
                }
            }
        });
    }

    /// Puts the low bits of `value` in the field's bits of `word`.
    pub fn pack(&mut self, field: &Field, word: &Expr, value: Expr) {
        let value = if field.bits.runs().len() > 1 { self.bind(field.name, value) } else { value };
        for Run { in_value: offset, in_word: low, len } in field.bits.runs() {
            let value = value.bits(offset, len).cast(&word.ty);
            self.push(Stmt::SetBits { word: word.clone(), low, value });
        }
    }

    /// The number in the field's bits of `word`, as the type `ty`.
    pub fn unpack(&mut self, field: &Field, word: &Expr, ty: &Ty) -> Expr {
        if let [Run { in_word: low, len, .. }] = field.bits.runs()[..] {
            return word.bits(low, len).cast(ty);
        }
        let local = self.variable(&format!("{} bits", field.name), Expr::mask(&word.ty, 0));
        for Run { in_value: offset, in_word: low, len } in field.bits.runs() {
            self.push(Stmt::SetBits {
                word: local.clone(),
                low: offset,
                value: word.bits(low, len),
            });
        }
        local.cast(ty)
    }

    /// Writes the word whose fields' bits are in `flags`.
    pub fn write_word(&mut self, record: &Record, word: &Word, flags: &Expr) {
        let format @ IntFormat { int, .. } = int_format(word.integer);
        let sent = flipped(record, flags).unwrap_or_else(|| flags.clone());
        self.push(Track::MarkWord);
        if word.extend.is_empty() {
            return self.push(Write::Int { value: sent.cast(&Ty::Int(int)), format });
        }
        let sent = self.bind("sent", sent);
        for (announcer, low) in extensions(word).rev() {
            self.when(sent.bits(low, 8).versus(Ne, 0), |this| {
                this.push(Stmt::SetBit { word: sent.clone(), index: announcer })
            });
        }
        let head = Int { bytes: int.bytes - word.extend.len() as u8, signed: false };
        self.write_fixed(sent.bits(0, head.bytes * 8), head, false);
        for (announcer, low) in extensions(word) {
            self.when(bit(&sent, &announcer), |this| {
                this.write_fixed(sent.bits(low, 8), BYTE, false)
            });
        }
    }

    /// Reads and checks the word, and returns it with `inverted` undone.
    pub fn read_word(&mut self, record: &Record, word: &Word) -> Expr {
        let (format, ty) = (int_format(word.integer), Ty::Int(word_type(word)));
        self.push(Track::MarkWord);
        let head = match word.extend.len() as u8 {
            0 => read_int(format),
            optional => {
                read_fixed(Int { bytes: format.int.bytes - optional, signed: false }, false)
            }
        };
        let flags = self.variable("flags", head.cast(&ty));
        for (announcer, low) in extensions(word) {
            self.when(bit(&flags, &announcer), |this| {
                let byte = this.variable("extension", read_fixed(BYTE, false));
                this.fail_if_strict(byte.clone().versus(Eq, 0), "a needless extension byte");
                this.push(Stmt::SetBits { word: flags.clone(), low, value: byte.cast(&ty) });
            });
        }
        let [claimed, always] = [word.claimed, word.always].map(|mask| Expr::mask(&ty, mask));
        self.push(Require::Word { word: flags.clone(), claimed, always });
        if let Some(flipped) = flipped(record, &flags) {
            self.push(Stmt::Set { target: flags.clone(), value: flipped });
        }
        flags
    }
}
