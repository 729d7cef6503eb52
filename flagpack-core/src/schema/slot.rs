//! The part of a field's schema that follows from its slot alone.

use super::{KeyTargets, KeyedShape, Len, Outermost, Role, Shape, Size, order};

/// A field's type, its `#[wire]` keys and the meaning of its bits.
///
/// rustc evaluates constants slowly, but only once for each type. So all fields with the same slot
/// share one of these, and it holds the answers that the checks need.
#[derive(Debug)]
pub struct SlotShape {
    /// The type and its `#[wire]` keys.
    pub keyed: KeyedShape,
    /// Which `#[wire]` keys have a meaning on the type.
    pub key_targets: KeyTargets,
    /// Whether the field is an array and `role` applies to each element, with a bit of its own.
    pub each: bool,
    /// What the bits mean.
    pub role: Role,
    /// The bytes outside the word, without any padding for `align`.
    pub size: Size,
    /// Whether its value can end in `len = rest`.
    pub(super) is_open: bool,
    /// Whether it could be part of a map's key.
    pub(super) is_key: bool,
    /// Whether `endian` changes its bytes.
    pub(super) has_byte_order: bool,
    /// Why the type cannot be written with these keys.
    pub(super) fault: Option<&'static str>,
}

impl SlotShape {
    /// Works out the other members from these.
    pub const fn new(keyed: KeyedShape, key_targets: KeyTargets, each: bool, role: Role) -> Self {
        let (unit, count) = units(keyed, each);
        let size = role.size(payload_size(unit, &role)).times(count);
        let is_open = (key_targets.may_be_open() || keyed.keys.len.is_some()) && keyed.size().open;
        let is_key = keyed.is_key() && !role.is_lossy();
        let has_byte_order = order::has_byte_order(keyed, key_targets, &role);
        let fault = fault(keyed, key_targets, &role);
        Self { keyed, key_targets, each, role, size, is_open, is_key, has_byte_order, fault }
    }

    /// What `role` applies to: the field, or each of its elements.
    pub const fn unit(&self) -> KeyedShape {
        units(self.keyed, self.each).0
    }
}

/// What a role applies to, and how many of those there are.
const fn units(keyed: KeyedShape, each: bool) -> (KeyedShape, usize) {
    match keyed.outermost() {
        Outermost::Array(element, len) if each => (element, len),
        Outermost::Tuple(vector) if each => (keyed.with(vector.members[0].1), vector.members.len()),
        _ => (keyed, 1),
    }
}

/// The bytes that one unit takes when it is sent, without the part that its bits replace.
const fn payload_size(unit: KeyedShape, role: &Role) -> Size {
    match (role, unit.shape.bare()) {
        (Role::InWord, Shape::Derived(definition)) => definition.size(false),
        (Role::InWord, _) => Size::ZERO,
        (Role::Presence(_), _) | (Role::When(_), Shape::Option(..)) => unit.flagged_size(),
        _ => unit.size(),
    }
}

const fn fault(keyed: KeyedShape, key_targets: KeyTargets, role: &Role) -> Option<&'static str> {
    let has_width = keyed.keys.repr.is_some() || matches!(role, Role::InWord | Role::Tag);
    if key_targets.needs_as() && !has_width {
        return Some(
            "`usize` and `isize` have no width of their own; add `#[wire(as = u32)]` or another",
        );
    }
    let keys = keyed.resolved().keys;
    if matches!(keys.len, Some(Len::Padded(_))) && (keys.repr.is_some() || keyed.is_adjusted()) {
        return Some(
            "a `len` that is a number is for plain bytes; remove `as`, `offset` or `clamp`",
        );
    }
    key_targets.fault_of_map_key()
}
