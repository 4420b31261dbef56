//! The classes that wait for their search: the highest first, and of equals the earliest.

use super::bookmark::Bookmark;
use lanedoku_core::Grid;
use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// A minlex form, and where it stands.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub form: Grid,
    /// The number of its input. The results are input 0.
    pub input: u32,
    pub line: u64,
}

struct Waiting {
    height: f64,
    number: u64,
    entry: Entry,
}

impl Ord for Waiting {
    fn cmp(&self, other: &Self) -> Ordering {
        self.height.total_cmp(&other.height).then(other.number.cmp(&self.number))
    }
}

impl PartialOrd for Waiting {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for Waiting {}

pub(super) struct Queue {
    waiting: BinaryHeap<Waiting>,
    /// Without its list of those that wait.
    pub state: Bookmark,
    is_ranked: bool,
}

impl Queue {
    pub fn new(is_ranked: bool) -> Self {
        Self { waiting: BinaryHeap::new(), state: Bookmark::default(), is_ranked }
    }

    pub fn len(&self) -> u64 {
        self.waiting.len() as u64
    }

    pub fn push(&mut self, entry: Entry, height: f64) {
        self.waiting.push(Waiting { height, number: self.state.queued, entry });
        self.state.absorb(&entry.form);
        self.state.queued += 1;
    }

    /// The next classes, as long as they are of one input.
    pub fn pop(&mut self, most: u64) -> Vec<Entry> {
        let input = self.waiting.peek().map(|next| next.entry.input);
        let next =
            || self.waiting.peek().is_some_and(|next| Some(next.entry.input) == input).then(|| self.waiting.pop())?;
        std::iter::from_fn(next).take(most.try_into().unwrap_or(usize::MAX)).map(|next| next.entry).collect()
    }

    pub fn bookmark(&self) -> Bookmark {
        let ranked = self.is_ranked.then_some(&self.waiting).into_iter().flatten();
        Bookmark { waiting: ranked.map(|it| (it.number, it.height)).collect(), ..self.state.clone() }
    }

    /// Takes up the state of `bookmark`, if that was written for these settings and for the first of these entries.
    pub fn restore(&mut self, mut bookmark: Bookmark, entries: &[Entry]) -> bool {
        let Some(entries) = entries.get(..bookmark.queued as usize) else { return false };
        let (mut state, mut waiting) = (self.state.clone(), std::mem::take(&mut bookmark.waiting));
        entries.iter().for_each(|entry| state.absorb(&entry.form));
        if !self.is_ranked {
            waiting = (bookmark.searched..bookmark.queued).map(|number| (number, 0.0)).collect();
        }
        let fits = state.digest == bookmark.digest
            && waiting.len() as u64 == bookmark.queued - bookmark.searched
            && waiting.iter().all(|&(number, _)| number < bookmark.queued);
        if fits {
            let entered = |(number, height)| Waiting { height, number, entry: entries[number as usize] };
            (self.waiting, self.state) = (waiting.into_iter().map(entered).collect(), bookmark);
        }
        fits
    }
}
