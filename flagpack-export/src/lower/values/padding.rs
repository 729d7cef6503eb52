//! Zeros that fill a gap: those of `align`, and those that end a string under `len = 32`.

use flagpack::schema::Comparison::{Eq, Ne};

use super::bitmap::byte_at;
use super::length::{position, skip};
use crate::lower::builder::untyped;
use crate::lower::state::Lower;
use crate::plan::{Expr, FunctionRole, Require, Stmt, Ty};

impl Lower<'_> {
    pub fn write_zeros(&mut self, count: Expr) {
        let count = self.bind("padding", count);
        self.repeat(count, |this, _| this.write_byte(0));
    }

    /// Under `strict`, refuses any but zeros in the `count` bytes from `start`, which are there.
    pub fn check_zeros(&mut self, start: Expr, count: Expr) {
        self.when(Expr::is_strict(), |this| {
            this.repeat(count, |this, i| {
                this.refuse_if(
                    byte_at(start.plus(i.clone())).versus(Ne, 0),
                    "padding that is not zero",
                )
            });
        });
    }

    pub fn read_zeros(&mut self, count: Expr) {
        let count = self.bind("padding", count);
        self.push(Require::Input { len: count.clone() });
        self.check_zeros(position(), count.clone());
        self.push(skip(count));
    }

    /// How many of the next `bytes` come before a zero. It does not move past them.
    pub fn find_padding(&mut self, bytes: usize) -> Expr {
        let head = untyped("find padding", FunctionRole::Read, vec![("count", Ty::Size)], Ty::Size);
        let function = self.function(head, |this, params| {
            let count = &params[0];
            this.push(Require::Input { len: count.clone() });
            this.repeat(count.clone(), |this, i| {
                this.when(byte_at(position().plus(i.clone())).versus(Eq, 0), |this| {
                    this.push(Stmt::Return(i.clone()))
                });
            });
            this.push(Stmt::Return(count.clone()));
        });
        self.call(function, [Expr::size(bytes)])
    }
}
