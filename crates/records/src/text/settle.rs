//! Fixing an input's size, alphabet and fields from its first records.

use super::cut::{Content, Cut};
use super::decoder::{Decoder, Size};
use super::layout::Format;
use super::window::Window;
use crate::roles::Census;
use lanedoku_core::Error;

/// Completes `format` from the records of `cut`, and says whether any of them was readable.
pub fn settle(format: &mut Format, cut: &Cut, window: &Window) -> Result<bool, Error> {
    let texts = Vec::from_iter(cut.frames.iter().map(|frame| cut.text(frame, window)));
    let line = cut.frames.first().map_or(1, |frame| frame.span.line);
    if let Some(learnt) = format.layout.learn(&texts, &format.decoder).map_err(|error| error.at_line(line))? {
        format.layout = learnt;
    }
    let (mut census, mut tokens) = (Census::default(), Vec::new());
    for (frame, text) in cut.frames.iter().zip(texts) {
        let parts = match &frame.content {
            Content::Fault(_) => continue,
            Content::Omen(error) => return Err(error.clone().at_line(frame.span.line)),
            _ => format.layout.locate(text, &format.decoder, &mut tokens),
        };
        if let Ok(parts) = parts {
            census.add(frame.span.line, &parts, &tokens, &format.solution_in(text), &format.decoder);
        }
    }
    census.settle(&mut format.decoder)
}

/// Slow puzzles come in small chunks, so that they spread over the threads.
pub fn records_per_chunk(decoder: &Decoder) -> usize {
    match decoder.settled.map(|(size, _)| size) {
        _ if decoder.options.line_buffered => 1,
        // A fuzzer's inputs are short, and chunks are to end in every kind of place.
        _ if cfg!(fuzzing) => 2,
        Some(Size { side: 17.., .. }) => 2,
        Some(Size { pencilmarks: true, .. }) => 4,
        _ if !decoder.options.rules.rules().all(|rule| rule.kind.is_blind_to_digits()) => 64,
        Some(Size { side: ..=9, .. }) => 2048,
        Some(_) => 64,
        None => 16,
    }
}

/// The fields, size and symbols that were chosen, and why.
pub fn explain(format: &Format) -> Vec<(&'static str, String)> {
    let roles = format.layout.roles().filter(|roles| roles.schema.names.len() > 1 || !roles.is_plain());
    let (mut findings, options) = (roles.map_or(Vec::new(), |roles| roles.explain()), &format.decoder.options);
    let why = |is_stated: bool, otherwise| if is_stated { "as stated" } else { otherwise };
    match format.decoder.settled {
        Some((size, alphabet)) => findings.extend([
            ("size", format!("{size} ({})", why(options.shape.is_some(), "that of the first readable record"))),
            (
                "symbols",
                format!(
                    "{} ({})",
                    alphabet.describe(),
                    why(options.symbols.is_some(), "the best fit to the first records")
                ),
            ),
        ]),
        None => findings.push(("size", "each record has its own size and symbols".into())),
    }
    findings
}
