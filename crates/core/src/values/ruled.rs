//! The further rules that a shape may carry.

use super::{Error, ErrorKind, Outcome, Puzzle, Shape, refuse};
use crate::rules::{Kind, MAX_SIDE, Rule, RuleList};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    list: Vec<Rule>,
    /// Whether a puzzle's text must state them, and its regions. Otherwise they are known from elsewhere.
    are_own: bool,
    /// Givens that were shown to have one solution when they were read, which spares a second search.
    proof: Option<(Vec<u8>, Outcome<Vec<u8>>)>,
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.are_own == other.are_own && self.list == other.list
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.list.hash(state);
    }
}

impl Shape {
    /// The most further rules that one shape takes.
    pub const MAX_RULES: usize = 10_000;

    /// The same shape with more rules, which its puzzles then print as ISS text. The side may be 16 at most.
    pub fn with_rules(self, rules: impl IntoIterator<Item = Rule>) -> Result<Self, Error> {
        self.extended(rules.into_iter().collect(), true)
    }

    /// The same shape under rules that are known from elsewhere, so that its puzzles print as they did.
    pub fn under(self, list: RuleList) -> Result<Self, Error> {
        if RuleList::among(self.rules()).covers(list) { Ok(self) } else { self.extended(list.rules().collect(), false) }
    }

    fn extended(mut self, mut list: Vec<Rule>, are_own: bool) -> Result<Self, Error> {
        let before = self.rules.take().map(Arc::unwrap_or_clone).unwrap_or_default();
        list.splice(..0, before.list);
        if self.side() > MAX_SIDE {
            refuse!("further rules need a side of {MAX_SIDE} or less, not {}", self.side());
        } else if list.len() > Self::MAX_RULES {
            refuse!("a puzzle may have {} rules at most", Self::MAX_RULES);
        }
        let mut globals: Vec<Kind> = Vec::new();
        list.retain(|rule| {
            let is_global = rule.kind.is_global() && rule.cells.is_empty();
            let is_repeat = is_global && globals.contains(&rule.kind);
            globals.extend((is_global && !is_repeat).then(|| rule.kind.clone()));
            !is_repeat
        });
        self.rules = Some(Arc::new(Rules { list, are_own: are_own || before.are_own, proof: None }));
        self.rules().iter().try_for_each(|rule| rule.check(&self))?;
        Ok(self)
    }

    /// The rules beyond rows, columns and regions.
    pub fn rules(&self) -> &[Rule] {
        self.rules.as_ref().map_or(&[], |rules| &rules.list)
    }

    /// Whether it has further rules, or regions that its puzzles state along with their givens.
    pub fn is_variant(&self) -> bool {
        self.rules.is_some()
    }

    /// Whether its puzzles print as ISS text, since a line of cells would lose their rules.
    pub fn has_own_rules(&self) -> bool {
        self.rules.as_ref().is_some_and(|rules| rules.are_own)
    }

    /// Refuses a variant on behalf of something that is right only for the plain rules, such as "canonical forms".
    pub fn require_plain(&self, what: &str) -> Result<(), Error> {
        if self.is_variant() {
            return Err(Error::new(
                ErrorKind::Unsupported,
                format!("only plain Sudoku has {what}, and this is a {self}"),
            ));
        }
        Ok(())
    }

    /// As [`Shape::require_plain`], for something that is right for any regions.
    pub fn require_no_rules(&self, what: &str) -> Result<(), Error> {
        if self.rules().is_empty() { Ok(()) } else { self.require_plain(what) }
    }

    /// Whether relabelling the digits of a solution always gives another.
    pub fn is_blind_to_digits(&self) -> bool {
        self.rules().iter().all(|rule| rule.kind.is_blind_to_digits())
    }

    pub(crate) fn proof(&self) -> Option<&(Vec<u8>, Outcome<Vec<u8>>)> {
        self.rules.as_ref()?.proof.as_ref()
    }

    /// "killer cage, anti-king rule".
    pub(super) fn rule_names(&self) -> String {
        let mut names = Vec::new();
        for name in self.rules().iter().map(|rule| rule.kind.name()) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        names.join(", ")
    }
}

impl Puzzle {
    /// The same puzzle with more rules. It then prints as ISS text.
    pub fn with_rules(mut self, rules: impl IntoIterator<Item = Rule>) -> Result<Self, Error> {
        self.shape = self.shape.with_rules(rules)?;
        Ok(self)
    }

    /// The same puzzle under rules that its text does not state. It prints as it did.
    pub fn under(mut self, list: RuleList) -> Result<Self, Error> {
        self.shape = self.shape.under(list)?;
        Ok(self)
    }

    /// The rules beyond rows, columns and regions.
    pub fn rules(&self) -> &[Rule] {
        self.shape.rules()
    }

    /// Whether its line holds just its cells: no pencilmarks, and no rules of its own.
    pub fn is_only_cells(&self) -> bool {
        self.pencilmarks().is_none() && !self.shape.has_own_rules()
    }

    pub(crate) fn with_proof(mut self, outcome: Outcome<Vec<u8>>) -> Self {
        let givens = self.cells().to_vec();
        if let Some(rules) = &mut self.shape.rules {
            Arc::make_mut(rules).proof = Some((givens, outcome));
        }
        self
    }
}
