//! Grids with a row on each line: bare, spaced, boxed, bracketed, labelled, or from a spreadsheet.

use crate::text::cells::{has_repeats, split_row};
use crate::text::delimited::Delimiter;
use crate::text::evidence::{Evidence, Strength, Tried};
use crate::text::lines::{self, MAX_SPACING, sheet_width};
use crate::text::normalise::{
    Token, characters, glyphs, is_bar, is_next_label, label_number, without_comment, without_label, without_note,
    without_wrapper,
};
use crate::text::rows::grids::{EMPTY_ROWS, is_candidate_row};
use crate::text::rows::spaced;
use crate::text::rows::style::{Line, Sheet, Style};
use crate::text::sample::Sample;
use lanedoku_core::Shape;
use std::cell::RefCell;

/// How many lines have a say in the styles, and how many styles are tried.
const VOTING_LINES: usize = 1024;
const TRIED_STYLES: usize = 6;
/// Fewer lines of another width than 9 are no attempt at a grid.
const FEWEST_ROWS: usize = 3;
const LONGEST_ROW: usize = 1 << 10;
const SIDES: std::ops::RangeInclusive<usize> = Shape::MIN_SIDE..=Shape::MAX_SIDE;

pub fn evidence(sample: &Sample) -> Vec<Evidence> {
    let texts = sample.texts().take(VOTING_LINES).map(without_comment);
    let texts = Vec::from_iter(texts.filter(|text| {
        text.len() <= LONGEST_ROW && !is_too_wide(text) && !lines::is_rule(text) || text.starts_with(b"..")
    }));
    let styles = written_styles(&texts, sample).into_iter().chain(sheet_styles(&texts, sample));
    let mut tried = Vec::from_iter(styles.filter_map(|style| Some((trial(&style, &texts, sample)?, style))));
    // Labels that count up are no cells, and the first readable grid fixes the size.
    let first_grid =
        |evidence: &Evidence| evidence.puzzles().find(|it| it.is_likely() && it.lines > 1).map(|it| (it.end, it.side));
    let labelled = tried.iter().filter(|(_, style)| style.labelled).find_map(|(evidence, _)| first_grid(evidence));
    tried.retain(|(_, style)| style.labelled || labelled.is_none_or(|(_, side)| style.side <= Some(side)));
    let firsts = Vec::from_iter(tried.iter().filter_map(|(evidence, _)| {
        Some((first_grid(evidence)?, evidence.puzzles().find(|it| it.is_likely())?.start))
    }));
    // A small grid may be found within a large one, but not before it.
    let is_preceded = |&((_, side), start): &((usize, usize), usize)| {
        firsts.iter().any(|((end, other), _)| *other != side && *end <= start)
    };
    let late = Vec::from_iter(firsts.iter().filter(|first| is_preceded(first)).map(|((_, side), _)| Some(*side)));
    tried.retain(|(_, style)| !late.contains(&style.side));
    tried.into_iter().map(|(evidence, _)| evidence).collect()
}

/// A quick way past whole puzzles.
fn is_too_wide(text: &[u8]) -> bool {
    text.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'.').any(|word| word.len() > Shape::MAX_SIDE + 2)
}

fn trial(style: &Style, texts: &[&[u8]], sample: &Sample) -> Option<Evidence> {
    let is_mixed = sample.decoder.options.mixed && style.sheet.is_none();
    let with_bars = || texts.iter().filter(|text| characters(text).any(|(character, _)| is_bar(character)));
    let framed = 2 * with_bars().filter(|text| spaced::is_framed(text)).count() > with_bars().count();
    let style = &Style { framed, ..style.clone() };
    let style = Style { blank: usual_blank(style, texts, sample), ..style.clone() };
    let style = if is_mixed { Style { side: None, letters: true, ..style } } else { style };
    let if_tied = match style.sheet {
        Some(Sheet { lead: 0, gap: 0, margin, .. })
            if margin > 0 || !sample.lines().any(|it| lines::is_empty_row(sample.bytes(it))) =>
        {
            "an empty column could be part of the grid or a margin; write 0 or . in each blank cell"
        }
        Some(_) => EMPTY_ROWS,
        None => "these rows can be read in two ways; write 0 or . in each blank cell, and leave a line between grids",
    };
    let mut evidence = Evidence { if_tied, ..Evidence::of_trial(style, sample, sample.start, Strength::Resembles) };
    // Puzzles on one line are another layout's, unless a grid comes first.
    if evidence.puzzles().next().is_some_and(|first| first.lines == 1) && !sample.is_stated() {
        evidence.records.retain(|record: &Tried| record.lines > 1 || record.side == 0);
    }
    evidence.if_any()
}

/// The blank of most rows that have givens too.
fn usual_blank(style: &Style, texts: &[&[u8]], sample: &Sample) -> Vec<u8> {
    let mut tokens = Vec::new();
    let blank = |text| {
        let is_row = style.classify(text, sample.decoder, &mut tokens) == Line::Row
            && tokens.iter().any(|token| !token.is_open());
        tokens.iter().find(|token| is_row && token.is_open()).map(|token: &Token| token.text)
    };
    let blanks = Vec::from_iter(texts.iter().copied().filter_map(blank).take(2 * Shape::MAX_SIDE));
    blanks
        .iter()
        .rev()
        .max_by_key(|blank| blanks.iter().filter(|other| other == blank).count())
        .map_or(Vec::new(), |blank| blank.to_vec())
}

/// The styles with the most votes, and among equals the earliest.
fn elect(votes: Vec<Style>, sample: &Sample) -> Vec<Style> {
    let mut tally: Vec<(Style, usize)> = Vec::new();
    for vote in
        votes.into_iter().filter(|vote| sample.decoder.required_side().is_none_or(|side| vote.side == Some(side)))
    {
        match tally.iter_mut().find(|(style, _)| *style == vote) {
            Some((_, count)) => *count += 1,
            None => tally.push((vote, 1)),
        }
    }
    let is_awaited = sample.decoder.options.line_buffered && !sample.is_whole;
    tally.retain(|(style, count)| {
        *count >= FEWEST_ROWS || is_awaited || style.side == Some(9) && !style.labelled && !style.letters
    });
    tally.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    tally.into_iter().take(TRIED_STYLES).map(|(style, _)| style).collect()
}

/// The styles in which each blank is written, or is a space.
fn written_styles(texts: &[&[u8]], sample: &Sample) -> Vec<Style> {
    let (votes, mut last_label) = (RefCell::new(Vec::new()), None);
    let vote = |tokens: &[Token], labelled: bool| {
        let side = tokens.len();
        // Rows that repeat digits are more likely small puzzles, or lines cut off.
        if SIDES.contains(&side)
            && (side <= 9 || sample.is_stated() || !has_repeats(tokens))
            && sample.decoder.can_spell(tokens, side)
        {
            let letters = side > 9 || !tokens.iter().all(Token::is_numeric);
            votes.borrow_mut().push(Style { side: Some(side), letters, labelled, ..Style::default() });
        }
        false
    };
    let mut tokens = Vec::new();
    for &text in texts {
        let bare = without_wrapper(text);
        // The characters of floats are no row of their own.
        let is_float = |token: &Token| token.rank().is_some() && token.text.contains(&b'.');
        split_row(bare, &mut tokens, |tokens| vote(tokens, false) || tokens.iter().all(is_float));
        if let note @ 1.. = bare.len() - without_note(bare).len() {
            split_row(&bare[..bare.len() - note], &mut tokens, |tokens| vote(tokens, false));
        }
        let label = without_label(text);
        if let Some((number, rest)) =
            label.filter(|(it, _)| last_label.map_or(*it <= 1, |last| is_next_label(last, *it)))
        {
            let is_doubled = |tokens: &[Token]| tokens.last().is_some_and(|it| label_number(it.text) == Some(number));
            split_row(rest, &mut tokens, |it| vote(it, true) || is_doubled(it) && vote(&it[..it.len() - 1], true));
        }
        last_label = label.map(|(number, _)| number);
        if is_candidate_row(text, 9) {
            votes.borrow_mut().push(Style { side: Some(9), ..Style::default() });
        } else if text.windows(2).any(|pair| pair == b"  " || pair == b"\x80\x80")
            && !glyphs(text).any(|token| token.is_open() && token.rank() < Some(1))
        {
            for side in SIDES.filter(|&side| side == 7 || Shape::with_side(side).is_ok()) {
                // The spaces between the cells of a row could pass for blanks of a wider one.
                if spaced::split(text, side, false, &mut tokens) && !vote(&tokens, false) && side >= 9 {
                    break;
                }
            }
        }
    }
    let mut styles = elect(votes.into_inner(), sample);
    if styles.is_empty() && sample.is_stated() {
        styles.push(Style { side: sample.decoder.required_side().or(Some(9)), ..Style::default() });
    }
    styles
}

/// The styles in which a blank is an empty field, with each margin and spacing that the sample allows.
fn sheet_styles(texts: &[&[u8]], sample: &Sample) -> Vec<Style> {
    let (mut votes, mut has_empty_cell) = (Vec::new(), false);
    let rows = Vec::from_iter(texts.iter().filter_map(|text| Some((*text, sheet_width(text)?))));
    let usual = rows
        .iter()
        .take(64)
        .map(|(_, width)| *width)
        .max_by_key(|width| rows.iter().filter(|(_, it)| it == width).count());
    let Some((delimiter, width)) = usual else { return votes };
    let mut filled = vec![0; width];
    for (text, _) in rows.iter().filter(|(_, own)| *own == (delimiter, width)) {
        for (count, field) in filled.iter_mut().zip(Delimiter::Byte(delimiter).values(text)) {
            (*count, has_empty_cell) = (*count + usize::from(!field.is_empty()), has_empty_cell || field.is_empty());
        }
    }
    let is_empty =
        |text: &[u8]| lines::is_empty_row(text) && 2 * Delimiter::Byte(delimiter).split(text).count() > width;
    let all = Vec::from_iter(sample.lines().take(VOTING_LINES).map(|span| is_empty(sample.bytes(span))));
    let longest = all.split(|is_empty| !is_empty).map(<[bool]>::len).max().unwrap_or(0).min(MAX_SPACING);
    if !has_empty_cell && longest == 0 {
        return votes;
    }
    // A stray cell in a margin is damage, and titles stand in the first column.
    let is_margin = |columns: &[usize]| columns.iter().all(|&count| count * 16 <= rows.len());
    let margins = |side: usize| {
        let fits = |&margin: &usize| {
            margin + side <= width && is_margin(&filled[..margin]) && is_margin(&filled[margin + side..])
        };
        Vec::from_iter((0..=MAX_SPACING).filter(fits).map(|margin| (side, margin, false)))
    };
    let sides = sample
        .decoder
        .required_side()
        .map_or_else(|| Vec::from_iter(width.saturating_sub(MAX_SPACING)..=width), |side| vec![side]);
    let mut places = Vec::from_iter(sides.iter().filter(|side| SIDES.contains(side)).flat_map(|&side| margins(side)));
    if places.iter().any(|&(side, ..)| side == 9) {
        places.retain(|&(side, ..)| side == 9 || side == width);
    }
    places.extend((SIDES.contains(&(width - 1)) && 8 * filled[0] >= 7 * rows.len()).then_some((width - 1, 1, true)));
    let is_attempt = |side: usize| rows.len() >= FEWEST_ROWS || side == 9 || !sample.is_whole;
    for (side, margin, labelled) in places.into_iter().filter(|&(side, ..)| is_attempt(side)) {
        let spacings = 0..=if labelled { 0 } else { longest };
        let gaps = usual_gap(&all, side).map_or(spacings.clone(), |gap| gap..=gap);
        for (lead, gap) in spacings.flat_map(|lead| gaps.clone().map(move |gap| (lead, gap))) {
            let sheet = Some(Sheet { delimiter, width, margin, lead, gap });
            votes.push(Style { side: Some(side), letters: true, labelled, sheet, ..Style::default() });
        }
    }
    votes
}

/// The number of empty rows after each grid, if most runs of them follow exactly `side` other rows.
fn usual_gap(are_empty: &[bool], side: usize) -> Option<usize> {
    let runs = Vec::from_iter(are_empty.chunk_by(|above, below| above == below));
    let gaps = Vec::from_iter(runs.windows(2).filter(|it| !it[0][0] && it[0].len() == side).map(|it| it[1].len()));
    let is_usual = gaps.len() > 1 && 2 * gaps.len() > runs.iter().filter(|run| run[0]).count();
    gaps.into_iter().min().filter(|&gap| is_usual && gap <= MAX_SPACING)
}
