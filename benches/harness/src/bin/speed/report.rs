//! The tables that end a run.

use crate::Row;
use crate::workloads::Workload;

/// The rows of each workload.
pub fn tables(rows: &[Row]) -> impl Iterator<Item = &[Row]> {
    rows.chunk_by(|a, b| a.entry.workload.key == b.entry.workload.key)
}

/// Prints a Markdown table for each workload. A ratio is that row's time over flagpack's.
pub fn print(rows: &[Row]) {
    for table in tables(rows) {
        let Workload { title, contenders, .. } = table[0].entry.workload;
        let ours = table.iter().find(|row| row.entry.contender.key == contenders[0].key);
        println!("\n| {title} | Bytes | Encode, ns | Ratio | Decode, ns | Ratio |");
        println!("|---|--:|--:|--:|--:|--:|");
        for Row { entry, score } in table {
            let bytes =
                if score.bytes > 0.0 { format!("{:.2}", score.bytes) } else { String::new() };
            let encode = cells(score.encode, ours.and_then(|ours| ours.score.encode));
            let decode = cells(score.decode, ours.and_then(|ours| ours.score.decode));
            println!("| {} | {bytes} | {encode} | {decode} |", entry.contender.title);
        }
    }
}

fn cells(time: Option<f64>, ours: Option<f64>) -> String {
    match (time, ours) {
        (Some(time), Some(ours)) => format!("{time:.1} | {:.2}", time / ours),
        (Some(time), None) => format!("{time:.1} |"),
        (None, _) => "|".to_owned(),
    }
}
