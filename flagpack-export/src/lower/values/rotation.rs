//! `smallest_three`. Each language's helpers have the arithmetic.

use flagpack::ErrorKind::OutOfRange;
use flagpack::schema::Comparison::{Eq, Ne};
use flagpack::schema::{Int, rotation_bytes};

use super::int::read_fixed;
use crate::lower::state::Lower;
use crate::plan::{Builtin, Expr, NO_ROTATION, New, Ty};

const PACKED: Ty = Ty::unsigned(8);

fn wire_int(bits: u8) -> Int {
    Int { bytes: rotation_bytes(bits), signed: false }
}

fn part(packed: &Expr, bits: u8, index: usize) -> Expr {
    Expr::builtin(
        Ty::Float(4),
        Builtin::RotationPart { packed: packed.clone().into(), bits, index },
    )
}

fn quaternion(ty: Ty, parts: [Expr; 4]) -> Expr {
    if let Ty::Array(..) = ty {
        Expr::construct(ty, New::Items(parts.into()))
    } else {
        Expr::record(ty, 0, parts)
    }
}

fn pack(parts: [Expr; 4], bits: u8) -> Expr {
    Expr::builtin(PACKED, Builtin::PackRotation { parts: parts.into(), bits })
}

impl Lower<'_> {
    fn parts_of(&mut self, value: &Expr) -> [Expr; 4] {
        if value.ty.named().is_some() {
            return std::array::from_fn(|i| self.member(value, 0, i));
        }
        let array = self.operand(value.clone());
        std::array::from_fn(|i| array.at(&Expr::size(i)))
    }

    pub fn write_rotation(&mut self, bits: u8, big: bool, value: &Expr) {
        let packed = pack(self.parts_of(value), bits);
        let packed = self.variable("packed", packed);
        self.fail_if(
            packed.clone().versus(Eq, NO_ROTATION),
            OutOfRange,
            "the quaternion is far from unit length",
        );
        self.write_fixed(packed, wire_int(bits), big);
    }

    pub fn read_rotation(&mut self, ty: Ty, bits: u8, big: bool) -> Expr {
        let packed = self.variable("packed", read_fixed(wire_int(bits), big).cast(&PACKED));
        let is_rotation =
            Expr::builtin(Ty::Bool, Builtin::IsRotation { packed: packed.clone().into(), bits });
        self.fail_if(is_rotation.negated(), OutOfRange, "these bits are no unit quaternion");
        let parts: [_; 4] =
            std::array::from_fn(|i| self.variable(["x", "y", "z", "w"][i], part(&packed, bits, i)));
        let form = "a quaternion without a component that is not its largest";
        self.fail_if_strict(pack(parts.clone(), bits).compare(Ne, packed), form);
        quaternion(ty, parts)
    }

    /// Whether both can be written, and would be written the same.
    pub fn pack_alike(&mut self, bits: u8, a: &Expr, b: &Expr) -> Expr {
        let [a, b] = [a, b].map(|value| pack(self.parts_of(value), bits));
        Expr::and([a.clone().compare(Eq, b), a.versus(Ne, NO_ROTATION)])
    }

    pub fn copy_rotation(&mut self, bits: u8, base: &Expr) -> Expr {
        let parts = self.parts_of(base);
        let packed = self.variable("packed", pack(parts.clone(), bits));
        let fits = packed.clone().versus(Ne, NO_ROTATION);
        let settled = |i: usize| fits.clone().choose(part(&packed, bits, i), parts[i].clone());
        quaternion(base.ty.clone(), std::array::from_fn(settled))
    }
}
