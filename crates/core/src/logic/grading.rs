//! Grades: the lowest band of the scale whose techniques finish a puzzle, if turbot fish and their kin count too.

use super::technique::Technique::{DirectPointing, LastCell, Pointing, TurbotFish};
use super::{
    board::Board,
    geometry::Geometry,
    ladder::Ladder,
    scale::Grade,
    techniques::{singles, turbots},
};
use crate::values::Stop;

/// For a board that has a solution. Any grade above `highest` comes out as diabolical.
pub(super) fn grade<G: Geometry>(mut board: Board<G>, highest: Grade, is_unique: bool) -> Grade {
    // The techniques before the first of a stage are singles, or do what a later one and a single do.
    let stages = [(Grade::Easy, LastCell), (Grade::Medium, DirectPointing), (Grade::Hard, Pointing)];
    for (grade, first) in stages.into_iter().filter(|&(grade, _)| grade <= highest) {
        let mut ladder = Ladder::new(grade.highest(), is_unique);
        loop {
            singles::fill_all(&mut board, ladder.cap);
            if board.is_full() {
                return grade;
            }
            let rated = ladder.next_from(first, &mut board, &Stop::NEVER).ok().flatten().map(|step| step.finding);
            // A turbot fish can spoil a unique rectangle. Taking them last keeps the grade from exceeding that of ER.
            let turbots = || (grade == Grade::Hard).then(|| board.look(TurbotFish, turbots::sweep)).flatten();
            let Some(finding) = rated.or_else(turbots) else { break };
            board.apply(&finding);
        }
    }
    Grade::Diabolical
}
