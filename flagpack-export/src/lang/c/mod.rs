//! C.

use crate::Error;
use crate::lower::Target;
use crate::plan::Plan;

pub const TARGET: Target =
    Target { name: "C", holds: |int, _| int.bytes <= 8, word_bits: 64, loosely_typed: false };

pub fn print(plan: &Plan) -> Result<String, Error> {
    Err(Error::new(&plan.name, "the C back end is not written yet"))
}
