//! Rules that choose among a few cases: the run of a renban, the places of a quadruple's digits, the ends of a line.

use super::board::{Board, each, from_to, is_open, least, size, up_to};
use super::model::Model;
use super::sets::fit;
use crate::rules::MAX_SIDE;

pub fn run(model: &Model, cells: &[u8], board: &mut Board) -> bool {
    let (mut sets, mut runs) = ([0; MAX_SIDE], [0; MAX_SIDE]);
    sets.iter_mut().zip(cells).for_each(|(set, &cell)| *set = board[cell]);
    let runs = &mut runs[..=model.side - cells.len()];
    runs.iter_mut().enumerate().for_each(|(start, run)| *run = up_to(cells.len() as i32) << start);
    let Some(fit) = fit(&sets[..cells.len()], runs, 0) else { return false };
    let open = sets.iter().fold(0, |open, &set| open | if is_open(set) { set } else { 0 });
    cells.iter().zip(fit.candidates).for_each(|(&cell, keep)| board.narrow(cell, keep));
    model.point(cells, fit.required & open, board);
    true
}

pub fn contains(model: &Model, cells: &[u8], needs: &[u8; MAX_SIDE], board: &mut Board) -> bool {
    let (mut lacking, mut places_needed, mut forced, mut unplaced) = (0, 0, 0, 0);
    for (index, &need) in needs.iter().enumerate().filter(|&(_, &need)| need > 0) {
        let (digit, need) = (1 << index, usize::from(need));
        let placed = cells.iter().filter(|&&cell| board[cell] == digit).count();
        let possible = cells.iter().filter(|&&cell| board[cell] & digit != 0).count();
        if possible < need {
            return false;
        } else if placed < need {
            (lacking, places_needed) = (lacking | digit, places_needed + need - placed);
            forced |= if possible == need { digit } else { 0 };
            unplaced |= if placed == 0 { digit } else { 0 };
        }
    }
    let offers = |set: u16| is_open(set) && set & lacking != 0;
    let places = cells.iter().filter(|&&cell| offers(board[cell])).count();
    for &cell in cells {
        if offers(board[cell]) && places == places_needed {
            board.narrow(cell, lacking);
        }
        each(board[cell] & forced).for_each(|digit| board.narrow(cell, digit));
    }
    model.point(cells, unplaced, board);
    places >= places_needed
}

/// The ends differ by `gap` or more, and the other cells lie strictly inside their range, or else outside it.
pub fn by_ends(cells: &[u8], gap: i32, is_inside: bool, board: &mut Board) -> bool {
    let (first, last, inner) = (cells[0], cells[cells.len() - 1], &cells[1..cells.len() - 1]);
    let (mut firsts, mut lasts, mut inners) = (0, 0, 0);
    let smallest = inner.iter().map(|&cell| board[cell]).min_by_key(|&set| size(set)).unwrap_or(!0);
    for a in each(board[first]) {
        for b in each(board[last] & !from_to(least(a) - gap + 1, least(a) + gap - 1)) {
            let (low, high) = (least(a.min(b)), least(a.max(b)));
            let allowed = if is_inside { from_to(low + 1, high - 1) } else { !from_to(low, high) };
            if inner.is_empty() || smallest & allowed != 0 && inner.iter().all(|&cell| board[cell] & allowed != 0) {
                (firsts, lasts, inners) = (firsts | a, lasts | b, inners | allowed);
            }
        }
    }
    board.narrow(first, firsts);
    board.narrow(last, lasts);
    inner.iter().for_each(|&cell| board.narrow(cell, inners));
    firsts != 0
}
