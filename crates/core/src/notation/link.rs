//! Links to the sites where puzzles are shared.

use super::draft::Draft;
use super::{find, fpuzzles, iss};
use crate::values::{Error, refuse};

/// The most characters that a puzzle with rules may take, as written or once its link is unpacked.
pub const MAX_UNPACKED: usize = 1 << 20;
pub const FPUZZLES: &str = "https://f-puzzles.com/?load=";
const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

#[derive(Clone, Copy)]
enum Site {
    Fpuzzles,
    SudokuPad,
    Iss,
    Shortener,
    Unread(&'static str),
}

const SITES: [(&str, Site); 12] = [
    ("f-puzzles.com/", Site::Fpuzzles),
    ("sudokupad.app/", Site::SudokuPad),
    ("beta.sudokupad.app/", Site::SudokuPad),
    ("sudokupad.svencodes.com/", Site::SudokuPad),
    ("app.crackingthecryptic.com/", Site::SudokuPad),
    ("cracking-the-cryptic.web.app/", Site::SudokuPad),
    ("sigh.github.io/Interactive-Sudoku-Solver", Site::Iss),
    ("tinyurl.com/", Site::Shortener),
    ("bit.ly/", Site::Shortener),
    ("git.io/", Site::Shortener),
    ("sudokumaker.app/", Site::Unread("Sudoku Maker")),
    ("swaroopg92.github.io/penpa-edit", Site::Unread("Penpa+")),
];

/// The site, and what follows its name. A payload may also stand alone.
fn split(text: &[u8]) -> Option<(Site, &[u8])> {
    if text.starts_with(b"N4Ig") || text.starts_with(b"fpuz") {
        return Some((Site::SudokuPad, text));
    }
    let bare = ["https://", "http://", "www."]
        .iter()
        .fold(text, |text, lead| text.strip_prefix(lead.as_bytes()).unwrap_or(text));
    SITES.iter().find_map(|&(name, site)| Some((site, bare.strip_prefix(name.as_bytes())?)))
}

pub fn is_link(text: &[u8]) -> bool {
    split(text).is_some() && !text.iter().any(|byte| b"\t,;\"|".contains(byte))
}

pub fn read(text: &[u8]) -> Result<Draft, Error> {
    let (site, rest) = split(text).expect("it is a link");
    let after = |marks: &[&str]| marks.iter().find_map(|mark| Some(&rest[find(rest, mark)? + mark.len()..]));
    let decoded = |payload: &[u8]| {
        let end = payload.iter().position(|byte| b"&?#".contains(byte)).unwrap_or(payload.len());
        Vec::from_iter(percent_encoding::percent_decode(&payload[..end]))
    };
    let path = after(&["puzzleid="]).unwrap_or(rest);
    let path = path.strip_prefix(b"sudoku/").unwrap_or(path);
    let starts = |leads: &[&str]| leads.iter().find_map(|lead| path.strip_prefix(lead.as_bytes()));
    let payload = match site {
        Site::Iss => return iss::read::read(&decoded(after(&["?q=", "&q="]).unwrap_or_default())),
        Site::Unread(name) => refuse!("{name} links are not read; export the puzzle as an f-puzzles link"),
        Site::SudokuPad if starts(&["scl", "ctc", "scf"]).is_some() => {
            refuse!("this SudokuPad link holds drawings and prose, not rules; use the puzzle's f-puzzles link")
        }
        Site::SudokuPad => starts(&["fpuzzles", "fpuz"]).or(path.starts_with(b"N4Ig").then_some(path)),
        Site::Fpuzzles => after(&["?load=", "&load="]),
        Site::Shortener => None,
    };
    let Some(payload) = payload else {
        refuse!(
            "this link is only a key on a server, and holds no puzzle; use the long link, which has `?load=` or `fpuzzles`"
        )
    };
    fpuzzles::read::read(unpack(&decoded(payload))?.as_bytes())
}

fn unpack(payload: &[u8]) -> Result<String, Error> {
    let damaged = || Error::bad_input("the link is cut short or damaged");
    let mut values = [None; 256];
    BASE64.iter().zip(0..).for_each(|(&symbol, value)| values[usize::from(symbol)] = Some(value));
    // Forms turn a plus into a space.
    (values[usize::from(b' ')], values[usize::from(b'=')]) = (Some(62), Some(0));
    let sextets = payload.iter().map(|&symbol| values[usize::from(symbol)]).chain([Some(0)]);
    let sextets = Option::<Vec<u16>>::from_iter(sextets).ok_or_else(damaged)?;
    if unpacked_length(&sextets).ok_or_else(damaged)? > MAX_UNPACKED {
        refuse!("the link unpacks to more than the {MAX_UNPACKED} characters that a puzzle may take");
    }
    Ok(String::from_utf16_lossy(&lz_str::decompress_internal(sextets.into_iter(), 6).ok_or_else(damaged)?))
}

/// Adds up the lengths of the phrases, until they pass the limit. The library has none, and a short link can unpack to
/// gigabytes.
fn unpacked_length(sextets: &[u16]) -> Option<usize> {
    let mut bits = sextets.iter().flat_map(|sextet| (0..6).rev().map(move |bit| usize::from(sextet >> bit & 1)));
    let mut take = |count: u32| (0..count).try_fold(0, |code, place| Some(code | bits.next()? << place));
    let (mut lengths, mut total, mut last) = (vec![0; 3], 0, None);
    while total <= MAX_UNPACKED {
        let highest_code = lengths.len() - usize::from(last.is_none());
        let length = match take(highest_code.ilog2() + 1)? {
            width @ (0 | 1) => take(8 << width).map(|_| lengths.push(1)).and(Some(1))?,
            2 => break,
            code if code == lengths.len() => last? + 1,
            code => *lengths.get(code)?,
        };
        lengths.extend(last.map(|last| last + 1));
        (total, last) = (total + length, Some(length));
    }
    Some(total)
}
