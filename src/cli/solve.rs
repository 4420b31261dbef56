//! `lanedoku solve`.

use super::advice::advised_reason;
use super::flags::{Budget, Common, parse_limit};
use super::output::Output;
use super::records::{RecordOutput, binary_format};
use super::session::{Ending, Session};
use super::{Failure, prompt};
use lanedoku_core::solver::check;
use lanedoku_core::{Error, Limits};
use lanedoku_pictures::write_boxed;
use lanedoku_records::batches::answers::{Answer, Answers};
use lanedoku_records::input::{Reader, Records};
use lanedoku_records::output::{Encoder, Part, Plan, Sink};
use lanedoku_records::report::answer_table::{encode_answers, table_plan};
use lanedoku_records::report::rows::{
    REPORT_COLUMNS, Syntax, Table, write_puzzle, write_solution_lines, write_solution_or_status,
};
use lanedoku_records::report::summary::{Summary, Tally};
use lanedoku_records::report::text::{printable, write_number};
use std::io::{self, Seek, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Instant;

/// `golf` output is held in memory up to this size, and on disk beyond it, until its records are counted.
const SPOOL_IN_MEMORY: usize = 16 << 20;

/// Solve puzzles, and prove whether each solution is unique
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku solve puzzles.txt -o solutions.txt
  lanedoku solve kaggle.csv.gz --report report.csv --summary summary.csv -o /dev/null
  lanedoku solve --format grid 8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")]
pub struct Args {
    /// Stop at the first solution, without proving it unique
    #[arg(long, conflicts_with = "limit")]
    first: bool,
    /// Count solutions up to N; 1 means --first
    #[arg(long, value_name = "N", default_value = "2", value_parser = parse_limit)]
    limit: NonZeroU64,
    #[command(flatten)]
    budget: Budget,
    /// Recheck each solution with the independent checker
    #[arg(long)]
    verify: bool,
    /// Solve one puzzle at a time, under a clock (slower)
    #[arg(long)]
    time_each: bool,
    /// What each record becomes
    #[arg(long, value_enum, default_value_t = Format::Line)]
    format: Format,
    /// Also write a CSV row for each record
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Also write a CSV row for each input
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The solution, or else the status
    Line,
    /// The report row
    Csv,
    /// The report row, as a JSON object
    Jsonl,
    /// puzzle,solution with 0 for a blank, below the number of records
    Golf,
    /// puzzle:count:solution
    Tdoku,
    /// A boxed grid for reading
    Grid,
}

/// How one input's chunks are solved and written.
struct Job<'a> {
    args: &'a Args,
    limits: Limits,
    colour: bool,
    name: String,
    csv: Table,
    json: Table,
    encoder: Option<Encoder>,
}

/// Where the answers go.
enum Data<'a> {
    Text(&'a mut (dyn Write + Send)),
    Table(Box<Sink<'a>>, Plan),
}

impl Data<'_> {
    fn finish(self) -> Result<(), Error> {
        if let Self::Table(sink, _) = self { sink.finish() } else { Ok(()) }
    }
}

#[derive(Default)]
struct Solved {
    data: Vec<u8>,
    report: Vec<u8>,
    tally: Tally,
    table: Part,
    undecided: Vec<Error>,
}

impl Args {
    /// Whether nothing is asked for but solutions, and no record can be undecided.
    fn wants_only_solutions(&self) -> bool {
        let has_tables = self.report.is_some() || self.summary.is_some();
        self.format == Format::Line && !has_tables && !self.verify && self.budget.max_guesses.is_none()
    }

    fn limits(&self) -> Limits {
        self.budget.limits(Some(if self.first { NonZeroU64::MIN } else { self.limit }))
    }
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let is_plain = matches!(args.format, Format::Line | Format::Grid) && !args.verify;
    if is_plain && args.report.is_none() && args.summary.is_none() && prompt::is_wanted(&args.common) {
        return prompt::run(&args.common, args.limits());
    }
    let mut session = Session::open(&args.common)?;
    if args.format == Format::Golf {
        session.refuse_shard("--format golf")?;
        if session.options.line_buffered {
            return Err("--format golf begins with the number of records, so it cannot answer line by line".into());
        }
    }
    let path = args.common.running.output.as_deref();
    if binary_format(path).is_some() && args.format != Format::Line {
        return Err("--format is for text, but the name of -o asks for a binary format; drop one".into());
    }
    let mut records = RecordOutput::open(&mut session, path, None)?;
    let mut report = session.optional_output(args.report.as_ref())?;
    let mut summary = session.optional_output(args.summary.as_ref())?;
    if session.writes_headers() {
        let tables = report.iter_mut().chain((args.format == Format::Csv).then_some(&mut records.output));
        tables.for_each(|table| table.put(Syntax::Csv.header(&REPORT_COLUMNS)));
    }

    let colour = records.output.wants_colour();
    let mut spool = tempfile::spooled_tempfile(SPOOL_IN_MEMORY);
    let mut data = match binary_format(path) {
        Some(format) => Data::Table(records.sink().into(), table_plan(format)),
        None if args.format == Format::Golf => Data::Text(&mut spool),
        None => Data::Text(&mut records.output),
    };
    let (mut rows, mut total) = (Vec::new(), Tally::default());
    for reader in session.readers() {
        let (mut reader, start) = (reader?, Instant::now());
        let encoder = if let Data::Table(sink, plan) = &mut data { Some(sink.begin(&mut reader, plan)?) } else { None };
        let job = Job::new(args, colour, reader.name(), encoder);
        let tally = job.solve_all(&session, &mut reader, &mut data, report.as_mut())?;
        total.add(&tally);
        rows.push(session.summary(reader.name(), tally, start.elapsed()));
    }
    data.finish()?;
    let mut output = records.output;
    if args.format == Format::Golf {
        output.put(format!("{}\n", total.puzzles()));
        spool.rewind().and_then(|()| io::copy(&mut spool, &mut output)).map_err(spool_failure)?;
    }

    let total = session.summary("total", total, session.elapsed());
    summary.iter_mut().for_each(|summary| summary.put(Summary::table(&rows, &total)));
    session.finish([Some(output), report, summary].into_iter().flatten(), &total.sentence())
}

fn detail(answer: &Answer<'_>) -> Option<String> {
    answer.problem().as_ref().map(advised_reason)
}

fn spool_failure(error: io::Error) -> Failure {
    format!("cannot hold the output in the temporary folder: {error}; set TMPDIR to one with room").into()
}

impl<'a> Job<'a> {
    fn new(args: &'a Args, colour: bool, name: &str, encoder: Option<Encoder>) -> Self {
        Self {
            args,
            limits: args.limits(),
            colour,
            encoder,
            name: name.into(),
            csv: Table::new(Syntax::Csv, &REPORT_COLUMNS, name),
            json: Table::new(Syntax::JsonLines, &REPORT_COLUMNS, name),
        }
    }

    fn solve_all(
        &self,
        session: &Session,
        reader: &mut Reader,
        data: &mut Data<'_>,
        mut report: Option<&mut Output>,
    ) -> Result<Tally, Failure> {
        let mut tally = Tally::default();
        session.pipeline.run(
            reader,
            || Answers::new(session.pipeline.solver()),
            |answers, records| self.solve_chunk(answers, records),
            |solved| {
                let solved = solved?;
                solved
                    .undecided
                    .into_iter()
                    .for_each(|fault| session.pipeline.observer().fault(&fault.in_file(&self.name)));
                tally.add(&solved.tally);
                report.iter_mut().for_each(|report| report.put(&solved.report));
                match data {
                    Data::Text(out) => out.write_all(&solved.data).map_err(spool_failure),
                    Data::Table(sink, _) => Ok(sink.put(solved.table)?),
                }
            },
        )?;
        Ok(tally)
    }

    fn solve_chunk(&self, answers: &mut Answers, records: &Records) -> Result<Solved, Failure> {
        let mut solved = Solved { data: Vec::with_capacity(82 * records.len()), ..Solved::default() };
        solved.tally.solve_time = match self.args.time_each {
            true => answers.solve_timing_each(records, self.limits),
            false => answers.solve(records, self.limits),
        };
        if let Some(encoder) = &self.encoder {
            solved.table = encode_answers(encoder, answers, records)?;
        }
        if let Some(outcomes) = answers.of_grids(records).filter(|_| self.args.wants_only_solutions()) {
            // Easy puzzles are solved so quickly that the general loop would take a sixth of the time.
            outcomes.iter().for_each(|outcome| solved.tally.count_outcome(outcome));
            if self.encoder.is_none() {
                write_solution_lines(outcomes, &mut solved.data);
            }
            return Ok(solved);
        }
        for answer in answers.of(records) {
            if self.args.verify {
                self.verify(&answer)?;
            }
            solved.tally.count(&answer);
            if self.encoder.is_none() {
                self.write(&answer, &mut solved.data);
            }
            if self.args.report.is_some() {
                self.csv.write_answer(&answer, detail(&answer).as_deref(), &mut solved.report);
            }
            solved.undecided.extend(answer.undecided());
        }
        Ok(solved)
    }

    fn verify(&self, answer: &Answer<'_>) -> Result<(), Failure> {
        let (Ok(puzzle), Some(cells)) = (answer.record.to_puzzle(), answer.outcome.first_solution()) else {
            return Ok(());
        };
        let (name, line) = (&self.name, answer.record.line());
        check(&puzzle, cells).map_err(|fault| {
            format!("{name}:{line}: the solver's grid is wrong ({fault}); this is a bug in lanedoku").into()
        })
    }

    #[inline]
    fn write(&self, answer: &Answer<'_>, out: &mut Vec<u8>) {
        match self.args.format {
            Format::Csv => return self.csv.write_answer(answer, detail(answer).as_deref(), out),
            Format::Jsonl => return self.json.write_answer(answer, detail(answer).as_deref(), out),
            Format::Grid => return self.write_grid(answer, out),
            Format::Line => {}
            Format::Golf => {
                write_puzzle(answer.record, b'0', out);
                out.push(b',');
            }
            Format::Tdoku => {
                write_puzzle(answer.record, b'.', out);
                out.push(b':');
                write_number(answer.outcome.count, out);
                out.push(b':');
            }
        }
        write_solution_or_status(answer, out);
        out.push(b'\n');
    }

    fn write_grid(&self, answer: &Answer<'_>, out: &mut Vec<u8>) {
        let detail = detail(answer).map(|detail| format!(" ({detail})")).unwrap_or_default();
        let title = format!("# {}:{}: {}{detail}", self.name, answer.record.line(), answer.outcome.status);
        out.extend_from_slice(printable(&title).as_bytes());
        out.push(b'\n');
        if let Ok(puzzle) = answer.record.to_puzzle() {
            write_boxed(&puzzle, answer.solution(), self.colour, out);
        }
        out.push(b'\n');
    }
}
