//! A file for each layout. To add one, write its `evidence` and give it a line in [`LAYOUTS`].

mod grid;
mod html;
mod json;
mod json_lines;
mod line;
mod triples;
mod unreadable;
mod wrapped;
mod xml;

use super::{evidence::Evidence, sample::Sample};
use crate::options::Layout;

/// The readings of the sample that a layout can offer.
type Witness = fn(&Sample) -> Vec<Evidence>;

/// Each layout, with the option that selects it. Of readings that are equal in every way, the first is taken.
pub const LAYOUTS: &[(Option<Layout>, Witness)] = &[
    (None, unreadable::evidence),
    (Some(Layout::Line), line::evidence),
    (Some(Layout::Grid), grid::evidence),
    (Some(Layout::JsonLines), json_lines::evidence),
    (Some(Layout::Json), json::evidence),
    (Some(Layout::Xml), xml::evidence),
    (Some(Layout::Xml), html::evidence),
    (Some(Layout::Grid), wrapped::evidence),
    (Some(Layout::Grid), triples::evidence),
];
