//! The searches that a run of level 2 and up makes in its own grid, and a memory of their results.
//!
//! Different runs, levels and steps often reach the same grid.

use super::frame::Frame;
use super::inquiry::{Bench, Care, Host, Inquiry};
use super::links::{Links, Pass};
use super::paths;
use super::run::{Find, Run, Tracer};
use super::set::Set;
use super::web::{Marks, Web};
use crate::logic::technique::Technique::{self, *};
use crate::values::{Error, Stop};
use foldhash::HashMap;
use std::sync::Arc;

/// When the results since the last such time take this many bytes, those from before it are dropped.
const GENERATION_BYTES: usize = 16 << 20;

/// The rungs whose searches a rung's runs make, in order.
fn helpers(rung: Technique, care: Care) -> &'static [(Technique, Care)] {
    match (rung, care) {
        (NestedChain2, Care::Rough) => &[(XCycle, Care::Rough)],
        (NestedChain2, Care::Exact) => &[(XCycle, Care::Exact)],
        (NestedChain3, Care::Rough) => &[(MultipleChain, Care::Rough)],
        (NestedChain3, Care::Exact) => &[(XCycle, Care::Exact), (MultipleChain, Care::Exact)],
        (NestedChain4, _) => &[(DynamicChain, Care::Exact)],
        (NestedChain5, _) => &[(DynamicChain, Care::Exact), (NestedChain2, Care::Exact)],
        _ => &[],
    }
}

type Results<const W: usize> = HashMap<(Technique, Care, Set<W>), Arc<[Find<W>]>>;

/// What is kept from one search to the next.
#[derive(Debug)]
pub struct Memory<G: Frame, const W: usize> {
    links: Links<W>,
    benches: Vec<Bench<G, W>>,
    recent: Results<W>,
    older: Results<W>,
    recent_bytes: usize,
}

impl<G: Frame, const W: usize> Memory<G, W> {
    pub fn new() -> Self {
        let (links, benches, recent, older) = Default::default();
        Self { links, benches, recent, older, recent_bytes: 0 }
    }

    /// Results are of one web.
    pub fn forget(&mut self) {
        (self.recent, self.older, self.recent_bytes) = Default::default();
    }
}

pub struct Nest<'a, G: Frame, const W: usize> {
    pub web: &'a Web<G, W>,
    pub memory: &'a mut Memory<G, W>,
    pub stop: &'a Stop,
}

impl<'a, G: Frame, const W: usize> Host<'a, G, W> for Nest<'a, G, W> {
    fn web(&self) -> &'a Web<G, W> {
        self.web
    }

    fn links(&mut self) -> &mut Links<W> {
        &mut self.memory.links
    }

    fn borrow_bench(&mut self) -> Bench<G, W> {
        self.memory.benches.pop().unwrap_or_else(|| Bench::new(&self.web.frame))
    }

    fn give_back(&mut self, bench: Bench<G, W>) {
        self.memory.benches.push(bench);
    }

    fn help(
        &mut self,
        rung: Technique,
        care: Care,
        tracer: &mut Tracer<G>,
        run: &mut Run<W>,
        grid: Set<W>,
    ) -> Result<bool, Error> {
        let events = run.events.len();
        for &(helper, care) in helpers(rung, care) {
            for find in self.recall(helper, care, tracer, grid)?.iter() {
                if helper != NestedChain2 || !run.relied_on(find.support, grid).is_empty() {
                    tracer.take(self.web, run, find, grid);
                }
            }
            if run.events.len() > events {
                return Ok(care == Care::Exact);
            }
        }
        Ok(true)
    }
}

impl<G: Frame, const W: usize> Nest<'_, G, W> {
    fn recall(
        &mut self,
        helper: Technique,
        care: Care,
        tracer: &Tracer<G>,
        grid: Set<W>,
    ) -> Result<Arc<[Find<W>]>, Error> {
        let key = (helper, care, grid);
        if let Some(finds) = self.memory.recent.get(&key) {
            return Ok(Arc::clone(finds));
        }
        let finds = match self.memory.older.remove(&key) {
            Some(finds) => finds,
            None => self.search(helper, care, &tracer.marks(grid))?,
        };
        let memory = &mut *self.memory;
        memory.recent_bytes += size_of_val(&*finds) + 4 * size_of_val(&key);
        if memory.recent_bytes > GENERATION_BYTES {
            (memory.older, memory.recent_bytes) = (std::mem::take(&mut memory.recent), 0);
        }
        memory.recent.insert(key, Arc::clone(&finds));
        Ok(finds)
    }

    fn search(&mut self, helper: Technique, care: Care, marks: &Marks<G, W>) -> Result<Arc<[Find<W>]>, Error> {
        self.stop.check()?;
        let (web, links) = (self.web, &mut self.memory.links);
        Ok(match (helper, care) {
            (_, Care::Rough) => {
                links.survey(web, marks, Pass::Mixed);
                let mut removes = links.victims;
                if helper == MultipleChain && removes.is_empty() {
                    links.multiple(web, marks, |_, common| removes |= common);
                }
                Arc::new([Find { removes, support: Set::EMPTY, size: 0, identity: 0, source: helper }])
            }
            (XCycle, _) => paths::search(web, marks, links, true).iter().map(|path| path.find(web)).collect(),
            _ => Inquiry::new(self, helper, marks).finds()?.into_iter().map(|(_, find)| find).collect(),
        })
    }
}
