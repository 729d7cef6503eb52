//! Which protocols the derive accepts. These rules are somewhat stricter than its own.

use super::{Declaration, Field, Leaf, Protocol, Record, Slot, Wrapper};

/// Each rule is a condition that must hold.
macro_rules! all {
    ($($rule:expr),* $(,)?) => { true $(&& $rule)* };
}

fn implies(condition: bool, consequence: bool) -> bool {
    !condition || consequence
}

impl Protocol {
    pub fn is_valid(&self) -> bool {
        let root = self.types.len() - 1;
        let is_used = |index: usize| {
            self.types[index + 1..]
                .iter()
                .flat_map(Declaration::fields)
                .any(|it| it.leaf == Leaf::Derived(index))
        };
        (0..=root).all(|index| self.is_valid_type(index))
            && (0..root).all(is_used)
            && !self.needs_context(root)
    }

    /// The earlier type that `field` of the type `index` holds.
    fn held(field: &Field, index: usize) -> Option<usize> {
        if let Leaf::Derived(held) = field.leaf { (held < index).then_some(held) } else { None }
    }

    fn needs_context(&self, index: usize) -> bool {
        self.types[index].fields().any(|field| {
            matches!(field.slot, Slot::When(None, _))
                || field.context.is_none()
                    && Self::held(field, index).is_some_and(|it| self.needs_context(it))
        })
    }

    /// Whether `field` may end in `len = rest`.
    fn is_open(&self, field: &Field, index: usize) -> bool {
        field.slot == Slot::Trailing
            || field.length.is_empty()
                && Self::held(field, index).is_some_and(|it| self.is_open_type(it))
    }

    fn is_open_type(&self, index: usize) -> bool {
        let it = &self.types[index];
        let mut unsized_records = it
            .records
            .iter()
            .filter(|record| it.size.is_empty() && record.size.is_empty() && !record.is_extensible);
        unsized_records.any(|record| record.fields.iter().any(|field| self.is_open(field, index)))
    }

    pub(super) fn can_be_key(&self, field: &Field, index: usize) -> bool {
        let is_exact = !field.rule.contains("lossy")
            && !field.number().is_some_and(|it| it.1.contains("clamp"));
        is_exact
            && match field.leaf {
                Leaf::Float(_) => false,
                Leaf::Derived(held) => {
                    held < index && self.types[held].fields().all(|it| self.can_be_key(it, held))
                }
                _ => true,
            }
    }

    fn is_valid_type(&self, index: usize) -> bool {
        let it = &self.types[index];
        let records = || it.records.iter().enumerate();
        let other = it.records.iter().find(|record| record.is_other);
        let has_bytes = |record: &Record| {
            !record.is_other
                && (!record.fields.is_empty()
                    || !record.magic.is_empty()
                    || !record.size.is_empty()
                    || record.is_extensible)
        };
        all![
            it.records.first().is_some_and(|first| !first.is_other),
            implies(!it.is_enum, it.records.len() == 1 && it.tag.is_empty() && it.size.is_empty()),
            // It could be the element of a list, which must take a byte.
            it.is_enum
                || it.fields().any(|field| !matches!(field.slot, Slot::When(..) | Slot::Trailing)),
            records().all(|(i, a)| it.records[..i]
                .iter()
                .all(|b| a.tag != b.tag && !(a.is_other && b.is_other))),
            other.is_none_or(|other| !it.size.is_empty()
                || other.fields.len() == 2
                || !it.records.iter().any(has_bytes)),
            it.size.is_empty()
                || it.records.iter().all(|record| record.size.is_empty() && !record.is_extensible),
            implies(
                it.size.contains("tag"),
                it.records.iter().all(|record| record.magic.is_empty())
            ),
            it.records.iter().all(|record| self.is_valid_record(record, index)),
        ]
    }

    fn is_valid_record(&self, record: &Record, index: usize) -> bool {
        let fields = &record.fields;
        let bits: Vec<_> = record.bits().collect();
        let sharing = |bit: u8| fields.iter().filter(move |it| it.slot == Slot::Shared(bit));
        let users = |bit: u8| bits.iter().filter(|it| **it == bit).count();
        let is_plain_word = record.extend.is_none() && record.always.is_none();
        let has_word_keys =
            !record.flags.is_empty() || !is_plain_word || record.has_word_after_first;
        let has_varying_size = record.is_extensible && record.size.is_empty()
            || [record.size, self.types[index].size].iter().any(|it| it.contains("varint"));
        let mut after_first_bit = fields.iter().skip_while(|it| it.bits().is_empty());
        let mut after_open = fields.iter().skip_while(|it| !self.is_open(it, index)).skip(1);
        let is_trailing_option = |it: &Field| {
            it.slot == Slot::Trailing
                && it.wrapper == Wrapper::Option
                && !matches!(it.leaf, Leaf::Derived(_))
        };
        all![
            fields.len() <= 6,
            bits.iter().all(|bit| users(*bit) == sharing(*bit).count().max(1)),
            bits.iter().all(|bit| sharing(*bit).count() != 1),
            bits.iter().all(|bit| sharing(*bit).all(|it| it.extra != "transient")),
            implies(has_word_keys, record.has_word()),
            implies(record.flags == "u8", bits.iter().all(|bit| *bit < 8)),
            record.extend.is_none_or(|bit| bit < 8 && record.flags == "u16"),
            implies(
                record.has_word_after_first,
                fields
                    .first()
                    .is_some_and(|it| it.slot == Slot::Always && !self.is_open(it, index))
            ),
            implies(
                record.is_extensible,
                is_plain_word
                    && bits.is_sorted_by(|a, b| a < b)
                    && after_first_bit.all(|it| !it.bits().is_empty())
                    && !fields.iter().any(|it| self.is_open(it, index))
            ),
            implies(fields.iter().any(|it| it.is_aligned), !has_varying_size),
            after_open.next().is_none()
                || fields.iter().skip_while(|it| !self.is_open(it, index)).all(is_trailing_option),
            fields.iter().enumerate().all(|(at, field)| self.is_valid_field(
                field,
                &fields[..at],
                index
            )),
        ]
    }

    /// Whether a condition or a context can name the field `id`.
    fn is_subject(&self, id: usize, earlier: &[Field]) -> bool {
        earlier.iter().any(|it| {
            let is_number = match it.leaf {
                Leaf::Int(_) | Leaf::Bool => true,
                Leaf::Derived(held) => self.types[held].is_enum && it.length.is_empty(),
                Leaf::Float(_) | Leaf::Text => false,
            };
            let is_known = matches!(
                (&it.slot, it.leaf),
                (Slot::Always | Slot::Bits(_), _) | (Slot::Bit(_), Leaf::Bool)
            );
            it.id == id && it.wrapper == Wrapper::Bare && is_number && is_known
        })
    }

    fn is_valid_field(&self, field: &Field, earlier: &[Field], index: usize) -> bool {
        use Wrapper::{Array, Bare, Boxed, List, Map, MaskedList, MaskedMap, Sentinel, Set};
        let Field { leaf, wrapper, slot, length, rule, extra, .. } = field;
        let held = if let Leaf::Derived(held) = leaf { Some(&self.types[*held]) } else { None };
        let (is_int, is_text) = (matches!(leaf, Leaf::Int(_)), *leaf == Leaf::Text);
        let is_single = matches!(wrapper, Bare | Boxed | Wrapper::Option);
        let is_list = matches!(wrapper, List | Map | Set);
        let has_presence = matches!(slot, Slot::Bit(_) | Slot::Shared(_))
            || matches!((slot, wrapper), (Slot::Bits(_), Array));
        let is_in_word = matches!((slot, wrapper), (Slot::Bits(_), Bare));
        let has_no_keys = field.number().is_none_or(|it| it.1.is_empty());
        let suits_slot = match slot {
            Slot::Always => true,
            Slot::Bit(_) | Slot::Shared(_) => !matches!(wrapper, Sentinel | MaskedList),
            Slot::Narrow(_) => field.is_bare_int() && field.number() == Some(("u16", "")),
            Slot::Bits(bits) if *wrapper == Array => bits.len() == 2,
            Slot::Bits(bits) => {
                is_in_word
                    && length.is_empty()
                    && match held {
                        Some(it) => {
                            it.is_enum
                                && it
                                    .records
                                    .iter()
                                    .all(|it| it.is_other || it.tag >> bits.len() == 0)
                        }
                        None => is_int && has_no_keys,
                    }
            }
            Slot::When(subject, _) => {
                subject.is_none_or(|id| self.is_subject(id, earlier))
                    && !matches!(wrapper, Sentinel | MaskedList)
            }
            Slot::Trailing => {
                length.is_empty()
                    && (*wrapper == List
                        || *wrapper == if is_text { Bare } else { Wrapper::Option })
            }
        };
        let suits_length = match *length {
            "" => true,
            "len = u8" if held.is_some() && *wrapper == Bare => true,
            "len = 6" | "len = nul" => is_text && is_single,
            _ if length.starts_with("until") => is_text && is_single || *wrapper == List,
            _ => is_text && is_single || is_list,
        };
        let suits_extra = match *extra {
            "" => true,
            "inverted" => matches!(slot, Slot::Bit(_)),
            _ if !self.types[index].has_delta
                || is_in_word
                || matches!(slot, Slot::Narrow(_) | Slot::Trailing) =>
            {
                false
            }
            "transient" => has_presence && *leaf != Leaf::Bool,
            "relative" => {
                matches!(wrapper, Bare | Array | Wrapper::Option) && (is_int || !has_no_keys)
            }
            _ => matches!(wrapper, Map | MaskedMap | Set) || held.is_some_and(|it| it.has_delta),
        };
        let suits_rule = match *rule {
            "" => true,
            _ if rule.contains(".first") => {
                has_presence
                    && *wrapper == Bare
                    && held.is_some_and(|it| {
                        !it.is_enum
                            && it.fields().any(|it| {
                                it.name == "first"
                                    && it.is_bare_int()
                                    && it.rule.is_empty()
                                    && !it.starts_at_one
                            })
                    })
            }
            _ => {
                is_int
                    && (*wrapper == MaskedList || has_presence && matches!(wrapper, Bare | Array))
            }
        };
        let is_open_inside = Self::held(field, index).is_some_and(|it| self.is_open_type(it));
        let is_recursive = *leaf == Leaf::Derived(index);
        all![
            suits_slot,
            suits_length,
            suits_extra,
            suits_rule,
            !matches!(leaf, Leaf::Derived(held) if *held > index),
            implies(is_recursive, matches!(wrapper, List | Map) && !self.is_open_type(index)),
            implies(is_open_inside, is_single && !is_in_word),
            implies(*wrapper == Sentinel, is_int),
            implies(*wrapper == Set, self.can_be_key(field, index)),
            implies(field.starts_at_one, field.is_bare_int()),
            implies(
                field.is_aligned,
                matches!(slot, Slot::Always | Slot::Bit(_)) && *leaf != Leaf::Bool
            ),
            field.context.is_none_or(|id| held.is_some() && self.is_subject(id, earlier)),
        ]
    }
}
