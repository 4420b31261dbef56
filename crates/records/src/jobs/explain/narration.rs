//! One record's explanation, as text or as JSON objects.

use crate::{output::RowWriter, report::text::printable};
use lanedoku_core::logic::{Cause, Chain, Explanation, Link, Step, StepKind};
use lanedoku_core::{Cell, Puzzle, Status, Symbols};
use lanedoku_pictures::write_boxed;
use serde_json::{Value, json};

/// Steps under more guesses than this are indented no further.
const DEEPEST_INDENT: usize = 12;

/// Writes one record's explanation.
pub struct Narration<'a, 'rows> {
    pub rows: &'a mut RowWriter<'rows>,
    pub line: u64,
}

impl Narration<'_, '_> {
    fn is_text(&self) -> bool {
        self.rows.own_format().is_some()
    }

    pub fn write_invalid(&mut self, reason: &str) {
        let (kind, status) = (StepKind::Conclusion.name(), Status::Invalid.name());
        let fields = || json!({"step": 1, "kind": kind, "reason": reason, "status": status, "solutions": []});
        self.write_whole([format!("{status}: {}", printable(reason))].into_iter(), fields);
    }

    /// For a record that has an answer instead of steps.
    pub fn write_whole(&mut self, lines: impl Iterator<Item = String>, fields: impl Fn() -> Value) {
        match self.is_text() {
            true => [self.title()].into_iter().chain(lines).chain([String::new()]).for_each(|line| self.say(&line)),
            false => self.write_object(fields()),
        }
    }

    pub fn write_opening(&mut self, explanation: &Explanation) {
        if self.is_text() {
            self.say(&self.title());
            self.draw(explanation.puzzle(), None);
        }
    }

    /// `step` is the latest that the explanation took, and `number` counts from 1.
    pub fn write_step(&mut self, explanation: &Explanation, number: u64, step: &Step) {
        if !self.is_text() {
            self.write_object(joined(json!({"step": number}), fields(explanation, step)));
        } else if step.kind() == StepKind::Conclusion {
            let puzzle = explanation.puzzle();
            for (index, solution) in explanation.solutions().iter().enumerate() {
                self.say(&format!("solution {}: {}", index + 1, puzzle.symbols().spell(solution)));
                self.draw(puzzle, Some(solution));
            }
            self.say(&format!("{step}\n"));
        } else {
            let indent = 2 * step.depth().min(DEEPEST_INDENT);
            self.say(&format!("{number:3}. {:indent$}{step}", ""));
            step.details().iter().for_each(|line| self.say(&format!("       {:indent$}{line}", "")));
        }
    }

    fn title(&self) -> String {
        format!("# {}:{}", self.rows.encoder().file(), self.line)
    }

    fn say(&mut self, line: &str) {
        self.rows.text_row(|out| out.extend_from_slice(line.as_bytes()));
    }

    fn draw(&mut self, puzzle: &Puzzle, solution: Option<&[u8]>) {
        write_boxed(puzzle, solution, self.rows.encoder().colour, self.rows.plain_text());
    }

    fn write_object(&mut self, fields: Value) {
        self.rows.object(&joined(json!({"file": self.rows.encoder().file(), "line": self.line}), fields));
    }
}

fn fields(explanation: &Explanation, step: &Step) -> Value {
    let (symbols, kind) = (explanation.puzzle().symbols(), json!({"kind": step.kind().name(), "depth": step.depth()}));
    let mut fields = joined(joined(kind, effect(step, symbols)), grounds(step, symbols));
    fields["details"] = step.details().into();
    if step.kind() == StepKind::Conclusion {
        fields["status"] = explanation.status().name().into();
        fields["solutions"] = explanation.solutions().iter().map(|solution| symbols.spell(solution)).collect();
    }
    fields
}

/// The fields of two objects.
fn joined(mut first: Value, second: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut first, second) {
        fields.extend(more);
    }
    first
}

fn candidate((cell, digit): (Cell, u8), symbols: &Symbols) -> Value {
    json!({"cell": cell.to_string(), "digit": symbols.name(digit)})
}

fn effect(step: &Step, symbols: &Symbols) -> Value {
    json!({
        "technique": step.technique(),
        "placement": step.placement().map(|placed| candidate(placed, symbols)),
        "eliminations": Vec::from_iter(step.eliminations().iter().map(|&lost| candidate(lost, symbols))),
        "reason": step.reason(),
    })
}

fn grounds(step: &Step, symbols: &Symbols) -> Value {
    let chain = |chain: &Chain| {
        let links = Vec::from_iter(chain.links().iter().map(|each| link(each, symbols)));
        let nested = step.nested().iter().map(|inner| joined(effect(inner, symbols), grounds(inner, symbols)));
        json!({"kind": chain.kind().name(), "links": links, "nested": Vec::from_iter(nested)})
    };
    json!({"rating": step.score().map(|score| score.value()), "chain": step.chain().map(chain)})
}

fn link(link: &Link, symbols: &Symbols) -> Value {
    let fields = json!({"holds": link.holds(), "parents": link.parents(), "cause": link.cause().name()});
    let mut fields = joined(candidate(link.candidate(), symbols), fields);
    match link.cause() {
        Cause::Unit(name) => fields["unit"] = name.as_str().into(),
        Cause::Nested(index) => fields["nested"] = (*index).into(),
        Cause::Assumption | Cause::Cell => {}
    }
    fields
}
