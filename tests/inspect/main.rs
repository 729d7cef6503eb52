//! `explain`, `layout` and `fingerprint`.

mod bounds;
mod changes;
mod explain;
mod fingerprint;
mod layout;
mod registry;
mod tracing;
mod unused;

/// Compares text with a literal that starts on the line after its opening quote.
#[track_caller]
fn assert_text(found: &str, expected: &str) {
    assert!(found == &expected[1..], "found:\n{found}\nexpected:{expected}");
}
