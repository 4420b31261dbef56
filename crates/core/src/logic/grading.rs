//! Grades: the lowest band of the scale whose techniques finish a puzzle, if turbot fish and their kin count too.

use super::finding::Finding;
use super::further::{self, Look};
use super::technique::Technique::{DirectPointing, LastCell, Pointing};
use super::{
    board::Board,
    geometry::Geometry,
    ladder::Ladder,
    scale::Grade,
    techniques::{singles, turbots},
};
use crate::solver::ruled::Model;
use crate::values::{Shape, Stop};
use std::ops::RangeInclusive;

/// For a board that has a solution. Any grade above `highest` comes out as diabolical.
pub(super) fn grade<G: Geometry>(board: Board<G>, highest: Grade, is_unique: bool) -> Grade {
    grade_among(board, Grade::Easy..=highest, is_unique)
}

/// As [`grade`], for a board that is known to be beyond the lower grades.
pub(super) fn grade_among<G: Geometry>(mut board: Board<G>, grades: RangeInclusive<Grade>, is_unique: bool) -> Grade {
    // The techniques before the first of a stage are singles, or do what a later one and a single do.
    let stages = [(Grade::Easy, LastCell), (Grade::Medium, DirectPointing), (Grade::Hard, Pointing)];
    for (grade, first) in stages.into_iter().filter(|(grade, _)| grades.contains(grade)) {
        let (mut ladder, mut barren) = (Ladder::new(grade.highest(), is_unique), Vec::new());
        loop {
            singles::fill_all(&mut board, ladder.cap);
            if board.is_full() {
                return grade;
            }
            let rated = ladder.next_from(first, &mut board, &Stop::NEVER).ok().flatten().map(|step| step.finding);
            // A turbot fish can spoil a unique rectangle. Taking them last keeps the grade from exceeding that of ER.
            let turbots = || (grade == Grade::Hard).then(|| turbots::sweep(&board, &mut barren)).flatten();
            let Some(finding) = rated.or_else(turbots) else { break };
            board.apply(&finding);
        }
    }
    Grade::Diabolical
}

/// As [`grade`], under further rules. Singles and what each rule says by itself are easy, and the sums of houses are
/// medium. No technique relies on uniqueness.
pub(super) fn grade_under_rules(shape: &Shape, mut board: Board, highest: Grade) -> Grade {
    let model = Model::of(shape);
    for grade in [Grade::Easy, Grade::Medium, Grade::Hard].into_iter().filter(|&grade| grade <= highest) {
        let mut ladder = Ladder::new(grade.highest(), false);
        ladder.knows_turbots = true;
        while !board.is_full() {
            let ruled = further::by_model(&model, None, &board, Look::Filled).map(|ruling| ruling.finding);
            let finding = ruled.or_else(|| singles::any(&board)).or_else(|| {
                let by_houses = || (grade > Grade::Easy).then(|| further::by_houses(shape, &board)).flatten();
                further::by_model(&model, None, &board, Look::Candidates).or_else(by_houses).map(|it| it.finding)
            });
            let rated = || ladder.next(&mut board, &Stop::NEVER).ok().flatten().map(|step| step.finding);
            let has_effect = |it: &Finding| it.placement.is_some() || !it.removals.is_empty();
            let Some(finding) = finding.or_else(rated).filter(has_effect) else { break };
            board.apply(&finding);
        }
        if board.is_full() {
            return grade;
        }
    }
    Grade::Diabolical
}
