//! Chooses the keys by which a struct, an enum or a variant holds its own size.

use flagpack_test_kit::Dice;

use super::Family;
use super::field::Keys;

const FIXED: [&str; 4] = ["u8", "u16", "u24", "u32"];
const VARYING: [&str; 2] = ["varint", "escape(9 => u8, 255 => u32)"];

/// `size`, `size_counts` and `extensible`, or none of them. The caller adds any `size_after`.
pub fn choose(family: &mut Family, dice: &mut Dice) -> Keys {
    let mut keys = Keys::default();
    if !dice.percent(35) {
        return keys;
    }
    if dice.percent(40) {
        keys.0.push(("flagpack", "extensible", String::new()));
        if dice.percent(60) {
            return keys;
        }
    }
    let width = if dice.percent(60) { dice.pick(&FIXED) } else { dice.pick(&VARYING) };
    family.may_overflow |= ["u8", "u16"].contains(&width);
    keys.0.push(("flagpack", "size", width.into()));
    if dice.percent(40) {
        let counts = if FIXED.contains(&width) { "all" } else { "rest" };
        keys.0.push(("flagpack", "size_counts", counts.into()));
    }
    keys
}

impl Keys {
    pub fn has_size(&self) -> bool {
        self.has_any(&["size", "extensible"])
    }

    /// Whether the size's own width depends on its value, which rules out `align`.
    pub fn has_varying_size(&self) -> bool {
        self.has_size() && self.value("size").is_none_or(|width| VARYING.contains(&width))
    }
}
