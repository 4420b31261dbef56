//! Detecting that a grid starts at a line, and how its rows are written.

use super::fields::Delimiter;
use super::rows::{EMPTY_ROWS, Line, Rows, Sheet, is_candidate_row};
use crate::Shape;
use crate::formats::text::cells::{self, Token};
use crate::formats::text::decoder::Decoder;
use crate::formats::text::frames::{Frame, Step};
use crate::formats::text::source::{CHUNK_BYTES, Cursor, Source};

/// The most empty rows and columns that may surround a spreadsheet's grids.
const MAX_SPACING: usize = 4;
/// How many lines show what a spreadsheet's empty rows are for.
const SHEET_SAMPLE_LINES: u64 = 200;

/// The style of the grid whose first row is at `start`, if a whole one is there.
pub fn written_out(source: &mut Source, start: Cursor, decoder: &Decoder) -> Result<Option<Rows>, String> {
    for letters in [false, true] {
        let open = Rows { side: decoder.required_side(), letters, stroke: None, sheet: None };
        let rows = Rows { stroke: stroke(&open, source, start, decoder), ..open };
        let Some(span) = source.next_line(&mut { start }) else { break };
        let mut tokens = Vec::new();
        let Line::Row(side) = rows.classify(source.text(span), decoder, &mut tokens) else { continue };
        // Do not keep a writer waiting for the rest of what is more likely a line cut off.
        if source.eager && side != 9 && has_repeats(&tokens) {
            continue;
        }
        let rows = Rows { side: Some(side), ..rows };
        let Step::Record(Frame { span, fault: None }) = rows.step(source, &mut { start }, &mut 0, decoder) else {
            continue;
        };
        let mut tokens = Vec::new();
        if rows.locate(source.text(span), decoder, &mut tokens).is_err() || decoder.size_of(&tokens).is_none() {
            continue;
        }
        let is_stated = decoder.options.layout.is_some() || decoder.required_side().is_some();
        let is_ruled = source.text(span).split(|&byte| byte == b'\n').count() > side;
        if is_stated || is_ruled && !tokens.chunks(side).any(has_repeats) || is_one_grid(&tokens, side)? {
            let is_mixed = decoder.options.mixed;
            return Ok(Some(Rows {
                side: rows.side.filter(|_| !is_mixed),
                letters: letters || is_mixed || side > 9,
                ..rows
            }));
        }
    }
    Ok(None)
}

/// The blank of the first row that shows both givens and blanks, if it is one that also draws rules.
fn stroke(rows: &Rows, source: &mut Source, mut cursor: Cursor, decoder: &Decoder) -> Option<u8> {
    for _ in 0..if source.eager { Shape::MIN_SIDE } else { Shape::MAX_SIDE } {
        let (span, mut tokens) = (source.next_line(&mut cursor)?, Vec::new());
        match rows.classify(source.text(span), decoder, &mut tokens) {
            Line::Row(_) => match tokens.iter().find(|token| token.is_open()).map(|token| token.text) {
                Some(&[blank]) => return b"-_*".contains(&blank).then_some(blank),
                _ if source.eager => return None,
                _ => {}
            },
            Line::Rule => {}
            _ => return None,
        }
    }
    None
}

fn has_repeats(row: &[Token]) -> bool {
    let mut seen = 0u128;
    let mut ranks = row.iter().filter(|token| !token.is_open()).filter_map(Token::rank);
    ranks.any(|rank| {
        seen >> rank & 1 == 1 || {
            seen |= 1 << rank;
            false
        }
    })
}

/// Wide rows may be small puzzles instead: 16 cells are a 4x4, and 32 a 4x4 with its solution. Those repeat digits.
fn is_one_grid(tokens: &[Token], side: usize) -> Result<bool, String> {
    let small = side.isqrt();
    if small < Shape::MIN_SIDE {
        return Ok(true);
    }
    let is_large = |token: &Token| !token.is_open() && token.rank().is_some_and(|rank| rank as usize > small);
    let repeating = tokens.chunks(side).filter(|row| has_repeats(row)).count();
    match (tokens.iter().any(is_large), repeating) {
        (false, 0) if small * small != side => Ok(true),
        (false, 0) => Err(format!(
            "these lines could be one {side}x{side} grid or {small}x{small} puzzles; give --input-format grid or line"
        )),
        (is_large, _) => Ok(is_large && 4 * repeating <= side),
    }
}

/// The delimiter and number of fields, if a line could be a spreadsheet's row of cells.
pub fn sheet_width(line: &[u8]) -> Option<(u8, usize)> {
    let delimiter = *b"\t,;".iter().find(|delimiter| line.contains(delimiter))?;
    let width = Delimiter::Byte(delimiter)
        .split(line)
        .try_fold(0, |width, field| cells::field_token(field).map(|_| width + 1))?;
    (Shape::MIN_SIDE..=Shape::MAX_SIDE + MAX_SPACING).contains(&width).then_some((delimiter, width))
}

/// Whether a line is a spreadsheet's row of digits and empty cells.
pub fn is_sheet_row(line: &[u8]) -> bool {
    sheet_width(line).is_some_and(|(_, width)| width >= 9) && cells::glyphs(line).all(|token| token.is_numeric())
}

/// The style that best explains these lines, in which no grid is whole, if they are rows at all.
pub fn damaged(lines: &[&[u8]], decoder: &Decoder) -> Option<Rows> {
    let plain = Rows { side: decoder.required_side(), letters: false, stroke: None, sheet: None };
    let style = |line: &&[u8]| match plain.classify(line, decoder, &mut Vec::new()) {
        _ if is_candidate_row(line, 9) => Some((9, None)),
        Line::Row(width) => Some((width, None)),
        _ => sheet_width(line).filter(|_| is_sheet_row(line)).map(|(delimiter, width)| (width, Some(delimiter))),
    };
    let styles: Vec<_> = lines.iter().filter_map(style).filter(|(side, _)| *side <= Shape::MAX_SIDE).collect();
    let votes = |style: &(usize, Option<u8>)| (styles.iter().filter(|other| *other == style).count(), style.0 == 9);
    let (side, delimiter) =
        styles.iter().copied().max_by_key(votes).filter(|style| style.0 == 9 || styles.len() > 2)?;
    let sheet = delimiter.map(|delimiter| Sheet { delimiter, margin: 0, numbered: false, lead: 0, gap: 0 });
    Some(Rows { side: Some(side), letters: side > 9, stroke: None, sheet })
}

/// The style of a sheet that starts at `start` and numbers its rows, and perhaps its columns.
pub fn numbered(source: &mut Source, mut start: Cursor, (delimiter, width): (u8, usize)) -> Option<Rows> {
    let side = width - 1;
    let mut labels = Vec::new();
    while labels.len() <= side {
        let Some(span) = source.next_line(&mut start) else { break };
        let label = Delimiter::Byte(delimiter).values(source.text(span)).next()?;
        if !(labels.is_empty() && label.is_empty() && cells::counts_up(cells::words(source.text(span)))) {
            labels.push(label.to_vec());
        }
    }
    let counts_up = |count| labels.len() >= count && cells::counts_up(labels[..count].iter().map(Vec::as_slice));
    let sheet = Sheet { delimiter, margin: 1, numbered: true, lead: 0, gap: 0 };
    let rows = Rows { side: Some(side), letters: side > 9, stroke: Some(b'-'), sheet: Some(sheet) };
    (Shape::with_side(side).is_ok() && counts_up(side) && !counts_up(side + 1)).then_some(rows)
}

/// The margins and spacing that make whole grids of the rows from `start` on.
pub fn sheet(
    source: &mut Source,
    start: Cursor,
    (delimiter, width): (u8, usize),
    decoder: &Decoder,
) -> Result<Option<Rows>, String> {
    let most = if source.eager { 0 } else { MAX_SPACING };
    let mut ahead = start;
    let mut next_is_empty = || {
        source
            .next_line(&mut ahead)
            .filter(|line| line.start - start.offset < CHUNK_BYTES)
            .map(|line| source.text(line).contains(&delimiter) && cells::is_empty_row(source.text(line)))
    };
    let empty_rows = if most == 0 {
        0
    } else {
        (0..SHEET_SAMPLE_LINES).map_while(|_| next_is_empty()).filter(|&empty| empty).count()
    };
    let spacings = 0..=most.min(empty_rows);
    let sides = match decoder.required_side() {
        Some(side) => vec![side],
        None if source.eager => vec![width],
        None => [9].into_iter().chain((width.saturating_sub(MAX_SPACING)..=width).rev()).collect(),
    };
    let mut best: Option<(usize, Rows, Vec<u64>)> = None;
    for side in sides.into_iter().filter(|side| (Shape::MIN_SIDE..=width.min(Shape::MAX_SIDE)).contains(side)) {
        for margin in 0..=most.min(width - side) {
            for (lead, gap) in spacings.clone().flat_map(|lead| spacings.clone().map(move |gap| (lead, gap))) {
                let sheet = Some(Sheet { delimiter, margin, numbered: false, lead, gap });
                let rows = Rows { side: Some(side), letters: true, stroke: Some(b'-'), sheet };
                let (faults, starts) = try_sheet(&rows, source, start, decoder);
                match &best {
                    _ if starts.is_empty() => {}
                    Some((0, other, _)) if faults == 0 && other.sheet.is_some_and(|other| other.margin != margin) => {
                        return Err(
                            "an empty column could be part of the grid or a margin; write 0 or . in each blank cell"
                                .into(),
                        );
                    }
                    Some((0, _, other)) if faults == 0 && *other != starts => return Err(EMPTY_ROWS.into()),
                    Some((fewest, ..)) if *fewest <= faults => {}
                    _ => best = Some((faults, rows, starts)),
                }
            }
        }
        if matches!(best, Some((0, ..))) {
            break;
        }
    }
    Ok(best.map(|(_, rows, _)| rows))
}

/// How many of the first grids are faulty when read this way, and the lines on which the others start.
fn try_sheet(rows: &Rows, source: &mut Source, start: Cursor, decoder: &Decoder) -> (usize, Vec<u64>) {
    let (mut cursor, mut spacing) = (start, rows.sheet.map_or(0, |sheet| sheet.lead));
    let (mut faults, mut starts) = (0, Vec::new());
    let most = if source.eager { 1 } else { 8 };
    while faults + starts.len() < most && cursor.line < start.line + SHEET_SAMPLE_LINES {
        match rows.step(source, &mut cursor, &mut spacing, decoder) {
            Step::Record(Frame { span, fault: None })
                if rows.locate(source.text(span), decoder, &mut Vec::new()).is_ok() =>
            {
                // A one-line puzzle reads the same in any style.
                starts.extend((cursor.line > span.line + 1).then_some(span.line));
            }
            Step::Record(_) => faults += 1,
            Step::Skip => {}
            Step::End => break,
        }
    }
    (faults, starts)
}

/// Whether the lines from `start` on use digits that no puzzle of `width` cells has.
pub fn has_large_digits(source: &mut Source, mut start: Cursor, width: usize) -> bool {
    let is_large = |word: &[u8]| {
        cells::field_token(word).is_some_and(|token| !token.is_open() && token.rank() > Some(width.isqrt() as u32))
    };
    let lines = (0..width)
        .filter(|_| source.next_line(&mut start).is_some_and(|line| cells::words(source.text(line)).any(is_large)));
    4 * lines.count() > width
}
