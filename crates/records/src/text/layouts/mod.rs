//! A file for each layout. To add one, write its `evidence` and give it a line in [`LAYOUTS`].

mod grid;
mod headed;
mod iss;
mod json;
mod line;
mod markup;
pub mod paired;
mod tags;
mod triples;
mod unreadable;
mod wrapped;

use super::{evidence::Evidence, sample::Sample};
use crate::options::Layout;

/// The readings of the sample that a layout can offer.
type Witness = fn(&Sample) -> Vec<Evidence>;

/// Each layout, with the option that selects it. The first whose syntax the text has is taken, and so tables never meet
/// the guesses for loose text. Of other readings that are equal in every way, the first is taken.
pub const LAYOUTS: &[(Option<Layout>, Witness)] = &[
    (None, unreadable::evidence),
    (Some(Layout::JsonLines), json::lines_evidence),
    (Some(Layout::Json), json::document_evidence),
    (Some(Layout::Xml), markup::evidence),
    (None, iss::evidence),
    (Some(Layout::Line), headed::evidence),
    (Some(Layout::Line), line::evidence),
    (Some(Layout::Grid), grid::evidence),
    (Some(Layout::Grid), wrapped::evidence),
    (Some(Layout::Grid), triples::evidence),
];
