//! Refusing the declarations that call for a value which GDScript cannot hold.

use flagpack::schema::{Body, Role};

use crate::Error;
use crate::plan::{Expr, Kind, Plan, Step};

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
                if fills_word(plan, id, i, index) {
                    return Err(Error::new(here, "its 64 bits are too wide for GDScript"));
                }
                member.absent.iter().try_for_each(|absent| check(plan, absent, &here))?;
            }
        }
    }
    plan.constants.iter().try_for_each(|constant| check(plan, &constant.value, &plan.name))?;
    plan.functions.iter().try_for_each(|function| {
        let subject = function.subject.map_or(&plan.name, |id| &plan.types[id].name);
        check_steps(plan, &function.body, subject)
    })
}

/// The Rust name of a variant, or of a member.
fn place(plan: &Plan, id: usize, case: usize, member: Option<usize>) -> String {
    let (def, case) = (&plan.types[id], &plan.types[id].cases[case]);
    let name = def.definition.map_or(&def.name[..], |definition| definition.name);
    let parts =
        [Some(name), def.is_enum.then_some(case.name), member.map(|i| case.members[i].name)];
    parts.into_iter().flatten().collect::<Vec<_>>().join(".")
}

/// Whether the member is an integer that takes all of a 64-bit word.
fn fills_word(plan: &Plan, id: usize, case: usize, index: usize) -> bool {
    let field = match plan.types[id].definition.map(|definition| &definition.body) {
        Some(Body::Struct(record)) => &record.fields[index],
        Some(Body::Enum(_, variants)) => &variants[case].record.fields[index],
        None => return false,
    };
    matches!(field.role, Role::InWord) && field.bits.len() == 64
}

fn check_steps(plan: &Plan, steps: &[Step], here: &str) -> Result<(), Error> {
    steps.iter().try_for_each(|step| {
        step.exprs().into_iter().try_for_each(|expr| check(plan, expr, here))?;
        step.blocks().into_iter().try_for_each(|block| check_steps(plan, block, here))
    })
}

/// Checks the literals in `expr`. One is blamed on the member that it fills or is compared with.
fn check(plan: &Plan, expr: &Expr, here: &str) -> Result<(), Error> {
    let what = match &expr.kind {
        &Kind::Int(false, number) if number >> 63 != 0 => number.to_string(),
        Kind::Text(text) if text.contains('\0') => "a NUL in a string".to_owned(),
        _ => {
            let beside = expr.args.first().and_then(|arg| member_in(plan, arg));
            return expr.args.iter().enumerate().try_for_each(|(i, arg)| match expr.kind {
                Kind::Record(case) => check(plan, arg, &place(plan, expr.ty.id(), case, Some(i))),
                _ => check(plan, arg, beside.as_deref().unwrap_or(here)),
            });
        }
    };
    Err(Error::new(here, format!("GDScript cannot hold {what}, which its declaration calls for")))
}

fn member_in(plan: &Plan, expr: &Expr) -> Option<String> {
    match expr.kind {
        Kind::Member(case, index) => Some(place(plan, expr.args[0].ty.id(), case, Some(index))),
        Kind::Index | Kind::Contents => member_in(plan, &expr.args[0]),
        _ => None,
    }
}
