//! Makes the work for each language's driver, and checks what the driver answered.
//!
//! `tests/engines/README.md` describes the files.

mod check;
pub mod contexts;
mod exports;
pub mod port;
pub mod recorded;
mod replicas;
pub mod seeded;
pub mod vector;

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use flagpack::Encode;
use flagpack_export::{Export, Lang};
use flagpack_workspace::examples;

use self::port::Port;
use self::recorded::{Run, SHORT_RUNS, Synced};
use self::vector::{Vector, probed};

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

type Maker = fn(Port) -> Outcome<Vec<Vector>>;

/// A type that the drivers are asked about.
pub struct Subject {
    pub name: &'static str,
    snake_name: &'static str,
    has_delta: bool,
    add: fn(Export) -> Export,
    fingerprint: u64,
    pub vectors: Vec<Maker>,
    pub state: Option<State>,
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
            fingerprint: flagpack::fingerprint::<T>(),
            vectors: vec![vectors],
            state: None,
            declarations: "",
        }
    }

    /// A type from `tests/generator`. `HOLDS_BYTES` says whether there is a `Bytes` anywhere in it.
    pub fn generated<T: Synced, const HOLDS_BYTES: bool>(
        snake_name: &'static str,
        declarations: &'static str,
    ) -> Self {
        let vectors = |port| seeded::rolled::<T>(port, HOLDS_BYTES, None);
        let state = Some(State::new::<T>(SHORT_RUNS));
        Self { declarations, state, ..Self::new::<T>(snake_name, true, vectors) }
    }
}

/// What a subject also has if it is added with `Export::state`.
pub struct State {
    pub name: &'static str,
    add: fn(Export) -> Export,
    /// The request for its `Default`, if the port can hold that.
    default: fn(Port) -> Option<Vector>,
    record: fn(Port, &[Run]) -> Vec<Vector>,
    runs: &'static [Run],
}

impl State {
    pub fn new<T: Synced>(runs: &'static [Run]) -> Self {
        Self {
            name: flagpack::private::shape_of::<T>().name(),
            add: Export::state::<T>,
            default: |port| {
                let value = T::default();
                port.holds(&value).then(|| Vector::constant("default", &probed(&value)))
            },
            record: recorded::record::<T>,
            runs,
        }
    }
}

/// The text of a file of requests, and of the file of Rust's answers to them.
#[derive(Default)]
struct Sheet {
    requests: String,
    answers: String,
}

impl Sheet {
    fn add(&mut self, subject: &Subject, vectors: impl IntoIterator<Item = Vector>) -> Outcome {
        for Vector { group, request, answer } in vectors {
            writeln!(self.requests, "{}\t{request}", subject.name)?;
            writeln!(self.answers, "{group}\t{answer}")?;
        }
        Ok(())
    }

    fn write(&self, dir: &Path, files: &Files) -> Outcome {
        fs::write(dir.join(files.requests), &self.requests)?;
        Ok(fs::write(dir.join(files.expected), &self.answers)?)
    }
}

/// The names of a sheet's two files, and of the file in which a driver answers it.
struct Files {
    requests: &'static str,
    expected: &'static str,
    results: &'static str,
}

const VECTORS: Files =
    Files { requests: "vectors.txt", expected: "expected.txt", results: "results.txt" };
const RUNS: Files =
    Files { requests: "script.txt", expected: "recorded.txt", results: "answers.txt" };

/// Whether `FLAGPACK_TYPES` is unset, or has this name among those between its commas.
fn is_wanted(name: &str) -> bool {
    env::var("FLAGPACK_TYPES").map_or(true, |names| names.split(',').any(|it| it == name))
}

fn make(dir: &Path, port: Port, subjects: &[Subject], expected: &[&str]) -> Outcome {
    let Port { lang, file, .. } = port;
    let mut left_out = Vec::new();
    let mut export = Export::new("Game").with_probes();
    let (mut types, mut states) = (String::new(), String::new());
    let (mut vectors, mut runs) = (Sheet::default(), Sheet::default());
    fs::create_dir_all(dir.join("alone"))?;
    for subject in subjects.iter().filter(|subject| is_wanted(subject.name)) {
        let state = subject.state.as_ref();
        let add = state.map_or(subject.add, |state| state.add);
        match add(Export::new(format!("Only {}", subject.name))).generate(lang) {
            Ok(source) => {
                fs::write(dir.join(format!("alone/{}_{file}", subject.snake_name)), source)?
            }
            Err(error) => {
                println!("left out: {error}");
                left_out.push(subject.name);
                continue;
            }
        }
        export = add(export);
        let form = if subject.has_delta { "delta" } else { "full" };
        writeln!(types, "{} {} {form}", subject.name, subject.snake_name)?;
        for make in &subject.vectors {
            let seeded = make(port)?;
            if seeded.is_empty() {
                return Err(format!("{} has no vectors", subject.name).into());
            }
            vectors.add(subject, seeded)?;
        }
        let fingerprint = format!("{:016x}", subject.fingerprint);
        vectors.add(subject, [Vector::constant("fingerprint", &fingerprint)])?;
        if let Some(state) = state {
            writeln!(states, "{} {}", subject.name, subject.snake_name)?;
            vectors.add(subject, (state.default)(port))?;
            runs.add(subject, (state.record)(port, state.runs))?;
        }
    }
    if !left_out.iter().eq(expected.iter().filter(|name| is_wanted(name))) {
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
    } else {
        exports::typescript::write(dir)?;
    }
    replicas::write(dir, port)?;
    fs::write(dir.join("types.txt"), types)?;
    fs::write(dir.join("states.txt"), states)?;
    vectors.write(dir, &VECTORS)?;
    runs.write(dir, &RUNS)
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
            let port = Port::ALL.into_iter().find(|port| port.name == *name);
            let port = port.ok_or("no such language")?;
            make(Path::new(dir), port, subjects, left_out(port.lang))
        }
        ["check", dir] => {
            let dir = Path::new(dir);
            check::check(dir, &VECTORS, subjects).and(check::check(dir, &RUNS, subjects))
        }
        _ => Err("usage: flagpack-engines (make LANG DIR | check DIR)".into()),
    }
}
