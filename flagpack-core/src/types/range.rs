//! `Range` and `RangeInclusive`: the start, then the end.

use core::ops::{Range, RangeInclusive};

use super::convert::{Converted, Standard, conversion};
use super::tuple::{TupleOf, names};
use crate::codec::{CoderOf, Encode};
use crate::error::Cause;

names!(RangeNames = "Range" ["start", "end"]);
names!(InclusiveNames = "RangeInclusive" ["start", "end"]);

conversion!(
    [T: Encode + Clone] Range<T> => (T, T): TupleOf<(CoderOf<T>, CoderOf<T>), RangeNames>,
    |range| Ok((range.start.clone(), range.end.clone())),
    |(start, end)| Ok(start..end)
);
wire_form!([T: Clone] [] Range<T> => Converted<Standard>);

/// What the ends of a `RangeInclusive` need.
pub trait Bound: Clone + PartialOrd {}

impl<T: Clone + PartialOrd> Bound for T {}

conversion!(
    [T: Encode + Bound] RangeInclusive<T> => (T, T):
        TupleOf<(CoderOf<T>, CoderOf<T>), InclusiveNames>,
    |range| match range.is_empty() && range.start() <= range.end() {
        true => Err(Cause::Unwritable(
            "a range that was iterated to its end would come back with one item"
        )),
        false => Ok(range.clone().into_inner()),
    },
    |(start, end)| Ok(start..=end)
);
wire_form!([T: Bound] [] RangeInclusive<T> => Converted<Standard>);
