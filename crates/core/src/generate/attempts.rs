//! A batch of attempts, made side by side so that their uniqueness checks fill the lanes.

use super::design;
use super::draft::Draft;
use super::filling::Filler;
use super::fitting::Fitter;
use super::layout::Symmetry;
use super::misses::Miss;
use super::recipe::{LARGEST_MINIMAL, Recipe};
use super::run::Attempt;
use super::thinning;
use super::trials::{Stopped, Trials, puzzle};
use crate::hunt::{Minimality, Verdict};
use crate::logic::{Grade, Rater};
use crate::solver::{Deducer, Solver};
use crate::values::random::Random;
use crate::values::{Error, Puzzle, Stop, count_clues};
use std::ops::Range;

/// Some irregular regions are seldom filled by a random descent. After this many, the attempt misses.
const DESCENTS: usize = 1000;
/// Under further rules, a search takes over after this many.
const DESCENTS_UNDER_RULES: usize = 200;
/// How often an attempt at an easy minimal puzzle takes clues back and thins them out again.
const EASING_ROUNDS: usize = 24;

/// Makes attempts on one thread.
pub struct Workshop<'a> {
    recipe: &'a Recipe,
    seed: u64,
    orbits: Vec<Vec<usize>>,
    fitter: Option<Fitter>,
    filler: Option<Filler>,
    deducer: Deducer,
    root: Vec<u64>,
    trials: Trials,
    minimality: Minimality,
    rater: Rater,
    stop: &'a Stop,
}

impl<'a> Workshop<'a> {
    pub(super) fn new(recipe: &'a Recipe, empty: &Puzzle, solver: Solver, stop: &'a Stop) -> Self {
        let shape = &recipe.shape;
        let mut deducer = Deducer::new(shape);
        let root = deducer.start(empty).expect("an empty grid has no contradiction among its singles");
        let (orbits, trials) = (recipe.symmetry.orbits(shape.side()), Trials::new(shape, solver));
        let fitter = recipe.pattern.as_ref().map(|pattern| Fitter::new(shape, pattern));
        Self {
            recipe,
            seed: recipe.own_seed(),
            orbits,
            fitter,
            filler: Filler::new(shape),
            deducer,
            root,
            trials,
            minimality: Minimality::default(),
            rater: recipe.rater(stop),
            stop,
        }
    }

    /// What each attempt made, or why it missed.
    pub fn attempt(&mut self, numbers: Range<u64>) -> Result<Vec<Attempt>, Error> {
        self.stop.check()?;
        self.draft_and_sift(numbers).map_err(|Stopped| crate::hunt::stopped())
    }

    fn draft_and_sift(&mut self, numbers: Range<u64>) -> Result<Vec<Attempt>, Stopped> {
        let drafts: Vec<_> = numbers.map(|number| self.draft(number)).collect::<Result<_, _>>()?;
        if !self.recipe.has_own_designs() {
            return self.finish(drafts);
        }
        let mut attempts = Vec::new();
        for mut attempt in drafts {
            let mut recipe = self.recipe.clone();
            if let Ok(draft) = &mut attempt {
                recipe.shape = design::shape_for(self.recipe, &draft.solution, &mut draft.random, self.stop);
            }
            let solver = Solver::with_engine(self.trials.solver.engine()).with_stop(self.stop.clone());
            attempts.extend(recipe.workshop(solver, self.stop).finish(vec![attempt])?);
        }
        Ok(attempts)
    }

    /// Makes puzzles of full grids.
    fn finish(&mut self, mut drafts: Vec<Result<Draft, Miss>>) -> Result<Vec<Attempt>, Stopped> {
        if let Some(fitter) = &self.fitter {
            for attempt in &mut drafts {
                let Ok(draft) = attempt else { continue };
                match fitter.fit(&draft.solution, &mut draft.random, &mut self.trials)? {
                    Some(grid) => (draft.clues, draft.grid) = (count_clues(&grid), grid),
                    None => *attempt = Err(Miss::NotUnique),
                }
            }
        } else {
            self.thin(drafts.iter_mut().flatten().collect())?;
        }
        self.sift(&mut drafts)?;
        Ok(drafts
            .into_iter()
            .map(|attempt| Attempt(attempt.map(|draft| puzzle(&self.recipe.shape, &draft.grid))))
            .collect())
    }

    /// A random full grid, if one is found.
    fn draft(&mut self, number: u64) -> Result<Result<Draft, Miss>, Stopped> {
        let mut random = Random::new(self.seed, number);
        let has_rules = !self.recipe.shape.rules().is_empty();
        for descent in 0..=if has_rules { DESCENTS_UNDER_RULES } else { DESCENTS } {
            let solution = match has_rules && descent == DESCENTS_UNDER_RULES {
                true => design::fill(&self.recipe.shape, &mut random, self.stop),
                false => self.descend(&mut random),
            };
            if let Some(solution) = solution {
                let mut order = Vec::from_iter(0..self.orbits.len());
                random.shuffle(&mut order);
                let (grid, clues, floor) = (solution.clone(), solution.len(), self.recipe.floor(&mut random));
                return Ok(Ok(Draft { random, solution, grid, order, clues, floor }));
            } else if self.stop.is_requested() {
                return Err(Stopped);
            }
        }
        Ok(Err(Miss::NoGrid))
    }

    fn descend(&mut self, random: &mut Random) -> Option<Vec<u8>> {
        if let Some(filler) = &self.filler {
            return filler.descend(random);
        }
        let mut sets = self.root.clone();
        let is_full = self.deducer.descend(&mut sets, random, |_| {});
        is_full.then(|| sets.iter().map(|digit| digit.ilog2() as u8 + 1).collect())
    }

    fn thin(&mut self, mut drafts: Vec<&mut Draft>) -> Result<(), Stopped> {
        let (recipe, orbits) = (self.recipe, &self.orbits);
        if recipe.is_easy() && recipe.shape.is_classic() {
            drafts.iter_mut().for_each(|draft| draft.thin_while_easy(orbits));
            return if recipe.is_minimal() { self.ease(drafts) } else { Ok(()) };
        }
        // Such a grid that is thinned out blindly is nearly always diabolical. What these grades solve is unique.
        let is_seldom_easy = recipe.shape.side() > 9 || !recipe.shape.rules().is_empty() && !recipe.is_killer;
        if let Some(grade) = recipe.grade.filter(|&grade| grade < Grade::Diabolical && is_seldom_easy) {
            for draft in &mut drafts {
                draft.thin_while(orbits, |draft, _| self.rater.is_solved_within(grade, &recipe.shape, &draft.grid));
            }
            if !recipe.is_minimal() {
                return Ok(());
            }
        }
        // Singles get most of the way in a large grid, for far less than a search costs.
        if recipe.shape.side() > LARGEST_MINIMAL {
            for draft in &mut drafts {
                draft.thin_while(orbits, |draft, _| {
                    let sets = self.deducer.start(&puzzle(&recipe.shape, &draft.grid));
                    sets.is_some_and(|sets| Deducer::branch_cell(&sets).is_none())
                });
            }
        }
        self.thin_while_unique(&mut drafts)
    }

    /// One minimal puzzle in seventy is easy. Far more are, near one that was easy before its last clues went.
    fn ease(&mut self, mut drafts: Vec<&mut Draft>) -> Result<(), Stopped> {
        for _ in 0..EASING_ROUNDS {
            self.thin_while_unique(&mut drafts)?;
            drafts.retain(|draft| draft.left_open_by_easy_steps() != 0);
            for draft in &mut drafts {
                draft.make_easy(&self.orbits);
                draft.thin_while_easy(&self.orbits);
            }
        }
        self.thin_while_unique(&mut drafts)
    }

    fn thin_while_unique(&mut self, drafts: &mut [&mut Draft]) -> Result<(), Stopped> {
        if self.recipe.shape.is_classic() && self.recipe.symmetry == Symmetry::None {
            return thinning::thin(drafts, &self.orbits, &mut self.trials.solver);
        }
        // Each draft's next orbit that may go, so that every round has a trial from every draft that is not done.
        let (mut steps, mut tried) = (vec![0; drafts.len()], Vec::new());
        loop {
            for (index, (draft, step)) in drafts.iter_mut().zip(&mut steps).enumerate() {
                let rest = draft.order[*step..].iter().map(|&orbit| &self.orbits[orbit]);
                let Some((skipped, orbit)) = rest.enumerate().find(|(_, orbit)| draft.may_lose(orbit)) else {
                    *step = draft.order.len();
                    continue;
                };
                *step += skipped + 1;
                draft.take(orbit);
                self.trials.add(&draft.grid);
                tried.push((index, orbit));
            }
            if tried.is_empty() {
                return Ok(());
            }
            for ((index, orbit), _) in tried.drain(..).zip(self.trials.count(2)?).filter(|&(_, count)| count != 1) {
                drafts[index].give(orbit);
            }
        }
    }

    /// Turns the drafts that fail the recipe into misses. The cheap tests come first.
    fn sift(&mut self, drafts: &mut [Result<Draft, Miss>]) -> Result<(), Stopped> {
        let recipe = self.recipe;
        reject(drafts, |draft| Ok((!recipe.clues.contains(&draft.clues)).then_some(Miss::Clues(draft.clues))))?;
        // An orbit that is needed as a whole may still have a clue to spare.
        if recipe.is_minimal() && recipe.symmetry != Symmetry::None {
            for draft in drafts.iter().flatten() {
                self.minimality.add_givens(&recipe.shape, &draft.grid, &draft.solution);
            }
            let mut verdicts = self.minimality.judge(&mut self.trials.solver, u64::MAX);
            reject(drafts, |_| match verdicts.next() {
                Some(Verdict::Minimal) => Ok(None),
                Some(Verdict::Spare(_)) => Ok(Some(Miss::NotMinimal)),
                _ => Err(Stopped),
            })?;
        }
        reject(drafts, |draft| {
            let is_wanted = recipe.is_as_hard_as_asked(&mut self.rater, &draft.grid).map_err(|_| Stopped)?;
            Ok((!is_wanted).then_some(Miss::Rating))
        })
    }
}

fn reject(
    drafts: &mut [Result<Draft, Miss>],
    mut fault_of: impl FnMut(&Draft) -> Result<Option<Miss>, Stopped>,
) -> Result<(), Stopped> {
    for attempt in drafts {
        if let Ok(draft) = attempt
            && let Some(miss) = fault_of(draft)?
        {
            *attempt = Err(miss);
        }
    }
    Ok(())
}
