//! The chart of size against time, as SVG.

use crate::Row;

const LEFT: f64 = 60.0;
const RIGHT: f64 = 620.0;
const TOP: f64 = 50.0;
const BOTTOM: f64 = 390.0;
const LINE_HEIGHT: f64 = 15.0;

/// One point for each row with both times, if any has. The first is flagpack's.
pub fn draw(title: &str, rows: &[Row]) -> Option<String> {
    let timed = |Row { entry, score }: &Row| {
        Some((entry.contender.title, score.bytes, score.encode? + score.decode?))
    };
    let mut points: Vec<_> = rows.iter().filter_map(timed).collect();
    points.sort_by(|a, b| b.2.total_cmp(&a.2));
    let (slowest, fastest) = (points.first()?.2 * 1.3, points.last()?.2 / 1.5);
    let largest = points.iter().map(|point| point.1).fold(0.0, f64::max) * 1.25;
    let x = |bytes: f64| LEFT + (RIGHT - LEFT) * bytes / largest;
    let y = |time: f64| BOTTOM - (BOTTOM - TOP) * (time / fastest).ln() / (slowest / fastest).ln();

    let (centre, middle) = ((LEFT + RIGHT) / 2.0, (TOP + BOTTOM) / 2.0);
    let mut svg = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 440" font-family="sans-serif" font-size="13">"#.to_owned(),
        r#"<rect width="640" height="440" fill="white"/>"#.to_owned(),
        text(centre, 28.0, r#"text-anchor="middle" font-size="15""#, title),
        text(centre, 430.0, r#"text-anchor="middle""#, "Bytes a tile"),
        text(-middle, 18.0, r#"text-anchor="middle" transform="rotate(-90)""#, "Encode and decode, ns (log scale)"),
    ];
    for bytes in (0..=largest as u32).step_by(25).map(f64::from) {
        svg.push(rule(x(bytes), TOP, x(bytes), BOTTOM));
        svg.push(text(x(bytes), BOTTOM + 18.0, r#"text-anchor="middle""#, &bytes.to_string()));
    }
    let times = [1.0, 10.0, 100.0, 1000.0].into_iter().flat_map(|ten| [ten, 2.0 * ten, 5.0 * ten]);
    for time in times.filter(|time| (fastest..slowest).contains(time)) {
        svg.push(rule(LEFT, y(time), RIGHT, y(time)));
        svg.push(text(LEFT - 8.0, y(time) + 4.0, r#"text-anchor="end""#, &time.to_string()));
    }

    // From the top down, each label goes below any earlier one that it would cover.
    let mut labels: Vec<(f64, f64)> = Vec::new();
    for (name, bytes, time) in points {
        let (x, y) = (x(bytes), y(time));
        let near = labels.iter().filter(|label| (label.0 - x).abs() < 100.0);
        let label_y = near.fold(y, |y, label| y.max(label.1 + LINE_HEIGHT));
        labels.push((x, label_y));
        let style = if name == rows[0].entry.contender.title {
            r##"fill="#c2410c" font-weight="bold""##
        } else {
            r##"fill="#334155""##
        };
        svg.push(format!(r#"<circle cx="{x:.0}" cy="{y:.0}" r="4" {style}/>"#));
        svg.push(text(x + 10.0, label_y + 4.0, style, name));
    }
    Some(svg.join("\n") + "\n</svg>\n")
}

fn text(x: f64, y: f64, attributes: &str, text: &str) -> String {
    format!(r#"<text x="{x:.0}" y="{y:.0}" {attributes}>{text}</text>"#)
}

fn rule(x1: f64, y1: f64, x2: f64, y2: f64) -> String {
    format!(r##"<path d="M{x1:.0} {y1:.0}L{x2:.0} {y2:.0}" stroke="#e2e8f0"/>"##)
}
