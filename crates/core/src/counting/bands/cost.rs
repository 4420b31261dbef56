//! Foresees what a plan takes. This only ranks plans and methods: no count depends on it.

use super::boxes::MOST_FILLINGS;
use super::layout::Layout;
use super::table::{Band, ROW_MULTIPLE};

/// The most entries of one table, of two bytes each. Only pencilmarks need more.
const LARGEST_TABLE: usize = 1 << 25;
/// The mean number of ways to fill an empty band, once its columns have their digits.
const MEAN_FILLINGS: f64 = 200.0;

// Rough seconds for each step.
const TABLE_ENTRY: f64 = 1e-9;
const TABLE_ADDITION: f64 = 0.1e-9;
const RELABELLING: f64 = 8e-9;
const STANDARD_FORM: f64 = 60e-9;
const WEIGHT: f64 = 25e-9;
const ROW: f64 = 20e-9;
const TRANSPOSED_ENTRY: f64 = 0.25e-9;
const PICKED_ENTRY: f64 = 2e-9;
const PRODUCT: f64 = 0.08e-9;

/// Seconds on one thread, with the stacks in this order. `None` if a table would be too large.
pub fn seconds(layout: &Layout, order: [usize; 3]) -> Option<f64> {
    let bands = [0, 1, 2].map(|band| layout.band(band, order));
    let sizes = bands.map(|band| band.table_size());
    if sizes.iter().any(|size| size.entries > LARGEST_TABLE) {
        return None;
    }
    let tables: f64 = bands.iter().zip(&sizes).map(|(band, size)| table(band, size.entries as f64)).sum();
    if sizes[0].entries == 0 {
        return Some(tables);
    }

    let stacks = order.map(|stack| &layout.stacks[stack]);
    let leads = bands[0].deals.map(|deals| deals.len() as f64);
    let orders = order.map(|stack| layout.symmetry.columns[stack].len() as f64);
    let completions = [0, 1, 2].map(|stack| stacks[stack].fitting as f64 / leads[stack]);
    // The share of the lead's deals that have any filling.
    let room: f64 = bands[0].blocks.iter().map(|block| block.mean_fillings() / MOST_FILLINGS).product();
    let density = (MEAN_FILLINGS * room).min(1.0);
    let openings = leads[0] * leads[1] / layout.free.order();
    let weighing = openings * (orders[0] * orders[1] * STANDARD_FORM + leads[2] * density * WEIGHT);

    // Merging leaves at most the classes of all the deals that the other bands allow.
    let classes = [0, 1, 2].map(|stack| stacks[stack].size() as f64 / completions[stack] / orders[stack]);
    let opening_classes = classes[0] * classes[1] / layout.symmetry.digits.order();
    let deals = (openings * leads[2] * density).min(opening_classes * classes[2]);
    let jobs = openings.min(opening_classes).min(deals);
    let products = deals / jobs * completions[2];
    let load = |band: usize| {
        let wanted = products.min(bands[band].deals[2].len() as f64);
        ROW + (sizes[band].width as f64 * TRANSPOSED_ENTRY).min(wanted * PICKED_ENTRY)
    };
    // The rows of one first deal leave half a vector empty, on average.
    let rows = completions[0] * (completions[1] + (ROW_MULTIPLE / 2) as f64);
    Some(tables + weighing + jobs * rows * (load(1) + load(2) + products * PRODUCT))
}

fn table(band: &Band<'_>, entries: f64) -> f64 {
    let [first, second, third] = band.deals.map(|deals| deals.len() as f64);
    entries * (TABLE_ENTRY + band.blocks[1].mean_fillings() * TABLE_ADDITION) + first * (second + third) * RELABELLING
}
