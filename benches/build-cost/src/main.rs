//! What a protocol costs to build, beside the peers: CPU time, and the size of the program.

mod package;
mod source;

use package::Package;
use source::{COLD_CONTENDERS, Contender, PROTOCOL_CONTENDERS};

const USAGE: &str = "Usage: build-cost [--rounds N] [VARIANTS]... [BUILD]... [CONTENDER]...

  VARIANTS   a number; 100 and 400 by default
  BUILD      debug release cold
  CONTENDER  serde flagpack codec binrw";

/// What the arguments ask for. To name no build is to ask for all, and likewise for contenders.
struct Plan {
    rounds: usize,
    sizes: Vec<usize>,
    builds: Vec<String>,
    contenders: Vec<String>,
}

impl Plan {
    fn from_arguments() -> Option<Self> {
        let mut plan =
            Self { rounds: 1, sizes: Vec::new(), builds: Vec::new(), contenders: Vec::new() };
        let count = |word: &str| word.parse().ok().filter(|&count: &usize| count > 0);
        let mut arguments = std::env::args().skip(1);
        while let Some(word) = arguments.next() {
            match word.as_str() {
                "--rounds" => plan.rounds = count(&arguments.next()?)?,
                "debug" | "release" | "cold" => plan.builds.push(word),
                "serde" | "flagpack" | "codec" | "binrw" => plan.contenders.push(word),
                _ => plan.sizes.push(count(&word)?),
            }
        }
        if plan.sizes.is_empty() {
            plan.sizes = vec![100, 400];
        }
        Some(plan)
    }

    fn wants(&self, build: &str, contender: &Contender) -> bool {
        let allows = |keys: &[String], key: &str| keys.is_empty() || keys.iter().any(|k| k == key);
        allows(&self.builds, build) && allows(&self.contenders, contender.key)
    }
}

/// One contender's protocol at one size, with its best times.
struct Row {
    contender: &'static Contender,
    variants: usize,
    debug: Option<f64>,
    release: Option<f64>,
    kilobytes: Option<f64>,
}

fn keep_best(best: &mut Option<f64>, seconds: f64) {
    *best = Some(best.map_or(seconds, |best| best.min(seconds)));
}

impl Row {
    fn measure(&mut self, plan: &Plan) {
        let name = format!("{}-{}", self.contender.key, self.variants);
        let source = source::protocol(self.contender, self.variants);
        let package = Package::create(name.clone(), self.contender.dependencies, source);
        if plan.wants("debug", self.contender) {
            let (seconds, _) = package.build(false);
            eprintln!("{name}, debug: {seconds:.1} s");
            keep_best(&mut self.debug, seconds);
        }
        if plan.wants("release", self.contender) {
            let (seconds, bytes) = package.build(true);
            eprintln!("{name}, release: {seconds:.1} s");
            keep_best(&mut self.release, seconds);
            self.kilobytes = Some(bytes as f64 / 1000.0);
        }
    }
}

fn cell(value: Option<f64>, decimals: usize) -> String {
    value.map_or_else(String::new, |value| format!("{value:.decimals$}"))
}

/// A time, and its ratio to serde's.
fn cells(seconds: Option<f64>, serde: Option<f64>) -> String {
    let ratio = seconds.zip(serde).map(|(seconds, serde)| seconds / serde);
    format!("{} | {}", cell(seconds, 1), cell(ratio, 2))
}

fn protocols(plan: &Plan) {
    let mut rows = Vec::new();
    for &variants in &plan.sizes {
        for contender in &PROTOCOL_CONTENDERS {
            if plan.wants("debug", contender) || plan.wants("release", contender) {
                rows.push(Row { contender, variants, debug: None, release: None, kilobytes: None });
            }
        }
    }
    if rows.is_empty() {
        return;
    }
    for _ in 0..plan.rounds {
        rows.iter_mut().for_each(|row| row.measure(plan));
    }
    println!("\n| One enum | Variants | Debug, s | Ratio | Release, s | Ratio | Program, KB |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for row in &rows {
        let is_serde = |other: &&Row| other.contender.key == "serde";
        let serde = rows.iter().filter(is_serde).find(|serde| serde.variants == row.variants);
        let debug = cells(row.debug, serde.and_then(|serde| serde.debug));
        let release = cells(row.release, serde.and_then(|serde| serde.release));
        let (title, size) = (row.contender.title, cell(row.kilobytes, 0));
        println!("| {title} | {} | {debug} | {release} | {size} |", row.variants);
    }
}

fn cold_builds(plan: &Plan) {
    let wanted = COLD_CONTENDERS.iter().filter(|contender| plan.wants("cold", contender));
    let mut rows: Vec<_> = wanted.map(|contender| (contender, None, None)).collect();
    if rows.is_empty() {
        return;
    }
    for _ in 0..plan.rounds {
        for (contender, best_elapsed, best_cpu) in &mut rows {
            let (name, source) = (format!("{}-cold", contender.key), source::one_struct(contender));
            let (elapsed, cpu) = Package::create(name, contender.dependencies, source).build_cold();
            keep_best(best_elapsed, elapsed);
            keep_best(best_cpu, cpu);
        }
    }
    println!("\n| One struct | Cold build, elapsed s | CPU s |\n|---|--:|--:|");
    for (contender, elapsed, cpu) in rows {
        println!("| {} | {} | {} |", contender.title, cell(elapsed, 1), cell(cpu, 1));
    }
}

fn main() {
    let plan = Plan::from_arguments().unwrap_or_else(|| harness::fail(USAGE));
    protocols(&plan);
    cold_builds(&plan);
    println!("\nThe generated crates are in {}", package::folder().display());
}
