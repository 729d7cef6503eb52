//! Turning any text into an identifier in a language's case.

/// How the words of a name are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    /// `top_graphic`
    Snake,
    /// `TOP_GRAPHIC`
    Upper,
    /// `topGraphic`
    Camel,
    /// `TopGraphic`
    Pascal,
}

impl Case {
    /// The words of `name` in this case. If they do not start with a letter, `item` goes first.
    pub fn apply(self, name: &str) -> String {
        let mut words = words(name);
        if !words.first().is_some_and(|word| word.starts_with(char::is_alphabetic)) {
            words.insert(0, "item".to_owned());
        }
        match self {
            Self::Snake => words.join("_").to_lowercase(),
            Self::Upper => words.join("_").to_uppercase(),
            Self::Pascal => words.iter().map(|word| capitalised(word)).collect(),
            Self::Camel => {
                let rest = words[1..].iter().map(|word| capitalised(word));
                [words[0].to_lowercase()].into_iter().chain(rest).collect()
            }
        }
    }
}

fn capitalised(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

/// Splits at anything but a letter or a digit, and before the capital that starts a word.
fn words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for run in name.split(|c: char| !c.is_alphabetic() && !c.is_ascii_digit()) {
        let chars: Vec<_> = run.chars().collect();
        for (i, &c) in chars.iter().enumerate() {
            let ends_acronym = chars.get(i + 1).is_some_and(|next| next.is_lowercase());
            if i == 0 || c.is_uppercase() && (!chars[i - 1].is_uppercase() || ends_acronym) {
                words.push(String::new());
            }
            let word = words.last_mut().expect("the first letter starts a word");
            // C# does not allow a letter that needs two UTF-16 units in an identifier.
            match c.len_utf16() {
                1 => word.push(c),
                _ => word.push_str(&format!("u{:x}", u32::from(c))),
            }
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::Case::{Camel, Pascal, Snake, Upper};

    #[test]
    fn words_are_found_in_any_case() {
        let all = |name| [Snake, Upper, Camel, Pascal].map(|case| case.apply(name));
        assert_eq!(all("top_graphic"), ["top_graphic", "TOP_GRAPHIC", "topGraphic", "TopGraphic"]);
        assert_eq!(all("NPCKind2"), ["npc_kind2", "NPC_KIND2", "npcKind2", "NPCKind2"]);
        assert_eq!(all("0"), ["item_0", "ITEM_0", "item0", "Item0"]);
        assert_eq!(all("__"), ["item", "ITEM", "item", "Item"]);
        assert_eq!(all("my größe!"), ["my_größe", "MY_GRÖSSE", "myGröße", "MyGröße"]);
    }
}
