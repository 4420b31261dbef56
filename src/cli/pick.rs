//! Choosing one record, for commands that take no more.

use crate::cli::{Failure, flags::parse_limit, session::Session};
use lanedoku_core::Puzzle;
use lanedoku_records::input::Records;
use lanedoku_records::report::text::counted;
use std::num::NonZeroU64;

#[derive(clap::Args)]
pub struct Pick {
    /// Take only the Nth record of the input, counting from 1
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    pub record: Option<NonZeroU64>,
}

pub struct Picked {
    pub file: String,
    pub line: u64,
    /// The puzzle, or why the record is invalid, which has then been reported.
    pub puzzle: Result<Puzzle, String>,
}

impl Pick {
    /// The record that `--record` names, or else the only one. `what` is the command or flag that needs just one.
    pub fn read(&self, session: &Session, what: &str) -> Result<Picked, Failure> {
        session.refuse_shard(what)?;
        let wanted = self.record.map_or(1, NonZeroU64::get);
        let (mut records, mut seen, mut picked) = (Records::default(), 0, None);
        'inputs: for reader in session.readers() {
            let mut reader = reader?;
            while let Some(chunk) = reader.next_chunk()? {
                chunk.parse(&mut records);
                for record in records.iter() {
                    let (file, line) = (reader.name(), record.line());
                    if picked.is_some() {
                        let advice = "choose one with --record N";
                        return Err(format!("{file}:{line}: a second record, but {what} takes one; {advice}").into());
                    }
                    seen += 1;
                    if seen == wanted {
                        session.console.warn_about(&reader);
                        let puzzle = record.to_puzzle().map_err(String::from);
                        picked = Some(Picked { file: file.into(), line, puzzle });
                        if self.record.is_some() {
                            break 'inputs;
                        }
                    }
                }
            }
        }
        let picked =
            picked.ok_or_else(|| format!("there is no record {wanted}; the input has {}", counted(seen, "record")))?;
        if let Err(reason) = &picked.puzzle {
            session.console.fault(&picked.file, picked.line, reason);
        }
        Ok(picked)
    }
}
