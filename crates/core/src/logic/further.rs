//! Steps that rest on a puzzle's further rules.

use super::board::Board;
use super::finding::Finding;
use super::words::Words;
use crate::rules::Rule;
use crate::solver::ruled::{self, Cells, Equation, Model};
use crate::values::Shape;

/// How hard a rule is looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    /// What filled cells forbid.
    Filled,
    /// All that the rule leaves of its cells' candidates. No naked single may be left.
    Candidates,
}

/// Candidates that a rule takes away, or the news that it cannot hold.
pub(super) struct Ruling<'a> {
    pub finding: Finding,
    pub is_broken: bool,
    ground: Ground<'a>,
}

enum Ground<'a> {
    /// With the filled cell that sets it off, if one does.
    Rule(Option<&'a Rule>, Option<usize>),
    Houses(Equation),
}

/// The first rule that has something to say.
pub(super) fn by_one_rule<'a>(shape: &'a Shape, board: &Board, look: Look) -> Option<Ruling<'a>> {
    let mut model = Model::default();
    shape.rules().iter().find_map(|rule| {
        model.load(shape, [rule]);
        by_model(&model, Some(rule), board, look)
    })
}

/// As [`by_one_rule`], where `model` may have all rules at once.
pub(super) fn by_model<'a>(model: &Model, rule: Option<&'a Rule>, board: &Board, look: Look) -> Option<Ruling<'a>> {
    let (mut sets, filled) = (sets_of(board), board.cells());
    model.restrict(&mut sets);
    let (mut source, is_global) = (None, rule.is_some_and(|rule| rule.kind.is_global()));
    let sources = (0..filled.len()).filter(|&cell| look == Look::Candidates || filled[cell] != 0);
    // Down a line and up again, so that both its ends have their say in one step.
    for cell in sources.clone().chain(sources.rev()) {
        if !sets.changed.is_empty() && rule.is_some() && (look == Look::Filled || is_global) {
            break;
        }
        model.spread(cell as u8, &mut sets);
        source = Some(cell).filter(|_| look == Look::Filled);
    }
    let holds = look == Look::Filled || !sets.changed.is_empty() || model.constrain(&mut sets);
    let cells = source.into_iter().chain(rule.iter().flat_map(|rule| &rule.cells).map(|&cell| cell.into()));
    ruling(board, &sets, holds, cells.collect(), Ground::Rule(rule, source))
}

/// What the known sums of houses add, once [`Look::Candidates`] finds nothing.
pub(super) fn by_houses(shape: &Shape, board: &Board) -> Option<Ruling<'static>> {
    let mut sets = sets_of(board);
    let (sum, holds) = Model::of(shape).constrain_by_houses(&mut sets)?;
    ruling(board, &sets, holds, sum.terms().map(|(cell, _)| cell.into()).collect(), Ground::Houses(sum))
}

fn sets_of(board: &Board) -> ruled::Board {
    let possible = |(cell, filled): (usize, u8)| (board.candidates(cell) | 1 << filled >> 1) as u16;
    ruled::Board { changed: Cells::NONE, ..ruled::Board::new(board.cells().into_iter().enumerate().map(possible)) }
}

fn ruling<'a>(
    board: &Board,
    sets: &ruled::Board,
    holds: bool,
    cells: Vec<usize>,
    ground: Ground<'a>,
) -> Option<Ruling<'a>> {
    let is_broken = !holds || sets.sets().contains(&0);
    let lost = |cell: u8| (cell.into(), board.candidates(cell.into()) & !u64::from(sets[cell]));
    let removals = Vec::from_iter(sets.changed.iter().map(lost).filter(|_| !is_broken));
    (is_broken || !removals.is_empty()).then(|| Ruling {
        finding: Finding { removals, cells, ..Finding::default() },
        is_broken,
        ground,
    })
}

impl Ruling<'_> {
    /// What stands in the place of a technique's name.
    pub fn name(&self) -> &'static str {
        match self.ground {
            Ground::Rule(rule, _) => rule.map_or("further rules", |rule| rule.kind.name()),
            Ground::Houses(_) => "innies and outies",
        }
    }

    pub fn reason(&self, words: &Words<'_>, board: &Board) -> String {
        let outcome = if self.is_broken { "cannot hold" } else { "leaves no room for that" };
        match self.ground {
            Ground::Rule(None, _) => format!("a further rule {outcome}"),
            Ground::Rule(Some(rule), source) => {
                let since = |cell: usize| words.statement(cell, usize::from(board.cells()[cell]) - 1, true) + ", and ";
                let (since, name) = (source.map(since).unwrap_or_default(), rule.describe(words.0.shape()));
                format!("{since}{name} {outcome}, since {}", rule.kind.meaning())
            }
            Ground::Houses(sum) => {
                let term = |(cell, weight): (u8, i32)| {
                    format!(" {} {}", if weight > 0 { '+' } else { '-' }, words.cell(cell.into()))
                };
                let (terms, side) = (String::from_iter(sum.terms().map(term)), words.0.shape().side());
                let (terms, total) = (terms.trim_start_matches([' ', '+']), side * (side + 1) / 2);
                format!("each house sums to {total}, so the stated sums leave {terms} = {}, which {outcome}", sum.total)
            }
        }
    }
}
