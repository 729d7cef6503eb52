//! What counts the bytes of a type from within it: its own `size`, and `align`.

use flagpack::ErrorKind::{BadLength, TrailingBytes};
use flagpack::schema::Comparison::{Gt, Lt};
use flagpack::schema::OwnSize;
use flagpack::schema::registry::{Field, Record};

use super::functions::is_in_path;
use crate::lower::state::Lower;
use crate::lower::values::length::{position, remaining, skip};
use crate::lower::values::prefix::overflows_prefix;
use crate::plan::{Expr, Require, Track};

impl Lower<'_> {
    /// Whether anything in a record of `ty` counts from the type's first byte.
    pub fn records_need_first_byte(&self, ty: usize) -> bool {
        let needs = |record: &Record| {
            record.size.is_some_and(|size| size.counts_all)
                || record.fields.iter().any(|field| field.align > 1)
        };
        self.definition(ty).records().into_iter().any(needs)
    }

    /// Notes that a value of `ty` starts here.
    pub fn note_first_byte(&mut self, ty: usize) {
        if self.records_need_first_byte(ty)
            || self.definition(ty).size.is_some_and(|size| size.counts_all)
        {
            self.body.first_byte = Some(self.variable("first", position()));
        }
    }

    pub fn first_byte(&self) -> Expr {
        self.body.first_byte.clone().expect("a type that counts from its first byte has noted it")
    }

    /// How many bytes of padding go before `field` if it is sent.
    fn padding(&self, field: &Field) -> Expr {
        let past = position().minus(self.first_byte()).remainder(field.align);
        Expr::size(field.align).minus(past).remainder(field.align)
    }

    pub fn write_alignment(&mut self, field: &Field, is_sent: Expr) {
        if field.align > 1 {
            self.when(is_sent, |this| this.write_zeros(this.padding(field)));
            self.push(Track::Field(field.name));
        }
    }

    pub fn read_alignment(&mut self, field: &Field, is_sent: Expr) {
        if field.align > 1 {
            self.when(is_sent, |this| this.read_zeros(this.padding(field)));
            self.push(Track::Field(field.name));
        }
    }

    /// Leaves room for a size, and returns what [`end_size`](Self::end_size) needs.
    pub fn begin_size(&mut self, size: OwnSize, mark: Track) -> (OwnSize, Expr) {
        self.push(mark);
        let start = self.begin_prefix(size.repr);
        self.push(Track::Open);
        (size, start)
    }

    /// Fills in a size. If that comes before the tag of the enum `tagged`, it was marked as a word
    /// is, so that an error can name the variant and still point at the size.
    pub fn end_size(&mut self, begun: Option<(OwnSize, Expr)>, tagged: Option<&Expr>) {
        let Some((size, start)) = begun else { return };
        self.push(Track::Close);
        let first = if size.counts_all { self.first_byte() } else { start.clone() };
        if let Some(value) = tagged {
            let (ty, len) = (value.ty.id(), position().minus(first.clone()));
            self.when(overflows_prefix(size.repr, &len), |this| {
                for (case, variant) in this
                    .definition(ty)
                    .variants()
                    .iter()
                    .enumerate()
                    .filter(|(_, it)| is_in_path(it))
                {
                    this.when(this.is_case(ty, value, case), |this| {
                        this.push(Track::Variant(variant.name));
                        this.push(Track::PointAtWord);
                        this.fail_if(Expr::bool(true), BadLength, "it is too long for its `size`");
                    });
                }
            });
        }
        self.fill_prefix(size.repr, size.big, &start, &first);
    }

    /// Reads a size and keeps the reader within it. Returns what [`leave_size`](Self::leave_size)
    /// needs.
    pub fn enter_size(&mut self, size: OwnSize) -> Expr {
        self.push(Track::Mark);
        let stated = self.read_prefix(size.repr, size.big);
        let mut len = self.variable("size", stated);
        if size.counts_all {
            let header = self.variable("header", position().minus(self.first_byte()));
            let message = "its size, {}, is below that of its own header".to_owned();
            self.fail_with_number_if(
                len.clone().compare(Lt, header.clone()),
                BadLength,
                message,
                &len,
            );
            len = self.variable("length", len.minus(header));
        }
        self.push(Require::Input { len: len.clone() });
        self.begin_window(len)
    }

    pub fn leave_size(&mut self, outer_end: Option<Expr>) {
        let Some(outer_end) = outer_end else { return };
        self.push(Track::Mark);
        self.push(Require::EndWindow { outer_end });
    }

    /// Refuses bytes that a variant leaves in its enum's size, while the path still has the
    /// variant.
    pub fn check_variant_fills_size(&mut self, ty: usize, case: usize) {
        let definition = self.definition(ty);
        let Some(variant) = definition.variants().get(case).filter(|_| definition.size.is_some())
        else {
            return;
        };
        if is_in_path(variant) && !(variant.record.skips_rest && variant.record.size.is_none()) {
            self.push(Track::Mark);
            self.fail_if(remaining().versus(Gt, 0), TrailingBytes, "bytes are left in its `size`");
        }
    }

    /// Moves past the bytes that are left in the size.
    pub fn skip_rest(&mut self) {
        self.push(Track::Mark);
        self.fail_if_strict(remaining().versus(Gt, 0), "bytes that would be skipped");
        self.push(skip(remaining()));
    }
}
