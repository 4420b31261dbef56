//! Reads a chain's lines as a user would. Each link must follow from the grid and from just the links that it names.

use crate::grid::{Cells, Digits};
use crate::reasons::{Candidates, Reader, fill, items, try_fill};
use lanedoku::logic::{Cause, ChainKind, Step};

/// A cell, a digit, and whether the cell holds it.
type Statement = (usize, u8, bool);

/// What a chain proves.
#[derive(Debug, PartialEq)]
pub enum Proved {
    Placement(usize, u8),
    Eliminations(Candidates),
}

/// One link's line, with the lines of its nested chain.
struct Written<'a> {
    label: &'a str,
    statement: Statement,
    parents: Vec<usize>,
    /// Empty for an assumption.
    reason: &'a str,
    inner: Vec<&'a str>,
}

/// For each technique with chains: the kinds of reason that it may give, and the techniques that it may nest.
fn repertoire(technique: &str) -> Option<(&'static [ChainKind], Vec<&'static str>)> {
    use ChainKind::*;
    const DYNAMIC: &[ChainKind] = &[Contradiction, Double, Cell, Unit];
    let patterns = ["pointing", "claiming", "hidden pair", "naked pair", "X-Wing"];
    let simple = ["X-cycle", "Y-cycle", "X-chain", "bidirectional cycle", "forcing chain"];
    Some(match technique {
        "X-cycle" | "Y-cycle" | "bidirectional cycle" => (&[Cycle], Vec::new()),
        "X-chain" | "forcing chain" => (&[Reversal], Vec::new()),
        "Nishio" => (&[Contradiction], Vec::new()),
        "multiple chain" => (&[Cell, Unit], Vec::new()),
        "dynamic chain" => (DYNAMIC, Vec::new()),
        "level 1 nested chain" => (DYNAMIC, patterns.into()),
        "level 2 nested chain" => (DYNAMIC, [patterns, simple].concat()),
        "level 3 nested chain" => (DYNAMIC, [&patterns[..], &simple, &["multiple chain"]].concat()),
        "level 4 nested chain" => (DYNAMIC, [&patterns[..], &["dynamic chain"]].concat()),
        "level 5 nested chain" => (DYNAMIC, [&patterns[..], &["dynamic chain", "level 2 nested chain"]].concat()),
        _ => return None,
    })
}

pub fn has_chains(technique: &str) -> bool {
    repertoire(technique).is_some()
}

fn opposite((cell, digit, holds): Statement) -> Statement {
    (cell, digit, !holds)
}

impl Reader<'_> {
    fn statement(&self, text: &str) -> Statement {
        let [cell, digit] = fill("_ is _", text);
        let denied = digit.strip_prefix("not ");
        (self.cell(cell), self.digit(denied.unwrap_or(digit)), denied.is_none())
    }

    fn read_links<'a>(&self, lines: &[&'a str]) -> Vec<Written<'a>> {
        let mut links: Vec<Written> = Vec::new();
        for line in lines {
            if let Some(inner) = line.strip_prefix("  ") {
                links.last_mut().unwrap().inner.push(inner);
                continue;
            }
            let (label, sentence) = line.split_once(' ').unwrap();
            assert!(links.iter().all(|link| link.label != label));
            let [statement, parents, reason] =
                sentence.strip_prefix("suppose ").map_or_else(|| fill("_, by _: _", sentence), |it| [it, "", ""]);
            let find = |label| links.iter().position(|link| link.label == label).expect(label);
            let parents = if reason.is_empty() { Vec::new() } else { items(parents).map(find).collect() };
            let earlier = reason.strip_prefix("as for ").map(|label| &links[find(label)]);
            let (reason, inner) = earlier.map_or((reason, Vec::new()), |link| (link.reason, link.inner.clone()));
            links.push(Written { label, statement: self.statement(statement), parents, reason, inner });
        }
        links
    }

    pub fn check_chain(&self, technique: &str, reason: &str, lines: &[&str]) -> Proved {
        let ((kinds, nestable), links) = (repertoire(technique).unwrap(), self.read_links(lines));
        let mut cases: Vec<Vec<Statement>> = Vec::new();
        for (index, link) in links.iter().enumerate() {
            let (cell, digit, _) = link.statement;
            assert!(self.grid.candidates[cell].contains(&digit), "{} is about no candidate", link.label);
            if link.reason.is_empty() {
                cases.push(Vec::new());
            } else {
                let case_start = index - cases.last().unwrap().len();
                assert!(link.parents.iter().all(|&parent| parent >= case_start), "{} uses another case", link.label);
                let parents = Vec::from_iter(link.parents.iter().map(|&parent| links[parent].statement));
                self.check_link(link, &parents, &nestable);
            }
            cases.last_mut().unwrap().push(link.statement);
        }
        if technique.starts_with("X-") || technique == "Nishio" {
            assert!(links.iter().all(|link| link.statement.1 == cases[0][0].1));
        }
        let (kind, proved) = self.check_summary(reason, &cases, &links);
        assert!(kinds.contains(&kind));
        self.note(format!("{kind:?}"));
        proved
    }

    fn check_link(&self, link: &Written, parents: &[Statement], nestable: &[&str]) {
        let (grid, (cell, digit, holds), label) = (self.grid, link.statement, link.label);
        let is_left = |cell: usize, digit: u8| !parents.contains(&(cell, digit, false));
        if let Some([grounds]) = try_fill("now _", link.reason) {
            assert!(!holds && parents.iter().all(|parent| !parent.2), "{label}");
            self.check_nested(link, grounds, parents, nestable);
        } else if let Some([other]) = try_fill("the cell holds _", link.reason) {
            assert!(!holds && self.digit(other) != digit && parents == [(cell, self.digit(other), true)], "{label}");
        } else if let Some([unit, named]) = try_fill("_ has its _", link.reason) {
            let &[(holder, held, true)] = parents else { panic!("{label} needs one true parent") };
            assert!(!holds && holder != cell && [held, self.digit(named)] == [digit; 2], "{label}");
            assert!(self.unit(unit).is_superset(&Cells::from([cell, holder])), "{label}");
        } else if let Some([unit, named]) = try_fill("no other cell in _ can take _", link.reason) {
            let left = grid.places(self.unit(unit), digit).into_iter().filter(|&place| is_left(place, digit));
            assert!(holds && self.digit(named) == digit && left.eq([cell]), "{label}");
        } else {
            assert_eq!(link.reason, "the cell has no other value left");
            let left = grid.candidates[cell].iter().filter(|&&value| is_left(cell, value));
            assert!(holds && left.eq([&digit]), "{label}");
        }
    }

    fn check_nested(&self, link: &Written, grounds: &str, parents: &[Statement], nestable: &[&str]) {
        let (mut grid, (cell, digit, _)) = (self.grid.clone(), link.statement);
        for (cell, digit, _) in parents {
            grid.candidates[*cell].remove(digit);
        }
        let reader = Reader { grid: &grid, ..*self };
        let (reason, technique) = grounds.strip_suffix(')').unwrap().rsplit_once(" (").unwrap();
        assert!(nestable.contains(&technique), "{technique} may not be nested here");
        self.note(format!("nested {technique}"));
        if let Some([filled, value, reason]) = try_fill("_ = _, since _", reason) {
            assert_eq!(reader.check_chain(technique, reason, &link.inner), Proved::Placement(cell, self.digit(value)));
            assert!(self.cell(filled) == cell && self.digit(value) != digit);
        } else if has_chains(technique) {
            let proved = reader.check_chain(technique, reason, &link.inner);
            assert!(matches!(proved, Proved::Eliminations(lost) if lost.contains(&(cell, digit))), "{}", link.label);
        } else {
            assert!(reader.ruled_out(technique, reason).contains(&(cell, digit)), "{}", link.label);
        }
    }

    /// The cases must cover every possibility, and end as the reason says.
    fn check_summary(&self, reason: &str, cases: &[Vec<Statement>], links: &[Written]) -> (ChainKind, Proved) {
        let starts = Vec::from_iter(cases.iter().map(|case| case[0]));
        let end = *cases[0].last().unwrap();
        let (kind, (cell, digit, holds)) = if reason.starts_with("the chain is a loop") {
            assert_eq!(starts, [end]);
            return (ChainKind::Cycle, Proved::Eliminations(self.check_cycle(reason, links)));
        } else if let Some([start]) = try_fill("supposing that _ leads to the opposite", reason) {
            assert!(starts == [self.statement(start)] && end == opposite(starts[0]));
            (ChainKind::Reversal, end)
        } else if let Some([start, cell, digit, again]) = try_fill("supposing that _ makes _ both _ and not _", reason)
        {
            assert!(starts == [self.statement(start)] && digit == again);
            assert!((end.0, end.1) == (self.cell(cell), self.digit(digit)) && cases[0].contains(&opposite(end)));
            (ChainKind::Contradiction, opposite(starts[0]))
        } else {
            let (question, outcome) = reason.rsplit_once(", ").unwrap();
            let (kind, possibilities) = self.possibilities(question);
            assert_eq!(starts, possibilities);
            assert!(cases.iter().all(|case| case.last() == Some(&self.statement(outcome))));
            (kind, end)
        };
        (kind, if holds { Proved::Placement(cell, digit) } else { Proved::Eliminations([(cell, digit)].into()) })
    }

    /// Statements of which one must be true.
    fn possibilities(&self, question: &str) -> (ChainKind, Vec<Statement>) {
        if let Some([start]) = try_fill("whether or not _", question) {
            (ChainKind::Double, vec![self.statement(start), opposite(self.statement(start))])
        } else if let Some([unit, digit, places]) = try_fill("whether _ has its _ in _", question) {
            let (digit, places) = (self.digit(digit), self.cells(places));
            assert_eq!(places, self.grid.places(self.unit(unit), digit));
            (ChainKind::Unit, places.into_iter().map(|cell| (cell, digit, true)).collect())
        } else {
            let [cell, options] = fill("whether _ is _", question);
            let (cell, options): (_, Digits) = (self.cell(cell), self.digits(options));
            assert_eq!(options, self.grid.candidates[cell]);
            (ChainKind::Cell, options.into_iter().map(|digit| (cell, digit, true)).collect())
        }
    }

    /// Where each link follows from the one before alone, round a ring, all hold or none does.
    fn check_cycle(&self, reason: &str, links: &[Written]) -> Candidates {
        let template = "the chain is a loop, in which every link holds or else the opposite of every link, so _";
        assert!(links.iter().enumerate().skip(1).all(|(index, link)| link.parents == [index - 1]));
        let mut lost = Candidates::new();
        for pair in fill::<1>(template, reason)[0].split("; ") {
            let [first, second, digit] = fill("_ or _ is _", pair);
            let (first, second, digit) = (self.cell(first), self.cell(second), self.digit(digit));
            for statement in [(first, digit, true), (second, digit, false)] {
                assert!(links.iter().any(|link| link.statement == statement));
            }
            // The scale leaves the cycle's own cells alone.
            let mut seeing_both = &self.grid.peers(first) & &self.grid.peers(second);
            seeing_both.retain(|&cell| links.iter().all(|link| link.statement.0 != cell));
            lost.extend(self.grid.places(&seeing_both, digit).into_iter().map(|cell| (cell, digit)));
        }
        lost
    }

    /// The chain as data says what its lines say.
    pub fn check_chain_data(&self, step: &Step, lines: &[&str]) {
        let (links, written) = (step.chain().unwrap().links(), self.read_links(lines));
        assert_eq!(links.len(), written.len());
        for (link, line) in links.iter().zip(&written) {
            let (cell, digit) = link.candidate();
            assert_eq!(
                [(self.grid.index(cell), digit, link.holds()), self.statement(&link.to_string())],
                [line.statement; 2]
            );
            assert_eq!((link.parents(), link.reason()), (&line.parents[..], line.reason));
            match link.cause() {
                Cause::Assumption => assert_eq!(line.reason, ""),
                Cause::Cell => assert!(line.reason.starts_with("the cell")),
                Cause::Unit(name) => assert!(line.reason.contains(name)),
                &Cause::Nested(index) => {
                    let inner = &step.nested()[index];
                    assert!(line.reason.contains(inner.reason()));
                    if inner.chain().is_some() {
                        self.check_chain_data(inner, &line.inner);
                    }
                }
            }
        }
    }
}
