//! Compares and copies arrays of integers whole, which Godot does far faster than a script's loop.
//!
//! Only here does the plan get an `Operator::Compare` or a `New::Copy` of arrays. Floats are left
//! alone, since Godot does not compare them by their bits.

use flagpack::schema::Comparison::{self, Eq, Ne};

use crate::plan::{Constant, Expr, FunctionRole, Kind, New, Operator, Plan, Stmt, Ty};

pub fn handle_whole(plan: &mut Plan) {
    for id in 0..plan.functions.len() {
        let mut body = std::mem::take(&mut plan.functions[id].body);
        let is_validator = plan.functions[id].role == FunctionRole::Validate;
        rewrite_block(plan, &mut body, is_validator);
        plan.functions[id].body = compare_lists(&body).map_or(body, |only| vec![only]);
    }
}

fn rewrite_block(plan: &mut Plan, block: &mut Vec<Stmt>, is_validator: bool) {
    for stmt in block.iter_mut() {
        stmt.exprs_mut().into_iter().for_each(|expr| rewrite_expr(plan, expr));
        stmt.blocks_mut().into_iter().for_each(|inner| rewrite_block(plan, inner, is_validator));
        if let (Stmt::Repeat { body, .. }, true) = (stmt, is_validator) {
            trust_default_row(plan, body);
        }
    }
    for i in (1..block.len()).rev() {
        if let Some(copy) = copy_loop(&block[i - 1], &block[i]) {
            block.splice(i - 1..=i, [copy]);
        }
    }
}

fn holds_integers(array: &Ty) -> bool {
    matches!(array, Ty::Array(it, _) | Ty::List(it) if matches!(**it, Ty::Int(_) | Ty::Bool))
}

/// The array, if `expr` is its element at `wanted`.
fn array_of<'a>(expr: &'a Expr, wanted: &Kind) -> Option<&'a Expr> {
    let Kind::Index { items, index } = &expr.kind else { return None };
    (index.kind == *wanted && holds_integers(&items.ty)).then_some(items)
}

fn sides(expr: &Expr, wanted: Comparison) -> Option<(&Expr, &Expr)> {
    let Kind::Operator(Operator::Compare { left, op, right }) = &expr.kind else { return None };
    (*op == wanted).then_some((left, right))
}

/// A named constant for an array of literals.
fn constant(plan: &mut Plan, ty: &Ty, items: Vec<Expr>) -> Expr {
    let value = Expr::construct(ty.clone(), New::Items(items));
    let id = plan.constants.iter().position(|it| it.value == value).unwrap_or_else(|| {
        plan.constants.push(Constant { name: "usual elements".to_owned(), value });
        plan.constants.len() - 1
    });
    Expr::new(ty.clone(), Kind::Constant(id))
}

/// Turns `a[0] != b[0] or a[1] != b[1]` into `a != b`, and likewise for `==`.
fn rewrite_expr(plan: &mut Plan, expr: &mut Expr) {
    expr.operands_mut().into_iter().for_each(|operand| rewrite_expr(plan, operand));
    let op = if matches!(expr.kind, Kind::Operator(Operator::And(_))) { Eq } else { Ne };
    let Kind::Operator(Operator::And(terms) | Operator::Or(terms)) = &mut expr.kind else { return };
    for start in (0..terms.len()).rev() {
        if let Some((len, whole)) = whole_comparison(plan, &terms[start..], op) {
            terms.splice(start..start + len, [whole]);
        }
    }
    if terms.len() == 1 {
        *expr = terms.remove(0);
    }
}

/// If `terms` start by comparing every element of an array: how many do, and what they amount to.
fn whole_comparison(plan: &mut Plan, terms: &[Expr], op: Comparison) -> Option<(usize, Expr)> {
    let at = |i| Expr::size(i).kind;
    let (left, right) = sides(&terms[0], op)?;
    let (array, other) = (array_of(left, &at(0))?, array_of(right, &at(0)));
    let Ty::Array(_, len @ 2..) = array.ty else { return None };
    let mut rights = Vec::new();
    for (i, term) in terms.get(..len)?.iter().enumerate() {
        let (left, right) = sides(term, op)?;
        let is_next = match other {
            Some(_) => array_of(right, &at(i)) == other,
            None => matches!(right.kind, Kind::Int { .. }),
        };
        rights.push((is_next && array_of(left, &at(i)) == Some(array)).then(|| right.clone())?);
    }
    let other = match other {
        Some(other) if other.ty != array.ty => return None,
        Some(other) => other.clone(),
        None => constant(plan, &array.ty, rights),
    };
    Some((len, array.clone().compare(op, other)))
}

/// `return a != b`, for a function that looks for a difference between two lists of one length.
fn compare_lists(function: &[Stmt]) -> Option<Stmt> {
    let [Stmt::Repeat { index, body, .. }, Stmt::Return(none)] = function else { return None };
    let [Stmt::If { condition, then, otherwise }] = &body[..] else { return None };
    let ((left, right), at) = (sides(condition, Ne)?, Kind::Local(*index));
    let (a, b) = (array_of(left, &at)?, array_of(right, &at)?);
    (none.is(false) && then[..] == [Stmt::Return(Expr::bool(true))] && otherwise.is_empty())
        .then(|| Stmt::Return(a.clone().compare(Ne, b.clone())))
}

/// One statement for a new array and the loop that fills it from another.
fn copy_loop(first: &Stmt, second: &Stmt) -> Option<Stmt> {
    let Stmt::Repeat { index, count, body } = second else { return None };
    let [Stmt::Set { target, value }] = &body[..] else { return None };
    let at = Kind::Local(*index);
    let (to, from) = (array_of(target, &at)?, array_of(value, &at)?);
    let is_filled = matches!(first, Stmt::Let { local, .. } if to.kind == Kind::Local(*local))
        || matches!(first, Stmt::Set { target, .. } if target == to);
    let mut copy = first.clone();
    let blank = copy.exprs_mut().pop()?;
    let is_blank = matches!(blank.kind, Kind::New(New::Blank { .. }));
    blank.kind = Kind::New(New::Copy(from.clone().into()));
    (is_blank && is_filled && *count == from.len()).then_some(copy)
}

/// Checks a row of a member only if it differs from the absent one, which most rows do not.
fn trust_default_row(plan: &mut Plan, checks: &mut Vec<Stmt>) -> Option<()> {
    let Some(Stmt::Validate(row, _)) = checks.first() else { return None };
    let Kind::Index { items: rows, .. } = &row.kind else { return None };
    let Kind::Member { record, case, index } = &rows.kind else { return None };
    let absent = plan.types[record.ty.id()].cases[*case].members[*index].absent.as_ref()?;
    let Kind::New(New::Fill { element: absent, .. }) = &absent.kind else { return None };
    let Kind::New(New::Fill { element, len: len @ ..=16 }) = &absent.kind else { return None };
    let items = holds_integers(&row.ty).then(|| vec![(**element).clone(); *len])?;
    let condition = row.clone().compare(Ne, constant(plan, &row.ty, items));
    *checks = vec![Stmt::If { condition, then: std::mem::take(checks), otherwise: Vec::new() }];
    Some(())
}
