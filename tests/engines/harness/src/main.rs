//! Makes the work for each language's driver, and checks what the driver answered.
//!
//! `tests/engines/README.md` describes the files.

mod check;
mod corpus;
mod edges;
mod exports;
mod mixtures;
mod seeded;
mod spoil;
mod vector;

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use flagpack::Encode;
use flagpack_export::{Export, Lang};
use flagpack_workspace::examples;

use self::vector::{Unusual, Vector};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

type Maker = fn() -> Outcome<Vec<Vector>>;

struct Language {
    /// Its folder in `tests/engines`.
    name: &'static str,
    lang: Lang,
    /// The name of its generated file.
    file: &'static str,
    /// The types that the exporter must refuse for it, in the order of `subjects`. Any other
    /// refusal is a failure, so that a type cannot drop out of the tests unnoticed.
    left_out: &'static [&'static str],
}

/// `Custom` and `Words` hold a codec that is written in Rust, and `Wide` has 128-bit integers.
const RUST_ONLY: &[&str] = &["Custom", "Words"];
const RUST_ONLY_OR_WIDE: &[&str] = &["Wide", "Custom", "Words"];

const LANGUAGES: [Language; 4] = [
    Language { name: "c", lang: Lang::C, file: "game.h", left_out: RUST_ONLY_OR_WIDE },
    Language { name: "csharp", lang: Lang::CSharp, file: "Game.cs", left_out: RUST_ONLY_OR_WIDE },
    Language {
        name: "gdscript",
        lang: Lang::GdScript,
        file: "game.gd",
        left_out: RUST_ONLY_OR_WIDE,
    },
    Language { name: "typescript", lang: Lang::TypeScript, file: "game.ts", left_out: RUST_ONLY },
];

/// A type that the drivers are asked about.
struct Subject {
    name: &'static str,
    snake_name: &'static str,
    has_delta: bool,
    add: fn(Export) -> Export,
    vectors: Maker,
}

impl Subject {
    fn new<T: Encode>(snake_name: &'static str, has_delta: bool, vectors: Maker) -> Self {
        Self {
            name: flagpack::private::shape_of::<T>().name(),
            snake_name,
            has_delta,
            add: Export::add::<T>,
            vectors,
        }
    }
}

fn subjects() -> Vec<Subject> {
    let mut all = corpus::subjects();
    macro_rules! rolled {
        ($name:ident, $ty:ty) => {
            all.push(Subject::new::<$ty>(stringify!($name), true, seeded::rolled::<$ty>));
        };
    }
    macro_rules! walked {
        ($name:ident, $ty:ty) => {
            all.push(Subject::new::<$ty>(stringify!($name), true, seeded::walked::<$ty>));
        };
    }
    flagpack_test_kit::for_each_type!(rolled);
    flagpack_test_kit::for_each_odd_type!(walked);
    walked!(nests, edges::Nests);
    walked!(nothing, edges::Nothing);
    walked!(voids, edges::Voids);
    walked!(extremes, edges::Extremes);
    walked!(variants, edges::Variants);
    walked!(predicates, mixtures::Predicates);
    walked!(factors, mixtures::Factors);
    walked!(long_word, mixtures::LongWord);
    walked!(hostile, flagpack_test_kit::hostile::Hostile);
    all
}

fn make(dir: &Path, language: &Language) -> Outcome {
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
    for subject in subjects() {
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
    if left_out != language.left_out {
        let expected = language.left_out;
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

fn main() -> Outcome {
    let args: Vec<_> = env::args().skip(1).collect();
    match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["make", name, dir] => {
            let language = LANGUAGES.iter().find(|language| language.name == *name);
            make(Path::new(dir), language.ok_or("no such language")?)
        }
        ["check", dir] => check::check(Path::new(dir)),
        _ => Err("usage: flagpack-engines (make LANG DIR | check DIR)".into()),
    }
}
