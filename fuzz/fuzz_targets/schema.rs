//! Any text as a schema file, and a real schema file with parts of it replaced.

#![no_main]

use std::sync::LazyLock;

use flagpack::Encode;
use flagpack_export::{Export, Lang};
use flagpack_fuzz::for_all_types;
use serde_json::{Value, json};

/// An export of one type, and its own schema file.
struct Subject {
    export: Export,
    file: Value,
    /// The JSON pointer of each part of the file.
    places: Vec<String>,
}

fn subject<T: Encode>() -> Option<Subject> {
    let export = Export::new("Fuzzed").add::<T>();
    let text = export.generate(Lang::Json).ok()?;
    let changes = export.changes_since(&text).unwrap();
    assert!(changes.reads_old() && changes.read_by_old(), "{changes}");
    let (file, mut places) = (serde_json::from_str(&text).unwrap(), Vec::new());
    add_places(&file, String::new(), &mut places);
    Some(Subject { export, file, places })
}

static SUBJECTS: LazyLock<Vec<Option<Subject>>> = LazyLock::new(|| {
    for_all_types!(subject as fn() -> Option<Subject>).into_iter().map(|make| make()).collect()
});

fn add_places(part: &Value, place: String, places: &mut Vec<String>) {
    for (key, member) in part.as_object().into_iter().flatten() {
        add_places(member, format!("{place}/{key}"), places);
    }
    for (index, element) in part.as_array().into_iter().flatten().enumerate() {
        add_places(element, format!("{place}/{index}"), places);
    }
    places.push(place);
}

/// The subject's file after an edit for each five bytes: a place, an operation and its argument.
/// Few mutations of the text itself would get past the JSON parser.
fn edited(Subject { file, places, .. }: &Subject, edits: &[u8]) -> String {
    let mut result = file.clone();
    for edit in edits.chunks_exact(5).take(8) {
        let [target, argument] = [0, 3].map(|at| u16::from_le_bytes([edit[at], edit[at + 1]]));
        let place = |index: u16| &places[usize::from(index) % places.len()];
        let Some(part) = result.pointer_mut(place(target)) else { continue };
        let index = |len: usize| usize::from(argument) % len.max(1);
        match (edit[2] % 6, part) {
            (0, Value::Array(elements)) if !elements.is_empty() => {
                drop(elements.remove(index(elements.len())))
            }
            (0, Value::Object(members)) => {
                let key = members.keys().nth(index(members.len())).cloned();
                members.remove(&key.unwrap_or_default());
            }
            (1, Value::Array(elements)) => {
                elements.extend(elements.get(index(elements.len())).cloned())
            }
            (1, Value::Bool(truth)) => *truth = !*truth,
            (2, part) => *part = json!(argument as i8),
            (3, part) => *part = json!(u64::MAX >> index(64)),
            (4, part) => *part = json!(i64::MIN >> index(64)),
            // A part of any type's file, so that kinds of type meet which never would.
            (_, part) => {
                let other = SUBJECTS[usize::from(edit[2] / 6) % SUBJECTS.len()].as_ref();
                let copy = other.and_then(|it| it.file.pointer(&it.places[index(it.places.len())]));
                *part = copy.or(file.pointer(place(argument))).cloned().unwrap_or_default();
            }
        }
    }
    result.to_string()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let &[ty, mode, _, ref bytes @ ..] = input else { return };
    let Some(subject) = &SUBJECTS[usize::from(ty) % SUBJECTS.len()] else { return };
    let text = match mode {
        0 => String::from_utf8_lossy(bytes).into_owned(),
        _ => edited(subject, bytes),
    };
    match subject.export.changes_since(&text) {
        Ok(changes) => {
            let is_safe = changes.reads_old() && changes.read_by_old();
            assert!(!changes.to_string().is_empty() || is_safe);
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
