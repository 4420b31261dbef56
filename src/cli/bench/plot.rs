//! The comparison of whole processes, as a bar chart.

use super::measurement::{Measurement, Scope, Setting};
use super::tables::rounded;
use crate::cli::formats::Format;
use lanedoku_core::Error;
use lanedoku_pictures::chart::{Align, Chart, Label, Mark};
use lanedoku_records::report::text::{printable, round_step};

const WIDTH: f32 = 800.0;
/// Where every axis has its zero.
const ZERO: f32 = 270.0;
const AXIS: f32 = 310.0;
const ROW: f32 = 20.0;
const HEADING: f32 = 66.0;
const INK: [u8; 3] = [0x1f, 0x29, 0x33];
const FAINT: [u8; 3] = [0x52, 0x60, 0x6d];
const GRID: [u8; 3] = [0xdd, 0xe2, 0xe7];
const OURS: [u8; 3] = [0x17, 0x69, 0xaa];
const THEIRS: [u8; 3] = [0x9a, 0xa5, 0xb1];

pub fn draw(setting: &Setting, rows: &[Measurement], format: Format) -> Result<Vec<u8>, Error> {
    let chart = chart(setting, rows);
    match format {
        Format::Svg => Ok(chart.svg().into()),
        #[cfg(feature = "print")]
        Format::Png => Ok(chart.png()),
        #[cfg(feature = "print")]
        Format::Pdf => Ok(chart.pdf("Time per puzzle")),
        _ => Err(Error::lacks_feature("print", "write PNG or PDF")),
    }
}

fn label(text: &str, at: [f32; 2], align: Align) -> Label {
    Label { text: printable(text).into(), at, align, size: 13.0, is_bold: false, colour: INK }
}

fn chart(setting: &Setting, rows: &[Measurement]) -> Chart {
    let processes: Vec<&Measurement> = rows.iter().filter(|row| row.scope == Scope::Process).collect();
    let backend = processes.iter().find_map(|row| row.backend).map_or("", |backend| backend.name());
    let method = format!("Mode {}; lanedoku on one thread, {backend}; {}", setting.mode, setting.cpu);
    let title = label("Microseconds per puzzle, whole process; shorter is faster", [16.0, 26.0], Align::Start);
    let mut marks = vec![
        Mark::Label(Label { size: 16.0, is_bold: true, ..title }),
        Mark::Label(Label { colour: FAINT, ..label(&method, [16.0, 46.0], Align::Start) }),
    ];
    // Our own row opens each corpus.
    let corpora = processes.chunk_by(|_, next| next.backend.is_none());
    let height = corpora.fold(HEADING, |top, corpus| panel(corpus, top, &mut marks));
    Chart { width: WIDTH, height, marks }
}

/// Draws one corpus, and returns where the next begins. Corpora differ a hundredfold, so each has its own axis.
fn panel(corpus: &[&Measurement], top: f32, marks: &mut Vec<Mark>) -> f32 {
    let slowest = corpus.iter().filter_map(|row| row.micros).map(|micros| micros.median).fold(1e-3, f64::max);
    let (step, height) = (round_step(slowest / 5.0), ROW * corpus.len() as f32);
    let ticks = (slowest / step).ceil();
    let length = |micros: f64| AXIS * (micros / (ticks * step)) as f32;
    for tick in (0..=ticks as u32).map(|tick| f64::from(tick) * step) {
        let (x, decimals) = (ZERO + length(tick), (-step.log10().floor()).max(0.0) as usize);
        marks.push(Mark::Block { corner: [x - 0.5, top], size: [1.0, height + 4.0], colour: GRID });
        let number = label(&format!("{tick:.decimals$}"), [x, top + height + 16.0], Align::Middle);
        marks.push(Mark::Label(Label { size: 11.0, colour: FAINT, ..number }));
    }
    marks.push(Mark::Block { corner: [ZERO, top + height], size: [AXIS, 1.0], colour: FAINT });
    marks.push(Mark::Label(Label { is_bold: true, ..label(&corpus[0].corpus, [16.0, top + 14.0], Align::Start) }));
    for (index, row) in corpus.iter().enumerate() {
        let (y, colour) = (top + ROW * index as f32, if row.backend.is_some() { OURS } else { THEIRS });
        let bar = row.micros.map_or(0.0, |micros| length(micros.median));
        let time = row.micros.map_or("no result".into(), |micros| format!("{} µs", rounded(micros.median)));
        let ratio = row.ratio.map(|ratio| format!(", {} times as long", rounded(ratio.median))).unwrap_or_default();
        marks.push(Mark::Block { corner: [ZERO, y + 3.0], size: [bar, 14.0], colour });
        marks.push(Mark::Label(label(&row.solver, [ZERO - 8.0, y + 14.0], Align::End)));
        marks.push(Mark::Label(label(&(time + &ratio), [ZERO + AXIS + 12.0, y + 14.0], Align::Start)));
    }
    top + height + 32.0
}

#[test]
fn a_bar_ends_where_the_axis_shows_its_time() {
    let (name, hash) = Default::default();
    let corpus = super::corpus::Corpus { name, hash, round: 1, puzzles: Vec::new(), grids: None, counts: Vec::new() };
    let rows = [2e-6, 7e-6].map(|seconds| Measurement::new(&corpus, "peer", Scope::Process, &[seconds]));
    let (mut ends, mut ticks) = (Vec::new(), Vec::new());
    for mark in chart(&Setting::here("unique", None, None, 1), &rows).marks {
        match mark {
            Mark::Block { corner, size, colour: THEIRS } => ends.push(corner[0] + size[0]),
            Mark::Label(Label { text, at, align: Align::Middle, .. }) => ticks.push((text, at[0])),
            _ => {}
        }
    }
    assert_eq!(Vec::from_iter(ticks.iter().map(|tick| &tick.0)), ["0", "2", "4", "6", "8"]);
    assert_eq!(ends, [ticks[1].1, ticks[3].1.midpoint(ticks[4].1)]);
}
