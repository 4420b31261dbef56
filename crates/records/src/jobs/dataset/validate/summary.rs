//! A validation as CSV, with one row for each input.

use super::check::Check;
use super::findings::{Tally, Validation};
use crate::report::text::{write_csv_text, write_number};

impl Validation {
    /// CSV with a row for each input, and a row `total` when there are several. A check's column counts its failures,
    /// and is empty where the check did not apply.
    pub fn to_csv(&self) -> String {
        let checks: String = Check::ALL.iter().map(|check| format!("failed_{check},")).collect();
        let header =
            format!("file,records,faulty,{checks}min_clues,max_clues,classes,solution_grids,shared,new,missing\n");
        let mut out = header.into_bytes();
        match &self.files[..] {
            [(name, _)] => self.write_row(name, &self.total, true, &mut out),
            files => {
                files.iter().for_each(|(name, tally)| self.write_row(name, tally, false, &mut out));
                self.write_row("total", &self.total, true, &mut out);
            }
        }
        String::from_utf8_lossy(&out).into_owned()
    }

    fn write_row(&self, name: &str, tally: &Tally, is_whole: bool, out: &mut Vec<u8>) {
        let failures = Check::ALL.iter().map(|&check| {
            (self.asked.contains(&check) || tally.checked[check as usize] > 0).then_some(tally.failed[check as usize])
        });
        let clues = [tally.clues.keys().next(), tally.clues.keys().next_back()].map(|clues| clues.map(|&n| n as u64));
        let classes = [
            self.classes().and(Some(tally.classes)),
            self.solution_grids().and(Some(tally.solution_grids)),
            self.overlap().and(Some(tally.shared)),
            self.overlap().and(Some(tally.classes - tally.shared)),
            self.overlap().filter(|_| is_whole).map(|overlap| overlap.missing),
        ];
        write_csv_text(name, out);
        for field in [Some(tally.records), Some(tally.faulty)].into_iter().chain(failures).chain(clues).chain(classes) {
            out.push(b',');
            field.inspect(|&number| write_number(number, out));
        }
        out.push(b'\n');
    }
}
