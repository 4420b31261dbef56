//! How digits are written.

use super::Error;
use super::refuse;

const STANDARD: &[u8; 35] = b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The way a puzzle writes its digits: one character each, or separated integers.
///
/// ```
/// # use lanedoku_core as lanedoku;
/// let hex = lanedoku::Symbols::from_alphabet("0123456789ABCDEF")?;
/// assert_eq!(hex.spell(&[1, 0, 16]), "0.F");
/// # Ok::<(), lanedoku::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbols {
    /// The characters of digits 1 and up, in `alphabet[..length]`; integers have none.
    alphabet: [u8; 36],
    length: u8,
}

impl Symbols {
    /// Decimal numbers with a space between cells.
    pub const INTEGERS: Symbols = Symbols { alphabet: [0; 36], length: 0 };

    /// `1-9A-Z` as far as the side needs; integers where that runs out.
    pub fn standard(side: usize) -> Self {
        STANDARD.get(..side).map_or(Self::INTEGERS, Self::from_checked)
    }

    /// One ASCII letter or digit for each digit, in order. Case does not tell two symbols apart.
    pub fn from_alphabet(alphabet: &str) -> Result<Self, Error> {
        if let Some(other) = alphabet.chars().find(|symbol| !symbol.is_ascii_alphanumeric()) {
            refuse!("{other:?} cannot be a symbol; use ASCII letters and digits");
        }
        let bytes = alphabet.as_bytes();
        for (index, symbol) in bytes.iter().enumerate() {
            if bytes[..index].iter().any(|earlier| earlier.eq_ignore_ascii_case(symbol)) {
                refuse!("the symbol {} appears twice", char::from(*symbol));
            }
        }
        if bytes.len() < 4 {
            refuse!("{} symbols are too few; the smallest puzzle has 4", bytes.len());
        }
        Ok(Self::from_checked(bytes))
    }

    fn from_checked(bytes: &[u8]) -> Self {
        let mut alphabet = [0; 36];
        alphabet[..bytes.len()].copy_from_slice(bytes);
        Self { alphabet, length: bytes.len() as u8 }
    }

    /// The characters of digits 1 and up, or `None` for integers.
    pub fn alphabet(&self) -> Option<&[u8]> {
        (self.length > 0).then(|| &self.alphabet[..self.length.into()])
    }

    /// Cells as one line of text, with `.` for 0.
    ///
    /// # Panics
    /// If a cell is beyond the alphabet.
    pub fn spell(&self, cells: &[u8]) -> String {
        let mut text = Vec::new();
        self.write(cells, b'.', &mut text);
        text.into_iter().map(char::from).collect()
    }

    /// One digit's symbol.
    pub fn name(&self, digit: u8) -> String {
        self.spell(&[digit])
    }

    /// Appends cells as one line. The blank is `.` wherever the one asked for is itself a symbol.
    pub fn write(&self, cells: &[u8], blank: u8, out: &mut Vec<u8>) {
        if let Some(alphabet) = self.alphabet() {
            let blank = if alphabet.contains(&blank) { b'.' } else { blank };
            out.extend(cells.iter().map(|&cell| if cell == 0 { blank } else { alphabet[usize::from(cell) - 1] }));
            return;
        }
        for (index, &cell) in cells.iter().enumerate() {
            if index > 0 {
                out.push(b' ');
            }
            match cell {
                0 => out.push(blank),
                _ => out.extend_from_slice(itoa::Buffer::new().format(cell).as_bytes()),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn side_36_is_written_as_integers() {
        assert_eq!(Symbols::standard(35).spell(&[35, 0, 10]), "Z.A");
        assert_eq!(Symbols::standard(36).spell(&[36, 0, 10]), "36 . 10");
    }

    #[test]
    fn a_blank_never_looks_like_a_digit() {
        let mut text = Vec::new();
        Symbols::from_alphabet("0123").unwrap().write(&[1, 0], b'0', &mut text);
        assert_eq!(text, b"0.");
    }

    #[test]
    fn bad_alphabets_are_refused() {
        for alphabet in ["abcA", "ab.d", "abc", "αβγδ"] {
            assert!(Symbols::from_alphabet(alphabet).is_err(), "{alphabet}");
        }
    }
}
