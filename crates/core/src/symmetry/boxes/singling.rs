//! A canonical form for a large grid, where the minlex form is out of reach.
//!
//! Lines are put in the order of their colours. Where colours tie, each of the tied lines is singled out in turn, and
//! the least outcome is taken. Two ways to one outcome reveal a symmetry, which spares the search the ways that it maps
//! onto earlier ones. This is the individualisation and refinement of graph isomorphism.

use super::Found;
use super::colouring::{Colouring, Parts};
use super::layout::{Layout, Lines};
use crate::values::{Error, Shape, Stop};
use foldhash::HashMap;

/// Beyond this many, an outcome is remembered only if it is the least so far.
const MOST_OUTCOMES: usize = 1 << 12;

/// The form's cells, then the places in it of the lines that were singled out.
type Outcome = Vec<u8>;

/// A way to an outcome. Columns are numbered after the rows.
struct Way {
    singled: Vec<usize>,
    /// The line at each place of the form.
    order: Vec<usize>,
}

struct Search<'a> {
    parts: Parts<'a>,
    stop: &'a Stop,
    singled: Vec<usize>,
    /// The trace of the colouring after each of those.
    traces: Vec<u64>,
    least: Option<(Vec<u64>, Outcome)>,
    ways: HashMap<Outcome, Way>,
    /// Each maps every line to its image.
    symmetries: Vec<Vec<usize>>,
}

pub fn form(layout: &Layout<'_>, stop: &Stop) -> Result<Found, Error> {
    let (singled, traces, least, ways, symmetries) = Default::default();
    let mut search = Search { parts: Parts::new(layout), stop, singled, traces, least, ways, symmetries };
    search.descend(&search.parts.first_colouring())?;
    let (_, mut outcome) = search.least.take().expect("the first way is never cut short");
    let singled = &search.ways[&outcome].singled;
    let orbit_size = |depth: usize| search.orbits(1 << singled[depth], &singled[..depth]).count_ones().into();
    let count = (0..singled.len()).map(orbit_size).try_fold(1, u64::checked_mul);
    outcome.truncate(layout.cells.len());
    Ok(Found { cells: outcome, automorphisms: count.and_then(|count| layout.with_blank_orders(count)) })
}

impl Search<'_> {
    /// Returns the depth at which the search goes on.
    fn descend(&mut self, colouring: &Colouring) -> Result<usize, Error> {
        self.stop.check()?;
        let (depth, tied) = (self.singled.len(), self.parts.largest_tie(colouring));
        if tied == 0 {
            return Ok(self.arrive(colouring));
        }
        let mut covered = 0;
        while tied & !covered != 0 {
            let line = (tied & !covered).trailing_zeros() as usize;
            let finer = self.parts.single_out(colouring, line);
            self.singled.push(line);
            self.traces.push(finer.trace);
            let is_beaten = self.least.as_ref().is_some_and(|(traces, _)| self.traces > *traces);
            let resume = if is_beaten { depth } else { self.descend(&finer)? };
            self.singled.pop();
            self.traces.pop();
            if resume < depth {
                return Ok(resume);
            }
            covered = self.orbits(covered | 1 << line, &self.singled);
        }
        Ok(depth)
    }

    /// Takes the outcome of a colouring without ties. If an earlier way had it too, all that lies below the fork of the
    /// two ways mirrors what has been searched.
    fn arrive(&mut self, colouring: &Colouring) -> usize {
        let way = Way { singled: self.singled.clone(), order: order(self.parts.layout, colouring) };
        let outcome = way.outcome(self.parts.layout);
        if let Some(earlier) = self.ways.get(&outcome) {
            let mut images = vec![0; way.order.len()];
            earlier.order.iter().zip(&way.order).for_each(|(&line, &image)| images[line] = image);
            self.symmetries.push(images);
            return earlier.singled.iter().zip(&way.singled).take_while(|(one, other)| one == other).count();
        }
        let is_least = self.least.as_ref().is_none_or(|least| (&self.traces, &outcome) < (&least.0, &least.1));
        if is_least {
            self.least = Some((self.traces.clone(), outcome.clone()));
        }
        if is_least || self.ways.len() < MOST_OUTCOMES {
            self.ways.insert(outcome, way);
        }
        self.singled.len()
    }

    /// Wherever the known symmetries that keep `fixed` in place can take these lines.
    fn orbits(&self, mut lines: u128, fixed: &[usize]) -> u128 {
        let keeps = |images: &&Vec<usize>| fixed.iter().all(|&line| images[line] == line);
        let (symmetries, mut waiting) = (Vec::from_iter(self.symmetries.iter().filter(keeps)), lines);
        while waiting != 0 {
            let line = waiting.trailing_zeros() as usize;
            let images = symmetries.iter().fold(0, |set, images| set | 1 << images[line]);
            waiting = waiting & (waiting - 1) | images & !lines;
            lines |= images;
        }
        lines
    }
}

/// The rows and then the columns, each in the order of their colours as far as their groups allow.
fn order(layout: &Layout<'_>, colouring: &Colouring) -> Vec<usize> {
    let sorted = |lines: Lines, first: usize| {
        // Lines with clues have no ties, so only blank lines and groups are left in the order given.
        let rank = |line: usize| if lines.is_blank(line) { 0 } else { 1 + colouring.colours[first + line] };
        let group_ranks = Vec::from_iter(lines.groups().map(|group| group.map(rank).max()));
        let mut order = Vec::from_iter(0..lines.count);
        order.sort_by_key(|&line| (group_ranks[line / lines.per_group], rank(line)));
        order.into_iter().map(move |line| first + line)
    };
    sorted(layout.rows, 0).chain(sorted(layout.columns, layout.side)).collect()
}

impl Way {
    fn outcome(&self, layout: &Layout<'_>) -> Outcome {
        let (side, (rows, columns)) = (layout.side, self.order.split_at(layout.side));
        let (mut labels, mut last_label) = ([0; Shape::MAX_SIDE + 1], 0);
        let mut outcome = Vec::with_capacity(side * side + self.singled.len());
        for row in rows {
            for digit in columns.iter().map(|column| usize::from(layout.cells[row * side + column - side])) {
                if digit != 0 && labels[digit] == 0 {
                    last_label += 1;
                    labels[digit] = last_label;
                }
                outcome.push(labels[digit]);
            }
        }
        let place = |line: &usize| self.order.iter().position(|other| other == line).expect("every line has a place");
        outcome.extend(self.singled.iter().map(|line| place(line) as u8));
        outcome
    }
}
