//! Refuses declarations whose tags, bits or constants GDScript cannot represent.

use flagpack::schema::registry::{Field, Role};

use crate::Error;
use crate::plan::{Expr, Kind, New, Plan, Ty};

/// Fails on the first field or variant whose constants or bits cannot be held.
pub fn unholdable(plan: &Plan) -> Result<(), Error> {
    for (id, def) in plan.types.iter().enumerate() {
        for (i, case) in def.cases.iter().enumerate() {
            if case.tag > i64::MAX.into() {
                let reason = format!("GDScript cannot hold its tag, {}", case.tag);
                return Err(Error::new(place(plan, id, i, None), reason));
            }
            for (index, member) in case.members.iter().enumerate() {
                let here = place(plan, id, i, Some(index));
                if def.definition.as_ref().is_some_and(|it| fills_word(&it.record(i).fields[index]))
                {
                    return Err(Error::new(here, "its 64 bits are too wide for GDScript"));
                }
                for constant in member.threshold.iter().chain(&member.absent) {
                    check(plan, constant, &here)?;
                }
            }
        }
    }
    // The remaining constants are the `Default`s of states, and of nested deltas' new elements.
    let check = |value: &Expr| check(plan, value, &plan.name);
    let mut states = plan.roots.iter().filter_map(|root| root.state.as_ref());
    states.try_for_each(|state| check(&state.default))?;
    plan.constants.iter().try_for_each(|constant| check(&constant.value))
}

/// The Rust name of a variant, or of a member.
fn place(plan: &Plan, id: usize, case: usize, member: Option<usize>) -> String {
    let (def, case) = (&plan.types[id], &plan.types[id].cases[case]);
    let name = def.definition.as_ref().map_or(&def.name[..], |definition| definition.name);
    let parts =
        [Some(name), def.is_enum.then_some(case.name), member.map(|i| case.members[i].name)];
    parts.into_iter().flatten().collect::<Vec<_>>().join(".")
}

/// Whether the field takes all 64 bits of a flags word.
fn fills_word(field: &Field) -> bool {
    matches!(field.role, Role::InWord) && field.bits.len() == 64
}

/// Checks the literals in `value`. An error names the innermost member that holds the literal.
fn check(plan: &Plan, value: &Expr, here: &str) -> Result<(), Error> {
    if let Some(reason) = unheld(&value.kind) {
        return Err(Error::new(here, reason));
    }
    value.operands().into_iter().enumerate().try_for_each(|(i, part)| {
        match (&value.kind, &value.ty) {
            (Kind::New(New::Record { case, .. }), &Ty::Named(id))
                if plan.types[id].definition.is_some() =>
            {
                check(plan, part, &place(plan, id, *case, Some(i)))
            }
            _ => check(plan, part, here),
        }
    })
}

/// Why a literal cannot be held.
pub fn unheld(literal: &Kind) -> Option<String> {
    let what = if let Kind::Int { negative: false, magnitude } = literal {
        (magnitude >> 63 != 0).then(|| magnitude.to_string())?
    } else {
        matches!(literal, Kind::Text(text) if text.contains('\0'))
            .then(|| "a NUL in a string".to_owned())?
    };
    Some(format!("GDScript cannot hold {what}, which its declaration calls for"))
}

#[cfg(test)]
mod tests {
    use flagpack::FlagPack;

    use crate::{Export, Lang};

    /// Checks the error from exporting a type named `Packet`.
    macro_rules! refused {
        ($item:item, $message:literal) => {{
            #[derive(FlagPack)]
            $item
            let error = Export::new("Game").add::<Packet>().generate(Lang::GdScript).unwrap_err();
            let error = error.to_string();
            assert!(error.starts_with(concat!("cannot export ", $message)), "{error}");
        }};
    }

    #[test]
    fn what_cannot_be_held_is_named() {
        refused!(struct Packet(u8, i128);, "Packet.1: i128 is too wide for GDScript");
        refused!(struct Packet(#[flag(bits = 0..64)] u64);, "Packet.0: its 64 bits are too wide");
        refused!(
            struct Packet(#[flag(bit = 0, default = u64::MAX)] [u64; 2]);,
            "Packet.0: GDScript cannot hold 18446744073709551615"
        );
        refused!(
            struct Packet(#[flag(bit = 0, present_if = "> 9223372036854775808")] [u64; 9]);,
            "Packet.0: GDScript cannot hold 9223372036854775808"
        );
        refused!(
            struct Packet(#[flag(bit = 0, default = "a\0")] String);,
            "Packet.0: GDScript cannot hold a NUL"
        );
        refused!(
            #[repr(u64)]
            enum Packet {
                Low,
                High = 1 << 63,
            },
            "Packet.High: GDScript cannot hold its tag"
        );
    }

    #[test]
    fn the_default_of_a_nested_delta_is_checked() {
        #[derive(FlagPack)]
        #[flagpack(delta)]
        struct Item {
            id: u64,
        }

        impl Default for Item {
            fn default() -> Self {
                Self { id: u64::MAX }
            }
        }

        refused!(
            #[flagpack(delta)]
            struct Packet(#[flag(bit = 0, delta)] Vec<Item>);,
            "Item.id: GDScript cannot hold 18446744073709551615"
        );
    }
}
