//! The flags word: reading it, writing it, and a field's bits in it.

use flagpack::schema::Comparison::{Eq, Ne};
use flagpack::schema::Int;
use flagpack::schema::registry::{Field, Record, Run, Word};

use super::presence::is_split_vector;
use crate::lower::state::Lower;
use crate::lower::values::coding::is_wider_varint;
use crate::lower::values::int::{BYTE, int_format, read_fixed, read_int};
use crate::lower::values::length::position;
use crate::plan::{Expr, IntFormat, Operator, Require, Stmt, Track, Ty, Write};

/// The unsigned integer of 32, 64 or 128 bits that holds `bits` bits.
pub fn unsigned_for(bits: u32) -> Int {
    Int { bytes: (bits.next_power_of_two().max(32) / 8) as u8, signed: false }
}

/// Whether the bit of `mask` is set.
pub fn bit(word: &Expr, mask: &Expr) -> Expr {
    let (word, mask) = (word.clone().into(), mask.clone().into());
    Expr::operator(Ty::Bool, Operator::HasBit { word, mask })
}

pub fn set_bit(word: &Expr, mask: Expr) -> Stmt {
    Stmt::SetBits { word: word.clone(), low: 0, value: mask }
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
fn extensions(word: &Word) -> impl DoubleEndedIterator<Item = (u8, u8)> {
    let first = int_format(word.integer).int.bytes - word.extend.len() as u8;
    let place = move |(i, &bit): (usize, &u8)| (bit, 8 * (first + i as u8));
    word.extend.iter().enumerate().map(place)
}

impl Lower<'_> {
    /// The type of the local that holds the word.
    pub fn word_type(&self, word: &Word) -> Ty {
        let format = int_format(word.integer);
        let narrows = self.target.dialect.narrows_varint_words || word.extensible;
        let is_narrow = narrows && format.is_varint && word.claimed | word.always < 1 << 31;
        Ty::Int(unsigned_for(if is_narrow { 32 } else { format.int.bits() }))
    }

    /// Makes this case of the type `ty` the one that `named_bit` names the bits of.
    pub fn begin_record(&mut self, ty: usize, case: usize) {
        let def = &self.plan.types[ty];
        let variant =
            if def.is_enum { format!(" {}", def.cases[case].name) } else { String::new() };
        self.body.owner = format!("{}{variant}", def.name);
    }

    /// The constant for the bit `number` of `word`, which stands for `name`.
    pub fn named_bit(&mut self, name: &str, number: u8, word: &Expr) -> Expr {
        self.constant(format!("{} {name} bit", self.body.owner), Expr::mask(&word.ty, 1 << number))
    }

    /// Runs `body` on the mask of each bit of a field that is not held in `word`, with the index of
    /// its element if each has one. With `marked`, that index is in the path of an error.
    pub fn each_bit(
        &mut self,
        field: &Field,
        word: &Expr,
        marked: bool,
        body: &mut dyn FnMut(&mut Self, Option<&Expr>, Expr),
    ) {
        if !field.each {
            let mask = self.named_bit(field.name, field.bits[0], word);
            return body(self, None, mask);
        }
        let mut element = |this: &mut Self, index: &Expr, mask| {
            if marked {
                this.marked(Track::Element(index.clone()), |this| body(this, Some(index), mask));
            } else {
                body(this, Some(index), mask);
            }
        };
        self.in_subpath(|this| match field.bits.runs()[..] {
            [Run { in_word: low, len, .. }] if !is_split_vector(field) => {
                this.repeat(Expr::size(len.into()), |this, i| {
                    let (mask, by) =
                        (this.named_bit(field.name, low, word).into(), i.clone().into());
                    element(this, i, Expr::operator(word.ty.clone(), Operator::Shift { mask, by }));
                })
            }
            _ => {
                for (i, &number) in field.bits.iter().enumerate() {
                    let mask = this.named_bit(&format!("{} {i}", field.name), number, word);
                    element(this, &Expr::size(i), mask);
                }
            }
        });
    }

    /// Whether `field` has a payload, given whether any `when` of it `holds`.
    pub fn is_field_sent(&self, field: &Field, flags: &Expr, holds: Expr) -> Expr {
        if field.presence().is_none() {
            return holds;
        }
        bit(flags, &Expr::mask(&flags.ty, field.bits.iter().fold(0, |mask, bit| mask | 1 << bit)))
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
            let announcer = self.named_bit(&format!("byte {}", low / 8), announcer, &sent);
            self.when(sent.bits(low, 8).versus(Ne, 0), |this| this.push(set_bit(&sent, announcer)));
        }
        let head = Int { bytes: int.bytes - word.extend.len() as u8, signed: false };
        self.write_fixed(sent.bits(0, head.bytes * 8), head, false);
        for (announcer, low) in extensions(word) {
            let announcer = self.named_bit(&format!("byte {}", low / 8), announcer, &sent);
            self.when(bit(&sent, &announcer), |this| {
                this.write_fixed(sent.bits(low, 8), BYTE, false)
            });
        }
    }

    /// Reads and checks the word, and returns it with `inverted` undone.
    pub fn read_word(&mut self, record: &Record, word: &Word) -> Expr {
        let (format, ty) = (int_format(word.integer), self.word_type(word));
        let Ty::Int(int) = ty else { unreachable!("a word is an integer") };
        self.push(Track::MarkWord);
        // A later version may set bits that the local has no room for.
        let is_cut = word.extensible && format.is_varint && int.bytes <= 8;
        let start = is_cut.then(|| self.variable("flags at", position()));
        let head = match word.extend.len() as u8 {
            0 if is_cut => self.read_low_varint(int.bits(), 128),
            0 => read_int(format),
            optional => {
                read_fixed(Int { bytes: format.int.bytes - optional, signed: false }, false)
            }
        };
        let flags = self.variable("flags", head.cast(&ty));
        for (announcer, low) in extensions(word) {
            let announcer = self.named_bit(&format!("byte {}", low / 8), announcer, &flags);
            self.when(bit(&flags, &announcer), |this| {
                let byte = this.variable("extension", read_fixed(BYTE, false));
                this.fail_if_strict(byte.clone().versus(Eq, 0), "a needless extension byte");
                this.push(Stmt::SetBits { word: flags.clone(), low, value: byte.cast(&ty) });
            });
        }
        let held = u128::MAX >> (128 - int.bits().min(format.int.bits()));
        let (skipped, allowed) = (word.skipped & held, word.claimed | word.skipped & held);
        let [claimed, always] = [allowed, word.always].map(|mask| Expr::mask(&ty, mask));
        // A wide word keeps its check, which is what tells a back end that it is no number.
        let is_all_claimed =
            (format.int.bytes <= 4 || word.extensible && int.bytes <= 4) && allowed == held;
        if !is_all_claimed || word.always != 0 {
            self.push(Require::Word { word: flags.clone(), claimed, always });
        }
        let is_skipping = (skipped != 0).then(|| bit(&flags, &Expr::mask(&ty, skipped)));
        let is_dropping = start.map(|start| is_wider_varint(&start, int.bits()));
        self.fail_if_strict(
            Expr::or(is_skipping.into_iter().chain(is_dropping)),
            "a bit that would be skipped",
        );
        if let Some(flipped) = flipped(record, &flags) {
            self.push(Stmt::Set { target: flags.clone(), value: flipped });
        }
        flags
    }
}
