//! The searches that a run of level 2 and up makes in its own grid, and a memory of their results.
//!
//! Different runs, levels and steps often reach the same grid.

use super::frame::Frame;
use super::inquiry::{Bench, Care, Host, Inquiry, Traced};
use super::links::{Links, Pass};
use super::paths;
use super::run::{Find, Run, Tracer};
use super::set::Set;
use super::web::{Literal, Marks, Web};
use crate::crew::{Alone, Crew, lock};
use crate::logic::technique::Technique::{self, *};
use crate::values::{Error, Stop};
use foldhash::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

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

type Key<const W: usize> = (Technique, Care, Set<W>);
type Finds<const W: usize> = Arc<[Find<W>]>;

/// The results of searches, which threads share.
#[derive(Debug, Default)]
struct Results<const W: usize> {
    recent: HashMap<Key<W>, Finds<W>>,
    older: HashMap<Key<W>, Finds<W>>,
    recent_bytes: usize,
}

impl<const W: usize> Results<W> {
    fn get(&mut self, key: &Key<W>) -> Option<Finds<W>> {
        let recent = self.recent.get(key).cloned();
        recent.or_else(|| self.older.remove(key).inspect(|finds| self.keep(*key, finds)))
    }

    fn keep(&mut self, key: Key<W>, finds: &Finds<W>) {
        self.recent_bytes += size_of_val(&**finds) + 4 * size_of_val(&key);
        if self.recent_bytes > GENERATION_BYTES {
            (self.older, self.recent_bytes) = (std::mem::take(&mut self.recent), 0);
        }
        self.recent.insert(key, Arc::clone(finds));
    }
}

/// What is kept from one search to the next.
#[derive(Debug)]
pub struct Memory<G: Frame, const W: usize> {
    links: Links<W>,
    benches: Vec<Bench<G, W>>,
    results: Arc<Mutex<Results<W>>>,
}

impl<G: Frame, const W: usize> Memory<G, W> {
    pub fn new() -> Self {
        Self::sharing(Arc::default())
    }

    fn sharing(results: Arc<Mutex<Results<W>>>) -> Self {
        Self { links: Links::default(), benches: Vec::new(), results }
    }

    /// Results are of one web.
    pub fn forget(&mut self) {
        *lock(&self.results) = Results::default();
    }
}

pub struct Nest<'a, G: Frame, const W: usize> {
    pub web: &'a Web<G, W>,
    pub memory: &'a mut Memory<G, W>,
    pub stop: &'a Stop,
    pub crew: &'a dyn Crew,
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

    fn trace_together(
        &mut self,
        rung: Technique,
        marks: &Marks<G, W>,
        assumptions: &[Literal],
        care: Care,
    ) -> Result<Option<Vec<Traced<W>>>, Error> {
        if assumptions.len() < 2 || !self.crew.has_spare() {
            return Ok(None);
        }
        let (web, stop, results) = (self.web, self.stop, &self.memory.results);
        let (next, traced) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        self.crew.run(assumptions.len(), &|| {
            let mut nest = Nest { web, memory: &mut Memory::sharing(Arc::clone(results)), stop, crew: &Alone };
            let mut inquiry = Inquiry::new(&mut nest, rung, marks);
            while let Some(&assumption) = assumptions.get(next.fetch_add(1, Relaxed)) {
                let run = inquiry.traced(assumption, care);
                lock(&traced).push(run);
            }
        });
        lock(&traced).drain(..).collect::<Result<_, _>>().map(Some)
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
        if let Some(finds) = lock(&self.memory.results).get(&key) {
            return Ok(finds);
        }
        let finds = self.search(helper, care, &tracer.marks(grid))?;
        lock(&self.memory.results).keep(key, &finds);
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
