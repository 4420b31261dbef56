//! Reads f-puzzles JSON.

use super::{DIRECTIONS, FLAGS, INDEXERS, lines, marks, negatives};
use crate::notation::draft::Draft;
use crate::notation::{find, number, quoted};
use crate::rules::{Kind, diagonal_from};
use crate::values::{Error, Shape, refuse};
use serde_json::{Map, Value};

const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// The keys that carry no rule, and those that are read apart.
const OTHERS: &str = "size grid solution negative title author ruleset fogofwar foglight triggereffect successMessage \
                      disabledlogic truecandidatesoptions highlightConflicts";
const CELL_KEYS: &str =
    "value given region givenPencilMarks centerPencilMarks cornerPencilMarks candidates c cArray highlight";
/// The words of a ruleset that says no more than "normal Sudoku rules apply".
const PLAIN_WORDS: &str = "normal standard classic regular sudoku rules apply";

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// Other JSON has a `grid` too, but not of objects.
pub fn is_json(text: &[u8]) -> bool {
    let opens_cells = |at: usize| text[at + 6..].iter().filter(|byte| !byte.is_ascii_whitespace()).take(4).eq(b":[[{");
    text.starts_with(b"{") && find(text, "\"grid\"").is_some_and(opens_cells) && find(text, "\"size\"").is_some()
}

pub fn read(text: &[u8]) -> Result<Draft, Error> {
    let puzzle: Map<String, Value> = serde_json::from_slice(text)
        .map_err(|error| Error::bad_input(format!("this is not f-puzzles JSON: {error}")))?;
    let Some(side) = puzzle.get("size").map(value).transpose()?.flatten() else {
        refuse!("the f-puzzles key \"size\" is missing")
    };
    let mut draft = Draft::new(side.into())?;
    let get = |key: &str| puzzle.get(key).unwrap_or(&Value::Null);
    let under = |key: &str| {
        let key = quoted(key.as_bytes());
        move |error: Error| error.reworded(|reason| format!("under the f-puzzles key {key}, {reason}"))
    };
    read_grid(&mut draft, get("grid")).map_err(under("grid"))?;
    for (key, entries) in puzzle.iter().filter(|(key, _)| !is_among(key, OTHERS)) {
        read_key(&mut draft, key, entries).map_err(under(key))?;
    }
    for entry in list(get("negative")).map_err(under("negative"))? {
        match entry.as_str().and_then(|entry| negatives(entry, draft.rules.iter().map(|rule| &rule.kind))) {
            Some(kinds) => kinds.into_iter().for_each(|kind| draft.add(kind, [])),
            None if entry == "foglight" => {}
            None => refuse!("the negative rule {} is not supported", shown(entry)),
        }
    }
    let has_dots = draft.rules.iter().any(|rule| matches!(rule.kind, Kind::Difference(_) | Kind::Ratio(_)));
    for rule in draft.rules.iter_mut().filter(|rule| rule.kind == Kind::NoDifference(1) && !has_dots) {
        rule.kind = Kind::Nonconsecutive;
    }
    let mut words = get("ruleset").as_str().unwrap_or_default().split(|symbol: char| !symbol.is_alphanumeric());
    if words.any(|word| !word.is_empty() && !is_among(&word.to_lowercase(), PLAIN_WORDS)) {
        draft.doubt.get_or_insert_with(|| "its \"ruleset\"".into());
    }
    let digit = |cell: &Value| value(cell).ok().flatten().filter(|&digit| digit <= side).unwrap_or(0) as u8;
    let solution = get("solution").as_array().map(|cells| Vec::from_iter(cells.iter().map(digit)));
    // A setter may leave cells of the solution open, and then it says nothing sure about the whole.
    draft.solution = solution
        .filter(|_| !get("solution").as_array().is_some_and(|cells| cells.is_empty() || cells.contains(&".".into())));
    Ok(draft)
}

fn shown(value: &Value) -> String {
    quoted(value.as_str().map_or_else(|| value.to_string(), String::from).as_bytes())
}

fn list(value: &Value) -> Result<&[Value], Error> {
    match value {
        Value::Array(items) => Ok(items),
        Value::Null => Ok(&[]),
        other => refuse!("{} is not a list", shown(other)),
    }
}

/// A number, which may be in quotes, absent or empty.
fn value(value: &Value) -> Result<Option<u16>, Error> {
    let read = match value {
        Value::Null => return Ok(None),
        Value::String(text) if text.trim().is_empty() => return Ok(None),
        Value::String(text) => number(text.trim().as_bytes()),
        other => other.as_u64().and_then(|number| number.try_into().ok()),
    };
    read.map(Some).ok_or_else(|| Error::bad_input(format!("{} is not a whole number up to 65535", shown(value))))
}

fn digits(draft: &Draft, values: &Value) -> Result<Vec<u16>, Error> {
    list(values)?.iter().map(|digit| draft.digit(value(digit)?.unwrap_or(0))).collect()
}

/// The row and the column from 0, so that the ring around the grid has -1 and the side.
fn place(name: &Value) -> Result<(isize, isize), Error> {
    let coordinate = |text: &str| Some(number(text.as_bytes())? as isize - 1);
    let parts = name.as_str().and_then(|name| name.strip_prefix(['R', 'r'])?.split_once(['C', 'c']));
    let place = parts.and_then(|(row, column)| coordinate(row).zip(coordinate(column)));
    place.ok_or_else(|| Error::bad_input(format!("{} is not a cell", shown(name))))
}

fn cell(side: usize, name: &Value) -> Result<u8, Error> {
    let (row, column) = place(name)?;
    if row.min(column) < 0 || row.max(column) >= side as isize {
        refuse!("{} is outside the grid", shown(name));
    }
    Ok((row * side as isize + column) as u8)
}

fn cells(side: usize, names: &Value) -> Result<Vec<u8>, Error> {
    list(names)?.iter().map(|name| cell(side, name)).collect()
}

fn read_grid(draft: &mut Draft, grid: &Value) -> Result<(), Error> {
    let (side, boxes) = (draft.side, Shape::with_side(draft.side).ok());
    let rows = list(grid)?.iter().map(list).collect::<Result<Vec<_>, _>>()?;
    if rows.len() != side || rows.iter().any(|row| row.len() != side) {
        refuse!("there are not {side} rows of {side} cells");
    }
    let usual = |cell: usize| boxes.as_ref().map_or(cell / side, |boxes| boxes.region_of(cell)) as u16;
    let mut regions = Vec::with_capacity(side * side);
    for (index, cell) in rows.into_iter().flatten().enumerate() {
        let Some(fields) = cell.as_object() else { refuse!("the cell {} is not an object", shown(cell)) };
        if let Some(key) = fields.keys().find(|key| !is_among(key, CELL_KEYS)) {
            refuse!("the key {} of a cell is not known", quoted(key.as_bytes()));
        }
        if let (Value::Bool(true), Some(digit)) = (&cell["given"], value(&cell["value"])?) {
            draft.allow(index as u8, draft.digit(digit)?);
        }
        if let Some(allowed) = digits(draft, &cell["givenPencilMarks"])?.into_iter().reduce(|set, digit| set | digit) {
            draft.allow(index as u8, allowed);
        }
        if cell["c"].as_str().is_some_and(|colour| !colour.eq_ignore_ascii_case("#FFFFFF")) {
            draft.doubt.get_or_insert_with(|| "the colour of its cells".into());
        }
        regions.push(fields.get("region").map_or(Ok(Some(usual(index))), value)?);
    }
    let is_usual = boxes.is_some() && regions.iter().enumerate().all(|(cell, &region)| region == Some(usual(cell)));
    draft.regions = (!is_usual).then_some(regions);
    Ok(())
}

fn named(table: &[(&str, Kind)], key: &str) -> Option<Kind> {
    table.iter().find(|entry| entry.0 == key).map(|entry| entry.1.clone())
}

fn read_key(draft: &mut Draft, key: &str, entries: &Value) -> Result<(), Error> {
    match (named(&FLAGS, key), entries) {
        (_, Value::Null | Value::Bool(false)) => {}
        (Some(kind), Value::Bool(true)) => draft.add(kind, []),
        (Some(_), other) => refuse!("{} is neither true nor false", shown(other)),
        (None, Value::Array(entries)) if DRAWINGS.contains(&key) => {
            let is_drawn = |entry: &Value| {
                ["cells", "lines"].iter().any(|key| entry[key].as_array().is_some_and(|list| !list.is_empty()))
            };
            if entries.iter().any(|entry| is_drawn(entry) && entry["fromConstraint"].is_null()) {
                draft.doubt = Some(format!("its drawing {key:?}"));
            }
        }
        (None, Value::Array(entries)) => entries.iter().try_for_each(|entry| read_entry(draft, key, entry))?,
        (None, _) => refuse!("there is a rule or a setting that is not supported"),
    }
    Ok(())
}

fn read_entry(draft: &mut Draft, key: &str, entry: &Value) -> Result<(), Error> {
    let side = draft.side;
    let (clue, listed) = (|| value(&entry["value"]), || cells(side, &entry["cells"]));
    let (kind, cells) = match key {
        "killercage" => (Some(Kind::Cage(clue()?.unwrap_or(0))), listed()?),
        "extraregion" => (Some(Kind::Distinct), listed()?),
        "difference" => (Some(Kind::Difference(clue()?.unwrap_or(1))), listed()?),
        "ratio" => (Some(Kind::Ratio(clue()?.unwrap_or(2))), listed()?),
        "sum" => (clue()?.map(Kind::Sum), listed()?),
        "xv" => (xv(&entry["value"])?, listed()?),
        "quadruple" => {
            let digits = Vec::from_iter(digits(draft, &entry["values"])?.iter().map(|set| set.ilog2() as u8 + 1));
            ((!digits.is_empty()).then_some(Kind::Quadruple(digits)), listed()?)
        }
        "clone" => match (listed()?, cells(side, &entry["cloneCells"])?) {
            (first, second) if first.len() == second.len() => (Some(Kind::Clone), [first, second].concat()),
            _ => refuse!("a clone has halves of different sizes"),
        },
        "littlekillersum" => (clue()?.map(Kind::LittleKiller), diagonal(side, entry)?),
        "sandwichsum" => (clue()?.map(Kind::Sandwich), line(side, &entry["cell"])?),
        "xsum" => (clue()?.map(Kind::XSum), line(side, &entry["cell"])?),
        "skyscraper" => (clue()?.map(Kind::Skyscraper), line(side, &entry["cell"])?),
        _ => match (named(&marks(side), key), named(&INDEXERS, key)) {
            (Some(kind), _) => (Some(kind), vec![cell(side, &entry["cell"])?]),
            (_, Some(kind)) => {
                return listed().map(|cells| cells.into_iter().for_each(|cell| draft.add(kind.clone(), [cell])));
            }
            _ => return read_lines(draft, key, entry),
        },
    };
    kind.into_iter().for_each(|kind| draft.add(kind, cells.clone()));
    Ok(())
}

fn read_lines(draft: &mut Draft, key: &str, entry: &Value) -> Result<(), Error> {
    let side = draft.side;
    let mut bulb = if key == "arrow" { cells(side, &entry["cells"])? } else { Vec::new() };
    bulb.sort();
    let kind = match key {
        "arrow" => Kind::Arrow(bulb.len().min(255) as u8),
        "whispers" => Kind::Whisper(value(&entry["value"])?.unwrap_or(side.div_ceil(2) as u16)),
        _ => named(&lines(side), key).ok_or_else(|| Error::bad_input("there is a rule that is not supported"))?,
    };
    if !entry["lines"].is_array() {
        refuse!("an entry has no \"lines\"");
    }
    for path in list(&entry["lines"])? {
        let mut path = cells(side, path)?;
        // A line may close a loop, where it is the set of its cells that counts.
        if matches!(kind, Kind::Renban | Kind::Nabner) {
            path = Vec::from_iter(
                (0..path.len().min(512)).filter(|&at| !path[..at].contains(&path[at])).map(|at| path[at]),
            );
        }
        if path.len() > 1 {
            draft.add(kind.clone(), [&bulb, &path[usize::from(key == "arrow")..]].concat());
        }
    }
    Ok(())
}

fn xv(letter: &Value) -> Result<Option<Kind>, Error> {
    match letter.as_str() {
        Some("X" | "x") => Ok(Some(Kind::Xv(10))),
        Some("V" | "v") => Ok(Some(Kind::Xv(5))),
        _ if letter.is_null() || letter == "" => Ok(None),
        _ => refuse!("{} is neither X nor V", shown(letter)),
    }
}

fn diagonal(side: usize, entry: &Value) -> Result<Vec<u8>, Error> {
    let listed = cells(side, &entry["cells"])?;
    let Some(&(_, step)) = DIRECTIONS.iter().find(|(name, _)| entry["direction"] == *name) else { return Ok(listed) };
    let (row, column) = place(&entry["cell"])?;
    let walked = diagonal_from(side, (row + step.0, column + step.1), step);
    if !listed.is_empty() && (listed.len() != walked.len() || !walked.iter().all(|cell| listed.contains(cell))) {
        refuse!("the cells of the clue at {} are not those that its direction gives", shown(&entry["cell"]));
    }
    Ok(walked)
}

/// The row or column that a clue outside the grid looks along.
fn line(side: usize, name: &Value) -> Result<Vec<u8>, Error> {
    let (row, column) = place(name)?;
    let inwards = |at: isize| isize::from(at == -1) - isize::from(at == side as isize);
    let step = (inwards(row), inwards(column));
    let cells = diagonal_from(side, (row + step.0, column + step.1), step);
    if step.0.abs() + step.1.abs() != 1 || cells.is_empty() {
        refuse!("{} does not stand at the end of a row or a column", shown(name));
    }
    Ok(cells)
}
