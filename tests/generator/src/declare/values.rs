//! The source code that makes seeded values of a declaration, all of them fit to encode.
//!
//! `roll` changes each field within its own limits. `mend` then restores the rules that span a
//! whole value or several fields. In each statement `d` is the `Dice`, and `v` is a `&mut` value.

use super::declaration::Declaration;
use super::field::Field;
use super::record::Record;
use super::types::{Int, Type};

/// The impls of `Default` and `Roll` for the type spelled `name`.
pub fn impls(it: &Declaration, name: &str) -> String {
    let [mut choices, mut rolls, mut mends] = [const { String::new() }; 3];
    let mut blanks = Vec::new();
    for (i, record) in it.records.iter().enumerate() {
        let path = if it.is_enum { format!("Self::V{i}") } else { "Self".into() };
        let braces = |value: &dyn Fn(usize, &Field) -> String| {
            let fields = record.fields.iter().enumerate();
            let fields =
                fields.map(|(i, field)| format!("{}{i}: {}", record.prefix, value(i, field)));
            format!("{path} {{ {} }}", fields.collect::<Vec<_>>().join(", "))
        };
        let pattern = braces(&|i, _| format!("v{i}"));
        blanks.push(braces(&|_, field| {
            if field.starts_at_one { "1" } else { "Default::default()" }.into()
        }));
        choices += &format!("{i} => {},\n", blanks[i]);
        let statements: String = record.fields.iter().enumerate().map(roll_field).collect();
        rolls += &format!("{pattern} => {{\n{statements}}}\n");
        mends += &format!("{pattern} => {{\n{}}}\n", mend(record));
    }
    let forever = name.replace("'a", "'static");
    let (count, blank) = (blanks.len(), &blanks[0]);
    let choose = match it.is_enum {
        true => {
            format!("d.set(self, |d| match d.below({count}) {{\n{choices}_ => unreachable!() }});")
        }
        false => String::new(),
    };
    format!(
        "impl<'a> {name} {{ fn mend(&mut self, d: &mut Dice) {{ match self {{\n{mends}}} }} }}\n\
         impl<'a> Default for {name} {{ fn default() -> Self {{\n\
         let mut value = {blank};\nvalue.mend(&mut Dice::exact(0));\nvalue }} }}\n\
         impl Roll for {forever} {{ fn roll(&mut self, d: &mut Dice) {{\n\
         {choose}\nmatch self {{\n{rolls}}}\nself.mend(d); }} }}\n"
    )
}

/// Runs `statement` with the place `place` as `v`.
fn on(place: &str, statement: &str) -> String {
    format!("{{ let v = &mut {place}; {statement} }}")
}

fn roll_field((i, field): (usize, &Field)) -> String {
    let statement = match &field.ty {
        Type::Int(_) if field.is_operand => "d.within(v, 0..=3);".into(),
        ty if field.is_in_word && ty.int().is_some() => {
            format!("d.within(v, 0..={});", (1u32 << field.bit_count) - 1)
        }
        ty if field.keys.has("skip") => {
            format!("if d.loses() {{ {} }}", roll(ty, field))
        }
        ty => roll(ty, field),
    };
    let statement = on(&format!("*v{i}"), &statement);
    match &field.context {
        Some(number) => format!("with_context({number}, || {statement});\n"),
        None => statement + "\n",
    }
}

fn roll(ty: &Type, field: &Field) -> String {
    let is_nul = field.keys.value("len") == Some("nul");
    match ty {
        Type::Int(_) if field.width.is_none() => "v.roll(d);".into(),
        Type::Int(int) | Type::Size(int) => {
            let ((min, max), (least, most)) = (int.range(), field.width.unwrap_or(*int).range());
            let most = most - i128::from(field.keys.has("offset"));
            format!("d.within(v, {}..={});", min.max(least), max.min(most))
        }
        Type::Float(bits) => field.step.map_or("v.roll(d);".into(), |step| {
            // Within this many steps, the float holds each one apart from the next.
            let exact = if *bits == 32 { 1 << 21 } else { 1 << 50 };
            let (min, max) = field.width.unwrap_or(Int::signed(64)).range();
            let steps = format!("{}..={}", min.max(-exact), max.min(exact));
            let mut statement = format!("d.scaled(v, {step:?}, {steps});");
            let can_turn = field.keys.has("wrap") && !field.is_finer_than_float();
            if can_turn && (field.keys.has("lossy") || field.make_lossless.is_none()) {
                statement += " if d.loses() { *v *= -3.0; }";
            }
            statement
        }),
        Type::Converted => "v.0.roll(d);".into(),
        Type::Map(_, value) => format!("d.map(v, |d, v| {{ {} }});", roll(value, field)),
        Type::Newtype(inner) => on("v.0", &roll(inner, field)),
        Type::Bool | Type::Opaque(_) | Type::Derived(_) => "v.roll(d);".into(),
        Type::Nothing(_) => String::new(),
        Type::Text(_) => "roll_text(d, v);".into(),
        Type::Bytes(_) => {
            format!("roll_bytes(d, v, {});", u8::from(is_nul || field.padded_len().is_some()))
        }
        Type::Vector(..) if field.keys.has("smallest_three") => {
            "d.one_of(v, &[glam::Quat::IDENTITY, glam::Quat::from_xyzw(0.0, 1.0, 0.0, 0.0)]);"
                .into()
        }
        Type::Vector(_, len, component) => {
            let names = &["v.x", "v.y", "v.z", "v.w"][..*len];
            names.iter().map(|name| on(name, &roll(component, field))).collect()
        }
        Type::Flags => "d.set(v, |d| Sides::from_bits_retain(d.below(8) as u8));".into(),
        Type::HandWritten => "d.within(&mut v.0, 0..=99);".into(),
        Type::Foreign => "d.set(v, |d| Duration::from_millis(d.value::<u16>().into()));".into(),
        Type::Option(inner) => {
            let statement = format!("d.option(v, |d, v| {{ {} }});", roll(inner, field));
            let Some(none) = field.keys.value("none") else { return statement };
            let step = field.step.unwrap_or(1.0);
            format!("{statement} v.take_if(|v| (*v as f64 / {step:?} - {none}.0).abs() < 0.9);")
        }
        Type::Boxed(inner) => on("**v", &roll(inner, field)),
        Type::Vec(inner) => {
            let no_zero = if is_nul { " if *v == 0 { *v = 1; }" } else { "" };
            format!("d.list(v, |d, v| {{ {}{no_zero} }});", roll(inner, field))
        }
        Type::Array(inner, _) => format!("for v in v.iter_mut() {{ {} }}", roll(inner, field)),
        Type::Tuple(members) => {
            let members = members.iter().enumerate();
            members.map(|(i, member)| on(&format!("v.{i}"), &roll(member, field))).collect()
        }
    }
}

/// Runs `statement` on each innermost element of an array, or else on the value itself.
fn each_leaf(ty: &Type, statement: &str) -> String {
    match ty {
        Type::Array(inner, _) => {
            format!("for v in v.iter_mut() {{ {} }}", each_leaf(inner, statement))
        }
        _ => statement.into(),
    }
}

/// Runs `statement` on each outermost string or list.
fn each_list(ty: &Type, statement: &str) -> String {
    match ty {
        Type::Array(inner, _) => {
            format!("for v in v.iter_mut() {{ {} }}", each_list(inner, statement))
        }
        Type::Option(inner) => format!("if let Some(v) = v {{ {} }}", each_list(inner, statement)),
        Type::Boxed(inner) => on("**v", &each_list(inner, statement)),
        Type::Newtype(inner) => on("v.0", &each_list(inner, statement)),
        Type::Tuple(members) => {
            let members = members.iter().enumerate();
            members.map(|(i, ty)| on(&format!("v.{i}"), &each_list(ty, statement))).collect()
        }
        _ => statement.into(),
    }
}

fn mend(record: &Record) -> String {
    let mut statements = Vec::new();
    let fields = || record.fields.iter().enumerate();
    for (i, field) in fields() {
        let place = format!("*v{i}");
        if let (Some(holds), Type::Option(_)) = (&field.condition, &field.ty) {
            statements.push(format!("if {holds} {{ v{i}.get_or_insert_default(); }}"));
        }
        if field.is_trailing && i > 0 && record.fields[i - 1].is_trailing {
            statements.push(format!("if v{}.is_none() {{ {place} = None; }}", i - 1));
        }
        if let Some(max) = field
            .keys
            .value("max")
            .or(field.padded_len())
            .filter(|_| field.all_outermost(Type::is_list))
        {
            let cut = format!("if v.len() > {max} {{ v.fit({max}); }}");
            statements.push(on(&place, &each_list(&field.ty, &cut)));
        }
        if let Some(statement) = &field.make_lossless {
            let when = if field.keys.has("lossy") { "if !d.loses() " } else { "" };
            statements.push(format!("{when}{}", on(&place, &each_leaf(&field.ty, statement))));
        }
    }
    for first in 0..record.fields.len() {
        let group: Vec<_> = fields().filter(|(_, it)| it.shares_with == Some(first)).collect();
        statements.extend(mend_shared(&group));
    }
    for (i, field) in fields().filter(|(_, field)| !field.factors.is_empty()) {
        let factors: Vec<_> = field.factors.iter().map(|i| format!("*v{i} as usize")).collect();
        let fit = format!("v.fit({});", factors.join(" * "));
        statements.push(on(&format!("*v{i}"), &each_list(&field.ty, &fit)));
    }
    for (i, field) in fields() {
        let holds = field.condition.iter();
        statements.extend(holds.map(|holds| format!("if !({holds}) {}", make_absent(i, field))));
    }
    statements.into_iter().map(|statement| statement + "\n").collect()
}

/// A `false` or a `None` cannot be sent under a set bit, so it makes its whole group absent.
fn mend_shared(group: &[(usize, &Field)]) -> Option<String> {
    let is_off = group.iter().filter_map(|(i, field)| match field.ty {
        Type::Bool => Some(format!("!*v{i}")),
        Type::Option(_) => Some(format!("v{i}.is_none()")),
        _ => None,
    });
    let is_off = is_off.reduce(|left, right| format!("{left} || {right}"))?;
    let mut clear = String::new();
    for (i, field) in group {
        clear += &make_absent(*i, field);
        clear.extend(field.factors.iter().map(|factor| format!(" *v{factor} = 0;")));
    }
    Some(format!("if {is_off} {{ {clear} }}"))
}

/// Gives the field at `index` the value that it has when it is not sent.
fn make_absent(index: usize, field: &Field) -> String {
    let absent = match (&field.absent, field.ty.leaf()) {
        (Some(text), Type::Text(_)) => format!("{text}.into()"),
        (Some(absent), _) => absent.clone(),
        (None, _) => "Default::default()".into(),
    };
    on(&format!("*v{index}"), &each_leaf(&field.ty, &format!("*v = {absent};")))
}
