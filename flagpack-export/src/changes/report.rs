//! The effects that a change can have, and the text of the report.

use std::fmt;

use super::Changes;
use crate::print::join;

/// What a change does to a reader, from the mildest to the worst.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Effect {
    None,
    /// The writer lacks the field, and the reader takes it to be absent.
    Absent,
    /// The reader lacks the field, and skips it.
    Skipped,
    /// The reader lacks the variant, and takes it as `other`.
    Other,
    /// Some values give an error, and the rest are read well.
    Refused,
    /// It is safe only if this holds, which no schema shows.
    Unless(String),
    /// Some values may be read as others, with no error.
    Misread,
}

impl Effect {
    pub fn is_safe(&self) -> bool {
        *self < Self::Refused
    }

    /// `self` if the change does harm, and otherwise no effect.
    pub fn when(self, does_harm: bool) -> Self {
        if does_harm { self } else { Self::None }
    }

    fn heading(&self) -> &'static str {
        match self {
            Self::Misread => "Breaks that may raise no error",
            Self::Unless(_) => "Breaks, unless you know more than the schema does",
            Self::Refused => "Breaks that raise an error",
            Self::None | Self::Absent | Self::Skipped | Self::Other => "Safe changes",
        }
    }

    fn describe(&self, reader: &str, data: &str) -> Option<String> {
        Some(match self {
            Self::None => return None,
            Self::Absent => format!("{reader} reads it as absent"),
            Self::Skipped => format!("{reader} skips it"),
            Self::Other => format!("{reader} reads it as its `other` variant"),
            Self::Refused => format!("{reader} may refuse {data}"),
            Self::Unless(condition) => format!("{reader} reads {data} only if {condition}"),
            Self::Misread => format!("{reader} may misread {data}"),
        })
    }
}

#[derive(Clone, Debug)]
pub struct Change {
    /// Its place and what changed there, such as `Tile.sound: added`.
    pub subject: String,
    /// For each `Direction`.
    pub effects: [Effect; 2],
}

impl Change {
    fn worst(&self) -> &Effect {
        (&self.effects[0]).max(&self.effects[1])
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [on_new, on_old] = &self.effects;
        let effects = [
            on_new.describe("this program", "old data"),
            on_old.describe("the old program", "new data"),
        ];
        match join(effects.iter().flatten(), "; ") {
            effects if effects.is_empty() => f.write_str(&self.subject),
            effects => write!(f, "{} ({effects})", self.subject),
        }
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = Vec::new();
        for example in
            [Effect::Misread, Effect::Unless(String::new()), Effect::Refused, Effect::None]
        {
            let heading = example.heading();
            let mut changes =
                self.changes.iter().filter(|it| it.worst().heading() == heading).peekable();
            lines.extend(changes.peek().map(|_| format!("{heading}:")));
            lines.extend(changes.map(|change| format!("  {change}")));
        }
        if lines.is_empty() {
            lines.push("No changes.".to_owned());
        }
        if !self.hand_written.is_empty() {
            lines.push(format!(
                "Not compared, since they are hand-written: {}",
                self.hand_written.join(", ")
            ));
        }
        f.write_str(&lines.join("\n"))
    }
}
