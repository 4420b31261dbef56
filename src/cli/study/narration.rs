//! One record's explanation, as text or as JSON lines.

use lanedoku_core::logic::{Cause, Chain, Explanation, Link, Step, StepKind};
use lanedoku_core::{Cell, Status, Symbols};
use lanedoku_pictures::write_boxed;
use lanedoku_records::report::text::printable;
use serde_json::{Value, json};

/// Steps under more guesses than this are indented no further.
const DEEPEST_INDENT: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The puzzle, a line for each step, and the solutions
    Text,
    /// A JSON object for each step
    Jsonl,
}

pub struct Narration<'a> {
    pub format: Format,
    pub colour: bool,
    /// Whether JSON objects have the fields for the harder techniques.
    pub has_details: bool,
    pub file: &'a str,
    pub line: u64,
}

impl Narration<'_> {
    pub fn write_invalid(&self, reason: &str, out: &mut Vec<u8>) {
        let (kind, status) = (StepKind::Conclusion.name(), Status::Invalid.name());
        match self.format {
            Format::Text => write_line(&format!("{}\n{status}: {}\n", self.title(), printable(reason)), out),
            Format::Jsonl => {
                self.write_object(1, json!({"kind": kind, "reason": reason, "status": status, "solutions": []}), out);
            }
        }
    }

    /// For a record that has an answer instead of steps.
    pub fn write_whole(&self, lines: impl Iterator<Item = String>, fields: impl Fn() -> Value, out: &mut Vec<u8>) {
        match self.format {
            Format::Text => {
                [self.title()].into_iter().chain(lines).chain([String::new()]).for_each(|line| write_line(&line, out));
            }
            Format::Jsonl => write_line(&joined(self.place(), fields()).to_string(), out),
        }
    }

    pub fn write_opening(&self, explanation: &Explanation, out: &mut Vec<u8>) {
        if self.format == Format::Text {
            write_line(&self.title(), out);
            write_boxed(explanation.puzzle(), None, self.colour, out);
        }
    }

    /// `step` is the latest that the explanation took, and `number` counts from 1.
    pub fn write_step(&self, explanation: &Explanation, number: u64, step: &Step, out: &mut Vec<u8>) {
        match (self.format, step.kind()) {
            (Format::Jsonl, _) => self.write_object(number, self.fields(explanation, step), out),
            (Format::Text, StepKind::Conclusion) => {
                let puzzle = explanation.puzzle();
                for (index, solution) in explanation.solutions().iter().enumerate() {
                    write_line(&format!("solution {}: {}", index + 1, puzzle.symbols().spell(solution)), out);
                    write_boxed(puzzle, Some(solution), self.colour, out);
                }
                write_line(&format!("{step}\n"), out);
            }
            (Format::Text, _) => {
                let indent = 2 * step.depth().min(DEEPEST_INDENT);
                write_line(&format!("{number:3}. {:indent$}{step}", ""), out);
                step.details().iter().for_each(|line| write_line(&format!("       {:indent$}{line}", ""), out));
            }
        }
    }

    fn title(&self) -> String {
        format!("# {}:{}", printable(self.file), self.line)
    }

    fn place(&self) -> Value {
        json!({"file": printable(self.file), "line": self.line})
    }

    fn write_object(&self, number: u64, fields: Value, out: &mut Vec<u8>) {
        write_line(&joined(joined(self.place(), json!({"step": number})), fields).to_string(), out);
    }

    fn fields(&self, explanation: &Explanation, step: &Step) -> Value {
        let symbols = explanation.puzzle().symbols();
        let mut fields = joined(json!({"kind": step.kind().name(), "depth": step.depth()}), effect(step, symbols));
        if self.has_details {
            fields = joined(fields, grounds(step, symbols));
            fields["details"] = step.details().into();
        }
        if step.kind() == StepKind::Conclusion {
            fields["status"] = explanation.status().name().into();
            fields["solutions"] = explanation.solutions().iter().map(|solution| symbols.spell(solution)).collect();
        }
        fields
    }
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

fn write_line(text: &str, out: &mut Vec<u8>) {
    out.extend_from_slice(text.as_bytes());
    out.push(b'\n');
}
