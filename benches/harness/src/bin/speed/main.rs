//! Builds the speed programs, runs them in turns, and prints the tables of `docs/performance.md`.

mod builds;
mod chart;
mod report;
mod workloads;

use std::process::Command;

use builds::BUILDS;
use harness::{Score, fail};
use workloads::{Contender, WORKLOADS, Workload};

/// A shared machine is slow for seconds at a time, so each contender's turns are spread over the
/// whole run, and a slow spell cannot fall on one of them alone.
const ROUNDS: usize = 12;

/// One contender on one workload.
struct Entry {
    workload: &'static Workload,
    contender: &'static Contender,
}

impl Entry {
    fn program(&self) -> String {
        format!("{}-{}", self.workload.prefix, self.contender.key)
    }

    /// Runs each build of the program, and keeps the better times.
    fn run(&self) -> Score {
        let program = self.program();
        let builds = BUILDS.iter().filter(|build| build.profile == self.workload.profile);
        let scores = builds.map(|build| {
            let line = harness::run(Command::new(build.path(&program)).arg(self.workload.key));
            Score::parse(&line).unwrap_or_else(|| fail(&format!("{program} printed {line:?}")))
        });
        scores.reduce(Score::best).expect("every profile has a build")
    }
}

/// An entry with its best times.
struct Row {
    entry: Entry,
    score: Score,
}

fn all_entries() -> impl Iterator<Item = Entry> {
    WORKLOADS.iter().flat_map(|workload| {
        workload.contenders.iter().map(move |contender| Entry { workload, contender })
    })
}

fn usage() -> ! {
    let mut text = "Usage: speed [--rounds N] [WORKLOAD]... [CONTENDER]...\n".to_owned();
    for workload in WORKLOADS {
        let contenders: Vec<_> = workload.contenders.iter().map(|each| each.key).collect();
        text += &format!("\n  {:10}{}", workload.key, contenders.join(" "));
    }
    fail(&text)
}

/// The rounds and the entries that the arguments ask for. To name no workload is to ask for all of
/// them, and likewise for contenders.
fn parse_arguments() -> (usize, Vec<Entry>) {
    let (mut rounds, mut workloads, mut contenders) = (ROUNDS, Vec::new(), Vec::new());
    let mut arguments = std::env::args().skip(1);
    while let Some(word) = arguments.next() {
        if word == "--rounds" {
            rounds = arguments.next().and_then(|n| n.parse().ok()).unwrap_or_else(|| usage());
        } else if all_entries().any(|entry| entry.workload.key == word) {
            workloads.push(word);
        } else if all_entries().any(|entry| entry.contender.key == word) {
            contenders.push(word);
        } else {
            usage();
        }
    }
    let allows = |keys: &[String], key: &str| keys.is_empty() || keys.iter().any(|k| k == key);
    let wanted = |entry: &Entry| {
        allows(&workloads, entry.workload.key) && allows(&contenders, entry.contender.key)
    };
    let entries: Vec<_> = all_entries().filter(wanted).collect();
    if entries.is_empty() || rounds == 0 {
        usage();
    }
    (rounds, entries)
}

fn build(entries: &[Entry]) {
    for build in &BUILDS {
        let entries = entries.iter().filter(|entry| entry.workload.profile == build.profile);
        build.compile(&entries.map(Entry::program).collect::<Vec<_>>());
    }
}

/// The contenders of a workload that write its format must agree on every byte.
fn check_bytes(rows: &[Row]) {
    for table in report::tables(rows) {
        let same: Vec<_> = table.iter().filter(|row| row.entry.contender.same_format).collect();
        if let Some(odd) = same.iter().find(|row| row.score.digest != same[0].score.digest) {
            let (odd, first) = (odd.entry.program(), same[0].entry.program());
            fail(&format!("{odd} writes other bytes than {first}"));
        }
    }
}

fn write_chart(rows: &[Row]) {
    let tiles = report::tables(rows).find(|table| table[0].entry.workload.key == "tiles");
    let chart = tiles.and_then(|tiles| chart::draw("38,000 real map tiles, one a call", tiles));
    let path = harness::root().with_file_name("docs").join("size-and-time.svg");
    std::fs::write(&path, chart.expect("the tiles were timed")).expect("the chart is writable");
    println!("\nThe chart is in {}", path.display());
}

fn main() {
    let (rounds, entries) = parse_arguments();
    build(&entries);
    let mut rows: Vec<_> =
        entries.into_iter().map(|entry| Row { score: entry.run(), entry }).collect();
    check_bytes(&rows);
    for _ in 1..rounds {
        for row in &mut rows {
            row.score = row.score.best(row.entry.run());
        }
    }
    println!("{}", harness::data_origin());
    report::print(&rows);

    // The published chart comes only from a whole run on the real data.
    if harness::corpus().is_some() && rows.len() == all_entries().count() && rounds >= ROUNDS {
        write_chart(&rows);
    }
}
