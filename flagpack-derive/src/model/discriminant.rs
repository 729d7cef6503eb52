//! The discriminants of an enum, as far as the macro can work them out.

use syn::{Expr, ExprLit, ExprUnary, Lit, UnOp, Variant};

#[derive(Clone, Copy)]
pub enum Discriminant<'a> {
    /// It is a literal, or counts up from one.
    Known(i128),
    /// It counts up from `expr`, the discriminant of the variant with the index `from`.
    Computed { from: usize, expr: &'a Expr },
}

/// As in Rust, a variant that states none has one more than the variant before it, and the first 0.
pub fn discriminants<'a>(variants: impl Iterator<Item = &'a Variant>) -> Vec<Discriminant<'a>> {
    let mut previous = Discriminant::Known(-1);
    let next = |(index, variant): (usize, &'a Variant)| {
        previous = match (&variant.discriminant, previous) {
            (Some((_, expr)), _) => literal(expr)
                .map_or(Discriminant::Computed { from: index, expr }, Discriminant::Known),
            (None, Discriminant::Known(tag)) => Discriminant::Known(tag + 1),
            (None, computed) => computed,
        };
        previous
    };
    variants.enumerate().map(next).collect()
}

fn literal(expr: &Expr) -> Option<i128> {
    match expr {
        Expr::Lit(ExprLit { lit: Lit::Int(int), .. }) => {
            int.base10_parse::<u32>().ok().map(i128::from)
        }
        Expr::Unary(ExprUnary { op: UnOp::Neg(_), expr, .. }) => literal(expr).map(|tag| -tag),
        _ => None,
    }
}
