//! Bars for the terminal and for a page, and the page around them.

use crate::report::text::{grouped, markup_text, round_step};
use std::collections::BTreeMap;
use std::fmt;

/// A label, and how many records have it.
pub(super) type Bar = (String, u64);

/// Every clue count from the lowest to the highest. A long gap is one empty bar, and a wide spread shares bars.
pub(super) fn clue_bars(clues: &BTreeMap<usize, u64>) -> Vec<Bar> {
    const MOST_BARS: usize = 40;
    const LONG_GAP: usize = 6;
    let Some((&fewest, &most)) = clues.keys().next().zip(clues.keys().next_back()) else { return Vec::new() };
    let (mut apart, mut next) = (Vec::new(), fewest);
    for (&count, &puzzles) in clues {
        match count - next {
            ..LONG_GAP => apart.extend((next..count).map(|missing| (missing.to_string(), 0))),
            _ => apart.push(("...".into(), 0)),
        }
        apart.push((count.to_string(), puzzles));
        next = count + 1;
    }
    if apart.len() <= MOST_BARS {
        return apart;
    }
    let step = (most - fewest + 1).div_ceil(MOST_BARS);
    let bars = (fewest..=most).step_by(step).map(|first| {
        let label = if step == 1 { first.to_string() } else { format!("{first}-{}", first + step - 1) };
        (label, clues.range(first..first + step).map(|(_, puzzles)| puzzles).sum())
    });
    bars.collect()
}

/// Writes nothing if there are no bars.
pub(super) fn write_histogram(f: &mut fmt::Formatter<'_>, [name, unit]: [&str; 2], bars: &[Bar]) -> fmt::Result {
    /// In characters.
    const LONGEST: u64 = 40;
    let Some(most) = bars.iter().map(|bar| bar.1).max() else { return Ok(()) };
    let left = bars.iter().map(|bar| bar.0.len()).fold(name.len(), usize::max);
    let width = grouped(most).len().max(unit.len());
    writeln!(f, "\n{name:>left$}  {unit:>width$}")?;
    bars.iter().try_for_each(|(label, count)| {
        let bar = "#".repeat((count * LONGEST).div_ceil(most.max(1)) as usize);
        writeln!(f, "{}", format!("{label:>left$}  {:>width$}  {bar}", grouped(*count)).trim_end())
    })
}

/// A table with a bar in each row.
pub(super) fn bar_table([name, unit]: [&str; 2], bars: &[Bar]) -> String {
    let (longest, total) = (bars.iter().map(|bar| bar.1).max().unwrap_or(0), bars.iter().map(|bar| bar.1).sum());
    let row = |(label, count): &Bar| {
        let bar = stacked_bar([("shared", *count), ("rest", longest - count)]);
        let (label, share, count) = (markup_text(label), percentage(*count, total), grouped(*count));
        format!("<tr><th scope=\"row\">{label}<td>{count}<td class=\"faint\">{share}<td class=\"wide\">{bar}\n")
    };
    let rows: String = bars.iter().map(row).collect();
    format!("<table class=\"spread\">\n<tr class=\"faint\"><th>{name}<th>{unit}<th>share<td>\n{rows}</table>\n")
}

/// Upright bars over an axis, if there are any.
pub(super) fn column_chart([name, unit]: [&str; 2], bars: &[Bar]) -> Option<String> {
    let ([left, top, right, bottom], most) = ([64.0, 10.0, 470.0, 190.0], bars.iter().map(|bar| bar.1).max()?);
    let step = round_step(most as f64 / 4.0).max(1.0);
    let (ticks, pitch) = ((most as f64 / step).ceil(), (right - left) / bars.len().max(6) as f64);
    let y = |count: f64| bottom - (bottom - top) * count / (ticks * step);
    let mut svg = format!(r#"<svg class="chart" viewBox="0 0 480 230" role="img" aria-label="{unit} by {name}">"#);
    for count in (0..=ticks as u64).map(|tick| tick * step as u64) {
        let (y, count) = (y(count as f64), grouped(count));
        svg += &format!(
            r#"<path d="M{left} {y:.1}H{right}"/><text x="58" y="{:.1}" text-anchor="end">{count}</text>"#,
            y + 4.0
        );
    }
    let labelled = ((bars[bars.len() - 1].0.len() as f64 * 9.0 + 6.0) / pitch).ceil() as usize;
    for (index, (label, count)) in bars.iter().enumerate() {
        let (x, height) = (left + pitch * index as f64, (bottom - y(*count as f64)).max(f64::from(*count > 0)));
        let place = format!(
            r#"x="{:.1}" y="{:.1}" width="{:.1}" height="{height:.1}""#,
            x + pitch * 0.1,
            bottom - height,
            pitch * 0.8
        );
        svg += &format!("<rect {place}><title>{label} {name}: {}</title></rect>", grouped(*count));
        if index % labelled == 0 {
            svg += &format!(r#"<text x="{:.1}" y="206" text-anchor="middle">{label}</text>"#, x + pitch / 2.0);
        }
    }
    Some(svg + &format!("<text x=\"267\" y=\"226\" text-anchor=\"middle\">{name}</text></svg>\n"))
}

/// It is never rounded to none or all.
pub(super) fn percentage(count: u64, total: u64) -> String {
    match 100.0 * count as f64 / total.max(1) as f64 {
        ..0.1 if count > 0 => "under 0.1%".into(),
        99.9.. if count < total => "99.9%".into(),
        share => format!("{share:.1}%"),
    }
}

/// One bar, divided in proportion among the classes of the style sheet that are named.
pub(super) fn stacked_bar<const N: usize>(parts: [(&str, u64); N]) -> String {
    let part = |&(class, size): &(&str, u64)| format!(r#"<i class="{class}" style="flex-grow:{size}"></i>"#);
    format!(r#"<div class="bar">{}</div>"#, parts.iter().filter(|part| part.1 > 0).map(part).collect::<String>())
}

/// A page with no script and nothing to fetch.
pub(super) fn page(title: &str, body: &str) -> String {
    let (title, style, version) = (markup_text(title), include_str!("page.css"), env!("CARGO_PKG_VERSION"));
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
<h1>{title}</h1>
{body}<footer>lanedoku {version}</footer>
</html>
"#
    )
}
