//! Checks aligned exclusion: each way to fill the cells with a removed candidate must have a line that refutes it.

use crate::reasons::{Candidates, Reader, fill, items, try_fill};
use std::collections::BTreeSet;

impl Reader<'_> {
    pub fn check_exclusion(&self, technique: &str, reason: &str, lines: &[&str], lost: &Candidates) {
        let cells = self.cells(fill::<1>("every way to fill _ that uses a removed candidate fails", reason)[0]);
        assert_eq!(cells.len(), if technique.contains("pair") { 2 } else { 3 });
        let refuted: BTreeSet<Candidates> = lines.iter().map(|line| self.check_refutation(line)).collect();
        for &(loser, digit) in lost {
            assert!(cells.contains(&loser));
            let mut fillings = vec![Candidates::from([(loser, digit)])];
            for &cell in cells.iter().filter(|&&cell| cell != loser) {
                let with = |filling: &Candidates, &digit: &u8| filling | &Candidates::from([(cell, digit)]);
                let options = &self.grid.candidates[cell];
                assert!(!options.is_empty());
                fillings = fillings.iter().flat_map(|start| options.iter().map(|digit| with(start, digit))).collect();
            }
            assert!(fillings.iter().all(|filling| refuted.contains(filling)));
        }
    }

    /// Returns the filling that the line refutes.
    fn check_refutation(&self, line: &str) -> Candidates {
        let [filling, fault] = fill("_ would _", line);
        let filling = items(filling).map(|part| fill("_ in _", part));
        let filling: Candidates = filling.map(|[digit, cell]| (self.cell(cell), self.digit(digit))).collect();
        if let Some([digit, unit]) = try_fill("repeat _ in _", fault) {
            let is_twin = |&&(cell, held): &&(usize, u8)| held == self.digit(digit) && self.unit(unit).contains(&cell);
            assert!(filling.iter().filter(is_twin).count() > 1);
        } else {
            let [cell, options] = fill("leave nothing for _, which is _", fault);
            let (cell, mut after) = (self.cell(cell), self.grid.clone());
            assert_eq!(self.digits(options), after.candidates[cell]);
            filling.iter().for_each(|&(cell, digit)| after.place(cell, digit));
            assert!(after.digits[cell] == 0 && after.candidates[cell].is_empty());
        }
        filling
    }
}
