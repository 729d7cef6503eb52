//! Makes the work for each language's driver, and checks what the driver answered.
//!
//! `tests/engines/README.md` describes the files.

mod check;
mod exports;
pub mod seeded;
pub mod vector;

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use flagpack::Encode;
use flagpack_export::{Export, Lang};
use flagpack_test_kit::Roll;
use flagpack_workspace::examples;

use self::vector::{Unusual, Vector, Wire};

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

type Maker = fn() -> Outcome<Vec<Vector>>;

struct Language {
    /// Its folder in `tests/engines`.
    name: &'static str,
    lang: Lang,
    /// The name of its generated file.
    file: &'static str,
}

const LANGUAGES: [Language; 4] = [
    Language { name: "c", lang: Lang::C, file: "game.h" },
    Language { name: "csharp", lang: Lang::CSharp, file: "Game.cs" },
    Language { name: "gdscript", lang: Lang::GdScript, file: "game.gd" },
    Language { name: "typescript", lang: Lang::TypeScript, file: "game.ts" },
];

/// A type that the drivers are asked about.
pub struct Subject {
    name: &'static str,
    snake_name: &'static str,
    has_delta: bool,
    add: fn(Export) -> Export,
    vectors: Maker,
    /// The source code of a generated type, to show if it fails.
    declarations: &'static str,
}

impl Subject {
    pub fn new<T: Encode>(snake_name: &'static str, has_delta: bool, vectors: Maker) -> Self {
        Self {
            name: flagpack::private::shape_of::<T>().name(),
            snake_name,
            has_delta,
            add: Export::add::<T>,
            vectors,
            declarations: "",
        }
    }

    /// A type from `tests/generator`. `HOLDS_BYTES` says whether there is a `Bytes` anywhere in it.
    pub fn generated<T: Wire + Roll + Clone, const HOLDS_BYTES: bool>(
        snake_name: &'static str,
        declarations: &'static str,
    ) -> Self {
        let vectors = || seeded::rolled::<T>(HOLDS_BYTES, None);
        Self { declarations, ..Self::new::<T>(snake_name, true, vectors) }
    }
}

fn make(dir: &Path, language: &Language, subjects: &[Subject], expected: &[&str]) -> Outcome {
    let &Language { lang, file, .. } = language;
    let mut left_out = Vec::new();
    let mut export = Export::new("Game").with_probes();
    let [mut types, mut requests, mut answers] = [const { String::new() }; 3];
    let holds = |Unusual { nan, large_u64, nul }| match lang {
        Lang::GdScript => !(nan || large_u64 || nul),
        Lang::TypeScript => !nan,
        _ => true,
    };
    fs::create_dir_all(dir.join("alone"))?;
    for subject in subjects {
        match (subject.add)(Export::new(format!("Only {}", subject.name))).generate(lang) {
            Ok(source) => {
                fs::write(dir.join(format!("alone/{}_{file}", subject.snake_name)), source)?
            }
            Err(error) => {
                println!("left out: {error}");
                left_out.push(subject.name);
                continue;
            }
        }
        export = (subject.add)(export);
        let form = if subject.has_delta { "delta" } else { "full" };
        writeln!(types, "{} {} {form}", subject.name, subject.snake_name)?;
        let mut vectors = (subject.vectors)()?;
        vectors.retain(|vector| holds(vector.unusual));
        if vectors.is_empty() {
            return Err(format!("{} has no vectors", subject.name).into());
        }
        for vector in vectors {
            writeln!(requests, "{}\t{}", subject.name, vector.request)?;
            writeln!(answers, "{}\t{}", vector.group, vector.answer)?;
        }
    }
    if left_out != expected {
        return Err(format!("expected to leave out {expected:?}, but left out {left_out:?}").into());
    }
    fs::create_dir_all(dir.join("example"))?;
    fs::write(dir.join("example").join(file), examples::export::packets().generate(lang)?)?;
    fs::write(dir.join(file), export.generate(lang)?)?;
    if lang == Lang::C {
        exports::c::write(dir)?;
    } else if lang == Lang::CSharp {
        exports::csharp::write(dir)?;
    } else if lang == Lang::GdScript {
        exports::gdscript::write(dir)?;
    }
    fs::write(dir.join("types.txt"), types)?;
    fs::write(dir.join("vectors.txt"), requests)?;
    Ok(fs::write(dir.join("expected.txt"), answers)?)
}

/// Obeys the command line, for a generated batch. Every language must accept all of it.
pub fn run_batch(subjects: Vec<Subject>) -> Outcome {
    run(&subjects, |_| &[])
}

/// Obeys the command line.
///
/// `left_out` gives the types that the exporter must refuse for a language, in the order of
/// `subjects`. Any other refusal is a failure, so that a type cannot drop out of the tests unnoticed.
pub fn run(subjects: &[Subject], left_out: fn(Lang) -> &'static [&'static str]) -> Outcome {
    let args: Vec<_> = env::args().skip(1).collect();
    match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["make", name, dir] => {
            let language = LANGUAGES.iter().find(|language| language.name == *name);
            let language = language.ok_or("no such language")?;
            make(Path::new(dir), language, subjects, left_out(language.lang))
        }
        ["check", dir] => check::check(Path::new(dir), subjects),
        _ => Err("usage: flagpack-engines (make LANG DIR | check DIR)".into()),
    }
}
