//! The minimal unavoidable sets of each record's solution.

use super::found::{Found, Totals};
use super::unique::{Outbox, Unique, for_unique};
use crate::batches::Reader;
use crate::pipeline::Pipeline;
use lanedoku_core::hunt::unavoidable_sets;
use lanedoku_core::{Cell, Error, ErrorKind, Remedy};

/// Beyond this size, one 9x9 takes minutes.
const LARGEST_QUICK_SIZE: usize = 20;

/// Which unavoidable sets to find.
#[derive(Clone, Debug)]
pub struct UnavoidableOptions {
    /// The most cells in a set; 12 by default. Each one more takes about three times as long.
    pub max_size: usize,
}

impl Default for UnavoidableOptions {
    fn default() -> Self {
        Self { max_size: 12 }
    }
}

/// Finds the minimal unavoidable sets of each record's solution: cells that could be filled in another way, so that
/// every puzzle with that one solution has a clue among them. A record's sets come by size and then in reading order.
/// `sink` gets the name of an input, and the next results from it.
///
/// A record may have any shape. It is refused unless it has one solution, as a full grid does.
///
/// ```
/// use lanedoku::hunt::{UnavoidableOptions, reader_of, unavoidable};
/// let input = reader_of(&["1234341221434321".parse::<lanedoku::Puzzle>()?]);
/// let mut found = Vec::new();
/// unavoidable(&lanedoku::Pipeline::new(None)?, [Ok(input)], &UnavoidableOptions::default(), |_, more| Ok(found.extend(more)))?;
/// assert_eq!(found[0].value.as_ref().unwrap().len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn unavoidable(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &UnavoidableOptions,
    sink: impl FnMut(&str, Vec<Found<Vec<Cell>>>) -> Result<(), Error> + Send,
) -> Result<Totals, Error> {
    let work = |(): &mut (), run: Vec<Unique>, outbox: &mut Outbox<'_, Vec<Cell>>| {
        for Unique { line, puzzle, solution } in run {
            let shape = puzzle.shape();
            if let Err(refusal) = shape.require_no_rules("its unavoidable sets listed") {
                outbox.refuse(line, refusal);
                continue;
            }
            if options.max_size > LARGEST_QUICK_SIZE && shape.side() > 6 && !outbox.warn(line, slow()) {
                break;
            }
            for set in unavoidable_sets(shape, &solution, options.max_size, pipeline.stop())? {
                outbox.put(line, set.into_iter().map(|cell| shape.cell(cell.into())).collect());
            }
        }
        Ok(())
    };
    for_unique(pipeline, inputs, 1, || (), work, sink)
}

fn slow() -> Error {
    let warning =
        Error::new(ErrorKind::Limit, "this will take very long: each cell more takes about three times the time");
    warning.with_remedy(Remedy::new("{} takes seconds", "max_size").with_value(18))
}
