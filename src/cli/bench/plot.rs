//! The comparison of whole processes, as a bar chart.

use super::measurement::{Measurement, Scope, Setting};
use super::tables::rounded;
use lanedoku_records::report::text::markup_text;
use std::fmt::Write;

const WIDTH: usize = 760;
const LABELS_END: usize = 260;
const LONGEST_BAR: f64 = 300.0;
const ROW: usize = 20;
const HEADING: usize = 62;

fn text(out: &mut String, x: f64, y: usize, style: &str, words: &str) {
    // XML has no way to write these two.
    let words = markup_text(words).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    writeln!(out, r#"<text x="{x:.0}" y="{y}" {style}>{words}</text>"#).expect("writing to a string");
}

/// Corpora differ a hundredfold, so each has its own scale, on which its slowest solver has the longest bar.
pub fn svg(setting: &Setting, rows: &[Measurement]) -> String {
    let processes: Vec<&Measurement> = rows.iter().filter(|row| row.scope == Scope::Process).collect();
    let (mut body, mut y) = (String::new(), HEADING);
    // Our own row opens each corpus.
    for corpus in processes.chunk_by(|_, next| next.backend.is_none()) {
        let slowest = corpus.iter().filter_map(|row| row.micros).map(|micros| micros.median).fold(0.0, f64::max);
        text(&mut body, 16.0, y + 14, r#"font-weight="bold""#, &corpus[0].corpus);
        for row in corpus {
            let length = row.micros.map_or(0.0, |micros| (LONGEST_BAR * micros.median / slowest).max(1.0));
            let colour = if row.backend.is_some() { "#1769aa" } else { "#9aa5b1" };
            let bar = format!(
                r#"<rect x="{}" y="{}" width="{length:.1}" height="14" fill="{colour}"/>"#,
                LABELS_END + 8,
                y + 3
            );
            let time = row.micros.map_or("no result".into(), |micros| format!("{} µs", rounded(micros.median)));
            let ratio = row.ratio.map(|ratio| format!(", {} times as long", rounded(ratio.median))).unwrap_or_default();
            body.push_str(&bar);
            text(&mut body, LABELS_END as f64, y + 14, r#"text-anchor="end""#, &row.solver);
            text(&mut body, LABELS_END as f64 + 14.0 + length, y + 14, "", &(time + &ratio));
            y += ROW;
        }
        y += ROW / 2;
    }
    let backend = processes.iter().find_map(|row| row.backend).map_or("", |backend| backend.name());
    let mut heading = String::new();
    text(
        &mut heading,
        16.0,
        26,
        r#"font-size="16" font-weight="bold""#,
        "Time per puzzle, whole process; shorter is faster",
    );
    text(
        &mut heading,
        16.0,
        46,
        r##"fill="#52606d""##,
        &format!("Mode {}; lanedoku on one thread, {backend}; {}", setting.mode, setting.cpu),
    );
    let height = y + ROW / 2;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
         font-family=\"sans-serif\" font-size=\"13\" fill=\"#1f2933\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{heading}{body}</svg>\n"
    )
}

#[test]
fn a_bar_is_as_long_as_the_time_in_its_label() {
    let (name, hash) = Default::default();
    let corpus = super::corpus::Corpus { name, hash, round: 1, puzzles: Vec::new(), grids: None, counts: Vec::new() };
    let rows = [1e-6, 4e-6].map(|seconds| Measurement::new(&corpus, "peer", Scope::Process, &[seconds]));
    let picture = svg(&Setting::here("unique", None, None, 1), &rows);
    let places = [r#"width="75.0""#, "1.00 µs", r#"width="300.0""#, "4.00 µs"].map(|part| picture.find(part).unwrap());
    assert!(places.is_sorted());
}
