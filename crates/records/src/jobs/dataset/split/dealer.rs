//! Writes records to their parts: at once where their own classes decide, and else when all have been seen.

use super::SplitOptions;
use super::census::Census;
use super::fit::deal;
use super::portion::Portions;
use super::ties::{Draws, Ties};
use crate::batches::{Batch, Reader};
use crate::output::{Encoder, Part, Plan, Rows, Sink};
use lanedoku_core::{Error, ErrorKind, Remedy};
use std::sync::Arc;

/// A worker's result for one batch.
pub(super) struct Hand {
    pub records: Batch,
    pub draws: Vec<Draws>,
    /// What each sink gets, if the batch alone can tell.
    pub parts: Option<Vec<Part>>,
}

struct Input {
    name: String,
    encoders: Arc<[Encoder]>,
    held: Vec<Batch>,
}

pub(super) struct Dealer<'a, 'out> {
    portions: &'a Portions,
    is_shard: bool,
    sinks: &'a mut [Sink<'out>],
    sizes: Vec<u64>,
    /// Of the records that have been written.
    census: Census,
    inputs: Vec<Input>,
    /// Those of every record that is held.
    draws: Vec<Draws>,
}

impl<'a, 'out> Dealer<'a, 'out> {
    pub fn new(portions: &'a Portions, options: &SplitOptions, sinks: &'a mut [Sink<'out>]) -> Result<Self, Error> {
        if options.is_shard && portions.has_counts() {
            return Err(needs_whole_file("a count of records"));
        }
        let (sizes, census, is_shard) = (vec![0; sinks.len()], Census::default(), options.is_shard);
        Ok(Self { portions, is_shard, sinks, sizes, census, inputs: Vec::new(), draws: Vec::new() })
    }

    pub fn begin(&mut self, reader: &mut Reader, plan: &Plan) -> Result<Arc<[Encoder]>, Error> {
        let encoders: Arc<[_]> =
            self.sinks.iter_mut().map(|sink| sink.begin(reader, plan)).collect::<Result<_, _>>()?;
        self.inputs.push(Input { name: reader.name().into(), encoders: encoders.clone(), held: Vec::new() });
        Ok(encoders)
    }

    pub fn take(&mut self, Hand { records, draws, parts }: Hand) -> Result<(), Error> {
        if let Some(parts) = parts.filter(|_| self.draws.is_empty()) {
            draws.iter().for_each(|draws| self.census.add(draws.own, draws.is_solved));
            return self.put(parts);
        }
        self.draws.extend(draws);
        self.inputs.last_mut().expect("an input has begun").held.push(records);
        match self.is_shard.then(|| self.draws.iter().position(|draws| draws.stored.is_some())).flatten() {
            Some(place) => Err(self.at(place, needs_whole_file("a stored solution that is not the only one"))),
            None => Ok(()),
        }
    }

    /// Writes what was held. Returns the size of each part, and of the classes.
    pub fn finish(mut self) -> Result<(Vec<u64>, Census), Error> {
        let bounds = self.portions.bounds();
        let ties = Ties::of(&self.draws, &self.census, |draw| part_of(&bounds, draw));
        let mut ties = ties.map_err(|place| self.at(place, tied_too_late()))?;
        let leaders = Vec::from_iter(std::mem::take(&mut self.draws).into_iter().map(|draws| ties.leader(draws.own)));
        leaders.iter().for_each(|&leader| self.census.add(leader, true));
        let mut places = match self.portions.has_counts() {
            true => places_by_size(&leaders, self.portions)?.into_iter(),
            false => Vec::from_iter(leaders.into_iter().map(|draw| part_of(&bounds, draw))).into_iter(),
        };
        let mut inputs = std::mem::take(&mut self.inputs);
        // The header of an input without records must not join that of the next.
        inputs.retain(|input| input.held.iter().any(|batch| !batch.is_empty()));
        for Input { encoders, held, .. } in inputs {
            for batch in held {
                self.put(encode_parts(&batch, places.by_ref().take(batch.len()), &encoders)?)?;
            }
        }
        Ok((self.sizes, self.census))
    }

    fn put(&mut self, parts: Vec<Part>) -> Result<(), Error> {
        self.sinks.iter_mut().zip(&mut self.sizes).zip(parts).try_for_each(|((sink, size), part)| {
            *size += part.len() as u64;
            sink.put(part)
        })
    }

    /// Places an error at one of the records that are held.
    fn at(&self, place: usize, error: Error) -> Error {
        let mut lines = self.inputs.iter().flat_map(|input| {
            input.held.iter().flat_map(Batch::iter).map(|record| (input.name.as_str(), record.line()))
        });
        let (file, line) = lines.nth(place).expect("there are as many draws as records");
        error.in_file(file).at_line(line)
    }
}

pub(super) fn part_of(bounds: &[u64], draw: u64) -> usize {
    bounds.partition_point(|&bound| bound <= draw)
}

/// What each sink gets of a batch, given each record's part.
pub(super) fn encode_parts(
    batch: &Batch,
    places: impl Iterator<Item = usize>,
    encoders: &[Encoder],
) -> Result<Vec<Part>, Error> {
    let mut rows = vec![Vec::new(); encoders.len()];
    places.enumerate().for_each(|(row, part)| rows[part].push(row));
    encoders.iter().zip(&rows).map(|(encoder, rows)| encoder.encode(Rows::picked(batch, rows))).collect()
}

/// The part of each record, given the draw of its class.
fn places_by_size(draws: &[u64], portions: &Portions) -> Result<Vec<usize>, Error> {
    portions.check_total(draws.len() as u64)?;
    let mut records = Vec::from_iter(0..draws.len());
    records.sort_unstable_by_key(|&record| draws[record]);
    let classes = || records.chunk_by(|&one, &other| draws[one] == draws[other]);
    let (wanted, mut places) = (portions.amounts(draws.len() as f64), vec![0; draws.len()]);
    let parts =
        deal(&Vec::from_iter(classes().map(|class| class.len() as u64)), &wanted, portions.last_served(&wanted));
    classes().zip(parts).for_each(|(class, part)| class.iter().for_each(|&record| places[record] = part));
    Ok(places)
}

fn needs_whole_file(what: &str) -> Error {
    Error::bad_argument(format!("{what} needs the whole file")).with_remedy(Remedy::new("drop {}", "shard"))
}

fn tied_too_late() -> Error {
    let reason = "this record's stored solution ties it to records that may have been written to another part";
    let remedy = Remedy::new("give counts, as in {}, so that all are seen first", "part");
    Error::new(ErrorKind::Unsupported, reason).with_remedy(remedy.with_value("test=1000,train=rest"))
}
