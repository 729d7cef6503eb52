//! A struct or a variant, and the table of the `#[flagpack]` keys that describe its word.

use flagpack_test_kit::Dice;

use super::field::{Field, Keys};

#[derive(Default)]
pub struct Record {
    pub fields: Vec<Field>,
    pub keys: Keys,
    /// What comes before a field's index in its name: `f`, or nothing in a tuple.
    pub prefix: &'static str,
}

/// A record whose keys are being chosen, and its surroundings.
pub struct Draft<'a> {
    pub record: &'a mut Record,
    pub dice: &'a mut Dice,
    /// The keys of the enum, if the record is a variant.
    pub inherited: Option<&'a Keys>,
    pub may_be_big: bool,
    pub widest_word: usize,
    /// The bits of the word that nothing has claimed. It starts empty.
    pub free: Vec<usize>,
}

/// A key's name, whether it needs a word, and a function that returns its value or leaves it out.
type Key = (&'static str, bool, fn(&mut Draft<'_>) -> Option<String>);

/// Keys are chosen in this order.
const KEYS: &[Key] = &[
    ("endian", false, endian),
    ("magic", false, |it| magic(it.dice).filter(|_| it.effective("size_after").is_none())),
    ("size_after", false, size_after),
    ("flags", true, flags),
    ("extend", true, extend),
    ("always", true, |it| it.dice.percent(20).then(|| format!("[{}]", it.claim(usize::MAX)))),
    ("flags_after", true, flags_after),
];

/// How many bits `extend` and `always` can claim.
const SPARE_BITS: usize = 4;

impl Record {
    pub fn has_word(&self) -> bool {
        self.bit_count() > 0
    }

    fn bit_count(&self) -> usize {
        self.fields.iter().map(|field| field.bit_count).sum()
    }
}

impl Draft<'_> {
    /// Chooses the record's keys, and numbers the bits of its fields.
    pub fn finish(mut self) {
        let has_word = self.record.has_word();
        for (name, _, choose) in KEYS.iter().filter(|(_, needs_word, _)| has_word || !needs_word) {
            if let Some(value) = choose(&mut self) {
                self.record.keys.0.push(("flagpack", name, value));
            }
        }
        let mut spellings: Vec<String> = Vec::new();
        let mut next_bit = 0;
        for field in &mut self.record.fields {
            let bits: Vec<_> = self.free.drain(..field.bit_count).collect();
            let spelling = match (&bits[..], field.shares_with) {
                ([], Some(first)) => spellings[first].clone(),
                ([bit], _) if field.keys.has("bit") => bit.to_string(),
                ([first, .., last], _) if bits.iter().copied().eq(*first..=*last) => {
                    self.dice.pick(&[format!("{first}..={last}"), format!("{first}..{}", last + 1)])
                }
                _ => format!("{bits:?}"),
            };
            for key in field.keys.0.iter_mut().filter(|key| ["bit", "bits"].contains(&key.1)) {
                let is_implied = key.1 == "bit" && bits == [next_bit] && self.dice.percent(50);
                key.2 = if is_implied { String::new() } else { spelling.clone() };
                next_bit = bits.iter().max().map_or(usize::MAX, |highest| highest + 1);
            }
            spellings.push(spelling);
        }
    }

    /// The value of a key on the record, or else on its enum.
    fn effective(&self, name: &str) -> Option<&str> {
        self.record.keys.value(name).or(self.inherited.and_then(|keys| keys.value(name)))
    }

    /// Takes a free bit below `end`.
    fn claim(&mut self, end: usize) -> usize {
        let index = self.free.iter().position(|bit| *bit < end).expect("the word has spare bits");
        self.free.remove(index)
    }
}

pub fn magic(dice: &mut Dice) -> Option<String> {
    dice.percent(12).then(|| dice.pick(&[r#"b"M""#, r#"b"\x00\xff!""#]).into())
}

/// The bits in a word that `flags` describes, unless it is a varint.
fn fixed_bits(flags: &str) -> Option<usize> {
    flags.strip_prefix('u')?.parse().ok()
}

fn endian(it: &mut Draft<'_>) -> Option<String> {
    let is_chosen = it.may_be_big && (it.inherited.is_none() || it.dice.percent(30));
    is_chosen.then(|| it.dice.pick(&["big", "big", "little"]).into())
}

/// Also settles which bits there are, and the order in which they are claimed.
fn flags(it: &mut Draft<'_>) -> Option<String> {
    let needed = it.record.bit_count() + SPARE_BITS;
    let mut widths = vec![8, 16, 24, 32, 48, 64, 128];
    widths.retain(|width| (needed..=it.widest_word).contains(width));
    let any = it.dice.pick(&widths);
    let mut width = it.dice.pick(&[widths[0], any]);
    let inherited = it.effective("flags").and_then(fixed_bits);
    let flags = match (it.dice.below(10), inherited) {
        (0..=3, None) => None,
        (0..=5, Some(bits)) if needed <= bits => {
            width = bits;
            None
        }
        (4..=5, _) => Some("varint".into()),
        _ => Some(format!("u{width}")),
    };
    it.free = (0..width).collect();
    if it.effective("extensible").is_none() && it.dice.percent(60) {
        (1..width).for_each(|i| it.free.swap(i, it.dice.below(i + 1)));
    }
    flags
}

fn extend(it: &mut Draft<'_>) -> Option<String> {
    let bytes = fixed_bits(it.effective("flags")?)? / 8;
    if bytes == 1 || it.effective("endian") == Some("big") || !it.dice.percent(50) {
        return None;
    }
    let optional = 1 + it.dice.below((bytes - 1).min(SPARE_BITS - 1));
    let bits: Vec<_> = (bytes - optional..bytes).map(|byte| it.claim(byte * 8)).collect();
    Some(format!("{bits:?}"))
}

fn flags_after(it: &mut Draft<'_>) -> Option<String> {
    let fields = it.record.fields.iter();
    let leading = fields.take_while(|field| !field.keys.has_any(&["bit", "bits", "skip"])).count();
    let is_chosen = leading > 0 && it.dice.percent(50);
    is_chosen.then(|| format!("{}{}", it.record.prefix, it.dice.below(leading)))
}

fn size_after(it: &mut Draft<'_>) -> Option<String> {
    let fields = it.record.fields.iter();
    let leading = fields
        .take_while(|field| !field.keys.has("skip") && field.keys.value("len") != Some("rest"))
        .count();
    let is_chosen = it.record.keys.has_size() && leading > 0 && it.dice.percent(40);
    is_chosen.then(|| format!("{}{}", it.record.prefix, it.dice.below(leading)))
}
