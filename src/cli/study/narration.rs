//! One record's explanation, as text or as JSON lines.

use crate::engines::logic::{Explanation, Step, StepKind};
use crate::formats::picture::write_boxed;
use crate::formats::report::text::printable;
use crate::values::{Cell, Status};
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

    pub fn write_opening(&self, explanation: &Explanation, out: &mut Vec<u8>) {
        if self.format == Format::Text {
            write_line(&self.title(), out);
            write_boxed(explanation.puzzle(), None, self.colour, out);
        }
    }

    /// `step` is the latest that the explanation took, and `number` counts from 1.
    pub fn write_step(&self, explanation: &Explanation, number: u64, step: &Step, out: &mut Vec<u8>) {
        match (self.format, step.kind()) {
            (Format::Jsonl, _) => self.write_object(number, fields(explanation, step), out),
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
            }
        }
    }

    fn title(&self) -> String {
        format!("# {}:{}", printable(self.file), self.line)
    }

    fn write_object(&self, number: u64, fields: Value, out: &mut Vec<u8>) {
        let mut object = json!({"file": printable(self.file), "line": self.line, "step": number});
        for (name, value) in fields.as_object().into_iter().flatten() {
            object[name] = value.clone();
        }
        write_line(&object.to_string(), out);
    }
}

fn fields(explanation: &Explanation, step: &Step) -> Value {
    let symbols = explanation.puzzle().symbols();
    let candidate = |(cell, digit): (Cell, u8)| json!({"cell": cell.to_string(), "digit": symbols.name(digit)});
    let mut fields = json!({
        "kind": step.kind().name(),
        "depth": step.depth(),
        "technique": step.technique(),
        "placement": step.placement().map(candidate),
        "eliminations": Vec::from_iter(step.eliminations().iter().copied().map(candidate)),
        "reason": step.reason(),
    });
    if step.kind() == StepKind::Conclusion {
        fields["status"] = explanation.status().name().into();
        fields["solutions"] = explanation.solutions().iter().map(|solution| symbols.spell(solution)).collect();
    }
    fields
}

fn write_line(text: &str, out: &mut Vec<u8>) {
    out.extend_from_slice(text.as_bytes());
    out.push(b'\n');
}
