//! Takes findings in input order, and makes the checks that need earlier records.

use super::check::{Check, ValidateOptions};
use super::examine::{Examined, Finding};
use super::findings::{Comparison, Flaw, Tally, Validation};
use crate::batches::{Record, Schema, measures::Kind};
use crate::jobs::hunt::Census;
use crate::output::RowWriter;
use crate::pipeline::Pipeline;
use crate::report::text::{counted, grouped};
use crate::roles::Role;
use lanedoku_core::symmetry::AnyClassMap;
use lanedoku_core::{Error, Status};

/// The columns of the report, after `file` and `line`.
pub(super) const COLUMNS: [(&str, Kind); 7] = [
    ("puzzle", Kind::Grid),
    ("clues", Kind::Integer),
    ("status", Kind::Text),
    ("failed", Kind::Text),
    ("detail", Kind::Text),
    ("same_as", Kind::Text),
    ("against", Kind::Text),
];
/// How many shared, new and missing classes are named.
const EXAMPLES: usize = 10;
const NO_SOLUTION: &str = "has no stored solution, though the file is one with solutions";

/// A file's number and a line in one word, since every class keeps one.
#[derive(Clone, Copy)]
struct Place(u64);

impl Place {
    const LINE_BITS: u32 = 40;

    fn parts(self) -> (usize, u64) {
        ((self.0 >> Self::LINE_BITS) as usize, self.0 % (1 << Self::LINE_BITS))
    }
}

#[derive(Default)]
pub(super) struct Ledger {
    result: Validation,
    /// Every file so far. The last is being read, and `tally` is its own.
    names: Vec<String>,
    tally: Tally,
    reference: AnyClassMap<Place>,
    classes: AnyClassMap<Place>,
    solution_grids: AnyClassMap<()>,
    reference_grids: AnyClassMap<Place>,
    shared_grids: AnyClassMap<()>,
    compare_only: bool,
    census: Option<Census<Place>>,
    /// The first line of this input that lacked its solution before any was seen to have one.
    first_lacking: Option<u64>,
    /// Whether this input has a column that is named for solutions, even if it is empty.
    promises_solutions: bool,
}

impl Ledger {
    pub fn new(options: &ValidateOptions, report_setting: Option<String>) -> Self {
        let optional = [
            options.clues.as_ref().map(|_| Check::Clues),
            options.minimal.then_some(Check::Minimal),
            options.distinct.then_some(Check::Distinct),
            options.complete.then_some(Check::Complete),
        ];
        let asked = [Check::Readable, Check::Unique].into_iter().chain(optional.into_iter().flatten()).collect();
        Self {
            result: Validation { asked, clues_wanted: options.clues.clone(), report_setting, ..Validation::default() },
            compare_only: options.compare_only,
            census: options.complete.then(Census::new),
            ..Self::default()
        }
    }

    pub fn compares(&self) -> bool {
        self.result.comparison.is_some()
    }

    pub fn begin_reference(&mut self, name: &str) {
        self.names.push(name.into());
        self.result.comparison.get_or_insert_with(Comparison::default).files.push(name.into());
        self.result.asked.extend((!self.compare_only).then_some(Check::Against));
    }

    pub fn add_classes(&mut self, finding: Finding) {
        let here = self.place(finding.line);
        finding.class.into_iter().for_each(|class| _ = self.reference.add(class, here));
        let grids = finding.solution_class.into_iter().chain(finding.stored_class);
        grids.for_each(|grid| _ = self.reference_grids.add(grid, here));
    }

    /// A record whose classes are not known could hide a leak, and so fails.
    pub fn add_reference(&mut self, finding: Finding) {
        let hides_classes = |check: Check| {
            check == Check::Readable || check == Check::Unique && finding.status == Some(Status::Undecided)
        };
        let failure = finding.failures.iter().find(|(check, _)| hides_classes(*check));
        self.judge_line(finding.line, Check::Reference, failure.map(|(_, reason)| reason.clone()));
        self.add_classes(finding);
    }

    pub fn end_reference(&mut self) {
        if self.tally.checked[Check::Reference as usize] == 0 && !self.compare_only {
            self.judge_line(1, Check::Reference, Some("has no records, so no leak could be found".into()));
        }
        self.result.total.add(&std::mem::take(&mut self.tally));
    }

    pub fn begin_input(&mut self, name: &str, schema: &Schema) {
        self.result.unchecked.extend(schema.unchecked.iter().map(|field| (name.into(), field.clone())));
        self.names.push(name.into());
        let is_named = |at: usize| Role::of(schema.names[at].as_bytes()) == Role::Solution;
        self.promises_solutions = schema.solution.clone().is_some_and(|mut fields| fields.any(is_named));
    }

    pub fn add_chunk(&mut self, chunk: Examined, mut report: Option<&mut RowWriter<'_>>) {
        let mut records = chunk.records.iter();
        let stores_solutions = self.promises_solutions
            || self.tally.checked[Check::StoredSolution as usize] > 0
            || chunk.findings.iter().any(|finding| finding.ran(Check::StoredSolution));
        if let Some(line) = self.first_lacking.take_if(|_| stores_solutions) {
            self.tally.faulty += 1;
            self.judge_line(line, Check::StoredSolution, Some(NO_SOLUTION.into()));
        }
        for mut finding in chunk.findings {
            match finding.lacks_solution {
                true if stores_solutions => finding.judge(Check::StoredSolution, Some(NO_SOLUTION.into())),
                true => _ = self.first_lacking.get_or_insert(finding.line),
                false => {}
            }
            let (here, places) = (self.place(finding.line), self.classify(&mut finding));
            if let Some((census, [puzzle, solution])) = self.census.as_mut().zip(finding.solved.as_deref()) {
                census.add(puzzle, solution, here);
            }
            if let Some((record, rows)) = records.next().zip(report.as_mut()) {
                self.write_row(record, &finding, places, rows);
            }
            self.tally.records += 1;
            self.tally.faulty += u64::from(!finding.failures.is_empty());
            finding.clues.inspect(|&clues| *self.tally.clues.entry(clues).or_default() += 1);
            self.count(finding);
        }
    }

    /// `count_line` is the number of that line, and what it says.
    pub fn end_input(&mut self, count_line: Option<(u64, u64)>) {
        if let Some((line, count)) = count_line {
            let (said, found) = (grouped(count), counted(self.tally.records, "record"));
            let reason = format!("the count line says {said}, but the file has {found}");
            self.judge_line(line, Check::CountLine, (count != self.tally.records).then_some(reason));
        }
        // The verdict then shows that a column for solutions held none.
        self.result.asked.extend(self.first_lacking.take().map(|_| Check::StoredSolution));
        self.result.total.add(&self.tally);
        self.result.files.push((self.names[self.names.len() - 1].clone(), std::mem::take(&mut self.tally)));
    }

    /// Scans the solution grids of all inputs, if the list must be complete.
    pub fn check_completeness(&mut self, pipeline: &Pipeline) -> Result<(), Error> {
        let (Some(mut census), mut lacking) = (self.census.take(), Vec::new()) else { return Ok(()) };
        census.each_missing(pipeline, |&place, puzzle| lacking.push((place, puzzle)))?;
        let inputs_start = self.names.len() - self.result.files.len();
        let mut count = |place: Place, counts: fn(&mut Tally) -> &mut [u64; Check::ALL.len()]| {
            counts(&mut self.result.total)[Check::Complete as usize] += 1;
            counts(&mut self.result.files[place.parts().0 - inputs_start].1)[Check::Complete as usize] += 1;
        };
        census.places().for_each(|&place| count(place, |tally| &mut tally.checked));
        let of_grids = Vec::from_iter(lacking.chunk_by(|one, other| one.0.0 == other.0.0));
        of_grids.iter().for_each(|missing| count(missing[0].0, |tally| &mut tally.failed));
        // The report has no row for these, so all are shown.
        for missing in of_grids {
            let ((file, line), first) = (missing[0].0.parts(), missing[0].1.clone());
            let failures = missing
                .iter()
                .map(|(_, it)| (Check::Complete, format!("its solution also holds {it}, which the list lacks")));
            let (file, failures) = (self.names[file].clone(), failures.collect());
            self.result.flaws.push(Flaw { file, line, failures, puzzle: Some(first), blamed: Vec::new() });
        }
        Ok(())
    }

    pub fn finish(mut self) -> Validation {
        let missing = self.reference.iter().filter(|(class, _)| self.classes.get(class).is_none());
        let first_missing = missing.take(EXAMPLES).map(|(_, &place)| self.spell(place)).collect();
        if let Some(comparison) = &mut self.result.comparison {
            (comparison.classes, comparison.first_missing) = (self.reference.len() as u64, first_missing);
            comparison.shared_solution_grids = self.shared_grids.len() as u64;
        }
        self.result
    }

    /// Returns the places of the first equivalent record in the inputs, and in the files to compare against.
    fn classify(&mut self, finding: &mut Finding) -> [Option<Place>; 2] {
        let Some(class) = finding.class.take() else { return [None; 2] };
        let here = self.place(finding.line);
        let (shared, earlier) = (self.reference.get(&class).copied(), self.classes.add(class, here).copied());
        if earlier.is_none() {
            self.tally.classes += 1;
            self.tally.shared += u64::from(shared.is_some());
            self.note_example(here, shared);
        }
        if self.result.asked.contains(&Check::Distinct) {
            let name = |place: Place| match place.parts() {
                (file, line) if file == here.parts().0 => format!("is equivalent to line {line}"),
                _ => format!("is equivalent to {}", self.spell(place)),
            };
            finding.judge(Check::Distinct, earlier.map(name));
        }
        if self.compares() {
            self.find_leak(finding, shared);
        }
        if let Some(solution) = finding.solution_class.take() {
            self.tally.solution_grids += u64::from(self.solution_grids.add(solution, ()).is_none());
        }
        [earlier, shared]
    }

    /// `twin` is the place of an equivalent puzzle in the files to compare against.
    fn find_leak(&mut self, finding: &mut Finding, twin: Option<Place>) {
        let mut sibling = None;
        for grid in [&finding.solution_class, &finding.stored_class].into_iter().flatten() {
            if let Some(&place) = self.reference_grids.get(grid) {
                self.shared_grids.add(grid.clone(), ());
                sibling.get_or_insert(place);
            }
        }
        if !self.compare_only {
            let by_puzzle = twin.map(|place| format!("is equivalent to {}", self.spell(place)));
            let by_grid = sibling.map(|place| format!("its solution is equivalent to that of {}", self.spell(place)));
            finding.judge(Check::Against, by_puzzle.or(by_grid));
        }
    }

    fn note_example(&mut self, here: Place, shared: Option<Place>) {
        let Some(mut comparison) = self.result.comparison.take() else { return };
        let examples = if shared.is_some() { &mut comparison.first_shared } else { &mut comparison.first_new };
        if examples.len() < EXAMPLES {
            let twin = shared.map(|place| format!(" = {}", self.spell(place)));
            examples.push(self.spell(here) + &twin.unwrap_or_default());
        }
        self.result.comparison = Some(comparison);
    }

    fn write_row(&self, record: Record<'_>, finding: &Finding, places: [Option<Place>; 2], rows: &mut RowWriter<'_>) {
        let (checks, reasons): (Vec<&str>, Vec<&str>) =
            finding.failures.iter().map(|(check, reason)| (check.name(), reason.as_str())).unzip();
        let [same_as, against] = places.map(|place| place.map(|place| self.spell(place)).unwrap_or_default());
        rows.place(finding.line).puzzle_of(record).number(finding.clues.map(|clues| clues as u64));
        rows.word(finding.status.map(Status::name));
        for text in [checks.join(" "), reasons.join(" | "), same_as, against] {
            rows.text(Some(&*text).filter(|text| !text.is_empty()));
        }
        rows.end();
    }

    /// Counts a check of something other than a record of the inputs.
    fn judge_line(&mut self, line: u64, check: Check, failure: Option<String>) {
        let mut finding = Finding::at(line);
        finding.judge(check, failure);
        self.count(finding);
    }

    fn count(&mut self, finding: Finding) {
        Check::ALL.iter().for_each(|&check| self.tally.checked[check as usize] += u64::from(finding.ran(check)));
        let Finding { line, failures, puzzle, blamed, .. } = finding;
        if !failures.is_empty() && self.result.wants_flaw(&failures) {
            let file = self.names[self.names.len() - 1].clone();
            self.result.flaws.push(Flaw { file, line, failures: failures.clone(), puzzle, blamed });
        }
        failures.iter().for_each(|(check, _)| self.tally.failed[*check as usize] += 1);
    }

    fn place(&self, line: u64) -> Place {
        Place((self.names.len() as u64 - 1) << Place::LINE_BITS | line)
    }

    fn spell(&self, place: Place) -> String {
        let (file, line) = place.parts();
        format!("{}:{line}", self.names[file])
    }
}
