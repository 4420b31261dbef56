//! Fixing an input's size, alphabet and fields from its first records.

use super::alphabet::Usage;
use super::cut::{Content, Cut};
use super::decoder::{Decoder, Size};
use super::layout::Format;
use super::normalise::Token;
use super::window::Window;
use lanedoku_core::Error;

/// The sizes and symbols of the first puzzles of a text or a column.
#[derive(Default)]
pub struct Census {
    first: Option<(u64, Size)>,
    usages: Vec<Usage>,
    shapeless: Option<Error>,
}

impl Census {
    pub fn add(&mut self, line: u64, tokens: &[Token], has_regions: bool, decoder: &Decoder) {
        let Some(size) = decoder.size_of(tokens) else { return };
        if let (false, Err(error)) = (has_regions, decoder.shape(size.side)) {
            // It may only be a line that was cut off.
            self.shapeless.get_or_insert(error.at_line(line));
        } else if self.first.get_or_insert((line, size)).1 == size {
            self.usages.push(Usage::of(tokens, size.side));
        }
    }

    /// Settles the decoder, and says whether any puzzle was readable.
    pub fn settle(self, decoder: &mut Decoder) -> Result<bool, Error> {
        let Some((line, size)) = self.first else {
            let options = &decoder.options;
            return self.shapeless.filter(|_| !options.line_buffered && !options.mixed).map_or(Ok(false), Err);
        };
        decoder.settle(size, &self.usages).map(|()| true).map_err(|error| error.at_line(line))
    }
}

/// Completes `format` from the records of `cut`, and says whether any of them was readable.
pub fn settle(format: &mut Format, cut: &Cut, window: &Window) -> Result<bool, Error> {
    let texts = Vec::from_iter(cut.frames.iter().map(|frame| cut.text(frame, window)));
    if let Some(learnt) = format.layout.learn(&texts, &format.decoder) {
        format.layout = learnt;
    }
    let (mut census, mut tokens) = (Census::default(), Vec::new());
    for (frame, text) in cut.frames.iter().zip(texts) {
        let parts = match &frame.content {
            Content::Fault(_) => continue,
            Content::Omen(error) => return Err(error.clone().at_line(frame.span.line)),
            _ => format.layout.locate(text, &format.decoder, &mut tokens),
        };
        let Ok(parts) = parts else { continue };
        if let Some(error) = parts.stray_map {
            return Err(error.at_line(frame.span.line));
        }
        census.add(frame.span.line, &tokens, parts.regions.is_some(), &format.decoder);
    }
    census.settle(&mut format.decoder)
}

/// Slow puzzles come in small chunks, so that they spread over the threads.
pub fn records_per_chunk(decoder: &Decoder) -> usize {
    match decoder.settled.map(|(size, _)| size) {
        _ if decoder.options.line_buffered => 1,
        Some(Size { side: 17.., .. }) => 2,
        Some(Size { pencilmarks: true, .. }) => 4,
        Some(Size { side: ..=9, .. }) => 2048,
        Some(_) => 64,
        None => 16,
    }
}

/// The fields, size and symbols that were chosen, and why.
pub fn explain(format: &Format) -> Vec<(&'static str, String)> {
    let (mut findings, options) = (Vec::new(), &format.decoder.options);
    if let Some(schema) = format.layout.schema().filter(|schema| schema.names.len() > 1) {
        let name = |index: usize| format!("{:?}", schema.names[index]);
        let names = |range: &std::ops::Range<usize>| match range.len() {
            1 => name(range.start),
            _ => format!("{} to {}", name(range.start), name(range.end - 1)),
        };
        let why = format.layout.why_that_field().map_or(String::new(), |why| format!(" ({why})"));
        findings.push(("fields", Vec::from_iter((0..schema.names.len()).map(name)).join(", ")));
        findings.push(("puzzle", names(&schema.puzzle) + &why));
        findings.extend(schema.solution.as_ref().map(|solution| ("solution", names(solution))));
        findings.extend(schema.other_grids.iter().map(|&index| ("other grids", name(index))));
    }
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
