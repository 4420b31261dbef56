//! What a puzzle's cells leave unsaid, as columns from which the reader learns it again.

use crate::batches::measures::{Column, Kind};
use crate::batches::{Batch, Content, Record, Value};
use lanedoku_core::{Shape, rules::RuleList};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Premise {
    Regions,
    BoxRows,
    /// Under a name that no field has.
    Rules(&'static str, RuleList),
}

impl Premise {
    /// Those that the puzzles of `sample` have, and that none of its fields states. `rules` are those of a flag.
    pub fn unstated_in(sample: &Batch, rules: RuleList) -> Vec<Self> {
        let schema = sample.schema();
        let regions = schema.regions.or(schema.find("regions")).is_none().then_some(Self::Regions);
        let box_rows = schema.find("box_rows").is_none().then_some(Self::BoxRows);
        let is_shown = |premise: &Self| sample.iter().any(|record| premise.of(record).is_some());
        let states_rules = |record: Record<'_>| {
            let stated: Option<RuleList> =
                schema.find("rules").and_then(|at| record.values().get(at)?.to_string().parse().ok());
            stated.unwrap_or_default().covers(rules)
        };
        let name = ["rules", "variant", "ruleset"].into_iter().find(|name| schema.find(name).is_none());
        let rules = name.filter(|_| !sample.iter().all(states_rules)).map(|name| Self::Rules(name, rules));
        [regions, box_rows].into_iter().flatten().filter(is_shown).chain(rules).collect()
    }

    pub fn heading(self) -> (String, Kind) {
        let name = match self {
            Self::Regions => "regions",
            Self::BoxRows => "box_rows",
            Self::Rules(name, _) => name,
        };
        (name.into(), Kind::Text)
    }

    pub fn of(self, record: Record<'_>) -> Option<String> {
        let Content::Puzzle(puzzle) = record.content() else { return None };
        let shape = puzzle.shape();
        match self {
            // The text of a puzzle with rules of its own has its layout too.
            Self::Regions | Self::BoxRows if shape.has_own_rules() => None,
            Self::Regions => shape.region_map(),
            Self::BoxRows => {
                let usual = Shape::with_side(shape.side()).ok().and_then(|usual| usual.box_size());
                shape.without_rules().box_size().filter(|&own| Some(own) != usual).map(|(rows, _)| rows.to_string())
            }
            Self::Rules(_, rules) => Some(rules.to_string()),
        }
    }

    pub fn column(self, batch: &Batch) -> Column {
        let mut column = Column::new(Kind::Text);
        batch.iter().for_each(|record| column.push(self.of(record).map(|text| Value::Text(text.into()))));
        column
    }
}
