//! Telling from the givens which alphabet a puzzle is written in, and so whether `0` and `x` are digits or blanks.

use super::faults::{copied, fault, give, offering};
use super::normalise::{Token, Value};
use lanedoku_core::{Error, Remedy, Symbols};

const RANKS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ZERO: u64 = 1;
const DIGITS: u64 = (1 << 10) - 1;
const X: u64 = 1 << 33;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Family {
    Integers,
    Standard,
    FromZero,
    Letters,
    Wordoku,
}

const FAMILIES: [Family; 5] = [Family::Integers, Family::Standard, Family::FromZero, Family::Letters, Family::Wordoku];

/// `count` ranks from `first` on, as a set.
fn run(first: usize, count: usize) -> u64 {
    ((1 << count) - 1) << first
}

fn spell(ranks: u64, lower_case: bool) -> String {
    let symbols: String = RANKS.char_indices().filter(|(rank, _)| ranks >> rank & 1 == 1).map(|pair| pair.1).collect();
    if lower_case { symbols.to_ascii_lowercase() } else { symbols }
}

fn symbols(ranks: u64, lower_case: bool) -> Symbols {
    Symbols::from_alphabet(&spell(ranks, lower_case)).expect("a side has at least four distinct symbols")
}

fn unsettled(reason: &str, alphabets: impl IntoIterator<Item = u64>) -> Error {
    offering(fault(reason), "symbols", alphabets.into_iter().map(|ranks| spell(ranks, false)))
}

pub const UNSETTLED: &str = "the givens do not settle the alphabet";

/// Whether 81 digits and blanks can only be in the standard alphabet, since no `0` stands beside another blank.
pub fn is_plainly_standard(text: &[u8]) -> bool {
    !text.contains(&b'0') || text.iter().all(u8::is_ascii_digit)
}

/// What the cells of one puzzle use.
#[derive(Default)]
pub struct Usage {
    side: usize,
    /// The base-36 ranks of its one-character cells.
    ranks: u64,
    largest_number: usize,
    zeros: usize,
    crosses: usize,
    blanks: usize,
    has_characters: bool,
    foreign: bool,
    lower_case: Option<bool>,
}

impl Usage {
    pub fn of(tokens: &[Token], side: usize) -> Self {
        let (mut usage, mut marks) = (Self { side, ..Self::default() }, 0);
        for token in tokens {
            match token.value {
                Value::Blank => usage.blanks += 1,
                Value::Mark => marks += 1,
                Value::Foreign => usage.foreign = true,
                Value::Number(number) => usage.largest_number = usage.largest_number.max(number.into()),
                Value::Symbol(b'x' | b'X') => usage.crosses += 1,
                Value::Symbol(symbol) => {
                    usage.has_characters = true;
                    usage.lower_case = usage.lower_case.or(symbol.is_ascii_alphabetic().then_some(symbol >= b'a'));
                }
            }
            if let Some(rank) = token.rank().filter(|_| !matches!(token.value, Value::Number(10..))) {
                usage.ranks |= 1 << rank;
                usage.zeros += usize::from(rank == 0);
            }
        }
        usage.foreign |= marks > 0 && usage.blanks > 0;
        usage.blanks += marks;
        usage
    }

    /// Whether some cell is blank. A full grid may have `0` or `x` among its symbols.
    pub fn has_blanks(&self) -> bool {
        let has_every_digit = self.ranks.count_ones() as usize == self.side && !(self.zeros > 0 && self.side <= 9);
        self.blanks > 0 || self.zeros + self.crosses > 0 && !(has_every_digit && self.largest_number < 10)
    }

    pub fn fits_any(&self) -> bool {
        FAMILIES.iter().any(|&family| self.fits(family))
    }

    /// Whether `0` stands beside another kind of blank, no more often than a digit could.
    fn zero_is_digit(&self) -> bool {
        (1..=self.side).contains(&self.zeros) && self.blanks > 0
    }

    /// The letters of a Wordoku. An `x` is one of them unless it has to be the blank.
    fn letters(&self) -> u64 {
        let letters = self.ranks & !DIGITS;
        if self.crosses > self.side || letters.count_ones() > 9 { letters & !X } else { letters }
    }

    fn fits(&self, family: Family) -> bool {
        let side = self.side;
        let within = |ranks: u64| self.largest_number < 10 && side < RANKS.len() && self.ranks & !(ranks | X) == 0;
        let full_hexadecimal = side == 16 && self.zeros == 16 && within(run(0, side));
        !self.foreign
            && match family {
                Family::Integers => side > 9 && !self.has_characters && self.largest_number <= side,
                Family::Standard => within(run(0, side + 1)) && !(side > 9 && self.zero_is_digit() || full_hexadecimal),
                Family::FromZero => within(run(0, side)) && self.zeros <= side,
                Family::Letters => side != 9 && side <= 26 && within(run(10, side) | ZERO),
                Family::Wordoku => side == 9 && within(!DIGITS | ZERO) && self.letters().count_ones() <= 9,
            }
    }
}

/// How the puzzles of one input write their digits.
#[derive(Clone, Copy, Debug)]
pub enum Alphabet {
    Fixed(Symbols),
    /// The givens lack both the last standard symbol and `0`, so either could be the missing digit. The standard
    /// alphabet is taken, since no status or count depends on the choice.
    Assumed(Symbols),
    /// Each puzzle has nine letters of its own. One that shows fewer may take the `usual` ones.
    Wordoku {
        usual: u64,
    },
}

impl Alphabet {
    /// The alphabet that fits most of these puzzles, which all have this side.
    pub fn settle(puzzles: &[Usage], side: usize) -> Result<Self, Error> {
        let used = puzzles.iter().fold(0, |ranks, usage| ranks | usage.ranks);
        let largest = puzzles.iter().map(|usage| usage.largest_number).max().unwrap_or(0);
        let zero_is_digit = puzzles.iter().any(Usage::zero_is_digit);
        // Counting from 0 is usual only in hexadecimal; elsewhere it takes evidence.
        let votes = |&family: &Family| match family {
            Family::FromZero if side != 16 && !zero_is_digit => 0,
            _ => puzzles.iter().filter(|usage| usage.fits(family)).count(),
        };
        let most = FAMILIES.iter().map(votes).max().unwrap_or(0);
        if most == 0 || used & !(ZERO | X) == 0 && largest == 0 {
            return Ok(Self::Fixed(Symbols::standard(side)));
        }
        let ranks = |family| match family {
            Family::FromZero => run(0, side),
            Family::Letters => run(10, side),
            _ => run(1, side),
        };
        let mut tied: Vec<Family> = FAMILIES.into_iter().filter(|family| votes(family) == most).collect();
        // Earlier puzzles break a tie.
        for usage in puzzles {
            if tied.iter().any(|&family| usage.fits(family)) {
                tied.retain(|&family| usage.fits(family));
            }
        }
        let lower_case = puzzles.iter().find_map(|usage| usage.lower_case).unwrap_or(false);
        match tied[..] {
            [Family::Integers, ..] if zero_is_digit && largest < side => Err(fault(format!(
                "0 stands beside another blank, so the numbers may count from 0; write 1 to {side} and one blank"
            ))),
            [Family::Integers, ..] => Ok(Self::Fixed(Symbols::INTEGERS)),
            [Family::Wordoku] => {
                let letters = puzzles.iter().fold(0, |letters, usage| letters | usage.letters());
                Ok(Self::Wordoku { usual: if letters & !run(10, 9) == 0 { run(10, 9) } else { letters } })
            }
            [only] => Ok(Self::Fixed(symbols(ranks(only), lower_case))),
            [Family::Standard, Family::FromZero] if used & ZERO == 0 => {
                Ok(Self::Assumed(symbols(ranks(Family::Standard), lower_case)))
            }
            ref several => Err(unsettled(UNSETTLED, several.iter().map(|&family| ranks(family)))),
        }
    }

    /// What to tell the user, if the alphabet was only assumed.
    pub fn doubt(&self, side: usize) -> Option<Error> {
        let reason = format!("{UNSETTLED}, so 1 is taken as the first digit");
        matches!(self, Self::Assumed(_)).then(|| unsettled(&reason, [run(1, side), run(0, side)]))
    }

    pub fn describe(&self) -> String {
        let spelt = |symbols: &Symbols| symbols.alphabet().map_or("integers".into(), copied);
        match self {
            Self::Fixed(symbols) => spelt(symbols),
            Self::Assumed(symbols) => format!("{} (assumed)", spelt(symbols)),
            Self::Wordoku { .. } => "nine letters for each puzzle".into(),
        }
    }

    /// The symbols of one puzzle.
    pub fn symbols(&self, tokens: &[Token], side: usize) -> Result<Symbols, Error> {
        let usage = || Usage::of(tokens, side);
        match *self {
            Self::Fixed(symbols) | Self::Assumed(symbols) => match symbols.alphabet() {
                Some(alphabet) if side > 9 && alphabet[0] != b'0' && usage().zero_is_digit() => {
                    Err(fault("0 stands beside another blank, so it may be a digit").with_remedy(give("symbols")))
                }
                _ => Ok(symbols),
            },
            Self::Wordoku { usual } => {
                let usage = usage();
                let letters =
                    if usual.count_ones() == 9 && usage.letters() & !usual == 0 { usual } else { usage.letters() };
                match letters.count_ones() {
                    9 => Ok(symbols(letters, usage.lower_case == Some(true))),
                    10.. => Err(fault(format!("{} different letters are too many for a 9x9", letters.count_ones()))),
                    count => Err(fault(format!("the givens show only {count} of the nine letters"))
                        .with_remedy(Remedy::new("give them all with {}", "symbols"))),
                }
            }
        }
    }
}

/// Turns cells into digits, with 0 for a blank and `None` for what is neither.
pub fn digits<'a>(tokens: &'a [Token], symbols: Symbols, side: usize) -> impl Iterator<Item = Option<u8>> + 'a {
    let mut by_rank = [None; 36];
    for (symbol, digit) in symbols.alphabet().unwrap_or(b"123456789").iter().zip(1..) {
        by_rank[char::from(*symbol).to_digit(36).expect("symbols are alphanumeric") as usize] = Some(digit);
    }
    let digit = move |token: &Token| match token.value {
        Value::Number(number @ 10..) => (symbols == Symbols::INTEGERS && usize::from(number) <= side).then_some(number),
        _ => token.rank().and_then(|rank| by_rank[rank as usize]).or(token.is_open().then_some(0)),
    };
    let is_only_blank = |mark: &Token| {
        tokens.iter().all(|token| digit(token) != Some(0) || token.text.trim_ascii() == mark.text.trim_ascii())
    };
    let marks_are_blanks = tokens.iter().find(|token| token.value == Value::Mark).is_none_or(is_only_blank);
    tokens.iter().map(move |token| digit(token).filter(|_| marks_are_blanks || token.value != Value::Mark))
}
