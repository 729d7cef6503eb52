//! Chooses `present_if` and `default`, which must agree with each other and with the type.

use super::field_keys::Draft;
use super::types::Type;

pub fn present_if(it: &mut Draft<'_>) -> Option<String> {
    if !it.dice.percent(40) {
        return None;
    }
    let predicate = match it.field.ty.leaf().clone() {
        Type::Int(_) | Type::Size(_) | Type::Float(_) => comparison(it),
        Type::Vector(_, _, component) if component.int().is_some() => member(it, "y", 0),
        Type::Tuple(members) if members[0].int().is_some() => member(it, "0", 0),
        Type::Derived(derived) if derived.member.is_some() => {
            let (name, default) = derived.member.as_ref()?;
            member(it, name, *default)
        }
        _ => {
            let constant = constant(it)?;
            it.field.absent = Some(constant.clone());
            format!("!= {constant}")
        }
    };
    Some(format!("{predicate:?}"))
}

pub fn default(it: &mut Draft<'_>) -> Option<String> {
    if let Some(predicate) = it.field.keys.value("present_if") {
        let absent = it.field.absent.clone()?;
        let is_implied = predicate.starts_with("\"!=") || ["0", "0.0"].contains(&&absent[..]);
        return (!is_implied || it.dice.percent(30)).then_some(absent);
    }
    if it.field.reads_context || !it.dice.percent(25) {
        return None;
    }
    it.field.absent = match it.field.step.filter(|_| !it.field.keys.has("when")) {
        Some(step) if it.field.ty.leaf().is_float() && it.dice.percent(30) => {
            it.family.is_exact = false;
            Some(format!("{:?}", 1.2 * step))
        }
        _ => Some(constant(it)?),
    };
    it.field.absent.clone()
}

/// Compares a number with a constant. The default is the nearest number that fails.
fn comparison(it: &mut Draft<'_>) -> String {
    let (operator, to_default) =
        it.dice.pick(&[("!=", 0), (">", 0), (">", 0), ("<", 0), (">=", -1), ("<=", 1), ("==", 1)]);
    let steps = small_number(it);
    let (constant, default) = (literal(it, steps), literal(it, steps + to_default));
    it.field.make_lossless = match operator {
        "!=" => None,
        "==" => Some(format!("*v = if *v > {default} {{ {constant} }} else {{ {default} }};")),
        _ => Some(format!("if !(*v {operator} {constant}) {{ *v = {default}; }}")),
    };
    it.field.absent = Some(default);
    format!("{operator} {constant}")
}

/// Compares an integer member with the value that it has in the `Default`.
fn member(it: &mut Draft<'_>, name: &str, default: u8) -> String {
    let test = format!(".{name} {} {default}", it.dice.pick(&[">", "!="]));
    it.field.make_lossless = Some(format!("if !(v{test}) {{ *v = Default::default(); }}"));
    test
}

/// A value of the leaf, if it has any that an attribute can spell.
fn constant(it: &mut Draft<'_>) -> Option<String> {
    match it.field.ty.leaf() {
        Type::Int(_) | Type::Size(_) | Type::Float(_) => {
            let steps = small_number(it);
            Some(literal(it, steps))
        }
        Type::Text(_) => Some("\"ab\"".into()),
        Type::Derived(derived) => derived.constant.clone(),
        _ => None,
    }
}

/// A number that the field can hold and write, as it can the numbers on either side.
fn small_number(it: &mut Draft<'_>) -> i32 {
    let is_signed =
        [it.field.ty.leaf().int(), it.field.width].iter().flatten().all(|i| i.is_signed);
    it.dice.pick(if is_signed { &[-3, -1, 0, 0, 2] } else { &[1, 1, 2, 5, 100] })
}

fn literal(it: &Draft<'_>, steps: i32) -> String {
    if it.field.ty.leaf().is_float() {
        format!("{:?}", f64::from(steps) * it.field.step.unwrap_or(0.75))
    } else {
        steps.to_string()
    }
}
