//! Small random changes to values. They ignore every key, so some give a value that does not encode.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Dice, Tree};

pub trait Sample {
    /// Changes one part.
    fn change(&mut self, dice: &mut Dice);

    fn tree(&self) -> Tree;
}

/// Changes one of the fields of a record.
pub fn change_one(dice: &mut Dice, fields: &mut [&mut dyn Sample]) {
    if !fields.is_empty() {
        fields[dice.below(fields.len())].change(dice);
    }
}

macro_rules! leaves {
    ($($ty:ty: $pick:expr,)*) => {$(
        impl Sample for $ty {
            fn change(&mut self, dice: &mut Dice) {
                *self = $pick(dice);
            }

            fn tree(&self) -> Tree {
                Tree::Leaf(format!("{self:?}"))
            }
        }
    )*};
}

/// Mostly one of the small numbers that keys name, and otherwise one near the end of a range.
fn number(dice: &mut Dice) -> i64 {
    match dice.below(4) {
        0 => {
            dice.pick(&[127, 128, 199, 200, 255, 256, -128, -129, 32_767, 65_535, 65_536, -1 << 31])
        }
        _ => dice.pick(&[0, 0, 1, 1, 2, 2, 3, 4, 5, 7, -1, -4]),
    }
}

leaves! {
    u8: |dice| number(dice) as u8,
    u16: |dice| number(dice) as u16,
    u32: |dice| number(dice) as u32,
    i8: |dice| number(dice) as i8,
    i16: |dice| number(dice) as i16,
    i32: |dice| number(dice) as i32,
    f32: |dice| number(dice) as f32 / 4.0,
    f64: |dice| number(dice) as f64 / 4.0,
    bool: |dice: &mut Dice| dice.percent(50),
    String: |dice: &mut Dice| dice.pick(&["a", "b"]).repeat(dice.pick(&[0, 1, 2, 3, 4, 6, 130, 220])),
}

impl<T: Sample> Sample for Box<T> {
    fn change(&mut self, dice: &mut Dice) {
        T::change(self, dice);
    }

    fn tree(&self) -> Tree {
        T::tree(self)
    }
}

impl<T: Sample + Default> Sample for Option<T> {
    fn change(&mut self, dice: &mut Dice) {
        if dice.percent(25) { *self = None } else { self.get_or_insert_default().change(dice) }
    }

    fn tree(&self) -> Tree {
        Tree::List(self.iter().map(T::tree).collect())
    }
}

impl<T: Sample> Sample for [T; 2] {
    fn change(&mut self, dice: &mut Dice) {
        self[dice.below(2)].change(dice);
    }

    fn tree(&self) -> Tree {
        Tree::List(self.iter().map(T::tree).collect())
    }
}

impl<T: Sample + Default> Sample for Vec<T> {
    fn change(&mut self, dice: &mut Dice) {
        if self.is_empty() || dice.percent(30) {
            self.resize_with(dice.below(5), T::default);
        }
        let index = dice.below(self.len().max(1));
        self.get_mut(index).into_iter().for_each(|element| element.change(dice));
    }

    fn tree(&self) -> Tree {
        Tree::List(self.iter().map(T::tree).collect())
    }
}

impl<T: Sample + Default> Sample for BTreeMap<u8, T> {
    fn change(&mut self, dice: &mut Dice) {
        let key = dice.pick(&[0, 1, 5, 20]);
        if dice.percent(25) {
            drop(self.remove(&key))
        } else {
            self.entry(key).or_default().change(dice)
        }
    }

    fn tree(&self) -> Tree {
        Tree::Unordered(
            self.iter().map(|(key, value)| Tree::List(vec![key.tree(), value.tree()])).collect(),
        )
    }
}

/// A new element is a near copy of another, so that many differ in one field alone.
impl<T: Sample + Default + Clone + Ord> Sample for BTreeSet<T> {
    fn change(&mut self, dice: &mut Dice) {
        let mut element = self.iter().nth(dice.below(self.len() + 1)).cloned().unwrap_or_default();
        if self.len() > 3 || dice.percent(25) {
            self.remove(&element);
        }
        if dice.percent(75) {
            element.change(dice);
            self.insert(element);
        }
    }

    fn tree(&self) -> Tree {
        Tree::Unordered(self.iter().map(T::tree).collect())
    }
}
