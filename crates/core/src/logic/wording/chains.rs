//! Chains: what they show, in a sentence, and each link with its reason.

use crate::logic::chain::{Cause, Chain, ChainKind, Link};
use crate::logic::finding::{self, Deduction, Finding, Form, Node, Proof};
use crate::logic::{bits::members, words::Words};

pub fn reason(finding: &Finding, proof: &Proof, words: &Words) -> String {
    let statement = |node: &Node| words.statement(node.cell, node.digit, node.on);
    let starts = proof.branches.iter().map(|branch| &branch[0]);
    let (start, end) = (&proof.branches[0][0], proof.branches[0].last().expect("a branch has nodes"));
    let (supposed, outcome) = (statement(start), statement(end));
    match proof.form {
        Form::Cycle => {
            let pairs = either_way(finding, &proof.branches[0], words).join("; ");
            format!("the chain is a loop, in which every link holds or else the opposite of every link, so {pairs}")
        }
        Form::Reversal => format!("supposing that {supposed} leads to the opposite"),
        Form::Contradiction => {
            let (cell, digit) = (words.cell(end.cell), words.digit(end.digit));
            format!("supposing that {supposed} makes {cell} both {digit} and not {digit}")
        }
        Form::Double => format!("whether or not {supposed}, {outcome}"),
        Form::Cell(cell) => {
            let options = words.options(starts.fold(0, |digits, node| digits | 1 << node.digit));
            format!("whether {} is {options}, {outcome}", words.cell(cell))
        }
        Form::Unit(unit) => {
            let places = words.either_cell(&Vec::from_iter(starts.map(|node| node.cell)));
            format!("whether {} has its {} in {places}, {outcome}", words.units([unit]), words.digit(start.digit))
        }
    }
}

/// For the candidates that a cycle removes: two cells that they see, of which one has their digit.
fn either_way(finding: &Finding, cycle: &[Node], words: &Words) -> Vec<String> {
    let mut pairs = Vec::new();
    for (cell, digit) in finding.removals.iter().flat_map(|&(cell, lost)| members(lost).map(move |digit| (cell, digit)))
    {
        let seen = |on| {
            let is_seen =
                |node: &&Node| (node.digit, node.on) == (digit, on) && words.shared_unit(cell, node.cell).is_some();
            cycle.iter().find(is_seen).expect("a cycle removes what sees both its sides").cell
        };
        let pair = format!("{} is {}", words.either_cell(&[seen(true), seen(false)]), words.digit(digit));
        if !pairs.contains(&pair) {
            pairs.push(pair);
        }
    }
    pairs
}

/// The chain, and the distinct deductions that its links rest on. Such links are left without a reason.
pub fn chain<'a>(proof: &'a Proof, words: &Words) -> (Chain, Vec<&'a Deduction>) {
    let kind = match proof.form {
        Form::Cycle => ChainKind::Cycle,
        Form::Reversal => ChainKind::Reversal,
        Form::Contradiction => ChainKind::Contradiction,
        Form::Double => ChainKind::Double,
        Form::Cell(_) => ChainKind::Cell,
        Form::Unit(_) => ChainKind::Unit,
    };
    let (mut links, mut nested) = (Vec::<Link>::new(), Vec::new());
    for branch in &proof.branches {
        // The two branches of a contradiction are one case, so what they share is said once.
        let shared = if kind == ChainKind::Contradiction { links.len() } else { 0 };
        let mut indexes = Vec::new();
        for node in branch {
            let says_it =
                |link: &Link| (link.candidate, link.holds) == (words.candidate(node.cell, node.digit), node.on);
            let index = links[..shared].iter().position(says_it).unwrap_or_else(|| {
                links.push(link(node, branch, &indexes, &mut nested, words));
                links.len() - 1
            });
            indexes.push(index);
        }
    }
    (Chain { kind, links }, nested)
}

/// `indexes` tells where the branch's earlier nodes are among the links.
fn link<'a>(
    node: &'a Node,
    branch: &[Node],
    indexes: &[usize],
    nested: &mut Vec<&'a Deduction>,
    words: &Words,
) -> Link {
    let digit = words.digit(node.digit);
    let (cause, reason) = match (&node.cause, node.on) {
        (finding::Cause::Assumed, _) => (Cause::Assumption, String::new()),
        (finding::Cause::Cell, true) => (Cause::Cell, "the cell has no other value left".into()),
        (finding::Cause::Cell, false) => {
            (Cause::Cell, format!("the cell holds {}", words.digit(branch[node.parents[0]].digit)))
        }
        (&finding::Cause::Unit(unit), on) => {
            let unit = words.units([unit]);
            let reason = if on {
                format!("no other cell in {unit} can take {digit}")
            } else {
                format!("{unit} has its {digit}")
            };
            (Cause::Unit(unit), reason)
        }
        (finding::Cause::Nested(deduction), _) => {
            let index = nested.iter().position(|known| *known == &**deduction).unwrap_or_else(|| {
                nested.push(deduction);
                nested.len() - 1
            });
            (Cause::Nested(index), String::new())
        }
    };
    let mut parents = Vec::from_iter(node.parents.iter().map(|&parent| indexes[parent]));
    parents.sort_unstable();
    parents.dedup();
    let (candidate, statement) =
        (words.candidate(node.cell, node.digit), words.statement(node.cell, node.digit, node.on));
    Link { candidate, holds: node.on, parents, cause, statement, reason }
}
