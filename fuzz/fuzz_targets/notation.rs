//! Whatever a notation's reader takes must be written and read again as the same puzzle.
#![no_main]

use lanedoku_core::notation::{fpuzzles_link, iss_text, read};
use lanedoku_core::solver::{Solver, check};
use lanedoku_core::{Limits, Status};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let Some(Ok(puzzle)) = read(text) else { return };
    let (mut solver, limits) = (Solver::new(), Limits::UNIQUE.with_max_guesses(50));
    let outcome = solver.solve(&puzzle, limits);
    if let Some(cells) = outcome.first_solution() {
        assert_eq!(check(&puzzle, cells), Ok(()));
    }
    for written in [iss_text(&puzzle), fpuzzles_link(&puzzle)].into_iter().flatten() {
        let again = read(written.as_bytes()).expect("it is a notation").expect("it is sound");
        let statuses = [outcome.status(), solver.solve(&again, limits).status()];
        assert!(statuses[0] == statuses[1] || statuses.contains(&Status::Undecided), "{written}");
    }
});
