//! Denis Berthier's ratings B and BxB.
//!
//! A candidate has a braid of length n if assuming it, and then placing n - 1 singles, empties a group. Removing
//! candidates never lengthens a braid, so the order of removals does not matter, and a position that is stuck at one
//! length is where the next length starts.

mod horizon;
mod position;
mod shortest;
#[cfg(test)]
mod tests;

use super::allowance::Allowance;
use super::cover::Cover;
use crate::simd::Engine;
use crate::values::Error;
use horizon::Horizon;
use position::{Position, Web};
use shortest::Shortest;

/// Braids of any length, which is plain trial and error.
const ANY: u32 = u32::MAX;
/// Up to this length, looking for braids costs less than first asking whether any could help.
const SHORT: u32 = 4;

/// The memory of the searches.
pub(super) struct Braids {
    web: Web,
    horizon: Horizon,
    shortest: Shortest,
    suspects: Vec<(u32, u16)>,
    /// Changes whenever the position or the length does.
    version: u64,
    /// For each candidate, the last version in which it had no braid.
    acquitted: Vec<u64>,
}

/// A position that has been stuck.
#[derive(Clone)]
struct Stuck {
    position: Position,
    /// No braid of this length or less is left.
    length: u32,
}

/// What is known of the copy in which one candidate is assumed.
#[derive(Clone, Default)]
struct Trial {
    /// Where braids of the present length left it.
    bounded: Option<Stuck>,
    /// Where braids of any length left it. While they cannot refute it, short ones need no try.
    unbounded: Option<Stuck>,
    is_refutable: bool,
}

impl Braids {
    pub fn new(engine: Engine) -> Self {
        let (horizon, shortest) = (Horizon::new(engine), Shortest::new(engine));
        Self { web: Web::default(), horizon, shortest, suspects: Vec::new(), version: 0, acquitted: Vec::new() }
    }

    fn start(&mut self, cover: &Cover) -> Stuck {
        self.web.load(cover);
        self.acquitted = vec![0; cover.candidates.len()];
        Stuck { position: Position::new(&self.web), length: 0 }
    }

    /// The B rating of a puzzle of depth 1, or `most + 1` if it is higher than `most`.
    pub fn b(&mut self, cover: &Cover, most: u32, allowance: &mut Allowance<'_>) -> Result<u32, Error> {
        let mut stuck = self.start(cover);
        for length in 1..=most {
            self.remove_braids(&mut stuck, length, allowance)?;
            if stuck.position.is_full() {
                return Ok(length);
            }
        }
        Ok(most + 1)
    }

    /// The BxB rating of a puzzle of depth 2, or `most + 1` if it is higher than `most`.
    pub fn bxb(
        &mut self,
        cover: &Cover,
        solution: &[u8],
        most: u32,
        allowance: &mut Allowance<'_>,
    ) -> Result<u32, Error> {
        let mut base = self.start(cover);
        self.remove_braids(&mut base, ANY, allowance)?;
        let mut is_true = vec![false; cover.candidates.len()];
        cover.chosen_by(solution).for_each(|candidate| is_true[candidate] = true);
        let mut trials = vec![Trial::default(); is_true.len()];
        for length in 1..=most {
            while !base.position.is_full() && self.try_each(&mut base, &mut trials, &is_true, length, allowance)? {}
            if base.position.is_full() {
                return Ok(length);
            }
        }
        Ok(most + 1)
    }

    /// Gives each false candidate a trial, and tells whether any was refuted.
    fn try_each(
        &mut self,
        base: &mut Stuck,
        trials: &mut [Trial],
        is_true: &[bool],
        length: u32,
        allowance: &mut Allowance<'_>,
    ) -> Result<bool, Error> {
        let (mut is_spared, mut has_refuted) = (is_true.to_vec(), false);
        // A refutation in a small group tells the most.
        let mut order = Vec::from_iter(base.position.open());
        order.sort_by_cached_key(|&candidate| base.position.smallest_group(&self.web, candidate));
        for candidate in order {
            if is_spared[usize::from(candidate)] || !base.position.is_open(candidate) {
                continue;
            }
            let trial = &mut trials[usize::from(candidate)];
            if let Some(survivor) = self.survivor(&base.position, candidate, trial, length, allowance)? {
                // Whatever a surviving copy has placed would survive as well.
                survivor.placed().for_each(|placed| is_spared[usize::from(placed)] = true);
                continue;
            }
            *trial = Trial::default();
            base.position.remove(&self.web, candidate);
            base.length = 0;
            self.remove_braids(base, ANY, allowance)?;
            is_spared.copy_from_slice(is_true);
            has_refuted = true;
        }
        Ok(has_refuted)
    }

    /// Where the copy with `candidate` comes to rest, unless braids of this length refute it.
    fn survivor<'a>(
        &mut self,
        base: &Position,
        candidate: u16,
        trial: &'a mut Trial,
        length: u32,
        allowance: &mut Allowance<'_>,
    ) -> Result<Option<&'a Position>, Error> {
        if length > SHORT && !trial.is_refutable {
            if self.catch_up(base, candidate, &mut trial.unbounded, ANY, allowance)? {
                return Ok(trial.unbounded.as_ref().map(|stuck| &stuck.position));
            }
            (trial.unbounded, trial.is_refutable) = (None, true);
        }
        let survives = self.catch_up(base, candidate, &mut trial.bounded, length, allowance)?;
        Ok(trial.bounded.as_ref().filter(|_| survives).map(|stuck| &stuck.position))
    }

    /// Makes the copy, or takes from it what the base has lost since, and removes braids. False is a contradiction.
    fn catch_up(
        &mut self,
        base: &Position,
        candidate: u16,
        copy: &mut Option<Stuck>,
        length: u32,
        allowance: &mut Allowance<'_>,
    ) -> Result<bool, Error> {
        let stuck = copy.get_or_insert_with(|| Stuck { position: base.clone(), length: 0 });
        if !stuck.position.is_within(base) {
            stuck.length = 0;
            if !stuck.position.narrow_to(&self.web, base) {
                return Ok(false);
            }
        }
        Ok(stuck.position.place(&self.web, candidate) && self.remove_braids(stuck, length, allowance)?)
    }

    /// Removes candidates with braids of up to `length` until none is left. False is a contradiction.
    fn remove_braids(&mut self, stuck: &mut Stuck, length: u32, allowance: &mut Allowance<'_>) -> Result<bool, Error> {
        self.version += 1;
        while stuck.length < length {
            self.horizon.find_suspects(&self.web, &stuck.position, length, &mut self.suspects, allowance)?;
            self.suspects.sort_unstable();
            stuck.length = length;
            for &(rounds, suspect) in &self.suspects {
                let (web, position) = (&self.web, &mut stuck.position);
                let acquitted = &mut self.acquitted[usize::from(suspect)];
                if !position.is_open(suspect) || *acquitted == self.version {
                    continue;
                }
                if length != ANY && rounds > 1 && !self.shortest.has_braid(web, position, suspect, length, allowance)? {
                    *acquitted = self.version;
                    continue;
                }
                (stuck.length, self.version) = (0, self.version + 1);
                if !position.remove(web, suspect) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
