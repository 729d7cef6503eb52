//! Finding the locals that can be built where they end up, which saves a copy and its stack.

use std::collections::BTreeMap;

use crate::plan::{Expr, Function, Kind, Step, Ty};

/// The place that each such local is moved to.
pub type Homes = BTreeMap<usize, Expr>;

/// The local that stands for what a function returns.
pub const RESULT: usize = usize::MAX;

pub fn homes(function: &Function) -> Homes {
    let mut homes = Homes::new();
    visit(&function.body, &mut homes);
    homes
}

/// Goes backwards, so that a whole has its home before its parts look for theirs.
fn visit(block: &[Step], homes: &mut Homes) {
    for (i, step) in block.iter().enumerate().rev() {
        let (place, value) = match step {
            Step::Return(value) if !value.ty.is_scalar() => {
                (Expr::leaf(value.ty.clone(), Kind::Local(RESULT)), value)
            }
            Step::Set(place, value) => (place.clone(), value),
            Step::Let(id, Some(value)) if homes.contains_key(id) => (homes[id].clone(), value),
            _ => {
                step.blocks().into_iter().for_each(|inner| visit(inner, homes));
                continue;
            }
        };
        settle(place, value, &block[..i], homes);
    }
}

/// Houses each local of the `earlier` steps that `value` moves to a part of `place`.
fn settle(place: Expr, value: &Expr, earlier: &[Step], homes: &mut Homes) {
    match value.kind {
        Kind::Local(id)
            if earlier.iter().any(|step| matches!(step, Step::Let(x, _) if *x == id)) =>
        {
            homes.entry(id).or_insert(place);
        }
        Kind::Record(case) => {
            for (i, part) in value.args.iter().enumerate() {
                let member = Expr::new(part.ty.clone(), Kind::Member(case, i), [place.clone()]);
                settle(member, part, earlier, homes);
            }
        }
        Kind::Wrap if matches!(value.ty, Ty::Option(_)) => {
            settle(place.contents(), &value.args[0], earlier, homes);
        }
        _ => {}
    }
}
