//! The table that ends a run.

use crate::race::Score;

/// Prints a Markdown table for each workload. A ratio is that row's time over flagpack's.
pub fn print(scores: &[Score]) {
    for workload in scores.chunk_by(|a, b| a.workload == b.workload) {
        let ours = &workload[0];
        let timed: Vec<_> =
            workload.iter().filter(|score| score.encode.or(score.decode).is_some()).collect();
        if !timed.is_empty() {
            println!("\n| {} | Bytes | Encode, ns | Ratio | Decode, ns | Ratio |", ours.workload);
            println!("|---|--:|--:|--:|--:|--:|");
        }
        for score in timed {
            let bytes =
                if score.bytes > 0.0 { format!("{:.2}", score.bytes) } else { String::new() };
            let (encode, decode) =
                (cells(score.encode, ours.encode), cells(score.decode, ours.decode));
            println!("| {} | {bytes} | {encode} | {decode} |", score.name);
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
