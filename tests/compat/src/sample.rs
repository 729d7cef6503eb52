//! The values that are recorded. Any change here would change them, so this file is frozen too.

const SAMPLES: u64 = 12;

pub trait Sample {
    fn sample(picker: &mut Picker) -> Self;
}

/// Sample 0 takes the first of each choice, sample 1 the last, and the others a seeded mixture.
pub fn samples<T: Sample>() -> Vec<T> {
    (0..SAMPLES).map(|index| T::sample(&mut Picker { index, state: index })).collect()
}

pub struct Picker {
    index: u64,
    state: u64,
}

impl Picker {
    pub fn pick<T>(&mut self, mut choices: Vec<T>) -> T {
        choices.swap_remove(self.below(choices.len()))
    }

    pub fn any<T: Sample>(&mut self) -> T {
        T::sample(self)
    }

    fn below(&mut self, end: usize) -> usize {
        // Knuth's linear congruential generator from MMIX. Its high bits are the random ones.
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        match self.index {
            0 => 0,
            1 => end - 1,
            _ => (self.state >> 33) as usize % end,
        }
    }
}

/// Declares a struct, and after each field's `=` the values that its samples choose from. They may
/// call the picker, under the name that is given first.
macro_rules! sampled {
    ($picker:ident; $(
        $(#[$attribute:meta])*
        struct $name:ident {
            $($(#[$key:meta])* $field:ident: $ty:ty = [$($choice:expr),+ $(,)?],)*
        }
    )*) => {$(
        #[derive(flagpack::FlagPack, Clone, Debug, Default)]
        $(#[$attribute])*
        pub struct $name {
            $($(#[$key])* pub $field: $ty,)*
        }

        impl $crate::sample::Sample for $name {
            fn sample($picker: &mut $crate::sample::Picker) -> Self {
                Self {$(
                    $field: {
                        let choices: Vec<$ty> = vec![$($choice),+];
                        $picker.pick(choices)
                    },
                )*}
            }
        }
    )*};
}

/// Gives any other type the values that its samples choose from.
macro_rules! choices {
    ($picker:ident; $($ty:ty = [$($choice:expr),+ $(,)?];)*) => {$(
        impl $crate::sample::Sample for $ty {
            fn sample($picker: &mut $crate::sample::Picker) -> Self {
                let choices: Vec<$ty> = vec![$($choice),+];
                $picker.pick(choices)
            }
        }
    )*};
}

pub(crate) use {choices, sampled};
