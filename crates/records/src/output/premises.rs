//! What a puzzle's cells leave unsaid, as columns from which the reader learns it again.

use crate::batches::measures::{Column, Kind};
use crate::batches::{Batch, Content, Reader, Record, Schema, Value};
use lanedoku_core::{Shape, rules::RuleList};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Premise {
    Regions,
    BoxRows,
    Rules(RuleList),
}

impl Premise {
    /// Those that a flag states or the first puzzles have. A field of rules may be empty in any row, so the rules of a
    /// flag are always among them.
    pub fn unstated_in(sample: &Batch, reader: &Reader) -> Vec<Self> {
        let rules = reader.rules();
        let repeats_map = |at: usize| {
            let own = |record: Record<'_>| record.values().get(at).map(Value::to_string);
            sample.iter().filter(|record| record.error().is_none()).all(|it| own(it) == Self::Regions.of(it))
        };
        let has_regions = sample.schema().regions.is_some() || sample.schema().find("regions").is_some_and(repeats_map);
        let regions = (!has_regions).then_some(Self::Regions);
        let box_rows = sample.schema().find("box_rows").is_none().then_some(Self::BoxRows);
        let is_shown = |premise: &Self| {
            reader.stated_shape().is_some_and(|shape| premise.of_shape(shape).is_some())
                || sample.iter().any(|record| premise.of(record).is_some())
        };
        let rules = (!rules.is_empty()).then_some(Self::Rules(rules));
        [regions, box_rows].into_iter().flatten().filter(is_shown).chain(rules).collect()
    }

    /// Its column, with a number after the name if `taken` has that name. The reader ignores such a number.
    pub fn heading(self, taken: &Schema) -> (String, Kind) {
        let stem = match self {
            Self::Regions => "regions",
            Self::BoxRows => "box_rows",
            Self::Rules(_) => "rules",
        };
        let mut names = std::iter::once(stem.into()).chain((2..).map(|number| format!("{stem}_{number}")));
        (names.find(|name| taken.find(name).is_none()).expect("the names never end"), Kind::Text)
    }

    pub fn of(self, record: Record<'_>) -> Option<String> {
        if let Content::Puzzle(puzzle) = record.content() { self.of_shape(puzzle.shape()) } else { None }
    }

    fn of_shape(self, shape: &Shape) -> Option<String> {
        match self {
            // The text of a puzzle with rules of its own has its layout too.
            Self::Regions | Self::BoxRows if shape.has_own_rules() => None,
            Self::Regions => shape.region_map(),
            Self::BoxRows => {
                let usual = Shape::with_side(shape.side()).ok().and_then(|usual| usual.box_size());
                shape.without_rules().box_size().filter(|&own| Some(own) != usual).map(|(rows, _)| rows.to_string())
            }
            Self::Rules(rules) => Some(rules.to_string()),
        }
    }

    pub fn column(self, batch: &Batch) -> Column {
        let mut column = Column::new(Kind::Text);
        batch.iter().for_each(|record| column.push(self.of(record).map(|text| Value::Text(text.into()))));
        column
    }
}
