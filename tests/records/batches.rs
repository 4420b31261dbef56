//! Jobs on batches that never were text.

use super::*;
use lanedoku::dataset::{AnnotateOptions, AugmentOptions, SelectOptions, annotate, augment, select};
use lanedoku::input::{ReadOptions, Reader};
use lanedoku::output::{Format, Sink};
use lanedoku::{Batch, Error, ErrorKind, Limits, Observer, Pipeline, Puzzle, Stop, Value};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

fn with_fields() -> Reader {
    let mut batch = Batch::default();
    [HARD, "12343412214343..", "nonsense"]
        .iter()
        .zip(1..)
        .for_each(|(text, row)| batch.push(row, text.parse::<Puzzle>()));
    let answers = vec![Value::from(HARD_SOLVED), "1234341221434321".into(), Value::Null];
    let ids = [7, 8, 9].map(Value::Integer).into();
    batch.set_fields(vec![("id".into(), ids), ("answer".into(), answers)], Some("answer")).unwrap();
    Reader::from_batches("rows", [Ok(batch)])
}

#[derive(Default)]
struct Faults(Mutex<Vec<Error>>);

impl Observer for Faults {
    fn fault(&self, fault: &Error) {
        self.0.lock().unwrap().push(fault.clone());
    }
}

#[test]
fn a_batch_of_mixed_shapes_keeps_its_fields_and_names_its_faults() {
    let faults = Arc::new(Faults::default());
    let pipeline = Pipeline::new(None).unwrap().with_observer(faults.clone());
    let (mut options, mut out) = (AnnotateOptions::default(), Vec::new());
    options.add = vec!["status".parse().unwrap()];
    let mut sink = Sink::new(Format::Csv, &mut out);
    assert_eq!(annotate(&pipeline, [Ok(with_fields())], &options, &mut sink).unwrap().invalid, 1);
    sink.finish().unwrap();
    let rows = format!("{HARD},7,{HARD_SOLVED},unique\n12343412214343..,8,1234341221434321,unique\n,9,,invalid\n");
    assert_eq!(String::from_utf8(out).unwrap(), format!("puzzle,id,answer,status\n{rows}"));
    let fault = &faults.0.lock().unwrap()[0];
    assert_eq!((fault.kind(), fault.file(), fault.line()), (ErrorKind::BadInput, Some("rows"), Some(3)));
}

#[test]
fn a_collecting_sink_gets_rows_and_variants() {
    let (pipeline, mut options, mut seen) = (Pipeline::new(None).unwrap(), SelectOptions::default(), Vec::new());
    options.conditions = vec!["id>7".parse().unwrap()];
    select(&pipeline, [Ok(with_fields())], &options, &mut Sink::collect(|rows| seen.push(rows))).unwrap();
    augment(&pipeline, [Ok(with_fields())], &AugmentOptions::default(), &mut Sink::collect(|rows| seen.push(rows)))
        .unwrap();
    assert_eq!(seen[0].lines, [2, 3]);
    let [puzzle, solution] = [0, 1].map(|index| seen[1].columns[index].get(0).to_string());
    assert_ne!(puzzle, HARD);
    assert_eq!(lanedoku::solve(&puzzle).unwrap().solution(), Some(&solution));
}

#[test]
fn a_stopped_run_ends_with_that_kind_and_delivers_nothing_unfinished() {
    let checks = AtomicU64::new(0);
    let pipeline = Pipeline::new(None).unwrap().with_stop(Stop::when(move || checks.fetch_add(1, Relaxed) > 20));
    let endless = std::iter::repeat_with(|| {
        let mut batch = Batch::default();
        batch.push_grid(1, &[0; 81]);
        Ok(batch)
    });
    let count = |solver: &mut lanedoku::Solver, batch: &Batch| solver.solve_grid(&batch.grids()[0], Limits::ALL);
    let never = |outcome| -> Result<(), Error> { panic!("{outcome:?} is unfinished") };
    let ended = pipeline.run(&mut Reader::from_batches("endless", endless), || pipeline.solver(), count, never);
    assert_eq!(ended.unwrap_err().kind(), ErrorKind::Stopped);
}

#[test]
fn errors_have_kinds_and_name_no_flag() {
    let missing = Reader::open("no such file", &ReadOptions::default()).unwrap_err();
    assert_eq!(missing.kind(), ErrorKind::Io(std::io::ErrorKind::NotFound));
    assert_eq!("ratin".parse::<lanedoku::dataset::Annotation>().unwrap_err().kind(), ErrorKind::UnknownName);

    let mut batch = Batch::default();
    batch.push(1, HARD.parse::<Puzzle>());
    let mut answers = lanedoku::Answers::new(lanedoku::Solver::new());
    answers.solve(&batch, Limits::UNIQUE.with_max_guesses(1));
    let problem = answers.of(&batch).next().unwrap().problem().unwrap();
    assert!(problem.kind() == ErrorKind::Limit && !problem.to_string().contains("--"));
    assert!(problem.advised(|remedy| Some(format!("{}=", remedy.setting()))).ends_with("; raise max_guesses="));
}
