//! Measurements as Markdown and as a table.

use super::measurement::{Measurement, Scope, Setting, Spread};
use crate::{Error, measures::Kind, output::Sink};
use lanedoku_records::report::text::{grouped, printable};

/// The columns, in runs of one kind.
const COLUMNS: [(&str, Kind); 12] = [
    ("corpus corpus_sha256", Kind::Text),
    ("puzzles", Kind::Integer),
    ("mode", Kind::Text),
    ("seed", Kind::Integer),
    ("solver scope backend", Kind::Text),
    ("threads repeats", Kind::Integer),
    (
        "puzzles_per_second us_median us_min us_max ratio_median ratio_min ratio_max guesses_per_puzzle \
      share_without_guess p50_us p90_us p99_us max_us",
        Kind::Number,
    ),
    ("fault cpu compiler version", Kind::Text),
    ("rounds", Kind::Integer),
    ("start_ms speed_up", Kind::Number),
    ("limit", Kind::Integer),
    ("serial_share", Kind::Number),
];

fn shown<T: ToString>(value: Option<T>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub fn write(setting: &Setting, rows: &[Measurement], sink: &mut Sink<'_>) -> Result<(), Error> {
    let columns = Vec::from_iter(COLUMNS.iter().flat_map(|(names, kind)| names.split(' ').map(|name| (name, *kind))));
    sink.write_table(&columns, |table| {
        for row in rows {
            table.text(Some(&row.corpus)).text(Some(&row.hash)).value(row.puzzles as u64).value(setting.mode);
            table
                .number(setting.seed)
                .text(Some(&row.solver))
                .value(row.scope.name())
                .word(row.backend.map(|it| it.name()));
            table.number(row.threads.map(|threads| threads as u64));
            table.value(if row.scope == Scope::Alone { 1 } else { setting.repeats as u64 });
            let mut numbers = vec![row.puzzles_per_second()];
            for spread in [row.micros, row.ratio] {
                numbers.extend([spread.map(|of| of.median), spread.map(|of| of.min), spread.map(|of| of.max)]);
            }
            numbers.extend([row.guesses_per_puzzle, row.share_without_guess]);
            numbers.extend((0..4).map(|index| row.latency.map(|latency| latency[index])));
            numbers.into_iter().for_each(|number| _ = table.decimal(number, 4));
            table.text(row.fault.as_deref()).text(Some(&setting.cpu)).value(setting.compiler).value(setting.version);
            table.value(row.rounds as u64).decimal(row.start_seconds.map(|seconds| seconds * 1e3), 4);
            table.decimal(row.speed_up.map(|speed_up| speed_up.median), 4).number(setting.limit.map(u64::from));
            table.decimal(row.serial_share, 4).end();
        }
    })
}

/// Three significant digits, or all those before the point.
pub fn rounded(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.max(1e-3).log10().floor()).max(0.0) as usize)
}

fn with_spread(spread: Option<Spread>) -> String {
    shown(spread.map(|of| format!("{} ({} to {})", rounded(of.median), rounded(of.min), rounded(of.max))))
}

/// Users' text, with nothing left in it that Markdown would act on.
fn escaped(text: &str) -> String {
    let symbols: Vec<char> = printable(text).chars().collect();
    let inside_word = |at: usize| {
        at > 0 && symbols[at - 1].is_alphanumeric() && symbols.get(at + 1).is_some_and(|next| next.is_alphanumeric())
    };
    let acts = |at: usize| "\\`*[]<>|&~!".contains(symbols[at]) || symbols[at] == '_' && !inside_word(at);
    (0..symbols.len()).flat_map(|at| acts(at).then_some('\\').into_iter().chain([symbols[at]])).collect()
}

/// A table whose columns line up as plain text too. The first `text_columns` are aligned left, the others right.
fn table(title: &str, header: &[&str], text_columns: usize, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut lines = vec![header.iter().map(|&name| name.to_owned()).collect::<Vec<String>>()];
    lines.extend(rows.map(|row| row.iter().map(|cell| escaped(cell)).collect()));
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0).max(3);
    let widths: Vec<usize> = (0..header.len()).map(width).collect();
    let rule = |(column, &width)| format!("{:->width$}", if column < text_columns { "" } else { ":" });
    lines.insert(1, widths.iter().enumerate().map(rule).collect());
    let pad = |(column, (cell, &width)): (usize, (&String, &usize))| {
        if column < text_columns { format!("| {cell:width$} ") } else { format!("| {cell:>width$} ") }
    };
    let body: String =
        lines.iter().map(|line| line.iter().zip(&widths).enumerate().map(pad).collect::<String>() + "|\n").collect();
    format!("\n{title}\n\n{body}")
}

pub fn markdown(setting: &Setting, rows: &[Measurement]) -> String {
    let Setting { cpu, compiler, version, mode, repeats, .. } = setting;
    let limit = shown(setting.limit.map(|limit| format!(" up to {}", grouped(limit.get()))));
    let order = setting.seed.map_or("not permuted".into(), |seed| format!("permuted by seed {seed}"));
    let of = |scope: Scope| rows.iter().filter(move |row| row.scope == scope);
    let rate = |row: &Measurement| shown(row.puzzles_per_second().map(|rate| grouped(rate.round() as u64)));
    let corpora = of(Scope::Process).filter(|row| row.backend.is_some());
    [
        format!("lanedoku {version}, {compiler}, {}.\nMode {mode}{limit}, puzzles {order}.\n", escaped(cpu)),
        format!("Times are microseconds per puzzle: the median of {repeats} runs, then the fastest and the slowest.\n"),
        table(
            "Corpora:",
            &["corpus", "SHA-256", "puzzles a round"],
            2,
            corpora.map(|row| vec![row.corpus.clone(), row.hash[..16].into(), grouped(row.puzzles as u64)]),
        ),
        table(
            "The kernel, on parsed puzzles in batches:",
            &["corpus", "back end", "threads", "puzzles/s", "us", "speed-up", "guesses", "no guess"],
            2,
            of(Scope::Kernel).map(|row| {
                let guesses = shown(row.guesses_per_puzzle.map(|guesses| format!("{guesses:.2}")));
                let share = shown(row.share_without_guess.map(|share| format!("{:.1}%", 100.0 * share)));
                vec![
                    row.corpus.clone(),
                    shown(row.backend),
                    shown(row.threads),
                    rate(row),
                    with_spread(row.micros),
                    with_spread(row.speed_up),
                    guesses,
                    share,
                ]
            }),
        ),
        table(
            "One puzzle at a time, in microseconds:",
            &["corpus", "back end", "mean", "p50", "p90", "p99", "max"],
            2,
            of(Scope::Alone).map(|row| {
                let times = row.micros.map(|micros| micros.median).into_iter().chain(row.latency.into_iter().flatten());
                [row.corpus.clone(), shown(row.backend)].into_iter().chain(times.map(rounded)).collect()
            }),
        ),
        table(
            "Whole processes, ours on one thread, with their answers checked:",
            &["corpus", "solver", "rounds", "start, ms", "puzzles/s", "us", "serial share", "times our time"],
            2,
            of(Scope::Process).map(|row| {
                let swayed =
                    row.is_swayed_by_starting().then(|| "no ratio: starting takes too much of the time".into());
                let ratio = row.fault.clone().or(swayed).unwrap_or_else(|| with_spread(row.ratio));
                let rounds = shown(row.micros.map(|_| grouped(row.rounds as u64)));
                let start = shown(row.start_seconds.map(|seconds| rounded(seconds * 1e3)));
                let serial = shown(row.serial_share.map(|share| format!("{:.2}%", 100.0 * share)));
                vec![
                    row.corpus.clone(),
                    row.solver.clone(),
                    rounds,
                    start,
                    rate(row),
                    with_spread(row.micros),
                    serial,
                    ratio,
                ]
            }),
        ),
    ]
    .concat()
}
